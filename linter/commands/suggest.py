"""`clonelint suggest`."""

import re
from typing import Any

import click

from clonelint.commands.options import open_session, project_options
from clonelint.models.errors import ClonelintError

_PLACE = re.compile(r"(?P<file>.+?)(?::cell (?P<cell>\d+))?(?::(?P<line>\d+))?(?::\d+)?:?")  # as findings have it


@click.command("suggest")
@click.argument("place", metavar="FILE[:LINE]")
@click.option(
    "--threshold",
    type=click.FloatRange(0.5, 1),
    default=0.5,
    show_default=True,
    help="Select the patterns whose probability is above this.",
)
@click.option("--beams", type=click.IntRange(1, 100), default=24, show_default=True, help="The width of the search.")
@click.option("--lattice", "with_lattice", is_flag=True, help="Draw the lattice of patterns as a tree.")
@project_options("sensitivity", "name_model", "config")
def command(place: str, threshold: float, beams: int, with_lattice: bool, **options: Any) -> None:
    """Suggest names for a file's functions, and say why each is or isn't flagged.

    With LINE, only for the function around that line.
    """
    from clonelint.advice import advise
    from clonelint.reports.advice import show

    if not (found := _PLACE.fullmatch(place)):
        raise click.BadParameter("expected FILE or FILE:LINE")
    project = open_session([found["file"]], options)
    if (path := project.relative(found["file"])) not in project.named:
        raise ClonelintError(f"{found['file']}: not a Java or Python file")
    notebook, line = project.notebook(path), int(found["line"]) if found["line"] else None
    if notebook and (found["cell"] or line) and not (line := notebook.line_at(int(found["cell"] or 0), line or 1)):
        raise click.BadParameter("in a notebook, name a code cell and a line, as in `study.ipynb:cell 3:2`")
    for advice in advise(project, path, line, beams, threshold):
        spot = notebook and notebook.spot(advice.function.line)
        show(
            advice,
            project.shown(path),
            f"cell {spot[0]}:{spot[1]}" if spot else str(advice.function.line),
            with_lattice,
        )
