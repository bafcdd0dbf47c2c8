"""A scan as users see it."""

import hashlib
import re
from collections import Counter
from collections.abc import Callable
from functools import cached_property, lru_cache
from importlib import import_module

from clonelint.engine import Scan
from clonelint.project.reading import UnreadableError
from clonelint.reports.escaping import printable_path
from clonelint.rules.catalog import RULES, codes_of
from clonelint.rules.finding import Finding, Location
from clonelint.session import Session

TEXT_FORMATS = ("full", "concise")
FORMATS = (*TEXT_FORMATS, "json", "sarif", "github", "gitlab", "junit")

_NAME = re.compile(r"[\w$]+")


class Report:
    """Its paths are from the current folder. A notebook's lines run on through its cells, as the rules count them."""

    def __init__(self, session: Session, scan: Scan, colour: bool = False) -> None:
        self.summary, self.colour = scan.summary, colour
        self._session = session
        self._in_project: dict[str, str] = {}
        pairs = sorted((self._shown(finding), finding) for finding in scan.findings)
        self.findings = [shown for shown, _ in pairs]
        self._originals = [original for _, original in pairs]
        self.remarks = [remark._replace(places=tuple(map(self._place, remark.places))) for remark in scan.remarks]
        self.stale = [entry._replace(path=session.shown(entry.path)) for entry in scan.stale]
        self.skipped = {session.shown(path): cause for path, cause in scan.skipped.items()}
        self.git_error = session.git_error
        self._notebook = lru_cache(maxsize=8)(session.notebook)
        self.lines: Callable[[str], list[str]] = lru_cache(maxsize=8)(self._lines)

    def render(self, format_name: str) -> str:
        render: Callable[[Report], str] = import_module(f"{__package__}.{format_name}").render
        return render(self)

    @cached_property
    def ranked(self) -> list[Finding]:
        """In the order for reading: an audit's names come after the other findings, the likeliest fault first."""

        def rank(finding: Finding) -> tuple[bool, float]:
            settings = self._session.scopes.of(self._in_project[finding.path]).settings
            is_audited = finding.code in codes_of("CLN1") and settings.sensitivity == "audit"
            return is_audited, -finding.confidence * is_audited

        return sorted(self.findings, key=rank)

    @cached_property
    def fingerprints(self) -> list[str]:
        """One for each finding, and all different. They depend on no line, message or current folder."""
        seen: Counter[str] = Counter()
        fingerprints = []
        for finding in self._originals:
            places = [(place.path, place.symbol) for place in finding.places]
            if RULES[finding.code].stands_on == "two files":  # the same from either side, whichever parts match best
                places = sorted((path, "") for path, _ in places)
            seen[identity := ascii((finding.code, places))] += 1
            fingerprints.append(hashlib.sha256(f"{identity}{seen[identity]}".encode()).hexdigest()[:32])
        return fingerprints

    def spot(self, path: str, line: int) -> tuple[int | None, int]:
        """The cell, if the file is a notebook, and the line in it."""
        notebook = self._notebook(self._in_project[path])
        return (notebook and notebook.spot(line)) or (None, line)

    def place(self, path: str, line: int, column: int) -> str:
        """As ruff writes it."""
        cell, line = self.spot(path, line)
        return f"{printable_path(path)}:{f'cell {cell}:' if cell else ''}{line}:{column}"

    def is_asked_about(self, place: Location) -> bool:
        return self._session.is_asked_about(self._in_project[place.path])

    def label(self, place: Location) -> str:
        return self.place(*place[:3]).rpartition(":")[0]

    def anchor(self, path: str, line: int, column: int) -> tuple[int, int]:
        """For a format that knows no cells. A notebook's line would mean a line of its JSON there."""
        return (1, 1) if self.spot(path, line)[0] else (line, column)

    def described(self, finding: Finding) -> str:
        """Its message, and what `anchor` can't tell."""
        cell, line = self.spot(finding.path, finding.line)
        return f"cell {cell}, line {line}: {finding.message}" if cell else finding.message

    def in_cell(self, finding: Finding) -> Finding:
        cell, line = self.spot(finding.path, finding.line)
        related = tuple(other._replace(line=self.spot(other.path, other.line)[1]) for other in finding.related)
        fix = finding.fix and finding.fix._replace(line=line)
        return finding._replace(cell=cell, line=line, related=related, fix=fix)

    def width(self, path: str, line: int, column: int) -> int:
        """Of the name that stands there, in characters. 1 if none does."""
        lines = self.lines(path)
        name = _NAME.match(lines[line - 1], column - 1) if line <= len(lines) else None
        return len(name[0]) if name else 1

    def _lines(self, path: str) -> list[str]:
        """None for a file that is gone or wasn't read."""
        path = self._in_project[path]
        if notebook := self._notebook(path):
            return notebook.lines
        try:
            is_source = path not in self._session.store.unreadable and path not in self._session.unlisted
            return self._session.text(path).removesuffix("\n").split("\n") if is_source else []
        except UnreadableError:
            return []

    def _place(self, place: Location) -> Location:
        shown = self._session.shown(place.path)
        self._in_project[shown] = place.path
        return place._replace(path=shown)

    def _shown(self, finding: Finding) -> Finding:
        own, *related = map(self._place, finding.places)
        if detail := finding.detail:
            detail = detail._replace(code=tuple(map(self._place, detail.code)))
        return finding._replace(path=own.path, related=tuple(related), detail=detail)
