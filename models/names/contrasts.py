"""Which words contrast. `host` and `port` often tell two functions of one class apart; `get` and `fetch` seldom do."""

import math
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from clonelint.models.folders import read_part

CONTRASTS = "contrasts.json"

_PARALLEL_SHARE = 0.22


class Contrast(NamedTuple):
    """Natural logarithms, each of one more than a number of projects."""

    together: float  # in which the two words alone tell two siblings apart
    parallel: float  # in which those siblings have like bodies too
    first: float  # the same as `together`, summed over all the first word's contrasts
    second: float


class Contrasts:
    def __init__(
        self, pairs: Mapping[str, Sequence[int]], words: Mapping[str, int], partners: Mapping[str, Sequence[str]]
    ) -> None:
        """A key of `pairs` is two words in alphabetical order, with a space between.

        `partners` has a word's strongest contrasts, if it has strong ones.
        """
        self.pairs, self.words, self.partners = pairs, words, partners

    def between(self, first: str, second: str) -> Contrast:
        counts = (*self._projects(first, second), self.words.get(first, 0), self.words.get(second, 0))
        return Contrast(*map(math.log1p, counts))

    def are_contrasting(self, first: str, second: str) -> bool:
        """Sharing a class isn't enough, since `get` does so with `read` and with nearly every other verb.

        Either each word is among the other's strongest contrasts, or their functions often have like bodies.
        """
        together, parallel = self._projects(first, second)
        return self.strong_ways(first, second) == 2 or (together > 0 and parallel >= _PARALLEL_SHARE * together)

    def strong_ways(self, first: str, second: str) -> int:
        """How many of the two have the other among their strongest contrasts."""
        return (first in self.partners.get(second, ())) + (second in self.partners.get(first, ()))

    def _projects(self, first: str, second: str) -> Sequence[int]:
        return self.pairs.get(f"{first} {second}" if first < second else f"{second} {first}", (0, 0))


def read_contrasts(folder: Path) -> Contrasts:
    stored = read_part(folder, CONTRASTS, "pairs", "words", "partners")
    return Contrasts(stored["pairs"], stored["words"], stored["partners"])
