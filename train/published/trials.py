"""The two ways in which every model of the tables is measured."""

import json
import zlib
from pathlib import Path

import numpy as np

from clonelint.train.clones.comparing import Compare, compared, figures
from clonelint.train.clones.metrics import (
    balanced_scores,
    best_threshold,
    mean_average_precision,
)
from clonelint.train.data.contest import read_programs, split_path
from clonelint.train.published.pairs import split_pairs

Row = dict[str, dict[str, float]]  # by trial, then by figure


class Trials:
    """The trial "pairs" is the held-out 30% of the training problems' pairs; "unseen" is all the test problems."""

    def __init__(self, data: Path, seed: int) -> None:
        self.train, self.valid, self.test = (read_programs(split_path(data, s)) for s in ("train", "valid", "test"))
        self.training_pairs, self.held_out_pairs = split_pairs(self.train, seed)
        self.key = zlib.crc32(json.dumps([self.train, self.valid, self.test]).encode())

    def sizes(self) -> dict[str, int]:
        counted = ("train", "valid", "test", "training_pairs", "held_out_pairs")
        return {name: len(getattr(self, name)) for name in counted}

    def threshold(self, compare: Compare) -> float:
        return best_threshold(*compared(self.valid, compare))

    def row(self, compare: Compare, threshold: float) -> Row:
        clones = [pair for pair in self.held_out_pairs if pair.is_clone]
        programs = [self.train[position] for pair in clones for position in (pair.python, pair.java)]
        places = {position: place for place, pair in enumerate(clones) for position in (pair.python, pair.java)}
        cells = tuple(np.array([(places[pair.python], places[pair.java]) for pair in self.held_out_pairs]).T)
        similarities, truth = compared(programs, compare)
        pairs = balanced_scores(similarities[cells], truth[cells], threshold)._asdict()
        return {
            "pairs": pairs | {"map": mean_average_precision(similarities, truth)},
            "unseen": figures(self.test, compare, threshold),
        }
