"""What the paper's four networks share: each compares two InferCode vectors, and learns by SGD with early stopping."""

import copy
from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import NamedTuple

import torch
from torch import Tensor, nn

from clonelint.models.errors import ClonelintError
from clonelint.train.clones.metrics import Similarities, balanced_scores, best_threshold
from clonelint.train.progress import console, progress
from clonelint.train.runs import Checkpoint

CURVES = ("training_loss", "validation_loss", "training_accuracy", "validation_accuracy")


@dataclass(frozen=True)
class DetectorSettings:
    seed: int
    epochs: int
    patience: int
    batch: int
    momentum: float
    siamese_rate: float
    siamese_width: int
    siamese_layers: int
    dropout: float
    margin: float
    lstm_rate: float
    lstm_units: int
    lstm_steps: int


class Pairs(NamedTuple):
    python: Tensor  # [pairs, width]
    java: Tensor  # [pairs, width]
    is_clone: Tensor  # [pairs]

    def take(self, rows: Tensor) -> "Pairs":
        return Pairs(self.python[rows], self.java[rows], self.is_clone[rows])


class Detector(nn.Module, ABC):
    clones_only = False  # what it learns from

    @abstractmethod
    def points(self, python: Tensor, java: Tensor) -> tuple[Tensor, Tensor]:
        """Both sides in one space, where clones lie close."""

    @abstractmethod
    def loss(self, pairs: Pairs) -> Tensor: ...

    def distances(self, pairs: Pairs) -> Tensor:
        return torch.pairwise_distance(*self.points(pairs.python, pairs.java))  # equation 5

    @torch.no_grad()
    def similarities(self, python: Tensor, java: Tensor) -> Similarities:
        return (-torch.cdist(*self.points(python, java))).cpu().numpy()


class _Run(nn.Module):
    """All that a checkpoint must hold for early stopping to go on where it was."""

    history: Tensor

    def __init__(self, network: Detector, epochs: int) -> None:
        super().__init__()
        self.network, self.best = network, copy.deepcopy(network)
        self.register_buffer("history", torch.full((epochs, len(CURVES)), torch.inf))

    def epochs_to_best(self) -> int:
        return int(self.history[:, CURVES.index("validation_loss")].argmin()) + 1


def fit(
    name: str, network: Detector, training: Pairs, validation: Pairs, settings: DetectorSettings, checkpoint: Checkpoint
) -> dict[str, list[float]]:
    """Leaves the network as it was at its lowest validation loss, and gives each of CURVES by epoch."""
    run = _Run(network, settings.epochs)
    rate = settings.lstm_rate if network.clones_only else settings.siamese_rate
    optimizer = torch.optim.SGD(network.parameters(), rate, settings.momentum, foreach=True)
    lessons = _lessons(network, training)
    done = checkpoint.resume(run, [optimizer])
    for epoch in progress(range(done, settings.epochs), name):
        if epoch - run.epochs_to_best() >= settings.patience:
            break
        torch.manual_seed(settings.seed + epoch)
        network.train()
        for rows in torch.split(torch.randperm(len(lessons.python)), settings.batch):
            optimizer.zero_grad()
            network.loss(lessons.take(rows)).backward()  # type: ignore[no-untyped-call]
            optimizer.step()
        run.history[epoch] = _measure(network.eval(), training, validation)
        if not run.history[epoch].isfinite().all():
            raise ClonelintError(f"{name} diverged in epoch {epoch + 1}: lower its learning rate in the preset")
        done = epoch + 1
        if run.epochs_to_best() == done:
            run.best.load_state_dict(network.state_dict())
        checkpoint.save(done, run, [optimizer])
    network.eval().load_state_dict(run.best.state_dict())
    console.print(f"{name}: stopped after epoch {done}, and kept epoch {run.epochs_to_best()}")
    return dict(zip(CURVES, run.history[:done].T.tolist(), strict=True))


def _lessons(network: Detector, pairs: Pairs) -> Pairs:
    return pairs.take(pairs.is_clone) if network.clones_only else pairs


@torch.no_grad()
def _measure(network: Detector, *parts: Pairs) -> Tensor:
    """Both accuracies are at the threshold that suits the first part."""
    judged = [(-network.distances(pairs).cpu().numpy(), pairs.is_clone.cpu().numpy()) for pairs in parts]
    threshold = best_threshold(*judged[0])
    losses = [network.loss(_lessons(network, pairs)).item() for pairs in parts]
    return torch.tensor([*losses, *(balanced_scores(*part, threshold).accuracy for part in judged)])
