"""A progress bar for the stages of a run."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TimeElapsedColumn


class Stages:
    def __init__(self, bar: Progress, first: str) -> None:
        self._bar, self._task = bar, bar.add_task(first, total=None)

    def start(self, name: str, total: int | None = None) -> None:
        self._bar.remove_task(self._task)
        self._task = self._bar.add_task(name, total=total)

    def advance(self) -> None:
        self._bar.advance(self._task)


@contextmanager
def stages(first: str) -> Iterator[Stages]:
    """It shows only on a terminal, and leaves no trace."""
    columns = ("{task.description:10}", BarColumn(), TaskProgressColumn(), TimeElapsedColumn())
    is_hidden = not sys.stderr.isatty()
    bar = Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False, disable=is_hidden)
    if is_hidden:
        yield Stages(bar, first)
        return
    with bar:
        yield Stages(bar, first)
