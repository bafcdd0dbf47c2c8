"""The name corpus as arrays, and the batches that training draws from it."""

import zlib
from array import array
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from clonelint.models.names.input import (
    END,
    FIELDS,
    MAX_NAME_WORDS,
    PAD,
    RESERVED_WORDS,
    START,
    UNKNOWN,
    Vocabulary,
    separator_key,
    tokens_of,
)
from clonelint.train.data.corpus import Example

Ids = NDArray[np.int64]

_FIELD_OF_PLACE = np.repeat([0, *range(len(FIELDS))], [1, *FIELDS.values()])
_NAME_STEPS = MAX_NAME_WORDS + 2


class Batch(NamedTuple):
    words: Ids  # (batch, length), as are the next two
    separators: Ids
    places: Ids
    names: Ids  # (batch, steps): START, words, END, padding


def build_vocabulary(examples: Iterable[Example], words: int, writable: int, separators: int) -> Vocabulary:
    """Words rank by the square roots of their counts in each project, so that one project's jargon ranks low."""
    in_names, in_inputs, between = Counter[tuple[str, str]](), Counter[tuple[str, str]](), Counter[str]()
    for number, example in enumerate(examples):
        project = example.path.partition("/")[0]
        in_names.update((word, project) for word in example.name)
        if number % 4 == 0:  # enough to rank by, and reading the inputs is the slow part
            tokens = [token for _, field in tokens_of(example.context) for token in field]
            in_inputs.update({(word.lower(), project) for _, word in tokens})
            between.update(separator for separator, _ in tokens)
    keys = Counter[str]()
    for separator, count in between.items():
        keys[separator_key(separator)[-8:]] += count
    written = list(dict.fromkeys([*RESERVED_WORDS, *_ranked(in_names)]))[:writable]
    known = list(dict.fromkeys([*written, *_ranked(in_inputs)]))[:words]
    ranked_keys = dict.fromkeys(["<pad>", "", *(key for key, _ in keys.most_common())])
    return Vocabulary(known, list(ranked_keys)[:separators], len(written))


def _ranked(counts: Counter[tuple[str, str]]) -> list[str]:
    weights: dict[str, float] = {}
    for (word, _), count in counts.items():
        weights[word] = weights.get(word, 0) + count**0.5
    return sorted(weights, key=lambda word: (-weights[word], word))


class EncodedCorpus:
    def __init__(self, examples: Iterable[Example], vocabulary: Vocabulary) -> None:
        words, separators, places, names, lengths = (array("H") for _ in range(5))
        for example in examples:
            if len(example.name) <= MAX_NAME_WORDS:
                encoded = vocabulary.encode(example.context)
                words.extend(encoded.words)
                separators.extend(encoded.separators)
                places.extend(encoded.places)
                lengths.append(len(encoded.words))
                name = [START, *vocabulary.encode_name(example.name, encoded), END]
                names.extend(name + [PAD] * (_NAME_STEPS - len(name)))
        self.writable = vocabulary.writable
        self.tokens = np.stack([np.asarray(column) for column in (words, separators, places)])
        self.names = np.asarray(names).reshape(-1, _NAME_STEPS)
        self.lengths = np.asarray(lengths).astype(np.int64)

    def __len__(self) -> int:
        return len(self.lengths)

    def digest(self) -> int:
        return zlib.crc32(self.names.data, zlib.crc32(self.tokens.data))

    def batches(self, size: int, rng: np.random.Generator, *, drop: bool) -> Iterator[Batch]:
        """One pass, in batches of like length. With `drop`, fields are left out at random."""
        starts = np.cumsum(self.lengths) - self.lengths
        order = rng.permutation(len(self))
        for pool in np.array_split(order, max(1, len(self) // (size * 256))):
            at = np.arange(self.lengths[pool].max())
            real = at < self.lengths[pool, None]
            tokens = self.tokens[:, np.where(real, starts[pool, None] + at, 0)]
            if drop:
                real &= np.take_along_axis(_fields_kept(len(pool), rng), _FIELD_OF_PLACE[tokens[2]], 1)
            lengths, names = real.sum(1), self.names[pool]
            by_size = np.lexsort((lengths, ((names != PAD).sum(1) - 3) // 2))
            groups = [by_size[start : start + size] for start in range(0, len(pool), size)]
            for number in rng.permutation(len(groups)):
                rows = groups[number]
                packed = np.zeros((3, len(rows), lengths[rows].max()), np.int64)
                packed[:, np.arange(packed.shape[2]) < lengths[rows, None]] = tokens[:, rows][:, real[rows]]
                yield Batch(packed[0], packed[1], packed[2], self._spellable(names[rows].astype(np.int64), packed[0]))

    def _spellable(self, names: Ids, words: Ids) -> Ids:
        """A rare word can't be copied once its field is dropped."""
        names = names[:, : (names != PAD).sum(1).max()]
        return np.where((names < self.writable) | (names[:, :, None] == words[:, None]).any(2), names, UNKNOWN)


def _fields_kept(rows: int, rng: np.random.Generator) -> NDArray[np.bool_]:
    """The name rule asks about a function without its hints and without its body, so the model must know both."""
    code_only = rng.random(rows) < 0.2
    without_siblings = code_only | (rng.random(rows) < 0.1)
    dropped = {
        "owner": rng.random(rows) < 0.03,
        "doc": code_only | (rng.random(rows) < 0.2),
        "body": rng.random(rows) < 0.05,
        **dict.fromkeys(("before", "after", "verbs"), without_siblings),
    }
    return ~np.stack([dropped.get(field, np.zeros(rows, bool)) for field in FIELDS], 1)
