"""Apply an update to the baseline, and save the result."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from clonelint.baseline import file, records
from clonelint.baseline.helpers import outside_helpers, with_helpers_accepted
from clonelint.baseline.notes import next_debts, next_intentions
from clonelint.baseline.pairs import next_pairs
from clonelint.models.sides import Files
from clonelint.models.twins.members import Pair
from clonelint.rules.baseline import Baseline, Entry, Lookalike, Note, Unpaired
from clonelint.rules.twins.drift.change import Change
from clonelint.rules.twins.drift.dependencies import dependencies_finder
from clonelint.rules.twins.drift.fates import Fate, Watch
from clonelint.rules.twins.drift.moves import lookalikes
from clonelint.rules.twins.drift.tracking import recorded
from clonelint.rules.twins.ledger.unported import next_unpaired
from clonelint.rules.twins.ledger.watching import watching
from clonelint.rules.twins.normalise.program import Ref
from clonelint.run import Run
from clonelint.settings.locating import BASELINE
from clonelint.sharing import on_all_cores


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
    helpers = outside_helpers(state, refreshed, update.pending)
    held = _held_edits(update, helpers.held)
    pairs = next_pairs(update.refreshed, untouched, update.ended, update.added, held, state.sources)
    pairs = with_helpers_accepted(pairs, helpers.accepted, state.sources)
    return Baseline(
        update.findings,
        tuple(pairs),
        tuple(update.dismissed),
        _next_lookalikes(run, pairs),
        next_debts(old.owed, state, update.refreshed, update.ended, update.pending, pairs, helpers.accepted),
        next_intentions(old.intended, update.intended, state.watches, pairs),
        records.next_dependencies(_dependencies(run, pairs), state.dependencies, helpers.held, state.sources),
        next_unpaired(run, state.watches, pairs, update.unpaired),
    )


def _dependencies(run: Run, pairs: Sequence[Pair]) -> set[Ref]:
    sizes = {pair.files: sum(len(record.word) for link in pair.links for record in link) for pair in pairs}
    return set[Ref]().union(*on_all_cores(run, dependencies_finder(run, pairs), sizes).values())


def _held_edits(update: Update, helpers: Collection[Fate]) -> dict[Files, set[Fate]]:
    """For each refreshed pair: the edits that keep their old records."""
    held = {
        watch.files: {fate for side in watch.sides for fate in side.fates.values() if fate in helpers}
        for watch in update.refreshed
    }
    for change in update.pending:
        held.setdefault(change.files, set()).update(change.edits)
    return held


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
    if debt.revision or not (revision := run.revision(debt.path)):
        return debt
    if debt not in run.baseline.owed:  # it is new
        return debt._replace(revision=str(revision))
    # One from version 2 also gets today's hashes, since its upstream's old forms are about to be dropped.
    state = watching(run)
    covered = (change for change in state.changes if debt in state.debts.open(change) and state.debts.covers(change))
    edits = {edit for change in covered for edit in state.debts.deferring(change, debt.date, "")[0].edits}
    return debt._replace(revision=str(revision), edits=tuple(sorted({*debt.edits, *edits})))


def _next_lookalikes(run: Run, pairs: Sequence[Pair]) -> tuple[Lookalike, ...]:
    """The look-alikes in files that this run can't read stay."""
    state, readable = watching(run), set(run.files)
    unseen = [one for one in run.baseline.lookalikes if one.path not in readable and run.exists(one.path)]
    return *unseen, *lookalikes(pairs, recorded(state.watches), state.sources)
