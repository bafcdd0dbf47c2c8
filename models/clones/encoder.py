"""One tower of the shipped Siamese model: a tree encoder for a file's shape, and weighted terms for its words."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from clonelint.models.clones.embedding import BLIND_WIDTH, NAMED_WIDTH, Embedding, narrowed
from clonelint.models.clones.network import encode
from clonelint.models.clones.nodes import nodes_of
from clonelint.models.clones.terms import CHANNEL_SHIFT, COMMENTS, SHAPES, Terms, terms_of
from clonelint.models.clones.tree_input import tree_input
from clonelint.models.clones.units import LEAST_LOGIC, parts_of
from clonelint.models.layers import Floats, Ints, Layers
from clonelint.models.syntax.tree import Tree

_TITLE_WEIGHT = 2
_THIRD = BLIND_WIDTH // 3


class _Weighted(NamedTuple):
    """Each span's distinct terms, sorted by span and then by key."""

    spans: Ints
    keys: NDArray[np.uint32]
    weights: Floats
    borrowed: NDArray[np.bool_]
    titles: Floats  # a term's weight in the names of classes and functions, by how much of the span they cover


class CloneEncoder:
    def __init__(self, layers: Layers) -> None:
        """Beside the network's, it has the known `tokens`, and the common `terms` with their `term_weights`."""
        self._layers, self._tokens = layers, layers["tokens"]
        self._terms, self._weights = layers["terms"], layers.stored("term_weights")

    def embed(self, tree: Tree) -> Embedding:
        nodes, (units, functions) = nodes_of(tree), parts_of(tree)
        spans = [unit.span for unit in units]
        vectors = encode(self._layers, tree_input(nodes, self._tokens, [*spans, *(part.span for part in functions)]))
        terms = self._weighted(terms_of(tree, nodes), spans)
        sketches = _sketches(terms, vectors[: len(units)])
        return Embedding.pack(
            narrowed(sketches if units[0].place.logic >= LEAST_LOGIC else sketches[:0]),
            [unit.place for unit in units],
            [function.place for function in functions],
            unit_spans=np.array(spans, np.int32),
            tree_vectors=vectors[: len(units)].astype(np.float16),
            function_starts=np.array([function.span[0] for function in functions], np.int32),
            function_vectors=narrowed(vectors[len(units) :]),
            term_starts=np.searchsorted(terms.spans, np.arange(len(units) + 1)),
            keys=terms.keys,
            weights=terms.weights.astype(np.float16),
            borrowed=terms.borrowed,
            titles=terms.titles.astype(np.float16),
        )

    def _weighted(self, terms: Terms, spans: Sequence[tuple[int, int]]) -> _Weighted:
        keys, numbers = np.unique(terms.keys, return_inverse=True)
        found = np.searchsorted(self._terms, keys) % len(self._terms)
        rarity = np.where(self._terms[found] == keys, self._weights[found], 1).astype(np.float32)
        borrowed = np.bincount(numbers, terms.borrowed, len(keys)) > 0
        order = np.argsort(terms.nodes, kind="stable")
        numbers, bounds = numbers[order], np.searchsorted(terms.nodes[order], spans).tolist()
        members = np.concatenate([span << 32 | numbers[start:stop] for span, (start, stop) in enumerate(bounds)])
        titled = terms.titled[order]
        covered = np.concatenate(
            [titled[start:stop] / (b - a) for (start, stop), (a, b) in zip(bounds, spans, strict=True)]
        )
        members, member, counts = np.unique(members, return_inverse=True, return_counts=True)
        numbers = members & 0xFFFFFFFF
        weights = rarity[numbers] * (1 + np.log(counts) / 2).astype(np.float32)
        titles = rarity[numbers] * np.sqrt(np.minimum(np.bincount(member, covered, len(members)), 1), dtype=np.float32)
        return _Weighted(members >> 32, keys[numbers], weights, borrowed[numbers], titles)


def _sketches(terms: _Weighted, tree_vectors: Floats) -> Floats:
    channels, rows = terms.keys >> CHANNEL_SHIFT, len(tree_vectors)
    prominence = np.where(channels == COMMENTS, 0.5, 1) * terms.weights + _TITLE_WEIGHT * terms.titles
    named = _sketch(terms, (channels != SHAPES) * prominence, rows, NAMED_WIDTH)
    shapes = _sketch(terms, (channels == SHAPES) * terms.weights, rows, _THIRD)
    borrowed = _sketch(terms, terms.borrowed * terms.weights, rows, _THIRD)
    trees = np.zeros((rows, _THIRD), np.float32)
    trees[:, : tree_vectors.shape[1]] = tree_vectors[:, :_THIRD]
    return np.hstack([named, np.hstack([shapes, borrowed, trees]) / np.float32(3**0.5)])


def _sketch(terms: _Weighted, weights: NDArray[Any], rows: int, width: int) -> Floats:
    """Feature hashing: each term adds to one component, with a sign, so that cosines are roughly kept."""
    signed = weights * (1 - 2 * (terms.keys >> 16 & 1).astype(np.float32))
    sums = np.bincount(terms.spans * width + terms.keys % width, signed, rows * width).reshape(rows, width)
    sketch: Floats = (sums / np.sqrt(np.square(sums).sum(1, keepdims=True) + 1)).astype(np.float32)
    return sketch
