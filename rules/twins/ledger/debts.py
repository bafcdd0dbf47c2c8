"""Drift that was deferred.

The baseline keeps what it had accepted, so a deferred edit is judged on every scan like any other, and a debt only
changes how that is reported. It records the key of each part of the edit, and stands while any of those is unported.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from clonelint.models.sides import SIDES
from clonelint.models.twins.members import fingerprint
from clonelint.rules.baseline import Note
from clonelint.rules.rule import Project
from clonelint.rules.twins.drift.change import Change, Spot, Unported, placed
from clonelint.rules.twins.drift.fates import Fate, Watch
from clonelint.rules.twins.sources import Sources

_Edit = tuple[int, Fate]  # with its side


class Debts:
    def __init__(self, project: Project, watches: Sequence[Watch], sources: Sources) -> None:
        self._project, self._sources = project, sources
        self._recorded = {
            now: then for watch in watches for now, then in zip(watch.files, watch.pair.files, strict=True)
        }
        self._notes: dict[Spot, list[Note]] = defaultdict(list)
        self._by_edit: dict[str, list[Note]] = defaultdict(list)
        for note in project.baseline.owed:
            self._notes[note[:2]].append(note)
            for edit in note.edits:
                self._by_edit[edit].append(note)

    def open(self, change: Change) -> list[Note]:
        """The debts that the change still stands for, the oldest first."""
        if change.outcome == "harmless":
            return []
        notes = self._attached(change)
        claimed = _keys(notes)
        return sorted((note for note in notes if self._is_open(note, change, claimed)), key=lambda note: note.date)

    def covers(self, change: Change) -> bool:
        """Whether all of its drift was deferred."""
        if not self.open(change):
            return False
        drift = [one for one in change.unported if one.is_drift]
        if drift and all(one.shown for one in drift):
            return not self._later(change)
        return all(self._is_as_deferred(fate, self._attached(change)) for _, fate in _edits(change))

    def undeferred(self, change: Change) -> Change:
        """With only the drift that no debt stands for."""
        later = self._later(change) if self.open(change) else None
        return change._replace(unported=later) if later else change

    def narrowed(self, change: Change, note: Note) -> Change:
        """As one debt sees it: with its own parts, and as an edit of the member that it stands on."""
        parts = [one for one in change.unported if one.key in note.differences] or change.unported
        edit = next((one for one in _edits(change) if note[:2] in self._spots(change, *one)), None)
        if not edit or not change.users or not _is_helper(edit[1], change):
            return change._replace(unported=parts)
        twin = change.users[0][1 - edit[0]][0]._replace(state="same")
        return change._replace(sides=placed(edit[0], [edit[1]], [twin]), unported=parts)

    def deferring(self, change: Change, date: str, reason: str) -> tuple[Note, list[Note]]:
        """Its debt, and those that it takes the place, the age and the reasons of. A helper keeps its own."""
        standing, edits = self.open(change), list(_edits(change))
        leaders = {one.side for one in change.unported if one.is_drift} or {0, 1}
        at, fate = min(edits, key=lambda edit: (edit[0] not in leaders, self._is_as_deferred(edit[1], standing)))
        earlier = [note for note in standing if note[:2] in self._spots(change, at, fate)]
        others = _keys(note for note in standing if note not in earlier)
        note = Note(
            *self._spots(change, at, fate)[-1],
            min([date, *(note.date for note in earlier)]),
            "; ".join(dict.fromkeys(filter(None, (*(note.reason for note in earlier), reason)))),
            tuple(sorted({self._hash(fate) for _, fate in edits})),
            tuple(sorted({one.key for one in change.unported} - others | _keys(earlier))),
        )
        return note, earlier

    def moved(self, note: Note, change: Change) -> Note:
        """Under the names that its member has now."""
        for at, fate in _edits(change):
            if note[:2] in (spots := self._spots(change, at, fate)):
                return note._replace(path=spots[0][0], symbol=spots[0][1])
        return note

    def _attached(self, change: Change) -> list[Note]:
        """The notes on its members, and those on another user of one of its helpers."""
        found = [
            note for edit in _edits(change) for spot in self._spots(change, *edit) for note in self._notes.get(spot, ())
        ]
        for _, fate in _edits(change) if self._by_edit else ():
            if _is_helper(fate, change):
                keys = {one.key for one in change.unported}
                found += [
                    note for note in self._by_edit.get(self._hash(fate), ()) if not keys.isdisjoint(note.differences)
                ]
        return list(dict.fromkeys(found))

    def _is_open(self, note: Note, change: Change, claimed: set[str]) -> bool:
        """A part that no debt has on record may be one of its own, which has since been edited again."""
        leader = self._leader(note)
        parts = [one for one in change.unported if one.side == leader or not one.shown]
        if any(one.key in note.differences for one in change.unported):
            return True
        is_strict = change.outcome == "drift" and not change.unported
        is_untouched = change.is_one_sided and any(self._is_as_deferred(fate, [note]) for _, fate in _edits(change))
        is_own = any(note[:2] in self._spots(change, *edit) for edit in _edits(change))
        return (
            is_strict
            or (is_untouched and len(self._attached(change)) == 1)
            or (is_own and any(one.key not in claimed for one in parts if one.is_drift or not note.differences))
        )

    def _later(self, change: Change) -> list[Unported]:
        """The drift that came after the debts. A side that is as it was when they were deferred has none."""
        notes = self._attached(change)
        edited = {at for at, fate in _edits(change) if not self._is_as_deferred(fate, notes)}
        return [one for one in change.unported if one.is_drift and one.side in edited and one.key not in _keys(notes)]

    def _is_as_deferred(self, fate: Fate, notes: Iterable[Note]) -> bool:
        """Version 2 of the baseline knew an altered member by a hash of a form that is no longer made."""
        is_unknowable = fate.state == "altered" and bool(fate.record and fate.record.form)
        return any(is_unknowable or self._hash(fate) in note.edits for note in notes)

    def _leader(self, note: Note) -> int:
        """The side that it stands on."""
        return SIDES.index(self._project.language_of(note.path))

    def _spots(self, change: Change, at: int, fate: Fate) -> list[Spot]:
        """Its path and symbol now, and as the baseline has them."""
        now, then = (
            named.symbol if named else "" for named in (fate.member or fate.record, fate.record or fate.member)
        )
        is_elsewhere = fate.path != change.files[at] and _is_helper(fate, change)
        return [
            (fate.path, now),
            (self._recorded.get(fate.path, fate.path) if is_elsewhere else self._recorded[change.files[at]], then),
        ]

    def _hash(self, fate: Fate) -> str:
        """It survives what a fingerprint does. What is only altered has the old fingerprint, so its digest counts."""
        if not fate.member:
            return fingerprint(f"gone {fate.record.fingerprint if fate.record else ''}")
        digest = self._sources.digest(fate.path, fate.member) if fate.state == "altered" else ""
        return fingerprint(fate.member.record.fingerprint + digest)


def _edits(change: Change) -> Iterator[_Edit]:
    """Code that stopped parsing is all on one side."""
    for fate in change.edits:
        yield int(fate.path in (change.files[1], *(one.path for one in change.sides[1]))), fate


def _is_helper(fate: Fate, change: Change) -> bool:
    return bool(change.users) and all(fate not in fates for group in change.users for fates in group)


def _keys(notes: Iterable[Note]) -> set[str]:
    return {key for note in notes for key in note.differences}
