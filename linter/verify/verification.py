"""Running a project's twins, and the verdict on each."""

import os
import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import PurePosixPath
from typing import NamedTuple

from clonelint.compare.comparison import Comparison, Row
from clonelint.compare.verdicts import Key, Name, Obstacle, Results, Verdict, unrun
from clonelint.languages import language_of
from clonelint.models.sides import SIDES, Files
from clonelint.project.reading import UnreadableError
from clonelint.session import Session
from clonelint.verify import runtimes
from clonelint.verify.building import CompileError
from clonelint.verify.calls import Subject, Twin
from clonelint.verify.domains import Domains
from clonelint.verify.examples import Examples
from clonelint.verify.layout import PythonFile, is_test
from clonelint.verify.names import key
from clonelint.verify.pool import Pool
from clonelint.verify.progress import Stages, stages
from clonelint.verify.search import ROUNDS, Record, Search, budget
from clonelint.verify.subjects import Subjects
from clonelint.verify.triage import Outcome, Triage
from clonelint.verify.trials import Lab, Trial
from clonelint.verify.witnesses import witness

_MOST = 2 / 3  # of Python's lines, which must have run for twins to agree
_HELPING = 0.3  # of its usual effort, for a twin that is run only for its objects


class Evidence(NamedTuple):
    """What stands behind a verdict."""

    parting: Trial | None
    examples: Sequence[Trial]  # on which the two agreed, also in fresh processes
    lines: tuple[dict[int, bool], dict[int, bool]]  # each side's that hold code: whether they ran in calls that agreed


class Verification(NamedTuple):
    verdicts: dict[Twin, Verdict]
    evidence: dict[Twin, Evidence]
    compile_errors: dict[str, CompileError]  # by the path as it is shown
    import_errors: dict[str, str]
    interpreter: str = ""
    python_files: Sequence[PythonFile] = ()
    calls: int = 0

    def results(self, rows: Mapping[Twin, Row]) -> Results:
        unchanged = {twin: Verdict(unrun(row), why="it hasn't changed") for twin, row in rows.items()}
        verdicts: dict[Key, Verdict] = {
            (one.files, one.members): own for one, own in (unchanged | self.verdicts).items()
        }
        obstacles = [Obstacle(path, error.line, error.message) for path, error in self.compile_errors.items()]
        return Results(verdicts, obstacles + [Obstacle(path, 1, error) for path, error in self.import_errors.items()])


def twins_of(comparison: Comparison) -> dict[Twin, Row]:
    return {
        Twin(Files(java_file, python_file), (java, python)): row
        for section in comparison.sections
        for row in section.rows
        for (java_file, python_file), (java, python) in [(section.paths, row.members)]
        if java_file and python_file and java and python
    }


def verify(
    session: Session,
    rows: Mapping[Twin, Row],
    wanted: Collection[Twin],
    options: runtimes.Options,
    also_compiled: Iterable[str] = (),
    *,
    traced: Collection[str] = (),
    with_examples: bool = False,
) -> Verification:
    """The verdicts on the wanted twins. The other rows serve to make objects, and can take the blame."""
    java, python = (list(dict.fromkeys(twin.files[side] for twin in rows)) for side in (0, 1))
    if not wanted:
        return Verification({}, {}, {}, {})
    compiled = list(dict.fromkeys([*java, *(path for path in also_compiled if not is_test(path))]))
    with stages("Compiling") as progress, runtimes.started(session, compiled, python, traced, options) as both:
        progress.start("Importing")
        subjects = Subjects(session, list(rows), both)
        lab = Lab(both.workers, both.fresh, subjects.texts)
        domains = Domains(_examples(session, subjects, [*java, *python]), subjects.texts)
        search = Search(lab, domains, Pool(lab, subjects.catalog, options.seed), options.seed)
        _search(search, subjects, [subjects.of[twin] for twin in wanted if twin in subjects.of], options, progress)

        progress.start("Replaying", len(search.records))
        triage = Triage(lab, domains, subjects.catalog, search.records, subjects.all)
        triage.run(progress.advance)

        judge = _Judge(subjects, search, triage.outcomes)
        return Verification(
            {twin: judge.verdict(twin, rows[twin]) for twin in wanted},
            {twin: judge.evidence(twin, lab if with_examples else None) for twin in wanted},
            {os.path.relpath(path): error for path, error in sorted(both.build.errors.items())},
            {session.shown(path): error for path, error in sorted(subjects.import_errors().items())},
            both.interpreter,
            both.python_files,
            lab.calls,
        )


def _examples(session: Session, subjects: Subjects, paths: Sequence[str]) -> Examples:
    """From the twins' files, and from the tests and callers that mention one of their classes or modules."""
    callees = {
        key(name) for one in subjects.all for name in (one.java.name, one.python.attribute, one.python.owner.path)
    }
    owners = {one.java.owner.simple_name for one in subjects.all} | {one.python.owner.path for one in subjects.all}
    owners |= {PurePosixPath(path).stem for path in paths}
    examples, own = Examples(), set(paths)
    for path in session.modules:
        with suppress(UnreadableError):
            text = session.text(path)
            if path in own or not owners.isdisjoint(re.findall(r"\w+", text)):
                examples.read(path, SIDES.index(language_of(path)), text, callees, is_test(path))
    return examples


def _search(
    search: Search, subjects: Subjects, wanted: Sequence[Subject], options: runtimes.Options, progress: Stages
) -> None:
    """A private function may count on its callers' checks, so it is called only if no call has reached it."""

    def budgets(among: Iterable[Subject], share: float = 1) -> dict[Subject, float]:
        return {one: budget(one, subjects.texts.get(one, ("", ""))[0], options.effort * share) for one in among}

    def is_helper(subject: Subject) -> bool:
        return subject.is_private and subject.java.kind != "field"

    helping = subjects.needed_by(wanted)
    planned = budgets((one for one in helping if one.twin), _HELPING) | budgets(one for one in helping if not one.twin)
    planned = {one: calls for one, calls in (planned | budgets(wanted)).items() if not is_helper(one)}
    progress.start("Running", ROUNDS * len(planned))
    search.run(planned, progress.advance)
    unreached = [
        one
        for one in wanted
        if is_helper(one) and one.twin and not one.has_receiver and one.java.kind == "method"
        if search.reached.isdisjoint(subjects.code(one.twin)[1])
    ]
    search.run(budgets(unreached), lambda: None)


class _Judge:
    def __init__(self, subjects: Subjects, search: Search, outcomes: Mapping[Subject, Outcome]) -> None:
        self._subjects, self._search, self._outcomes = subjects, search, outcomes

    def verdict(self, twin: Twin, row: Row) -> Verdict:
        subject = self._subjects.of.get(twin)
        record, outcome = self._record(twin), self._outcome(twin)
        probes, lines = self._subjects.code(twin)
        coverage = len(lines & self._search.covered[1]) / len(lines) if lines else float(record.agreed > 0)
        base = Verdict(unrun(row), calls=record.calls, coverage=coverage)
        cause = subject and self._cause(subject, {subject})
        named = cause.twin.members[0].symbol if cause and cause.twin else ""
        if (finding := outcome.finding) and finding.trial.parting:
            name: Name = "differs" if finding.is_serious else "edge"
            convention = finding.trial.parting.convention
            return base._replace(name=name, witness=witness(finding.trial), convention=convention, cause=named)
        if named:
            return base._replace(name="inherited", cause=named)
        if outcome.causes or outcome.doubt:
            return base._replace(why=outcome.doubt or "the objects that it takes differ between the two sides")
        has_java_run = not probes.isdisjoint(self._search.covered[0]) if probes else not record.calls
        is_reached = not record.calls and has_java_run and twin.members[0].is_function and bool(lines)
        if (record.agreed or is_reached) and coverage >= _MOST and not record.stalls:
            return base._replace(name="agrees")
        return base._replace(why=self._why(twin, record, coverage))

    def evidence(self, twin: Twin, lab: Lab | None) -> Evidence:
        """With a `lab`, the examples are replayed, and without one they are left out."""
        finding = self._outcome(twin).finding
        replays = (lab.replay(one.call, 2) for one in self._record(twin).examples) if lab else ()
        examples = [one for one, again in replays if not one.parting and one.dropped is None and _is_same(one, again)]
        return Evidence(finding and finding.trial, examples, self._subjects.lines_run(twin, self._search.covered))

    def _record(self, twin: Twin) -> Record:
        subject = self._subjects.of.get(twin)
        return (subject and self._search.records.get(subject)) or Record()

    def _outcome(self, twin: Twin) -> Outcome:
        subject = self._subjects.of.get(twin)
        return (subject and self._outcomes.get(subject)) or Outcome()

    def _cause(self, subject: Subject, seen: set[Subject]) -> Subject | None:
        """The innermost twin with a finding, among those that it parts through."""
        causes = self._outcomes.get(subject, Outcome()).causes
        for cause in sorted(causes, key=lambda one: not causes[one]):
            if cause not in seen:
                seen.add(cause)
                if cause.twin and self._outcomes.get(cause, Outcome()).finding:
                    return cause
                if deeper := self._cause(cause, seen):
                    return deeper
        return None

    def _why(self, twin: Twin, record: Record, coverage: float) -> str:
        dropped = next((why for why, _ in record.dropped.most_common() if why), "")
        subject = self._subjects.of.get(twin)
        if not subject:
            return self._subjects.obstacles[twin]
        if record.stalls or (dropped and not record.agreed):
            return next((why for why in record.dropped if "return" in why), dropped) or "Python doesn't return"
        if record.agreed or (coverage and not record.calls):
            return "too little of it ran"
        if not record.calls:
            return record.obstacle or "it is private, and no call that agreed reached it"
        return "its results can't be compared" if all(record.returned) else "both sides refuse every input tried"


def _is_same(one: Trial, other: Trial) -> bool:
    return all(
        first.get("value") == second.get("value") for first, second in zip(one.answers, other.answers, strict=True)
    )
