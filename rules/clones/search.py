"""Finding the pairs of files that deserve a closer look, by their sketches, without a Java-by-Python matrix."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from clonelint.models.clones.embedding import BLIND_WIDTH, NAMED_WIDTH, SKETCH_SCALE, Embedding

RANKS = 5  # the best scores that are kept for each side
PARTNERS = 3  # that each Java file proposes by each view; each Python file proposes one

_BLOCK = 1 << 20  # scores at a time
_FEWEST_ROWS = 128  # below this, a matrix product waits on memory
_VIEWS = (slice(0, NAMED_WIDTH), slice(NAMED_WIDTH, None))

Floats = NDArray[np.float32]
Positions = NDArray[np.intp]


class Candidates(NamedTuple):
    """One row a pair. The axis of size 2 is the view: with names, and blind to them."""

    java: Positions  # of the file
    python: Positions
    java_unit: Positions  # the two units that match best, within their files
    python_unit: Positions
    scores: Floats  # (pairs, 2)
    java_ranking: Floats  # (pairs, 2, RANKS): the Java file's best scores with any Python file, falling
    python_ranking: Floats  # the Python unit's, with any Java file

    def only(self, chosen: NDArray[Any]) -> "Candidates":
        return Candidates(*(column[chosen] for column in self))


class _Side:
    """The files that have sketches. One that holds only data has none."""

    def __init__(self, embeddings: Sequence[Embedding]) -> None:
        width = NAMED_WIDTH + BLIND_WIDTH
        sizes = np.array([len(embedding.sketch_bytes) // width for embedding in embeddings], np.intp)
        joined = b"".join(embedding.sketch_bytes for embedding in embeddings)
        # Whole numbers, whose products float32 sums exactly: no result depends on the blocks or on the BLAS.
        self.sketches = np.frombuffer(joined, np.int8).reshape(-1, width).astype(np.float32)
        self.files = np.flatnonzero(sizes)
        self.starts = np.concatenate([[0], np.cumsum(sizes[self.files])])

    def blocks(self, units: int) -> Iterator[tuple[int, int]]:
        """Ranges of whole files, with about that many units each."""
        cuts = sorted({*np.searchsorted(self.starts, range(0, self.starts[-1], units)).tolist(), len(self.files)})
        return pairwise(cuts)


def search(java_files: Sequence[Embedding], python_files: Sequence[Embedding], exhaustive: bool = False) -> Candidates:
    """With `exhaustive`, every pair is a candidate. That is for measuring what the search loses."""
    java, python = _Side(java_files), _Side(python_files)
    java_ranking = np.zeros((len(java.files), 2, RANKS), np.float32)
    python_ranking = np.zeros((len(python.sketches), 2, RANKS), np.float32)
    python_best = np.zeros((len(python.files), 2), np.float32)
    found: list[tuple[NDArray[Any], ...]] = [(*np.zeros((4, 0), np.intp), *np.zeros((2, 0, 2), np.float32))]
    for first, stop in java.blocks(max(_FEWEST_ROWS, _BLOCK // len(python.sketches))) if len(python.files) else ():
        starts = java.starts[first : stop + 1] - java.starts[first]
        rows = java.sketches[java.starts[first] : java.starts[stop]]
        scores = [rows[:, columns] @ python.sketches[:, columns].T for columns in _VIEWS]
        by_files, proposed = [], np.full((len(python.files), stop - first), exhaustive)
        for view, block in enumerate(scores):
            by_unit = np.ascontiguousarray(_best_by_file(block, starts).T)  # (Python units, Java files)
            by_files.append(by_file := _best_by_file(by_unit, python.starts))  # (Python files, Java files)
            python_ranking[:, view] = _ranking(by_unit, python_ranking[:, view])
            java_ranking[first:stop, view] = _ranking(by_file.T, java_ranking[first:stop, view])
            python_best[:, view] = np.maximum(python_best[:, view], by_file.max(1))
            proposed |= by_file >= np.minimum(java_ranking[first:stop, view, PARTNERS - 1], python_best[:, view, None])
        other, one = np.nonzero(proposed)
        units = _best_units(scores, starts, one, python.starts, other)
        found.append((first + one, other, *units, np.stack([by_file[other, one] for by_file in by_files], 1)))

    one, other, unit, other_unit, unit_scores, file_scores = map(np.concatenate, zip(*found, strict=True))
    rankings = java_ranking[one], python_ranking[python.starts[other] + other_unit]
    cosines = (np.divide(products, SKETCH_SCALE**2, dtype=np.float32) for products in (unit_scores, *rankings))
    candidates = Candidates(java.files[one], python.files[other], unit, other_unit, *cosines)
    # A Python file's best match in one block may have lost to a later block's.
    still_proposed = file_scores >= np.minimum(rankings[0][..., PARTNERS - 1], python_best[other])
    return candidates.only(still_proposed[:, 0] | still_proposed[:, 1] | exhaustive)


def _best_by_file(scores: Floats, starts: Positions) -> Floats:
    """Rows are units -> rows are files. One pass for each file's second unit, one for its third, and so on."""
    best, sizes = scores[starts[:-1]], np.diff(starts)
    for unit in range(1, sizes.max()):
        files = np.flatnonzero(sizes > unit)
        best[files] = np.maximum(best[files], scores[starts[files] + unit])
    return best


def _ranking(scores: Floats, before: Floats) -> Floats:
    """Each row's highest of both, falling."""
    both = np.hstack([before, scores])
    both.partition(-RANKS, axis=1)
    return -np.sort(-both[:, -RANKS:], axis=1)


def _best_units(
    scores: list[Floats], row_starts: Positions, rows: Positions, column_starts: Positions, columns: Positions
) -> tuple[Positions, Positions, Floats]:
    """For each pair of files, the two units with the highest sum over both views, and their scores."""
    widths = np.diff(column_starts)[columns]
    counts = np.diff(row_starts)[rows] * widths
    firsts, pair = np.cumsum(counts) - counts, np.repeat(np.arange(len(counts)), counts)
    unit, other_unit = np.divmod(np.arange(len(pair)) - firsts[pair], widths[pair])
    at = row_starts[rows[pair]] + unit, column_starts[columns[pair]] + other_unit
    both = np.stack([block[at] for block in scores], 1)
    totals = both[:, 0] + both[:, 1]
    highest = np.flatnonzero(totals == np.maximum.reduceat(totals, firsts)[pair]) if len(pair) else pair
    best = highest[np.searchsorted(highest, firsts)]
    return unit[best], other_unit[best], both[best]
