"""A network's weights under the names that torch gave them, and the layers that both networks share, in numpy."""

from collections import Counter
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from safetensors import SafetensorError
from safetensors.numpy import load_file

from clonelint.models.errors import ClonelintError
from clonelint.models.folders import WEIGHTS

Floats = NDArray[np.float32]
Ints = NDArray[np.int64]


class Layers(dict[str, NDArray[Any]]):
    """Weights are stored as float16, and each is widened when it is first used. `NAME.T` is the transpose."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / WEIGHTS
        try:
            self._stored = load_file(self._path)
        except (OSError, SafetensorError) as error:
            raise ClonelintError(f"{self._path}: can't load the weights: {error}") from error
        numbered = {tuple(name.split(".")[:2]) for name in self._stored}
        self._counts = Counter(stack for stack, *_ in numbered)

    def __missing__(self, name: str) -> NDArray[Any]:
        stored = self.stored(name.removesuffix(".T"))
        table = stored.T if name.endswith(".T") else stored
        return self.setdefault(name, table.astype(np.float32, "C") if table.dtype.kind == "f" else table)

    def stored(self, name: str) -> NDArray[Any]:
        if name not in self._stored:
            raise ClonelintError(f"{self._path}: these weights lack {name}, so they belong to another model")
        return self._stored[name]

    def count(self, stack: str) -> int:
        return self._counts[stack]

    def linear(self, name: str, x: Floats) -> Floats:
        y: Floats = (x.reshape(-1, x.shape[-1]) @ self[f"{name}.weight.T"]).reshape(*x.shape[:-1], -1)
        if f"{name}.bias" in self._stored:
            y += self[f"{name}.bias"]
        return y

    def norm(self, name: str, x: Floats) -> Floats:
        y = standardised(x)
        y *= self[f"{name}.weight"]
        y += self[f"{name}.bias"]
        return y


def standardised(x: Floats) -> Floats:
    y: Floats = x - np.einsum("...i->...", x)[..., None] / x.shape[-1]
    y /= np.sqrt(np.vecdot(y, y)[..., None] / x.shape[-1] + 1e-5)
    return y


def relu(x: Floats) -> Floats:
    """In place. A row of zeros is twice as fast as a plain 0."""
    return np.maximum(x, np.zeros(x.shape[-1], x.dtype), out=x)


def softmax(x: Floats) -> Floats:
    """In place."""
    x -= x.max(-1, keepdims=True)
    np.exp(x, out=x)
    x /= x.sum(-1, keepdims=True)
    return x
