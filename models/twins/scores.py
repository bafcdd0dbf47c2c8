"""How likely each Java function is to be each Python function's twin, by small logistic models.

The first weighs two functions by themselves. Each further round adds what the last one says of their rivals, their
neighbours, their order and their classes.
"""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from clonelint.models.folders import DESCRIPTION, SHIPPED_TWIN_MODEL, read_part
from clonelint.models.twins.members import Profile
from clonelint.models.words import split_name

Matrix = NDArray[np.float32]  # [Java functions, Python functions]
Features = Iterator[tuple[str, ArrayLike]]  # each can be broadcast to a Matrix

ASPECTS = ("names", "words", "shape", "values", "comments", "signature", "everything")

_LEAST_ALONE = -3.5


def log_odds(java: Sequence[Profile], python: Sequence[Profile], prior: Matrix) -> Matrix:
    """`prior` is what the declared names add: nothing here reads them."""
    alone = weighed(features_alone(java, python), _model()["alone"])
    odds = alone
    for weights in _model()["in_context"]:
        odds = weighed(features_in_context(java, python, alone, alone + prior, odds + prior), weights)
    # Being the last two left is not enough: twins must have something in common.
    return np.asarray(np.minimum(odds, alone - _LEAST_ALONE) + prior)


@cache
def _model() -> dict[str, Any]:
    return read_part(SHIPPED_TWIN_MODEL, DESCRIPTION, "alone", "in_context")


def weighed(features: Iterable[tuple[str, ArrayLike]], weights: Mapping[str, float]) -> Matrix:
    return np.asarray(sum(weights[name] * np.asarray(values, np.float32) for name, values in features))


def features_alone(java: Sequence[Profile], python: Sequence[Profile]) -> Features:
    def column_and_row(values: Iterable[float]) -> tuple[Matrix, Matrix]:
        both = np.fromiter(values, np.float32)
        return both[: len(java), None], both[None, len(java) :]

    functions = [*java, *python]
    yield "bias", 1
    for aspect in ASPECTS:
        cosine = _cosines([p.bags.get(aspect, {}) for p in java], [p.bags.get(aspect, {}) for p in python])
        yield aspect, cosine**0.75
        left, right = column_and_row(bool(p.bags.get(aspect)) for p in functions)
        yield f"both have {aspect}", left * right
    left, right = column_and_row(math.log1p(p.size) for p in functions)
    yield "gap in size", abs(left - right) * (left * right > 0)
    yield "smaller size", np.minimum(left, right)
    yield "both stubs", left + right == 0
    left, right = column_and_row(p.parameters for p in functions)
    yield "gap in parameters", np.minimum(abs(left - right), 3)
    yield "equal parameters", (left == right) * np.log1p(left)
    left, right = column_and_row(p.member.kind == "constructor" for p in functions)
    yield "one constructor", left != right
    yield "other class", classes(java, python)[1]


def features_in_context(
    java: Sequence[Profile], python: Sequence[Profile], alone: Matrix, named: Matrix, latest: Matrix
) -> Features:
    """`alone` is the first model's log-odds, `named` is those with the prior, and `latest` is the last round's."""
    odds = np.exp(np.clip(named, -30, 30))
    yield "bias", 1
    yield "alone", alone
    yield "share of row", np.log(odds / (odds.sum(1, keepdims=True) + math.exp(-4)) + 0.01)
    yield "share of column", np.log(odds / (odds.sum(0, keepdims=True) + math.exp(-4)) + 0.01)
    belief = _balanced(latest)
    yield "belief", belief
    yield "log of belief", np.log(belief + 0.01)
    yield "in order", _in_order(latest)
    yield "neighbours", _beside(belief, 1, -1) + _beside(belief, 1, 1)
    yield "near neighbours", np.minimum(_beside(belief, 3, -1), 1) + np.minimum(_beside(belief, 3, 1), 1)
    yield "classes agree", _class_support(java, python, belief)


def _balanced(log_odds: Matrix) -> Matrix:
    """Shares that add up to at most 1 in each row and column: a function whose best match is taken tries its next."""
    shares = np.exp(np.clip(log_odds, -30, 30))
    spare = [np.full_like(shares.sum(axis, keepdims=True), 0.1) for axis in (0, 1)]  # for having no twin
    for axis in (0, 1) * 10:
        total = shares.sum(axis, keepdims=True) + spare[axis]
        shares, spare[axis] = shares / total, spare[axis] / total
    return shares


def _in_order(log_odds: Matrix) -> Matrix:
    """Each pair's probability among the alignments that keep both files' order, by the forward-backward algorithm."""
    gains = np.clip(log_odds + 3, -30, 8).astype(np.float64)

    def forward(gains: NDArray[np.float64]) -> NDArray[np.float64]:
        totals = np.zeros((gains.shape[0] + 1, gains.shape[1] + 1))  # over the alignments of two prefixes
        for at, row in enumerate(gains):
            totals[at + 1, 1:] = np.logaddexp(totals[at, 1:], np.logaddexp.accumulate(totals[at, :-1] + row))
        return totals

    before, after = forward(gains), forward(gains[::-1, ::-1])[::-1, ::-1]
    return np.asarray(np.exp(before[:-1, :-1] + gains + after[1:, 1:] - before[-1, -1]), np.float32)


def classes(java: Sequence[Profile], python: Sequence[Profile]) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
    """Whether two members' classes have one name, and whether either class has its namesake elsewhere."""
    left, right = (
        np.array(["".join(split_name(p.member.owner.rpartition(".")[2])) for p in side], str) for side in (java, python)
    )
    both = (left != "")[:, None] & (right != "")
    same = both & (left[:, None] == right)
    return same, both & ~same & (same.any(1, keepdims=True) | same.any(0, keepdims=True))


def _cosines(java: Sequence[Mapping[str, int]], python: Sequence[Mapping[str, int]]) -> Matrix:
    """Of TF-IDF vectors. A term's rarity is judged within the two files."""
    in_java, in_python = (Counter(chain.from_iterable(side)) for side in (java, python))
    shared = {term: at for at, term in enumerate(sorted(in_java.keys() & in_python.keys()))}
    total = len(java) + len(python) + 4
    rarity = {term: math.log(total / count) for term, count in (in_java + in_python).items()}

    def vectors(bags: Sequence[Mapping[str, int]]) -> Matrix:
        matrix = np.zeros((len(bags), len(shared)), np.float32)
        for row, bag in zip(matrix, bags, strict=True):
            # A term that one language never uses is its idiom, and counts for less against a match.
            weights = {t: math.sqrt(n) * rarity[t] * (1 if t in shared else 0.5) for t, n in bag.items()}
            length = math.hypot(*weights.values())
            for term in weights.keys() & shared.keys():
                row[shared[term]] = weights[term] / length
        return matrix

    return vectors(java) @ vectors(python).T


def _beside(belief: Matrix, reach: int, direction: int) -> Matrix:
    """The belief in pairs that lie up to `reach` functions before (-1) or after (1) each pair, on both sides."""
    padded = np.zeros(np.add(belief.shape, 2 * reach), belief.dtype)  # np.pad takes longer than all the rest
    padded[reach:-reach, reach:-reach] = belief
    padded[reach - 1, reach - 1] = padded[-reach, -reach] = 0.5  # the files' ends match
    rows, columns = belief.shape
    starts = [reach + direction * step for step in range(1, reach + 1)]
    return np.asarray(sum(padded[i : i + rows, j : j + columns] for i in starts for j in starts))


def _class_support(java: Sequence[Profile], python: Sequence[Profile], belief: Matrix) -> Matrix:
    """The share of the other matches of two functions' classes that lie between those classes."""
    left, right = (np.unique([p.member.owner for p in side], return_inverse=True)[1] for side in (java, python))
    between = np.zeros((left.max() + 1, right.max() + 1), np.float32)
    np.add.at(between, (left[:, None], right), belief)
    others = np.maximum(between[left[:, None], right] - belief, 0)
    everywhere = np.sqrt(between.sum(1)[left, None] * between.sum(0)[right])
    return np.asarray(others / (np.maximum(everywhere - belief, 0) + 0.5))
