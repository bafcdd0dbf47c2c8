"""The two kinds of Siamese model. Each turns a file into an embedding, and compares those."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import compress
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from clonelint.models.clones.embedding import TERM, Embedding, Unit, vectors_of
from clonelint.models.clones.encoder import CloneEncoder, File
from clonelint.models.clones.units import LEAST_LOGIC, parts_of
from clonelint.models.errors import ClonelintError
from clonelint.models.folders import DESCRIPTION, THRESHOLDS, read_part
from clonelint.models.layers import Floats, Layers
from clonelint.models.syntax.tree import Tree

if TYPE_CHECKING:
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

    def embed(self, tree: Tree, least_logic: int = LEAST_LOGIC) -> Embedding:
        """It is empty for a file that holds only data."""
        return self.embed_all([tree], least_logic)[0]

    def embed_all(self, trees: Sequence[Tree], least_logic: int = LEAST_LOGIC) -> list[Embedding]:
        files = [File(head, *parts_of(head)) for head in (tree.head(MOST_NODES) for tree in trees)]
        has_logic = [file.units[0].logic >= least_logic for file in files]
        embedded = iter(self._encoder.embed(list(compress(files, has_logic))) if any(has_logic) else ())
        return [next(embedded) if one else Embedding() for one in has_logic]

    def cosines(self, python: Iterable[Tree], java: Iterable[Tree]) -> Iterator[tuple[str, Floats]]:
        """Of every Python program with every Java program, by channel. A scan holds no such matrix."""
        from clonelint.models.clones.similarity import cosines

        return cosines(*([self.embed(tree, least_logic=0) for tree in side] for side in (python, java)))

    def similarities(self, python: Iterable[Tree], java: Iterable[Tree]) -> Floats:
        weights = self.thresholds["pair_weights"]
        return np.asarray(sum(weights[name] * matrix for name, matrix in self.cosines(python, java)))

    @cached_property
    def _encoder(self) -> CloneEncoder:
        return CloneEncoder(Layers(self.folder))


class PublishedModel(_Model):
    """CLCD-I: one vector a file."""

    def embed(self, tree: Tree) -> Embedding:
        whole = Unit(parts_of(tree)[0][0], [], np.empty(0, TERM))
        return Embedding([whole], vector=self._encoder.vector(tree.head(MOST_NODES)).tobytes())

    def embed_all(self, trees: Sequence[Tree]) -> list[Embedding]:
        return list(map(self.embed, trees))

    def similarities(self, python: Iterable[Tree], java: Iterable[Tree]) -> Floats:
        return minus_distances(*(vectors_of(list(map(self.embed, side))).astype(float) for side in (python, java)))

    @cached_property
    def _encoder(self) -> "PublishedEncoder":
        from clonelint.models.clones.published import PublishedEncoder

        return PublishedEncoder(self.folder)


CloneModel = TwoChannelModel | PublishedModel


def minus_distances(rows: NDArray[np.float64], columns: NDArray[np.float64]) -> Floats:
    squares = np.square(rows).sum(1)[:, None] + np.square(columns).sum(1) - 2 * rows @ columns.T
    return np.asarray(-np.sqrt(np.maximum(squares, 0)), np.float32)


def load_clone_model(folder: str | Path) -> CloneModel:
    kind = read_part(Path(folder), DESCRIPTION, "kind")["kind"]
    if kind not in ("two-channel", "published"):
        raise ClonelintError(f"{folder}: a model of the kind {kind!r} finds no clones")
    return PublishedModel(Path(folder)) if kind == "published" else TwoChannelModel(Path(folder))
