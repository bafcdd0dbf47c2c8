"""Exact cosines between whole programs, channel by channel, for measuring the shipped kind of model on contests."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from clonelint.models.clones.embedding import Embedding
from clonelint.models.clones.terms import CHANNEL_SHIFT, CHANNELS

_TERMS_AT_A_TIME = 2048
_DENSE_FROM = 400  # pairs that share a term; for fewer, adding them one by one beats a matrix product


def cosines(python: Sequence[Embedding], java: Sequence[Embedding]) -> Iterator[tuple[str, NDArray[np.float32]]]:
    """For the tree encoder and for each channel of terms, a Python-by-Java matrix."""
    yield "tree", np.array([e.tree_vector(0) for e in python]) @ np.array([e.tree_vector(0) for e in java]).T
    for channel, name in enumerate(CHANNELS):
        left, right = _Postings(python, channel), _Postings(java, channel)
        shared, in_left, in_right = np.intersect1d(left.keys, right.keys, assume_unique=True, return_indices=True)
        common = left.counts[in_left] * right.counts[in_right] >= _DENSE_FROM
        matrix = np.zeros((len(python), len(java)), np.float32)
        for one, other in zip(in_left[~common], in_right[~common], strict=True):
            (files, weights), (other_files, other_weights) = left.of(one), right.of(other)
            matrix[files[:, None], other_files] += weights[:, None] * other_weights
        for terms in np.array_split(np.flatnonzero(common), len(shared[common]) // _TERMS_AT_A_TIME + 1):
            matrix += left.dense(in_left[terms]).T @ right.dense(in_right[terms])
        yield name, matrix


class _Postings:
    """By term: the files that hold it, and its weight in each."""

    def __init__(self, embeddings: Sequence[Embedding], channel: int) -> None:
        keys, weights = [], []
        for terms in (embedding.terms(0) for embedding in embeddings):
            own = terms.keys >> CHANNEL_SHIFT == channel
            keys.append(terms.keys[own])
            weights.append(terms.weights[own] / np.sqrt(np.square(terms.weights[own]).sum() + 1))
        order = np.argsort(np.concatenate(keys), kind="stable")
        self.keys, self._starts, self.counts = np.unique(np.concatenate(keys)[order], True, return_counts=True)
        self._files = np.repeat(np.arange(len(keys)), list(map(len, keys)))[order]
        self._weights, self._size = np.concatenate(weights)[order], len(keys)

    def of(self, term: int) -> tuple[NDArray[np.intp], NDArray[np.float32]]:
        own = slice(self._starts[term], self._starts[term] + self.counts[term])
        return self._files[own], self._weights[own]

    def dense(self, terms: NDArray[np.intp]) -> NDArray[np.float32]:
        table = np.zeros((len(terms), self._size), np.float32)
        for row, term in zip(table, terms, strict=True):
            files, weights = self.of(term)
            row[files] = weights
        return table
