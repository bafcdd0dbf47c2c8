"""`clonelint compare`."""

import hashlib
import os
import shutil
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from clonelint.commands import output
from clonelint.commands.options import open_session, project_options
from clonelint.languages import language_of
from clonelint.models import analysis
from clonelint.models.errors import ClonelintError
from clonelint.models.folders import SHIPPED_TWIN_MODEL
from clonelint.models.sides import SIDES
from clonelint.models.syntax.outline import LanguageName
from clonelint.project.upstreams import name_of
from clonelint.reports.escaping import printable
from clonelint.session import Session
from clonelint.settings.locating import BASELINE

if TYPE_CHECKING:
    from clonelint.compare.comparison import Comparison
    from clonelint.compare.verdicts import Results

_MOST_NAMED = 10  # of the files that are skipped


@click.command("compare")
@click.argument("java")
@click.argument("python")
@click.option(
    "--format",
    "format_name",
    type=click.Choice(("table", "json", "html")),
    help="How to print the comparison.  [default: table, or by the output file's suffix]",
)
@output.output_file_option
@project_options("exclude", "clone_model", "upstream", "config", "no_cache", "cache_dir", "jobs")
def command(java: str, python: str, format_name: str | None, output_file: Path | None, **options: Any) -> None:
    """Show which functions of JAVA and PYTHON correspond, and how they differ. Each is a file or a folder.

    It lists the twins whose logic differs, the most suspect first, then the functions without a counterpart and the
    share that is ported. Exits 0 whatever it finds.
    """
    session = open_session([java, python], options)
    format_name = format_name or (output_file.suffix[1:] if output_file else "")

    def report() -> list[str]:
        notes: list[str] = []
        comparison, titles = compared(session, java, python, note=notes.append)
        return [*notes, rendered(comparison, session, format_name, titles, output_file)]

    given = [
        java,
        python,
        output.takes_colour(output_file),
        shutil.get_terminal_size((0, 0)).columns,
        *_inputs(session),
    ]
    *notes, text = session.store.remembered(
        f"compare {format_name}", session.modules, given, report, analysis.as_json(list)
    )
    for note in notes:
        _note(note)
    output.write(text, output_file)


def _inputs(session: Session) -> list[object]:
    """All that a comparison depends on, besides the content of the project's files."""
    baseline = session.root / BASELINE
    return [
        hashlib.sha256(baseline.read_bytes()).hexdigest() if baseline.is_file() else os.path.lexists(baseline),
        [session.store.stamp(model) for model in (session.settings.clone_model, SHIPPED_TWIN_MODEL)],
        [str(Path.cwd()), *(str(upstream) for upstream in session.roots.upstreams.values())],
        sorted(session.named),
        list(session.islands.values()),
    ]


def _note(text: str) -> None:
    click.echo(printable(text), err=True)


def compared(
    session: Session, java: str, python: str, *, note: Callable[[str], None] = _note
) -> tuple["Comparison", tuple[str, str]]:
    """Of two paths as the user gave them, in either order. Also the two, with Java's first."""
    if not (files_under(session, java, "java") or files_under(session, python, "python")) and files_under(
        session, python, "java"
    ):
        java, python = python, java
    sides = [files_under(session, given, side) for given, side in zip((java, python), SIDES, strict=True)]
    for given, side, paths in zip((java, python), SIDES, sides, strict=True):
        if not paths:
            raise ClonelintError(f"{given}: {'holds no' if Path(given).is_dir() else 'is no'} {side.title()} file")

    from clonelint.compare.comparison import compare

    comparison = compare(session, *sides)
    for paths in sides:
        if comparison.skipped.keys() >= set(paths):
            raise ClonelintError(f"{session.shown(paths[0])} can't be compared: {comparison.skipped[paths[0]]}")
    for path, cause in list(comparison.skipped.items())[:_MOST_NAMED]:
        note(f"Not compared: {session.shown(path)}: {cause}")
    if (rest := len(comparison.skipped) - _MOST_NAMED) > 0:
        note(f"Not compared: {rest:,} more, which `--format json` lists.")
    return comparison, (java, python)


def rendered(
    comparison: "Comparison",
    session: Session,
    format_name: str,
    titles: tuple[str, str],
    output_file: Path | None,
    results: "Results | None" = None,
) -> str:
    """`results` are those of `verify`. An unknown format gives the table."""
    from clonelint.compare import as_json, as_table

    if format_name == "html":
        from clonelint.compare import as_html

        return as_html.render(comparison, session, titles, results)
    if format_name == "json":
        return as_json.render(comparison, session, results)
    return as_table.render(comparison, session, output.takes_colour(output_file), results)


def files_under(session: Session, given: str, language: LanguageName) -> list[str]:
    """The project may list a link under its own name or its target's."""
    tops = {session.root / session.relative(given), Path(given).resolve()}
    paths = (
        path for path in session.modules if (path in session.named or name_of(path)) and language_of(path) == language
    )
    return sorted(path for path in paths if any(map((session.root / path).is_relative_to, tops)))
