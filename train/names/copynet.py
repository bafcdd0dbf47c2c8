"""The small name model: gated convolutions read a function, and a decoder writes words or copies them."""

from dataclasses import dataclass

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from clonelint.models.names.input import FIELDS, MAX_NAME_WORDS, PAD, PLACES, UNKNOWN

_HIDDEN = -1e4  # a score that softmax turns into 0, in any precision


@dataclass(frozen=True)
class Shape:
    words: int
    writable: int
    separators: int
    width: int
    layers: int
    decoder_width: int
    hops: int
    heads: int


class Convolution(nn.Module):
    """Mixes each position with one on either side, `reach` away, and with the mean of all."""

    def __init__(self, width: int, reach: int) -> None:
        super().__init__()
        self.reach = reach
        self.norm = nn.LayerNorm(width)
        self.window = nn.Linear(3 * width, 2 * width, bias=False)
        self.summary = nn.Linear(width, 2 * width)

    def forward(self, h: Tensor, real: Tensor, share: Tensor) -> Tensor:
        n = (self.norm(h) * real).to(share.dtype)  # (batch, length, width)
        wide = F.pad(n, (0, 0, self.reach, self.reach))
        window = torch.cat([wide[:, : -2 * self.reach], n, wide[:, 2 * self.reach :]], 2)
        value, gate = (self.window(window) + self.summary(share @ n)).chunk(2, 2)
        gated: Tensor = value * torch.sigmoid(gate)
        return h + gated


class Hop(nn.Module):
    """One look at the input. The heads attend to the encoder's states as they are, which spares two projections."""

    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(shape.decoder_width)
        self.queries = nn.Linear(shape.decoder_width, shape.heads * shape.width)
        self.up = nn.Linear(shape.decoder_width + shape.heads * shape.width, 2 * shape.decoder_width)
        self.down = nn.Linear(2 * shape.decoder_width, shape.decoder_width)

    def forward(self, s: Tensor, h: Tensor, padding: Tensor) -> Tensor:
        batch, steps, width = s.shape[0], s.shape[1], h.shape[2]
        n = self.norm(s)
        scores = self.queries(n).view(batch, -1, width) @ h.mT * width**-0.5 + padding
        seen = (scores.softmax(2) @ h).view(batch, steps, -1)
        mixed: Tensor = self.down(F.relu(self.up(torch.cat([n.to(seen.dtype), seen], 2))))
        return s + mixed


class History(nn.Module):
    """Each step attends to the steps before it."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(width)
        self.project = nn.Linear(width, 3 * width)

    def forward(self, s: Tensor) -> Tensor:
        query, key, value = self.project(self.norm(s)).chunk(3, 2)  # (names, steps, width)
        at = torch.arange(s.shape[1], device=s.device)
        scores = query @ key.mT * s.shape[2] ** -0.5 + (at[:, None] < at).to(query.dtype) * _HIDDEN
        mixed: Tensor = scores.softmax(2) @ value
        return s + mixed


class CopyNet(nn.Module):
    field_of: Tensor

    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.shape = shape
        width, inner = shape.width, shape.decoder_width
        self.word, self.separator = nn.Embedding(shape.words, width), nn.Embedding(shape.separators, width)
        self.next_separator = nn.Embedding(shape.separators, width)
        self.place, self.from_end = nn.Embedding(PLACES, width), nn.Embedding(PLACES, width)
        self.step = nn.Embedding(MAX_NAME_WORDS + 1, inner)
        for table in (self.word, self.separator, self.next_separator, self.place, self.from_end, self.step):
            nn.init.normal_(table.weight, std=0.15)
        self.recurrences = nn.Linear(len(FIELDS), width, bias=False)
        self.convolutions = nn.ModuleList(Convolution(width, 2 ** (depth % 3)) for depth in range(shape.layers))
        self.encoded_norm = nn.LayerNorm(width)

        self.begin, self.previous = nn.Linear(2 * width, inner), nn.Linear(2 * width, inner, bias=False)
        self.history = History(inner)
        self.hops = nn.ModuleList(Hop(shape) for _ in range(shape.hops))
        self.decoded_norm = nn.LayerNorm(inner)
        self.choose = nn.Linear(inner, 2 * width + 2)
        self.prior = nn.Parameter(torch.zeros(shape.writable))

        sizes = torch.tensor(list(FIELDS.values()))
        one_hot = torch.eye(len(FIELDS)).repeat_interleave(sizes, 0)
        self.register_buffer("field_of", F.pad(one_hot, (0, 0, 1, 0)))  # (PLACES, fields); padding is in none

    def encode(self, words: Tensor, separators: Tensor, places: Tensor) -> Tensor:
        """Each of (batch, length) -> states (batch, length, width), zero at the padding."""
        real = (words != PAD)[..., None]
        length = real.sum(1)
        same_word = (words[:, :, None] == words[:, None]).float()
        recurrences = same_word @ F.embedding(places, self.field_of)  # how often each word stands in each field
        counted = self.recurrences(recurrences / (recurrences + 1))
        h = (
            self._embed(words)
            + self.separator(separators)
            + self.next_separator(F.pad(separators[:, 1:], (0, 1)))
            + self.place(places)
            + self.from_end((length - torch.arange(words.shape[1], device=words.device)).clamp(min=0))
            + counted
        )
        share = (real.mT / length[..., None]).to(counted.dtype)
        for convolution in self.convolutions:
            h = convolution(h, real, share)
        states: Tensor = self.encoded_norm(h) * real
        return states.to(counted.dtype)

    def decode(self, words: Tensor, h: Tensor, given: Tensor) -> tuple[Tensor, Tensor]:
        """Scores for the word after each of `given`, which is (batch, names, steps) and begins with START.

        They are (batch, names * steps, writable) for writing a word and (batch, names * steps, length) for copying.
        """
        batch, names, steps = given.shape
        width = h.shape[2]
        padding = (words == PAD)[:, None].to(h.dtype) * _HIDDEN
        stands = (given[..., None] == words[:, None, None]).to(h.dtype)  # where each given word is in the input
        last, used = stands.flatten(1, 2), stands.cumsum(2).flatten(1, 2)
        read = last @ h / last.sum(2, keepdim=True).clamp(min=1)
        mean = h.sum(1) / (words != PAD).sum(1, keepdim=True)
        s = self.previous(torch.cat([self._embed(given.flatten(1)), read], 2))
        s = s + self.begin(torch.cat([mean, (h + padding.mT).amax(1)], 1))[:, None]
        s = s.view(batch * names, steps, -1) + self.step(torch.arange(steps, device=s.device))
        s = self.history(s).view(batch, names * steps, -1)
        for hop in self.hops:
            s = hop(s, h, padding)
        write, point, follow, repeat = self.choose(self.decoded_norm(s)).split([width, width, 1, 1], 2)
        copy = point @ h.mT * width**-0.5 + follow * F.pad(last[..., :-1], (1, 0)) + repeat * used + padding
        return F.linear(write, self.word.weight[: self.shape.writable], self.prior), copy

    def forward(self, words: Tensor, separators: Tensor, places: Tensor, names: Tensor) -> Tensor:
        """The log-probability of each of `names`: (batch, steps), as START, words, END and padding."""
        write, copy = self.decode(words, self.encode(words, separators, places), names[:, None, :-1])
        write, copy, target = write.float(), copy.float(), names[:, 1:, None]
        writable = self.shape.writable
        written = write.gather(2, target.clamp(max=writable - 1)) + (target >= writable) * _HIDDEN
        right = torch.cat([written, copy + (target != words[:, None]) * _HIDDEN], 2).logsumexp(2)
        total = torch.logaddexp(write.logsumexp(2), copy.logsumexp(2))
        return ((right - total) * (names[:, 1:] != PAD)).sum(1)

    def _embed(self, words: Tensor) -> Tensor:
        vectors: Tensor = self.word(torch.where(words < self.shape.words, words, UNKNOWN))
        return vectors
