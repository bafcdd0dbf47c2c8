"""`clonelint compare`."""

from pathlib import Path
from typing import Any

import click

from clonelint.commands import output
from clonelint.commands.options import open_project, project_options
from clonelint.escaping import printable
from clonelint.models.errors import ClonelintError
from clonelint.models.source import Language
from clonelint.models.twins import SIDES
from clonelint.project import Project
from clonelint.reading import language_of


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
@project_options("exclude", "clone_model", "config", "no_cache", "cache_dir", "jobs")
def command(java: str, python: str, format_name: str | None, output_file: Path | None, **options: Any) -> None:
    """Show which functions of JAVA and PYTHON correspond. Each is a file or a folder.

    It lists the twins with the numbers and strings that differ between them, the functions without a counterpart, and
    the share that is ported. Exits 0 whatever it finds.
    """
    project = open_project([java, python], options)
    if not (_under(project, java, "java") or _under(project, python, "python")) and _under(project, python, "java"):
        java, python = python, java
    sides = [_under(project, given, side) for given, side in zip((java, python), SIDES, strict=True)]
    for given, side, paths in zip((java, python), SIDES, sides, strict=True):
        if not paths:
            raise ClonelintError(f"{given}: {'holds no' if Path(given).is_dir() else 'is no'} {side.title()} file")

    from clonelint.twins import as_json, as_table
    from clonelint.twins.comparison import compare

    comparison = compare(project, *sides)
    for paths in sides:
        if comparison.skipped.keys() >= set(paths):
            raise ClonelintError(f"{project.shown(paths[0])} can't be compared: {comparison.skipped[paths[0]]}")
    for path, cause in comparison.skipped.items():
        click.echo(printable(f"Not compared: {project.shown(path)}: {cause}"), err=True)

    match format_name or (output_file and output_file.suffix[1:]):
        case "json":
            rendered = as_json.render(comparison, project)
        case "html":
            from clonelint.twins import as_html

            rendered = as_html.render(comparison, project, (java, python))
        case _:
            rendered = as_table.render(comparison, project, colour=output.takes_colour(output_file))
    output.write(rendered, output_file)


def _under(project: Project, given: str, language: Language) -> list[str]:
    """The project may list a link under its own name or its target's."""
    tops = {project.root / project.relative(given), Path(given).resolve()}
    paths = (path for path in project.named if language_of(path) == language)
    return sorted(path for path in paths if any(map((project.root / path).is_relative_to, tops)))
