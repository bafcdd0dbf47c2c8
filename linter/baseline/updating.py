"""Apply an update to the baseline, and save the result."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from clonelint.baseline import file, records
from clonelint.baseline.notes import next_debts, next_intentions
from clonelint.baseline.pairs import next_pairs
from clonelint.models.sides import Files
from clonelint.models.twins.members import Pair
from clonelint.rules.baseline import Baseline, Entry, Lookalike, Note, Unpaired
from clonelint.rules.twins.drift.change import Change
from clonelint.rules.twins.drift.dependencies import dependencies
from clonelint.rules.twins.drift.fates import Watch
from clonelint.rules.twins.drift.moves import lookalikes
from clonelint.rules.twins.drift.tracking import recorded
from clonelint.rules.twins.ledger.unported import next_unpaired
from clonelint.rules.twins.ledger.watching import watching
from clonelint.run import Run
from clonelint.settings.locating import BASELINE


class Update(NamedTuple):
    """What a command does to the baseline. A pair that it doesn't name stays as it is."""

    findings: tuple[Entry, ...]  # all that are accepted afterwards
    dismissed: Collection[Files]  # likewise
    refreshed: Sequence[Watch] = ()  # the pairs whose records are brought up to date
    pending: Sequence[Change] = ()  # the changes that are not accepted, and so keep their old records
    added: Collection[Files] = ()  # the pairs that are watched from now on
    ended: Sequence[Watch] = ()
    intended: Sequence[Note] = ()  # the new notes
    unpaired: Collection[Unpaired] = ()  # the unported classes that need no twin


def updated(run: Run, update: Update) -> Baseline:
    old, state = run.baseline, watching(run)
    refreshed = {watch.files for watch in update.refreshed}
    untouched = [watch for watch in state.watches if watch.files not in refreshed and watch not in update.ended]
    pairs = next_pairs(update.refreshed, untouched, update.ended, update.added, update.pending, state.sources)
    unaccepted = (*update.pending, *(change for change in state.changes if change.files not in refreshed))
    pending_edits = {fate for change in unaccepted for fate in change.edits}
    return Baseline(
        update.findings,
        tuple(pairs),
        tuple(update.dismissed),
        _next_lookalikes(run, pairs),
        next_debts(old.owed, state, update.refreshed, update.ended, update.pending, pairs),
        next_intentions(old.intended, update.intended, state.watches, pairs),
        records.next_dependencies(dependencies(run, pairs), state.dependencies, pending_edits, state.sources),
        next_unpaired(run, state.watches, pairs, update.unpaired),
    )


def save(run: Run, baseline: Baseline) -> bool:
    """Write it in today's format, unless the file says the same already. Returns whether it was written."""
    state, path = watching(run), run.session.root / BASELINE
    baseline = records.upgraded(baseline, state.watches, state.sources, run)
    baseline = baseline._replace(owed=tuple(_with_revision(note, run) for note in baseline.owed))
    if path.exists() and file.document(baseline) == file.document(run.baseline):
        return False
    file.write(baseline, path)
    run.session.changed(BASELINE)
    return True


def _with_revision(debt: Note, run: Run) -> Note:
    """A debt to an upstream holds the commit that it was first seen at, so that a stale clone can't end it."""
    return debt if debt.revision else debt._replace(revision=str(run.revision(debt.path) or ""))


def _next_lookalikes(run: Run, pairs: Sequence[Pair]) -> tuple[Lookalike, ...]:
    """The look-alikes in files that this run can't read stay."""
    state, readable = watching(run), set(run.files)
    unseen = [one for one in run.baseline.lookalikes if one.path not in readable and run.exists(one.path)]
    return *unseen, *lookalikes(pairs, recorded(state.watches), state.sources)
