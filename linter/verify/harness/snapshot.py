"""A Python value as JSON, in the shapes that snapshots.py lists. It reads attributes, and calls no property."""

from __future__ import annotations

import array
import collections
import contextlib
import datetime
import decimal
import enum
import io
import itertools
import numbers
import re
import sys
import uuid
from collections.abc import Iterable, Mapping, Set
from types import FunctionType, MethodType, ModuleType
from typing import Any

MOST_ITEMS = 400
_MOST_NODES, _DEEPEST, _LONGEST_TEXT, _LARGEST = 1200, 6, 20_000, 1 << 10_000
_CUT = ["cut"]
_SEQUENCES = (list, tuple, collections.deque, range, array.array, collections.UserList)
_OPAQUE = (type, FunctionType, MethodType, ModuleType, io.IOBase, re.Pattern)
_HOLDERS = ("member_descriptor", "list", "dict", "set")  # of a class's attributes, those that hold its objects' state
_EPOCH = datetime.datetime(1970, 1, 1, tzinfo=datetime.timezone.utc)


def take(value: object) -> Any:
    return _Snapshot().take(value)


def text_of(value: object) -> str:
    """What an object calls itself, if its class says."""
    kind: Any = type(value)
    with contextlib.suppress(Exception):
        if isinstance(kind.__str__, FunctionType) or isinstance(kind.__repr__, FunctionType):
            return str(value)[:_LONGEST_TEXT]
    return ""


class _Snapshot:
    def __init__(self) -> None:
        self._open: set[int] = set()
        self._nodes = 0

    def take(self, value: Any) -> Any:
        kind = type(value)
        if kind is str:
            return value if len(value) <= _LONGEST_TEXT else _CUT
        if kind is int:
            return value if abs(value) < _LARGEST else ["huge"]
        if value is None or kind is float or kind is bool:
            return value
        self._nodes += 1
        if self._nodes > _MOST_NODES or len(self._open) >= _DEEPEST or id(value) in self._open:
            return _CUT
        self._open.add(id(value))
        taken = self._composite(value)
        self._open.remove(id(value))
        return taken

    def _composite(self, value: Any) -> Any:
        name = type(value).__qualname__
        if isinstance(value, enum.Enum):
            return ["enum", name, value.name, self.take(value.value), {}]
        if isinstance(value, tuple) and hasattr(value, "_asdict"):
            return ["object", name, {field: self.take(one) for field, one in value._asdict().items()}]
        if isinstance(value, _SEQUENCES):
            return ["list", len(value), self._items(value)]
        if isinstance(value, (bytes, bytearray, memoryview)):
            return ["bytes", len(value), list(value[:MOST_ITEMS])]
        if isinstance(value, Mapping):
            return ["map", len(value), self._items((key, one) for key, one in value.items())]
        if isinstance(value, (Set, collections.abc.ValuesView)):
            return ["set", len(value), self._items(value)]
        if isinstance(value, (io.StringIO, io.BytesIO)) and not value.closed:
            return self.take(value.getvalue())
        if isinstance(value, (str, uuid.UUID)):
            return self.take(str(value)[:])
        if isinstance(value, numbers.Number):
            return self._number(value)
        if isinstance(value, (datetime.date, datetime.time, datetime.timedelta)):
            return _temporal(value)
        if type(value).__module__ == "numpy" and "numpy" in sys.modules and hasattr(value, "tolist"):
            return self.take(value.tolist())
        fields = {} if isinstance(value, _OPAQUE) else _fields(value)
        if isinstance(value, _OPAQUE) or not (fields or hasattr(value, "__dict__")):
            return ["opaque", name]
        return ["object", name, {field: self.take(one) for field, one in fields.items()}]

    def _number(self, value: Any) -> Any:
        if isinstance(value, decimal.Decimal):
            return ["decimal", str(value)]
        if isinstance(value, numbers.Integral):
            return self.take(int(value))
        return float(value) if isinstance(value, numbers.Real) else ["opaque", repr(value)]

    def _items(self, values: Iterable[object]) -> list[Any]:
        return list(map(self.take, itertools.islice(values, MOST_ITEMS)))


def _temporal(value: datetime.date | datetime.time | datetime.timedelta) -> list[Any]:
    if isinstance(value, datetime.datetime):
        return ["instant", (value.replace(tzinfo=value.tzinfo or _EPOCH.tzinfo) - _EPOCH).total_seconds()]
    if isinstance(value, datetime.timedelta):
        return ["duration", value.total_seconds()]
    return ["date" if isinstance(value, datetime.date) else "time", value.isoformat()]


_declared: dict[type, list[str]] = {}


def _fields(value: object) -> dict[str, object]:
    """Its own attributes, its slots, and the defaults that its classes declare."""
    kind = type(value)
    if kind not in _declared:
        _declared[kind] = [
            name
            for owner in kind.__mro__
            for name, one in vars(owner).items()
            if type(one).__name__ in _HOLDERS or name in vars(owner).get("__annotations__", ())
            if not name.endswith("__") and not name.isupper() and not isinstance(one, property)
        ]
    fields = {name: one for name, one in getattr(value, "__dict__", {}).items() if isinstance(name, str)}
    for name in _declared[kind]:
        if name not in fields:
            with contextlib.suppress(AttributeError):
                fields[name] = object.__getattribute__(value, name)
    return fields
