"""The notes of the next baseline. Each follows its member's new name as soon as its pair does."""

from collections.abc import Iterable, Sequence
from datetime import date

from clonelint.models.twins.members import Pair
from clonelint.rules.baseline import Note
from clonelint.rules.twins.drift.change import Change, Spot
from clonelint.rules.twins.drift.fates import Fate, Watch
from clonelint.rules.twins.ledger.intentions import intentions
from clonelint.rules.twins.ledger.watching import Watching


def next_debts(
    old: Sequence[Note],
    state: Watching,
    refreshed: Sequence[Watch],
    ended: Sequence[Watch],
    pending: Sequence[Change],
    pairs: Sequence[Pair],
    helpers: Iterable[Fate],
) -> tuple[Note, ...]:
    """The debts that still stand. One that has ended is dropped when its pair is refreshed, or its helper accepted."""
    refreshed_pairs, ended_pairs = {watch.files for watch in refreshed}, {watch.files for watch in ended}
    touched = {path for watch in (*refreshed, *ended) for path in (*watch.pair.files, *watch.files)}
    touched.update(state.dependencies, (fate.path for fate in helpers))
    watched = {*state.dependencies, *(path for pair in pairs for path in pair.files)}
    owed = [note for note in old if note.path not in touched]
    owed += [note for note in state.unseen_debts() if note.path in touched and note.path in watched]
    for change in (one for one in pending if one.files not in ended_pairs):
        for note in (one for one in state.debts.open(change) if one.path in touched):
            owed.append(state.debts.moved(note, change) if change.files in refreshed_pairs else note)
    return tuple(dict.fromkeys(owed))


def next_intentions(
    old: Sequence[Note], new: Sequence[Note], watches: Sequence[Watch], pairs: Sequence[Pair]
) -> tuple[Note, ...]:
    """The notes of intended differences. Each is dropped when its member is."""
    known = {(path, one.symbol) for pair in pairs for at, path in enumerate(pair.files) for one in pair.records(at)}
    notes = {note[:2]: note for note in old}
    for note, fate, _ in intentions(old, watches):
        if (spot := spot_of(fate)) in known:
            notes[spot] = notes.pop(note[:2])._replace(path=spot[0], symbol=spot[1])
    for note in new:
        notes[note[:2]] = note._replace(reason=note.reason or notes.get(note[:2], note).reason)
    return tuple(note for spot, note in notes.items() if spot in known)


def spot_of(fate: Fate) -> Spot:
    named = fate.member or fate.record
    return fate.path, named.symbol if named else ""


def today() -> str:
    return date.today().isoformat()
