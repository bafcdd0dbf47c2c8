"""Building the slip model: the lexicon, a screen for each kind of candidate, the judge, and their bars."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from clonelint.models.folders import DESCRIPTION, SHIPPED_NAME_MODEL, THRESHOLDS, write_part
from clonelint.models.names import slips
from clonelint.models.names.contrasts import read_contrasts
from clonelint.models.names.lexicon import LEXICON
from clonelint.rules.names.slips.candidates.gathering import FEATURES
from clonelint.rules.names.slips.lookup import Lookup
from clonelint.rules.names.slips.proposals import FILE_FEATURES
from clonelint.rules.names.slips.reading.bodies import Scope
from clonelint.train.names.slips.fitting import Recipe, fit_forest, held_out_odds
from clonelint.train.names.slips.lexicon import Tally, habits_of
from clonelint.train.names.slips.material import Material
from clonelint.train.names.slips.recipes import JUDGE, MISNAMED_SHARE, SCREENS
from clonelint.train.names.slips.tables import Candidates, Case, Row, cases
from clonelint.train.names.slips.trials import HARMLESS, SOUND
from clonelint.train.progress import console, progress
from clonelint.train.runs import publishing

_NEVER = -99.0  # the log-odds of a function without a candidate


@dataclass(frozen=True)
class SlipSettings:
    files: int  # of each project's library code
    trees: int


class Screens(NamedTuple):
    forests: dict[str, Any]
    bars: dict[str, dict[str, float]]  # by sensitivity and kind
    odds: dict[str, NDArray[np.float64]]  # of each row, by a forest that never saw its project


def train(material: Iterable[Material], out: Path, settings: SlipSettings) -> None:
    contrasts, found = read_contrasts(SHIPPED_NAME_MODEL), Candidates()
    with publishing(out) as folder:
        projects = list(progress(material, "Parsing"))
        sampled = progress([one for one in projects if one.files], "Counting words")
        tally = Tally({one.project: habits_of(Scope(file.module) for file in one.files) for one in sampled}, contrasts)
        for project in progress(projects, "Finding candidates"):
            found.add(project, tally, contrasts)
        screens = fit_screens(found, settings)
        looked_up = list(progress(cases(found, screens.odds, screens.bars, tally, contrasts), "Looking up repairs"))
        judge, _ = fit_judge(found, looked_up, settings)
        write_part(folder, LEXICON, {"habits": tally.whole.habits, "rivals": tally.whole.rivals})
        write_part(folder, DESCRIPTION, {"kind": "slips", **screens.forests})
        write_part(folder, THRESHOLDS, {"log_odds": screens.bars})
        write_part(folder, slips.JUDGE, judge._asdict())
    origins = sorted(Counter(trial.origin for trial in found.trials).items())
    console.print(f"{found.untouched} functions. With a candidate: {', '.join(f'{n} {one}' for one, n in origins)}")


def fit_screens(found: Candidates, settings: SlipSettings) -> Screens:
    screens = Screens({}, defaultdict(dict), {})
    for kind, aim in progress(list(SCREENS.items()), "Fitting the screens"):
        table, recipe = found.screen_table(kind, aim.weights), Recipe(FEATURES[kind], settings.trees, aim.signs)
        # The weights stand for no real share of faults, and the log-odds should.
        shift = math.log(MISNAMED_SHARE * (1 + found.untouched) / (1 + table.weights[table.truth].sum()))
        forest = screens.forests[kind] = fit_forest(table, recipe)
        forest["offset"] = round(forest["offset"] + shift, 4)
        odds = screens.odds[kind] = held_out_odds(table, recipe) + shift
        for name, rates in ((kind, aim.rates), (slips.GATE, aim.gate)):
            for level, rate in rates.items():
                screens.bars[level][name] = _bar(found, found.rows[kind], odds, rate)
    return screens


def fit_judge(
    found: Candidates, seen: Sequence[Case], settings: SlipSettings
) -> tuple[slips.Judge, NDArray[np.float64]]:
    """The judge, and each case's held-out log-odds."""
    features, rows = (*FILE_FEATURES, *Lookup._fields), [case.row for case in seen]
    evidence = np.array([(*case.proposal.evidence, *case.lookup) for case in seen], np.float32)
    table = found.table(rows, evidence.reshape(-1, len(features)), JUDGE.weights)
    recipe = Recipe(features, settings.trees // 2, JUDGE.signs, depth=2, leaves=4, rate=0.15)
    odds = held_out_odds(table, recipe)
    quiet = np.where([case.is_quiet for case in seen], odds, _NEVER)
    bars = {level: _bar(found, rows, quiet if level == "quiet" else odds, rate) for level, rate in JUDGE.rates.items()}
    return slips.Judge(fit_forest(table, recipe), bars), odds


def _bar(found: Candidates, rows: Sequence[Row], odds: NDArray[np.float64], rate: float) -> float:
    """The log-odds that this share of the sound functions exceed."""
    best = np.full(len(found.trials), _NEVER)
    np.maximum.at(best, np.array([row.trial for row in rows], int), odds)
    is_sound = np.array([trial.origin in (SOUND, HARMLESS) for trial in found.trials], bool)
    ranked = [*sorted(best[is_sound], reverse=True), _NEVER]
    return round(float(ranked[min(int(rate * found.untouched), len(ranked) - 1)]), 3)
