"""What speaks for a pair of files being clones, as numbers for the calibrated scorers.

A pair's standing says how its sketches rank. Its particulars compare the two units exactly, and give its affinity.
Its rivalry sets that affinity against those of the other pairs that either side is in.
"""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from clonelint.models.clones.embedding import Embedding, Terms
from clonelint.models.clones.terms import CHANNEL_SHIFT, CHANNELS
from clonelint.rules.clones.search import Candidates

Table = NDArray[np.float64]

_VIEWS, _SIDES = ("named", "blind"), ("java", "python")
_OVERLAPS = (*CHANNELS, "borrowed", "titles")

STANDING = (
    *(f"{view}_score" for view in _VIEWS),
    *(f"{view}_{measure}_{side}" for side in _SIDES for measure in ("behind", "margin") for view in _VIEWS),
    "crowd",
)
PARTICULARS = (
    *(f"{overlap}_{measure}" for measure in ("cosine", "contained", "shared") for overlap in _OVERLAPS),
    *("tree_cosine", "tree_java_covered", "tree_python_covered", "tree_best_function", "tree_order"),
    *("least_logic", "size_ratio", "java_part", "python_part", "comments_on_both"),
)
RIVALRY = tuple(f"affinity_{measure}_{side}" for side in _SIDES for measure in ("behind", "lead"))
EVIDENCE = (*STANDING, *PARTICULARS, *RIVALRY)

_USUAL_RIVAL = np.array([0.15, 0.25])  # a third-best sketch's score by view; a small project has none to go by
_SMOOTHING = np.array([*[1.0] * (len(_OVERLAPS) - 1), 0.1])  # added to squared lengths, so that few terms say little
_NO_RIVAL, _SURE = -4.0, 6.0  # affinities: a pair that is sure by itself is behind no other


def standings(found: Candidates, java_files: int, python_files: int) -> Table:
    """(pairs, STANDING). A margin skips the second best, so that a file can have two true partners."""
    columns = [found.scores]
    for ranking in (found.java_ranking, found.python_ranking):
        rivals = np.maximum(ranking[..., 2:].mean(2), _USUAL_RIVAL)
        columns += [np.maximum(ranking[..., 0] - found.scores, 0), found.scores - rivals]
    crowd = np.full(len(found.scores), math.log(max(1, min(java_files, 30) * min(python_files, 30))))
    return np.column_stack([*columns, crowd])


def particulars(found: Candidates, java: Sequence[Embedding], python: Sequence[Embedding]) -> Table:
    """(pairs, PARTICULARS)."""
    pairs = zip(*(column.tolist() for column in found[:4]), strict=True)
    rows = [_particulars(java[one], unit, python[other], other_unit) for one, other, unit, other_unit in pairs]
    return np.array(rows, float).reshape(-1, len(PARTICULARS))


def rivalries(found: Candidates, affinities: Table) -> Table:
    """(pairs, RIVALRY): how far it is behind the best, and ahead of the third, of its Java file and its Python unit."""
    columns = []
    for groups in (found.java, found.python << 16 | found.python_unit):
        order = np.lexsort((-affinities, groups))
        ranked, falling = np.append(groups[order], [-1, -1]), np.append(affinities[order], [0, 0])
        first = np.searchsorted(ranked[:-2], groups)
        third = np.maximum(np.where(ranked[first + 2] == groups, falling[first + 2], _NO_RIVAL), _NO_RIVAL)
        behind = np.minimum(falling[first], _SURE) - affinities
        columns += [np.clip(behind, 0, 6), np.clip(affinities - third, -4, 8)]
    return np.column_stack(columns)


def _particulars(java: Embedding, java_unit: int, python: Embedding, python_unit: int) -> list[float]:
    one, other = java.units[java_unit], python.units[python_unit]
    shared, first, second = _overlap(java.terms(java_unit), python.terms(python_unit))
    comments = CHANNELS.index("comments")
    return [
        *(shared / np.sqrt((first + _SMOOTHING) * (second + _SMOOTHING))),
        *(shared / (np.minimum(first, second) + 3 * _SMOOTHING)),
        *np.log1p(shared),
        float(java.tree_vector(java_unit) @ python.tree_vector(python_unit)),
        *_by_function(java, java_unit, python, python_unit),
        math.log1p(min(one.logic, other.logic)),
        abs(math.log(one.nodes / other.nodes)),
        java_unit > 0,
        python_unit > 0,
        min(first[comments], second[comments]) > 0,
    ]


def _by_function(java: Embedding, java_unit: int, python: Embedding, python_unit: int) -> list[float]:
    """How well each unit's functions match any in the other file, the best match, and whether their order agrees."""
    if not java.functions or not python.functions:
        return [0.0] * 4
    cosines = java.function_vectors @ python.function_vectors.T
    sizes = [np.array([function.logic + 1.0 for function in side.functions]) for side in (java, python)]
    inside = sizes[0] * java.functions_in(java_unit), sizes[1] * python.functions_in(python_unit)
    smaller, partners = np.minimum.outer(*sizes), cosines.argmax(1)
    mutual = partners[cosines.argmax(0)[partners] == np.arange(len(partners))]
    return [
        cosines.max(1) @ inside[0] / (inside[0].sum() + 3),
        cosines.max(0) @ inside[1] / (inside[1].sum() + 3),
        (cosines * smaller / (smaller + 5)).max(),
        np.sign(np.diff(mutual)).sum() / (len(mutual) + 3),
    ]


def _overlap(one: Terms, other: Terms) -> tuple[Table, Table, Table]:
    """For each of _OVERLAPS: the dot product, and each side's squared length."""
    there = np.searchsorted(other.keys, one.keys) % len(other.keys)
    here = np.flatnonzero(other.keys[there] == one.keys)
    return _products(one.only(here), other.only(there[here])), _products(one, one), _products(other, other)


def _products(one: Terms, other: Terms) -> Table:
    products = one.weights * other.weights
    by_channel = np.bincount(one.keys >> CHANNEL_SHIFT, products, len(CHANNELS))
    return np.append(by_channel, [products @ (one.borrowed & other.borrowed), one.titles @ other.titles])
