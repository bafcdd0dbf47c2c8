"""Calibrating the clone rule on labelled ports, and its pair threshold on the valid contest problems."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from clonelint.models.clone_model import TwoChannelModel
from clonelint.models.clone_similarity import cosines
from clonelint.models.errors import ClonelintError
from clonelint.models.folders import THRESHOLDS, write_part
from clonelint.models.scorer import Scorer
from clonelint.rules.clone_evidence import JUDGE_FEATURES, SCREEN_FEATURES, particulars, standings
from clonelint.rules.clone_search import search
from clonelint.train import contest
from clonelint.train.clone_metrics import best_threshold, same_problem
from clonelint.train.clone_scenes import Scene, scenes
from clonelint.train.progress import console, progress
from clonelint.train.scorer_fitting import Cases, fit_scorer, held_out_odds

PRECISION = 0.965
_HIDDEN, _DECAY, _FOLDS = 4, 3e-4, 5


class Trial(NamedTuple):
    scene: Scene
    pair: tuple[str, str]
    evidence: list[float]


def calibrate(folder: Path, data: Path) -> None:
    """Write the model's thresholds."""
    model = TwoChannelModel(folder)
    programs = contest.read_programs(contest.split_path(data, "valid"))
    trials = [trial for scene in scenes(data, model.embed) for trial in trials_in(scene)]
    if len({trial.pair in trial.scene.pairs for trial in trials}) < 2:
        raise ClonelintError(f"{data / 'ports'}: calibration needs both true and false pairs")
    write_part(folder, THRESHOLDS, _fit_pair_threshold(model, programs) | fit_thresholds(trials))


def trials_in(scene: Scene) -> list[Trial]:
    if not scene.java or not scene.python:
        return []
    (java_paths, java), (python_paths, python) = (
        zip(*side.items(), strict=True) for side in (scene.java, scene.python)
    )
    found = search(java, python)
    return [
        Trial(scene, pair, [*standing, *particulars(java[one], unit, python[other], other_unit)])
        for standing, one, other, unit, other_unit in zip(standings(found).tolist(), *found[:4], strict=True)
        if (pair := (java_paths[one], python_paths[other])) not in scene.unsure
    ]


def labelled(trials: Sequence[Trial]) -> Cases:
    """A large suite counts for more than a small one, but only by the square root of its size."""
    suites = {name: number for number, name in enumerate(sorted({trial.scene.suite for trial in trials}))}
    sizes = Counter(t.scene.suite for t in trials if t.scene.kind == "plain" and t.pair in t.scene.pairs)
    weights = [(sizes[t.scene.suite] + 20) ** -0.5 * (0.5 if t.scene.kind == "small" else 1) for t in trials]
    truth, groups = [t.pair in t.scene.pairs for t in trials], [suites[t.scene.suite] for t in trials]
    return Cases(np.array([t.evidence for t in trials], float), np.array(truth), np.array(weights), np.array(groups))


def fit_thresholds(trials: Sequence[Trial]) -> dict[str, Any]:
    cases = labelled(trials)
    standing = cases._replace(evidence=cases.evidence[:, : len(SCREEN_FEATURES)])
    screen = fit_scorer(standing, SCREEN_FEATURES, _HIDDEN, _DECAY)
    judge = fit_scorer(cases, JUDGE_FEATURES, _HIDDEN, _DECAY)
    return {"log_odds": {"screen": -4, "clone": 1}, "screen": screen, "judge": judge}


def _fit_pair_threshold(model: TwoChannelModel, programs: Sequence[contest.Program]) -> dict[str, Any]:
    """The channels' weights are those of a logistic regression on all true pairs and as many false ones."""
    python, java = contest.by_language(programs)
    truth = same_problem([program.problem for program in python], [program.problem for program in java])
    stored = ([model.embed(p.tree()) for p in progress(side, "Reading the contests")] for side in (python, java))
    matrices = dict(cosines(*stored))
    true, false = np.flatnonzero(truth), np.flatnonzero(~truth)
    chosen = np.concatenate([true, np.random.default_rng(0).choice(false, 10 * len(true))])
    evidence = np.stack([matrix.flat[chosen] for matrix in matrices.values()], 1).astype(float)
    cases = Cases(evidence, truth.flat[chosen], np.ones(len(chosen)), np.zeros(len(chosen), np.int64))
    weights = fit_scorer(cases, list(matrices), hidden=0, decay=1e-5)["direct"]
    similarities = sum(weights[name] * matrix for name, matrix in matrices.items())
    return {"pair_weights": weights, "pair_threshold": best_threshold(similarities, truth)}
