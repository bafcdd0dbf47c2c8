"""InferCode: a tree encoder that learns without labels, by predicting which subtrees a program holds."""

import itertools
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

import numpy as np
import torch
from torch import Tensor, nn

from clonelint.models.clones.published import Nodes, nodes_of, token_words
from clonelint.models.errors import ClonelintError
from clonelint.models.syntax.tree import KINDS, Tree
from clonelint.train.progress import console, progress
from clonelint.train.runs import Checkpoint

SUBTREE_SIZES = range(4, 17)

Key = TypeVar("Key")
Subtree = tuple[bytes, bytes]  # its nodes in preorder: each one's kind, and the size of the subtree under each


@dataclass(frozen=True)
class InferCodeSettings:
    seed: int
    width: int
    words: int  # the commonest are kept
    subtrees: int
    epochs: int
    batch: int
    learning_rate: float


class Forest(NamedTuple):
    """Several trees as one list of nodes."""

    kinds: Tensor  # [nodes]
    trees: Tensor  # [nodes]
    children: Tensor  # [edges]
    parents: Tensor  # [edges]
    rightness: Tensor  # [edges]
    words: Tensor  # [words]
    word_nodes: Tensor  # [words]


class InferCode(nn.Module):
    mean: Tensor
    deviation: Tensor

    def __init__(self, width: int, words: int, subtrees: int) -> None:
        super().__init__()
        self.kinds, self.words = nn.Embedding(len(KINDS), width), nn.Embedding(words, width)
        self.convolution = nn.Linear(3 * width, width)  # the top, left and right weights, side by side
        self.attention = nn.Parameter(torch.randn(width) / width**0.5)
        self.subtrees = nn.Linear(width, subtrees, bias=False)
        for table in (self.kinds, self.words):
            nn.init.normal_(table.weight, std=0.5)
        self.register_buffer("mean", torch.zeros(width))
        self.register_buffer("deviation", torch.ones(width))

    def forward(self, forest: Forest) -> Tensor:
        """One vector a tree: [trees, width]."""
        top = self.kinds(forest.kinds).index_add(0, forest.word_nodes, self.words(forest.words))  # [nodes, width]
        below, rightness = top.index_select(0, forest.children), forest.rightness[:, None]
        left = torch.zeros_like(top).index_add_(0, forest.parents, below * (1 - rightness))
        right = torch.zeros_like(top).index_add_(0, forest.parents, below * rightness)
        states = torch.tanh(self.convolution(torch.cat([top, left, right], 1)))  # equation 1

        count, scores = int(forest.trees[-1]) + 1, states @ self.attention
        highest = scores.new_full((count,), -torch.inf).scatter_reduce(0, forest.trees, scores.detach(), "amax")
        shares = (scores - highest[forest.trees]).exp()
        shares = shares / shares.new_zeros(count).index_add(0, forest.trees, shares)[forest.trees]  # equation 2
        return states.new_zeros(count, states.shape[1]).index_add(0, forest.trees, shares[:, None] * states)  # eq. 3

    def loss(self, forest: Forest, labels: Sequence[Sequence[int]]) -> Tensor:
        """In nats a subtree. `labels` has each tree's subtrees."""
        log_probabilities = self.subtrees(self(forest)).log_softmax(1)  # equation 4
        trees = [tree for tree, subtrees in enumerate(labels) for _ in subtrees]
        loss: Tensor = -log_probabilities[trees, list(itertools.chain(*labels))].mean()
        return loss

    @torch.no_grad()
    def embed(self, trees: Iterable[Nodes]) -> Tensor:
        """Standardised vectors."""
        vectors, remaining = [], iter(trees)
        while batch := list(itertools.islice(remaining, 16)):
            vectors.append(self(forest_of(batch, self.mean.device)))
        return (torch.cat(vectors) - self.mean) / self.deviation


class Trained(NamedTuple):
    network: InferCode
    word_ids: dict[str, int]

    def embed(self, trees: Iterable[Tree]) -> Tensor:
        return self.network.embed(nodes_of(tree, self.word_ids, len(KINDS)) for tree in trees)


def forest_of(trees: Sequence[Nodes], device: torch.device) -> Forest:
    sizes = [len(tree.kinds) for tree in trees]
    placed = list(zip(trees, itertools.accumulate(sizes, initial=0), strict=False))
    columns = (
        [tree.kinds for tree in trees],
        [np.repeat(np.arange(len(trees)), sizes)],
        [np.arange(start + 1, start + len(tree.kinds)) for tree, start in placed],
        [tree.parents + start for tree, start in placed],
        [tree.rightness for tree in trees],
        [tree.words for tree in trees],
        [tree.word_nodes + start for tree, start in placed],
    )
    tensors = (torch.from_numpy(np.concatenate(column)).to(device) for column in columns)
    return Forest(*(tensor if tensor.is_floating_point() else tensor.long() for tensor in tensors))


def subtrees_of(tree: Tree) -> list[Subtree]:
    """Each shape once, by node kinds alone."""
    sizes = [1] * len(tree.kinds)
    for node in range(len(sizes) - 1, 0, -1):
        sizes[tree.parents[node]] += sizes[node]
    spans = (slice(node, node + size) for node, size in enumerate(sizes) if size in SUBTREE_SIZES)
    return list(dict.fromkeys((bytes(tree.kinds[span]), bytes(sizes[span])) for span in spans))


def train(trees: Sequence[Tree], settings: InferCodeSettings, checkpoint: Checkpoint, device: torch.device) -> Trained:
    word_ids = _commonest(
        (sorted({word for token in set(tree.tokens) for word in token_words(token)}) for tree in trees), settings.words
    )
    subtrees = [subtrees_of(tree) for tree in trees]
    subtree_ids = _commonest(subtrees, settings.subtrees)
    labels = [[subtree_ids[subtree] for subtree in found if subtree in subtree_ids] for found in subtrees]
    labelled = [number for number, found in enumerate(labels) if found]
    if not labelled:
        raise ClonelintError("the programs are too small for InferCode: no two have a subtree in common")
    inputs = [nodes_of(tree, word_ids, len(KINDS)) for tree in trees]

    torch.manual_seed(settings.seed)
    network = InferCode(settings.width, len(word_ids), len(subtree_ids)).to(device)
    optimizer = torch.optim.Adam(network.parameters(), settings.learning_rate, fused=True)
    for epoch in range(checkpoint.resume(network, [optimizer]), settings.epochs):
        order = np.random.default_rng([settings.seed, epoch]).permutation(labelled)
        losses = []
        for start in progress(range(0, len(order), settings.batch), f"InferCode, epoch {epoch + 1}"):
            batch = order[start : start + settings.batch]
            loss = network.loss(forest_of([inputs[at] for at in batch], device), [labels[at] for at in batch])
            optimizer.zero_grad()
            loss.backward()  # type: ignore[no-untyped-call]
            optimizer.step()
            losses.append(loss.item())
        console.print(f"InferCode, epoch {epoch + 1} of {settings.epochs}: {np.mean(losses):.2f} nats a subtree")
        checkpoint.save(epoch + 1, network, [optimizer])

    vectors = network.embed(inputs[:: max(1, len(inputs) // 2000)])
    network.mean, network.deviation = vectors.mean(0), vectors.std(0).clamp(min=1e-3)
    return Trained(network, word_ids)


def _commonest(programs: Iterable[Iterable[Key]], most: int) -> dict[Key, int]:
    """Numbers for what occurs in two programs or more."""
    counts = Counter(itertools.chain.from_iterable(programs))
    return {key: number for number, (key, count) in enumerate(counts.most_common(most)) if count > 1}
