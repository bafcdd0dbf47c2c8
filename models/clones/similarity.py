"""Exact cosines between whole programs, channel by channel, for measuring the shipped kind of model on contests."""

from collections.abc import Iterator, Sequence

import numpy as np

from clonelint.models.clones.embedding import Embedding, vectors_of
from clonelint.models.clones.terms import CHANNELS, TITLES, Keys, channels_of
from clonelint.models.layers import Floats, Ints


def cosines(rows: Sequence[Embedding], columns: Sequence[Embedding]) -> Iterator[tuple[str, Floats]]:
    """A matrix for the tree network, and one for each channel of terms."""
    yield "tree", vectors_of(rows) @ vectors_of(columns).T
    for channel, name in enumerate(CHANNELS[:TITLES]):
        keys, files, weights = map(np.concatenate, zip(*_postings(columns, channel), strict=True))
        order = keys.argsort(kind="stable")
        keys, files, weights = keys[order], files[order], weights[order]
        matrix = np.zeros((len(rows), len(columns)), np.float32)
        for row, (own, _, own_weights) in zip(matrix, _postings(rows, channel), strict=True):
            starts, stops = keys.searchsorted(own), keys.searchsorted(own, "right")
            counts = stops - starts
            met = np.arange(counts.sum()) + (stops - counts.cumsum()).repeat(counts)
            row += np.bincount(files[met], weights[met] * own_weights.repeat(counts), len(row))
        yield name, matrix


def _postings(embeddings: Sequence[Embedding], channel: int) -> Iterator[tuple[Keys, Ints, Floats]]:
    """For each file: its terms, its number for each, and their weights as a vector of about unit length."""
    for number, (_, squares, terms) in enumerate(embedding.units[0] for embedding in embeddings):
        own = terms[channels_of(terms["key"]) == channel]
        yield own["key"], np.full(len(own), number), own["weight"].astype(np.float32) / (squares[channel] + 1) ** 0.5
