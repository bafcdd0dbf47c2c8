"""Dropping the findings that users have silenced, and telling which suppressions silence nothing."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from clonelint.models.analysis import Analysis, Source, as_json
from clonelint.rules.catalog import RULES, codes_of, covered_by
from clonelint.rules.finding import Finding, Location
from clonelint.session import Session
from clonelint.suppression import Suppression, suppressions_in


class Facts(NamedTuple):
    """What every scan knows of a file, whichever rules run."""

    functions: int
    skipped_functions: int  # that the grammar rejects
    rejected: list[tuple[int, int]]  # the first and last lines of what it rejects, in whole functions
    suppressions: list[Suppression]


def _facts(source: Source) -> Facts:
    module = source.outline
    broken = [(function.first_line, function.last_line) for function in module.functions if function.broken]
    return Facts(len(module.functions), len(broken), sorted({*broken, *module.errors}), suppressions_in(module))


def _revived(row: Any) -> Facts:
    return Facts(row[0], row[1], row[2], list(map(Suppression._make, row[3])))


FACTS = Analysis("facts", _facts, as_json(_revived))


class Silencer:
    """Either side of a pair may silence it, by a suppression or by `per-file-ignores`."""

    def __init__(self, session: Session, obey_suppressions: bool = True, obey_noqa: bool = True) -> None:
        self._session, self._obey, self._obey_noqa = session, obey_suppressions, obey_noqa
        self._used: set[tuple[str, Suppression]] = set()
        self._suppressed: set[Finding] = set()

    def remaining(self, findings: Sequence[Finding]) -> list[Finding]:
        paths = {place.path for finding in findings for place in finding.places}
        facts = self._facts(paths.intersection(self._session.files) if paths else ())
        return [finding for finding in findings if not self._silences(finding, facts)]

    def is_suppressed(self, finding: Finding) -> bool:
        """Whether an ignore comment or an annotation hides a finding that has passed through `remaining`."""
        return finding in self._suppressed

    def idle(
        self, paths: Iterable[str], conclusive: Callable[[str], Collection[str]]
    ) -> Iterator[tuple[Location, str]]:
        """Call this once the findings of each file's `conclusive` rules have passed through `remaining`."""
        for path, facts in self._facts(paths).items():
            for suppression in facts.suppressions:
                if (path, suppression) not in self._used and _can_be_judged(suppression, facts, conclusive(path)):
                    yield Location(path, suppression.line, suppression.column, suppression.symbol), suppression.selector

    def _facts(self, paths: Iterable[str]) -> dict[str, Facts]:
        return self._session.store.results(FACTS, paths) if self._obey else {}

    def _silences(self, finding: Finding, facts: Mapping[str, Facts]) -> bool:
        used = {
            (path, suppression)
            for path, line, _, symbol in finding.places
            if path in facts
            for suppression in facts[path].suppressions
            if self._obey_noqa or not suppression.is_noqa
            if suppression.covers(finding.code, line, symbol) and not _is_about(finding, suppression)
        }
        self._used |= used
        if used:
            self._suppressed.add(finding)
        scopes = self._session.scopes
        return bool(used) or any(
            scopes.of(one.path).settings.ignores_in(one.path, finding.code) for one in finding.places
        )


def _is_about(finding: Finding, suppression: Suppression) -> bool:
    """A blanket suppression must not hide the report that it is unused."""
    rule = RULES[finding.code]
    return rule.stands_on == "line" and not rule.is_conclusive and codes_of(suppression.selector) != {rule.code}


def _can_be_judged(suppression: Suppression, facts: Facts, conclusive: Collection[str]) -> bool:
    rules = [RULES[code] for code in covered_by(suppression.selector)]
    if not rules:
        return True
    if not (judged := {rule.code for rule in rules if rule.is_conclusive}) or not judged.issubset(conclusive):
        return False
    # A bare noqa may be there for another linter, and a suppression of drift waits for a change that is yet to come.
    if suppression.is_noqa if suppression.selector == "ALL" else any(rule.stands_on == "twin" for rule in rules):
        return False
    return not any(first <= suppression.last_line and suppression.first_line <= last for first, last in facts.rejected)
