"""The paper's tables 1 and 2 beside ours, and its figures 8 and 9."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from rich import box
from rich.table import Table

from clonelint.train.plots import panels
from clonelint.train.published.trials import Row

RESULTS = "results.json"
CLCD_I = "CLCD-I"

FIGURES = {"precision": "Precision", "recall": "Recall", "f1": "F1", "accuracy": "Accuracy", "map": "MAP"}
TRIALS = {"pairs": "70/30 split of pairs", "unseen": "unseen problems"}

# As the paper reports them, in the order of FIGURES.
TABLE_1 = {
    CLCD_I: (0.99, 0.63, 0.78, 0.40),
    "Vanilla LSTM": (0.60, 0.45, 0.53, 0.76),
    "LSTM+BA": (0.59, 0.45, 0.54, 0.75),
    "LSTM+LA": (0.62, 0.53, 0.56, 0.74),
}
TABLE_2 = {CLCD_I: (0.99, 0.63, 0.78), "CLCDSA": (0.67, 0.65, 0.66), "Perez and Chiba": (0.66, 0.83, 0.66)}


def tables(rows: Mapping[str, Row]) -> Iterator[Table]:
    for trial, title in TRIALS.items():
        table = _table(f"Table 1, {title}; the paper's figures in brackets", list(FIGURES.values()))
        for name, row in rows.items():
            reported = dict(zip(FIGURES, TABLE_1.get(name, ()), strict=False))
            cells = (f"{row[trial][f]:.2f}" + (f" ({reported[f]:.2f})" if f in reported else "") for f in FIGURES)
            table.add_row(name, *cells)
        yield table

    compared = list(FIGURES)[:3]
    table = _table("Table 2", ["Source", *(FIGURES[figure] for figure in compared)])
    for name, values in TABLE_2.items():
        table.add_row(name, "the paper", *(f"{value:.2f}" for value in values))
    for name, row in rows.items():
        if name in TABLE_2 or name not in TABLE_1:
            for trial, title in TRIALS.items():
                table.add_row(name, title, *(f"{row[trial][figure]:.2f}" for figure in compared))
    yield table


def plot(curves: Mapping[str, Mapping[str, Sequence[float]]], folder: Path) -> None:
    for quantity in ("loss", "accuracy"):
        with panels(folder / f"clcd-i-{quantity}.png", len(curves), same_scale=quantity == "accuracy") as axes:
            for panel, (name, history) in zip(axes, curves.items(), strict=True):
                for part in ("training", "validation"):
                    values = history[f"{part}_{quantity}"]
                    panel.plot(range(1, len(values) + 1), values, label=part)
                panel.set(title=name, xlabel="epoch", ylabel=quantity)


def _table(title: str, columns: Sequence[str]) -> Table:
    return Table("Model", *columns, title=title, title_justify="left", box=box.MARKDOWN)
