"""`clonelint compare`."""

from pathlib import Path
from typing import Any

import click

from clonelint.commands import output
from clonelint.commands.options import open_session, project_options
from clonelint.languages import language_of
from clonelint.models.errors import ClonelintError
from clonelint.models.sides import SIDES
from clonelint.models.syntax.outline import LanguageName
from clonelint.project.upstreams import name_of
from clonelint.reports.escaping import printable
from clonelint.session import Session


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
    if not (_under(session, java, "java") or _under(session, python, "python")) and _under(session, python, "java"):
        java, python = python, java
    sides = [_under(session, given, side) for given, side in zip((java, python), SIDES, strict=True)]
    for given, side, paths in zip((java, python), SIDES, sides, strict=True):
        if not paths:
            raise ClonelintError(f"{given}: {'holds no' if Path(given).is_dir() else 'is no'} {side.title()} file")

    from clonelint.compare import as_json, as_table
    from clonelint.compare.comparison import compare

    comparison = compare(session, *sides)
    for paths in sides:
        if comparison.skipped.keys() >= set(paths):
            raise ClonelintError(f"{session.shown(paths[0])} can't be compared: {comparison.skipped[paths[0]]}")
    for path, cause in comparison.skipped.items():
        click.echo(printable(f"Not compared: {session.shown(path)}: {cause}"), err=True)

    match format_name or (output_file and output_file.suffix[1:]):
        case "json":
            rendered = as_json.render(comparison, session)
        case "html":
            from clonelint.compare import as_html

            rendered = as_html.render(comparison, session, (java, python))
        case _:
            rendered = as_table.render(comparison, session, colour=output.takes_colour(output_file))
    output.write(rendered, output_file)


def _under(session: Session, given: str, language: LanguageName) -> list[str]:
    """The project may list a link under its own name or its target's."""
    tops = {session.root / session.relative(given), Path(given).resolve()}
    paths = (
        path for path in session.modules if (path in session.named or name_of(path)) and language_of(path) == language
    )
    return sorted(path for path in paths if any(map((session.root / path).is_relative_to, tops)))
