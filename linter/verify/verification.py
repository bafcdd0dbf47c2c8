"""Running a project's twins, and the verdict on each."""

import os
import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import PurePosixPath
from typing import NamedTuple

from clonelint.compare.comparison import Comparison, Row
from clonelint.compare.verdicts import Key, Obstacle, Results, Verdict, unrun
from clonelint.languages import language_of
from clonelint.models.sides import SIDES, Files
from clonelint.project.reading import UnreadableError
from clonelint.session import Session
from clonelint.verify import runtimes
from clonelint.verify.building import CompileError
from clonelint.verify.calls import Subject, Twin
from clonelint.verify.domains import Domains
from clonelint.verify.examples import Examples
from clonelint.verify.folding import Folder
from clonelint.verify.judging import Evidence, Judge, has_mostly_run
from clonelint.verify.layout import PythonFile, is_test
from clonelint.verify.names import key
from clonelint.verify.pool import Pool
from clonelint.verify.progress import Stages, stages
from clonelint.verify.search import ROUNDS, Search, budget
from clonelint.verify.subjects import Subjects
from clonelint.verify.triage import Triage
from clonelint.verify.trials import Lab

_HELPING = 0.3  # of its usual effort, for a twin that is run only for its objects


class Verification(NamedTuple):
    verdicts: dict[Twin, Verdict]
    evidence: dict[Twin, Evidence]
    compile_errors: dict[str, CompileError]  # by the path as it is shown
    import_errors: dict[str, str]
    interpreter: str = ""
    python_files: Sequence[PythonFile] = ()
    calls: int = 0
    lines: Mapping[str, Mapping[int, bool]] = {}  # that hold code: whether each ran in calls that agreed

    def results(self, rows: Mapping[Twin, Row]) -> Results:
        unchanged = {twin: Verdict(unrun(row), why="it hasn't changed") for twin, row in rows.items()}
        verdicts: dict[Key, Verdict] = {
            (one.files, one.members): own for one, own in (unchanged | self.verdicts).items()
        }
        obstacles = [Obstacle(path, error.line, error.message) for path, error in self.compile_errors.items()]
        return Results(verdicts, obstacles + [Obstacle(path, 1, error) for path, error in self.import_errors.items()])


def twins_of(comparison: Comparison) -> dict[Twin, Row]:
    """Tests are left out, unless there is nothing else: they serve as examples, and have their own runners."""
    twins = {
        Twin(Files(java_file, python_file), (java, python)): row
        for section in comparison.sections
        for row in section.rows
        for (java_file, python_file), (java, python) in [(section.paths, row.members)]
        if java_file and python_file and java and python
    }
    return {twin: row for twin, row in twins.items() if not all(map(_is_in_tests, twin.files))} or twins


def _is_in_tests(path: str) -> bool:
    return is_test(f"{PurePosixPath(path).parent}/")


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
    """The verdicts on the wanted twins. The other rows serve to make objects, and can take the blame.

    The result has the `lines` of the files that are `traced`.
    """
    java, python = (list(dict.fromkeys(twin.files[side] for twin in rows)) for side in (0, 1))
    if not wanted:
        return Verification({}, {}, {}, {})
    files = list(dict.fromkeys([*java, *python, *traced, *(path for path in also_compiled if not is_test(path))]))
    with stages("Compiling") as progress, runtimes.started(session, files, traced, options) as both:
        progress.start("Importing")
        subjects = Subjects(session, list(rows), {twin for twin, row in rows.items() if not row.is_compared}, both)
        lab = Lab(both.workers, both.fresh, subjects.texts)
        domains = Domains(_examples(session, subjects, [*java, *python]), subjects.texts)
        pool = Pool(lab, subjects.catalog, domains, options.seed)
        search = Search(lab, domains, pool, options.seed)
        _search(search, subjects, [subjects.of[twin] for twin in wanted if twin in subjects.of], options, progress)

        progress.start("Replaying", len(search.records))
        triage = Triage(lab, domains, pool, subjects, search.records)
        triage.run(progress.advance)
        Folder(lab, subjects, search.records, triage.outcomes).fold()

        judge = Judge(subjects, search, triage.outcomes)
        return Verification(
            {twin: judge.verdict(twin, rows[twin]) for twin in wanted},
            {twin: judge.evidence(twin, lab if with_examples else None) for twin in wanted},
            {os.path.relpath(path): error for path, error in sorted(both.build.errors.items())},
            {session.shown(path): error for path, error in sorted(subjects.import_errors().items())},
            both.interpreter,
            both.python_files,
            lab.calls,
            {path: subjects.lines_run(path, search.covered) for path in traced},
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
    """A private function may count on its callers' checks, so it is called only if they leave much of it unrun."""

    def budgets(among: Iterable[Subject], share: float = 1) -> dict[Subject, float]:
        return {one: budget(one, subjects.texts.get(one, ("", "")), options.effort * share) for one in among}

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
        if one.is_private and one.twin and one.java.kind == "method"
        if not has_mostly_run(subjects.code(one.twin)[1], search.covered[1])
    ]
    search.run(budgets(unreached), lambda: None)
