"""Differences that are meant."""

from collections.abc import Iterator, Sequence

from clonelint.rules.baseline import Note
from clonelint.rules.twins.drift.fates import Fate, Watch


def intentions(notes: Sequence[Note], watches: Sequence[Watch]) -> Iterator[tuple[Note, Fate, Fate]]:
    """Each note whose member is still watched, with that and its twin, or else the other file."""
    waiting = {note[:2]: note for note in notes}
    for with_twin in (True, False) if notes else ():
        for watch, at in ((watch, at) for watch in watches for at in (0, 1)):
            twins = {link[at]: link[1 - at] for link in reversed(watch.links)}
            for record, fate in watch.sides[at].fates.items():
                is_due = fate.state != "deleted" and (fate in twins or not with_twin)
                if is_due and (note := waiting.pop((watch.pair.files[at], record.symbol), None)):
                    yield note, fate, twins.get(fate, watch.sides[1 - at].file)
