"""Choosing the pairs that are clones."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from clonelint.models.clone_embedding import Embedding, Place
from clonelint.models.clone_model import CloneModel, PublishedModel, TwoChannelModel, minus_distances, vectors_of
from clonelint.models.scorer import Scorer, probability
from clonelint.rules.clone_evidence import JUDGE_FEATURES, SCREEN_FEATURES, particulars, standings
from clonelint.rules.clone_search import search


class Pair(NamedTuple):
    java: int  # the file's position
    python: int
    java_place: Place
    python_place: Place
    confidence: float
    functions: list[tuple[Place, Place]]  # some that match, the plainest first


def pairs(model: CloneModel, java: Sequence[bytes], python: Sequence[bytes]) -> Iterator[Pair]:
    return _nearest(model, java, python) if isinstance(model, PublishedModel) else _judged(model, java, python)


def _judged(model: TwoChannelModel, java_stored: Sequence[bytes], python_stored: Sequence[bytes]) -> Iterator[Pair]:
    java, python = list(map(Embedding, java_stored)), list(map(Embedding, python_stored))
    screen = Scorer(model.thresholds["screen"], SCREEN_FEATURES)
    judge, least = Scorer(model.thresholds["judge"], JUDGE_FEATURES), model.thresholds["log_odds"]
    found = search(java, python)
    standing = standings(found)
    for row in np.flatnonzero(screen(standing) >= least["screen"]):
        one, other, unit, other_unit = (int(column[row]) for column in found[:4])
        (odds,) = judge([*standing[row], *particulars(java[one], unit, python[other], other_unit)])
        if odds >= least["clone"]:
            yield Pair(one, other, java[one].units[unit], python[other].units[other_unit], probability(odds), [])


def _nearest(model: PublishedModel, java: Sequence[bytes], python: Sequence[bytes]) -> Iterator[Pair]:
    """The published recipe calls a good share of all pairs clones, so each Java file keeps only its nearest."""
    partners = vectors_of(python)
    for one, vector in enumerate(vectors_of(java)):
        (similarities,) = minus_distances(vector[None], partners)
        other = int(similarities.argmax())
        if (lead := float(similarities[other]) - model.pair_threshold) >= 0:
            confidence = round(0.5 + 0.5 * lead / max(-model.pair_threshold, 1e-9), 3)
            yield Pair(one, other, Embedding(java[one]).units[0], Embedding(python[other]).units[0], confidence, [])
