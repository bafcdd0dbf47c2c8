"""A tree as arrays, one entry a node. Nothing in them depends on the names that the file declares."""

import re
import zlib
from itertools import compress, count
from typing import NamedTuple

import numpy as np

from clonelint.models.layers import Ints
from clonelint.models.memo import memo
from clonelint.models.syntax.tree import KIND_IDS, KINDS, Tree
from clonelint.models.words import split_text

ROLES = 3 * len(KINDS)
PLACEHOLDER = re.compile(r"\\.|%[-\d.]*[a-z]|\{\w*\}")  # or escape: the languages write both differently

_DECLARATIONS = frozenset(KIND_IDS[kind] for kind in ("class", "function", "parameter"))
_VARIABLES = frozenset(KIND_IDS[kind] for kind in ("name", "parameter", "field"))
_FUNCTION, _CALL, _NUMBER, _STRING = (KIND_IDS[kind] for kind in ("function", "call", "number", "string"))
_UNORDERED = np.isin(KINDS, ("file", "class", "function", "else", "try", "+", "*", "==", "!=", "and", "or", "&", "|"))
_SMALL_NUMBERS = {str(value): len(KINDS) + value for value in range(3)}


class Nodes(NamedTuple):
    labels: Ints  # the kind, with labels of their own for 0, 1, 2 and a call within the file
    roles: Ints  # the parent's kind, and whether the node is its first, second or a later child
    tokens: Ints  # a hash of a literal, or of the name of a callee from elsewhere; else 0
    parents: Ints  # the root is its own
    child_counts: Ints
    ranks: Ints  # among its siblings, from 0
    previous_sibling: Ints  # or 0
    variables: Ints  # the first node of the function that has the same variable; else the node itself
    previous_use: Ints  # of the same variable, or 0
    declared: frozenset[str]


LABELS = len(KINDS) + len(_SMALL_NUMBERS) + 1


def nodes_of(tree: Tree) -> Nodes:
    declared = set(compress(tree.tokens, map(_DECLARATIONS.__contains__, tree.kinds)))
    declared.update(aside.text for aside in tree.asides if aside.kind == "declared")
    size = len(tree.kinds)
    kinds, parents = np.frombuffer(bytes(tree.kinds), np.uint8).astype(np.int64), np.maximum(tree.parents, 0)
    labels, variables, (tokens, previous_use) = kinds.copy(), np.arange(size), np.zeros((2, size), np.int64)
    # Most nodes keep the defaults, and a memoryview sets one number faster than numpy does.
    label_of, token_of, variable_of, use_before = labels.data, tokens.data, variables.data, previous_use.data
    last_use: dict[str, int] = {}
    for node, kind, token in compress(zip(count(), tree.kinds, tree.tokens), tree.tokens):
        if kind in _VARIABLES:
            if before := last_use.get(token):
                use_before[node], variable_of[node] = before, variable_of[before]
            last_use[token] = node
        elif kind == _CALL and token in declared:
            label_of[node] = LABELS - 1
        elif kind == _NUMBER and token in _SMALL_NUMBERS:
            label_of[node] = _SMALL_NUMBERS[token]
        elif kind in (_CALL, _NUMBER, _STRING):
            token_of[node] = _hashed(token)
        elif kind == _FUNCTION:
            last_use = {}

    child_counts = np.bincount(parents[1:], minlength=size)
    by_parent = np.argsort(parents[1:], kind="stable") + 1
    ranks, previous_sibling = np.zeros(size, np.int64), np.zeros(size, np.int64)
    ranks[by_parent] = np.arange(size - 1) - (np.cumsum(child_counts) - child_counts)[parents[by_parent]]
    previous_sibling[by_parent[1:]] = by_parent[:-1] * (ranks[by_parent[1:]] > 0)
    roles = 3 * kinds[parents] + np.where(_UNORDERED[kinds[parents]], 0, np.minimum(ranks, 2))
    family = parents, child_counts, ranks, previous_sibling
    return Nodes(labels, roles, tokens, *family, variables, previous_use, frozenset(declared))


@memo(1 << 14)
def _hashed(token: str) -> int:
    """`Case #%d: ` and `Case #{}:` are alike, and so are `toLowerCase` and `to_lower_case`."""
    words = split_text(PLACEHOLDER.sub(" ", token[:80]))[:3]
    return zlib.crc32((" ".join(words) or token[:3]).encode(errors="replace")) or 1
