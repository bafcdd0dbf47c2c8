"""The verb model: from facts about a function and the words of its code, the first word of its name.

It is a bag of embeddings with one hidden layer, and takes a few microseconds a function.
"""

from collections.abc import Mapping, Sequence
from itertools import chain

import numpy as np

from clonelint.models.layers import Floats, Ints
from clonelint.models.memo import memo
from clonelint.models.words import split_name

OTHER = ""  # stands for every first word that is too rare to learn
Tokens = tuple[Sequence[str], Sequence[str]]  # a function's facts, and its identifiers
Bag = tuple[list[int], list[int]]  # the same, as rows of the embeddings
WEIGHT_NAMES = ("embeddings", "output", "bias", "prior", "typical")


def terms_of(identifier: str) -> list[str]:
    """A sign marks a callee ("(" after it), an action (";"), the result's type (":") or a word of the name ("@")."""
    words = split_name(identifier)
    if identifier[0] in ":@":
        return [identifier[0] + word for word in words]
    if identifier[0] == ";":
        return [f";{word}" for word in words[:1]]
    return [f"{word}(" for word in words[:1]] + list(words[1:]) if identifier[-1] == "(" else list(words)


class Bags:
    """Tokens as rows of the table of embeddings. Row 0 is in every bag, so that none is empty."""

    def __init__(self, terms: Sequence[str]) -> None:
        self._rows = {term: row for row, term in enumerate(terms)}
        self._rows_of = memo(1 << 16)(self._look_up)

    def __call__(self, tokens: Tokens) -> Bag:
        facts, identifiers = tokens
        words = {0}.union(*map(self._rows_of, identifiers))
        return [self._rows.get(fact, 0) for fact in facts], sorted(words)

    def _look_up(self, identifier: str) -> list[int]:
        return [self._rows.get(term, 0) for term in terms_of(identifier)]


def flattened(bags: Sequence[Sequence[int]]) -> tuple[Ints, Ints, Ints]:
    """All their rows, where each bag starts, and its size."""
    sizes = np.fromiter(map(len, bags), np.int64, len(bags))
    return np.fromiter(chain.from_iterable(bags), np.int64), sizes.cumsum() - sizes, sizes


def predict(weights: Mapping[str, Floats], bags: Sequence[Bag]) -> Floats:
    (facts, fact_starts, _), (words, starts, sizes) = map(flattened, zip(*bags, strict=True))
    hidden = np.add.reduceat(weights["embeddings"].take(words, 0), starts) / np.sqrt(sizes, dtype=np.float32)[:, None]
    hidden += np.add.reduceat(weights["embeddings"].take(facts, 0), fact_starts)
    # One product a function, so that a verdict doesn't depend on which files are scanned together.
    odds = np.exp((np.maximum(hidden, 0)[:, None] @ weights["output"])[:, 0] + weights["bias"])
    shares: Floats = odds / odds.sum(1, keepdims=True)
    return shares


class VerbModel:
    def __init__(self, terms: Sequence[str], verbs: Sequence[str], weights: Mapping[str, Floats]) -> None:
        self.terms, self.verbs, self.weights = terms, verbs, weights
        self.numbers, self._bags = {verb: number for number, verb in enumerate(verbs)}, Bags(terms)
        self.prior: Floats = weights["prior"]  # (verbs,) each one's share of all functions
        # (verbs, verbs): in a row, the mean prediction for the functions that start with that verb
        self.typical: Floats = weights["typical"]
        # (verbs, verbs): 1 for two verbs that the model can't tell apart, and 0 for two that it never confuses
        confusion = self.typical / self.typical.diagonal().clip(1e-6)
        self.likeness: Floats = np.sqrt(confusion * confusion.T).clip(max=1)
        # (verbs, verbs): how many times as often as by chance it takes each of two verbs for the other
        lift = self.typical / self.prior
        self.affinity: Floats = np.sqrt(lift * lift.T)

    def __call__(self, functions: Sequence[Tokens]) -> Floats:
        """(functions, verbs): probabilities."""
        return predict(self.weights, list(map(self._bags, functions)))
