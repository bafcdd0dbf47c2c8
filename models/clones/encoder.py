"""One tower of the shipped Siamese model: a tree network for a file's shape, and weighted terms for its words."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from clonelint.models.clones.embedding import BLIND_WIDTH, NAMED_WIDTH, TERM, Embedding, Place, Unit, narrowed
from clonelint.models.clones.network import encode
from clonelint.models.clones.nodes import nodes_of
from clonelint.models.clones.terms import CHANNEL_SHIFT, COMMENTS, SHAPES, TITLES, Keys, Terms, channels_of, terms_of
from clonelint.models.clones.tree_input import tree_input
from clonelint.models.layers import Floats, Ints, Layers
from clonelint.models.syntax.tree import Tree

_COMMENT_WEIGHT, _TITLE_WEIGHT = 0.5, 2  # in a sketch
_THIRD = BLIND_WIDTH // 3
_CUTS = np.array([COMMENTS, SHAPES], np.uint32) << CHANNEL_SHIFT

Weights = NDArray[np.float64]


class File(NamedTuple):
    tree: Tree
    units: Sequence[Place]
    functions: Sequence[Place]


class CloneEncoder:
    def __init__(self, layers: Layers) -> None:
        """Beside the network's, it has the known `tokens`, and the common `terms` with their `term_weights`."""
        self._layers, self._terms, self._weights = layers, layers["terms"], layers.stored("term_weights")

    def embed(self, files: Sequence[File]) -> list[Embedding]:
        """Each stage takes them all in turn. No file's result depends on the others."""
        nodes = [nodes_of(file.tree) for file in files]
        inputs = [
            tree_input(own, self._layers["tokens"], [place.span for place in (*file.units, *file.functions)])
            for file, own in zip(files, nodes, strict=True)
        ]
        vectors = [encode(self._layers, one) for one in inputs]
        terms = list(map(terms_of, (file.tree for file in files), nodes))
        return list(map(self._embedding, files, terms, vectors))

    def _embedding(self, file: File, terms: Terms, vectors: Floats) -> Embedding:
        _, units, functions = file
        sketches, embedded = zip(*self._units(terms, units, vectors), strict=True)
        return Embedding(embedded, b"".join(sketches), vectors[0].tobytes()).having(functions, vectors[len(units) :])

    def _units(self, terms: Terms, places: Sequence[Place], vectors: Floats) -> Iterator[tuple[bytes, Unit]]:
        distinct, numbers = _numbered(terms.keys)
        found = self._terms[:-1].searchsorted(distinct)
        rarities = np.where(self._terms[found] == distinct, self._weights[found], 1).astype(float)
        for place, vector in zip(places, vectors, strict=False):
            start, stop = place.span
            inside = ((start <= terms.nodes) & (terms.nodes < stop)).nonzero() if start else slice(None)
            own = numbers[inside]
            (present,) = (counts := np.bincount(own)).nonzero()
            borrowed, covered = (np.bincount(own, column[inside])[present] for column in (terms.borrowed, terms.titled))
            keys, rarity = distinct[present], rarities[present]
            weights = rarity * _damped(counts[present])
            # A word in the names of classes and functions weighs by how much of the unit they cover.
            titles = rarity * np.sqrt(np.minimum(covered / place.nodes, 1))

            comments, shapes = keys.searchsorted(_CUTS)
            signs = np.where(keys & 1 << 16, -1.0, 1.0)
            stressed = signs * (weights + _TITLE_WEIGHT * titles)
            stressed[comments:shapes] *= _COMMENT_WEIGHT
            blind = np.zeros((3, _THIRD))
            blind[0] = _sketch(keys[shapes:], stressed[shapes:], _THIRD)
            blind[1] = _sketch(keys[:comments], (signs * rarity)[:comments] * _damped(borrowed[:comments]), _THIRD)
            blind[2, : len(vector)] = vector[:_THIRD]
            sketch = np.concatenate([_sketch(keys[:shapes], stressed[:shapes], NAMED_WIDTH), blind.ravel() / 3**0.5])

            (titled,) = covered.nonzero()
            stored = np.empty(len(keys) + len(titled), TERM)
            stored["key"] = keys = np.concatenate([keys, keys[titled] + (TITLES << CHANNEL_SHIFT)])
            stored["weight"] = weights = np.concatenate([weights, titles[titled]])
            squares = np.bincount(channels_of(keys), weights * weights, TITLES + 1).round(3).tolist()
            yield narrowed(sketch), Unit(place, squares, stored)


def _numbered(keys: Keys) -> tuple[Keys, Ints]:
    """As `np.unique` with the inverse, which sorts indexes and is slower."""
    ordered = np.sort(keys.astype(np.int64) << 31 | np.arange(len(keys)))
    rising, is_first = (ordered >> 31).astype(np.uint32), np.ones(len(keys), bool)
    is_first[1:] = rising[1:] != rising[:-1]
    numbers = np.empty_like(ordered)
    numbers[ordered & (1 << 31) - 1] = is_first.cumsum() - 1
    return rising[is_first], numbers


def _damped(counts: NDArray[Any]) -> Weights:
    return np.asarray(np.log(np.maximum(counts, 1)) / 2 + (counts > 0))


def _sketch(keys: Keys, weights: Weights, width: int) -> Weights:
    """Feature hashing: each term adds to one component, with a sign, so that cosines are roughly kept."""
    sums = np.bincount(keys % width, weights, width)
    return np.divide(sums, (sums @ sums + 1) ** 0.5)
