"""What speaks for a pair of files being clones, as numbers for the calibrated scorer."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from clonelint.models.clone_embedding import NAMED_WIDTH, Embedding, Place, Terms
from clonelint.models.clone_terms import CHANNEL_SHIFT, CHANNELS
from clonelint.rules.clone_search import Candidates

_VIEWS = ("named", "blind")
_SIDES = ("java", "python")

SCREEN_FEATURES = tuple(
    f"{view}_{measure}"
    for measure in ("score", *(f"{m}_{s}" for s in _SIDES for m in ("behind", "margin")))
    for view in _VIEWS
)
JUDGE_FEATURES = (
    *SCREEN_FEATURES,
    *(f"{channel}_{measure}" for measure in ("cosine", "contained", "shared") for channel in (*CHANNELS, "borrowed")),
    *("tree_cosine", "least_logic", "size_ratio", "java_part", "python_part"),
    *(f"{view}_{measure}" for view in _VIEWS for measure in ("java_covered", "python_covered", "best_function")),
    "functions_in_order",
)


def standings(found: Candidates) -> NDArray[np.float32]:
    """(pairs, SCREEN_FEATURES). A margin skips the second best, so that a file can have two true partners."""
    columns = [found.scores]
    for ranking in (found.java_ranking, found.python_ranking):
        columns += [np.maximum(ranking[..., 0] - found.scores, 0), found.scores - ranking[..., 2:].mean(2)]
    return np.hstack(columns)


def particulars(java: Embedding, java_unit: int, python: Embedding, python_unit: int) -> list[float]:
    one, other = java.units[java_unit], python.units[python_unit]
    shared, first, second = overlap(java.terms(java_unit), python.terms(python_unit))
    out = [
        *(shared / np.sqrt((first + 1) * (second + 1))),
        *(shared / (np.minimum(first, second) + 3)),
        *np.log1p(shared),
        float(java.tree_vector(java_unit) @ python.tree_vector(python_unit)),
        math.log1p(min(one.logic, other.logic)),
        abs(math.log(one.nodes / other.nodes)),
        java_unit > 0,
        python_unit > 0,
    ]
    a, b = java.function_sketches, python.function_sketches
    if not len(a) or not len(b):
        return out + [0.0] * 7
    wa, wb = (np.array([f.logic + 1.0 for f in e.functions]) for e in (java, python))
    ina, inb = (_inside(e, u) for e, u in ((java, java_unit), (python, python_unit)))
    both = 0
    for columns in (slice(0, NAMED_WIDTH), slice(NAMED_WIDTH, None)):
        s = a[:, columns] @ b[:, columns].T
        both = both + s
        size = np.minimum.outer(wa, wb)
        out += [
            (s.max(1) * wa * ina).sum() / ((wa * ina).sum() + 3),
            (s.max(0) * wb * inb).sum() / ((wb * inb).sum() + 3),
            (s * size / (size + 5)).max(),
        ]
    m = both.argmax(1)
    mutual = m[both.argmax(0)[m] == np.arange(len(m))]
    out.append(np.sign(np.diff(mutual)).sum() / (len(mutual) + 3))
    return out


def _inside(embedding, unit):
    start, stop = embedding.arrays["unit_spans"][unit]
    return (embedding.arrays["function_starts"] >= start) & (embedding.arrays["function_starts"] < stop)


def overlap(one: Terms, other: Terms) -> tuple[NDArray[np.float64], ...]:
    """By channel, and then for the borrowed terms: the dot product, and each side's squared length."""
    at = np.searchsorted(other.keys, one.keys) % max(1, len(other.keys))
    products = one.weights * other.weights[at] * (other.keys[at] == one.keys) if len(other.keys) else 0 * one.weights

    def summed(terms: Terms, values: NDArray[np.float32], borrowed: NDArray[np.bool_]) -> NDArray[np.float64]:
        return np.append(np.bincount(terms.keys >> CHANNEL_SHIFT, values, len(CHANNELS)), values @ borrowed)

    return (
        summed(one, products, one.borrowed & other.borrowed[at] if len(other.keys) else one.borrowed),
        summed(one, one.weights**2, one.borrowed),
        summed(other, other.weights**2, other.borrowed),
    )
