"""Fitting a Forest, and judging it on projects that it wasn't fitted to."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from sklearn.ensemble import HistGradientBoostingClassifier

from clonelint.models.names.forest import Forest


class Table(NamedTuple):
    evidence: NDArray[np.float32]  # (rows, features)
    truth: NDArray[np.bool_]
    weights: NDArray[np.float64]  # 0 for a row that is not to be learned from
    folds: NDArray[np.int64]


class Recipe(NamedTuple):
    features: Sequence[str]
    trees: int
    signs: Mapping[str, int] = {}  # for features that may only speak for (1) or only against (-1)
    depth: int = 3
    leaves: int = 8
    rate: float = 0.08


def fit_forest(table: Table, recipe: Recipe) -> dict[str, Any]:
    """The result is what `Forest` takes."""
    stored: dict[str, Any] = {"features": list(recipe.features), "depth": recipe.depth, "offset": -10.0}
    stored |= {"roots": [], "asks": [], "numbers": [], "right": []}
    used = table.weights > 0
    evidence, truth, weights = table.evidence[used], table.truth[used], table.weights[used]
    if len(set(truth)) < 2:  # nothing to tell apart, so nothing is ever likely
        return stored | {"depth": 0}
    booster = HistGradientBoostingClassifier(
        learning_rate=recipe.rate,
        max_iter=recipe.trees,
        max_leaf_nodes=recipe.leaves,
        max_depth=recipe.depth,
        l2_regularization=20.0,
        max_features=0.3,
        max_bins=63,
        monotonic_cst=[recipe.signs.get(name, 0) for name in recipe.features],
        early_stopping=False,
        random_state=0,
    )
    # Given weights, it spends longer on weighted quantiles than on the trees, unless the values are few already.
    booster.fit(_coarse(evidence), truth, sample_weight=weights)
    for (tree,) in booster._predictors:  # scikit-learn has no public form of them; its nodes stand in pre-order
        stored["roots"].append(len(stored["asks"]))
        for at, node in enumerate(tree.nodes):
            stored["asks"].append(0 if node["is_leaf"] else int(node["feature_idx"]))
            stored["numbers"].append(round(float(node["value" if node["is_leaf"] else "num_threshold"]), 4))
            stored["right"].append(0 if node["is_leaf"] else int(node["right"]) - at)
    return stored | {"offset": round(float(booster._baseline_prediction.item()), 4)}


def held_out_odds(table: Table, recipe: Recipe) -> NDArray[np.float64]:
    """Each row's log-odds by a forest that saw nothing of its fold."""
    odds = np.zeros(len(table.truth))
    for fold in np.unique(table.folds):
        held = table.folds == fold
        seen = table if held.all() else table._replace(weights=table.weights * ~held)
        odds[held] = Forest(fit_forest(seen, recipe), recipe.features)(table.evidence[held])
    return odds


def _coarse(evidence: NDArray[np.float32]) -> NDArray[np.float32]:
    """Each value becomes the nearest of at most 48 in its column."""
    coarse = evidence.copy()
    for column in coarse.T:
        if len(steps := np.unique(column)) > 48:
            steps = np.unique(np.quantile(column, np.linspace(0.002, 0.998, 48), method="nearest"))
            column[:] = steps[np.searchsorted((steps[1:] + steps[:-1]) / 2, column)]
    return coarse
