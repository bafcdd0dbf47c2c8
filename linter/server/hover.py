"""Find a function's twins, and describe them for a hover."""

import re
from collections.abc import Sequence
from textwrap import dedent
from typing import NamedTuple

from lsprotocol import types

from clonelint.languages import MODULE_SUFFIXES, language_of
from clonelint.models.sides import SIDES
from clonelint.reports.escaping import printable
from clonelint.rules.catalog import RULES
from clonelint.rules.finding import Finding, Location
from clonelint.rules.twins.cross_language_clone import files_of
from clonelint.rules.twins.diff.twins import Twins
from clonelint.rules.twins.ledger.intentions import intentions
from clonelint.rules.twins.ledger.lookup import twins_at
from clonelint.rules.twins.ledger.watching import watching
from clonelint.run import Run
from clonelint.server.positions import Positions
from clonelint.server.workspace import Document

_MOST_DIFFERENCES, _MOST_LINES = 8, 30


class Twin(NamedTuple):
    both: Twins
    side: int  # of the twin, and so not of the open file
    reason: str | None  # if it differs on purpose

    @property
    def place(self) -> Location:
        member = self.both.members[self.side]
        return Location(self.both.paths[self.side], member.line, member.column, member.title)

    def is_shown_on(self, line: int) -> bool:
        """Whether the line has the function's name or a difference. Other lines are left to other servers."""
        own, marks = self.both.members[1 - self.side], (one.marks[1 - self.side] for one in self.both.differences)
        return line == own.line or any(mark and mark.line == line for mark in marks)


def twins_of(document: Document, line: int, findings: Sequence[Finding]) -> list[Twin]:
    """The twins of the function at a line, in the watched pairs and in those that the file's `findings` report."""
    if not document.path.endswith(MODULE_SUFFIXES):
        return []
    run, side = Run(document.session), 1 - SIDES.index(language_of(document.path))
    reported = [files_of(run, one) for one in findings if RULES[one.code].stands_on == "two files"]
    notes = intentions(run.baseline.intended, watching(run).watches)
    reasons = {(fate.path, fate.member): note.reason for note, *fates in notes for fate in fates}
    found = twins_at(run, document.path, line, reported)
    return [Twin(both, side, reasons.get((both.paths[side], both.members[side]))) for both in found]


def hover_text(
    twins: Sequence[Twin], document: Document, positions: Positions, is_markdown: bool
) -> types.MarkupContent:
    """Each twin's place, differences and code. In Markdown all of it is fenced, since it quotes users' text."""
    blocks: list[tuple[str, str]] = []
    for twin in twins:
        member, path = twin.both.members[twin.side], twin.place.path
        code = positions.lines(path)[member.first_line - 1 : member.last_line]
        shown = dedent("\n".join(code[:_MOST_LINES])) + "\n..." * (len(code) > _MOST_LINES)
        heading = f"Twin: {member.title} in {document.session.shown(path)}:{member.line}"
        blocks += ("text", "\n".join(map(printable, (heading, *_differences(twin))))), (language_of(path), shown)
    if not is_markdown:
        return types.MarkupContent(types.MarkupKind.PlainText, "\n\n".join(text for _, text in blocks))
    return types.MarkupContent(types.MarkupKind.Markdown, "\n".join(_fenced(*block) for block in blocks))


def _differences(twin: Twin) -> list[str]:
    differences = twin.both.differences
    lines = [f"- {one.words()}" for one in differences[:_MOST_DIFFERENCES]]
    lines += [f"- and {len(differences) - len(lines)} more"] * (len(differences) > len(lines))
    if twin.reason is not None:
        lines.insert(0, f"They differ on purpose: {twin.reason}" if twin.reason else "They differ on purpose.")
    return lines or ["No difference was found." if twin.both.is_compared else "They can't be compared."]


def _fenced(language: str, text: str) -> str:
    fence = max(["``", *re.findall("`+", text)], key=len) + "`"
    return f"{fence}{language}\n{text}\n{fence}"
