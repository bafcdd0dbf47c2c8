"""The tree encoder in numpy. `train/clones/tree_encoder.py` is the same network in torch, and explains it."""

import math
from functools import reduce
from operator import iadd

import numpy as np

from clonelint.models.clones.tree_input import TreeInput
from clonelint.models.layers import Floats, Ints, Layers, relu, standardised

_GATHERED = 2  # of a group's rows; most groups have no more
_DENSE = 12_000  # groups times rows, up to which one plain matrix is quicker than gathering
_TABLES = ("label.weight", "role.weight", "token.weight")


def encode(layers: Layers, tree: TreeInput) -> Floats:
    """A unit vector for each span, (spans, dimensions)."""
    inner, inner_sides, leaves, leaf_sides, spans = tree
    h, leaf = (
        reduce(iadd, (layers[table].take(nodes[:, column], 0) for column, table in enumerate(_TABLES)))
        for nodes in (inner, leaves)
    )
    children, leaf_children = _Sums(inner[:, 3], len(h), inner_sides), _Sums(leaves[:, 3], len(h), leaf_sides)
    from_leaves = leaf_children(leaf)
    for depth in range(layers.count("convolutions")):
        around = children(h)
        around += from_leaves
        window = np.concatenate([h, around], 1)
        h += relu(layers.linear(f"convolutions.{depth}", window))
        h = layers.norm(f"norms.{depth}", h)
        if depth == 0 and len(leaf):
            uses = np.bincount(leaves[:, 4])
            variables, counts = ((uses > 0).cumsum() - 1)[leaves[:, 4]], uses[uses > 0]
            means = _Sums(variables, len(counts), (1 / counts[variables, None]).astype(np.float32))
            leaf += layers.linear("link", h).take(leaves[:, 3], 0)
            from_leaves += leaf_children(means(relu(leaf)).take(variables, 0))

    weights = np.exp(3 * np.tanh(layers.linear("attention", h) / 3))
    totals = _Sums(inner[:, 4], 2 * len(spans) + 1, weights)(relu(layers.linear("value", h))).cumsum(0, np.float64)
    pooled = np.sqrt(relu((totals[spans[:, 1]] - totals[spans[:, 0]]).astype(np.float32)) + np.float32(0.1))
    vectors = layers.linear("project", standardised(pooled))
    return np.asarray(vectors / np.maximum(np.sqrt(np.square(vectors).sum(1, keepdims=True)), 1e-12))


class _Sums:
    """Weighted sums of rows by group, as matrix products: numpy's own scatter is many times slower.

    Groups of like size are padded to one size, so each product is a batch of small ones.
    """

    def __init__(self, groups: Ints, count: int, weights: Floats) -> None:
        """`weights` is (rows, sums for each group)."""
        self._shape, self._matrix = (count, weights.shape[1]), None
        if count * len(groups) <= _DENSE:
            self._matrix = np.zeros((*self._shape, len(groups)), np.float32)
            self._matrix[groups, :, np.arange(len(groups))] = weights
            return
        order, sizes = groups.argsort(kind="stable"), np.bincount(groups, minlength=count)
        self._batches: list[tuple[Ints, Ints, Floats]] = []
        starts, least, most = sizes.cumsum() - sizes, 0, _GATHERED
        largest = sizes.max()
        while least < largest:
            (chosen,) = ((least < sizes) & (sizes <= most)).nonzero()
            at = np.arange(sizes[chosen].max(initial=0))
            real = at < sizes[chosen, None]
            rows = order[starts[chosen, None] + at * real]
            self._batches.append((chosen, rows, np.ascontiguousarray((weights.take(rows, 0) * real[..., None]).mT)))
            least, most = most, 4 * most

    def __call__(self, x: Floats) -> Floats:
        if self._matrix is not None:
            return (self._matrix.reshape(math.prod(self._shape), len(x)) @ x).reshape(self._shape[0], -1)
        sums = np.zeros((*self._shape, x.shape[1]), np.float32)
        for chosen, rows, weights in self._batches:
            sums[chosen] = weights @ x.take(rows, 0)
        return sums.reshape(len(sums), -1)
