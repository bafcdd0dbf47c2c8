"""Fine-tuning a Hugging Face model to name functions."""

import dataclasses
import itertools
import math
import random
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean

import torch

from clonelint.models.folders import DESCRIPTION, THRESHOLDS, write_part
from clonelint.models.names.huggingface.loading import KIND, load_namer
from clonelint.models.names.huggingface.networks import Tokens
from clonelint.train.data.examples import read_sample
from clonelint.train.progress import console, progress
from clonelint.train.runs import Checkpoint, begin, has_bfloat16, load_preset, publishing

_STEPS_A_REPORT, _STEPS_A_CHECKPOINT = 50, 500
_BATCHES_SORTED = 32  # so many are sorted by length together, which saves padding


@dataclass(frozen=True)
class FineTuning:
    seed: int
    functions: int  # a larger corpus is sampled
    source_tokens: int
    epochs: int
    batch: int
    learning_rate: float
    weight_decay: float


def train(base: str, data: Path, out: Path, preset: str = "default") -> None:
    """AdamW, with a rate that rises for the first twentieth of the run and then falls in a straight line."""
    settings = load_preset(FineTuning, "huggingface", preset)
    device = begin(settings.seed)
    examples = read_sample(data, "train", settings.functions, settings.seed)
    namer = load_namer(base).to(device).train()
    namer.tuned, namer.indented, namer.source_tokens = True, True, settings.source_tokens
    lessons = [
        (namer.source(example.context), namer.target(example.name, example.context.language))
        for example in progress(examples, "Tokenising")
    ]
    optimizer = torch.optim.AdamW(namer.parameters(), weight_decay=settings.weight_decay, fused=True)
    checkpoint = Checkpoint(out, settings, [base, zlib.crc32(repr(lessons).encode())])
    steps = settings.epochs * math.ceil(len(lessons) / settings.batch)
    with publishing(out) as folder:
        done = checkpoint.resume(namer, [optimizer])
        remaining = itertools.islice(enumerate(_batches(lessons, settings), start=1), done, None)
        recent = []
        for step, batch in progress(remaining, f"Fine-tuning {base}", steps - done):
            torch.manual_seed(settings.seed + step)
            with torch.autocast(device.type, torch.bfloat16, enabled=has_bfloat16(device)):
                loss = -namer(*zip(*batch, strict=True)).mean()
            loss.backward()
            torch.nn.utils.clip_grad_norm_(namer.parameters(), 1.0, foreach=True)
            share = min(20 * step / steps, 1, (steps - step + 1) / (0.95 * steps))
            optimizer.param_groups[0]["lr"] = settings.learning_rate * share
            optimizer.step()
            optimizer.zero_grad()
            recent.append(loss.item())
            if step % _STEPS_A_REPORT == 0 or step == steps:
                console.print(f"step {step} of {steps}: {fmean(recent):.2f} nats a name")
                recent.clear()
            if step % _STEPS_A_CHECKPOINT == 0:
                checkpoint.save(step, namer, [optimizer])
        namer.model.save_pretrained(folder)
        namer.tokenizer.save_pretrained(folder)
        write_part(folder, DESCRIPTION, {"kind": KIND, "base": base, "indented": True, **dataclasses.asdict(settings)})
    (out / THRESHOLDS).unlink(missing_ok=True)  # they were calibrated for the weights that lay here before
    checkpoint.discard()


def _batches(lessons: Sequence[tuple[Tokens, Tokens]], settings: FineTuning) -> Iterator[list[tuple[Tokens, Tokens]]]:
    rng, size = random.Random(settings.seed), settings.batch
    for _ in range(settings.epochs):
        order = rng.sample(lessons, len(lessons))
        for start in range(0, len(order), size * _BATCHES_SORTED):
            group = sorted(order[start : start + size * _BATCHES_SORTED], key=lambda lesson: len(lesson[0]))
            batches = [group[at : at + size] for at in range(0, len(group), size)]
            yield from rng.sample(batches, len(batches))
