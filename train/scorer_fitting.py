"""Fitting a Scorer, and judging it on cases that it wasn't fitted to."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
import torch
import torch.nn.functional as F
from numpy.typing import NDArray

from clonelint.models.scorer import Scorer


class Cases(NamedTuple):
    evidence: NDArray[np.float64]  # (cases, features)
    truth: NDArray[np.bool_]
    weights: NDArray[np.float64]
    groups: NDArray[np.int64]  # such as projects: a group is held out whole

    def only(self, chosen: NDArray[np.bool_]) -> "Cases":
        return Cases(self.evidence[chosen], self.truth[chosen], self.weights[chosen], self.groups[chosen])


class Recipe(NamedTuple):
    features: Sequence[str]
    hidden: int
    decay: float
    signs: Mapping[str, int] = {}  # for features that may only speak for (1) or only against (-1)


def fit_scorer(cases: Cases, recipe: Recipe) -> dict[str, Any]:
    """Weighted logistic loss, by L-BFGS. The result is what `Scorer` takes."""
    features, hidden, decay, signs = recipe
    sign = torch.tensor([float(signs.get(name, 0)) for name in features])
    if len(set(cases.truth)) < 2:  # nothing to tell apart, so nothing is ever likely
        return {"hidden": {}, "bias": [], "output": [], "direct": {}, "offset": -10.0}
    mean, spread = cases.evidence.mean(0), cases.evidence.std(0) + 1e-3
    x, truth = torch.tensor((cases.evidence - mean) / spread).float(), torch.tensor(cases.truth).float()
    weights = torch.tensor(cases.weights / cases.weights.sum()).float()
    generator = torch.Generator().manual_seed(0)
    shapes = ((len(features), hidden), (hidden,), (hidden,), (len(features),), ())
    parameters = [(0.2 * torch.randn(shape, generator=generator)).requires_grad_() for shape in shapes]
    optimizer = torch.optim.LBFGS(parameters, max_iter=150, history_size=20, line_search_fn="strong_wolfe")

    def layers() -> list[torch.Tensor]:
        into, bias, output, direct, offset = parameters
        if signs:
            into = torch.where(sign[:, None] == 0, into, sign[:, None] * into.square())
            direct, output = torch.where(sign == 0, direct, sign * direct.square()), output.square()
        return [into, bias, output, direct, offset]

    def loss() -> torch.Tensor:
        optimizer.zero_grad()
        into, bias, output, direct, offset = layers()
        odds = torch.tanh(x @ into + bias) @ output + x @ direct + offset
        penalty = into.square().sum() + output.square().sum() + direct.square().sum()
        total = F.binary_cross_entropy_with_logits(odds, truth, weights, reduction="sum") + decay * penalty
        (100 * total).backward()  # type: ignore[no-untyped-call]
        return 100 * total

    optimizer.step(loss)  # type: ignore[no-untyped-call]
    into_, bias_, output_, direct_, offset_ = (parameter.detach().double().numpy() for parameter in layers())
    into_, direct_ = into_ / spread[:, None], direct_ / spread  # so that it takes the evidence unscaled
    return {
        "hidden": dict(zip(features, into_.round(5).tolist(), strict=True)),
        "bias": (bias_ - mean @ into_).round(5).tolist(),
        "output": output_.round(5).tolist(),
        "direct": dict(zip(features, direct_.round(5).tolist(), strict=True)),
        "offset": round(float(offset_ - mean @ direct_), 5),
    }


def held_out_odds(cases: Cases, recipe: Recipe, folds: int) -> NDArray[np.float64]:
    """Each case's log-odds by a scorer that saw none of its group."""
    odds = np.zeros(len(cases.truth))
    for fold in np.unique(cases.groups % folds):
        held = cases.groups % folds == fold
        seen = cases if held.all() else cases.only(~held)
        odds[held] = Scorer(fit_scorer(seen, recipe), recipe.features)(cases.evidence[held])
    return odds
