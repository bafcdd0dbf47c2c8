"""The accepted findings, against those that a scan has found."""

from collections.abc import Sequence
from functools import cached_property

from clonelint.rules.baseline import Entry
from clonelint.rules.catalog import trunk_of
from clonelint.rules.finding import Finding
from clonelint.rules.rule import Project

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
        entries = entries or next(filter(None, self._homeless.get(_key("", finding), ())), None)
        return bool(entries and entries.pop(0))

    @cached_property
    def _homeless(self) -> dict[_Key, list[list[Entry]]]:
        homeless: dict[_Key, list[list[Entry]]] = {}
        for (path, code, symbol), entries in self._left.items():
            if symbol and not self._project.exists(path):
                homeless.setdefault(("", code, symbol), []).append(entries)
        return homeless


def _key(path: str, about: Entry | Finding) -> _Key:
    return path, trunk_of(about.code), about.symbol
