"""Drift that was deferred.

The baseline keeps what it had accepted, so a deferred edit is judged on every scan like any other, and a debt only
changes how that is reported. So when the other side follows, the debt ends for the same reason that a finding would.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from clonelint.models.twins.members import fingerprint
from clonelint.rules.baseline import Note
from clonelint.rules.rule import Project
from clonelint.rules.twins.changes import Change, Spot
from clonelint.rules.twins.sources import Sources
from clonelint.rules.twins.tracking import Fate, Watch


class Debts:
    def __init__(self, project: Project, watches: Sequence[Watch], sources: Sources) -> None:
        self._project, self._sources = project, sources
        self._recorded = {
            now: then for watch in watches for now, then in zip(watch.files, watch.pair.files, strict=True)
        }
        self._notes: dict[Spot, list[Note]] = defaultdict(list)
        for note in project.baseline.owed:
            self._notes[note[:2]].append(note)

    def open(self, change: Change) -> list[Note]:
        """The debts that the change still stands for, the oldest first."""
        spots = dict.fromkeys(spot for at, fate in _edits(change) for spot in self._spots(change, at, fate))
        notes = sorted((note for spot in spots for note in self._notes.get(spot, ())), key=lambda note: note.date)
        return [note for note in notes if self._is_open(note, change)]

    def covers(self, change: Change) -> bool:
        """Whether all of its drift was deferred. A helper may change meanwhile, if that makes no new difference."""
        deferred = {edit for note in self.open(change) for edit in note.edits}
        later = [fate for at, fate in _edits(change) if at in change.culprits and self._hash(fate) not in deferred]
        twins = {fate for group in change.users for fates in group for fate in fates}
        if later and twins and twins.isdisjoint(later) and change.is_explained:
            return _made(change) <= deferred
        return bool(deferred) and not later

    def note(self, change: Change, date: str, reason: str) -> Note:
        """The debt that deferring it makes. It takes the place of the open ones, and keeps their age and reasons."""
        earlier, (at, fate) = self.open(change), next(_edits(change))
        reasons = dict.fromkeys(filter(None, (*(note.reason for note in earlier), reason)))
        made = _made(change)
        return Note(
            *self._spots(change, at, fate)[-1],
            min([date, *(note.date for note in earlier)]),
            "; ".join(reasons),
            tuple(sorted({self._hash(fate) for _, fate in _edits(change)} | made)),
            tuple(sorted(made & self._differences(change, at))) if made else (),
        )

    def moved(self, note: Note, change: Change) -> Note:
        """Under the names that its member has now."""
        for at, fate in _edits(change):
            if note[:2] in (spots := self._spots(change, at, fate)):
                return note._replace(path=spots[0][0], symbol=spots[0][1])
        return note

    def _is_open(self, note: Note, change: Change) -> bool:
        """An edit to the other side that is no drift may be the port, or may have nothing to do with it."""
        sides = {at for at, fate in _edits(change) if self._hash(fate) in note.edits}
        if change.is_one_sided:
            # An enum's new constant is ported by a new member, which is no edit of any twin.
            is_header = all(fate.member and fate.member.kind == "class" for fate in change.edits)
            return change.outcome == "drift" or (bool(sides) and not is_header and change.outcome != "harmless")
        if change.outcome == "harmless" or len(sides) != 1:
            return change.outcome == "drift" and bool(sides)
        (leader,) = sides
        if change.outcome == "drift":
            return True
        return bool(note.differences) and self._differences(change, leader).issuperset(note.differences)

    def _spots(self, change: Change, at: int, fate: Fate) -> list[Spot]:
        """Its path and symbol now, and as the baseline has them."""
        now, then = (
            named.symbol if named else "" for named in (fate.member or fate.record, fate.record or fate.member)
        )
        return [(fate.path, now), (self._recorded[change.files[at]], then)]

    def _hash(self, fate: Fate) -> str:
        """It survives what a fingerprint does. What is only altered has the old fingerprint, so its form counts."""
        if not fate.member:
            return fingerprint(f"gone {fate.record.fingerprint if fate.record else ''}")
        record = self._sources.record(fate.path, fate.member)
        return fingerprint(record.fingerprint + record.form * (fate.state == "altered"))

    def _differences(self, change: Change, leader: int) -> set[str]:
        from clonelint.rules.twins.contrasts import twins_at

        members = {(fate.path, fate.member.line) for group in change.users for fate in group[leader] if fate.member}
        found = (one for place in members for twins in twins_at(self._project, *place) for one in twins.differences)
        return {_key(one.kind, [mark and mark.text for mark in one.marks], leader) for one in found}


def _edits(change: Change) -> Iterator[tuple[int, Fate]]:
    """Each with its side. Code that stopped parsing is all on one."""
    for fate in change.edits:
        yield int(fate.path in (change.files[1], *(one.path for one in change.sides[1]))), fate


def _made(change: Change) -> set[str]:
    at, _ = next(_edits(change))
    return {_key(one.kind, [mark and mark.text for mark in one.marks], at) for one in change.differences}


def _key(kind: str, texts: Sequence[str | None], leader: int) -> str:
    return fingerprint(f"{kind} {texts[leader] or texts[1 - leader]}")
