"""Drift that was deferred.

The baseline keeps what it had accepted, so a deferred edit is judged on every scan like any other, and a debt only
changes how that is reported. So when the other side follows, the debt ends for the same reason that a finding would.
But edits to both sides get the benefit of the doubt, and a debt must not: it also stands while what it showed does.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from clonelint.models.twins.form import pack
from clonelint.models.twins.members import fingerprint
from clonelint.rules.baseline import Note
from clonelint.rules.rule import Project
from clonelint.rules.twins.changes import Change, Spot, placed
from clonelint.rules.twins.sources import Sources
from clonelint.rules.twins.tracking import Fate, Watch

if TYPE_CHECKING:
    from clonelint.rules.twins.differ.marks import Marked

_Edit = tuple[int, Fate]  # with its side


class Debts:
    def __init__(self, project: Project, watches: Sequence[Watch], sources: Sources) -> None:
        self._project, self._sources = project, sources
        self._recorded = {
            now: then for watch in watches for now, then in zip(watch.files, watch.pair.files, strict=True)
        }
        self._notes: dict[Spot, list[Note]] = defaultdict(list)
        self._by_edit: dict[tuple[str, str], list[Note]] = defaultdict(list)  # by a path and a hash
        for note in project.baseline.owed:
            self._notes[note[:2]].append(note)
            for edit in note.edits:
                self._by_edit[note.path, edit].append(note)

    def open(self, change: Change) -> list[Note]:
        """The debts that the change still stands for, the oldest first."""
        notes = dict.fromkeys((*self._on(change, _edits(change)), *self._through_helpers(change)))
        return sorted((note for note in notes if self._is_open(note, change)), key=lambda note: note.date)

    def covers(self, change: Change) -> bool:
        """Whether all of its drift was deferred. A helper may change meanwhile, if that makes no new difference."""
        if not (notes := self.open(change)):
            return False
        deferred = _deferred(notes)
        later = [fate for at, fate in _edits(change) if at in change.culprits and self._hash(fate) not in deferred]
        if later and change.is_explained and all(_is_helper(fate, change) for fate in later):
            return _keys(change.differences, self._leader(notes[0], change)) <= deferred
        return not later

    def rejudged(self, changes: Iterable[Change]) -> list[Change]:
        """In the light of what is owed. A helper that several edited twins use stands once."""
        found: dict[object, Change] = {}
        for change in map(self._with_further_drift, changes):
            helpers = self._of_helpers_alone(change)
            found.setdefault((helpers.files, *helpers.edits) if helpers else len(found), helpers or change)
        return list(found.values())

    def deferring(self, change: Change, date: str, reason: str) -> tuple[Note, list[Note]]:
        """Its debt, and those that it takes the place, the age and the reasons of. A helper keeps its own."""
        standing, own = self.open(change), [edit for edit in _edits(change) if not _is_helper(edit[1], change)]
        earlier = [note for note in standing if note in self._on(change, own)]
        leaders = {self._leader(earlier[0], change)} if earlier else change.culprits
        settled = set() if earlier else _deferred(standing)
        at, fate = min(_edits(change), key=lambda edit: (edit[0] not in leaders, self._hash(edit[1]) in settled))
        earlier = [note for note in standing if note in self._on(change, [*own, (at, fate)])]
        made = _keys((*change.differences, *change.unmatched), at) - _deferred(set(standing) - set(earlier))
        shown = self._differences(change, at) if made else set()
        sets = _lasting(earlier, shown)
        sets.add(frozenset(made & _keys(change.differences, at) & shown).difference(*sets))
        note = Note(
            *self._spots(change, at, fate)[-1],
            min([date, *(note.date for note in earlier)]),
            "; ".join(dict.fromkeys(filter(None, (*(note.reason for note in earlier), reason)))),
            tuple(sorted({self._hash(fate) for _, fate in _edits(change)} | made)),
            tuple(sorted("+".join(sorted(one)) for one in sets if one)),
        )
        return note, earlier

    def moved(self, note: Note, change: Change) -> Note:
        """Under the names that its member has now."""
        for at, fate in _edits(change):
            if note[:2] in (spots := self._spots(change, at, fate)):
                return note._replace(path=spots[0][0], symbol=spots[0][1])
        return note._replace(path=change.files[self._leader(note, change)])

    def _with_further_drift(self, change: Change) -> Change:
        """While a port is owed, the edits that have piled up excuse no further one on the side that leads."""
        if change.outcome != "unreviewed" or not change.unmatched or not (notes := self.open(change)):
            return change
        leader, deferred = self._leader(notes[0], change), _deferred(notes)
        is_later = any(at == leader and self._hash(fate) not in deferred for at, fate in _edits(change))
        if not is_later or not (new := [one for one in change.unmatched if not _keys([one], leader) <= deferred]):
            return change
        return change._replace(outcome="drift", differences=new, culprits=frozenset([leader]), is_explained=True)

    def _of_helpers_alone(self, change: Change) -> Change | None:
        """If only its helpers' edits are owed, those of the twins themselves are free to be accepted."""
        if change.is_one_sided or not (notes := self.open(change)):
            return None
        leader = self._leader(notes[0], change)
        helpers = [fate for fate in change.sides[leader] if _is_helper(fate, change)]
        if not set(notes).issubset(self._on(change, [(leader, fate) for fate in helpers])):
            return None
        if change.outcome == "drift" and not _is_all_about(change, _deferred(notes), leader):
            return None
        twin = change.users[0][1 - leader][0]._replace(state="same")
        shown = [*change.differences, *change.unmatched]
        return change._replace(sides=placed(leader, helpers, [twin]), differences=shown, unmatched=())

    def _on(self, change: Change, edits: Iterable[_Edit]) -> list[Note]:
        return [note for edit in edits for spot in self._spots(change, *edit) for note in self._notes.get(spot, ())]

    def _through_helpers(self, change: Change) -> Iterator[Note]:
        """Those on another user of an edited helper, if they were deferred for a difference that shows here too."""
        for at, fate in _edits(change) if self._by_edit else ():
            if _is_helper(fate, change):
                shown = _keys((*change.differences, *change.unmatched), at)
                for path, _ in self._spots(change, at, fate):
                    notes = self._by_edit.get((path, self._hash(fate)), ())
                    yield from (note for note in notes if not shown.isdisjoint(note.edits))

    def _is_open(self, note: Note, change: Change) -> bool:
        """An edit to the other side that is no drift may be the port, or may have nothing to do with it."""
        if change.outcome == "harmless":
            return False
        leader = self._leader(note, change)
        is_as_deferred = any(self._hash(fate) in note.edits for _, fate in _edits(change))
        helpers = self._on(change, (edit for edit in _edits(change) if _is_helper(edit[1], change)))
        is_theirs = _is_all_about(change, _deferred(helpers).difference(note.edits), leader)
        if change.outcome == "drift" and (change.is_one_sided or (is_as_deferred and not is_theirs)):
            return True
        # An enum's new constant is ported by a new member, which is no edit of any twin.
        if all(fate.member and fate.member.kind == "class" for fate in change.edits):
            return False
        shown = _keys((*change.differences, *change.unmatched), leader)
        if (change.is_one_sided and is_as_deferred) or not shown.isdisjoint(note.edits):
            return True
        return bool(note.differences and _lasting([note], self._differences(change, leader)))

    def _leader(self, note: Note, change: Change) -> int:
        """The side that it stands on."""
        paths = change.files[1], self._recorded[change.files[1]], *(fate.path for fate in change.sides[1])
        return int(note.path in paths)

    def _spots(self, change: Change, at: int, fate: Fate) -> list[Spot]:
        """Its path and symbol now, and as the baseline has them."""
        now, then = (
            named.symbol if named else "" for named in (fate.member or fate.record, fate.record or fate.member)
        )
        return [(fate.path, now), (self._recorded[change.files[at]], then)]

    def _hash(self, fate: Fate) -> str:
        """It survives what a fingerprint does. What is only altered has the old fingerprint, so its digest counts."""
        if not fate.member:
            return fingerprint(f"gone {fate.record.fingerprint if fate.record else ''}")
        code = fate.member.record.fingerprint
        if fate.state != "altered":
            return fingerprint(code)
        if fate.record and fate.record.form:  # then version 2 may have written the debt, with a hash of the form
            now = self._sources.forms([fate.path])[fate.path].get(fate.member.symbol)
            return fingerprint(code + (pack(now) if now else ""))
        return fingerprint(code + self._sources.digest(fate.path, fate.member))

    def _differences(self, change: Change, leader: int) -> set[str]:
        from clonelint.rules.twins.contrasts import twins_at

        members = {(fate.path, fate.member.line) for group in change.users for fate in group[leader] if fate.member}
        found = (one for place in members for twins in twins_at(self._project, *place) for one in twins.differences)
        return _keys(found, leader)


def _edits(change: Change) -> Iterator[_Edit]:
    """Code that stopped parsing is all on one side."""
    for fate in change.edits:
        yield int(fate.path in (change.files[1], *(one.path for one in change.sides[1]))), fate


def _is_helper(fate: Fate, change: Change) -> bool:
    return bool(change.users) and all(fate not in fates for group in change.users for fates in group)


def _is_all_about(change: Change, keys: set[str], leader: int) -> bool:
    """Whether these differences are all of its drift."""
    return change.is_explained and _keys(change.differences, leader) <= keys


def _deferred(notes: Iterable[Note]) -> set[str]:
    return {edit for note in notes for edit in note.edits}


def _lasting(notes: Iterable[Note], differences: set[str]) -> set[frozenset[str]]:
    """What each deferral recorded, of those whose differences are all still there."""
    recorded = (frozenset(joined.split("+")) for note in notes for joined in note.differences)
    return set(filter(differences.issuperset, recorded))


def _keys(differences: Iterable["Marked"], leader: int) -> set[str]:
    marks = ((one.kind, one.marks[leader] or one.marks[1 - leader]) for one in differences)
    return {fingerprint(f"{kind} {mark and mark.text}") for kind, mark in marks}
