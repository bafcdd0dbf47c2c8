"""The shipped tree encoder: InferCode's tree convolution and attention pooling, made deeper.

Between its first two convolutions, each use of a variable hears of the others. That stands in for the variable's name.
"""

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from clonelint.models.clones.nodes import LABELS, ROLES


class TreeEncoder(nn.Module):
    def __init__(self, tokens: int, width: int, layers: int, dimensions: int) -> None:
        super().__init__()
        self.label, self.role, self.token = (nn.Embedding(size, width) for size in (LABELS, ROLES, tokens))
        for table, spread in ((self.label, 0.7), (self.role, 0.4), (self.token, 0.1)):
            nn.init.normal_(table.weight, std=spread)
        self.convolutions = nn.ModuleList(nn.Linear(3 * width, width) for _ in range(layers))
        self.norms = nn.ModuleList(nn.LayerNorm(width) for _ in range(layers))
        self.link = nn.Linear(width, width)
        self.attention, self.value = nn.Linear(width, 1), nn.Linear(width, 2 * width)
        self.project = nn.Linear(2 * width, dimensions)

    def forward(self, inner: Tensor, inner_sides: Tensor, leaves: Tensor, leaf_sides: Tensor, spans: Tensor) -> Tensor:
        """The parts of a TreeInput -> a unit vector for each span, (spans, dimensions)."""
        h, leaf = self._embed(inner), self._embed(leaves)
        parents, leaf_parents, variables = inner[:, 3], leaves[:, 3], leaves[:, 4]

        def gathered(sums: list[Tensor], children: Tensor, under: Tensor, sides: Tensor) -> list[Tensor]:
            return [total.index_add(0, under, children * sides[:, side, None]) for side, total in enumerate(sums)]

        nothing = [torch.zeros_like(h)] * 2
        from_leaves = gathered(nothing, leaf, leaf_parents, leaf_sides)
        for depth, (convolution, norm) in enumerate(zip(self.convolutions, self.norms, strict=True)):
            # A node's own state has the top weight, and its children's have the left and right weights.
            window = torch.cat([h, *gathered(from_leaves, h, parents, inner_sides)], 1)
            h = norm(h + F.relu(convolution(window)))
            if depth == 0:
                uses = F.relu(self.link(h).index_select(0, leaf_parents) + leaf)
                counts = torch.zeros_like(leaf_sides[:, :1]).index_add(0, variables, leaf_sides.sum(1, keepdim=True))
                heard = torch.zeros_like(leaf).index_add(0, variables, uses) / counts.clamp(min=1)
                from_leaves = gathered(from_leaves, heard.index_select(0, variables), leaf_parents, leaf_sides)

        weighted = F.relu(self.value(h)) * (3 * torch.tanh(self.attention(h) / 3)).exp()
        segments = weighted.new_zeros(2 * spans.shape[0] + 1, weighted.shape[1]).index_add(0, inner[:, 4], weighted)
        totals = segments.double().cumsum(0)
        pooled = ((totals[spans[:, 1]] - totals[spans[:, 0]]).float().clamp(min=0) + 0.1).sqrt()
        return F.normalize(self.project(F.layer_norm(pooled, pooled.shape[1:])), dim=1)

    def _embed(self, nodes: Tensor) -> Tensor:
        vectors: Tensor = self.label(nodes[:, 0]) + self.role(nodes[:, 1]) + self.token(nodes[:, 2])
        return vectors
