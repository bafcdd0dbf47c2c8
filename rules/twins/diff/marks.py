"""Differences as places in the source, and in words."""

import json
import re
from collections.abc import Sequence
from typing import NamedTuple

from clonelint.models.code import nodes as n
from clonelint.models.code.tree import NOWHERE, Node, Span
from clonelint.models.sides import SIDES
from clonelint.models.syntax.positions import Positions
from clonelint.models.twins.members import fingerprint
from clonelint.rules.twins.diff.difference import Difference

_LONGEST = 70  # characters of code that are quoted

_BOTH = {
    "argument": "the arguments differ",
    "condition": "the conditions differ",
    "division": "one division is of whole numbers",
    "grouping": "the grouping differs",
    "order": "the order differs",
    "return": "only one side returns it",
    "rewrite": "they are written too differently to compare",
    "sequence": "this comes earlier on one side",
    "throw": "the errors differ",
}
_ALONE = {
    "argument": "passes",
    "assignment": "sets",
    "branch": "tests",
    "break": "leaves a loop at",
    "call": "calls",
    "default": "has the default",
    "loop": "loops over",
}


class Mark(NamedTuple):
    """Columns count characters, from 1, and the end is past the last."""

    text: str
    line: int
    column: int
    end_line: int
    end_column: int


class Marked(NamedTuple):
    """A difference, without the differ's insides. The marks are in the order of `SIDES`."""

    kind: str
    marks: tuple[Mark | None, ...]  # the very tokens
    quotes: tuple[str, ...]  # those tokens with what is around them, if that is short
    key: str = ""  # made of its code, and the same wherever that difference repeats
    explanation: str = ""  # of a trap

    def words(self, places: Sequence[str] = ("", "")) -> str:
        """`places` names each side's file."""
        sides = [
            (side.title(), f"`{quote}` ({f'{place}:' if place else 'line '}{mark.line})")
            for side, place, mark, quote in zip(SIDES, places, self.marks, self.quotes, strict=True)
            if mark
        ]
        if self.kind == "rewrite" or not sides:
            return _BOTH["rewrite"]
        if len(sides) == 1:
            language, code = sides[0]
            if self.kind == "fault":
                return f"{self.explanation}: {language} has {code}"
            if self.kind == "sequence":
                return f"only {language} has moved {code}"
            if self.kind in ("type", "declaration", "order", "condition"):
                return f"{language} now has {code}"
            if self.kind == "variable":
                return f"{language} no longer sets {code}"
            return f"only {language} {_ALONE.get(self.kind, 'has')} {code}"
        lead = self.explanation or _BOTH.get(self.kind, f"the {self.kind.replace('text', 'string')}s differ")
        return f"{lead}: {sides[0][0]} has {sides[0][1]}, {' '.join(sides[1])}"


class Page:
    """A file's text, for looking up the spans of its forms."""

    def __init__(self, text: str) -> None:
        self._source = text.encode(errors="replace")
        self._position = Positions(self._source).at

    def mark(self, span: Span) -> Mark:
        return Mark(self.quote(span), *self._position(span[0]), *self._position(span[1]))

    def quote(self, span: Span) -> str:
        cut = self._source[span[0] : min(span[1], span[0] + 20 * _LONGEST)].decode(errors="replace")
        code = re.sub(r"\s*\\?\n\s*", " ", cut).removesuffix(";")
        return code if len(code) <= _LONGEST else f"{code[: _LONGEST - 3]}..."


def marked(difference: Difference, pages: Sequence[Page]) -> Marked:
    """Where two quotes would read alike, what differs is hidden behind a name, and the values are given too."""
    marks, quotes = [], []
    for node, step, page in zip(difference.nodes, difference.steps, pages, strict=True):
        # What a loop or an idiom implies has no tokens of its own.
        spans = (one.span for one in (node, step, *(step.node.walk() if step else ())) if node and one)
        span = next((one for one in spans if one != NOWHERE), None)
        around = step.span if step and all(difference.nodes) else span
        is_short = span and around and around[0] <= span[0] and span[1] <= around[1] <= around[0] + _LONGEST
        marks.append(page.mark(span) if span else None)
        quotes.append(page.quote(around if around and is_short else span) if span else "")
    key = fingerprint(" ".join([difference.kind, *map(outline, difference.nodes)]))
    explanation = difference.explanation or _hidden(difference, quotes)
    return Marked(difference.kind, tuple(marks), tuple(quotes), key, explanation)


def _hidden(difference: Difference, quotes: Sequence[str]) -> str:
    """What the quotes alone don't show, or ""."""
    ours, theirs = difference.nodes
    if isinstance(ours, n.Literal) and isinstance(theirs, n.Literal) and (ours.constant or theirs.constant):
        return f"the values differ, {_shown(ours)} against {_shown(theirs)}"
    if not ours or not theirs or _letters(quotes[0]) != _letters(quotes[1]) or difference.kind == "sequence":
        return ""
    if difference.kind == "condition":
        return "other steps depend on this test"
    return "this reads alike, but stands for other code"


def _shown(value: n.Literal) -> str:
    return (
        json.dumps(value.value, ensure_ascii=False)[:_LONGEST]
        if isinstance(value.value, str | bool | float | None) or value.value.bit_length() <= 128
        else "a long number"
    )


def _letters(quote: str) -> str:
    return re.sub(r"[\s_]|\b(?:self|this)\.", "", quote).lower()


def outline(node: Node | None) -> str:
    """Its code, without the names of its variables and the wording of its messages."""
    inner = node.walk() if node else ()
    return " ".join(
        "" if isinstance(one, n.Variable) or (one is not node and n.string_of(one)) else str(one.head) for one in inner
    )
