"""Finding the pairs of files that deserve a closer look, by their sketches.

Each unit ranks the files of the other side, and two units that are in each other's ranking make a candidate. So one
file's candidates take a few rankings and not the project's, and no file has more than a few, however many are alike.
"""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from clonelint.models.analysis import Excerpt
from clonelint.models.clones.embedding import NAMED_WIDTH, SCALE, SKETCH_WIDTH
from clonelint.models.layers import Floats

RANKS = 5  # the best files that a unit keeps by each view

_ROWS, _COLUMNS = 256, 128  # the units of one side, and the files of the other, that are multiplied at a time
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
    """The units of some files, in a row. A file that holds only data has none.

    The sketches are never copied into one array: for a scan of one file, that would take longer than the search.
    """

    def __init__(self, sketches: Sequence[Excerpt]) -> None:
        self._sketches, self.sizes = sketches, np.fromiter(map(len, sketches), np.intp) // SKETCH_WIDTH
        self.starts, self.files = self.sizes.cumsum() - self.sizes, np.arange(len(sketches)).repeat(self.sizes)
        self._is_ranked = np.zeros(len(self.files), bool)
        # For each unit, view and rank: the best unit of that file, and its score.
        self.best, self.rankings = np.zeros((2, len(self.files), len(_VIEWS), RANKS), np.int32)

    def sketches(self, units: Positions) -> NDArray[np.int8]:
        files = self.files[units]
        places = zip(files.tolist(), ((units - self.starts[files]) * SKETCH_WIDTH).tolist(), strict=True)
        return _array([self._sketches[file][start : start + SKETCH_WIDTH] for file, start in places])

    def rank(self, units: Positions, other: "_Side", may_share: bool) -> None:
        """If they are all the units, the same products rank all of the other side's too."""
        units = np.unique_counts(units[~self._is_ranked[units]]).values
        is_whole = len(units) == len(self.files) and not other._is_ranked.any()
        self._is_ranked[units] = True
        other._is_ranked |= is_whole
        cuts = sorted({*self.files[units].searchsorted(self.files[units[::_ROWS]]).tolist(), len(units)})

        def rank_by(view: int) -> None:
            for some in (units[start:stop] for start, stop in pairwise(cuts) if len(other.files)):  # whole files
                scores = other._products(self.sketches(some), _VIEWS[view])
                if is_whole:
                    (bettered,) = (scores.max(0) > other.rankings[:, view, -1]).nonzero()
                    other._enter(bettered, view, scores.take(bettered, 1).T.copy(), self, some[0])
                self._enter(some, view, scores, other, 0)

        if may_share and len(units) > _ROWS:
            from concurrent.futures import ThreadPoolExecutor

            with ThreadPoolExecutor(len(_VIEWS)) as threads:  # each view has its own columns of the rankings
                list(threads.map(rank_by, range(len(_VIEWS))))
        else:
            for view in range(len(_VIEWS)):
                rank_by(view)

    def _enter(self, units: Positions, view: int, scores: Floats, other: "_Side", first: int) -> None:
        """`scores` are with the other's units from the `first` on. In a tie, the earlier file wins."""
        best, highest, rows = [self.best[units, view]], [self.rankings[units, view]], np.arange(len(units))[:, None]
        for _ in range(RANKS):
            best.append(top := scores.argmax(1, keepdims=True) + first)
            highest.append(scores[rows, top - first])
            starts, sizes = other.starts[other.files[top]], other.sizes[other.files[top]]
            scores[rows, starts - first + np.arange(sizes.max(initial=1)) % sizes] = 0
        order = (-np.hstack(highest)).argsort(kind="stable")[:, :RANKS]
        self.best[units, view] = np.hstack(best)[rows, order]
        self.rankings[units, view] = np.hstack(highest)[rows, order]

    def ranked(self, units: Positions) -> Positions:
        """(units, views * RANKS), with -1 for an empty place."""
        return np.where(self.rankings[units], self.best[units], -1).reshape(-1, len(_VIEWS) * RANKS)

    def _products(self, sketches: NDArray[np.int8], view: slice) -> Floats:
        """(sketches, units). They are whole numbers, which float32 sums exactly, whatever the blocks or the BLAS."""
        rows, products = sketches[:, view].astype(np.float32), np.empty((len(sketches), len(self.files)), np.float32)
        for file in range(0, len(self._sketches), _COLUMNS):
            block, start = _array(self._sketches[file : file + _COLUMNS])[:, view], self.starts[file]
            np.matmul(rows, block.astype(np.float32).T, out=products[:, start : start + len(block)])
        return products


class Search:
    def __init__(self, sketches: Sequence[Sequence[Excerpt]], cores: int = 1) -> None:
        """`sketches` has each side's files."""
        self._sides, self._may_share = [_Side(side) for side in sketches], cores > 1

    def candidates(self, files: Sequence[Sequence[int] | Positions]) -> Candidates:
        """All that hold one of these files, which are given for each side. They are sorted by their files."""
        links = np.vstack([self._links(0, files[0]), self._links(1, files[1])[:, ::-1]])
        links = links[np.unique(links[:, 0] << 32 | links[:, 1], return_index=True)[1]]
        scores = np.vstack([self._scores(some) for some in np.array_split(links, len(links) // _ROWS + 1)])
        ends = list(zip(self._sides, links.T, strict=True))
        found = Candidates(
            np.stack([side.files[units] for side, units in ends], 1),
            np.stack([units - side.starts[side.files[units]] for side, units in ends], 1),
            scores.astype(float) / SCALE**2,
            np.stack([side.rankings[units] for side, units in ends], 1) / SCALE**2,
        )
        order = np.lexsort((-scores.sum(1), *found.files.T[::-1]))
        return found.only(order[np.diff(found.files[order], axis=0, prepend=-1).any(1)])

    def _scores(self, links: Positions) -> Floats:
        ours, theirs = (side.sketches(own).astype(np.float32) for side, own in zip(self._sides, links.T, strict=True))
        return np.stack([np.vecdot(ours[:, view], theirs[:, view]) for view in _VIEWS], 1)

    def _links(self, side: int, files: Sequence[int] | Positions) -> Positions:
        """(links, 2): a unit of these files, and one of the other side, that rank each other."""
        here, there = self._sides[side], self._sides[1 - side]
        units = np.flatnonzero(np.bincount(files, minlength=len(here.sizes))[here.files])
        here.rank(units, there, self._may_share)
        ours, theirs = units.repeat(len(_VIEWS) * RANKS), here.ranked(units).ravel()
        ours, theirs = ours[theirs >= 0], theirs[theirs >= 0]
        there.rank(theirs, here, self._may_share)
        is_mutual = (there.ranked(theirs) == ours[:, None]).any(1)
        return np.stack([ours, theirs], 1).compress(is_mutual, axis=0)


def _array(sketches: Sequence[Excerpt]) -> NDArray[np.int8]:
    return np.frombuffer(b"".join(sketches), np.int8).reshape(-1, SKETCH_WIDTH)
