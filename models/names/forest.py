"""Gradient-boosted trees that weigh a rule's evidence. Training fits them, and stores them as JSON."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from clonelint.models.errors import ClonelintError

_ROWS_AT_ONCE = 256


class Forest:
    def __init__(self, stored: Mapping[str, Any], features: Sequence[str]) -> None:
        """All trees' nodes stand in one row. A branch's left child follows it, and a leaf's `right` is 0."""
        try:
            columns = np.array([features.index(name) for name in stored["features"]], np.intp)
            right, numbers = np.array(stored["right"], np.intp), np.array(stored["numbers"], np.float32)
            self._roots, self._columns = np.array(stored["roots"], np.intp), columns[stored["asks"]]
            self._depth, self._offset, self._values = int(stored["depth"]), float(stored["offset"]), numbers
            own = np.arange(len(right))
            self._bars, self._right = np.where(right, numbers, np.inf).astype(np.float32), right - 1
            self._left = own + (right > 0)
            if len(own) and max((own + right).max(), self._roots.max()) >= len(own):
                raise ValueError("a tree is cut short")
        except (KeyError, TypeError, ValueError, IndexError) as error:
            raise ClonelintError(f"the model's trees are damaged: {error!r}") from error
        self._width = len(features)

    def __call__(self, evidence: ArrayLike) -> NDArray[np.float64]:
        """(cases, features) -> the log-odds of each case."""
        rows = np.asarray(evidence, np.float32).reshape(-1, self._width)
        odds = np.full(len(rows), self._offset)
        for first in range(0, len(rows), _ROWS_AT_ONCE):
            block = rows[first : first + _ROWS_AT_ONCE]
            starts, nodes = np.arange(len(block))[:, None] * self._width, self._roots[None]  # (cases, trees)
            for _ in range(self._depth):
                is_above = block.take(starts + self._columns.take(nodes)) > self._bars.take(nodes)
                nodes = self._left.take(nodes) + is_above * self._right.take(nodes)
            odds[first : first + len(block)] += self._values.take(nodes).sum(1)
        return odds
