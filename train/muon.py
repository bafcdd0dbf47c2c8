"""Muon (Jordan et al. 2024): momentum whose step is made orthogonal.

torch.optim.Muon computes in bfloat16, which most processors emulate. There its step costs more than the gradient.
"""

from collections.abc import Iterable

import torch
from torch import Tensor

_MOMENTUM = 0.95
_QUINTIC = (3.4445, -4.7750, 2.0315)  # iterated, it sends every singular value close to 1


class Descent:
    """Muon for a network's hidden matrices, and AdamW at twice the rate for the rest."""

    def __init__(self, network: torch.nn.Module, learning_rate: float, weight_decay: float) -> None:
        self._parameters, self._learning_rate = list(network.parameters()), learning_rate
        linear = (module for module in network.modules() if isinstance(module, torch.nn.Linear))
        matrices = [module.weight for module in linear if min(module.weight.shape) > 16]
        others = [p for p in self._parameters if all(p is not matrix for matrix in matrices)]
        self.parts = (
            Muon(matrices, weight_decay),
            torch.optim.AdamW(others, betas=(0.9, 0.99), weight_decay=weight_decay / 5, fused=True),
        )

    def step(self, step: int, steps: int) -> None:
        """The rate warms up briefly, and falls in a straight line over the last 70% of the steps."""
        share = min((step + 1) / min(100, steps / 10), 1, (steps - step) / (0.7 * steps))
        torch.nn.utils.clip_grad_norm_(self._parameters, 5.0, foreach=True)
        for part, factor in zip(self.parts, (1, 2), strict=True):
            part.param_groups[0]["lr"] = self._learning_rate * factor * share
            part.step()
            part.zero_grad()


class Muon(torch.optim.Optimizer):
    """For matrices. A step is scaled to the size of AdamW's, so that both take a like learning rate."""

    def __init__(self, matrices: Iterable[Tensor], weight_decay: float) -> None:
        super().__init__(matrices, {"lr": 0.0, "weight_decay": weight_decay})

    @torch.no_grad()
    def step(self) -> None:  # type: ignore[override]
        for group in self.param_groups:
            for matrix in group["params"]:
                momentum = self.state[matrix].setdefault("momentum", torch.zeros_like(matrix))
                momentum.lerp_(matrix.grad, 1 - _MOMENTUM)
                direction = _orthogonal(matrix.grad.lerp(momentum, _MOMENTUM))
                matrix.mul_(1 - group["lr"] * group["weight_decay"])
                matrix.sub_(direction, alpha=group["lr"] * 0.2 * max(matrix.shape) ** 0.5)


def _orthogonal(x: Tensor) -> Tensor:
    if x.shape[0] > x.shape[1]:
        return _orthogonal(x.T).T
    a, b, c = _QUINTIC
    x = x / x.square().sum().sqrt().clamp(min=1e-7)
    for _ in range(5):
        gram = x @ x.T
        x = torch.addmm(x, torch.addmm(gram, gram, gram, beta=b, alpha=c), x, beta=a)
    return x
