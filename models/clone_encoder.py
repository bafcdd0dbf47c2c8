"""One tower of the shipped Siamese model: a tree encoder for a file's shape, and weighted terms for its words."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from clonelint.models.clone_embedding import BLIND_WIDTH, NAMED_WIDTH, Embedding, narrowed
from clonelint.models.clone_nodes import Ints, nodes_of
from clonelint.models.clone_terms import CHANNEL_SHIFT, COMMENTS, SHAPES, Terms, terms_of
from clonelint.models.clone_units import parts_of
from clonelint.models.tree import Tree
from clonelint.models.tree_input import tree_input

Floats = NDArray[np.float32]

_FUNCTION_WIDTH = 128  # of each term sketch of a function
_BORROWED_WIDTH, _SHAPE_WIDTH = 128, 128


class _Weighted(NamedTuple):
    """Each span's distinct terms, sorted by span and then by key."""

    spans: Ints
    keys: NDArray[np.uint32]
    weights: Floats
    borrowed: NDArray[np.bool_]


class CloneEncoder:
    def __init__(self, tables: Mapping[str, NDArray[Any]], network: Callable[..., Sequence[Floats]]) -> None:
        """`tables` has the known `tokens`, and the common `terms` with their `term_weights`."""
        self._tokens, self._terms, self._weights = (tables[name] for name in ("tokens", "terms", "term_weights"))
        self._network = network

    def embed(self, tree: Tree) -> bytes:
        nodes, (units, functions) = nodes_of(tree), parts_of(tree)
        spans = [part.span for part in (*units, *functions)]
        (vectors,) = self._network(*tree_input(nodes, self._tokens, spans))
        terms = self._weighted(terms_of(tree, nodes), spans)
        channels = terms.keys >> CHANNEL_SHIFT
        is_shape = channels == SHAPES
        named = _sketch(terms, ~is_shape * np.where(channels == COMMENTS, 0.5, 1), len(spans), NAMED_WIDTH)
        shapes = _sketch(terms, is_shape, len(spans), _SHAPE_WIDTH)
        borrowed = _sketch(terms, terms.borrowed, len(spans), _BORROWED_WIDTH)
        blind = np.zeros((len(spans), BLIND_WIDTH), np.float32)
        blind[:, : _SHAPE_WIDTH + _BORROWED_WIDTH + vectors.shape[1]] = np.hstack([shapes, borrowed, vectors]) / 3**0.5
        sketches = narrowed(np.hstack([named, blind]))
        starts = np.searchsorted(terms.spans, np.arange(len(units) + 1))
        return Embedding.pack(
            sketches[: len(units)],
            [part.place for part in units],
            [part.place for part in functions],
            term_starts=starts,
            keys=terms.keys[: starts[-1]],
            weights=terms.weights[: starts[-1]].astype(np.float16),
            borrowed=terms.borrowed[: starts[-1]],
            tree_vectors=vectors[: len(units)].astype(np.float16),
            function_sketches=sketches[len(units) :],
            unit_spans=np.array(spans[: len(units)], np.int32),
            function_starts=np.array([start for start, _ in spans[len(units) :]], np.int32),
        )

    def _weighted(self, terms: Terms, spans: Sequence[tuple[int, int]]) -> _Weighted:
        keys, numbers = np.unique(terms.keys, return_inverse=True)
        found = np.searchsorted(self._terms, keys) % len(self._terms)
        rarity = np.where(self._terms[found] == keys, self._weights[found], 1).astype(np.float32)
        borrowed = np.bincount(numbers, terms.borrowed, len(keys)) > 0
        order = np.argsort(terms.nodes, kind="stable")
        numbers, bounds = numbers[order], np.searchsorted(terms.nodes[order], spans).tolist()
        members = np.concatenate([span << 32 | numbers[start:stop] for span, (start, stop) in enumerate(bounds)])
        members, counts = np.unique(members, return_counts=True)
        numbers = members & 0xFFFFFFFF
        weights = rarity[numbers] * (1 + 0.5 * np.log(counts, dtype=np.float32))
        return _Weighted(members >> 32, keys[numbers], weights, borrowed[numbers])


def _sketch(terms: _Weighted, factors: NDArray[Any], rows: int, width: int) -> Floats:
    """Feature hashing: each term adds to one component, with a sign, so that cosines are roughly kept."""
    signed = terms.weights * factors * (1 - 2 * (terms.keys >> 16 & 1).astype(np.float32))
    sums = np.bincount(terms.spans * width + terms.keys % width, signed, rows * width).reshape(rows, width)
    sketch: Floats = (sums / np.sqrt(np.square(sums).sum(1, keepdims=True) + 1)).astype(np.float32)
    return sketch
