"""One tower of the shipped Siamese model: a tree network for a file's shape, and weighted terms for its words."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from clonelint.models.clones.embedding import BLIND_WIDTH, NAMED_WIDTH, TERM, Embedding, Place, Unit, narrowed
from clonelint.models.clones.network import encode
from clonelint.models.clones.nodes import nodes_of
from clonelint.models.clones.terms import CHANNEL_SHIFT, COMMENTS, SHAPES, TITLES, Keys, Terms, channels_of, terms_of
from clonelint.models.clones.tree_input import tree_input
from clonelint.models.layers import Floats, Layers
from clonelint.models.syntax.tree import Tree

_COMMENT_WEIGHT, _TITLE_WEIGHT = 0.5, 2  # in a sketch
_THIRD = BLIND_WIDTH // 3
_CUTS = np.array([COMMENTS, SHAPES], np.uint32) << CHANNEL_SHIFT

Weights = NDArray[np.float64]


class CloneEncoder:
    def __init__(self, layers: Layers) -> None:
        """Beside the network's, it has the known `tokens`, and the common `terms` with their `term_weights`."""
        self._layers, self._terms, self._weights = layers, layers["terms"], layers["term_weights"]

    def embed(self, tree: Tree, units: Sequence[Place], functions: Sequence[Place]) -> Embedding:
        nodes, spans = nodes_of(tree), [place.span for place in (*units, *functions)]
        vectors = encode(self._layers, tree_input(nodes, self._layers["tokens"], spans))
        terms = terms_of(tree, nodes)
        sketches, embedded = zip(*(self._unit(terms, *both) for both in zip(units, vectors, strict=False)), strict=True)
        return Embedding(embedded, functions, b"".join(sketches), vectors[0].tobytes(), narrowed(vectors[len(units) :]))

    def _unit(self, terms: Terms, place: Place, vector: Floats) -> tuple[bytes, Unit]:
        start, stop = place.span
        inside = (start <= terms.nodes) & (terms.nodes < stop)
        keys, weights = self._weighted(terms.keys[inside])
        # A word in the names of classes and functions weighs by how much of the unit they cover.
        titled = (inside & (terms.titled > 0)).nonzero()
        titles, numbers = np.unique(terms.keys[titled], return_inverse=True)
        prominence = self._rarity(titles) * np.sqrt(
            np.minimum(np.bincount(numbers, terms.titled[titled]) / place.nodes, 1)
        )

        comments, shapes = keys.searchsorted(_CUTS)
        stressed = weights[:comments], _COMMENT_WEIGHT * weights[comments:shapes], _TITLE_WEIGHT * prominence
        named = _sketch(np.concatenate([keys[:shapes], titles]), np.concatenate(stressed), NAMED_WIDTH)
        blind = np.zeros((3, _THIRD))
        blind[0] = _sketch(keys[shapes:], weights[shapes:], _THIRD)
        blind[1] = _sketch(*self._weighted(terms.keys[inside & terms.borrowed]), _THIRD)
        blind[2, : len(vector)] = vector[:_THIRD]

        stored = np.empty(len(keys) + len(titles), TERM)
        stored["key"] = keys = np.concatenate([keys, titles + (TITLES << CHANNEL_SHIFT)])
        stored["weight"] = weights = np.concatenate([weights, prominence])
        squares = np.bincount(channels_of(keys), weights * weights, TITLES + 1).round(3).tolist()
        return narrowed(np.concatenate([named, blind.ravel() / 3**0.5])), Unit(place, squares, stored)

    def _weighted(self, keys: Keys) -> tuple[Keys, Weights]:
        keys, counts = np.unique(keys, return_counts=True)
        return keys, self._rarity(keys) * (1 + np.log(counts) / 2)

    def _rarity(self, keys: Keys) -> Floats:
        found = self._terms[:-1].searchsorted(keys)
        return np.where(self._terms[found] == keys, self._weights[found], 1)


def _sketch(keys: Keys, weights: Weights, width: int) -> Weights:
    """Feature hashing: each term adds to one component, with a sign, so that cosines are roughly kept."""
    sums = np.bincount(keys % width, np.where(keys & 1 << 16, -weights, weights), width)
    return np.divide(sums, (sums @ sums + 1) ** 0.5)
