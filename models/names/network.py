"""The small name model in numpy. `train/names/copynet.py` is the same network in torch, and explains it."""

import numpy as np

from clonelint.models.layers import Floats, Ints, Layers, relu, softmax
from clonelint.models.names.input import PAD, UNKNOWN

_HIDDEN = np.float32(-1e4)
_FEW = 16


class Network:
    def __init__(self, layers: Layers) -> None:
        self._layers, self._writable = layers, len(layers["prior"])
        self._written = layers.stored("word.weight")[: self._writable].T.astype(np.float32, "C")

    def encode(self, words: Ints, separators: Ints, places: Ints) -> Floats:
        """Each of (batch, length) -> states (batch, length, width), zero at the padding."""
        layers, real = self._layers, (words != PAD)[..., None].astype(np.float32)
        length = np.count_nonzero(words, axis=1)[:, None]
        recurrences = (words[:, :, None] == words[:, None]).astype(np.float32) @ layers["field_of"][places]
        h = layers.linear("recurrences", recurrences / (recurrences + 1))
        h += self._embed(words)
        h += layers["separator.weight"][separators]
        h += layers["next_separator.weight"][np.hstack([separators[:, 1:], np.zeros_like(length)])]
        h += layers["place.weight"][places]
        h += layers["from_end.weight"][np.maximum(length - np.arange(words.shape[1]), 0)]
        share = real.mT / length[..., None].astype(np.float32)
        for depth in range(layers.count("convolutions")):
            name, reach = f"convolutions.{depth}", 2 ** (depth % 3)
            n = layers.norm(f"{name}.norm", h)
            n *= real
            window = np.zeros((*words.shape, 3, h.shape[2]), np.float32)
            window[:, reach:, 0], window[:, :, 1], window[:, :-reach, 2] = n[:, :-reach], n, n[:, reach:]
            mixed = layers.linear(f"{name}.window", window.reshape(*words.shape, -1))
            mixed += layers.linear(f"{name}.summary", share @ n)
            h += mixed[..., : h.shape[2]] / (1 + np.exp(np.minimum(-mixed[..., h.shape[2] :], 80)))
        states: Floats = layers.norm("encoded_norm", h) * real
        return states

    def decode(self, words: Ints, h: Floats, names: Ints, alternatives: int) -> tuple[Floats, Ints, Floats]:
        """For each step of `names`, (batch, names, steps): its word's log-probability, and the likeliest with theirs.

        A word has one slot, which sums its chances of being written and copied: its id if it is writable, or else
        its first position in the input.
        """
        writable, shape, rows = self._writable, (*names.shape[:2], -1), np.arange(len(words))[:, None, None]
        shares = softmax(self._scores(words, h, names[..., :-1]))
        steps = np.arange(shares.shape[1])[:, None]

        def slots(ids: Ints) -> Ints:
            return np.where(ids < writable, ids, writable + (ids[..., None] == words[:, None]).argmax(2))

        summed = shares[..., writable:] @ (words[:, :, None] == words[:, None]).astype(np.float32)
        shares[..., writable:] = 0
        shares[rows, steps, slots(words)[:, None]] += summed  # a word that stands twice is still added once
        own = shares[rows, steps, slots(names[..., 1:].reshape(len(words), -1))[..., None]]
        best, shares = _largest(shares, alternatives)
        ids = np.where(best < writable, best, words[rows, np.maximum(best - writable, 0)])
        own, scores = (np.log(np.maximum(share, 1e-20)) for share in (own, shares))
        return own.reshape(shape), ids.reshape(*shape, alternatives), scores.reshape(*shape, alternatives)

    def _scores(self, words: Ints, h: Floats, given: Ints) -> Floats:
        """(batch, names * steps, writable + length): for writing each word, and then for copying each position."""
        layers, (batch, _, steps), width = self._layers, given.shape, h.shape[2]
        padding, scale = (words == PAD)[:, None] * _HIDDEN, np.float32(width**-0.5)
        stands = (given[..., None] == words[:, None, None]).astype(np.float32)
        last, used = (table.reshape(batch, -1, words.shape[1]) for table in (stands, stands.cumsum(2)))
        read = last @ h / np.maximum(last.sum(2, keepdims=True), 1)
        mean = h.sum(1) / np.count_nonzero(words, axis=1)[:, None].astype(np.float32)
        s = layers.linear("previous", np.concatenate([self._embed(given.reshape(batch, -1)), read], 2))
        s += layers.linear("begin", np.hstack([mean, (h + padding.mT).max(1)]))[:, None]
        s = s.reshape(-1, steps, inner := s.shape[2]) + layers["step.weight"][:steps]
        query, key, value = np.split(layers.linear("history.project", layers.norm("history.norm", s)), 3, 2)
        later = (np.arange(steps)[:, None] < np.arange(steps)) * _HIDDEN
        s = (s + softmax(query @ key.mT * np.float32(inner**-0.5) + later) @ value).reshape(batch, -1, inner)
        for hop in (f"hops.{number}" for number in range(layers.count("hops"))):
            n = layers.norm(f"{hop}.norm", s)
            queries = layers.linear(f"{hop}.queries", n).reshape(batch, -1, width)
            seen = (softmax(queries @ h.mT * scale + padding) @ h).reshape(*s.shape[:2], -1)
            s += layers.linear(f"{hop}.down", relu(layers.linear(f"{hop}.up", np.concatenate([n, seen], 2))))
        chosen = layers.linear("choose", layers.norm("decoded_norm", s))
        copy = chosen[..., width:-2] @ h.mT * scale + chosen[..., -1:] * used + padding
        copy[..., 1:] += chosen[..., -2:-1] * last[..., :-1]
        scores = np.empty((*s.shape[:2], self._writable + words.shape[1]), np.float32)
        write = scores.reshape(-1, scores.shape[2])[:, : self._writable]
        np.matmul(chosen[..., :width].reshape(-1, width), self._written, out=write)
        write += layers["prior"]
        scores[..., self._writable :] = copy
        return scores

    def _embed(self, words: Ints) -> Floats:
        table = self._layers["word.weight"]
        return table[np.where(words < len(table), words, UNKNOWN)]


def _largest(shares: Floats, count: int) -> tuple[Ints, Floats]:
    """Where they stand on the last axis, and their values, falling. For a few, a pass each is far the quickest."""
    table = shares.reshape(-1, shares.shape[-1])
    rows, best = np.arange(len(table)), np.zeros((len(table), count), np.int64)
    if count > _FEW:
        best = np.argpartition(table, -count)[:, -count:]
        best = best[rows[:, None], np.argsort(-table[rows[:, None], best], kind="stable")]
    values = table[rows[:, None], best]
    for rank in range(count if count <= _FEW else 0):
        best[:, rank] = found = table.argmax(1)
        values[:, rank], table[rows, found] = table[rows, found], -1
    return best.reshape(*shares.shape[:-1], count), values.reshape(*shares.shape[:-1], count)
