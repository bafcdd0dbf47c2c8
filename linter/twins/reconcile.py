"""A scan's findings against the baseline: less what it accepts, and with the drift of the twins that it watches."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator

from clonelint.locating import BASELINE
from clonelint.models.twins import Files
from clonelint.project import Project
from clonelint.rules import twin_drift, twins_changed
from clonelint.rules.catalog import CROSS_LANGUAGE_CLONE, TWIN_DRIFT, TWINS_CHANGED
from clonelint.rules.finding import Finding
from clonelint.rules.twin_changes import changes
from clonelint.rules.twin_tracking import Watch, follow
from clonelint.twins import baseline
from clonelint.twins.baseline import Baseline, Entry
from clonelint.twins.sources import ProjectSources

PAIR_CODES = frozenset({CROSS_LANGUAGE_CLONE, TWIN_DRIFT, TWINS_CHANGED})


def reconcile(project: Project, findings: list[Finding], codes: frozenset[str]) -> list[Finding]:
    """CLN202 and CLN203, if among `codes`, are added for the whole project."""
    accepted, sources = baseline_of(project), ProjectSources(project)
    kept = list(_unaccepted((f for f in findings if f.code != CROSS_LANGUAGE_CLONE), accepted.findings, sources))
    if codes & PAIR_CODES:
        watches = follow(accepted.pairs, sources)
        settled = {*accepted.dismissed, *watched(watches)}
        kept += [f for f in findings if f.code == CROSS_LANGUAGE_CLONE and files_of(f) not in settled]
        if codes & {TWIN_DRIFT, TWINS_CHANGED}:
            rules = {TWIN_DRIFT: twin_drift.finding, TWINS_CHANGED: twins_changed.finding}
            found = (one for one in changes(watches, sources) if not is_excluded(project, one.files))
            kept += [rules[one.code](one, project.shown) for one in found if one.code in codes]
    return kept


def is_excluded(project: Project, paths: Iterable[str]) -> bool:
    """Whether `exclude` leaves out one of them. It spares a file that was named."""
    return any(path not in project.named and project.settings.exclude.matches(path) for path in paths)


def is_about_deleted_twin(project: Project, finding: Finding) -> bool:
    return finding.code == TWIN_DRIFT and any(not os.path.lexists(project.root / one.path) for one in finding.related)


def baseline_of(project: Project) -> Baseline:
    return baseline.read(project.root / BASELINE, project.shown(BASELINE))


def files_of(clone: Finding) -> Files:
    return Files(*sorted((clone.path, clone.related[0].path), key=lambda path: path.endswith(".py")))


def watched(watches: Iterable[Watch]) -> set[Files]:
    """The accepted pairs as they are named now, and the files that their functions have moved to."""
    return {
        files
        for watch in watches
        for files in (watch.files, *(Files(java.path, python.path) for java, python in watch.links))
    }


def _unaccepted(findings: Iterable[Finding], entries: Iterable[Entry], sources: ProjectSources) -> Iterator[Finding]:
    """An entry whose file is gone accepts the finding on that name in another: the file was renamed."""
    findings = sorted(findings)
    left = Counter(entries if findings else ())
    homeless = Counter(entry[1:] for entry in left.elements() if entry.symbol and not sources.exists(entry.path))
    for finding in findings:
        entry = Entry(finding.path, finding.code, finding.symbol)
        if left[entry]:
            left[entry] -= 1
        elif homeless[entry[1:]]:
            homeless[entry[1:]] -= 1
        else:
            yield finding
