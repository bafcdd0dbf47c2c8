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
_ENTRIES_A_LOOKUP = 8  # that could be parsed in the time of one search, and of its slower repeats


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
        entries = memoryview(content)[start + len(_START) : stop]
        tables[json.loads(rest.rpartition(b"\n")[2].removesuffix(b": "))] = Table(entries, path)
        rest, at = rest + b"null", stop + len(_END)
    return json.loads(rest + content[at:]) | tables


class Table(Mapping[str, Any]):
    """Its entries are found by bisection, until so many were asked for that parsing them all is cheaper."""

    def __init__(self, entries: memoryview, path: Path) -> None:
        self._entries, self._path = entries, path
        self._found: dict[str, Any] = {}  # with the table itself for a key that it lacks

    def get(self, key: str, default: Any = None) -> Any:
        if key not in self._found:
            if len(self._found) * _ENTRIES_A_LOOKUP > len(self._lines):
                self.__dict__["get"] = self._whole.get
                return self._whole.get(key, default)
            start = f"{json.dumps(key)}: "
            at = bisect_left(self._lines, start)
            is_there = at < len(self._lines) and self._lines[at].startswith(start)
            self._found[key] = self._loaded(self._lines[at][len(start) :]) if is_there else self
        return default if (value := self._found[key]) is self else value

    def __getitem__(self, key: str) -> Any:
        if (value := self.get(key, self)) is self:
            raise KeyError(key)
        return value

    def __iter__(self) -> Iterator[str]:
        return iter(self._whole)

    def __len__(self) -> int:
        return len(self._lines)

    @cached_property
    def _lines(self) -> list[str]:
        return str(self._entries, errors="replace").split(_BETWEEN)

    @cached_property
    def _whole(self) -> Mapping[str, Any]:
        whole: Mapping[str, Any] = self._loaded(f"{{{str(self._entries, errors='replace')}}}")
        return whole

    def _loaded(self, text: str) -> Any:
        try:
            return json.loads(text)
        except ValueError as error:
            raise ClonelintError(f"{self._path}: can't read this part of a model: {error}") from error
