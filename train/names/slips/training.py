"""Building the slip model: the lexicon, a screen for each kind of candidate, the judge, and their bars."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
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
from clonelint.rules.names.slips.judging import paste_odds
from clonelint.rules.names.slips.proposals import FILE_FEATURES
from clonelint.rules.names.slips.reading.bodies import Scope
from clonelint.rules.names.slips.repairs import Lookup
from clonelint.train.names.slips.fitting import Recipe, fit_forest, held_out_odds
from clonelint.train.names.slips.lexicon import Tally, habits_of
from clonelint.train.names.slips.material import Material
from clonelint.train.names.slips.recipes import JUDGE, MISNAMED_SHARE, PASTE_RATES, SCREENS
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
        judge = fit_judge(found, looked_up, settings)
        write_part(folder, LEXICON, {"habits": tally.whole.habits, "rivals": tally.whole.rivals})
        write_part(folder, DESCRIPTION, {"kind": "slips", **screens.forests})
        write_part(folder, THRESHOLDS, {"log_odds": screens.bars})
        write_part(folder, slips.JUDGE, judge._asdict())
    origins = sorted(Counter(trial.origin for trial in found.trials).items())
    console.print(f"{found.untouched} functions. With a candidate: {', '.join(f'{n} {one}' for one, n in origins)}")


def fit_screens(found: Candidates, settings: SlipSettings) -> Screens:
    screens = Screens({}, defaultdict(dict), {})
    for kind, aim in progress(list(SCREENS.items()), "Fitting the screens"):
        table = found.screen_table(kind, aim.weights)
        recipe = Recipe(FEATURES[kind], settings.trees, aim.signs, aim.depth, leaves=4 * aim.depth - 4)
        # The weights stand for no real share of faults, and the log-odds should.
        shift = math.log(MISNAMED_SHARE * (1 + found.untouched) / (1 + table.weights[table.truth].sum()))
        forest = screens.forests[kind] = fit_forest(table, recipe)
        forest["offset"] = round(forest["offset"] + shift, 4)
        odds = screens.odds[kind] = held_out_odds(table, recipe) + shift
        for name, rates in ((kind, aim.rates), (slips.GATE, aim.gate)):
            for level, rate in rates.items():
                screens.bars[level][name] = _bar(found, found.rows[kind], odds, rate)
    return screens


def fit_judge(found: Candidates, seen: Sequence[Case], settings: SlipSettings) -> slips.Judge:
    features, rows = (*FILE_FEATURES, *Lookup._fields), [case.row for case in seen]
    evidence = np.array([(*case.proposal.evidence, *case.lookup) for case in seen], np.float32)
    table = found.table(rows, evidence.reshape(-1, len(features)), JUDGE.weights)
    recipe = Recipe(features, 2 * settings.trees // 3, JUDGE.signs, depth=2, leaves=4, rate=0.12)
    is_quiet = np.array([case.is_quiet for case in seen], bool)

    def bars(odds: NDArray[np.float64], rates: Mapping[str, float]) -> dict[str, float]:
        heard = {"quiet": np.where(is_quiet, odds, _NEVER), "audit": odds}
        return {level: _bar(found, rows, heard[level], rate) for level, rate in rates.items()}

    judged, pasted = held_out_odds(table, recipe), np.array([paste_odds(case.proposal) for case in seen])
    return slips.Judge(fit_forest(table, recipe), bars(judged, JUDGE.rates), bars(pasted, PASTE_RATES))


def _bar(found: Candidates, rows: Sequence[Row], odds: NDArray[np.float64], rate: float) -> float:
    """The log-odds that this share of the sound functions exceed."""
    best = np.full(len(found.trials), _NEVER)
    np.maximum.at(best, np.array([row.trial for row in rows], int), odds)
    is_sound = np.array([trial.origin in (SOUND, HARMLESS) for trial in found.trials], bool)
    ranked = [*sorted(best[is_sound], reverse=True), _NEVER]
    return round(float(ranked[min(int(rate * found.untouched), len(ranked) - 1)]), 3)
