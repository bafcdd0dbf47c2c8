"""A comparison for a terminal."""

import io
import shutil
from collections import Counter
from collections.abc import Mapping

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from clonelint.compare.comparison import Comparison, Row, Section
from clonelint.models.sides import SIDES
from clonelint.models.twins.members import Member
from clonelint.reports.escaping import printable, printable_path
from clonelint.session import Session

_MOST_VALUES, _LONGEST_VALUE = 6, 50


def render(comparison: Comparison, session: Session, colour: bool = False) -> str:
    output = io.StringIO()
    width = shutil.get_terminal_size((140, 24)).columns
    console = Console(file=output, width=width, color_system="standard" if colour else None)
    for section in comparison.sections:
        title = Text(" <-> ".join(printable_path(session.shown(path)) for path in section.paths if path), "bold")
        if None in section.paths:
            names = ", ".join(_labels(section, section.paths[0] is None).values())
            console.print(Text.assemble(title, (" has no counterpart: ", "red"), names), soft_wrap=True)
        else:
            console.print(title, soft_wrap=True)
            console.print(_table(section))
        console.print()
    for side, share in zip(SIDES, comparison.shares, strict=True):
        line = f"{side.title()}: {share.ported:,} of {share.functions:,} functions have a twin ({share.percent})"
        console.print(Text(line, "bold"), soft_wrap=True)
    console.print(Text(f"Twins whose numbers or strings differ: {comparison.differing:,}", "bold"), soft_wrap=True)
    return "".join(f"{line.rstrip()}\n" for line in output.getvalue().split("\n")[:-1])


def _table(section: Section) -> Table:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, collapse_padding=True)
    for side in SIDES:
        table.add_column("Line", justify="right", style="dim", no_wrap=True)
        table.add_column(side.title(), overflow="fold")
    table.add_column("Values on one side only", overflow="fold")
    java, python = (_labels(section, side) for side in (0, 1))
    for row in section.rows:
        table.add_row(*_cells(row.members[0], java), *_cells(row.members[1], python), _differences(row))
    return table


def _labels(section: Section, side: int) -> dict[Member, str]:
    """Short, yet distinct: a class is named only if there are several, and parameters only for overloads."""
    members = dict.fromkeys(member for row in section.rows if (member := row.members[side]))
    owners, titles = {member.owner for member in members} - {""}, Counter(member.title for member in members)
    prefix = f"{min(owners)}." if owners and all(f"{owner}.".startswith(f"{min(owners)}.") for owner in owners) else ""
    return {
        member: printable((member.symbol if titles[member.title] > 1 else member.title).removeprefix(prefix))
        for member in members
    }


def _cells(member: Member | None, labels: Mapping[Member, str]) -> tuple[str, Text]:
    return (str(member.line), Text(labels[member])) if member else ("", Text("no counterpart", "red"))


def _differences(row: Row) -> Text:
    lines = [Text(row.doubt, "dim")] if row.doubt else []
    for side, values in zip(SIDES, row.differences, strict=True):
        texts = [v.shown if len(v.shown) <= _LONGEST_VALUE else f"{v.shown[:_LONGEST_VALUE]}..." for v in values]
        if len(texts) > _MOST_VALUES:
            texts[_MOST_VALUES:] = [f"and {len(texts) - _MOST_VALUES} more"]
        if texts:
            lines.append(Text.assemble((f"{side.title()}: ", "dim"), (printable(", ".join(texts)), "yellow")))
    return Text("\n").join(lines)
