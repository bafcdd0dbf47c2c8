"""Identifiers as sequences of lower-case words, and back."""

import re

from clonelint.models.memo import memo

Name = tuple[str, ...]

WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|[0-9]+|[^\W\x00-\x7f]+")


@memo(1 << 16)
def split_name(identifier: str) -> Name:
    """`parseHTTPHeader2` and `parse_http_header_2` are both ("parse", "http", "header", "2")."""
    return tuple(map(str.lower, WORD.findall(identifier)))


def key_of(name: str) -> str:
    """A name without its case and underscores."""
    return "".join(split_name(name)) or name


def split_text(text: str) -> list[str]:
    return list(map(str.lower, WORD.findall(text)))


def spell(words: Name, like: str, *, camel: bool) -> str:
    """Join a name's or a pattern's words in the style of the identifier `like`.

    `camel` settles the style when `like` is a single word, which shows none.
    """
    bare = like.lstrip("_")
    prefix = "" if words[:1] == ("*",) else like[: len(like) - len(bare)]
    if "_" in bare or (bare == bare.lower() and not camel):
        joined = "_".join(words)
        return prefix + (joined.upper() if bare.isupper() else joined)
    written = {word.lower(): word for word in WORD.findall(bare) if word[0].isupper()}
    parts = [written.get(word, word.capitalize()) for word in words]
    return prefix + "".join(parts if bare[:1].isupper() else [*words[:1], *parts[1:]])
