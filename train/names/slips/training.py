"""Building the slip model: the lexicon, a judge for each kind of slip, and their bars."""

import math
import random
import zlib
from array import array
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from clonelint.languages.outlining import outline
from clonelint.languages.syntax import parse
from clonelint.models.errors import ClonelintError
from clonelint.models.folders import DESCRIPTION, SHIPPED_NAME_MODEL, THRESHOLDS, write_part
from clonelint.models.names.contrasts import Contrasts, read_contrasts
from clonelint.models.names.lexicon import LEXICON
from clonelint.models.names.slips import GATE
from clonelint.rules.names.slips.bodies import Scope
from clonelint.rules.names.slips.cases import FEATURES
from clonelint.train.data import fixes
from clonelint.train.data.corpus import read_projects
from clonelint.train.names.slips.fitting import Recipe, Table, fit_forest, held_out_odds
from clonelint.train.names.slips.judges import JUDGES, MISNAMED_SHARE
from clonelint.train.names.slips.lexicon import Tally, habits_of
from clonelint.train.names.slips.trials import SOUND, Trial, file_trials, fix_trials
from clonelint.train.progress import console, progress
from clonelint.train.runs import load_preset, publishing

_FOLDS = 3
_WRONG_REPAIR = 0.3  # the weight of a worse repair of the right token, against the best


@dataclass(frozen=True)
class SlipSettings:
    files: int  # of each train project
    trees: int


class Rows:
    """One judge's evidence, a row for each count."""

    def __init__(self) -> None:
        self.evidence = array("f")
        self.about: list[tuple[int, int, bool, float]] = []  # its trial and fold, its truth, and its share of the trial


def train(data: Path, out: Path, preset: str = "default") -> None:
    settings = load_preset(SlipSettings, "slips", preset)
    if not (data / fixes.FILE).exists():
        raise ClonelintError(f"{data / fixes.FILE}: no data here; `clonelint train data --only fixes` builds it")
    with publishing(out) as folder:
        tally, trials = gather(data, settings, read_contrasts(SHIPPED_NAME_MODEL))
        judges, bars = fit(*tabulate(trials), settings)
        write_part(folder, LEXICON, {"habits": tally.whole.habits, "rivals": tally.whole.rivals})
        write_part(folder, DESCRIPTION, {"kind": "slips", **judges})
        write_part(folder, THRESHOLDS, {"log_odds": bars})


def gather(data: Path, settings: SlipSettings, contrasts: Contrasts) -> tuple[Tally, Iterator[tuple[str, Trial]]]:
    """Each trial comes with its project, which the lexicon behind its evidence has never seen."""
    modules, fixed = defaultdict(list), defaultdict(list)
    for files in progress([files[: settings.files] for files in read_projects(data, "train")], "Parsing"):
        for file in files:
            modules[file.path.partition("/")[0]].append((file.path, outline(parse(file.text, file.language))))
    for fix in fixes.read_fixes(data):
        fixed[fix.project].append(fix)
    counted = progress(list(modules.items()), "Counting words")
    tally = Tally({project: habits_of(Scope(module) for _, module in found) for project, found in counted}, contrasts)

    def trials() -> Iterator[tuple[str, Trial]]:
        for project in progress(sorted({*modules, *fixed}), "Weighing slips"):
            lexicon = tally.without(project)
            for path, module in modules[project]:
                found = file_trials(path, Scope(module), lexicon, contrasts, random.Random(path))
                yield from ((project, trial) for trial in found)
            yield from ((project, trial) for fix in fixed[project] for trial in fix_trials(fix, lexicon, contrasts))

    return tally, trials()


def tabulate(trials: Iterator[tuple[str, Trial]]) -> tuple[list[str], dict[str, Rows]]:
    """The origin of each trial, and each judge's rows."""
    origins, tables = list[str](), {kind: Rows() for kind in FEATURES}
    for project, (case, origin, fault) in trials:
        labels = fault.labels(case.counts) if fault else [(count, False) for count in case.counts]
        for count, truth in labels:
            right = sum(is_right for other, is_right in labels if other.kind == count.kind) if truth else 1
            share = _WRONG_REPAIR if fault and not truth else 1 / right
            tables[count.kind].evidence.extend(count.evidence)
            tables[count.kind].about.append((len(origins), zlib.crc32(project.encode()) % _FOLDS, truth, share))
        origins.append(origin)
    return origins, tables


def fit(origins: list[str], tables: dict[str, Rows], settings: SlipSettings) -> tuple[dict[str, Any], dict[str, Any]]:
    """Each bar lets through a set share of sound functions, by judges that never saw their project."""
    is_sound, judges, bars = np.array(origins) == SOUND, {}, defaultdict[str, dict[str, float]](dict)
    for kind, judge in progress(list(JUDGES.items()), "Fitting the judges"):
        trials, folds, truth, shares = np.array(tables[kind].about).reshape(-1, 4).T
        trials = trials.astype(int)
        weights = shares * np.array([judge.weights.get(origin, 0.0) for origin in origins])[trials]
        evidence = np.frombuffer(tables[kind].evidence, np.float32).reshape(-1, len(FEATURES[kind]))
        table = Table(evidence, truth > 0, weights, folds.astype(int))
        recipe = Recipe(FEATURES[kind], settings.trees, judge.signs)
        # The weights stand for no real share of faults, and a finding's confidence should.
        shift = math.log(MISNAMED_SHARE * (1 + is_sound.sum()) / (1 + weights[table.truth].sum()))
        judges[kind] = fit_forest(table, recipe)
        judges[kind]["offset"] = round(judges[kind]["offset"] + shift, 4)
        best = np.full(len(origins), -99.0)
        np.maximum.at(best, trials, held_out_odds(table, recipe) + shift)
        ranked = -np.sort(-best[is_sound])
        for name, rates in ((kind, judge.alarms), (GATE, judge.gate)):
            for level, rate in rates.items():
                bars[level][name] = round(float(ranked[int(rate * len(ranked))]), 3)
    console.print(", ".join(f"{origins.count(origin)} {origin}" for origin in sorted(set(origins))))
    return judges, bars
