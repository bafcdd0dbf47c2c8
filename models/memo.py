"""Caches for the functions of one word, which a scan calls millions of times."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

K = TypeVar("K", bound=Hashable)
T = TypeVar("T")

MEMOS: list[dict[Any, Any]] = []


class _Memo(dict[K, T]):
    def __init__(self, compute: Callable[[K], T], most: int) -> None:
        self._compute, self._most = compute, most
        MEMOS.append(self)

    def __missing__(self, word: K) -> T:
        if len(self) >= self._most:
            self.clear()
        value = self[word] = self._compute(word)
        return value


def memo(most: int) -> Callable[[Callable[[K], T]], Callable[[K], T]]:
    """It starts afresh when it is full. `lru_cache` is slower, since each hit updates its order."""
    return lambda compute: _Memo(compute, most).__getitem__


def forget_words(beyond: int = 0) -> None:
    """Empty them all, if they hold more entries than that. Each is sized for a whole scan, but not all at once."""
    if sum(map(len, MEMOS)) > beyond:
        for words in MEMOS:
            words.clear()
