"""What the shipped clone model keeps of one file."""

import json
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import safetensors.numpy
from numpy.typing import NDArray

# A sketch is two unit vectors in a row: one that sees names and comments, and one that is blind to them.
NAMED_WIDTH, BLIND_WIDTH = 384, 384
SKETCH_SCALE = 400  # a component is stored as a signed byte


class Place(NamedTuple):
    name: str  # as "Owner.name"; empty for a file that is more than one class
    line: int
    column: int
    nodes: int
    logic: int  # the number of branches, loops, operators and calls


class Terms(NamedTuple):
    keys: NDArray[np.uint32]  # sorted
    weights: NDArray[np.float32]
    borrowed: NDArray[np.bool_]
    titles: NDArray[np.float32]

    def only(self, chosen: NDArray[np.intp]) -> "Terms":
        return Terms(self.keys[chosen], self.weights[chosen], self.borrowed[chosen], self.titles[chosen])


class Embedding:
    """A unit may match a unit of another file. The first is the whole file, and the rest are its larger parts.

    Searching reads only the units' sketches, so these come first in the bytes, and the rest is unpacked on demand.
    """

    def __init__(self, stored: bytes) -> None:
        self.stored = stored
        self._end = 4 + int.from_bytes(stored[:4], "little")
        self.sketch_bytes = stored[4 : self._end]

    @staticmethod
    def pack(
        sketches: NDArray[np.int8], units: list[Place], functions: list[Place], **arrays: NDArray[Any]
    ) -> "Embedding":
        places = np.frombuffer(json.dumps([units, functions]).encode(), np.uint8)
        rest = safetensors.numpy.save({"places": places, **arrays})
        return Embedding(sketches.nbytes.to_bytes(4, "little") + sketches.tobytes() + rest)

    @cached_property
    def arrays(self) -> dict[str, NDArray[Any]]:
        return safetensors.numpy.load(self.stored[self._end :])

    @cached_property
    def _places(self) -> list[list[Place]]:
        return [[Place(*place) for place in listed] for listed in json.loads(self.arrays["places"].tobytes())]

    @property
    def units(self) -> list[Place]:
        return self._places[0]

    @property
    def functions(self) -> list[Place]:
        return self._places[1]

    def terms(self, unit: int) -> Terms:
        own = slice(*self.arrays["term_starts"][unit : unit + 2])
        keys, weights, borrowed, titles = (self.arrays[name][own] for name in Terms._fields)
        return Terms(keys, weights.astype(np.float32), borrowed, titles.astype(np.float32))

    def tree_vector(self, unit: int) -> NDArray[np.float32]:
        vector: NDArray[np.float32] = self.arrays["tree_vectors"][unit].astype(np.float32)
        return vector

    @cached_property
    def function_vectors(self) -> NDArray[np.float32]:
        return widened(self.arrays["function_vectors"])

    def functions_in(self, unit: int) -> NDArray[np.bool_]:
        (start, stop), starts = self.arrays["unit_spans"][unit], self.arrays["function_starts"]
        inside: NDArray[np.bool_] = (start <= starts) & (starts < stop)
        return inside


def narrowed(sketches: NDArray[np.floating[Any]]) -> NDArray[np.int8]:
    return np.clip(np.rint(sketches * SKETCH_SCALE), -127, 127).astype(np.int8)


def widened(sketches: NDArray[np.int8]) -> NDArray[np.float32]:
    return np.multiply(sketches, 1 / SKETCH_SCALE, dtype=np.float32)
