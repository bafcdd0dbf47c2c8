"""Reading statements and expressions from a body's text. It is rough, since a scan asks it about every function."""

import re
from collections.abc import Iterator

from clonelint.models.memo import memo

LAST_CALL = re.compile(r"(\w+)\(\)$")  # of a skeleton

_STRING = re.compile(r'""".*?"""|\'\'\'.*?\'\'\'|"(?:\\.|[^"\\\n])*"|\'(?:\\.|[^\'\\\n])*\'', re.DOTALL)
_BRACKET = re.compile(r"[(\[{]|[)\]}]|;|(?<!\\)\n")
_NESTED = re.compile(r"^([ \t]*)(?:async def|def|class) .*(?:\n(?:\1[ \t)].*|[ \t]*$))*", re.MULTILINE)
_INDENTATION = re.compile(r"\n([ \t]*)\S")
_RETURN = re.compile(r"return\b")
_LONGEST = 2000  # characters of an expression


def without_strings(code: str) -> str:
    return _STRING.sub('""', code) if '"' in code or "'" in code else code


def without_nested(python: str) -> str:
    """Drop the functions and classes that a body declares. Its first line comes without its indentation."""
    if "def " not in python:
        return python
    return _NESTED.sub("", min(_INDENTATION.findall(python), key=len, default="") + python)


def returned(code: str, is_java: bool) -> Iterator[str]:
    """The expression of each `return` that has one."""
    for found in _RETURN.finditer(code):
        before = code[found.start() - 1 : found.start()]
        if not before.isalnum() and before not in ("_", ".") and (value := expression_at(code, found.end(), is_java)):
            yield value


def expression_at(code: str, start: int, is_java: bool) -> str:
    """From there to the end of the statement, on one line."""
    depth, stop = 0, start + _LONGEST
    for sign in _BRACKET.finditer(code, start, stop):
        if sign[0] in "([{":
            depth += 1
        elif sign[0] in ")]}":
            depth -= 1
        elif depth <= 0 and (sign[0] == ";" or not is_java):
            stop = sign.start()
            break
    return " ".join(code[start:stop].replace("\\", "").split())


@memo(1 << 12)
def skeleton(expression: str) -> str:
    """With its brackets emptied: `f(a, g(b))[0] + 1` becomes `f()[] + 1`."""
    parts, depth, start = [], 0, 0
    for sign in _BRACKET.finditer(expression):
        if sign[0] in "([{":
            if depth == 0:
                parts.append(expression[start : sign.end()])
            depth += 1
        elif sign[0] in ")]}" and (depth := depth - 1) == 0:
            start = sign.start()
    return "".join(parts) + (expression[start:] if depth == 0 else "")
