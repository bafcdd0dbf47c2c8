"""Epicure's patterns: sequences of lower-case words in which "*" stands for zero or more words."""

from collections.abc import Container, Iterable
from difflib import SequenceMatcher
from functools import lru_cache

from clonelint.models.names.predictor import ANY_WORDS
from clonelint.models.words import Name

Pattern = tuple[str, ...]

ANYTHING: Pattern = (ANY_WORDS,)


def matches(pattern: Pattern, name: Name) -> bool:
    return subsumes(pattern, name)


def subsumes(general: Pattern, specific: Pattern) -> bool:
    """Whether `general` matches every name that `specific` does. Only a wildcard can take in a wildcard."""
    at = position = 0
    retry = None  # just after the last wildcard, and where in `specific` that wildcard ends
    while position < len(specific):
        if at < len(general) and general[at] == ANY_WORDS:
            at += 1
            retry = at, position
        elif at < len(general) and general[at] == specific[position]:
            at, position = at + 1, position + 1
        elif retry:
            at, position = retry = retry[0], retry[1] + 1
        else:
            return False
    return all(word == ANY_WORDS for word in general[at:])


def join(a: Pattern, b: Pattern) -> Pattern:
    """The blocks of words that difflib finds in both, with one wildcard in each gap. Order doesn't matter."""
    # A word of one side only can't be in a block. Without such words, the same few cases come up again and again.
    a, b = _keeping(a, b), _keeping(b, a)
    return a if a == b else _join_blocks(min(a, b), max(a, b))


def words_of(pattern: Pattern) -> Name:
    """What the pattern spells out."""
    return tuple(word for word in pattern if word != ANY_WORDS)


def _keeping(words: Iterable[str], kept: Container[str]) -> Pattern:
    """Each run of other words and wildcards becomes one wildcard."""
    pattern: list[str] = []
    for word in words:
        if word != ANY_WORDS and word in kept:
            pattern.append(word)
        elif not pattern or pattern[-1] != ANY_WORDS:
            pattern.append(ANY_WORDS)
    return tuple(pattern)


@lru_cache(maxsize=1 << 12)
def _join_blocks(a: Pattern, b: Pattern) -> Pattern:
    # Two wildcards must not form a block: it would spell nothing, and could displace a word.
    matcher = SequenceMatcher(None, a, [None if word == ANY_WORDS else word for word in b], autojunk=False)
    joined: list[str] = []
    ends = (0, 0)
    for in_a, in_b, size in matcher.get_matching_blocks():  # the last is empty, and stands at the end of both
        if (in_a, in_b) != ends:
            joined.append(ANY_WORDS)
        joined += a[in_a : in_a + size]
        ends = (in_a + size, in_b + size)
    return tuple(joined)
