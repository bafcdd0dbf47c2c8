"""Runs Python's side of each call: `python worker.py FILES`, where FILES is JSON that lists the project's modules.

It runs in the port's own environment, so it needs only the standard library, and only Python 3.8.
A request is a line of JSON, `[operation, items, lines to forget]`, and each item gets a line in answer.
"""

from __future__ import annotations

import contextlib
import dis
import functools
import importlib
import importlib.util
import inspect
import io
import itertools
import json
import os
import resource
import signal
import sys
import time
import warnings
from collections.abc import Callable, Iterator
from enum import Enum
from pathlib import Path
from types import CodeType, FrameType, ModuleType
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from clonelint.verify.harness import sharing, snapshot, tracing
else:
    import sharing
    import snapshot
    import tracing

    del (
        sys.modules["sharing"],
        sys.modules["snapshot"],
        sys.modules["tracing"],
        sys.path[0],
    )  # the port may have modules of these names

_CALL_SECONDS, _IMPORT_SECONDS, _IDLE_SECONDS = 1.5, 30, 1.0
_MOST_MEMORY, _MOST_PRINTED = 768 << 20, 2000


class Hung(BaseException):
    """Raised inside code that is past its time."""


class Timer:
    """Limits CPU time, which a busy machine doesn't change, and time spent waiting."""

    def __init__(self) -> None:
        self.is_over, self.has_waited, self._cpu = False, False, 0.0
        signal.signal(signal.SIGPROF, self._stop)
        signal.signal(signal.SIGALRM, self._stop_if_idle)

    @contextlib.contextmanager
    def limit(self, seconds: float) -> Iterator[None]:
        self.is_over, self.has_waited, self._cpu = False, False, -1.0
        signal.setitimer(signal.ITIMER_PROF, seconds, 0.05)
        signal.setitimer(signal.ITIMER_VIRTUAL, seconds + 1)  # it ends the process, for a loop that heeds no handler
        signal.setitimer(signal.ITIMER_REAL, _IDLE_SECONDS / 4, _IDLE_SECONDS * seconds / _CALL_SECONDS)
        try:
            yield
        finally:
            for timer in (signal.ITIMER_PROF, signal.ITIMER_VIRTUAL, signal.ITIMER_REAL):
                signal.setitimer(timer, 0)

    def _stop(self, _signal: int, _frame: FrameType | None) -> None:
        self.is_over = True
        raise Hung

    def _stop_if_idle(self, number: int, frame: FrameType | None) -> None:
        before, self._cpu = self._cpu, time.process_time()
        if self._cpu - before < 0.002:
            self.has_waited = True
            self._stop(number, frame)


class Worker:
    def __init__(self, files: list[list[str]]) -> None:
        """Each file has its path, the folder that it is imported from, and its module's name."""
        self._files, self._timer, self._shared = files, Timer(), sharing.Shared()
        self._numbers = {path: number for number, (path, _, _) in enumerate(files)}
        self._watched: set[str] = set()
        self._namespace: dict[str, Any] = {}
        self.coverage = tracing.Coverage(self._numbers)
        sys.path[:0] = dict.fromkeys(root for _, root, _ in files)

    def module(self, name: int | str) -> ModuleType:
        """One of the files, or of the standard library. A call's source knows it as `_7`, or by its name."""
        known_as = name if isinstance(name, str) else f"_{name}"
        if known_as not in self._namespace:
            with self._timer.limit(_IMPORT_SECONDS):
                self._namespace[known_as] = importlib.import_module(name) if isinstance(name, str) else self._load(name)
            self._watch_new_modules()
        module: ModuleType = self._namespace[known_as]
        return module

    def _watch_new_modules(self) -> None:
        for module in list(sys.modules.values()):
            path = str(vars(module).get("__file__")) if isinstance(module, ModuleType) else ""
            if path in self._numbers and path not in self._watched:
                self._watched.add(path)
                self._shared.watch(module, Path(path).read_text(encoding="utf-8", errors="replace"))

    def _load(self, number: int) -> ModuleType:
        path, root, name = self._files[number]
        sys.path.remove(root)
        sys.path.insert(0, root)
        top = sys.modules.get(name.partition(".")[0])
        places = [getattr(top, "__file__", None) or "", *getattr(top, "__path__", ())]
        if top is None or any(place.startswith(str(Path(root, top.__name__))) for place in places):
            return importlib.import_module(name)
        spec = importlib.util.spec_from_file_location(f"{name}_{number}", path)  # another module has taken its name
        assert spec and spec.loader
        module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(module)
        return module

    def describe(self, item: list[Any]) -> dict[str, Any]:
        """A module's classes, and each of these members, which are given as owner, name, first line and last line."""
        number, members = item
        try:
            module = self.module(number)
            codes = list(_nested_codes(compile(Path(self._files[number][0]).read_bytes(), "", "exec")))
            return {
                "members": [_member(module, codes, *one) for one in members],
                "classes": self._classes(module),
                "lines": [line for code in codes if code.co_flags & inspect.CO_NEWLOCALS for line in _lines(code)],
            }
        except BaseException as error:
            return {"error": "importing it takes too long" if self._timer.is_over else _summary(error)}

    def _classes(self, module: ModuleType) -> list[dict[str, Any]]:
        """The project's classes that a module can see."""
        found: dict[type, dict[str, Any]] = {}
        waiting = list(vars(module).values())
        for one in waiting:
            if isinstance(one, type) and one not in found and "<" not in one.__qualname__:
                number = self._numbers.get(getattr(sys.modules.get(one.__module__), "__file__", None) or "")
                if number is not None:
                    names = one.__members__ if issubclass(one, Enum) else [name for name in vars(one) if name.isupper()]
                    found[one] = {
                        "file": number,
                        "name": one.__qualname__,
                        "parameters": None if inspect.isabstract(one) else _parameters(one),
                        "constants": list(names),
                        "bases": [base.__qualname__ for base in one.__mro__[1:]],
                    }
                    waiting += vars(one).values()
        return list(found.values())

    def run(self, call: dict[str, Any], tracer: tracing.Tracer, shows: bool = False) -> dict[str, Any]:
        try:
            for name in call["modules"]:
                self.module(name)
        except BaseException as error:
            return {"kind": "missing", "text": _summary(error)}
        names, is_set_up = dict(self._namespace), False
        printed = sys.stdout = io.StringIO()
        try:
            with self._timer.limit(_CALL_SECONDS):
                exec(_compiled(call["set_up"], "exec"), names)
                operands = names["_"]
                if call["owner"] and not isinstance(operands[0], eval(_compiled(call["owner"], "eval"), names)):
                    return {"kind": "invalid", "text": "the object is of another class in Python"}
                code, is_set_up = _compiled(call["call"], call["mode"]), True
                printed = sys.stdout = io.StringIO()
                tracer.start(operands, call["target"])
                try:
                    result = _drained(eval(code, names))
                finally:
                    sys.settrace(None)
                answer = {
                    "kind": "returned",
                    "value": snapshot.take(result),
                    "operands": [snapshot.take(one) for one in operands],
                    "printed": "" if printed.closed else printed.getvalue()[:_MOST_PRINTED],
                    "text": snapshot.text_of(result) if shows else "",
                }
        except BaseException as error:
            answer = self._failure(error, is_set_up)
        if self._timer.is_over:  # the code may have caught what was raised in it
            answer = {"kind": "hung" if is_set_up else "exhausted"}
            answer = {"kind": "hung", "has_waited": True} if self._timer.has_waited else answer
        return {**answer, **tracer.finish(), "leaks": self._shared.restore()}

    def _failure(self, error: BaseException, is_set_up: bool) -> dict[str, Any]:
        site, is_raised, traceback = "", False, error.__traceback__
        while traceback:
            code = traceback.tb_frame.f_code
            number = self._numbers.get(code.co_filename)
            is_raised = number is not None and dis.opname[code.co_code[traceback.tb_lasti]] == "RAISE_VARARGS"
            site = site if number is None else f"{number}:{traceback.tb_lineno}"
            traceback = traceback.tb_next
        kind = "refused" if is_raised else "crashed"
        if isinstance(error, MemoryError):
            kind = "exhausted"
        elif isinstance(error, SystemExit):
            kind = "died"
        elif isinstance(error, (ModuleNotFoundError, NotImplementedError)):
            kind = "missing"
        elif (isinstance(error, OSError) and error.errno is not None) or (type(error) is EOFError and not is_raised):
            kind = "blocked"
        elif isinstance(error, AssertionError) or not is_set_up or not site:
            kind = "invalid"
        return {"kind": kind, "error": type(error).__name__, "text": _message(error), "site": site}

    def trace(self, call: dict[str, Any], twins: list[int]) -> dict[str, Any]:
        return self.run(call, tracing.Calls(self._numbers, set(twins)))

    def replay(self, calls: list[dict[str, Any]], answer: Callable[[object], None]) -> None:
        """In a copy of this process, which has run nothing but imports."""
        for name in calls[0]["modules"]:
            with contextlib.suppress(BaseException):
                self.module(name)
        if child := os.fork():
            if os.waitpid(child, 0)[1]:
                os._exit(1)
            return
        for call in calls:
            answer(self.run(call, tracing.Tracer(), shows=True))
        os._exit(0)


@functools.lru_cache(maxsize=4096)
def _compiled(source: str, mode: str) -> CodeType:
    code: CodeType = compile(source, "<call>", mode)
    return code


def _drained(result: object) -> object:
    is_lazy = isinstance(result, Iterator) and type(result).__module__ in ("builtins", "itertools", "_collections")
    return list(itertools.islice(result, snapshot.MOST_ITEMS)) if isinstance(result, Iterator) and is_lazy else result


def _message(error: BaseException) -> str:
    with contextlib.suppress(Exception):
        return str(error)[:500]
    return ""


def _summary(error: BaseException) -> str:
    return f"{type(error).__name__}: {_message(error)}"


def _nested_codes(code: CodeType) -> Iterator[CodeType]:
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield constant
            yield from _nested_codes(constant)


def _lines(code: CodeType) -> list[int]:
    """Those that hold a function's statements."""
    lines = {line for one in (code, *_nested_codes(code)) for _, line in dis.findlinestarts(one) if line}
    return sorted(lines - {code.co_firstlineno} or lines)


def _member(module: ModuleType, codes: list[CodeType], owner: str, name: str, first: int, last: int) -> dict[str, Any]:
    code = next((one for one in codes if one.co_name == name and first <= one.co_firstlineno <= last), None)
    found: dict[str, Any] = {"kind": "absent", "attribute": name, "parameters": [], "lines": [], "start": 0}
    if code:
        found.update(lines=_lines(code), start=code.co_firstlineno)
    if owner and name.startswith("__") and not name.endswith("__"):
        found["attribute"] = name = f"_{owner.rpartition('.')[2].lstrip('_')}{name}"
    try:
        holder = functools.reduce(getattr, filter(None, owner.split(".")), module)
        declared = vars(holder)[name] if code else getattr(holder, name)
    except (AttributeError, KeyError):
        return found
    if not code:
        return {**found, "kind": "value"}
    kind, function = "method" if owner else "function", declared
    if isinstance(declared, (staticmethod, classmethod)):
        kind, function = "function", getattr(holder, name)
    elif isinstance(declared, property):
        is_setter = getattr(getattr(declared.fset, "__code__", None), "co_firstlineno", 0) == code.co_firstlineno
        kind, function = ("setter", declared.fset) if is_setter else ("getter", declared.fget)
    elif not callable(declared):
        return {**found, "kind": "getter"}
    actual = getattr(inspect.unwrap(function), "__code__", code)
    if actual.co_name == code.co_name and actual.co_firstlineno != code.co_firstlineno:
        return {**found, "kind": "redefined"}
    if code.co_flags & (inspect.CO_COROUTINE | inspect.CO_ASYNC_GENERATOR):
        return {**found, "kind": "async"}
    if name in ("__init__", "__new__", "__post_init__"):
        return {**found, "kind": "constructor", "parameters": _parameters(holder) or []}
    return {**found, "kind": kind, "parameters": (_parameters(function) or [])[kind != "function" :]}


def _parameters(function: Any) -> list[list[Any]] | None:
    """Each one's name, kind, annotation, and whether it has a default."""
    try:
        parameters = inspect.signature(function).parameters.values()
    except (TypeError, ValueError):
        return None
    return [[one.name, one.kind.name, _annotation(one.annotation), one.default is not one.empty] for one in parameters]


def _annotation(annotation: object) -> str:
    if annotation is inspect.Parameter.empty:
        return ""
    return annotation if isinstance(annotation, str) else inspect.formatannotation(annotation)


def main() -> None:
    requests, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nothing = os.open(os.devnull, os.O_RDWR)
    for stream in (0, 1, 2):
        os.dup2(nothing, stream)
    with contextlib.suppress(ValueError, OSError):  # a lower limit may be in force
        resource.setrlimit(resource.RLIMIT_DATA, (_MOST_MEMORY, _MOST_MEMORY))
    warnings.simplefilter("ignore")
    worker = Worker(json.loads(Path(sys.argv.pop()).read_bytes()))

    def answer(value: object) -> None:
        answers.write(json.dumps(value, check_circular=False).encode() + b"\n")
        answers.flush()

    answer({})  # it has started
    for line in requests:
        operation, items, forgotten = json.loads(line)
        worker.coverage.forget(forgotten)
        if operation == "replay":
            worker.replay(items, answer)
        elif operation == "trace":
            answer(worker.trace(*items[0]))
        elif operation == "describe":
            answer(worker.describe(items[0]))
        else:
            for item in items:
                answer(worker.run(item, worker.coverage if item["is_traced"] else tracing.Tracer()))
    os._exit(0)  # without waiting for the port's threads


if __name__ == "__main__":
    main()
