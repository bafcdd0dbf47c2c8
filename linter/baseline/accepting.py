"""Turn a request to accept or defer something into an update of the baseline."""

from collections.abc import Collection, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from clonelint import engine
from clonelint.baseline.entries import next_entries
from clonelint.baseline.notes import spot_of, today
from clonelint.baseline.targets import Target
from clonelint.baseline.updating import Update, save, updated
from clonelint.languages import SOURCE_SUFFIXES
from clonelint.models.errors import ClonelintError
from clonelint.models.sides import Files
from clonelint.rules import unused_suppression
from clonelint.rules.baseline import Baseline, Entry, Note, Unpaired
from clonelint.rules.catalog import RULES
from clonelint.rules.finding import Finding
from clonelint.rules.twins import cross_language_clone, twin_drift, twins_changed
from clonelint.rules.twins.drift.change import Change
from clonelint.rules.twins.drift.fates import Fate, Watch
from clonelint.rules.twins.drift.tracking import watched
from clonelint.rules.twins.ledger import wording
from clonelint.rules.twins.ledger.unported import unported
from clonelint.rules.twins.ledger.watching import watching
from clonelint.run import Run
from clonelint.session import Session

_CLONE, _ONE_SIDED, _TWO_SIDED = cross_language_clone.RULE.code, twin_drift.RULE.code, twins_changed.RULE.code
_UNUSED = unused_suppression.RULE.code
_SUPPRESSIBLE = frozenset(code for code, rule in RULES.items() if rule.is_conclusive)  # _UNUSED needs these to have run


class Outcome(NamedTuple):
    baseline: Baseline
    is_written: bool
    standing: Sequence[Change] = ()  # the drift that was not accepted, in the pairs that were asked about
    unreviewed: Sequence[Change] = ()  # the unreviewed edits that were recorded


class Accepting:
    """Each public method is one form of `accept` or `defer`. It writes the baseline, so call only one."""

    def __init__(self, session: Session, is_selected: bool) -> None:
        """Drift is accepted only by its function's name, or if its rule `is_selected` by a flag."""
        self.run, self._session, self._is_selected = Run(session), session, is_selected
        self._old, self._watching = session.baseline, watching(self.run)
        self._codes = session.codes if is_selected else session.codes - {_ONE_SIDED, _TWO_SIDED}

    def check_known(self, missing: Iterable[str]) -> None:
        """Refuse a path that is gone, unless the baseline holds it."""
        known = [*(entry.path for entry in self._old.findings), *(p for pair in self._old.pairs for p in pair.files)]
        known += [*self._old.dependencies, *(path for files in self._old.dismissed for path in files)]
        for path in missing:
            relative = self._session.relative(path)
            if not any(Path(one).is_relative_to(relative) for one in known):
                raise ClonelintError(f"{path}: no such file or folder")

    def paths(self, given: Sequence[str], spare_excluded: bool) -> Outcome:
        """Accept the findings under some paths, and refresh the pairs that have a side there.

        What the settings exclude loses its entries. With `spare_excluded` it keeps them, since a flag excluded it.
        """
        session, run, codes = self._session, self.run, self._codes
        tops = [Path(session.relative(path)) for path in given]

        def is_asked(path: str) -> bool:
            """Also true of a deleted or excluded file under the paths, but not of one that isn't checked out."""
            if (spare_excluded and run.is_excluded(path)) or (run.exists(path) and not session.exists(path)):
                return False
            is_script = not path.endswith(SOURCE_SUFFIXES) and Path(session.root, path).is_file()
            return path in session.named or (not is_script and any(map(Path(path).is_relative_to, tops)))

        def is_refreshed(watch: Watch) -> bool:
            is_gone = all(side.state == "deleted" for side in watch.sides)  # only a request ends such a pair
            if any(map(run.is_excluded, watch.files)) or (is_gone and _ONE_SIDED not in codes):
                return False
            return any(is_asked(path) for files in (watch.pair.files, *watched([watch])) for path in files)

        ran = session.codes | (_SUPPRESSIBLE if _UNUSED in codes and self._is_selected else set())
        scan = engine.scan(session, codes=ran if self._is_selected else None, baseline=False)
        findings = [one for one in scan.findings if one.code in codes]
        judged = codes if ran >= _SUPPRESSIBLE else codes - {_UNUSED}
        entries = next_entries(run, findings, judged, is_asked, self._is_selected)
        is_about_pairs = bool(session.codes & {_CLONE, _ONE_SIDED, _TWO_SIDED})
        refreshed = list(filter(is_refreshed, self._watching.watches)) if is_about_pairs else []
        clones = {cross_language_clone.files_of(run, one) for one in findings if one.code == _CLONE}
        dismissed = [
            files
            for files in self._old.dismissed
            if _CLONE not in codes or not any(is_asked(path) and not run.exists(path) for path in files)
        ]
        return self._refresh(Update(entries, dismissed, refreshed, added=clones - run.settled_pairs()))

    def pairs(self, wanted: set[Files], unwanted: set[Files]) -> Outcome:
        """Watch or refresh the `wanted` pairs, and dismiss the `unwanted`. A renamed pair goes by either name."""
        watches = self._watching.watches
        ended = [watch for watch in watches if unwanted & {watch.files, watch.pair.files}]
        refreshed = [watch for watch in watches if wanted & {watch.files, watch.pair.files} and watch not in ended]
        added = wanted - {files for watch in refreshed for files in (watch.files, watch.pair.files)}
        paths = sorted({path for files in added for path in files})
        for path in sorted(set(paths) - self._watching.sources.members(paths).keys()):
            raise ClonelintError(f"{self._session.shown(path)} can't be watched: {self.run.obstacle(path)}")
        dismissed = ({*self._old.dismissed} | unwanted) - wanted
        return self._refresh(Update(self._old.findings, dismissed, refreshed, added=added, ended=ended))

    def finding(self, finding: Finding) -> Outcome:
        """Accept one finding of a rule that is not about pairs."""
        entry = Entry(finding.path, finding.code, finding.symbol, self._session.scopes.of(finding.path).level)
        return self._save(self._old._replace(findings=(*self._old.findings, entry)))

    def functions(self, targets: Sequence[Target], reason: str) -> Outcome:
        """Record that these functions differ on purpose, and that these unported classes need no twin."""
        state = self._watching
        classes = {(one.place.path, one.key.name): one.key for one in unported(self.run, state.watches)}
        spared = {classes[target[1:]] for target in targets if target[1:] in classes}
        targets = [target for target in targets if target[1:] not in classes]
        named = [target.member(state.watches, state.changes) for target in targets]
        exact = [target._replace(name=_title(fate)) for target, fate in zip(targets, named, strict=True)]
        accepted = [change for change in state.changes if any(target.is_about(change) for target in exact)]
        noted = (_note_holder(fate, accepted) for fate in named)
        return self.changes(accepted, [Note(*spot_of(fate), today(), reason) for fate in noted if fate], spared)

    def changes(
        self, accepted: Collection[Change], intended: Sequence[Note] = (), unpaired: Collection[Unpaired] = ()
    ) -> Outcome:
        """Accept just these changes, which ends their debts. All other drift stands, and so does what is unreviewed."""
        state, pairs = self._watching, {change.files for change in accepted}
        for files in (files for files in pairs if not state.is_in_view(files)):
            raise ClonelintError(f"the pair of {' and '.join(map(self.run.shown, files))} can't be checked here")
        pending = [change for change in state.changes if change.outcome != "harmless" and change not in accepted]
        refreshed = [watch for watch in state.watches if watch.files in pairs]
        update = Update(
            self._old.findings, self._old.dismissed, refreshed, pending, intended=intended, unpaired=unpaired
        )
        return self._save(updated(self.run, update))

    def defer(self, targets: Sequence[Target], reason: str) -> tuple[Outcome, int]:
        """Record the targets' drift as debts, and accept nothing. Also returns how many ports are newly owed."""
        state, run, owed = self._watching, self.run, list(self._old.owed)
        functions = [target for target in targets if target.name]
        for target in functions:
            target.member(state.watches, state.changes)  # which refuses an unknown name
        new = [
            change
            for change in state.undecided()
            if any(target.is_about(change) for target in targets)
            and not run.is_silenced(wording.finding(code_of(change), [change], run))
        ]
        given_a_reason = [
            change
            for change in state.changes
            if reason and any(target.is_about(change) for target in functions) and state.debts.covers(change)
        ]
        for change in (*new, *given_a_reason):
            note, replaced = state.debts.deferring(change, today(), reason)
            owed = [*(one for one in owed if one not in replaced and one[:2] != note[:2]), note]
        return self._save(self._old._replace(owed=tuple(owed))), len(new)

    def _refresh(self, update: Update) -> Outcome:
        """Save the update, with drift and debts left pending. Only the name of its function accepts a debt."""
        state = self._watching
        refreshed = [watch for watch in update.refreshed if state.is_in_view(watch.files)]
        asked = {watch.files for watch in refreshed}

        def is_pending(change: Change) -> bool:
            is_accepted = change.files in asked and code_of(change) in self._codes
            return bool(state.debts.open(change)) or (change.outcome == "drift" and not is_accepted)

        pending = list(filter(is_pending, state.changes))
        standing = [change for change in state.undecided() if change.files in asked and is_pending(change)]
        unreviewed = [
            change
            for change in state.changes
            if change.files in asked and change.outcome == "unreviewed" and not is_pending(change)
        ]
        outcome = self._save(updated(self.run, update._replace(refreshed=refreshed, pending=pending)))
        return outcome._replace(standing=standing, unreviewed=unreviewed)

    def _save(self, baseline: Baseline) -> Outcome:
        return Outcome(baseline, save(self.run, baseline))


def code_of(drift: Change) -> str:
    return _ONE_SIDED if drift.is_one_sided else _TWO_SIDED


def _title(fate: Fate) -> str:
    named = fate.member or fate.record
    return named.title if named else ""


def _note_holder(named: Fate, accepted: Iterable[Change]) -> Fate | None:
    """The member that bears the note of an intended difference: the named one, or its twin if it was deleted."""
    twins = (fates[0] for change in accepted if named in change.edits for fates in change.sides)
    return next((one for one in (named, *twins) if one.state != "deleted" and _title(one)), None)
