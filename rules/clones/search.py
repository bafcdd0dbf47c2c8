"""Finding the pairs of files that deserve a closer look, by their sketches.

Each unit ranks the files of the other side, and two units that are in each other's ranking make a candidate. So one
file's candidates take a few rankings and not the project's, and no file has more than a few, however many are alike.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from clonelint.models.clones.embedding import NAMED_WIDTH, SCALE, SKETCH_WIDTH

RANKS = 5  # the best files that a unit keeps by each view

_ROWS, _COLUMNS = 256, 1024  # units of each side that are multiplied at a time
_VIEWS = (slice(0, NAMED_WIDTH), slice(NAMED_WIDTH, None))

Positions = NDArray[np.intp]


class Candidates(NamedTuple):
    """One row a pair."""

    files: Positions  # (pairs, sides)
    units: Positions  # (pairs, sides): the two that match best, within their files
    scores: NDArray[np.float64]  # (pairs, views): their cosines
    rankings: NDArray[np.float64]  # (pairs, sides, views, RANKS): each unit's best cosines with other files, falling

    def only(self, chosen: NDArray[Any]) -> "Candidates":
        return Candidates(*(column[chosen] for column in self))


class _Side:
    """The units of some files, in a row. A file that holds only data has none."""

    def __init__(self, sketches: Sequence[bytes]) -> None:
        self.sketches = np.frombuffer(b"".join(sketches), np.int8).reshape(-1, SKETCH_WIDTH)
        self.sizes = np.fromiter(map(len, sketches), np.intp) // SKETCH_WIDTH
        self.starts, self.files = self.sizes.cumsum() - self.sizes, np.arange(len(sketches)).repeat(self.sizes)
        shape = len(self.files), len(_VIEWS), RANKS
        self.best, self.rankings = (
            np.full(shape, -1),
            np.zeros(shape),
        )  # the best unit of each ranked file, and its score
        self._is_ranked = np.zeros(len(self.files), bool)

    def rank(self, units: Positions, other: "_Side") -> None:
        """Of files that score the same, the first wins."""
        units = np.flatnonzero(np.bincount(units, minlength=len(self.files)) * ~self._is_ranked)
        self._is_ranked[units] = True
        for some in (units[at : at + _ROWS] for at in range(0, len(units) if len(other.files) else 0, _ROWS)):
            rows = np.arange(len(some))
            for view, columns in enumerate(_VIEWS):
                scores = _products(self.sketches[some, columns], other.sketches[:, columns])
                for rank in range(RANKS):
                    best = scores.argmax(1)
                    self.rankings[some, view, rank] = highest = scores[rows, best].clip(0)
                    self.best[some, view, rank] = np.where(highest > 0, best, -1)
                    starts, sizes = other.starts[other.files[best], None], other.sizes[other.files[best], None]
                    scores[rows[:, None], starts + np.arange(sizes.max()) % sizes] = 0


class Search:
    def __init__(self, sketches: Sequence[Sequence[bytes]]) -> None:
        """`sketches` has each side's files."""
        self._sides = [_Side(side) for side in sketches]

    def candidates(self, files: Sequence[Sequence[int] | Positions]) -> Candidates:
        """All that hold one of these files, which are given for each side. They are sorted by their files."""
        links = np.vstack([self._links(0, files[0]), self._links(1, files[1])[:, ::-1]])
        ends = list(zip(self._sides, links.T, strict=True))
        ours, theirs = (side.sketches[units] for side, units in ends)
        scores = np.stack([np.einsum("ij,ij->i", ours[:, view], theirs[:, view], dtype=np.int32) for view in _VIEWS], 1)
        found = Candidates(
            np.stack([side.files[units] for side, units in ends], 1),
            np.stack([units - side.starts[side.files[units]] for side, units in ends], 1),
            scores / SCALE**2,
            np.stack([side.rankings[units] for side, units in ends], 1) / SCALE**2,
        )
        order = np.lexsort((*links.T, -scores.sum(1), *found.files.T[::-1]))
        return found.only(order[np.diff(found.files[order], axis=0, prepend=-1).any(1)])

    def _links(self, side: int, files: Sequence[int] | Positions) -> Positions:
        """(links, 2): a unit of these files, and one of the other side, that rank each other."""
        here, there = self._sides[side], self._sides[1 - side]
        here.rank(units := np.flatnonzero(np.bincount(files, minlength=len(here.sizes))[here.files]), there)
        ours, theirs = units.repeat(len(_VIEWS) * RANKS), here.best[units].ravel()
        ours, theirs = ours[theirs >= 0], theirs[theirs >= 0]
        there.rank(theirs, here)
        is_mutual = (there.best[theirs] == ours[:, None, None]).any((1, 2))
        return np.stack([ours, theirs], 1).compress(is_mutual, axis=0)


def _products(rows: NDArray[np.int8], columns: NDArray[np.int8]) -> NDArray[np.float32]:
    """Whole numbers, which float32 sums exactly: no result depends on the blocks or on the BLAS."""
    wide, products = rows.astype(np.float32), np.empty((len(rows), len(columns)), np.float32)
    for at in range(0, len(columns), _COLUMNS):
        np.matmul(wide, columns[at : at + _COLUMNS].astype(np.float32).T, out=products[:, at : at + _COLUMNS])
    return products
