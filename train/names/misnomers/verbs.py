"""Fitting the verb model."""

from collections import Counter
from collections.abc import Sequence
from itertools import compress
from typing import Any, NamedTuple

import numpy as np
import torch
import torch.nn.functional as F
from numpy.typing import NDArray

from clonelint.models.layers import Floats, Ints
from clonelint.models.names.verbs import OTHER, Bag, Bags, Tokens, flattened, predict, terms_of

_BATCH, _RATE, _DECAY, _WORD_DROPOUT = 1024, 0.015, 0.15, 0.15
_MOST_VOTES = 3  # of one project for a first word


class Examples(NamedTuple):
    bags: list[Bag]
    verbs: Ints

    @classmethod
    def of(cls, tokens: Sequence[Tokens], first_words: Sequence[str], terms: list[str], verbs: list[str]) -> "Examples":
        numbers = {verb: number for number, verb in enumerate(verbs)}
        return cls(list(map(Bags(terms), tokens)), np.array([numbers.get(word, 0) for word in first_words], np.int64))

    def only(self, chosen: NDArray[np.bool_]) -> "Examples":
        return Examples(list(compress(self.bags, chosen)), self.verbs[chosen])


def vocabularies(
    tokens: Sequence[Sequence[Tokens]], first_words: Sequence[Sequence[str]], terms: int, verbs: int
) -> tuple[list[str], list[str]]:
    """The terms and the first words that the most projects use. Both are given project by project."""
    term_counts, verb_counts = Counter[str](), Counter[str]()
    for functions, words in zip(tokens, first_words, strict=True):
        facts, identifiers = (set[str]().union(*(function[part] for function in functions)) for part in (0, 1))
        term_counts.update(sorted(facts.union(*map(terms_of, identifiers))))
        verb_counts.update({verb: min(count, _MOST_VOTES) for verb, count in Counter(words).items()})
    return (
        ["", *(term for term, _ in term_counts.most_common(terms - 1))],
        [OTHER, *(verb for verb, _ in verb_counts.most_common(verbs - 1))],
    )


def fit_verbs(examples: Examples, terms: int, verbs: int, width: int, epochs: int) -> dict[str, Floats]:
    """The weights, rounded as they are stored."""
    generator, bags, truth = torch.Generator().manual_seed(0), examples.bags, torch.from_numpy(examples.verbs)
    counts = torch.bincount(truth, minlength=verbs) + 1
    prior = counts / counts.sum()
    embeddings = (0.1 * torch.randn(terms, width, generator=generator)).requires_grad_()
    output = (0.1 * torch.randn(width, verbs, generator=generator)).requires_grad_()
    bias = prior.log().requires_grad_()
    groups: list[dict[str, Any]] = [{"params": [embeddings, output]}, {"params": [bias], "weight_decay": 0.0}]
    optimizer = torch.optim.AdamW(groups, _RATE, weight_decay=_DECAY, fused=True)
    batches = [
        batch for _ in range(epochs) for batch in torch.split(torch.randperm(len(bags), generator=generator), _BATCH)
    ]
    schedule = torch.optim.lr_scheduler.LinearLR(optimizer, 1.0, 0.0, len(batches))
    for batch in batches:
        chosen = zip(*(bags[at] for at in batch.tolist()), strict=True)
        (facts, fact_starts, _), (words, starts, sizes) = (map(torch.from_numpy, flattened(part)) for part in chosen)
        kept = (torch.rand(len(words), generator=generator) > _WORD_DROPOUT) / (1 - _WORD_DROPOUT)
        hidden = F.embedding_bag(words, embeddings, starts, mode="sum", per_sample_weights=kept) / sizes.sqrt()[:, None]
        hidden = F.relu(hidden + F.embedding_bag(facts, embeddings, fact_starts, mode="sum"))
        optimizer.zero_grad()
        F.cross_entropy(hidden @ output + bias, truth[batch]).backward()  # type: ignore[no-untyped-call]
        optimizer.step()
        schedule.step()
    learned = {"embeddings": embeddings, "output": output, "bias": bias, "prior": prior}
    return {name: tensor.detach().half().float().numpy() for name, tensor in learned.items()}


def typical_predictions(folds: Sequence[tuple[dict[str, Floats], Examples]]) -> Floats:
    """(verbs, verbs): the mean prediction for each verb's functions, by weights that didn't learn from them."""
    prior = folds[0][0]["prior"]
    sums = np.tile(prior, (len(prior), 1))
    for weights, (bags, verbs) in folds:
        for at in range(0, len(bags), _BATCH):
            sums += np.eye(len(prior), dtype=np.float32)[verbs[at : at + _BATCH]].T @ predict(
                weights, bags[at : at + _BATCH]
            )
    typical: Floats = (sums / sums.sum(1, keepdims=True)).astype(np.float16).astype(np.float32)
    return typical
