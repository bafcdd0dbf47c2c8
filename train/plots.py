"""One look for all plots. Only those who ask for plots need matplotlib, so it is imported late."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def prepare(folder: Path | None) -> None:
    """If plots are wanted and can't be made, fail before the long work and not after it."""
    if folder:
        import_module("matplotlib")
        folder.mkdir(parents=True, exist_ok=True)


@contextmanager
def panels(path: Path, count: int, *, same_scale: bool = False) -> Iterator[list["Axes"]]:
    """A row of panels to draw in, saved when the block ends. The first gets the legend."""
    from matplotlib.figure import Figure

    figure = Figure(figsize=(12, 3.4), layout="constrained")
    axes = list(figure.subplots(1, count, sharey=same_scale, squeeze=False)[0])
    yield axes
    for panel in axes:
        panel.grid(alpha=0.3)
    axes[0].legend()
    figure.savefig(path, dpi=100)
