"""Java."""

import re

from clonelint.languages.generated import has_notice
from clonelint.languages.language import Language

_HEADER = re.compile(r"(?:\s+|//[^\n]*|/\*.*?\*/)*(?:package\s[\w.\s]+;(?:\s+|//[^\n]*|/\*(?!\*).*?\*/)*)?", re.S)
_UP_TO_FIRST_TYPE = re.compile(
    r'//[^\n]*|/\*.*?(?:\*/|\Z)|"(?:\\.|[^"\\\n])*"?'
    r"|(?P<generated>@(?:\w+\.)*Generated\b)|(?P<type>(?<![\w.])(?:class|interface|enum|record)\s)",
    re.S,
)


def _decode(content: bytes) -> str:
    return content.decode("utf-8-sig", "replace")


def _is_generated(top: str) -> bool:
    """A notice in the comments before any code, or `@Generated` on the first type."""
    if (header := _HEADER.match(top)) and has_notice(header[0]):
        return True
    marks = (token.lastgroup for token in _UP_TO_FIRST_TYPE.finditer(top) if token.lastgroup)
    return "Generated" in top and next(marks, "") == "generated"


def _mended(source: bytes) -> bytes:
    from clonelint.languages.java.mending import mended

    return mended(source)


# One line can hold any number of declarations, each with a column to count.
LANGUAGE = Language(
    "java",
    (".java",),
    _decode,
    _is_generated,
    "//",
    "class {name} {{\n{members}\n}}",
    longest_line=100_000,
    mended=_mended,
)
