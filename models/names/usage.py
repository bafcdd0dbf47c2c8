"""How the corpus uses a word in function names: where it stands, and what such functions return."""

from collections.abc import Mapping, Sequence
from enum import IntEnum
from typing import NamedTuple


class Result(IntEnum):
    """What a function returns. A model stores shares by these numbers."""

    NOTHING = 0
    TRUTH = 1
    NUMBER = 2
    TEXT = 3
    MANY = 4
    MAPPING = 5
    TUPLE = 6
    OBJECT = 7
    ITSELF = 8
    UNKNOWN = 9


class Usage(NamedTuple):
    """Shares of functions, in which no project counts for much."""

    projects: float = 0.0  # of all projects, those that have the word in a name
    leading: float = 0.0  # of the names of several words that have it, those that start with it
    echoed: float = 0.0  # of the functions that have it as their main noun, those whose code has it too
    as_verb: Sequence[float] = (0.1,) * len(Result)  # by Result, of the functions whose name starts with it
    as_noun: Sequence[float] = (0.1,) * len(Result)  # by Result, of those that have it as their main noun and return

    @property
    def is_verb(self) -> bool:
        return self.leading >= 0.35

    @property
    def may_lead(self) -> bool:
        """As a verb does, and as `to`, `count` and `list` do at times."""
        return self.leading >= 0.12

    @property
    def promises_a_value(self) -> bool:
        return self.may_lead and self.as_verb[Result.NOTHING] < 0.075

    @property
    def promises_an_effect(self) -> bool:
        return self.is_verb and self.as_verb[Result.NOTHING] > 0.7

    def promises(self, result: Result) -> bool:
        """As a name's first word."""
        return self.as_verb[result] > 0.68 * (1 - self.as_verb[Result.UNKNOWN])


class Usages(dict[str, Usage]):
    """By word. Each is stored as a line of numbers, which is read when the word first comes up."""

    def __init__(self, stored: Mapping[str, str]) -> None:
        self.stored = stored

    def __missing__(self, word: str) -> Usage:
        if (line := self.stored.get(word)) is None:
            return _UNSEEN
        projects, leading, echoed, *shares = map(float, line.split())
        return self.setdefault(word, Usage(projects, leading, echoed, shares[: len(Result)], shares[len(Result) :]))


def line_of(usage: Usage) -> str:
    """As `Usages` reads it."""
    return " ".join(f"{share:.2g}".removeprefix("0") or "0" for share in (*usage[:3], *usage.as_verb, *usage.as_noun))


_UNSEEN = Usage()
