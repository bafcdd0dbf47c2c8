"""Containers that a port shares by accident: a class attribute that stands for a field, or a parameter's default.

They are put back before each call, so that one call can't spoil the next. A call that changes one is reported.
A lock that a call has left held is released, for the same reason.
"""

from __future__ import annotations

import _thread
import collections
import copy
import re
from collections.abc import Iterator
from types import FunctionType, ModuleType
from typing import Any

_CONTAINERS = (list, dict, set, collections.deque, collections.defaultdict, collections.OrderedDict)
_MOST_ITEMS = 50  # a longer one is a table


class Shared:
    def __init__(self) -> None:
        self._originals: list[tuple[str, Any, Any]] = []
        self._locks: list[Any] = []

    def watch(self, module: ModuleType, source: str) -> None:
        holders = [module, *(one for one in vars(module).values() if isinstance(one, type))]
        self._locks += [one for holder in holders for one in vars(holder).values() if type(one) is _thread.LockType]
        for name, one in _candidates(module, module.__name__, source):
            if type(one) in _CONTAINERS and len(one) <= _MOST_ITEMS:
                self._originals.append((name, one, copy.copy(one)))

    def restore(self) -> list[str]:
        """The names of those that had changed, each after its class or function."""
        for lock in self._locks:
            if lock.locked() and not _thread._count():  # so no other thread holds it
                lock.release()
        changed = [(name, one, original) for name, one, original in self._originals if len(one) != len(original)]
        for _, one, original in changed:
            one.clear()
            (one.update if isinstance(one, (dict, set)) else one.extend)(original)
        return [name for name, _, _ in changed]


def _candidates(holder: Any, module: str, source: str) -> Iterator[tuple[str, Any]]:
    """An attribute that the code reaches through its class is meant to be shared."""
    prefix = f"{holder.__qualname__}." if isinstance(holder, type) else ""
    for name, value in list(vars(holder).items()):
        function = value.__func__ if isinstance(value, (staticmethod, classmethod)) else value
        if isinstance(function, FunctionType) and function.__module__ == module:
            yield from ((f"{prefix}{name}()", one) for one in function.__defaults__ or ())
        elif isinstance(value, type) and (value.__module__, value.__qualname__) == (module, prefix + name):
            yield from _candidates(value, module, source)
        elif isinstance(holder, type) and type(value) in _CONTAINERS and not name.endswith("_"):
            written = re.escape(name.replace(f"_{holder.__name__}__", "__"))
            if not written.isupper() and not re.search(rf"\b(cls|{holder.__name__})\.{written}\b", source):
                yield prefix + name, value
