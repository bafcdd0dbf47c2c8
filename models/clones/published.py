"""CLCD-I as published, without torch: InferCode, then the tower that both sides of the Siamese network share."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from clonelint.models.folders import DESCRIPTION, read_part
from clonelint.models.layers import Floats, Layers, relu, softmax
from clonelint.models.syntax.tree import KIND_IDS, Tree
from clonelint.models.words import Name, split_name

KIND = "published"

Numbers = NDArray[np.int32]


class Nodes(NamedTuple):
    """A tree as InferCode reads it. Node 0 is the root."""

    kinds: Numbers  # [nodes]
    parents: Numbers  # [nodes - 1], from node 1 on
    rightness: Floats  # [nodes - 1]: 0 for a first child, 1 for a last, 0.5 for an only child
    words: Numbers  # [words], of all the nodes' tokens
    word_nodes: Numbers  # [words]


def token_words(token: str) -> Name:
    """A long string gives only its beginning."""
    return split_name(token[:60])[:6]


def nodes_of(tree: Tree, word_ids: Mapping[str, int], kinds: int) -> Nodes:
    """Words outside the vocabulary are left out, and a kind that is newer than the model counts as "other"."""
    parents = np.array(tree.parents[1:], np.int32)
    order = np.argsort(parents, kind="stable")
    place = np.empty_like(parents)
    place[order] = np.arange(len(parents)) - np.searchsorted(parents[order], parents[order])
    last_place = np.bincount(parents)[parents] - 1
    rightness = np.where(last_place > 0, place / np.maximum(last_place, 1), 0.5).astype(np.float32)
    known = [
        (word_ids[word], node)
        for node, token in enumerate(tree.tokens)
        if token
        for word in token_words(token)
        if word in word_ids
    ]
    words, word_nodes = np.array(known, np.int32).reshape(-1, 2).T
    node_kinds = np.array(tree.kinds, np.int32)
    node_kinds[node_kinds >= kinds] = KIND_IDS["other"]
    return Nodes(node_kinds, parents, rightness, words, word_nodes)


class PublishedEncoder:
    """Similarity is minus the Euclidean distance between two vectors."""

    def __init__(self, folder: Path) -> None:
        description = read_part(folder, DESCRIPTION, "words", "tower_layers")
        self._word_ids = {word: number for number, word in enumerate(description["words"])}
        self._layers, self._depth = Layers(folder), description["tower_layers"]
        self._kinds, self._words = self._layers["infercode.kinds.weight"], self._layers["infercode.words.weight"]

    def vector(self, tree: Tree) -> Floats:
        vector = self._infercode(nodes_of(tree, self._word_ids, len(self._kinds)))
        for layer in range(self._depth):
            vector = self._layers.linear(f"siamese.layers.{layer}", relu(vector) if layer else vector)
        return vector

    def _infercode(self, nodes: Nodes) -> Floats:
        top = self._kinds[nodes.kinds]  # [nodes, width]
        np.add.at(top, nodes.word_nodes, self._words[nodes.words])
        left, right = np.zeros_like(top), np.zeros_like(top)
        np.add.at(left, nodes.parents, top[1:] * (1 - nodes.rightness[:, None]))
        np.add.at(right, nodes.parents, top[1:] * nodes.rightness[:, None])
        layers = self._layers
        states = np.tanh(layers.linear("infercode.convolution", np.hstack([top, left, right])))  # equation 1
        pooled = softmax(states @ layers["infercode.attention"]) @ states  # equations 2 and 3
        return np.asarray((pooled - layers["infercode.mean"]) / layers["infercode.deviation"], np.float32)
