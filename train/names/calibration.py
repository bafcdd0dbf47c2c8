"""Calibrating CLN101 on the valid projects: as they are, they should be quiet, and with a word flipped, not."""

import itertools
import random
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from clonelint.languages.outlining import outline
from clonelint.languages.syntax import parse
from clonelint.models.errors import ClonelintError
from clonelint.models.folders import SHIPPED_NAME_MODEL, SHIPPED_SLIP_MODEL, THRESHOLDS, write_part
from clonelint.models.names.contrasts import CONTRASTS, Contrasts, read_contrasts
from clonelint.models.names.model import load_predictor
from clonelint.models.names.predictor import Predictor
from clonelint.models.names.slips import load_slip_model
from clonelint.models.names.small import SmallPredictor
from clonelint.models.syntax.outline import Module
from clonelint.rules.names.cases import Case, cases
from clonelint.rules.names.epicure.failures import failure_beside
from clonelint.rules.names.evidence import JUDGE_FEATURES
from clonelint.rules.names.hierarchy import Hierarchy
from clonelint.rules.names.rivals import Rival
from clonelint.rules.names.slips.candidates.gathering import judged
from clonelint.rules.names.slips.reading.bodies import Scope
from clonelint.rules.names.slips.screening import Screen
from clonelint.train.data.corpus import SourceFile, read_examples, read_projects
from clonelint.train.names.contrasts import learn_contrasts
from clonelint.train.names.slips.plants import Planter
from clonelint.train.names.slips.recipes import MISNAMED_SHARE
from clonelint.train.progress import console, progress
from clonelint.train.scorer_fitting import Cases, Recipe, fit_scorer, held_out_odds

ALARM_RATES = {"quiet": 0.00027, "audit": 0.0004}  # a sound function
FLIPS_A_PROJECT = {"small": 150, "other": 20}  # a Hugging Face model is a thousand times slower
FUNCTIONS_A_PROJECT = 6000

_FAULT_WEIGHT = 0.004  # of all flips, against all sound functions
_JUDGE, _FOLDS = Recipe(JUDGE_FEATURES, 8, 3e-3), 4


class Trial(NamedTuple):
    case: Case
    true_word: str  # "" for a function as its author wrote it
    project: int


def calibrate(folder: Path, data: Path) -> None:
    """Write the model's contrasts and thresholds."""
    predictor = load_predictor(folder)
    projects = list(read_projects(data, "valid"))
    contrasts = learn_contrasts(read_examples(data, "train"), fewest_projects=2)
    thresholds = fit_thresholds(*gather(projects, predictor, contrasts), predictor)
    write_part(folder, CONTRASTS, {"pairs": contrasts.pairs, "words": contrasts.words, "partners": contrasts.partners})
    write_part(folder, THRESHOLDS, thresholds)


def gather(projects: list[list[SourceFile]], predictor: Predictor, contrasts: Contrasts) -> tuple[list[Trial], int]:
    """The cases that the slip model passes on to the network, and how many sound functions it looked at."""
    judges = Screen(load_slip_model(SHIPPED_SLIP_MODEL), read_contrasts(SHIPPED_NAME_MODEL))
    most = FLIPS_A_PROJECT["small" if isinstance(predictor, SmallPredictor) else "other"]
    trials, sound = list[Trial](), Counter[int]()

    def cases_of(scope: Scope, words: dict[int, str], number: int) -> Iterator[Trial]:
        """`words` has the functions that are wanted, by their place."""
        bodies = {body.function: body for body in judged(scope) if body.place in words}
        for case in cases(scope.module, judges.suspicions(bodies.values(), scope, "audit"), predictor, contrasts):
            if case.rivals:
                yield Trial(case, words[bodies[case.member.function].place], number)

    for number, files in enumerate(progress(projects, "Reading the valid projects")):
        modules: dict[str, Module] = {file.path: outline(parse(file.text, file.language)) for file in files}
        hierarchy, flipped = Hierarchy({path: module.classes for path, module in modules.items()}), 0
        for path, module in itertools.takewhile(lambda _: sound[number] < FUNCTIONS_A_PROJECT, modules.items()):  # noqa: B023
            scope = Scope(module)
            sound[number] += len(words := {body.place: "" for body in judged(scope)})
            found = list(cases_of(scope, words, number))
            if flipped < most:
                changed, faults = Planter(scope, judges.lexicon, contrasts, random.Random(path)).flip()
                flips = list(cases_of(Scope(changed), {at: one.true_word for at, one in faults.items()}, number))
                found, flipped = [*found, *flips], flipped + len(flips)
            functions = ((trial, trial.case.member.function) for trial in found)
            trials += [trial for trial, one in functions if not hierarchy.imposes(path, one.owner, one.name)]
    if not sound.total():
        raise ClonelintError("the valid projects have no function to calibrate on")
    return trials, sound.total()


def fit_thresholds(trials: list[Trial], sound: int, predictor: Predictor) -> dict[str, Any]:
    """The judge, and its bar at each level, set by judges that never saw the project.

    Every rival of a sound name is wrong, and the true name of a flipped one is right. Other rivals don't count.
    """
    chosen = [
        (trial, rival, row)
        for trial in trials
        for rival, row in zip(trial.case.rivals, trial.case.evidence, strict=True)
        if trial.true_word in ("", rival.name[rival.place])
    ]
    truth = np.array([bool(trial.true_word) for trial, _, _ in chosen], bool)
    weighed = Cases(
        np.array([row for _, _, row in chosen], float).reshape(-1, len(JUDGE_FEATURES)),
        truth,
        np.where(truth, _FAULT_WEIGHT * sound / max(1, truth.sum()), 1.0),
        np.array([trial.project for trial, _, _ in chosen], np.int64),
    )
    shift = float(np.log(MISNAMED_SHARE / _FAULT_WEIGHT))
    judge, odds = fit_scorer(weighed, _JUDGE), held_out_odds(weighed, _JUDGE, _FOLDS) + shift
    judge["offset"] += shift
    allowed = {level: round(rate * sound) for level, rate in ALARM_RATES.items()}
    order: list[int] = np.argsort(-odds, kind="stable").tolist()
    ranked = ((float(odds[at]), chosen[at][0], chosen[at][1]) for at in order if not truth[at])
    alarms = list(itertools.islice(_alarms(ranked, predictor), max(allowed.values()) + 1))
    bars = {level: {"word": alarms[most] + 1e-6 if most < len(alarms) else shift} for level, most in allowed.items()}
    console.print(f"Calibrated on {sound} sound functions and {truth.sum()} flipped names")
    return {"log_odds": bars, "judges": {"word": judge}}


def _alarms(ranked: Iterator[tuple[float, Trial, Rival]], predictor: Predictor) -> Iterator[float]:
    """The log-odds of each function whose best rival comes with a wrong token or a failed pattern."""
    seen = set()
    for odds, trial, rival in ranked:
        if (member := trial.case.member) not in seen:
            seen.add(member)
            if rival.remark or failure_beside(rival.name, member.name, member.context, predictor):
                yield odds
