"""Valid Java that the grammar rejects, spelled so that it passes. Every name keeps its line and column."""

import re

_INERT = rb'//[^\n]*|/\*.*?(?:\*/|\Z)|"""(?:\\.|[^\\])*?(?:"""|\Z)|"(?:\\.|[^"\\\n])*"?|\'(?:\\.|[^\'\\\n])*\'?'
_TOKEN = re.compile(
    _INERT
    + rb"|(?P<annotations>(?:@[\w$.]+(?:\([^()]*\))?\s+){0,8}@[\w$.]+?(?:\([^()]*\))?\s*)\.\.\."
    + rb"|(?P<keyword>\b(?:case|instanceof)\b)"
    + rb"|(?P<name>[\w$]+(?:\.[\w$]+)*)(?P<record>\s*\()?"
    + rb"|\S",
    re.DOTALL,
)


def mended(source: bytes) -> bytes:
    """`case Shape.Box(int w)` becomes `case Shape$Box(int w)`, and `String @Nullable ... all` loses its annotation."""
    result = bytearray(source)
    depth: int | None = None  # of the parentheses in a pattern; None outside one
    for token in _TOKEN.finditer(source):
        if token["annotations"]:
            result[slice(*token.span("annotations"))] = re.sub(rb"[^\n]", b" ", token["annotations"])
        elif token["keyword"]:
            depth = 0
        elif depth is None:
            continue
        elif token["record"] and token["name"] != b"when":
            result[slice(*token.span("name"))] = token["name"].replace(b".", b"$")
            depth += 1
        elif depth:
            depth = depth + (token[0] == b"(") - (token[0] == b")") or None
        else:
            depth = None
    return bytes(result)
