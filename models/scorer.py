"""A network of one hidden layer that weighs a rule's evidence. Calibration fits it, and stores it as JSON."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from clonelint.models.errors import ClonelintError


class Scorer:
    def __init__(self, stored: Mapping[str, Any], features: Sequence[str]) -> None:
        """`stored` has the hidden layer's weights by feature, so evidence that is newer than a model counts as none."""
        try:
            self._bias, self._output = np.array(stored["bias"], float), np.array(stored["output"], float)
            self._hidden = np.array([stored["hidden"].get(name, [0] * len(self._bias)) for name in features], float)
            self._direct = np.array([stored["direct"].get(name, 0) for name in features], float)
            self._offset = float(stored["offset"])
        except (KeyError, TypeError, ValueError, AttributeError) as error:
            raise ClonelintError(f"the model's thresholds are damaged: {error!r}") from error

    def __call__(self, evidence: ArrayLike) -> NDArray[np.float64]:
        """(cases, features) -> the log-odds of each case."""
        rows = np.asarray(evidence, float).reshape(-1, len(self._direct))
        odds: NDArray[np.float64] = np.tanh(rows @ self._hidden + self._bias) @ self._output + rows @ self._direct
        return odds + self._offset


def probability(log_odds: float) -> float:
    return round(float(1 / (1 + np.exp(-log_odds))), 3)
