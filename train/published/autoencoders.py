"""The three LSTM autoencoders that the paper compares with. Each turns a Java vector into its Python clone's."""

import torch
from torch import Tensor, nn

from clonelint.models.errors import ClonelintError
from clonelint.train.published.detector import Detector, DetectorSettings, Pairs

State = tuple[Tensor, Tensor]  # hidden and cell, each [pairs, units]


class Vanilla(Detector):
    """The decoder sees only the encoder's last state, and its own previous output."""

    clones_only = True

    def __init__(self, width: int, settings: DetectorSettings) -> None:
        super().__init__()
        self.steps, units = settings.lstm_steps, settings.lstm_units
        if width % self.steps:
            raise ClonelintError(f"InferCode's width of {width} can't be cut into {self.steps} time steps")
        self.encoder = nn.LSTM(width // self.steps, units, batch_first=True)
        self.decoder = nn.LSTMCell(width // self.steps + units, units)
        self.output = nn.Linear(units, width // self.steps)

    def forward(self, java: Tensor) -> Tensor:
        sequence = java.view(len(java), self.steps, -1)  # [pairs, steps, width / steps]
        memory, (hidden, cell) = self.encoder(sequence)  # [pairs, steps, units]
        state, outputs = (hidden[0], cell[0]), [torch.zeros_like(sequence[:, 0])]
        for _ in range(self.steps):
            features, state = self.step(outputs[-1], state, memory)
            outputs.append(self.output(features))
        return torch.cat(outputs[1:], 1)

    def step(self, previous: Tensor, state: State, memory: Tensor) -> tuple[Tensor, State]:
        state = self.decoder(torch.cat([previous, memory[:, -1]], 1), state)
        return state[0], state

    def points(self, python: Tensor, java: Tensor) -> tuple[Tensor, Tensor]:
        return python, self(java)

    def loss(self, pairs: Pairs) -> Tensor:
        return nn.functional.mse_loss(self(pairs.java), pairs.python)


class Bahdanau(Vanilla):
    """Attends with the decoder's previous state, and feeds the context to the decoder."""

    def __init__(self, width: int, settings: DetectorSettings) -> None:
        super().__init__(width, settings)
        units = settings.lstm_units
        self.w1, self.w2, self.v = (nn.Linear(units, size, bias=False) for size in (units, units, 1))

    def step(self, previous: Tensor, state: State, memory: Tensor) -> tuple[Tensor, State]:
        scores = self.v(torch.tanh(self.w1(state[0])[:, None] + self.w2(memory)))  # equation 8
        state = self.decoder(torch.cat([previous, _context(scores, memory)], 1), state)
        return state[0], state


class Luong(Vanilla):
    """Attends with the decoder's current state, and mixes the context into the output."""

    def __init__(self, width: int, settings: DetectorSettings) -> None:
        super().__init__(width, settings)
        units = settings.lstm_units
        self.w, self.mix = nn.Linear(units, units, bias=False), nn.Linear(2 * units, units, bias=False)

    def step(self, previous: Tensor, state: State, memory: Tensor) -> tuple[Tensor, State]:
        hidden, state = super().step(previous, state, memory)
        scores = (hidden[:, None] * self.w(memory)).sum(2, keepdim=True)  # equation 11, general
        return torch.tanh(self.mix(torch.cat([_context(scores, memory), hidden], 1))), state


def _context(scores: Tensor, memory: Tensor) -> Tensor:
    """Equations 9 and 10, from scores of [pairs, steps, 1]."""
    return (scores.softmax(1) * memory).sum(1)
