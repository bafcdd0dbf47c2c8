"""Code as a flat list of tokens. That is many times faster than a tree, and a slip is one token."""

import re
from collections.abc import Iterable
from typing import Literal, NamedTuple

from clonelint.models.memo import memo
from clonelint.models.words import WORD, Name, split_name

# A name takes the dot before it and the bracket after it along, so that its text alone tells its role. The token is
# the group. Taking the space before it along, and the commonest signs first, more than doubles the speed.
TOKEN = re.compile(
    r"\s*([(),;\[\]{}]|is not\b|not in\b|(?:this\.|self\.|cls\.|\.|::|)[\w$]+(?:\(| \(|)"
    r'|"""(?:\\.|[^\\])*?(?:"""|\\?\Z)|"(?:\\.|[^"\\\n])*"?'
    r"|'''(?:\\.|[^\\])*?(?:'''|\\?\Z)|'(?:\\.|[^'\\\n])*'?"
    r"|[-+*/|&<>=!]=|&&|\|\||\+\+|--|->|<<|>>|\*\*|//|\S)",
    re.DOTALL,
)
KEYWORDS = frozenset(
    "and as assert async await boolean break byte case catch char class cls continue def default del do double elif "  # noqa: SIM905
    "else except False false final finally float for from global if import in instanceof int is lambda long new None "
    "nonlocal not null or pass raise return self short super switch synchronized this throw True true try var void "
    "while with yield f r b u".split()
)

_PARTS = re.compile(r"(this\.|self\.|cls\.|\.|::)?([^\W\d][\w$]*)( ?\()?")
_NOT_TEXT = re.compile(r"\\.|%[a-z]|\{[^{}]*\}")
_ENDING = re.compile(r"(?<=...)(?:ies|ied|ing|ed|es|[ey]|(?<!s)s)$")
_LONGEST_STRING = 160  # characters of it are read

Kind = Literal["string", "call", "constant", "type", "variable", "keyword"]


class Lexeme(NamedTuple):
    """A name or a string, with its words."""

    text: str  # without the dot and the bracket
    words: Name
    stems: frozenset[str]
    kind: Kind
    prefix: str  # "this.", "." or the like

    @property
    def is_own(self) -> bool:
        return len(self.prefix) > 2


@memo(1 << 17)
def lexeme_of(token: str) -> Lexeme | None:
    kind: Kind
    if token[0] in "\"'":
        prefix, text, kind = "", token, "string"
    elif parts := _PARTS.fullmatch(token):
        prefix, text, bracket = parts.groups("")
        if text in KEYWORDS and not prefix:
            kind = "keyword"
        elif text.lstrip("_")[:1].isupper():
            kind = "constant" if text.isupper() and not bracket else "call" if prefix and bracket else "type"
        else:
            kind = "call" if bracket else "variable"
    else:
        return None
    words = split_name(_plain(text))
    return Lexeme(text, words, stems(words), kind, prefix) if words else None


@memo(1 << 15)
def stem(word: str) -> str:
    """`enable`, `enabled` and `enables` are one."""
    return _ENDING.sub("", word)


def stems(words: Iterable[str]) -> frozenset[str]:
    return frozenset(map(stem, words))


def respelled(lexeme: Lexeme, start: int, stop: int, words: Name) -> str:
    """The lexeme's text, with other words in the place of its words[start:stop], in its own style."""
    text, found = lexeme.text, list(WORD.finditer(_plain(lexeme.text)))
    first, last = found[start].start(), found[stop - 1].end()
    before, old, after = text[:first], text[first:last], text[last:]
    around = f"{before[-1:]}{old}{after[:1]}"
    is_camel = re.search(r"[a-z][A-Z]|^\w?[A-Z][a-z]", around) or (old.islower() and around == old)
    joint = next((mark for mark in "_- " if mark in around), "" if is_camel else "_")
    if old.isupper() and not any(map(str.islower, around if lexeme.kind == "string" else text)):
        return before + (joint or "_").join(words).upper() + after
    rest = words[1:] if joint else map(str.capitalize, words[1:])
    head = [word.capitalize() if old[0].isupper() else word for word in words[:1]]
    return before + joint.join([*head, *rest]) + after


def _plain(text: str) -> str:
    """With blanks for a string's escapes and placeholders."""
    if text[0] not in "\"'":
        return text
    return _NOT_TEXT.sub(lambda found: " " * len(found[0]), text[:_LONGEST_STRING])
