"""Calibrating the name rule on the valid projects: as they are, they should be quiet, and with planted faults, not."""

import heapq
import itertools
import random
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from clonelint.languages.outlining import outline
from clonelint.languages.syntax import parse
from clonelint.models.errors import ClonelintError
from clonelint.models.folders import THRESHOLDS, write_part
from clonelint.models.names.contrasts import CONTRASTS, Contrasts
from clonelint.models.names.model import load_predictor
from clonelint.models.names.predictor import Predictor
from clonelint.models.names.small import SmallPredictor
from clonelint.models.scorer import Scorer
from clonelint.rules.names.cases import Case, cases, evidence, screened
from clonelint.rules.names.epicure.failures import UNRELATED_PATTERN_COST, failure_beside
from clonelint.rules.names.evidence import JUDGE_FEATURES, SCREEN_FEATURES
from clonelint.rules.names.hierarchy import Hierarchy
from clonelint.rules.names.rivals import KINDS, Rival
from clonelint.train.data.corpus import SourceFile, read_examples, read_projects
from clonelint.train.names.contrasts import learn_contrasts
from clonelint.train.names.faults import Fault, Flipper, flip_weights, plant_paste
from clonelint.train.progress import console, progress
from clonelint.train.scorer_fitting import Cases, Recipe, fit_scorer, held_out_odds

ALARM_RATES = {  # a sound function, by the kind of rival
    "quiet": {"word": 0.00045, "sibling": 0.0002},
    "audit": {"word": 0.0015, "sibling": 0.0015},
}
SCREENED_SHARE = 0.025  # of sound functions, which are weighed in full
MISNAMED_SHARE = 1 / 531  # in real code (Wang et al. 2025): the prior behind a finding's confidence
FUNCTIONS_A_PROJECT = {"small": 5000, "other": 100}  # a Hugging Face model is a thousand times slower

_FAULT_WEIGHT = 0.02  # of all planted faults, against all sound functions
_SCREEN, _JUDGE, _FOLDS = Recipe(SCREEN_FEATURES, 8, 1e-4), Recipe(JUDGE_FEATURES, 8, 5e-3), 4

Evidence = Sequence[Sequence[float]]  # a row for each of a case's rivals


class Trial(NamedTuple):
    case: Case
    fault: Fault | None  # None for a function as its author wrote it
    project: int
    path: str


def calibrate(folder: Path, data: Path) -> None:
    """Write the model's contrasts and thresholds."""
    predictor = load_predictor(folder)
    projects = list(read_projects(data, "valid"))
    contrasts = learn_contrasts(read_examples(data, "train"), fewest_projects=2)
    most = FUNCTIONS_A_PROJECT["small" if isinstance(predictor, SmallPredictor) else "other"]
    trials = gather(projects, predictor, contrasts, most)
    if not any(trial.case.rivals for trial in trials):
        raise ClonelintError(f"{data / 'sources' / 'valid'}: too few functions to calibrate on")
    thresholds = fit_thresholds(trials, predictor, contrasts)
    write_part(folder, CONTRASTS, {"pairs": contrasts.pairs, "words": contrasts.words, "partners": contrasts.partners})
    write_part(folder, THRESHOLDS, thresholds)


def gather(projects: list[list[SourceFile]], predictor: Predictor, contrasts: Contrasts, most: int) -> list[Trial]:
    """The cases of at most `most` sound functions a project, and of faults planted in the same files."""
    rng, trials = random.Random(0), list[Trial]()
    flipper = Flipper(contrasts, rng)
    for number, files in enumerate(progress(projects, "Reading the valid projects")):
        modules = {file.path: outline(parse(file.text, file.language)) for file in files}
        hierarchy = Hierarchy({path: module.classes for path, module in modules.items()})
        sound = 0
        for path, module in modules.items():
            if sound >= most:
                break
            found = [(case, dict[int, Fault]()) for case in cases(module, predictor, contrasts) if case.judged]
            sound += len(found)
            for changed, faults in (flipper.plant(module), plant_paste(module, rng)):
                if faults:
                    planted = cases(changed, predictor, contrasts, lambda function: function.start_byte in faults)  # noqa: B023
                    found += [(case, faults) for case in planted if case.judged]
            for case, faults in found:
                function = case.member.function
                if not hierarchy.imposes(path, function.owner, function.name):
                    trials.append(Trial(case, faults.get(function.start_byte), number, path))
    return trials


def fit_thresholds(trials: list[Trial], predictor: Predictor, contrasts: Contrasts) -> dict[str, Any]:
    sound = sum(not trial.fault for trial in trials)
    weight = _FAULT_WEIGHT * sound / max(1, len(trials) - sound)
    clues, _ = _labelled(trials, [trial.case.clues for trial in trials], 5 * weight)
    screen = fit_scorer(clues, _SCREEN)
    scorer = Scorer(screen, SCREEN_FEATURES)
    best = sorted(scorer(trial.case.clues).max() for trial in trials if trial.case.rivals and not trial.fault)
    passing = max(round(SCREENED_SHARE * sound), 100)
    log_odds: dict[str, Any] = {"screen": float(best[-passing]) if len(best) > passing else -20.0}

    passed = [trial._replace(case=screened(trial.case, scorer, log_odds["screen"])) for trial in trials]
    passed = [trial for trial in passed if trial.case.rivals]
    rows = [evidence(trial.case, predictor) for trial in progress(passed, "Weighing rivals")]
    judges, bars = {}, {}
    for kind in KINDS:
        judges[kind], bars[kind] = _fit_judge(kind, passed, rows, weight, sound, predictor, contrasts)
    log_odds |= {level: {kind: bars[kind][level] for kind in KINDS} for level in ALARM_RATES}
    console.print(f"Calibrated on {sound} sound functions and {len(trials) - sound} planted faults")
    return {"log_odds": log_odds, "screen": screen, "judges": judges}


def _fit_judge(
    kind: str,
    trials: list[Trial],
    rows: Sequence[Evidence],
    weight: float,
    sound: int,
    predictor: Predictor,
    contrasts: Contrasts,
) -> tuple[dict[str, Any], dict[str, float]]:
    """The judge of one kind of rival, and its bar at each level, set by judges that never saw the project."""
    weighed, judged = _labelled(trials, rows, weight, kind)
    if kind == "word":  # pastes are the other judge's to find, and would crowd out the flips
        weighed.weights[[bool(trial.fault and trial.fault.kind != "flip") for trial, _ in judged]] *= 0.4
    flips = [row for row, (trial, _) in enumerate(judged) if trial.fault and trial.fault.kind == "flip"]
    weighed.weights[flips] *= flip_weights(
        [(judged[row][0].case.member.name, judged[row][1].name) for row in flips], contrasts
    )
    # A docstring gives a planted flip away. When it is the body that is wrong, the docstring sides with the name.
    weighed.weights[flips] *= [0.6 if judged[row][0].case.member.context.doc else 1.5 for row in flips]
    shift = float(np.log(MISNAMED_SHARE / _FAULT_WEIGHT))
    judge = fit_scorer(weighed, _JUDGE)
    judge["offset"] += shift
    odds = held_out_odds(weighed, _JUDGE, _FOLDS) + shift
    allowed = {level: round(rates[kind] * sound) for level, rates in ALARM_RATES.items()}
    ranked = (
        (float(odds[row]), judged[row][0], judged[row][1])
        for row in np.argsort(-odds, kind="stable")
        if not weighed.truth[row]
    )
    alarms = list(itertools.islice(_alarms(ranked, predictor), max(allowed.values()) + 1))
    return judge, {level: alarms[most] + 1e-6 if most < len(alarms) else shift for level, most in allowed.items()}


def _labelled(
    trials: list[Trial], rows: Sequence[Evidence], fault_weight: float, kind: str | None = None
) -> tuple[Cases, list[tuple[Trial, Rival]]]:
    """Every rival of a sound name is wrong, and the true name of a planted fault is right. Other rivals don't count."""
    chosen = [
        (trial, rival, row)
        for trial, found in zip(trials, rows, strict=True)
        for rival, row in zip(trial.case.rivals, found, strict=True)
        if kind in (None, *rival.kinds) and (not trial.fault or rival.name == trial.fault.true_name)
    ]
    labelled = Cases(
        np.array([row for _, _, row in chosen], float).reshape(-1, len(JUDGE_FEATURES if kind else SCREEN_FEATURES)),
        np.array([trial.fault is not None for trial, _, _ in chosen], bool),
        np.array([fault_weight if trial.fault else 1.0 for trial, _, _ in chosen]),
        np.array([trial.project for trial, _, _ in chosen], np.int64),
    )
    return labelled, [(trial, rival) for trial, rival, _ in chosen]


def _alarms(ranked: Iterable[tuple[float, Trial, Rival]], predictor: Predictor) -> Iterator[float]:
    """The log-odds of each function whose best rival comes with a failed pattern too, falling."""
    seen, waiting = set(), list[float]()  # negated, as heapq gives the least first
    for odds, trial, rival in ranked:
        while waiting and -waiting[0] >= odds:
            yield -heapq.heappop(waiting)
        if (member := trial.case.member) not in seen:
            seen.add(member)
            if failure := failure_beside(rival.name, member.name, member.context, predictor):
                heapq.heappush(waiting, UNRELATED_PATTERN_COST * (not failure.fits_suggestion) - odds)
    yield from (-negated for negated in sorted(waiting))
