"""`clonelint suggest`."""

import re
from typing import Any

import click

from clonelint.commands.options import open_session, project_options
from clonelint.models.errors import ClonelintError

_PLACE = re.compile(r"(.+?)(?::(\d+))?(?::\d+)?:?")  # a column is allowed, so that a finding's place can be pasted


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
    project = open_session([found[1]], options)
    if (path := project.relative(found[1])) not in project.named:
        raise ClonelintError(f"{found[1]}: not a Java or Python file")
    for advice in advise(project, path, int(found[2]) if found[2] else None, beams, threshold):
        show(advice, project.shown(path), with_lattice)
