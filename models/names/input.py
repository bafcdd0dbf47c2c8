"""A function's context as the small name model reads it: one position a word.

Punctuation takes no position. Each word carries the punctuation before it as its separator.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from clonelint.models.names.context import Context
from clonelint.models.syntax.outline import MASK
from clonelint.models.words import WORD, Name

PAD, START, END, UNKNOWN = range(4)
RESERVED_WORDS = ("<pad>", "<start>", "<end>", "<unknown>", "<java>", "<python>", "<stop>", MASK)
MAX_NAME_WORDS = 7

# The most words that each field gives. A place is a position in a field, counted through all the fields.
FIELDS = {"language": 1, "owner": 7, "before": 5, "after": 5, "verbs": 4, "doc": 14, "signature": 28, "body": 88}
FIRST_PLACE = dict(zip(FIELDS, accumulate(FIELDS.values(), initial=1), strict=False))
PLACES = 1 + sum(FIELDS.values())

_TOKEN = re.compile(rf"([\W_]*?)({MASK}|{WORD.pattern})")
_RECEIVER = re.compile(r"\b(?:self|this)\.")
_BODY_TAIL, _BEFORE_NAME = 24, 10

Token = tuple[str, str]  # separator, word


class Encoded(NamedTuple):
    words: list[int]
    separators: list[int]
    places: list[int]
    strangers: dict[str, int]  # words outside the vocabulary, with the ids that they have in this input alone


def tokens_of(context: Context) -> Iterator[tuple[str, list[Token]]]:
    """Each field with its tokens, as they are written."""
    yield "language", [("", f"<{context.language}>")]
    for field in ("owner", "before", "after", "verbs", "doc"):
        yield field, _TOKEN.findall(getattr(context, field))[: FIELDS[field]]
    head, _, rest = context.signature.partition(MASK)
    yield "signature", (_TOKEN.findall(head + MASK)[-_BEFORE_NAME:] + _code_tokens(rest))[: FIELDS["signature"]]
    body = _code_tokens(context.body) if context.body else []
    yield "body", body if len(body) <= FIELDS["body"] else body[: FIELDS["body"] - _BODY_TAIL] + body[-_BODY_TAIL:]


def separator_key(separator: str) -> str:
    """Inside an identifier, snake case and camel case are alike."""
    return separator.replace(" ", "").replace("_", "") or separator[:1].strip("_")


def _code_tokens(code: str) -> list[Token]:
    """`self.` and `this.` count as punctuation, and a last token carries the punctuation at the end."""
    *tokens, (separator, _) = _TOKEN.findall(_RECEIVER.sub("§", code) + MASK)
    return [*tokens, (separator, "<stop>")]


class Vocabulary:
    """The model writes the first `writable` words unaided, and copies any other from its input."""

    def __init__(self, words: Sequence[str], separators: Sequence[str], writable: int) -> None:
        self.words, self.separators, self.writable = list(words), list(separators), writable
        self._word_ids = {word: number for number, word in enumerate(words)}
        self._separator_ids = {separator: number for number, separator in enumerate(separators)}
        self._written: dict[str, int] = {}  # separators as they are written, spaces and all

    def encode(self, context: Context) -> Encoded:
        words: list[int] = []
        separators: list[int] = []
        places: list[int] = []
        strangers: dict[str, int] = {}
        known, written = self._word_ids.get, self._written.get
        for field, tokens in tokens_of(context):
            words += [
                known(word.lower()) or strangers.setdefault(word.lower(), len(self.words) + len(strangers))
                for _, word in tokens
            ]
            separators += [written(separator) or self._separator_id(separator) for separator, _ in tokens]
            places += range(FIRST_PLACE[field], FIRST_PLACE[field] + len(tokens))
        return Encoded(words, separators, places, strangers)

    def encode_name(self, name: Name, encoded: Encoded) -> list[int]:
        """UNKNOWN stands for a word that the model can neither write nor copy from this input."""
        ids = (self._word_ids.get(word) or encoded.strangers.get(word, UNKNOWN) for word in name)
        return [number if number < self.writable or number in encoded.words else UNKNOWN for number in ids]

    def can_spell(self, name: Name, encoded: Encoded) -> bool:
        """A known word that is too rare to write will do: UNKNOWN's probability is an upper bound on its own."""
        return len(name) <= MAX_NAME_WORDS and all(word in self._word_ids or word in encoded.strangers for word in name)

    def word(self, number: int, encoded: Encoded) -> str:
        return self.words[number] if number < len(self.words) else list(encoded.strangers)[number - len(self.words)]

    def _separator_id(self, separator: str) -> int:
        """That of its longest known ending. The empty separator is always known."""
        key = separator_key(separator)[-8:]
        number = next(self._separator_ids[key[at:]] for at in range(len(key) + 1) if key[at:] in self._separator_ids)
        if len(separator) <= 8:
            self._written[separator] = number
        return number


def padded(rows: Sequence[Sequence[int]]) -> NDArray[np.int64]:
    table = np.full((len(rows), max(map(len, rows))), PAD, np.int64)
    for target, row in zip(table, rows, strict=True):
        target[: len(row)] = row
    return table
