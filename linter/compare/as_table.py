"""A comparison for a terminal."""

import io
import shutil
from collections import Counter
from collections.abc import Mapping

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from clonelint.compare.comparison import LABELS, Comparison, Row, Section
from clonelint.models.sides import SIDES
from clonelint.models.twins.members import Member
from clonelint.reports.escaping import printable, printable_path
from clonelint.session import Session

# Dashes for its rule, which every encoding has.
_RULED = box.Box("    \n    \n -- \n    \n    \n    \n    \n    \n", ascii=True)


def render(comparison: Comparison, session: Session, colour: bool = False) -> str:
    output = io.StringIO()
    width = shutil.get_terminal_size((140, 24)).columns
    console = Console(file=output, width=width, color_system="standard" if colour else None)
    ranked = comparison.ranked()
    if ranked:
        console.print(Text("Twins that differ, the most suspect first\n", "bold"))
    for rank, (section, row) in enumerate(ranked, 1):
        console.print(_entry(rank, section, row, session), soft_wrap=True, end="\n\n")
    ranks = {id(row): rank for rank, (_, row) in enumerate(ranked, 1)}
    for section in comparison.sections:
        title = Text(" <-> ".join(printable_path(session.shown(path)) for path in section.paths if path), "bold")
        if None in section.paths:
            names = ", ".join(_labels(section, section.paths[0] is None).values())
            console.print(Text.assemble(title, (" has no counterpart: ", "red"), names), soft_wrap=True)
        else:
            console.print(title, soft_wrap=True)
            console.print(_table(section, ranks))
        console.print()
    for side, share in zip(SIDES, comparison.shares, strict=True):
        line = f"{side.title()}: {share.ported:,} of {share.functions:,} functions have a twin ({share.percent})"
        console.print(Text(line, "bold"), soft_wrap=True)
    console.print(Text(f"Twins that differ: {len(ranked):,}", "bold"), soft_wrap=True)
    return "".join(f"{line.rstrip()}\n" for line in output.getvalue().split("\n")[:-1])


def _entry(rank: int, section: Section, row: Row, session: Session) -> Text:
    places = [
        f"{member.title} ({printable_path(session.shown(path))}:{member.line})"
        for path, member in zip(section.paths, row.members, strict=True)
        if path and member
    ]
    lines = [Text.assemble((f"{rank}. ", "bold"), (f"{row.suspicion:.2f} ", "yellow"), printable(" <-> ".join(places)))]
    if row.reason is not None:
        lines.append(Text(printable(f"   on purpose{': ' * bool(row.reason)}{row.reason}"), "green"))
    for difference in row.differences:
        lines.append(line := Text(f"   {printable(difference.words())}"))
        line.highlight_regex("`[^`]+`", "yellow")
    return Text("\n").join(lines)


def _table(section: Section, ranks: Mapping[int, int]) -> Table:
    table = Table(box=_RULED, show_edge=False, collapse_padding=True)
    for side in SIDES:
        table.add_column("Line", justify="right", style="dim", no_wrap=True)
        table.add_column(side.title(), overflow="fold")
    table.add_column("Logic", overflow="fold")
    labels = [_labels(section, side) for side in (0, 1)]
    for row in section.rows:
        cells = [cell for member, own in zip(row.members, labels, strict=True) for cell in _cells(member, own)]
        verdict = f"{LABELS[row.status]}: see {ranks[id(row)]}" if row.differences else LABELS[row.status]
        said = ", ".join(filter(None, (verdict, row.doubt))) if None not in row.members else ""
        table.add_row(*cells, Text(said, "yellow" if row.differences else "dim"))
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
