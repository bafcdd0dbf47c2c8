"""Accounts, written so as to use every construct that a fingerprint knows."""

from __future__ import annotations

import io
from dataclasses import dataclass
from typing import TYPE_CHECKING, overload, override

if TYPE_CHECKING:
    from collections.abc import Iterator
else:
    Iterator = object

__all__ = ["Ledger"]

LIMIT, MASK = 1_000, 0xFF
MODE = 0o755 | 0b101
RATE = -2.5e-2
HALF = SLACK = 0.5
TURN = 2j
MARK = "\t"
BANDS = [(1, 2), (3,)]
TITLE = "caf\N{LATIN SMALL LETTER E WITH ACUTE} " 'ledger\n'
FOOTER = r"""Closed\d
  for the year"""
MAGIC = b"\x00\xff"
CODES: dict[str, int] = {}
CODES["cash"] = 1
type Amount = int | float

try:
    import fast
except ImportError:
    fast = None


@dataclass(frozen=True)
class Span:
    first: int
    last: int = 0

    def length(self) -> int:
        assert self.first <= self.last, "reversed"
        return self.last - self.first + 1


class Ledger[T](Book, metaclass=type):
    __slots__ = ("entries", "owner", "version")
    WIDTH = 72

    def __init__(self, owner: str, /, *, version=0, **options):
        super().__init__(owner)
        self.entries, self.version = [], version
        self.owner = owner

    @overload
    def post(self, amount: int) -> None: ...

    def post(self, amount, *more):
        if amount == 0:
            raise ValueError(f"empty entry for {self.owner!r:>{self.WIDTH}} {{}}") from None
        elif len(self.entries) >= LIMIT:
            del self.entries[0]
        else:
            self.version += 1
        self.entries.append(amount)

    def total_between(self, first, last):
        total = 0
        for i in range(first, last + 1):
            if self.entries[i] < 0:
                continue
            total += self.entries[i]
        else:
            pass
        return total

    def checksum(self, data):
        digest, at = ~0, 0
        while True:
            digest = (digest << 5 ^ digest >> 27) & MASK | data[at] % 7
            if not (at := at + 1) < len(data) or digest == -1:
                break
        return digest

    def find_pair(self, wanted):
        global LIMIT
        found = -1

        def step(by=1):
            nonlocal found
            found -= by**2 // 1

        [head, *rest] = self.entries[::2], self.entries[1:-1], \
            self.entries[0, 1]
        for entry in rest:
            if entry is wanted or entry not in head and 0 < entry <= LIMIT:
                step(by=2)
        return found if found > 0 else max(found, -LIMIT)

    def describe(self, thing, code):
        match thing, code:
            case _, 1 | 2:
                return "small"
            case Span(first=first, last=last), _ if first:
                return "%s..%s" % (first, last)
            case [{"words": words, **rest}, *_] as whole:
                return words
        return "{} units".format(code)

    async def read_first(self, text):
        try:
            with io.StringIO(text) as reader, self.lock:
                return await reader.read(1)
        except (KeyError, TypeError) as error:
            return len(type(error).__name__)
        finally:
            self.version = 0

    def convert_all(self, convert):
        class Spare:
            size = LIMIT

        self.entries.sort(key=lambda entry, sign=1: entry * sign)
        seen = {entry for entry in self.entries}
        index = {entry: at for at, entry in enumerate(seen)}
        convert(*seen, **index)
        return [convert(entry) for entry in self.entries if entry is not None], sum(n @ n for n in {1, 2})

    @property
    def title(self):
        return TITLE

    @title.setter
    def title(self, value):
        type(self).heading = value

    @override
    def __iter__(self) -> Iterator:
        yield from self.entries

    def __str__(self):
        return "Ledger of " + self.owner


Ledger.EMPTY = Ledger("nobody")

if __name__ == "__main__":
    print(Ledger.EMPTY)
