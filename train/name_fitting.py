"""The training loop of the small name model."""

import itertools
import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np
import torch

from clonelint.train.copynet import CopyNet
from clonelint.train.name_batches import Batch, EncodedCorpus
from clonelint.train.runs import Checkpoint, console, progress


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
    compile: bool  # faster by a third on long runs, and needs a C++ compiler


def fit(network: CopyNet, corpus: EncodedCorpus, settings: NameSettings, checkpoint: Checkpoint) -> None:
    """Muon for the hidden matrices and AdamW for the rest. The rate falls in a straight line over the last 70%."""
    device = network.prior.device
    matrices = [m.weight for m in network.modules() if isinstance(m, torch.nn.Linear) and m.in_features > 16]
    others = [p for p in network.parameters() if all(p is not matrix for matrix in matrices)]
    optimizers = [
        torch.optim.Muon(matrices, weight_decay=settings.weight_decay, adjust_lr_fn="match_rms_adamw"),
        torch.optim.AdamW(others, betas=(0.9, 0.99), weight_decay=settings.weight_decay / 5, fused=True),
    ]
    steps = math.ceil(settings.epochs * len(corpus) / settings.batch / settings.batches_a_step)
    done = checkpoint.resume(network, optimizers)
    batches = itertools.islice(_endless(corpus, settings), done * settings.batches_a_step, None)
    log_probabilities: Callable[..., torch.Tensor] = (
        torch.compile(network, dynamic=True) if settings.compile else network
    )
    recent = []
    for step in progress(range(done, steps), "Training the name model"):
        share = min((step + 1) / min(100, steps / 10), 1, (steps - step) / (0.7 * steps))
        for batch in itertools.islice(batches, settings.batches_a_step):
            with torch.autocast(device.type, torch.bfloat16, enabled=_has_bfloat16(device)):
                loss = -log_probabilities(*(torch.from_numpy(part).to(device) for part in batch)).sum()
            (loss / settings.batch / settings.batches_a_step).backward()  # type: ignore[no-untyped-call]
            recent.append(loss.item() / len(batch.names))
        torch.nn.utils.clip_grad_norm_(network.parameters(), 5.0, foreach=True)
        for optimizer, rate in zip(optimizers, (settings.learning_rate, 2 * settings.learning_rate), strict=True):
            optimizer.param_groups[0]["lr"] = rate * share
            optimizer.step()
            optimizer.zero_grad()
        if (step + 1) % 100 == 0:
            console.print(f"step {step + 1} of {steps}: {np.mean(recent):.2f} nats a name")
            recent.clear()
            checkpoint.save(step + 1, network, optimizers)


def _endless(corpus: EncodedCorpus, settings: NameSettings) -> Iterator[Batch]:
    for epoch in itertools.count():
        yield from corpus.batches(settings.batch, np.random.default_rng([settings.seed, epoch]), drop=True)


def _has_bfloat16(device: torch.device) -> bool:
    """In hardware: emulated, it is slower than float32."""
    return torch.cuda.is_bf16_supported() if device.type == "cuda" else torch.cpu._is_avx512_bf16_supported()
