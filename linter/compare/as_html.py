"""A comparison as one web page that needs no other file."""

import base64
import hashlib
import textwrap
from collections.abc import Sequence
from functools import cache
from importlib.resources import files

import pygments
from jinja2 import Environment, StrictUndefined
from markupsafe import Markup
from pygments.formatters import HtmlFormatter
from pygments.lexers import get_lexer_by_name

from clonelint.compare.comparison import Comparison
from clonelint.languages import language_of
from clonelint.models.sides import SIDES
from clonelint.models.twins.members import Member, Value
from clonelint.reports.escaping import printable
from clonelint.session import Session

_PAGE = files(__package__) / "page"
_MOST_LINES, _LONGEST_LINE = 600, 1000  # that are shown of one member


def render(comparison: Comparison, session: Session, titles: Sequence[str]) -> str:
    @cache
    def lines_of(path: str) -> list[str]:
        return session.text(path).split("\n")

    def code(path: str, member: Member, values: Sequence[Value]) -> list[tuple[int, Markup, bool]]:
        """Each line's number, its highlighted text, and whether one of the values stands on it."""
        lines = lines_of(path)[member.first_line - 1 : member.last_line]
        seen = [printable(line[:_LONGEST_LINE].expandtabs(4)) + "..." * (len(line) > _LONGEST_LINE) for line in lines]
        text = textwrap.dedent("\n".join(seen[:_MOST_LINES] + ["..."] * (len(seen) > _MOST_LINES)))
        lexer = get_lexer_by_name(language_of(path), stripnl=False)
        html = pygments.highlight(text + "\n", lexer, formatter).split("\n")[:-1]
        marked = {value.line for value in values}
        return [(number, Markup(line), number in marked) for number, line in enumerate(html, member.first_line)]

    formatter: HtmlFormatter[str] = HtmlFormatter(nowrap=True)
    script = (_PAGE / "page.js").read_text(encoding="utf-8")
    environment = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    environment.filters.update(printable=printable, shown=lambda path: printable(session.shown(path)))
    page = environment.from_string((_PAGE / "page.html").read_text(encoding="utf-8"), {"zip": zip}).render(
        comparison=comparison,
        titles=titles,
        sides=SIDES,
        code=code,
        style=Markup((_PAGE / "page.css").read_text(encoding="utf-8")),
        light=_colours("xcode"),
        dark=_colours("github-dark"),
        script=Markup(script),
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )
    return page.encode("ascii", "xmlcharrefreplace").decode()  # right in whatever encoding a shell redirects it


def _colours(style: str) -> Markup:
    rules = HtmlFormatter(style=style).get_token_style_defs("pre")  # type: ignore[no-untyped-call]
    return Markup("\n".join(rules))
