"""The training loop of the shipped tree encoder: in each batch, every tree must pick its partner from all others."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import torch
import torch.nn.functional as F

from clonelint.models.clones.nodes import Nodes
from clonelint.models.clones.tree_input import TreeInput, tree_input
from clonelint.models.layers import Ints
from clonelint.train.clones.examples import Group
from clonelint.train.clones.tree_encoder import TreeEncoder
from clonelint.train.muon import Descent
from clonelint.train.progress import console, progress
from clonelint.train.runs import Checkpoint


@dataclass(frozen=True)
class CloneSettings:
    seed: int
    files_a_project: int
    tokens: int
    width: int
    layers: int
    dimensions: int
    steps: int
    batch: int  # pairs
    mixture: dict[str, float]  # the share of the batches that each source fills
    temperature: float
    token_dropout: float
    learning_rate: float
    weight_decay: float


def common_tokens(sources: Mapping[str, Sequence[Group]], most: int) -> Ints:
    """Sorted, and 0 first. A token counts once a group, so that the encoder can't learn one problem's messages."""
    counts = Counter(
        token
        for groups in sources.values()
        for group in groups
        for token in np.unique(np.concatenate([nodes.tokens for side in group for nodes in side])).tolist()
    )
    return np.unique([0, *(token for token, count in counts.most_common(most) if count >= 8)])


def fit(
    network: TreeEncoder,
    sources: Mapping[str, Sequence[Group]],
    tokens: Ints,
    settings: CloneSettings,
    checkpoint: Checkpoint,
) -> None:
    device = network.project.weight.device
    optimizer = Descent(network, settings.learning_rate, settings.weight_decay)
    usable = [source for source, groups in sources.items() if len(groups) > 1]
    shares = np.array([settings.mixture.get(source, 0.0) for source in usable])
    recent: dict[str, list[float]] = {}
    for step in progress(range(checkpoint.resume(network, optimizer.parts), settings.steps), "Training the encoder"):
        rng = np.random.default_rng([settings.seed, step])
        source = usable[rng.choice(len(usable), p=shares / shares.sum())]
        groups = [sources[source][at] for at in rng.permutation(len(sources[source]))[: settings.batch]]
        trees = [side[rng.integers(len(side))] for sides in zip(*groups, strict=True) for side in sides]
        parts = (batch_of(trees[at : at + 32], tokens, rng, settings.token_dropout) for at in range(0, len(trees), 32))
        vectors = torch.cat([network(*(torch.from_numpy(array).to(device) for array in part)) for part in parts])
        java, python = vectors.chunk(2)
        scores, partners = java @ python.T / settings.temperature, torch.arange(len(groups), device=device)
        loss = (F.cross_entropy(scores, partners) + F.cross_entropy(scores.T, partners)) / 2
        loss.backward()  # type: ignore[no-untyped-call]
        optimizer.step(step, settings.steps)
        recent.setdefault(source, []).append(loss.item())
        if (step + 1) % 100 == 0:
            losses = ", ".join(f"{source} {np.mean(recent[source]):.2f}" for source in sorted(recent))
            console.print(f"step {step + 1} of {settings.steps}: {losses}")
            recent.clear()
            checkpoint.save(step + 1, network, optimizer.parts)


def batch_of(trees: Sequence[Nodes], tokens: Ints, rng: np.random.Generator, dropout: float) -> TreeInput:
    """Many trees as one input, with a span each."""
    inputs, inner, leaves = [], 0, 0
    for number, nodes in enumerate(trees):
        kept = nodes._replace(tokens=nodes.tokens * (rng.random(len(nodes.tokens)) >= dropout))
        one = tree_input(kept, tokens, [(0, len(nodes.labels))])
        one.inner[:, 3:] += (inner, number)
        one.leaves[:, 3:] += (inner, leaves)
        one.spans[:] += number
        inputs.append(one)
        inner, leaves = inner + len(one.inner), leaves + len(one.leaves)
    return TreeInput(*map(np.concatenate, zip(*inputs, strict=True)))
