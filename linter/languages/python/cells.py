"""A notebook's cell as plain Python. IPython's own syntax is replaced, and every line stays where it was."""

import re

_CELL_MAGIC = re.compile(r"\s*%%(\w+)")
_AROUND_PYTHON = {"capture", "debug", "ipytest", "prun", "pypy", "python", "python3", "time", "timeit"}
_AUTOMAGICS = "cat|cd|conda|cp|load_ext|ls|mamba|matplotlib|mkdir|mv|pip|rm|run|time|timeit"
_MAGIC = re.compile(
    rf"(?P<indent>[ \t]*)(?:(?P<target>[\w.,*()\[\] ]+=[ \t]*)[%!]|[%!?/,;]|[\w.*\[\]]+\?+[ \t]*$"
    rf"|(?:{_AUTOMAGICS})[ \t]+(?!(?:and|or|if|in|is|not)\b)(?:\w|[-./~]\S(?<!=)))(?:.*\\\n)*.*",
    re.MULTILINE,
)
_TOKEN = re.compile(
    r"""\#.*|(?P<triple>\"\"\"|''')(?:\\[\s\S]|[^\\])*?(?:(?P=triple)|(?P<endless>\\?\Z))"""
    r"""|(?P<quote>["'])(?:\\[\s\S]|[^\\\n])*?(?:(?P=quote)|$)|\\\n|(?P<opens>[(\[{])|(?P<closes>[)\]}])|(?P<ends>\n)""",
    re.MULTILINE,
)
_REJECTED = "(0 0)"  # an error that the parser gets past at once


def as_python(cell: str) -> str:
    """A cell in another language comes back blank. One that is left open does too, or it would swallow the next."""
    blank = "\n" * cell.count("\n")
    if (magic := _CELL_MAGIC.match(cell)) and magic[1] not in _AROUND_PYTHON:
        return blank
    parts, at = list[str](), 0
    while at < len(cell):
        if magic := _MAGIC.match(cell, at):
            parts += magic["indent"], magic["target"] or "", "_()", "\n" * magic[0].count("\n")
            at = magic.end()
        if (end := _end_of_statement(cell, at)) is None:
            return _REJECTED + blank
        parts.append(cell[at:end])
        at = end
    return "".join(parts)


def _end_of_statement(cell: str, start: int) -> int | None:
    depth = 0
    for token in _TOKEN.finditer(cell, start):
        depth += bool(token["opens"]) - bool(token["closes"])
        if token["endless"] is not None:
            return None
        if token["ends"] and depth <= 0:
            return token.end()
    return len(cell) if depth <= 0 else None
