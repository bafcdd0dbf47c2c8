"""A Hugging Face model behind the predictor interface. Importing this needs the train extra."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from clonelint.models.errors import ClonelintError
from clonelint.models.names.context import Context
from clonelint.models.names.predictor import Beam, Reading, read_from_beam
from clonelint.models.words import Name, split_name

try:
    import torch

    from clonelint.models.names.huggingface.loading import load_namer
    from clonelint.models.names.huggingface.networks import Tokens
except ModuleNotFoundError as error:
    raise ClonelintError(
        f"a Hugging Face name model needs {error.name}, which comes with the train extra. "
        "In a checkout of clonelint, run: pip install '.[train]'"
    ) from error

LONGEST_NAME = 16  # tokens
_SCORED_AT_ONCE = 16


class HuggingFacePredictor:
    def __init__(self, name_or_dir: str | Path) -> None:
        self._device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
        self._namer = load_namer(name_or_dir).to(self._device)

    def read(self, contexts: Sequence[Context], names: Sequence[Name]) -> Reading | None:
        if not self._can_spell(contexts[0], names[0]):
            return None
        return read_from_beam(self, contexts[0], names[0])._replace(scores=self.scores(contexts, names))

    def scores(self, contexts: Sequence[Context], names: Sequence[Name]) -> list[list[float]]:
        return [self._scores(context, names) for context in contexts]

    @torch.inference_mode()
    def _scores(self, context: Context, names: Sequence[Name]) -> list[float]:
        source, scores = self._namer.source(context), []
        for start in range(0, len(names), _SCORED_AT_ONCE):
            targets = [self._namer.target(name, context.language) for name in names[start : start + _SCORED_AT_ONCE]]
            scores += self._namer([source] * len(targets), targets).tolist()
        return scores

    @torch.inference_mode()
    def beam(self, context: Context, width: int) -> Beam:
        """Spellings of the same words, such as `getName` and `get_name`, add up."""
        names: dict[Name, float] = defaultdict(float)
        for tokens, probability in self._search(self._namer.source(context), width):
            if name := self._words(tokens):
                names[name] += probability
        return sorted(names.items(), key=lambda entry: -entry[1])[:width]

    def sample(self, context: Context, size: int) -> Beam:
        """A beam stands in for it, so a pattern's probability is a lower bound."""
        return self.beam(context, size // 4)

    def _search(self, source: Tokens, width: int) -> Iterator[tuple[Tokens, float]]:
        """Beam search, until nothing unfinished could be among the likeliest `width`."""
        namer = self._namer
        step = namer.decoder(source)
        barred = [*namer.tokenizer.all_special_ids, *namer.opening, *namer.ends]
        rows, tokens = torch.tensor([0], device=self._device), torch.tensor([namer.opening], device=self._device)
        written: list[Tokens] = [[]]
        totals = torch.zeros(1, device=self._device)  # [beams]
        finished: list[float] = []
        for _ in range(LONGEST_NAME + 1):
            following = totals[:, None] + step(rows, tokens)  # [beams, vocabulary]
            ended = following[:, namer.ends].logsumexp(1).double().exp().tolist()
            yield from zip(written, ended, strict=True)
            finished = sorted([*finished, *ended], reverse=True)[:width]
            following[:, barred] = -torch.inf
            following = following[:, : len(namer.tokenizer)]  # some models have more rows than there are tokens
            totals, best = following.flatten().topk(min(width, following.numel()))
            if len(finished) == width and totals[0].exp() < finished[-1]:
                return
            rows, tokens = best // following.shape[1], best[:, None] % following.shape[1]
            written = [written[row] + token for row, token in zip(rows.tolist(), tokens.tolist(), strict=True)]

    def _can_spell(self, context: Context, name: Name) -> bool:
        tokens = self._namer.target(name, context.language)
        return len(tokens) <= LONGEST_NAME and self._words(tokens) == name

    def _words(self, tokens: Tokens) -> Name:
        return split_name(self._namer.tokenizer.decode(tokens, skip_special_tokens=True))
