"""What speaks for a pair of files being clones, as numbers for the calibrated scorers.

A pair's standing says how its sketches rank. Its particulars compare the two units exactly, and give its affinity.
Its rivalry sets that affinity against those of the other pairs that either side is in. Two tiny units must
also pass a second look at their particulars.
"""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from clonelint.models.clones.embedding import Embedding
from clonelint.models.clones.terms import CHANNELS, COMMENTS, SHAPES, TITLES, channels_of
from clonelint.models.sides import SIDES
from clonelint.rules.clones.search import Candidates

Table = NDArray[np.float64]

STANDING = (
    *(f"{view}_{measure}_{side}" for side in SIDES for measure in ("behind", "margin") for view in ("named", "blind")),
    "crowd",
)
PARTICULARS = (
    *(f"{channel}_{measure}" for measure in ("cosine", "contained") for channel in CHANNELS),
    *("shapes_shared", "tree_best_function", "tree_order", "least_logic", "size_ratio", "comments_on_both", "tiny"),
    *(f"{side}_part" for side in SIDES),
)
RIVALRY = tuple(f"affinity_{measure}_{side}" for side in SIDES for measure in ("behind", "lead"))
EVIDENCE = (*STANDING, *PARTICULARS, *RIVALRY)

TINY = 60  # nodes: in less code, one name or one guard is much of all that there is

_USUAL_RIVAL = np.array([0.15, 0.25])  # a third-best sketch's score by view; a small project has none to go by
_SMOOTHING = (*[1.0] * TITLES, 0.1)  # added to squared lengths, so that few terms say little
_NO_RIVAL, _SURE = -4.0, 6.0  # affinities: a pair that is sure by itself is behind no other


def standings(found: Candidates, files: Sequence[int]) -> Table:
    """(pairs, STANDING), given each side's number of files. A margin skips the second best, which may be true too."""
    scores, rivals = found.scores[:, None], np.maximum(found.rankings[..., 2:].mean(3), _USUAL_RIVAL)
    by_side = np.concatenate([np.maximum(found.rankings[..., 0] - scores, 0), scores - rivals], 2)
    crowd = sum(math.log(min(max(count, 1), 30)) for count in files)
    return np.column_stack([by_side.reshape(-1, len(STANDING) - 1), np.full(len(scores), crowd)])


def particulars(sides: Sequence[Embedding], units: Sequence[int]) -> list[float]:
    """PARTICULARS, for a unit of each file."""
    one, other = (side.units[unit] for side, unit in zip(sides, units, strict=True))
    ours, theirs = one.terms["key"], other.terms["key"]
    there = theirs[:-1].searchsorted(ours)
    here = (theirs[there] == ours).nonzero()
    products = one.terms["weight"][here].astype(float) * other.terms["weight"][there[here]]
    shared = np.bincount(channels_of(ours[here]), products, len(CHANNELS)).tolist()
    by_channel = list(zip(shared, one.squares, other.squares, _SMOOTHING, strict=True))
    return [
        *[both / math.sqrt((a + smoothing) * (b + smoothing)) for both, a, b, smoothing in by_channel],
        *[both / (min(a, b) + 3 * smoothing) for both, a, b, smoothing in by_channel],
        math.log1p(shared[SHAPES]),
        *_by_function(*sides),
        math.log1p(min(one.place.logic, other.place.logic)),
        abs(math.log(one.place.nodes / other.place.nodes)),
        min(one.squares[COMMENTS], other.squares[COMMENTS]) > 0,
        max(one.place.nodes, other.place.nodes) < TINY,
        *[unit > 0 for unit in units],
    ]


def rivalries(found: Candidates, affinities: Table) -> Table:
    """(pairs, RIVALRY): how far it is behind the best, and ahead of the third, on each side.

    A Java file is one class, but a Python module may hold the ports of many, so there the rivals are a unit's.
    """
    columns = []
    for groups in (found.files[:, 0], found.files[:, 1] << 16 | found.units[:, 1]):
        order = np.lexsort((-affinities, groups))
        ranked, falling = np.append(groups[order], [-1, -1]), np.append(affinities[order], [0, 0])
        first = np.searchsorted(ranked[:-2], groups)
        third = np.maximum(np.where(ranked[first + 2] == groups, falling[first + 2], _NO_RIVAL), _NO_RIVAL)
        behind = np.minimum(falling[first], _SURE) - affinities
        columns += [np.clip(behind, 0, 6), np.clip(affinities - third, -4, 8)]
    return np.column_stack(columns)


def are_tiny(exact: Table) -> NDArray[np.bool_]:
    return exact[:, PARTICULARS.index("tiny")] > 0


def _by_function(one: Embedding, other: Embedding) -> tuple[float, float]:
    """By the tree network: the best match of two functions that aren't small, and whether matches keep their order."""
    if not one.function_vectors or not other.function_vectors:
        return 0, 0
    cosines = one.function_cosines(other)
    smaller = np.minimum(one.function_logic[:, None], other.function_logic) + 1
    partners = cosines.argmax(1)
    mutual = partners[cosines.argmax(0)[partners] == np.arange(len(partners))]
    return (cosines * smaller / (smaller + 5)).max(), np.sign(mutual[1:] - mutual[:-1]).sum() / (len(mutual) + 3)
