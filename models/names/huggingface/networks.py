"""Hugging Face models as writers of names: any encoder-decoder, and UniXcoder in its encoder-decoder mode."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Any

import torch
import transformers
from torch import Tensor

from clonelint.models.names.context import Context
from clonelint.models.syntax.outline import MASK, LanguageName
from clonelint.models.words import Name, spell

SOURCE_TOKENS = 256  # for a model whose folder doesn't say

UNIXCODER_MODE, UNIXCODER_MASK = "<encoder-decoder>", "<mask0>"

Tokens = list[int]
# Takes the row that each beam continues, and each beam's new tokens. Gives the next token's log-probabilities.
Step = Callable[[Tensor, Tensor], Tensor]


class Namer(torch.nn.Module, ABC):
    """A name is written as `opening`, its own tokens, and one of `ends`.

    A model that clonelint has fine-tuned writes words with spaces between. Any other is asked to fill in a masked
    identifier, as in its pre-training, and so writes in the style of the language.
    """

    before: Tokens  # the source's special tokens
    after: Tokens
    mask: Tokens
    opening: Tokens
    ends: Tokens

    def __init__(self, model: Any, tokenizer: Any) -> None:
        super().__init__()
        self.model, self.tokenizer = model, tokenizer
        self.tuned, self.source_tokens = False, SOURCE_TOKENS
        self.indented = True  # whether Python is shown so, as it was in pre-training

    @abstractmethod
    def logits(self, sources: Sequence[Tokens], written: Sequence[Tokens]) -> Tensor:
        """After each written token: [rows, longest written, vocabulary]."""

    @abstractmethod
    def decoder(self, source: Tokens) -> Step: ...

    def source(self, context: Context) -> Tokens:
        """The code alone, as in the paper."""
        head, _, rest = context.signature.partition(MASK)
        if context.language == "python":
            tail = f"{rest}\n{context.indented_body() if self.indented else context.body}"
        else:
            tail = f"{rest} {{ {context.body} }}"
        code = [*self._tokens(head)[-self.source_tokens // 4 :], *self.mask, *self._tokens(tail)]
        return [*self.before, *code[: self.source_tokens - len(self.before) - len(self.after)], *self.after]

    def target(self, name: Name, language: LanguageName) -> Tokens:
        return self._tokens(" ".join(name) if self.tuned else spell(name, "", camel=language == "java"))

    def forward(self, sources: Sequence[Tokens], targets: Sequence[Tokens]) -> Tensor:
        """Each target's log-probability, its end included: [rows]."""
        logits = self.logits(sources, [[*self.opening, *target] for target in targets])
        steps = logits[:, len(self.opening) - 1 :].float().log_softmax(2)  # [rows, longest target + 1, vocabulary]
        tokens, real = self._padded(targets)
        spelled = steps[:, :-1].gather(2, tokens[..., None])[..., 0] * real
        return spelled.sum(1) + steps[range(len(targets)), real.sum(1)][:, self.ends].logsumexp(1)

    def _tokens(self, text: str) -> Tokens:
        """`</s>` in the code is text like any other."""
        return list(self.tokenizer(text, add_special_tokens=False, split_special_tokens=True, verbose=False).input_ids)

    def _special(self, *tokens: str | None) -> Tokens:
        """Those that the vocabulary has."""
        vocabulary = self.tokenizer.get_vocab()
        return [vocabulary[token] for token in tokens if token in vocabulary]

    def _padded(self, rows: Sequence[Tokens]) -> tuple[Tensor, Tensor]:
        """The tokens, and which of them are real: both [rows, longest]."""
        longest, pad = max(map(len, rows)), self.tokenizer.pad_token_id or 0
        tokens = torch.tensor([row + [pad] * (longest - len(row)) for row in rows], dtype=torch.long)
        real = torch.arange(longest) < torch.tensor([len(row) for row in rows])[:, None]
        return tokens.to(self.model.device), real.to(self.model.device)


class EncoderDecoder(Namer):
    def __init__(self, model: Any, tokenizer: Any) -> None:
        super().__init__(model, tokenizer)
        frame = tokenizer("").input_ids
        end = frame.index(tokenizer.eos_token_id) if tokenizer.eos_token_id in frame else len(frame)
        self.before, self.after = frame[:end], frame[end:]
        sentinel = self._special("<extra_id_0>")  # T5 and its kin write a masked span between two sentinels
        self.mask = sentinel or self._special(tokenizer.mask_token) or self._tokens("_")
        starts = (model.generation_config.decoder_start_token_id, tokenizer.bos_token_id, tokenizer.pad_token_id)
        self.opening = [next(token for token in starts if token is not None), *self.before, *sentinel]
        self.ends = self._special(tokenizer.eos_token or tokenizer.sep_token, "<extra_id_1>")

    def logits(self, sources: Sequence[Tokens], written: Sequence[Tokens]) -> Tensor:
        tokens, real = self._padded(sources)
        output = self.model(tokens, attention_mask=real, decoder_input_ids=self._padded(written)[0], use_cache=False)
        return torch.as_tensor(output.logits)

    def decoder(self, source: Tokens) -> Step:
        memory = self.model.get_encoder()(self._padded([source])[0]).last_hidden_state  # [1, source, width]
        cache, beams = None, 1

        def step(rows: Tensor, tokens: Tensor) -> Tensor:
            nonlocal cache, beams
            if cache is not None:  # the large part, about the source, is the same in every row: copy it seldom
                (cache.self_attention_cache if len(rows) == beams else cache).reorder_cache(rows)
            encoded = transformers.modeling_outputs.BaseModelOutput(memory.expand(len(rows), -1, -1))
            output = self.model(encoder_outputs=encoded, decoder_input_ids=tokens, cache=cache, use_cache=True)
            cache, beams = output.cache, len(rows)
            return torch.log_softmax(output.logits[:, -1], 1)

        return step


class UniXcoder(Namer):
    """One RoBERTa reads the source in both directions, and goes on to write the name from left to right."""

    def __init__(self, model: Any, tokenizer: Any) -> None:
        super().__init__(model, tokenizer)
        self.before = self._special(tokenizer.cls_token, UNIXCODER_MODE, tokenizer.sep_token)
        self.after, self.ends = self._special(tokenizer.sep_token), self._special(tokenizer.eos_token)
        self.mask = self.opening = self._special(UNIXCODER_MASK)

    def logits(self, sources: Sequence[Tokens], written: Sequence[Tokens]) -> Tensor:
        (source, real), (name, _) = self._padded(sources), self._padded(written)
        width = source.shape[1]  # RoBERTa gives padding no position, so it may lie between the two
        places = torch.arange(width + name.shape[1], device=source.device)
        sees = (places < width) | (places <= places[:, None])  # [query, key]
        sees = sees & torch.cat([real, torch.ones_like(name, dtype=torch.bool)], 1)[:, None]
        states = self.model(torch.cat([source, name], 1), attention_mask=self._bias(sees), use_cache=False)
        return self._head(states.last_hidden_state[:, width:])

    def decoder(self, source: Tokens) -> Step:
        tokens, real = self._padded([source])
        sees = real[:, None] & real[:, :, None]
        cache = self.model(tokens, attention_mask=self._bias(sees), use_cache=True).cache

        def step(rows: Tensor, tokens: Tensor) -> Tensor:
            cache.reorder_cache(rows)
            return self._head(self.model(tokens, cache=cache, use_cache=True).last_hidden_state[:, -1]).log_softmax(1)

        return step

    def _head(self, states: Tensor) -> Tensor:
        return torch.nn.functional.linear(states, self.model.get_input_embeddings().weight)

    def _bias(self, sees: Tensor) -> Tensor:
        """A mask that transformers takes as it is: [rows, 1, query, key]."""
        return torch.where(sees, 0.0, -torch.inf)[:, None]
