"""The two kinds of Siamese model. Each turns a file into an embedding, and compares those."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from clonelint.models.clones.embedding import Embedding, narrowed
from clonelint.models.errors import ClonelintError
from clonelint.models.folders import DESCRIPTION, THRESHOLDS, read_part
from clonelint.models.syntax.tree import Tree

if TYPE_CHECKING:
    from clonelint.models.clones.encoder import CloneEncoder
    from clonelint.models.clones.published import PublishedEncoder

MOST_NODES = 60_000  # that are read of a file, which is about 15,000 lines of code: it bounds the memory


class _Model:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    @cached_property
    def pair_threshold(self) -> float:
        """The similarity from which two programs, taken alone, count as clones."""
        return float(read_part(self.folder, THRESHOLDS, "pair_threshold")["pair_threshold"])


class TwoChannelModel(_Model):
    """The shipped kind."""

    @cached_property
    def thresholds(self) -> dict[str, Any]:
        bars = ("log_odds.rival", "log_odds.contender", "log_odds.clone")
        return read_part(self.folder, THRESHOLDS, "screen", "affinity", "judge", "pair_weights", *bars)

    def embed(self, tree: Tree) -> Embedding:
        return self._encoder.embed(tree.head(MOST_NODES))

    def similarities(self, python: Sequence[Embedding], java: Sequence[Embedding]) -> NDArray[np.float32]:
        """Of every Python program with every Java program. It is for evaluation: a scan holds no such matrix."""
        from clonelint.models.clones.similarity import cosines

        weights = self.thresholds["pair_weights"]
        return sum((weights[name] * matrix for name, matrix in cosines(python, java)), np.zeros((1, 1), np.float32))

    @cached_property
    def _encoder(self) -> "CloneEncoder":
        from clonelint.models.clones.encoder import CloneEncoder
        from clonelint.models.layers import Layers

        return CloneEncoder(Layers(self.folder))


class PublishedModel(_Model):
    """CLCD-I: one vector a file."""

    def embed(self, tree: Tree) -> Embedding:
        from clonelint.models.clones.units import parts_of

        whole = parts_of(tree)[0][0].place
        return Embedding.pack(narrowed(np.zeros(0)), [whole], [], vector=self._encoder.vector(tree.head(MOST_NODES)))

    def similarities(self, python: Sequence[Embedding], java: Sequence[Embedding]) -> NDArray[np.float32]:
        return minus_distances(vectors_of(python), vectors_of(java))

    @cached_property
    def _encoder(self) -> "PublishedEncoder":
        from clonelint.models.clones.published import PublishedEncoder

        return PublishedEncoder(self.folder)


CloneModel = TwoChannelModel | PublishedModel


def vectors_of(published: Sequence[Embedding]) -> NDArray[np.float64]:
    return np.array([embedding.arrays["vector"] for embedding in published], float)


def minus_distances(rows: NDArray[np.float64], columns: NDArray[np.float64]) -> NDArray[np.float32]:
    squares = np.square(rows).sum(1)[:, None] + np.square(columns).sum(1) - 2 * rows @ columns.T
    distances: NDArray[np.float32] = np.sqrt(np.maximum(squares, 0)).astype(np.float32)
    return -distances


def load_clone_model(folder: str | Path) -> CloneModel:
    kind = read_part(Path(folder), DESCRIPTION, "kind")["kind"]
    if kind not in ("two-channel", "published"):
        raise ClonelintError(f"{folder}: a model of the kind {kind!r} finds no clones")
    return PublishedModel(Path(folder)) if kind == "published" else TwoChannelModel(Path(folder))
