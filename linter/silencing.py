"""Dropping the findings that users have silenced, and reporting the suppressions that silence nothing."""

from collections.abc import Iterable, Iterator

from clonelint import analysis
from clonelint.analysis import Facts
from clonelint.project import Project
from clonelint.rules import unused_suppression
from clonelint.rules.catalog import (
    CROSS_LANGUAGE_CLONE,
    MISLEADING_NAME,
    TWIN_DRIFT,
    TWINS_CHANGED,
    UNUSED_SUPPRESSION,
    codes_of,
)
from clonelint.rules.finding import Finding, Location
from clonelint.suppression import Suppression

_LEARNED = frozenset({MISLEADING_NAME, CROSS_LANGUAGE_CLONE})
_STANDING = frozenset({TWIN_DRIFT, TWINS_CHANGED})


class Silencer:
    """Either side of a pair may silence it, by a suppression or by `per-file-ignores`."""

    def __init__(self, project: Project, facts: dict[str, Facts], obey_suppressions: bool) -> None:
        self._project, self._facts, self._obey = project, dict(facts), obey_suppressions
        self._used: set[tuple[str, Suppression]] = set()

    def remaining(self, findings: Iterable[Finding]) -> list[Finding]:
        findings = list(findings)
        if self._obey:
            paths = {path for finding in findings for path, *_ in sides_of(finding)} - self._facts.keys()
            (stored,) = self._project.derive_all([analysis.facts(sorted(paths.intersection(self._project.files)))])
            self._facts.update((path, analysis.read_facts(facts)) for path, facts in stored.items())
        return [finding for finding in findings if not self._silences(finding)]

    def unused(self, paths: Iterable[str], ran: frozenset[str]) -> Iterator[Finding]:
        """Call this once the findings of the rules that `ran` have passed through `remaining`."""
        for path in paths if self._obey else ():
            facts = self._facts[path]
            for suppression in facts.suppressions:
                if (path, suppression) not in self._used and _can_be_judged(suppression, facts, ran):
                    line, column, selector, *_ = suppression
                    yield unused_suppression.finding(path, line, column, selector, suppression.symbol)

    def _silences(self, finding: Finding) -> bool:
        used = {
            (path, suppression)
            for path, line, symbol in sides_of(finding)
            if self._obey and path in self._facts
            for suppression in self._facts[path].suppressions
            if suppression.covers(finding.code, line, symbol) and not _is_about(finding, suppression)
        }
        self._used |= used
        return bool(used) or any(
            self._project.settings.ignores_in(path, finding.code) for path, *_ in sides_of(finding)
        )


def sides_of(finding: Finding) -> list[tuple[str, int, str]]:
    """The path, line and symbol of each."""
    return [(side.path, side.line, side.symbol) for side in (Location(*finding[:3], finding.symbol), *finding.related)]


def _is_about(finding: Finding, suppression: Suppression) -> bool:
    """A blanket suppression must not hide the report that it is unused."""
    return finding.code == UNUSED_SUPPRESSION and codes_of(suppression.selector) != {finding.code}


def _can_be_judged(suppression: Suppression, facts: Facts, ran: frozenset[str]) -> bool:
    codes = codes_of(suppression.selector)
    if not codes:
        return True
    if not codes & _LEARNED or not codes & _LEARNED <= ran:
        return False
    if suppression.is_noqa if suppression.selector == "ALL" else codes & _STANDING:
        return False
    return not any(first <= suppression.last_line and suppression.first_line <= last for first, last in facts.rejected)
