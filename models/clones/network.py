"""The tree encoder in numpy. `train/clones/tree_encoder.py` is the same network in torch, and explains it."""

import numpy as np

from clonelint.models.clones.tree_input import TreeInput
from clonelint.models.layers import Floats, Ints, Layers, relu, standardised

_GATHERED = 3  # of a group's rows; most groups have no more


def encode(layers: Layers, tree: TreeInput) -> Floats:
    """A unit vector for each span, (spans, dimensions)."""
    inner, inner_sides, leaves, leaf_sides, spans = tree
    h, leaf = (
        layers["label.weight"][nodes[:, 0]] + layers["role.weight"][nodes[:, 1]] + layers["token.weight"][nodes[:, 2]]
        for nodes in (inner, leaves)
    )
    children, leaf_children = _Sums(inner[:, 3], len(h), inner_sides), _Sums(leaves[:, 3], len(h), leaf_sides)
    from_leaves = leaf_children(leaf)
    for depth in range(layers.count("convolutions")):
        window = np.hstack([h, children(h) + from_leaves])
        h = layers.norm(f"norms.{depth}", h + relu(layers.linear(f"convolutions.{depth}", window)))
        if depth == 0 and len(leaf):
            _, variables, counts = np.unique(leaves[:, 4], return_inverse=True, return_counts=True)
            means = _Sums(variables, len(counts), (1 / counts[variables, None]).astype(np.float32))
            from_leaves += leaf_children(means(relu(layers.linear("link", h)[leaves[:, 3]] + leaf))[variables])

    weights = np.exp(3 * np.tanh(layers.linear("attention", h) / 3))
    totals = _Sums(inner[:, 4], 2 * len(spans) + 1, weights)(relu(layers.linear("value", h))).cumsum(0, np.float64)
    pooled = np.sqrt(relu((totals[spans[:, 1]] - totals[spans[:, 0]]).astype(np.float32)) + np.float32(0.1))
    vectors = layers.linear("project", standardised(pooled))
    return np.asarray(vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-12))


class _Sums:
    """Weighted sums of rows by group, as matrix products: numpy's own scatter is many times slower.

    Groups of like size are padded to one size, so each product is a batch of small ones.
    """

    def __init__(self, groups: Ints, count: int, weights: Floats) -> None:
        """`weights` is (rows, sums for each group)."""
        order, sizes = np.argsort(groups, kind="stable"), np.bincount(groups, minlength=count)
        starts, self._shape = np.cumsum(sizes) - sizes, (count, weights.shape[1])
        self._batches: list[tuple[Ints, Ints, Floats]] = []
        least, most = 0, _GATHERED
        while least < sizes.max():
            chosen = np.flatnonzero((least < sizes) & (sizes <= most))
            at = np.arange(sizes[chosen].max(initial=0))
            real = at < sizes[chosen, None]
            rows = order[starts[chosen, None] + at * real]
            self._batches.append((chosen, rows, np.ascontiguousarray((weights[rows] * real[..., None]).mT)))
            least, most = most, 4 * most

    def __call__(self, x: Floats) -> Floats:
        sums = np.zeros((*self._shape, x.shape[1]), np.float32)
        for chosen, rows, weights in self._batches:
            sums[chosen] = weights @ x[rows]
        return sums.reshape(len(sums), -1)
