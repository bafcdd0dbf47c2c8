"""How well similarities tell clones: each function takes a Python-by-Java matrix, and the same of true pairs."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Similarities = NDArray[np.floating[Any]]
Truth = NDArray[np.bool_]


class Scores(NamedTuple):
    precision: float
    recall: float
    f1: float
    accuracy: float


def same_problem(python: Sequence[str], java: Sequence[str]) -> Truth:
    """The true pairs, from each program's problem."""
    _, numbers = np.unique([*python, *java], return_inverse=True)
    return np.equal.outer(numbers[: len(python)], numbers[len(python) :])


def balanced_scores(similarities: Similarities, truth: Truth, threshold: float) -> Scores:
    """A pair at or above the threshold is called a clone. The false pairs weigh as much in all as the true ones."""
    called = similarities >= threshold
    recall, false_alarms = float(called[truth].mean()), float(called[~truth].mean())
    precision = recall / (recall + false_alarms) if recall else 0.0
    return Scores(precision, recall, 2 * recall / (1 + recall + false_alarms), (1 + recall - false_alarms) / 2)


def best_threshold(similarities: Similarities, truth: Truth) -> float:
    """The one with the highest balanced F1."""
    true, false = np.sort(similarities[truth]), np.sort(similarities[~truth])
    recall, false_alarms = _at_least(true, true) / len(true), _at_least(false, true) / len(false)
    return float(true[np.argmax(recall / (1 + recall + false_alarms))])


def mean_average_precision(similarities: Similarities, truth: Truth) -> float:
    """Each Python program that has a clone ranks all the Java programs. Tied programs all take the last place."""
    precisions = []
    for row, relevant in zip(similarities, truth, strict=True):
        if relevant.any():
            true = np.sort(row[relevant])
            precisions.append(np.mean(_at_least(true, true) / _at_least(np.sort(row), true)))
    return float(np.mean(precisions))


def _at_least(ascending: Similarities, thresholds: Similarities) -> NDArray[np.intp]:
    return len(ascending) - np.searchsorted(ascending, thresholds)
