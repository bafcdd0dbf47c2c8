"""The quick fixes for a finding: its repair, and an ignore comment."""

import re
from collections.abc import Iterator

from lsprotocol import types

from clonelint.languages import LANGUAGES, language_of
from clonelint.rules.catalog import RULES
from clonelint.rules.finding import Finding
from clonelint.server.positions import Positions

_CODES = re.compile(r"clonelint\s*:\s*ignore\s*\[[^][]*[^][\s]")


def quick_fixes(finding: Finding, path: str, positions: Positions) -> Iterator[tuple[str, types.TextEdit]]:
    """The edits that answer a finding, each with its title."""
    if (fix := finding.fix) and finding.path == path:
        old = positions.line(path, fix.line)[fix.column - 1 : fix.end_column - 1]
        if old and fix.text:
            title = f"Replace `{old}` with `{fix.text}`"
        else:
            title = f"Remove `{old}`" if old else f"Insert `{fix.text}`"
        yield title, types.TextEdit(positions.span(path, fix.line, fix.column, fix.end_column), fix.text)
    if edit := _ignore_comment(finding, path, positions):
        yield f"Ignore {finding.code} here", edit


def _ignore_comment(finding: Finding, path: str, positions: Positions) -> types.TextEdit | None:
    """The edit that silences a finding. It goes on the line of the declared name, even for a token in the body."""
    rule, mark = RULES[finding.code], LANGUAGES[language_of(path)].comment
    if not (finding.symbol or rule.is_about_pairs) or not (rule.is_conclusive or rule.is_about_pairs):
        return None
    names = finding.related if rule.stands_on == "line" else finding.places
    name = next(place for place in names if place.path == path)
    if not name.symbol:
        last, rest = len(lines := positions.lines(path)), lines[-1]
        text = "\n" * bool(rest) + f"{mark} clonelint: ignore-file[{finding.code}]\n"
        return types.TextEdit(positions.span(path, last, len(rest) + 1, len(rest) + 1), text)
    line = positions.line(path, name.line).rstrip()
    if listed := _CODES.search(line):
        return types.TextEdit(positions.span(path, name.line, listed.end() + 1, listed.end() + 1), f", {finding.code}")
    if line.endswith("\\") or line.count('"""') % 2 or line.count("'''") % 2:  # a comment there would change the code
        return None
    end = len(positions.line(path, name.line)) + 1
    return types.TextEdit(
        positions.span(path, name.line, len(line) + 1, end), f"  {mark} clonelint: ignore[{finding.code}]"
    )
