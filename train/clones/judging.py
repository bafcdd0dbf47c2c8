"""Fitting the clone rule's four scorers, and choosing its bar by how they do on suites that they never saw."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from clonelint.models.scorer import Scorer
from clonelint.rules.clones.evidence import EVIDENCE, PARTICULARS, STANDING, Table, are_tiny, rivalries
from clonelint.rules.clones.pairs import Pool
from clonelint.rules.clones.search import Candidates
from clonelint.train.clones.scenes import Scene
from clonelint.train.scorer_fitting import Cases, Recipe, fit_scorer

PRECISION = 0.97  # over all the suites as they are
_RIVAL_RECALL = 0.985  # of the true pairs, which the screen lets count as rivals
_CONTENDER_RECALL = 0.996  # of the true pairs that the judge favours, which the screen lets be reported
_KIND_WEIGHTS = {"plain": 1.0, "disguised": 1.0, "unrelated": 1.0, "small": 0.7, "tiny": 1.0, "doubled": 0.1}
_INDEPENDENT_WEIGHT = 3  # few suites are of this kind
_UNSIGNED = ("crowd", "least_logic", "size_ratio", "java_part", "python_part", "comments_on_both", "tiny")

Mask = NDArray[np.bool_]


class Trials:
    """The candidates of all the scenes, one row each."""

    def __init__(self, scenes: Sequence[Scene]) -> None:
        self.scenes = scenes
        parts, tables, labels, files = [], [], [], 0
        for number, scene in enumerate(scenes):
            pool = _pool(scene)
            found = pool.search.candidates([range(len(scene.sides[0])), []])
            tables.append(np.hstack([pool.standings(found), pool.particulars(found)]))
            labels += [(number, pair in scene.pairs, pair in scene.unsure) for pair in pool.pairs(found)]
            parts.append(found._replace(files=found.files + files))  # no rivals elsewhere
            files += max(map(len, scene.sides))
        self.found = Candidates(*map(np.concatenate, zip(*parts, strict=True)))
        self.standing, self.exact = np.hsplit(np.vstack(tables), [len(STANDING)])
        self.scene, truth, unsure = np.array(labels, np.int64).reshape(-1, 3).T
        self.truth, self.sure = truth > 0, unsure == 0

        # A large suite counts for more than a small one, but only by the square root of its size.
        sizes = {scene.suite: len(scene.pairs) for scene in scenes if scene.kind in ("plain", "unrelated")}
        weights = np.array([_KIND_WEIGHTS[scene.kind] / (sizes[scene.suite] + 20) ** 0.5 for scene in scenes])
        weights[[scene.independent and scene.kind == "plain" for scene in scenes]] *= _INDEPENDENT_WEIGHT
        self.weights = weights[self.scene] * self.sure
        self.kinds = np.array([scene.kind for scene in scenes])
        self.suite = np.array([list(sizes).index(scene.suite) for scene in scenes])[self.scene]

    def cases(self, evidence: Table) -> Cases:
        return Cases(evidence, self.truth, self.weights, self.suite)

    def figures(self, called: Mask) -> dict[str, float]:
        """Precision is pooled; F1 and recall are means over the suites."""
        reported, right = (
            np.bincount(self.scene, hits, len(self.scenes)) for hits in (called & self.sure, called & self.truth)
        )
        true = np.array([len(scene.pairs) for scene in self.scenes])
        kinds, ports = self.kinds, np.array([not scene.independent for scene in self.scenes])
        f1, plain = 2 * right / np.maximum(reported + true, 1), kinds == "plain"

        def mean(values: Table) -> float:
            return float(values.sum() / max(1, len(values)))

        return {
            "precision": right[plain].sum() / max(1, reported[plain].sum()),
            "port F1": mean(f1[plain & ports]),
            "disguised F1": mean(f1[(kinds == "disguised") & ports]),
            "independent recall": mean((right / np.maximum(true, 1))[plain & ~ports]),
            "unrelated alarms": reported[kinds == "unrelated"].sum(),
        } | {
            f"{kind} {measure}": right[kinds == kind].sum() / max(1, total[kinds == kind].sum())
            for kind in ("small", "tiny")
            for measure, total in (("precision", reported), ("recall", true))
        }


def fit_judge(trials: Trials, hidden: Sequence[str] = ()) -> tuple[dict[str, Any], dict[str, float]]:
    """The thresholds, and the held-out figures at their bar. The `hidden` features are left out, for an ablation."""
    held_out = np.zeros(len(trials.truth))
    for suite in np.unique(trials.suite):
        held = trials.suite == suite
        is_alone = not trials.truth[~held].any()
        held_out[held] = _fit(trials, held | True if is_alone else ~held, hidden)[1][held]
    bars = np.arange(0, 4, 0.05)  # never under even odds
    bar = next((bar for bar in bars if trials.figures(held_out >= bar)["precision"] >= PRECISION), bars[-1])
    thresholds = _fit(trials, np.ones(len(held_out), bool), hidden)[0]
    thresholds["log_odds"]["clone"] = round(float(bar), 2)
    return thresholds, trials.figures(held_out >= bar)


def _fit(trials: Trials, seen: Mask, hidden: Sequence[str]) -> tuple[dict[str, Any], Table]:
    """Scorers fitted to the rows that are seen, and every row's log-odds by them."""

    def fitted(table: Table, names: Sequence[str], rows: Mask, decay: float, *but: str) -> tuple[dict[str, Any], Table]:
        features = [name for name in names if name not in (*hidden, *but)]
        evidence = table[:, np.isin(names, features)]
        # Linear, and each kind of likeness may only speak for a pair: with so few suites, more freedom does worse.
        signs = {name: -1 if "behind" in name else 1 for name in features if name not in _UNSIGNED}
        stored = fit_scorer(trials.cases(evidence).only(rows), Recipe(features, 0, decay, signs))
        return stored, Scorer(stored, features)(evidence)

    # Files of one function are unlike a project's, so they teach the second look alone.
    excerpted = seen & (trials.kinds[trials.scene] == "tiny")
    seen = seen & ~excerpted
    screen, standing = fitted(trials.standing, STANDING, seen, 1e-4)
    least = float(np.quantile(standing[seen & trials.truth], 1 - _RIVAL_RECALL, method="lower")) - 1e-3
    passed = standing >= least
    affinity, affinities = fitted(trials.exact, PARTICULARS, seen & passed, 1e-3)
    evidence = np.zeros((len(seen), len(EVIDENCE)))
    rivalry = rivalries(trials.found.only(passed), affinities[passed])
    evidence[passed] = np.hstack([trials.standing[passed], trials.exact[passed], rivalry])
    judge, odds = fitted(evidence, EVIDENCE, seen & passed, 5e-4)
    favoured = standing[seen & passed & trials.truth & (odds > 1)]
    contender = float(np.quantile(favoured, 1 - _CONTENDER_RECALL, method="lower")) - 1e-3 if len(favoured) else least
    tiny = are_tiny(trials.exact)
    lessons = tiny & (excerpted | (seen & passed & (odds > 1)))
    # Two functions are in the same order by chance.
    second_look, again = fitted(trials.exact, PARTICULARS, lessons, 1e-3, "tree_order", "tiny")
    thresholds = {
        "log_odds": {"rival": least, "contender": contender},
        "screen": screen,
        "affinity": affinity,
        "judge": judge,
        "second_look": second_look,
    }
    return thresholds, np.where(passed & (standing >= contender) & ~(tiny & (again < 0)), odds, -np.inf)


def _pool(scene: Scene) -> Pool:
    files = {**scene.sides[0], **scene.sides[1]}
    return Pool(list(map(list, scene.sides)), {path: one.sketches for path, one in files.items()}, lambda _: files)
