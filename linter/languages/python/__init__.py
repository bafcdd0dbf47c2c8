"""Python."""

import re
from importlib.util import decode_source

from clonelint.languages.generated import has_notice
from clonelint.languages.language import Language

_HEADER = re.compile(r"(?:\s+|#[^\n]*)*(?:[rRuU]?(\"\"\"|''')(?P<doc>.*?)\1(?:\s+|#[^\n]*)*)?", re.S)
_OPENING = 300  # characters of a docstring; further on, a generator's docstring may well quote its own notice


def _is_generated(top: str) -> bool:
    """A notice in the comments or the docstring before any code."""
    header = _HEADER.match(top)
    assert header  # it may be empty
    doc = header["doc"] or ""
    return has_notice(header[0].replace(doc, doc[:_OPENING], 1))


LANGUAGE = Language(
    "python",
    (".py",),
    decode_source,
    _is_generated,
    "#",
    "class {name}:\n    pass\n    {members}",
    "def {name}(): pass",
)
