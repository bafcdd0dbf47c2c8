"""The edited helpers that twins use from outside their own pair, and which of those an update accepts.

Such a helper has one record, in a pair of its own or among the dependencies, and a change in each pair that uses it.
"""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from clonelint.baseline import records
from clonelint.models.sides import Files
from clonelint.models.twins.members import Pair
from clonelint.rules.twins.drift.change import Change
from clonelint.rules.twins.drift.fates import Fate
from clonelint.rules.twins.ledger.watching import Watching
from clonelint.rules.twins.sources import Sources


class Helpers(NamedTuple):
    accepted: set[Fate]
    held: set[Fate]  # which keep their old records


def outside_helpers(state: Watching, refreshed: Collection[Files], pending: Sequence[Change]) -> Helpers:
    """A helper is held while any pair that uses it has yet to accept it.

    Its drift is one finding, though, so to accept that in one pair does so in all, unless it is owed.
    """
    own = {watch.files: {fate for side in watch.sides for fate in side.fates.values()} for watch in state.watches}
    accepted, accepted_drift, held, owed = (set[Fate]() for _ in range(4))
    for change in state.changes:
        if not (helpers := {fate for fate in change.edits if fate.record and fate not in own[change.files]}):
            continue
        if change.files in refreshed and change not in pending:
            accepted |= helpers
            accepted_drift |= helpers if change.outcome == "drift" else set()
        elif change.outcome != "harmless":
            held |= helpers
            owed |= helpers if state.debts.open(change) else set()
    held -= accepted_drift - owed
    if any(side.state == "unknown" for watch in state.watches for side in watch.sides):  # which may use any of them
        held.update(
            fate for side in state.dependencies.values() for fate in side.fates.values() if fate not in accepted
        )
    return Helpers(accepted - held, held)


def with_helpers_accepted(pairs: Iterable[Pair], helpers: Collection[Fate], sources: Sources) -> list[Pair]:
    """With new records for those helpers, even in the pairs that are not refreshed."""
    new = {(fate.path, fate.record): records.accepted(fate, sources) for fate in helpers}

    def updated(pair: Pair) -> Pair:
        java, python = (
            tuple(filter(None, (new.get((path, record), record) for record in twinless)))
            for path, twinless in zip(pair.files, pair.alone, strict=True)
        )
        return pair._replace(alone=(java, python))

    return list(map(updated, pairs) if new else pairs)
