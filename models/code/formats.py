"""A format string and its values, as the text that they join."""

import re
import string
from collections.abc import Sequence

from clonelint.models.code import nodes as n
from clonelint.models.code.tree import Expr, Span

_PERCENT = re.compile(r"%(?:(\d+)\$)?([-+#0, ]*\d*(?:\.\d+)?[a-zA-Z%])")


def percent_format(layout: Expr, values: Sequence[Expr], whole: Span) -> Expr | None:
    """Formatting with `%`, as both languages have it. None unless the layout is a literal that the values fit."""
    if (written := n.string_of(layout)) is None:
        return None
    parts: list[Expr] = []
    start = used = 0
    for field in _PERCENT.finditer(written):
        parts.append(n.literal(written[start : field.start()], layout.span))
        start = field.end()
        if field[2] in ("%", "n"):
            parts.append(n.literal("%" if field[2] == "%" else "\n", layout.span))
            continue
        used = int(field[1]) if field[1] else used + 1
        if not 0 < used <= len(values):
            return None
        parts.append(formatted(values[used - 1], field[2]))
    parts.append(n.literal(written[start:], layout.span))
    return n.text(parts, whole) if used == len(values) else None


def formatted(value: Expr, layout: str, where: Span | None = None) -> Expr:
    return value if layout in ("", "s") else n.Format(value, layout, span=where or value.span)


def braces_format(layout: Expr, arguments: Sequence[Expr], whole: Span) -> Expr | None:
    """`str.format`, if the layout is a literal, and each of its fields is plainly one of the arguments."""
    if (written := n.string_of(layout)) is None:
        return None
    values = {one.name: one.value for one in arguments if isinstance(one, n.Keyword)}
    values.update({str(at): one for at, one in enumerate(arguments) if not isinstance(one, n.Keyword | n.Unknown)})
    parts, used = list[Expr](), list[str]()
    try:
        for literal, name, spec, conversion in string.Formatter().parse(written):
            parts.append(n.literal(literal, layout.span))
            if name is not None:
                used.append(name or str(len(used)))
                parts.append(formatted(values[used[-1]], f"{spec}{(conversion or '').replace('s', '')}"))
    except (KeyError, ValueError):
        return None
    return n.text(parts, whole) if len(set(used)) == len(arguments) else None
