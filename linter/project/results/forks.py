"""Work that a copy of this process does meanwhile. Unlike a worker, it starts with all that is imported and known.

Only our own process writes to the pipe that carries the pickle.
"""

import os
import pickle
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from typing import NoReturn, TypeVar

T = TypeVar("T")
R = TypeVar("R")

_TURNS = 256  # into which the tasks are dealt, so that one byte names a turn
_SECONDS_BETWEEN_LOOKS = 0.2


def can_fork() -> bool:
    """Windows can't, macOS's system libraries don't survive it, and another thread may hold a lock."""
    return sys.platform == "linux" and threading.active_count() == 1


@contextmanager
def aside(compute: Callable[[], T]) -> Iterator[Callable[[], T]]:
    """It yields a function that waits for the result. Call it only if `can_fork()`, and with no database open.

    If the copy fails, that function computes the result here, so an error is raised just as it would be without one.
    """
    (reading, writing), parent = os.pipe(), os.getpid()
    try:
        child = os.fork()
    except OSError:
        child = None
    if child == 0:
        os.close(reading)
        _answer(compute, writing, parent)
    os.close(writing)

    def result() -> T:
        with suppress(EOFError, pickle.UnpicklingError):
            answer: T = pickle.load(answers)
            return answer
        return compute()

    try:
        with os.fdopen(reading, "rb") as answers:
            yield result
    finally:
        if child:
            with suppress(ProcessLookupError, ChildProcessError):  # where SIGCHLD is ignored
                os.kill(child, signal.SIGKILL)
                os.waitpid(child, 0)


def shared(work: Callable[[T], R], tasks: Sequence[T], count: int) -> list[R]:
    """Each task's result. This process and its copies, `count` in all, each take the next task when they are free."""
    turns, writing = os.pipe()
    os.write(writing, bytes(range(_TURNS)))
    os.close(writing)

    def take_turns() -> dict[int, R]:
        starts = (turn[0] for turn in iter(partial(os.read, turns, 1), b""))
        return {at: work(tasks[at]) for start in starts for at in range(start, len(tasks), _TURNS)}

    with ExitStack() as stack:
        stack.callback(os.close, turns)
        others = [stack.enter_context(aside(take_turns)) for _ in range(count - 1)]
        done = take_turns()
        for result in others:
            done |= result()
    return [done[at] if at in done else work(task) for at, task in enumerate(tasks)]  # a copy may have failed


def end_with(parent: int) -> None:
    """Stop in the middle of the work if the parent dies. On Windows its id never changes, so the work runs out."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(_SECONDS_BETWEEN_LOOKS)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


def _answer(compute: Callable[[], object], pipe: int, parent: int) -> NoReturn:
    try:
        end_with(parent)
        with os.fdopen(pipe, "wb") as answers:
            answers.write(pickle.dumps(compute()))
    finally:
        os._exit(0)
