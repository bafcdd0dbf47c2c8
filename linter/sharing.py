"""Share the work on a large port's pairs of files among the cores."""

from collections.abc import Callable, Mapping
from typing import TypeVar

from clonelint.models.sides import Files
from clonelint.run import Run

T = TypeVar("T")

CODE_A_PROCESS = 20_000  # characters. With fewer, a process costs more to start than it saves.


def on_all_cores(run: Run, work: Callable[[Files], T], sizes: Mapping[Files, int]) -> dict[Files, T]:
    """In the order of `sizes`. The largest pairs are begun first, so that all processes end together."""
    pairs = sorted(sizes, key=sizes.__getitem__, reverse=True)
    results = dict(
        zip(pairs, run.session.store.shared(work, pairs, sum(sizes.values()) // CODE_A_PROCESS), strict=True)
    )
    return {files: results[files] for files in sizes}
