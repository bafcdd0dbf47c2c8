"""A scan as users see it. Each format is a module here with `render(report) -> str`."""

import hashlib
import re
from collections import Counter
from collections.abc import Callable
from functools import cached_property, lru_cache
from importlib import import_module

from clonelint.engine import Scan
from clonelint.project import Project
from clonelint.reading import UnreadableError
from clonelint.rules.catalog import CROSS_LANGUAGE_CLONE
from clonelint.rules.finding import Finding

TEXT_FORMATS = ("full", "concise")
FORMATS = (*TEXT_FORMATS, "json", "sarif", "github", "gitlab")

_NAME = re.compile(r"[\w$]+")


class Report:
    """Its paths are from the current folder."""

    def __init__(self, project: Project, scan: Scan, colour: bool = False) -> None:
        self.summary, self.colour = scan.summary, colour
        self._project = project
        self._in_project: dict[str, str] = {}
        pairs = sorted((self._shown(finding), finding) for finding in scan.findings)
        self.findings = [shown for shown, _ in pairs]
        self._originals = [original for _, original in pairs]
        self.lines: Callable[[str], list[str]] = lru_cache(maxsize=8)(self._lines)

    def render(self, format_name: str) -> str:
        render: Callable[[Report], str] = import_module(f"{__name__}.{format_name}").render
        return render(self)

    @cached_property
    def fingerprints(self) -> list[str]:
        """One for each finding, and all different. They depend on no line, message or current folder."""
        seen: Counter[str] = Counter()
        fingerprints = []
        for finding in self._originals:
            places = [(finding.path, finding.symbol), *((other.path, other.symbol) for other in finding.related)]
            if finding.code == CROSS_LANGUAGE_CLONE:  # the same from either side, and whichever parts match best
                places = sorted((path, "") for path, _ in places)
            seen[identity := ascii((finding.code, places))] += 1
            fingerprints.append(hashlib.sha256(f"{identity}{seen[identity]}".encode()).hexdigest()[:32])
        return fingerprints

    def width(self, path: str, line: int, column: int) -> int:
        """Of the name that stands there, in characters. 1 if none does."""
        lines = self.lines(path)
        name = _NAME.match(lines[line - 1], column - 1) if line <= len(lines) else None
        return len(name[0]) if name else 1

    def _lines(self, path: str) -> list[str]:
        """None for a file that is gone or wasn't read."""
        path = self._in_project[path]
        try:
            is_source = path not in self._project.unreadable and path not in self._project.unlisted
            return self._project.text(path).removesuffix("\n").split("\n") if is_source else []
        except UnreadableError:
            return []

    def _shown(self, finding: Finding) -> Finding:
        shown = {path: self._project.shown(path) for path in (finding.path, *(other.path for other in finding.related))}
        self._in_project.update((path, original) for original, path in shown.items())
        message = finding.message
        if finding.code == CROSS_LANGUAGE_CLONE:  # its rule knows only the paths from the root
            paths = "|".join(map(re.escape, sorted(shown, key=len, reverse=True)))
            message = re.sub(rf"(?<![\w/.])(?:{paths})(?!\w)", lambda match: shown[match[0]], message)
        related = tuple(other._replace(path=shown[other.path]) for other in finding.related)
        return finding._replace(path=shown[finding.path], message=message, related=related)
