"""`clonelint train evaluate`. Only plots and Hugging Face models need the train extra."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import click

from clonelint.models.errors import ClonelintError
from clonelint.models.folders import SHIPPED_CLONE_MODEL, SHIPPED_NAME_MODEL, read_part
from clonelint.train.commands.options import FILE_OR_FOLDER, FOLDER, NEW_FOLDER, data_option

_TOP_NAME_BEAMS = 8

_json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
_plots_option = click.option("--plots", type=NEW_FOLDER, help="Write plots into this folder.")
_clone_model_option = click.option(
    "--clone-model", "--model", type=FOLDER, default=SHIPPED_CLONE_MODEL, help="In place of the shipped model."
)


@click.group("evaluate")
def command() -> None:
    """Measure a model on test data."""


@command.command()
@click.option("--data", type=FILE_OR_FOLDER, required=True, help="Programs in JSONL, or a data folder's test problems.")
@_clone_model_option
@_json_option
def clones(data: Path, clone_model: Path, as_json: bool) -> None:
    """Balanced F1 and MAP of a clone model on contest programs.

    F1 is at the model's stored pair threshold. For MAP, each Python program ranks all the Java programs.
    """
    from clonelint.models.clones.model import load_clone_model
    from clonelint.train.clones.comparing import comparing_with, figures
    from clonelint.train.data.contest import by_language, read_programs, split_path

    model = load_clone_model(clone_model)
    programs = read_programs(split_path(data, "test") if data.is_dir() else data)
    python, java = map(len, by_language(programs))
    result = figures(programs, comparing_with(model), model.pair_threshold)
    _show(result | {"threshold": model.pair_threshold, "python": python, "java": java}, as_json)


@command.command()
@click.option("--data", type=FILE_OR_FOLDER, required=True, help="A data folder, or CodeSearchNet JSONL.")
@click.option("--name-model", "--model", metavar="NAME_OR_DIR", help="In place of the shipped model.")
@click.option("--limit", type=click.IntRange(1), help="Take a seeded sample of so many functions.")
@click.option(
    "--patterns",
    type=click.IntRange(0),
    default=2000,
    show_default=True,
    help="Measure Epicure on so many of them, since a wide beam is slow. 0 for word-level F1 alone.",
)
@click.option("--beams", type=click.IntRange(1, 100), default=100, show_default=True, help="For Epicure.")
@_plots_option
@_json_option
def names(
    data: Path, name_model: str | None, limit: int | None, patterns: int, beams: int, plots: Path | None, as_json: bool
) -> None:
    """Word-level F1 of a name model, and Epicure against its top suggestion.

    `gain` is how many more names Epicure matches at a false-alarm rate of 10%. The paper's headline is 0.61.
    """
    from clonelint.models.names.model import load_predictor
    from clonelint.rules.names.epicure.failures import whole_names
    from clonelint.train.data.examples import read_sample
    from clonelint.train.names import epicure
    from clonelint.train.plots import prepare
    from clonelint.train.progress import progress

    if plots and not patterns:
        raise click.UsageError("--patterns 0 leaves nothing for --plots to draw")
    prepare(plots)
    predictor = load_predictor(name_model or SHIPPED_NAME_MODEL)
    examples = read_sample(data, "test", limit)
    result: dict[str, Any] = {}
    for language in sorted({example.context.language for example in examples}):
        chosen = [example for example in examples if example.context.language == language]
        tops = [whole_names(predictor.beam(e.context, _TOP_NAME_BEAMS)) for e in progress(chosen, language)]
        result[language] = {"functions": len(chosen), "f1": epicure.word_f1([e.name for e in chosen], tops)}
    if sample := examples[:patterns]:
        cases = ((e.name, whole_names(predictor.beam(e.context, beams))) for e in progress(sample, "Patterns"))
        curves = epicure.curves(cases)
        result["patterns"] = {"functions": len(sample), "beams": beams, **epicure.headline(curves)}
        if as_json:
            result["curves"] = {method: [point._asdict() for point in curve] for method, curve in curves.items()}
        if plots:
            epicure.plot(curves, plots)
    _show(result, as_json)


@command.command()
@click.argument("run", type=FOLDER)
@data_option
@_clone_model_option
@_plots_option
@_json_option
def published(run: Path, data: Path, clone_model: Path, plots: Path | None, as_json: bool) -> None:
    """CLCD-I's tables and plots, beside the paper's figures.

    RUN is a folder that `clonelint train published` wrote. Its rows are read from there, and a row for the shipped
    model is measured now.
    """
    from rich.console import Console

    from clonelint.models.clones.model import load_clone_model
    from clonelint.train.clones.comparing import comparing_with
    from clonelint.train.plots import prepare
    from clonelint.train.published import tables
    from clonelint.train.published.trials import Trials

    prepare(plots)
    results = read_part(run, tables.RESULTS, "seed", "data", "sizes", "rows", "curves")
    model = load_clone_model(clone_model)
    trials = Trials(data, results["seed"])
    if trials.key != results["data"]:
        raise ClonelintError(f"{data}: its contest programs are not the ones that {run} was trained and measured on")
    rows = results["rows"] | {"clonelint": trials.row(comparing_with(model), model.pair_threshold)}
    if plots:
        tables.plot(results["curves"], plots)
    if as_json:
        _show({"sizes": results["sizes"], "rows": rows}, as_json)
    else:
        Console(markup=False, width=100).print(*tables.tables(rows))


def _show(result: Mapping[str, Any], as_json: bool, prefix: str = "") -> None:
    if as_json:
        click.echo(json.dumps(result))
        return
    for key, value in result.items():
        if isinstance(value, Mapping):
            _show(value, as_json, f"{prefix}{key}.")
        else:
            click.echo(f"{prefix}{key}: {f'{value:.3f}' if isinstance(value, float) else json.dumps(value)}")
