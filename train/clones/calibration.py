"""Calibrating the clone rule on labelled ports, and its pair threshold on the valid contest problems."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from clonelint.models.clones.model import TwoChannelModel
from clonelint.models.errors import ClonelintError
from clonelint.models.folders import THRESHOLDS, write_part
from clonelint.train.clones.comparing import compared, trees_of
from clonelint.train.clones.judging import Trials, fit_judge
from clonelint.train.clones.metrics import best_threshold
from clonelint.train.clones.scenes import scenes
from clonelint.train.data import contest
from clonelint.train.progress import console
from clonelint.train.scorer_fitting import Cases, Recipe, fit_scorer


def calibrate(folder: Path, data: Path) -> None:
    """Write the model's thresholds."""
    model = TwoChannelModel(folder)
    programs = contest.read_programs(contest.split_path(data, "valid"))
    trials = Trials(list(scenes(data, model.embed)))
    if trials.truth.all() or not trials.truth.any():
        raise ClonelintError(f"{data / 'ports'}: calibration needs both true and false pairs")
    thresholds, figures = fit_judge(trials)
    write_part(folder, THRESHOLDS, _fit_pair_threshold(model, programs) | thresholds)
    console.print("With each suite held out:", ", ".join(f"{name} {value:.3f}" for name, value in figures.items()))


def _fit_pair_threshold(model: TwoChannelModel, programs: Sequence[contest.Program]) -> dict[str, Any]:
    """The channels' weights are those of a logistic regression on all true pairs and a sample of the false."""
    matrices, truth = compared(programs, lambda *sides: dict(model.cosines(*map(trees_of, sides))))
    true, false = np.flatnonzero(truth), np.flatnonzero(~truth)
    chosen = np.concatenate([true, np.random.default_rng(0).choice(false, 10 * len(true))])
    evidence = np.stack([matrix.flat[chosen] for matrix in matrices.values()], 1).astype(float)
    cases = Cases(evidence, truth.flat[chosen], np.ones(len(chosen)), np.zeros(len(chosen), np.int64))
    weights = fit_scorer(cases, Recipe(list(matrices), 0, 1e-5, dict.fromkeys(matrices, 1)))["direct"]
    similarities = np.sum([weights[name] * matrix for name, matrix in matrices.items()], axis=0)
    return {"pair_weights": weights, "pair_threshold": best_threshold(similarities, truth)}
