"""The baseline's accepted findings: which of a scan's findings they hide, and which the next baseline holds."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from functools import cached_property

from clonelint.rules.baseline import Entry
from clonelint.rules.catalog import RULES, covered_by, trunk_of
from clonelint.rules.finding import Finding
from clonelint.rules.rule import Project
from clonelint.run import Run

_Key = tuple[str, str, str]  # a path, a code and a symbol


class Ledger:
    """Each entry accepts one finding."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self._left: dict[_Key, list[Entry]] = {}
        for entry in sorted(project.baseline.findings):
            self._left.setdefault(_key(entry.path, entry), []).append(entry)

    def unaccepted(self, findings: Sequence[Finding]) -> list[Finding]:
        return [finding for finding in findings if not self._spend(finding)]

    def unspent(self) -> list[Entry]:
        return [entry for entries in self._left.values() for entry in entries]

    def _spend(self, finding: Finding) -> bool:
        """An entry whose file is gone accepts the finding on that name in another: the file was renamed."""
        entries = self._left.get(_key(finding.path, finding))
        entries = entries or next(filter(None, self._of_missing_files.get(_key("", finding), ())), None)
        return bool(entries and entries.pop(0))

    @cached_property
    def _of_missing_files(self) -> dict[_Key, list[list[Entry]]]:
        by_name: dict[_Key, list[list[Entry]]] = {}
        for (path, code, symbol), entries in self._left.items():
            if symbol and not self._project.exists(path):
                by_name.setdefault(("", code, symbol), []).append(entries)
        return by_name


def next_entries(
    run: Run, findings: Sequence[Finding], judged: Collection[str], is_asked: Callable[[str], bool], is_selected: bool
) -> tuple[Entry, ...]:
    """Entries for the findings, and the old ones that this run could not have found again.

    The run looked for the `judged` codes, in the files that were asked about. If those codes `is_selected` by a flag,
    it did so whatever each file's settings select.
    """
    unreadable, scope_of = run.session.store.unreadable, run.session.scopes.of

    def was_looked_for(entry: Entry) -> bool:
        if entry.code not in judged or not is_asked(entry.path) or (entry.symbol and entry.path in unreadable):
            return False
        if not run.exists(entry.path):
            return True
        scope, codes = scope_of(entry.path), covered_by(entry.code)
        return entry.level == scope.level and (is_selected or codes <= scope.codes) and codes.issubset(judged)

    kept = [entry for entry in run.baseline.findings if not was_looked_for(entry)]
    found = Counter(Entry(one.path, one.code, one.symbol) for one in findings if not RULES[one.code].is_about_pairs)
    new = found - Counter(Entry(one.path, code, one.symbol) for one in kept for code in covered_by(one.code))
    return *kept, *(entry._replace(level=scope_of(entry.path).level) for entry in new.elements())


def _key(path: str, about: Entry | Finding) -> _Key:
    return path, trunk_of(about.code), about.symbol
