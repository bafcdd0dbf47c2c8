"""A tree as the tree encoder reads it. Half of all nodes are leaves, which need no convolution, so they stand apart."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from clonelint.models.clones.nodes import Nodes
from clonelint.models.layers import Ints


class TreeInput(NamedTuple):
    inner: Ints  # (inner nodes, 5): label, role, token, parent among the inner nodes, segment
    inner_sides: NDArray[np.float32]  # (inner nodes, 2): how far left and how far right it stands among its siblings
    leaves: Ints  # (leaves, 5): label, role, token, parent, and the first leaf with the same variable
    leaf_sides: NDArray[np.float32]
    spans: Ints  # (spans, 2): the segment before each span's first, and its last


def tree_input(nodes: Nodes, known_tokens: Ints, spans: Sequence[tuple[int, int]]) -> TreeInput:
    """Each span of nodes gets a vector. Their ends cut the nodes into segments, so that nested spans share sums."""
    size = len(nodes.labels)
    is_inner = nodes.child_counts > 0
    is_inner[0] = True
    inner_index = np.cumsum(is_inner) - 1
    siblings = nodes.child_counts[nodes.parents]
    right = np.where(siblings > 1, nodes.ranks / np.maximum(siblings - 1, 1), 0.5)
    sides = np.stack([1 - right, right], 1).astype(np.float32)
    sides[0] = 0
    tokens = np.searchsorted(known_tokens, nodes.tokens) % len(known_tokens)
    tokens *= known_tokens[tokens] == nodes.tokens
    columns = np.stack([nodes.labels, nodes.roles, tokens, inner_index[nodes.parents], np.zeros(size, np.int64)], 1)
    cuts = np.array(sorted({end for span in spans for end in span}))  # np.unique would import numpy.ma
    inner, leaves = columns[is_inner], columns[~is_inner]
    inner[:, 4] = np.searchsorted(cuts, np.flatnonzero(is_inner), side="right")
    variables, first = nodes.variables[~is_inner], np.full(size, size)
    np.minimum.at(first, variables, np.arange(len(leaves)))
    leaves[:, 4] = first[variables]
    return TreeInput(inner, sides[is_inner], leaves, sides[~is_inner], np.searchsorted(cuts, spans))
