"""Finding the pairs of files that deserve a closer look, by their sketches, without a Java-by-Python matrix."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from clonelint.models.clone_embedding import BLIND_WIDTH, NAMED_WIDTH, Embedding, widened

RANKS = 5  # the best scores that are kept for each side
PARTNERS = 2  # that each Java file proposes by each view; each Python file proposes one

_BLOCK = 1 << 21  # scores at a time
_VIEWS = (slice(0, NAMED_WIDTH), slice(NAMED_WIDTH, None))

Floats = NDArray[np.float32]


class Candidates(NamedTuple):
    """One row a pair. The axis of size 2 is the view: with names, and blind to them."""

    java: NDArray[np.intp]  # the file's position
    python: NDArray[np.intp]
    java_unit: NDArray[np.intp]  # the two units that match best
    python_unit: NDArray[np.intp]
    scores: Floats  # (pairs, 2)
    java_ranking: Floats  # (pairs, 2, RANKS): the Java file's best scores with any Python file, falling
    python_ranking: Floats  # the Python unit's, with any Java file


class _Side:
    def __init__(self, embeddings: Sequence[Embedding]) -> None:
        width = NAMED_WIDTH + BLIND_WIDTH
        joined = b"".join(embedding.sketch_bytes for embedding in embeddings)
        self.sketches = widened(np.frombuffer(joined, np.int8).reshape(-1, width))
        self.starts = np.cumsum([0, *(len(embedding.sketch_bytes) // width for embedding in embeddings)])

    def units(self, file: int) -> Floats:
        return self.sketches[self.starts[file] : self.starts[file + 1]]

    def blocks(self, units: int) -> Iterator[tuple[int, int]]:
        """Ranges of whole files, with about that many units each."""
        cuts = np.unique([*np.searchsorted(self.starts, np.arange(0, self.starts[-1], units)), len(self.starts) - 1])
        yield from zip(cuts[:-1].tolist(), cuts[1:].tolist(), strict=True)


def search(java_files: Sequence[Embedding], python_files: Sequence[Embedding], partners: int = PARTNERS) -> Candidates:
    java, python = _Side(java_files), _Side(python_files)
    java_ranking = np.zeros((len(java_files), 2, RANKS), np.float32)
    python_ranking = np.zeros((len(python.sketches), 2, RANKS), np.float32)
    proposed = []
    for view, columns in enumerate(_VIEWS):
        best, best_java = np.zeros(len(python_files), np.float32), np.zeros(len(python_files), np.intp)
        for first, stop in java.blocks(max(1, _BLOCK // len(python.sketches))):
            block = java.sketches[java.starts[first] : java.starts[stop], columns] @ python.sketches[:, columns].T
            by_unit = _best_by_file(block, java.starts[first : stop + 1] - java.starts[first]).T.copy()
            by_file = _best_by_file(by_unit, python.starts)  # (Python files, this block's Java files)
            python_ranking[:, view] = _ranking(np.hstack([python_ranking[:, view], by_unit]))
            improved = by_file.max(1) > best
            best[improved], best_java[improved] = by_file.max(1)[improved], first + by_file.argmax(1)[improved]
            ranking = java_ranking[first:stop, view] = _ranking(by_file.T)
            least = np.maximum(ranking[:, min(partners, RANKS) - 1], 1e-6) if partners <= RANKS else 0
            chosen_python, chosen_java = np.nonzero(by_file >= least)
            proposed.append(np.stack([first + chosen_java, chosen_python], 1))
        proposed.append(np.stack([best_java, np.arange(len(python_files))], 1)[best > 0])
    pairs = np.unique(np.concatenate(proposed), axis=0)
    units, scores = np.zeros_like(pairs), np.zeros((len(pairs), 2), np.float32)
    for row, (one, other) in enumerate(pairs.tolist()):
        left, right = java.units(one), python.units(other)
        units[row] = at = divmod(int((left @ right.T).argmax()), len(right))
        scores[row] = [left[at[0], columns] @ right[at[1], columns] for columns in _VIEWS]
    python_units = python.starts[pairs[:, 1]] + units[:, 1]
    return Candidates(*pairs.T, *units.T, scores, java_ranking[pairs[:, 0]], python_ranking[python_units])


def _best_by_file(scores: Floats, starts: NDArray[np.intp]) -> Floats:
    """Rows are units -> rows are files. One pass for each file's second unit, one for its third, and so on."""
    best, sizes = scores[starts[:-1]], np.diff(starts)
    for unit in range(1, sizes.max()):
        files = np.flatnonzero(sizes > unit)
        best[files] = np.maximum(best[files], scores[starts[files] + unit])
    return best


def _ranking(scores: Floats) -> Floats:
    """Each row's highest, falling, and zeros where a row is short."""
    padded = np.pad(scores, ((0, 0), (0, RANKS)))
    padded.partition(-RANKS, axis=1)
    return -np.sort(-padded[:, -RANKS:], axis=1)
