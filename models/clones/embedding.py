"""What a clone model keeps of one file."""

import json
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

# A sketch is two unit vectors in a row, its views: one that sees names and comments, and one that is blind to them.
NAMED_WIDTH, BLIND_WIDTH = 384, 384
SKETCH_WIDTH = NAMED_WIDTH + BLIND_WIDTH
SCALE = 400  # a component of a unit vector is stored as a signed byte

TERM = np.dtype([("key", "<u4"), ("weight", "<f2")])


class Place(NamedTuple):
    name: str  # as "Owner.name"; empty for a file that is more than one class
    line: int
    column: int
    start: int  # its first node
    nodes: int
    logic: int  # the number of branches, loops, operators and calls

    @property
    def span(self) -> tuple[int, int]:
        return self.start, self.start + self.nodes


class Unit(NamedTuple):
    """A part of a file that may match a part of another."""

    place: Place
    squares: list[float]  # for each channel, the sum of its terms' squared weights
    terms: NDArray[np.void]  # of TERM, sorted by key


class Embedding(NamedTuple):
    """The first unit is the whole file, and the rest are its larger parts."""

    units: Sequence[Unit] = ()
    sketches: bytes = b""  # one for each unit: they are all that the search reads
    vector: bytes = b""  # the network's for the whole file, in float32
    function_vectors: bytes = b""
    function_numbers: bytes = b""  # those of each one's place, in int32
    function_names: bytes = b""  # a line each

    @property
    def functions(self) -> list[Place]:
        """Few callers need more than the vectors and the logic."""
        return list(map(Place, self.function_names.decode().split("\n"), *self._numbers.T.tolist()))

    @property
    def function_logic(self) -> NDArray[np.int32]:
        return self._numbers[:, -1]

    @property
    def _numbers(self) -> NDArray[np.int32]:
        return np.frombuffer(self.function_numbers, np.int32).reshape(-1, len(Place._fields) - 1)

    def having(self, functions: Sequence[Place], vectors: NDArray[np.float32]) -> "Embedding":
        return self._replace(
            function_vectors=narrowed(vectors),
            function_numbers=np.array([place[1:] for place in functions], np.int32).tobytes(),
            function_names="\n".join([place.name for place in functions]).encode(),
        )

    def packed(self) -> bytes:
        parts = [*self[1:], *(unit.terms.tobytes() for unit in self.units)]
        listed = [unit[:2] for unit in self.units], list(map(len, parts))
        return b"".join([json.dumps(listed).encode(), b"\n", *parts])

    @staticmethod
    def unpacked(stored: bytes) -> "Embedding":
        start = stored.index(b"\n") + 1
        units, sizes = json.loads(stored[:start])
        parts = [memoryview(stored)[start : (start := start + size)] for size in sizes]
        plain, terms = parts[: len(parts) - len(units)], parts[len(parts) - len(units) :]
        units = [
            Unit(Place(*place), squares, np.frombuffer(own, TERM))
            for (place, squares), own in zip(units, terms, strict=True)
        ]
        return Embedding(units, *map(bytes, plain))

    def function_cosines(self, other: "Embedding") -> NDArray[np.float32]:
        """(these functions, the other's). Both have some."""
        ours, theirs = (np.frombuffer(e.function_vectors, np.int8).reshape(len(e._numbers), -1) for e in (self, other))
        return np.asarray(ours.astype(np.float32) @ theirs.astype(np.float32).T / SCALE**2)


def narrowed(vectors: NDArray[np.floating]) -> bytes:
    return np.rint(vectors * SCALE).clip(-127, 127).astype(np.int8).tobytes()


def vectors_of(embeddings: Sequence[Embedding]) -> NDArray[np.float32]:
    return np.array([np.frombuffer(embedding.vector, np.float32) for embedding in embeddings])
