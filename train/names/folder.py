"""The small name model's folder: writing it for the linter, and reading it back for more training."""

import dataclasses
from pathlib import Path

import torch
from safetensors import SafetensorError
from safetensors.torch import load_file
from torch import Tensor, nn

from clonelint.models.errors import ClonelintError
from clonelint.models.folders import DESCRIPTION, WEIGHTS, read_part, write_part
from clonelint.models.names.input import Vocabulary
from clonelint.models.names.small import DECODER, ENCODER
from clonelint.train.export import export_graph, save_weights
from clonelint.train.names.copynet import CopyNet, Shape


class _Encoder(nn.Module):
    def __init__(self, network: CopyNet) -> None:
        super().__init__()
        self.network = network

    def forward(self, words: Tensor, separators: Tensor, places: Tensor) -> Tensor:
        return self.network.encode(words, separators, places)


class _Decoder(nn.Module):
    def __init__(self, network: CopyNet) -> None:
        super().__init__()
        self.network = network

    def forward(self, words: Tensor, states: Tensor, names: Tensor, ranks: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """For each step of `names`: its word's log-probability, and as many likeliest words as `ranks` is long.

        A word has one slot, which sums its chances of being written and copied: its id if it is writable, or else
        its first position in the input.
        """
        writable, shape = self.network.shape.writable, (*names.shape[:2], names.shape[2] - 1)
        shares = torch.cat(self.network.decode(words, states, names[..., :-1]), 2).softmax(2)
        copied = shares[..., writable:]

        def slots(ids: Tensor) -> Tensor:
            return torch.where(ids < writable, ids, writable + (ids[..., None] == words[:, None]).int().argmax(2))

        # Adding the negated shares empties the positions before their slots are filled.
        positions = (writable + torch.arange(words.shape[1])).expand_as(words)
        targets = torch.cat([positions, slots(words)], 1)[:, None].expand(-1, copied.shape[1], -1)
        shares = shares.scatter_add(2, targets, torch.cat([-copied, copied], 2))
        own = shares.gather(2, slots(names[..., 1:].flatten(1))[..., None])
        best, best_slots = shares.topk(ranks.shape[0], 2)
        best_slots = best_slots.flatten(1)
        ids = torch.where(best_slots < writable, best_slots, words.gather(1, (best_slots - writable).clamp(min=0)))
        own, best = own.clamp(min=1e-20).log(), best.clamp(min=1e-20).log()
        return own.view(shape), ids.view(*shape, -1), best.view(*shape, -1)


def save(network: CopyNet, vocabulary: Vocabulary, folder: Path) -> None:
    save_weights(network, folder)
    words, separators, places = (torch.ones(3, 23, dtype=torch.int64) for _ in range(3))
    export_graph(_Encoder(network), (words, separators, places), (2, 2, 2), folder / ENCODER)
    inputs = (words, torch.ones(3, 23, network.shape.width), torch.ones(3, 5, 7, dtype=torch.int64), torch.arange(4))
    export_graph(_Decoder(network), inputs, (2, 2, 3, 1), folder / DECODER)
    description = {"kind": "copynet", "shape": dataclasses.asdict(network.shape)}
    write_part(folder, DESCRIPTION, description | {"words": vocabulary.words, "separators": vocabulary.separators})


def load(folder: Path) -> tuple[CopyNet, Vocabulary]:
    description = read_part(folder, DESCRIPTION, "words", "separators", "shape")
    try:
        network = CopyNet(Shape(**description["shape"]))
        network.load_state_dict(load_file(folder / WEIGHTS))
    except (OSError, SafetensorError, RuntimeError, TypeError) as error:
        raise ClonelintError(f"{folder / WEIGHTS}: can't load the weights: {error}") from error
    return network, Vocabulary(description["words"], description["separators"], network.shape.writable)
