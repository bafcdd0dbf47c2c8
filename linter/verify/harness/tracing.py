"""Watches a Python call: which lines it runs, or which twins it calls and with what."""

from __future__ import annotations

import dis
import enum
import inspect
import sys
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from types import CodeType, FrameType
from typing import Any

LINES_A_FILE = 1_000_000  # a line is known by one number: its file's times this, plus its own
_MOST_EVENTS = 3000  # that are traced of one call, since tracing makes code several times slower
_MOST_IDLE_VISITS = 300  # to a function that show no new line, after which only a call of the function itself traces it
_MOST_CALLS, _MOST_CALLS_A_TWIN, _MOST_ITEMS = 300, 25, 100


class Tracer:
    def start(self, operands: Sequence[object], target: int) -> None:
        """`target` is the first line of the function that is about to be called."""

    def finish(self) -> dict[str, Any]:
        return {"covered": []}


class Coverage(Tracer):
    """Reports each line the first time that it runs."""

    def __init__(self, files: Mapping[str, int]) -> None:
        self._files, self._target, self._events = files, 0, 0
        self._seen: set[int] = set()
        self._fresh: list[int] = []
        self._visits: Counter[int] = Counter()
        self._lines: dict[int, set[int]] = {}  # by a function's first line

    def start(self, operands: Sequence[object], target: int) -> None:
        self._target, self._events = target, 0
        sys.settrace(self._enter)

    def finish(self) -> dict[str, Any]:
        fresh, self._fresh = self._fresh, []
        return {"covered": fresh}

    def forget(self, lines: Iterable[int]) -> None:
        self._seen.difference_update(lines)

    def _enter(self, frame: FrameType, _event: str, _argument: object) -> Any:
        code = frame.f_code
        number = self._files.get(code.co_filename)
        self._events += 1
        if self._events > _MOST_EVENTS and self._lines.get(self._target, set()) <= self._seen:
            sys.settrace(None)
        if number is None:
            return None
        base = number * LINES_A_FILE
        start = base + code.co_firstlineno
        if code.co_name.startswith("<"):
            start = -start
        if start not in self._lines:
            lines = {base + line for _, line in dis.findlinestarts(code) if line}
            self._lines[start] = lines - {start} or lines
        if self._lines[start] <= self._seen or (self._visits[start] > _MOST_IDLE_VISITS and start != self._target):
            return None
        self._visits[start] += 1
        left = _MOST_EVENTS

        def step(frame: FrameType, event: str, _argument: object) -> Any:
            nonlocal left
            line = base + (frame.f_lineno or 0)
            if event == "line" and line not in self._seen:
                self._seen.add(line)
                self._fresh.append(line)
                self._visits[start] = 0
            left -= 1
            frame.f_trace_lines = left > 0
            return step

        return step


class Calls(Tracer):
    """Reports the calls of twins, the inner ones first, and the names that each function that ran mentions.

    An argument is a literal, one of the traced call's operands, the result of an earlier call, or else unknown.
    """

    def __init__(self, files: Mapping[str, int], twins: set[int]) -> None:
        self._files, self._twins = files, twins
        self._calls: list[Any] = []
        self._origins: dict[int, tuple[object, list[Any]]] = {}  # by id, with the object, which keeps the id its own
        self._names: dict[int, set[str]] = {}
        self._counts: Counter[int] = Counter()
        self._skipped: set[int] = set()

    def start(self, operands: Sequence[object], target: int) -> None:
        self._origins = {id(one): (one, ["operand", at]) for at, one in enumerate(operands)}
        sys.settrace(self._enter)

    def finish(self) -> dict[str, Any]:
        names = [[start, sorted(names)] for start, names in self._names.items()]
        return {"calls": self._calls, "names": names, "skipped": sorted(self._skipped)}

    def _enter(self, frame: FrameType, _event: str, _argument: object) -> Any:
        code = frame.f_code
        if code.co_filename not in self._files:
            return None
        start = self._files[code.co_filename] * LINES_A_FILE + code.co_firstlineno
        self._names.setdefault(start, set()).update(code.co_names)
        if start not in self._twins or code.co_name.startswith("<"):
            return None
        if len(self._calls) >= _MOST_CALLS or self._counts[start] >= _MOST_CALLS_A_TWIN:
            self._skipped.add(start)
            return None
        values = {name: frame.f_locals.get(name) for name in _parameter_names(code)}
        arguments = {name: self._encoded(value) for name, value in values.items()}
        receiver = next(iter(values.values()), None)
        frame.f_trace_lines = False

        def leave(_frame: FrameType, event: str, result: object) -> Any:
            if event == "return":
                is_constructor = code.co_name == "__init__"
                call = [start, arguments, type(receiver).__qualname__ if is_constructor else ""]
                if call not in self._calls:
                    self._calls.append(call)
                    self._counts[start] += 1
                made = receiver if is_constructor else result
                if is_constructor or id(made) not in self._origins:
                    self._origins[id(made)] = made, ["result", self._calls.index(call)]
            return leave

        return leave

    def _encoded(self, value: Any, depth: int = 0) -> list[Any]:
        if isinstance(value, enum.Enum):
            return ["enum", value.name]
        if value is None or type(value) in (bool, float, str) or (type(value) is int and value.bit_length() < 1000):
            return ["literal", value]
        if isinstance(value, (list, tuple, bytes, bytearray)) and len(value) <= _MOST_ITEMS and depth < 3:
            return ["items", [self._encoded(one, depth + 1) for one in value]]
        return self._origins[id(value)][1] if id(value) in self._origins else ["unknown"]


def _parameter_names(code: CodeType) -> tuple[str, ...]:
    return code.co_varnames[: code.co_argcount + code.co_kwonlyargcount + bool(code.co_flags & inspect.CO_VARARGS)]
