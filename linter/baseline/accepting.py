"""The next baseline: the old one, with what the user has asked to accept."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from clonelint import engine
from clonelint.baseline import file, records
from clonelint.baseline.notes import next_debts, next_intentions, spot_of, today
from clonelint.baseline.pairs import next_pairs
from clonelint.baseline.targets import Target
from clonelint.languages import SOURCE_SUFFIXES
from clonelint.models.errors import ClonelintError
from clonelint.models.sides import Files
from clonelint.models.twins.members import Pair
from clonelint.rules import unused_suppression
from clonelint.rules.baseline import Baseline, Entry, Lookalike, Note
from clonelint.rules.catalog import RULES, covered_by
from clonelint.rules.clones import cross_language_clone
from clonelint.rules.finding import Finding
from clonelint.rules.twins import twin_drift, twins_changed
from clonelint.rules.twins.changes import Change
from clonelint.rules.twins.dependencies import dependencies
from clonelint.rules.twins.moves import lookalikes
from clonelint.rules.twins.tracking import Watch, recorded, watched
from clonelint.rules.twins.watching import watching
from clonelint.rules.twins.wording import finding
from clonelint.run import Run
from clonelint.session import Session
from clonelint.settings.locating import BASELINE

_CLONE, _DRIFT, _BOTH = (rule.RULE.code for rule in (cross_language_clone, twin_drift, twins_changed))
_UNUSED = unused_suppression.RULE.code
_SILENCED = frozenset(code for code, rule in RULES.items() if rule.is_conclusive)  # _UNUSED needs these to have run


class Outcome(NamedTuple):
    baseline: Baseline
    is_same: bool
    left: list[Change]  # in the pairs that were asked about, and not accepted


class Accepting:
    def __init__(self, session: Session, is_selected: bool) -> None:
        """A one-sided change is accepted only if its rule `is_selected` by a flag."""
        self._session, self._run, self._is_selected = session, Run(session), is_selected
        self._old, self._codes = session.baseline, session.codes - (set() if is_selected else {_DRIFT})
        self._watching = watching(self._run)
        self._changes, self._watches = self._watching.changes, self._watching.watches

    def check_known(self, missing: Iterable[str]) -> None:
        """A path that is gone can be named as long as the baseline holds it."""
        known = [*(entry.path for entry in self._old.findings), *(p for pair in self._old.pairs for p in pair.files)]
        known += [path for files in self._old.dismissed for path in files]
        for path in missing:
            relative = self._session.relative(path)
            if not any(Path(one).is_relative_to(relative) for one in known):
                raise ClonelintError(f"{path}: no such file or folder")

    def pairs(self, wanted: set[Files], unwanted: set[Files]) -> Outcome:
        ended = [watch for watch in self._watches if unwanted & {watch.files, watch.pair.files}]
        chosen = [watch for watch in self._watches if wanted & {watch.files, watch.pair.files} and watch not in ended]
        new = wanted - {files for watch in chosen for files in (watch.files, watch.pair.files)}
        paths = sorted({path for files in new for path in files})
        for path in sorted(set(paths) - self._watching.sources.members(paths).keys()):
            raise ClonelintError(f"{self._session.shown(path)} can't be watched: {self._run.obstacle(path)}")
        return self._write(self._old.findings, ({*self._old.dismissed} | unwanted) - wanted, chosen, ended, new)

    def finding(self, finding: Finding) -> Outcome:
        """That one alone, of a rule that is not about pairs."""
        entry = Entry(finding.path, finding.code, finding.symbol, self._session.scopes.of(finding.path).level)
        return self._save(self._old._replace(findings=(*self._old.findings, entry)), [])

    def functions(self, targets: Sequence[Target], reason: str) -> Outcome:
        """These differ on purpose. All other drift stands, and so does what is unreviewed."""
        named = [target.member(self._watches, self._changes) for target in targets]
        targets = [
            target._replace(name=one.title)
            for target, fate in zip(targets, named, strict=True)
            if (one := fate.member or fate.record)
        ]
        meant = [change for change in self._changes if any(target.is_about(change) for target in targets)]
        files, notes = {change.files for change in meant}, []
        if away := [one for one in files if not self._watching.is_in_view(one)]:
            raise ClonelintError(f"the pair of {' and '.join(map(self._run.shown, away[0]))} can't be checked here")
        for fate in named:
            twins = (fates[0] for change in meant if fate in change.edits for fates in change.sides)
            if kept := next(
                (one for one in (fate, *twins) if one.state != "deleted" and (one.member or one.record)), None
            ):
                notes.append(Note(*spot_of(kept), today(), reason))
        held = [change for change in self._changes if change.outcome != "harmless" and change not in meant]
        chosen = [watch for watch in self._watches if watch.files in files]
        return self._save(self._updated(self._old.findings, self._old.dismissed, chosen, [], (), held, notes), [])

    def defer(self, targets: Sequence[Target], reason: str) -> tuple[Outcome, int]:
        """Also the number of ports that are newly owed. Nothing is accepted."""
        state, owed = self._watching, list(self._old.owed)
        for target in (target for target in targets if target.name):
            target.member(self._watches, self._changes)
        new = [
            change
            for change in state.undecided()
            if not self._run.is_silenced(finding(_code(change), [change], self._run))
        ]
        renoted = [
            c
            for c in self._changes
            if reason and any(one.name and one.is_about(c) for one in targets) and state.debts.covers(c)
        ]
        chosen = [change for change in new if any(target.is_about(change) for target in targets)]
        for change in (*chosen, *renoted):
            note, earlier = state.debts.deferring(change, today(), reason)
            owed = [*(one for one in owed if one not in earlier and one[:2] != note[:2]), note]
        return self._save(self._old._replace(owed=tuple(owed)), []), len(chosen)

    def paths(self, given: Sequence[str], spare_excluded: bool) -> Outcome:
        """What the settings exclude needs no entry any more, but what a flag excludes will be scanned again."""
        session, run, codes = self._session, self._run, self._codes
        tops = [Path(session.relative(path)) for path in given]

        def is_asked(path: str) -> bool:
            """The session doesn't list those that are deleted or excluded. One that isn't checked out can't be."""
            if (spare_excluded and run.is_excluded(path)) or (run.exists(path) and not session.exists(path)):
                return False
            if not path.endswith(SOURCE_SUFFIXES) and Path(session.root, path).is_file():  # a script
                return path in session.named
            return path in session.named or any(map(Path(path).is_relative_to, tops))

        ran = session.codes | (_SILENCED if _UNUSED in codes and self._is_selected else set())
        scan = engine.scan(session, codes=ran if self._is_selected else None, baseline=False)
        findings = [one for one in scan.findings if one.code in codes]
        entries = self._entries(findings, codes if ran >= _SILENCED else codes - {_UNUSED}, is_asked)
        chosen = [
            watch
            for watch in self._watches
            if codes & {_CLONE, _DRIFT, _BOTH} and not any(map(run.is_excluded, watch.files))
            if any(is_asked(path) for files in (watch.pair.files, *watched([watch])) for path in files)
            if _DRIFT in codes or any(side.state != "deleted" for side in watch.sides)  # only a request ends a pair
        ]
        new = {cross_language_clone.files_of(run, one) for one in findings if one.code == _CLONE} - run.settled_pairs()
        dismissed = [
            files
            for files in self._old.dismissed
            if _CLONE not in codes or not any(is_asked(path) and not run.exists(path) for path in files)
        ]
        return self._write(entries, dismissed, chosen, [], new)

    def _entries(
        self, findings: Sequence[Finding], judged: Collection[str], is_asked: Callable[[str], bool]
    ) -> tuple[Entry, ...]:
        """An old entry goes only if this run would have found it again."""
        unreadable, scope_of = self._session.store.unreadable, self._session.scopes.of

        def is_judged_alike(entry: Entry) -> bool:
            scope = scope_of(entry.path)
            codes = covered_by(entry.code)
            is_selected = self._is_selected or codes <= scope.codes
            return entry.level == scope.level and is_selected and codes.issubset(judged)

        kept = [
            entry
            for entry in self._old.findings
            if entry.code not in judged
            or not is_asked(entry.path)
            or (entry.symbol and entry.path in unreadable)
            or (self._run.exists(entry.path) and not is_judged_alike(entry))
        ]
        found = Counter(Entry(one.path, one.code, one.symbol) for one in findings if not RULES[one.code].is_about_pairs)
        spare = Counter(Entry(one.path, code, one.symbol) for one in kept for code in covered_by(one.code))
        new = found - spare
        return *kept, *(entry._replace(level=scope_of(entry.path).level) for entry in new.elements())

    def _write(
        self,
        entries: tuple[Entry, ...],
        dismissed: Iterable[Files],
        chosen: Sequence[Watch],
        ended: Sequence[Watch],
        new: Collection[Files],
    ) -> Outcome:
        """A deferred change stays owed, whichever rules are selected: only its own name accepts it."""
        chosen = [watch for watch in chosen if self._watching.is_in_view(watch.files)]
        asked, debts = {watch.files for watch in chosen}, self._watching.debts
        pending = [
            change
            for change in self._changes
            if debts.open(change)
            or (change.outcome == "drift" and (change.files not in asked or _code(change) not in self._codes))
        ]
        left = [change for change in self._watching.undecided() if change.files in asked and change in pending]
        return self._save(self._updated(entries, dismissed, chosen, ended, new, pending), left)

    def _updated(
        self,
        entries: tuple[Entry, ...],
        dismissed: Iterable[Files],
        chosen: Sequence[Watch],
        ended: Sequence[Watch],
        new: Collection[Files],
        pending: Sequence[Change],
        meant: Sequence[Note] = (),
    ) -> Baseline:
        asked, state = {watch.files for watch in chosen}, self._watching
        others = [watch for watch in self._watches if watch.files not in asked and watch not in ended]
        pairs = next_pairs(chosen, others, ended, new, pending, state.sources)
        owed = next_debts(self._old.owed, state, chosen, ended, pending, pairs)
        intended = next_intentions(self._old.intended, meant, self._watches, pairs)
        unasked = [change for change in self._changes if change.files not in asked]
        waiting = {fate for change in (*pending, *unasked) for fate in change.edits}
        used = records.next_dependencies(dependencies(self._run, pairs), state.dependencies, waiting, state.sources)
        return Baseline(entries, tuple(pairs), tuple(dismissed), self._lookalikes(pairs), owed, intended, used)

    def _save(self, updated: Baseline, left: list[Change]) -> Outcome:
        path = self._session.root / BASELINE
        updated = records.upgraded(updated, self._watches, self._watching.sources, self._run)
        if not (is_same := path.exists() and file.render(updated) == file.render(self._old)):
            file.write(updated, path)
            self._session.changed(BASELINE)
        return Outcome(updated, is_same, left)

    def _lookalikes(self, pairs: Sequence[Pair]) -> tuple[Lookalike, ...]:
        """Those in files that this run can't read stay."""
        sources, files = self._watching.sources, set(self._run.files)
        unseen = [one for one in self._old.lookalikes if one.path not in files and self._run.exists(one.path)]
        return *unseen, *lookalikes(pairs, recorded(self._watches), sources)


def _code(change: Change) -> str:
    return twin_drift.RULE.code if change.is_one_sided else twins_changed.RULE.code
