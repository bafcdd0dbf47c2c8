"""How much a shared term says: its inverse document frequency, in whichever kind of code it is commonest."""

from collections import defaultdict

import numpy as np
from numpy.typing import NDArray

_SMOOTHING = 3e-4  # the share of files that an unseen term is taken to be in
_FEWEST_FILES = 6

TermTables = dict[str, NDArray[np.uint32] | NDArray[np.float16]]


class TermCounts:
    def __init__(self) -> None:
        self._files: defaultdict[tuple[str, str], list[NDArray[np.uint32]]] = defaultdict(list)

    def add(self, source: str, language: str, keys: NDArray[np.uint32]) -> None:
        self._files[source, language].append(np.unique(keys))

    def weights(self) -> TermTables:
        """The common terms, sorted, with weights up to 1, which is the weight of any other term.

        A term that one language uses far more than the other is an idiom that no port keeps, and weighs less.
        """
        counted = {kind: np.unique(np.concatenate(files), return_counts=True) for kind, files in self._files.items()}
        common_keys = (keys[counts >= _FEWEST_FILES] for keys, counts in counted.values())
        terms = np.unique(np.concatenate([np.zeros(1, np.uint32), *common_keys]))  # never empty
        shares = {language: np.zeros(len(terms)) for language in ("java", "python")}
        for (source, language), (keys, counts) in counted.items():
            _, common, found = np.intersect1d(terms, keys, assume_unique=True, return_indices=True)
            share = (counts[found] - 1) / len(self._files[source, language])
            shares[language][common] = np.maximum(shares[language][common], share)
        java, python = shares["java"], shares["python"]
        rarity = np.log(np.minimum(np.maximum(java, python) + _SMOOTHING, 1)) / np.log(_SMOOTHING)
        java, python = java + 10 * _SMOOTHING, python + 10 * _SMOOTHING
        balance = 2 * np.sqrt(java * python) / (java + python)
        return {"terms": terms, "term_weights": (rarity * balance).astype(np.float16)}
