"""Fitting a judge for each kind of doubt, and choosing its bars."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import compress
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.linear_model import LogisticRegression

from clonelint.rules.names.misnomers.cases import FEATURES, GROUNDS, KINDS, Standing, grounds, standing
from clonelint.rules.names.misnomers.doubts import Doubt
from clonelint.train.names.misnomers.lexicons import FOLDS
from clonelint.train.names.misnomers.trials import Trial
from clonelint.train.names.slips.fitting import Recipe, Table, fit_forest, held_out_odds
from clonelint.train.progress import console

Labels = Mapping[tuple[str, int], bool]  # by file and line, whether an alarm that was read is right

# For each untouched function, the alarms that a judge may add to the certain ones.
ALARM_RATES = {
    "quiet": {"verb": 0.00005, "number": 0.00009},
    "audit": {"verb": 0.002, "number": 0.0028, "object": 0.0005},
}

# What a trial weighs, against an untouched function that nobody has read.
_WEIGHTS = {"untouched": 1.0, "renamed": 25.0, "planted": 0.15}
_READ_WEIGHT = 3.0

_SIGNS = {
    "verb": {
        **dict.fromkeys(("own_odds", "own_lift", "own_fit", "synonyms_odds", "result_share", "own_in_code"), -1),
        **dict.fromkeys(("own_called", "calls_namesake", "may_override", "own_in_title", "own_in_signature"), -1),
        **dict.fromkeys(
            ("rival_share", "rival_synonyms_share", "rival_called", "rival_acts", "rival_in_doc", "breaks_any"), 1
        ),
    },
    "number": {
        **dict.fromkeys(
            ("type_has_rival", "value_has_rival", "rival_in_code", "rival_in_doc", "picks_one", "breaks_any"), 1
        ),
        **dict.fromkeys(("value_has_noun", "calls_namesake", "may_override", "other_plural", "by_words"), -1),
        **{"by_parameter": 1, "calls_naming_rival": 1, "calls_naming_noun": -1},
    },
    "object": {
        **dict.fromkeys(("noun_echoed", "parallel_contrast", "rival_in_phrase", "rival_called", "rival_in_doc"), 1),
        **dict.fromkeys(("rival_is_type", "rival_is_value", "rival_is_callers", "phrase_words", "phrase_share"), 1),
        **dict.fromkeys(
            ("noun_in_code", "calls_naming_noun", "noun_in_doc", "noun_in_title", "noun_abbreviated", "may_override"),
            -1,
        ),
    },
}


def fit_judges(
    trials: Sequence[tuple[int, Trial]], labels: Labels, functions: int, trees: int
) -> tuple[dict[str, Any], dict[str, Any]]:
    """The judges, and their thresholds. Those are set by judges that never saw the project."""
    judges, read = {}, list[tuple[Doubt, float, bool]]()
    bars: dict[str, dict[str, float]] = {level: {} for level in ALARM_RATES}
    for kind in KINDS:
        own = [(project, trial) for project, trial in trials if trial.doubt.kind == kind]
        odds, origins = np.zeros(len(own)), np.array([trial.origin for _, trial in own], str)
        if kind in FEATURES:
            table, recipe = table_of(kind, own, labels), recipe_for(kind, trees)
            judges[kind], odds = fit_forest(table, recipe), held_out_odds(table, recipe)
        for level, rates in ALARM_RATES.items():
            standings = np.array([standing(trial.subject, trial.doubt, level) for _, trial in own], object)
            passed, judged = standings == Standing.CERTAIN, standings == Standing.JUDGED
            if kind in rates:
                bars[level][kind] = bar = _bar(odds[judged & (origins == "untouched")], rates[kind] * functions)
                passed |= judged & (odds > bar)
            _report(f"{kind} at {level}", own, passed, labels)
        for (_, trial), own_odds in zip(own, odds, strict=True):
            if (label := _label(trial, labels)) is not None and (trial.doubt.breach or own_odds > bars["audit"][kind]):
                read.append((trial.doubt, own_odds, label))
    return judges, {"log_odds": bars, "confidence": _confidence(read)}


def recipe_for(kind: str, trees: int) -> Recipe:
    return Recipe(FEATURES[kind], trees, _SIGNS[kind], depth=4, leaves=14, rate=0.1)


def table_of(kind: str, trials: Sequence[tuple[int, Trial]], labels: Labels) -> Table:
    """Each trial comes with the number of its project."""
    read = [_label(one, labels) for _, one in trials]
    return Table(
        np.array([one.doubt.evidence for _, one in trials], np.float32).reshape(-1, len(FEATURES[kind])),
        np.array([one.origin != "untouched" or bool(label) for (_, one), label in zip(trials, read, strict=True)]),
        np.array(
            [
                _WEIGHTS[one.origin] if label is None else _READ_WEIGHT
                for (_, one), label in zip(trials, read, strict=True)
            ]
        ),
        np.array([project % FOLDS for project, _ in trials], np.int64),
    )


def _label(trial: Trial, labels: Labels) -> bool | None:
    return labels.get((trial.path, trial.subject.function.line))


def _bar(odds: NDArray[np.float64], alarms: float) -> float:
    """Which that many pass."""
    ranked = np.sort(odds)[::-1]
    return round(float(ranked[min(round(alarms), len(ranked) - 1)]), 4) if len(ranked) else 0.0


def _confidence(read: Sequence[tuple[Doubt, float, bool]]) -> dict[str, float]:
    """Logistic weights for the chance that an alarm is right, from each read one's doubt, odds and label."""
    # One alarm of each label is made up, so that it can be fitted to any number of real ones.
    rows = [*(grounds(doubt, odds) for doubt, odds, _ in read), *[[0.0] * len(GROUNDS)] * 2]
    fitted = LogisticRegression().fit(rows, [*(label for _, _, label in read), True, False])
    return dict(zip((*GROUNDS, "offset"), np.append(fitted.coef_[0], fitted.intercept_).round(4).tolist(), strict=True))


def _report(title: str, trials: Sequence[tuple[int, Trial]], passed: NDArray[np.bool_], labels: Labels) -> None:
    flagged = [trial for _, trial in compress(trials, passed)]
    counts, totals = Counter(one.origin for one in flagged), Counter(one.origin for _, one in trials)
    read = Counter(_label(one, labels) for one in flagged)
    console.print(
        f"{title}: {counts['untouched']} alarms, of which {read[True]} are labelled wrong and {read[False]} sound; "
        f"{counts['renamed']} of {totals['renamed']} renames, {counts['planted']} of {totals['planted']} planted"
    )
