"""Which words contrast. `host` and `port` often tell two functions of one class apart; `get` and `fetch` seldom do."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

CONTRASTS = "contrasts.json"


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
        together, parallel = self.pairs.get(f"{first} {second}" if first < second else f"{second} {first}", (0, 0))
        counts = (together, parallel, self.words.get(first, 0), self.words.get(second, 0))
        return Contrast(*map(math.log1p, counts))
