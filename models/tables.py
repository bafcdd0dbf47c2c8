"""A large mapping in a model's JSON, stored with one sorted entry a line, so that a short run need not parse it all."""

import json
from bisect import bisect_left
from collections.abc import Iterator, Mapping
from functools import cached_property
from pathlib import Path
from typing import Any

from clonelint.models.errors import ClonelintError

_FEWEST_ENTRIES = 2000
_START, _BETWEEN, _END = "{\n ", ",\n ", "\n }"
_BYTES_A_LOOKUP = 600  # that could be parsed in the time of one search, and of its slower repeats


def written(value: object) -> str:
    """Any value as JSON: on one line, unless it is a large mapping."""
    if not isinstance(value, Mapping) or len(value) < _FEWEST_ENTRIES:
        return json.dumps(dict(value) if isinstance(value, Mapping) else value)
    return _START + _BETWEEN.join(sorted(json.dumps({key: one})[1:-1] for key, one in value.items())) + _END


def parsed(content: bytes, path: Path) -> Any:
    """The JSON of a model's part, with a `Table` for each large mapping. Raises ValueError."""
    if not content.startswith(b'{\n"'):  # then another program laid it out
        return json.loads(content)
    rest, tables, at = b"", {}, 0
    while (start := content.find(_START.encode(), at)) >= 0:
        stop, rest = content.index(_END.encode(), start), rest + content[at:start]
        table = Table(content, range(start + len(_START), stop), path)
        tables[json.loads(rest.rpartition(b"\n")[2].removesuffix(b": "))] = table
        rest, at = rest + b"null", stop + len(_END)
    return json.loads(rest + content[at:]) | tables


class Table(Mapping[str, Any]):
    """Its entries are found by bisection, until so many were asked for that parsing them all is cheaper."""

    def __init__(self, content: bytes, entries: range, path: Path) -> None:
        """`entries` is where they stand in the content."""
        self._content, self._entries, self._path = content, entries, path
        self._found: dict[str, Any] = {}  # with the table itself for a key that it lacks

    def get(self, key: str, default: Any = None) -> Any:
        if key not in self._found:
            if len(self._found) * _BYTES_A_LOOKUP > len(self._entries):
                self.__dict__["get"] = self._whole.get
                return self._whole.get(key, default)
            start = f"{json.dumps(key)}: ".encode()
            line = self._line_at(self._entries[bisect_left(self._entries[:-1], start, key=self._line_at)])
            self._found[key] = self._loaded(line[len(start) :]) if line.startswith(start) else self
        return default if (value := self._found[key]) is self else value

    def __getitem__(self, key: str) -> Any:
        if (value := self.get(key, self)) is self:
            raise KeyError(key)
        return value

    def __iter__(self) -> Iterator[str]:
        return iter(self._whole)

    def __len__(self) -> int:
        return self._size

    @cached_property
    def _size(self) -> int:
        return self._content.count(b"\n", self._entries.start, self._entries.stop) + 1

    def _line_at(self, byte: int) -> bytes:
        """The entry that holds it."""
        content = self._content
        return content[content.rfind(b"\n", 0, byte) + 2 : content.find(b"\n", byte)].removesuffix(b",")

    @cached_property
    def _whole(self) -> Mapping[str, Any]:
        whole: Mapping[str, Any] = self._loaded(b"{%b}" % self._content[self._entries.start : self._entries.stop])
        return whole

    def _loaded(self, text: bytes) -> Any:
        try:
            return json.loads(text.decode(errors="replace"))
        except ValueError as error:
            raise ClonelintError(f"{self._path}: can't read this part of a model: {error}") from error
