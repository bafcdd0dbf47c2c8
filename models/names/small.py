"""Inference with the small name model."""

import math
import random
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from pathlib import Path

import numpy as np

from clonelint.models.errors import ClonelintError
from clonelint.models.folders import DESCRIPTION, read_part
from clonelint.models.layers import Floats, Ints, Layers
from clonelint.models.names.context import Context
from clonelint.models.names.input import (
    END,
    MAX_NAME_WORDS,
    RESERVED_WORDS,
    START,
    UNKNOWN,
    Encoded,
    Vocabulary,
    padded,
)
from clonelint.models.names.network import Network
from clonelint.models.names.predictor import ANY_WORDS, END_OF_NAME, Beam, Reading
from clonelint.models.words import Name

_ALTERNATIVES, _SAMPLED_WORDS = 4, 128


class SmallPredictor:
    def __init__(self, folder: Path) -> None:
        description = read_part(
            folder, DESCRIPTION, "words", "separators", "shape.words", "shape.separators", "shape.writable"
        )
        for part in ("words", "separators"):
            if not isinstance(description[part], list) or len(description[part]) != description["shape"][part]:
                raise ClonelintError(f"{folder / DESCRIPTION}: its {part} don't fit its shape")
        self._vocabulary = Vocabulary(description["words"], description["separators"], description["shape"]["writable"])
        self._network = Network(Layers(folder))
        self._encoded_alone = lru_cache(maxsize=4)(self._encode_alone)

    def read(self, contexts: Sequence[Context], names: Sequence[Name]) -> Reading | None:
        inputs = list(map(self._vocabulary.encode, contexts))
        return self._reading(inputs, names) if self._vocabulary.can_spell(names[0], inputs[0]) else None

    def scores(self, contexts: Sequence[Context], names: Sequence[Name]) -> Sequence[Sequence[float]]:
        return self._reading(list(map(self._vocabulary.encode, contexts)), names).scores

    def _reading(self, inputs: Sequence[Encoded], names: Sequence[Name]) -> Reading:
        """A word that the model can't spell gets the probability of all such words together."""
        ids = [[self._vocabulary.encode_name(name[:MAX_NAME_WORDS], encoded) for name in names] for encoded in inputs]
        steps, others, odds = self._decode(*self._encode(inputs), ids, _ALTERNATIVES)
        sizes = [len(name) + 1 for name in ids[0]]
        first = zip(*(output[0, 0, : sizes[0]].tolist() for output in (others, odds)), strict=True)
        return Reading(
            steps[0, 0, : sizes[0]].tolist(),
            [self._spelled(words, scores, inputs[0]) for words, scores in first],
            [[sum(own[:size]) for own, size in zip(row, sizes, strict=True)] for row in steps.tolist()],
        )

    def beam(self, context: Context, width: int) -> Beam:
        encoded, words, states = self._encoded_alone(context)
        complete: Beam = []
        beginnings: Beam = [((), 1.0)]
        unexplored: dict[Name, float] = {}  # by beginning, the probability that no longer entry accounts for
        while beginnings:
            unexplored.update(beginnings)
            ids = [self._vocabulary.encode_name(name, encoded) for name, _ in beginnings]
            _, following, scores = self._decode(words, states, [ids], min(width + 2, self._vocabulary.writable))
            longer = [
                ((*name, word), probability * math.exp(score))
                for (name, probability), *last in zip(beginnings, following[0, :, -1], scores[0, :, -1], strict=True)
                for word, score in self._spelled(last[0].tolist(), last[1].tolist(), encoded)
                if (len(name) < MAX_NAME_WORDS if word else name)
            ]
            kept = sorted([*complete, *longer], key=lambda entry: -entry[1])[:width]
            complete = [entry for entry in kept if entry[0][-1] == END_OF_NAME]
            beginnings = [entry for entry in kept if entry[0][-1] != END_OF_NAME]
        for name, probability in [*unexplored.items(), *complete]:
            if name:
                unexplored[name[:-1]] -= probability
        dropped = [((*name, ANY_WORDS), rest) for name, rest in unexplored.items() if name and rest > 0.002]
        return sorted([*((name[:-1], p) for name, p in complete), *dropped], key=lambda entry: -entry[1])

    def sample(self, context: Context, size: int) -> Beam:
        """Systematic sampling, from a fixed seed. ANY_WORDS stands for a word too rare to be drawn by name."""
        encoded, words, states = self._encoded_alone(context)
        rng, drawn = random.Random(0), Counter[Name]()
        beginnings = Counter[tuple[int, ...]]({(): size})
        while beginnings:
            choices = min(_SAMPLED_WORDS, self._vocabulary.writable)
            _, following, scores = self._decode(words, states, [list(map(list, beginnings))], choices)
            longer = Counter[tuple[int, ...]]()
            for (ids, count), last, shares in zip(
                beginnings.items(), following[0, :, -1], np.exp(scores[0, :, -1]), strict=True
            ):
                places = np.searchsorted(shares.cumsum(), (np.arange(count) + rng.random()) / count)
                for number in np.append(last, UNKNOWN)[places].tolist():
                    if number == END or len(ids) == MAX_NAME_WORDS:
                        drawn[self._pattern(ids if number == END else (*ids, UNKNOWN), encoded)] += 1
                    else:
                        longer[(*ids, number)] += 1
            beginnings = longer
        return [(name, count / size) for name, count in drawn.most_common() if name]

    def _pattern(self, ids: Sequence[int], encoded: Encoded) -> Name:
        words = [
            ANY_WORDS if number < len(RESERVED_WORDS) else self._vocabulary.word(number, encoded) for number in ids
        ]
        return tuple(word for before, word in pairwise(["", *words]) if not before == word == ANY_WORDS)

    def _encode(self, inputs: Sequence[Encoded]) -> tuple[Ints, Floats]:
        words, separators, places, _ = zip(*inputs, strict=True)
        table = padded(words)
        return table, self._network.encode(table, padded(separators), padded(places))

    def _encode_alone(self, context: Context) -> tuple[Encoded, Ints, Floats]:
        encoded = self._vocabulary.encode(context)
        return encoded, *self._encode([encoded])

    def _decode(
        self, words: Ints, states: Floats, names: list[list[list[int]]], alternatives: int
    ) -> tuple[Floats, Ints, Floats]:
        """For each input, name and step: its word's log-probability, and the likeliest words with theirs."""
        table = padded([[START, *name, END] for group in names for name in group])
        return self._network.decode(words, states, table.reshape(len(names), -1, table.shape[1]), alternatives)

    def _spelled(self, ids: list[int], scores: list[float], encoded: Encoded) -> list[tuple[str, float]]:
        return [
            (END_OF_NAME if number == END else self._vocabulary.word(number, encoded), score)
            for number, score in zip(ids, scores, strict=True)
            if number == END or number >= len(RESERVED_WORDS)
        ]
