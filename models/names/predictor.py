"""What the name rule asks of any model that predicts names."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple, Protocol

from clonelint.models.names.context import Context
from clonelint.models.words import Name

END_OF_NAME = ""
ANY_WORDS = "*"

# Names with their probabilities, likeliest first. An entry that ends in ANY_WORDS holds the probability of the names
# with that beginning that the search dropped. No name counts twice, so the sum is at most 1.
Beam = list[tuple[Name, float]]


class Reading(NamedTuple):
    """A name as the model reads it. The first two lists have an entry for each word, and one more for END_OF_NAME."""

    log_probabilities: list[float]  # given the words before
    alternatives: list[list[tuple[str, float]]]  # the likeliest words in that place, with their log-probabilities
    scores: Sequence[Sequence[float]] = ()  # as `Predictor.scores` gives them


class Predictor(Protocol):
    def read(self, contexts: Sequence[Context], names: Sequence[Name]) -> Reading | None:
        """The first name in the first context, with the scores of all in all. None if the model can't spell it."""

    def scores(self, contexts: Sequence[Context], names: Sequence[Name]) -> Sequence[Sequence[float]]:
        """For each context, each name's log-probability."""

    def beam(self, context: Context, width: int) -> Beam: ...

    def sample(self, context: Context, size: int) -> Beam:
        """Names with their shares of a sample. Unlike a beam, it stands for the unlikely names too."""


def read_from_beam(predictor: Predictor, context: Context, name: Name, width: int = 12) -> Reading:
    """`read` for a model whose tokens aren't words: the probabilities of words are summed from whole names."""
    names = {words: p for words, p in predictor.beam(context, width) if ANY_WORDS not in words}
    names[name] = max(math.exp(predictor.scores([context], [name])[0][0]), names.get(name, 0), 1e-30)
    reading, before = Reading([], []), 1.0
    for at, word in enumerate((*name, END_OF_NAME)):
        following: dict[str, float] = Counter()  # type: ignore[assignment]
        for words, probability in names.items():
            if words[:at] == name[:at]:
                following[(*words, END_OF_NAME)[at]] += probability
        ranked = sorted(following, key=lambda other: -following[other])[:4]
        reading.log_probabilities.append(math.log(following[word] / before))
        reading.alternatives.append([(other, math.log(following[other] / before)) for other in ranked])
        before = following[word]
    return reading
