"""The training loop of the small name model."""

import itertools
import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
import torch

from clonelint.train.muon import Descent
from clonelint.train.names.batches import Batch, EncodedCorpus
from clonelint.train.names.copynet import CopyNet
from clonelint.train.progress import console, progress
from clonelint.train.runs import Checkpoint, has_bfloat16


@dataclass(frozen=True)
class NameSettings:
    seed: int
    words: int
    writable: int
    separators: int
    width: int
    layers: int
    decoder_width: int
    hops: int
    heads: int
    epochs: float
    batch: int  # functions of like length that go through the network together
    batches_a_step: int
    learning_rate: float
    weight_decay: float
    fine_tuning_epochs: float
    fine_tuning_learning_rate: float

    def for_fine_tuning(self) -> "NameSettings":
        """In small steps, since one repository has few functions."""
        return replace(
            self, epochs=self.fine_tuning_epochs, learning_rate=self.fine_tuning_learning_rate, batches_a_step=2
        )


def fit(network: CopyNet, corpus: EncodedCorpus, settings: NameSettings, checkpoint: Checkpoint) -> None:
    device = network.prior.device
    optimizer = Descent(network, settings.learning_rate, settings.weight_decay)
    steps = math.ceil(settings.epochs * len(corpus) / settings.batch / settings.batches_a_step)
    done = checkpoint.resume(network, optimizer.parts)
    batches = itertools.islice(_endless(corpus, settings), done * settings.batches_a_step, None)
    recent = []
    for step in progress(range(done, steps), "Training the name model"):
        for batch in itertools.islice(batches, settings.batches_a_step):
            with torch.autocast(device.type, torch.bfloat16, enabled=has_bfloat16(device)):
                loss = -network(*(torch.from_numpy(part).to(device) for part in batch)).sum()
            (loss / settings.batch / settings.batches_a_step).backward()
            recent.append(loss.item() / len(batch.names))
        optimizer.step(step, steps)
        if (step + 1) % 100 == 0:
            console.print(f"step {step + 1} of {steps}: {np.mean(recent):.2f} nats a name")
            recent.clear()
            checkpoint.save(step + 1, network, optimizer.parts)


def _endless(corpus: EncodedCorpus, settings: NameSettings) -> Iterator[Batch]:
    for epoch in itertools.count():
        yield from corpus.batches(settings.batch, np.random.default_rng([settings.seed, epoch]), drop=True)
