"""A comparison as one web page that needs no other file."""

import base64
import hashlib
import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache, partial
from importlib.resources import files
from itertools import groupby
from typing import Any

from jinja2 import Environment, StrictUndefined
from markupsafe import Markup
from pygments.formatters import HtmlFormatter
from pygments.lexers import get_lexer_by_name
from pygments.token import STANDARD_TYPES

from clonelint.compare.comparison import LABELS, Comparison, Row, Section, folded
from clonelint.compare.verdicts import NAMES, Results, verdict_of, witnessed
from clonelint.languages import language_of
from clonelint.models.sides import SIDES
from clonelint.models.twins.members import Member
from clonelint.reports.escaping import printable
from clonelint.rules.twins.diff.marks import Mark
from clonelint.session import Session

_PAGE = files(__package__) / "page"
_ALONE = ("java-only", "python-only")
_MOST_LINES, _LONGEST_LINE = 600, 1000  # that are shown of one member
_lexer = cache(get_lexer_by_name)


def render(comparison: Comparison, session: Session, titles: Sequence[str], results: Results | None = None) -> str:
    @cache
    def lines_of(path: str) -> list[str]:
        return session.text(path).split("\n")

    def code(path: str, member: Member, marks: Sequence[Mark]) -> Iterator[tuple[int, Markup, bool]]:
        """Each line's number, its highlighted text, and whether a difference stands on it."""
        lines = lines_of(path)[member.first_line - 1 : member.last_line]
        seen = [line[:_LONGEST_LINE] + "..." * (len(line) > _LONGEST_LINE) for line in lines[:_MOST_LINES]]
        margin = min((len(line) - len(line.lstrip()) for line in seen if line.strip()), default=0)
        highlighted = _highlighted(path, [*seen, *["..."] * (len(lines) > _MOST_LINES)])
        for number, (text, classes) in enumerate(highlighted, member.first_line):
            is_marked, pieces, at = _marked(marks, number, len(text)), [], margin
            for key, run in groupby(zip(classes[margin:], is_marked[margin:], strict=True)):
                pieces.append(_piece(text[at : (at := at + len(list(run)))], *key))
            yield number, Markup("".join(pieces)), any(is_marked)

    def status_in(row: Row, section: Section) -> str:
        return verdict_of(results, section, row).name if results and None not in row.members else row.status

    script = (_PAGE / "page.js").read_text(encoding="utf-8")
    environment = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    environment.filters.update(
        status_in=status_in,
        with_code=_with_code,
        printable=printable,
        shown=lambda path: printable(session.shown(path)),
    )
    page = environment.from_string((_PAGE / "page.html").read_text(encoding="utf-8"), {"zip": zip}).render(
        comparison=comparison,
        titles=titles,
        sides=SIDES,
        labels=LABELS if not results else {name: name for name in NAMES} | {one: LABELS[one] for one in _ALONE},
        folded=folded,
        ranked=[one for one in comparison.ranked() if verdict_of(results, *one).name == "suspect"],
        results=results,
        witnessed=witnessed(comparison, results) if results else [],
        verdict_of=partial(verdict_of, results),
        code=code,
        style=Markup((_PAGE / "page.css").read_text(encoding="utf-8")),
        light=_colours("xcode"),
        dark=_colours("github-dark"),
        script=Markup(script),
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )
    return page.encode("ascii", "xmlcharrefreplace").decode()  # right in whatever encoding a shell redirects it


def _with_code(words: str) -> Markup:
    """What stands between backticks is shown as code."""
    parts = re.split(r"`(.+?)`(?![\w`\"'])", printable(words))
    return Markup().join(Markup("<code>{}</code>").format(part) if at % 2 else part for at, part in enumerate(parts))


def _highlighted(path: str, lines: Sequence[str]) -> Iterator[tuple[str, list[str]]]:
    """Each line, with the CSS class of each character's token."""
    texts, classes, at = [], [], 0
    for _, kind, text in _lexer(language_of(path)).get_tokens_unprocessed("\n".join(lines) + "\n"):
        texts.append(text)
        classes += [_class_of(kind)] * len(text)
    for line in "".join(texts).split("\n")[:-1]:
        yield line, classes[at : at + len(line)]
        at += len(line) + 1


@cache
def _class_of(kind: Any) -> str:
    return next(STANDARD_TYPES[one] for one in reversed(kind.split()) if one in STANDARD_TYPES)


def _marked(marks: Sequence[Mark], line: int, length: int) -> list[bool]:
    columns = [False] * length
    for mark in (one for one in marks if one.line <= line <= one.end_line):
        start, stop = (
            mark.column - 1 if mark.line == line else 0,
            mark.end_column - 1 if mark.end_line == line else length,
        )
        columns[start:stop] = [True] * len(columns[start:stop])
    return columns


@lru_cache(maxsize=1 << 14)
def _piece(text: str, name: str, is_marked: bool) -> str:
    """As HTML. Most pieces are repeats."""
    piece = Markup('<span class="{}">{}</span>' if name else "{1}").format(name, printable(text.replace("\t", "    ")))
    return Markup("<mark>{}</mark>").format(piece) if is_marked else piece


def _colours(style: str) -> Markup:
    rules = HtmlFormatter(style=style).get_token_style_defs("pre")  # type: ignore[no-untyped-call]
    return Markup("\n".join(rules))
