"""Fitting the alignment's logistic models, each on what the one before it says."""

import dataclasses
import random
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression

from clonelint.models.errors import ClonelintError
from clonelint.models.folders import DESCRIPTION, write_part
from clonelint.models.twins import scores
from clonelint.train.data.suites import read_suites
from clonelint.train.progress import progress
from clonelint.train.runs import load_preset, publishing
from clonelint.train.twins.cases import Case, cases_of


@dataclasses.dataclass(frozen=True)
class TwinSettings:
    seed: int
    held_out: list[str]  # the suites that are left for measuring
    copies: int  # of each pair of files, in which different functions have lost their twins
    rounds: int


def train(data: Path, out: Path, preset: str = "default") -> None:
    settings = load_preset(TwinSettings, "twins", preset)
    chance = random.Random(settings.seed)
    suites = [suite for suite in read_suites(data) if suite.name not in settings.held_out]
    # A suite counts by the root of its size, so that a large one doesn't set the style.
    weighted = [
        (case, sum(len(one.truth) for one in cases) ** -0.5)
        for cases in map(cases_of, progress(suites, "Reading the ports"))
        for whole in cases
        for case in (_with_orphans(whole, chance) for _ in range(settings.copies))
        if case.truth and all(case.sides)
    ]
    if not weighted:
        raise ClonelintError(f"{data / 'ports'}: no pair of files here has two functions of one name")

    def in_context(case: Case) -> scores.Features:
        first = odds = scores.weighed(scores.features_alone(*case.sides), alone)
        for weights in rounds:
            odds = scores.weighed(scores.features_in_context(*case.sides, first, first, odds), weights)
        return scores.features_in_context(*case.sides, first, first, odds)

    alone = _regression(weighted, lambda case: scores.features_alone(*case.sides))
    rounds: list[dict[str, float]] = []
    for _ in range(settings.rounds):
        rounds.append(_regression(weighted, in_context))
    with publishing(out) as folder:
        description = {"kind": "alignment", "settings": dataclasses.asdict(settings)}
        write_part(folder, DESCRIPTION, description | {"alone": alone, "in_context": rounds})


def _with_orphans(case: Case, chance: random.Random) -> Case:
    """Functions only, and a fifth of them have lost their twin: the model must learn to leave those alone."""
    lost = {(side, pair[side]) for pair in sorted(case.truth) if (side := chance.randrange(10)) < 2}
    left, right = (
        [profile for profile in own if profile.member.is_function and (side, profile.member.line) not in lost]
        for side, own in enumerate(case.sides)
    )
    return Case((left, right), case.truth)


def _regression(
    cases: Sequence[tuple[Case, float]], features_of: Callable[[Case], scores.Features]
) -> dict[str, float]:
    """On the pairs of functions of which either is in the truth."""
    rows, labels, weights = [], [], []
    for case, weight in cases:
        left, right = ([profile.member.line for profile in own] for own in case.sides)
        judged = np.isin(left, [i for i, _ in case.truth])[:, None] | np.isin(right, [j for _, j in case.truth])
        features = dict(features_of(case))
        rows.append(np.stack([np.broadcast_to(values, judged.shape)[judged] for values in features.values()], 1))
        labels += [(left[i], right[j]) in case.truth for i, j in np.argwhere(judged)]
        weights += [weight] * judged.sum()
    model = LogisticRegression(C=1, fit_intercept=False, solver="newton-cholesky")
    model.fit(np.concatenate(rows), labels, np.array(weights) / np.mean(weights))
    return {name: round(float(weight), 2) for name, weight in zip(features, model.coef_[0], strict=True)}
