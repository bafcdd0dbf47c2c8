"""A comparison for a terminal."""

import io
import shutil
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import starmap

from rich import box
from rich.cells import cell_len
from rich.console import Console
from rich.segment import Segment, SegmentLines
from rich.table import Table
from rich.text import Text

from clonelint.compare.comparison import LABELS, Comparison, Row, Section, folded
from clonelint.compare.verdicts import Results, Witness, Witnessed, verdict_of, witnessed
from clonelint.models.sides import SIDES
from clonelint.models.twins.members import Member
from clonelint.reports.escaping import printable, printable_path
from clonelint.session import Session

# Dashes for its rule, which every encoding has.
_RULED = box.Box("    \n    \n -- \n    \n    \n    \n    \n    \n", ascii=True)
_STYLES = {"differs": "bold red", "edge": "yellow", "suspect": "yellow", "agrees": "green"}
_WIDEST_ALIGNED = 100  # a longer call has its outcome on the next line
_LINES = (0, 2)  # the columns that hold line numbers

_Cell = tuple[str, str]  # its text and its style


def render(comparison: Comparison, session: Session, colour: bool = False, results: Results | None = None) -> str:
    output = io.StringIO()
    width = shutil.get_terminal_size((140, 24)).columns
    console = Console(file=output, width=width, color_system="standard" if colour else None)
    ranked = comparison.ranked()
    if results:
        ranked = [one for one in ranked if verdict_of(results, *one).name == "suspect"]
        for one in witnessed(comparison, results):
            console.print(_witnessed(one, session), soft_wrap=True, end="\n\n")
    if ranked:
        heading = "Twins that weren't run, and whose code differs" if results else "Twins that differ"
        console.print(Text(f"{heading}, the most suspect first\n", "bold"))
    groups = folded(ranked)
    for rank, group in enumerate(groups, 1):
        console.print(_entry(rank, group, session), soft_wrap=True, end="\n\n")
    ranks = {id(row): rank for rank, group in enumerate(groups, 1) for _, row in group}
    for section in comparison.sections:
        title = Text(" <-> ".join(printable_path(session.shown(path)) for path in section.paths if path), "bold")
        if None in section.paths:
            names = ", ".join(_labels(section, section.paths[0] is None).values())
            console.print(Text.assemble(title, (" has no counterpart: ", "red"), names), soft_wrap=True)
        else:
            console.print(title, soft_wrap=True)
            _print_table(console, list(_table(section, ranks, results)))
        console.print()
    for side, share in zip(SIDES, comparison.shares, strict=True):
        line = f"{side.title()}: {share.ported:,} of {share.functions:,} functions have a twin ({share.percent})"
        console.print(Text(line, "bold"), soft_wrap=True)
    differing = results.counts()["differs"] if results else len(ranked)
    console.print(Text(f"Twins that differ: {differing:,}", "bold"), soft_wrap=True)
    return "".join(f"{line.rstrip()}\n" for line in output.getvalue().split("\n")[:-1])


def witness_lines(witness: Witness) -> Iterator[Text]:
    """Each side's call, and its outcome beside it."""
    calls = [printable(one.call) for one in witness]
    width = max(map(cell_len, calls))
    for side, call, (_, outcome) in zip(SIDES, calls, witness, strict=True):
        gap = "\n" + " " * 12 if width > _WIDEST_ALIGNED else " " * (width - cell_len(call) + 2)
        yield Text.assemble((f"  {side.title():8}", "dim"), call, gap, (printable(outcome), "yellow"))


def _places(section: Section, row: Row, session: Session) -> str:
    ends = ((path, member) for path, member in zip(section.paths, row.members, strict=True) if path and member)
    return printable(
        " <-> ".join(f"{one.title} ({printable_path(session.shown(path))}:{one.line})" for path, one in ends)
    )


def _witnessed(one: Witnessed, session: Session) -> Text:
    section, row, verdict, alike = one
    assert verdict.witness
    lines = [Text.assemble((f"{verdict.label}: ", _STYLES[verdict.name]), _places(section, row, session))]
    lines += witness_lines(verdict.witness)
    if verdict.convention:
        lines.append(
            Text(f"  A convention: {verdict.convention}." + f" So do {len(alike):,} more." * bool(alike), "dim")
        )
    return Text("\n").join(lines)


def _entry(rank: int, group: Sequence[tuple[Section, Row]], session: Session) -> Text:
    (section, row), *others = group
    lines = [Text.assemble((f"{rank}. ", "bold"), (f"{row.suspicion:.2f} ", "yellow"), _places(section, row, session))]
    if row.reason is not None:
        lines.append(Text(printable(f"   on purpose{': ' * bool(row.reason)}{row.reason}"), "green"))
    for difference in row.differences:
        lines.append(line := Text(f"   {printable(difference.words())}"))
        line.highlight_regex("`[^`]+`", "yellow")
    if names := [member.title for _, other in others if (member := other.members[0])]:
        lines.append(Text(printable(f"   the same in {len(names):,} more: {', '.join(names)}"), "dim"))
    return Text("\n").join(lines)


def _print_table(console: Console, rows: Sequence[Sequence[_Cell]]) -> None:
    """A `Table` takes twenty times as long as lines of text, so only one whose cells must be folded gets it."""
    widths = [max(cell_len(text) for text, _ in column) for column in zip(*rows, strict=True)]
    if (width := sum(widths) + 2 * len(widths)) > console.width:
        table = Table(box=_RULED, show_edge=False, collapse_padding=True)
        for at, (title, _) in enumerate(rows[0]):
            table.add_column(title, justify="right" if at in _LINES else "left", no_wrap=at in _LINES, overflow="fold")
        for row in rows[1:]:
            table.add_row(*starmap(Text, row))
        console.print(table)
        return
    lines: list[list[Segment]] = []
    for row in rows:
        lines.append([])
        for at, (text, style) in enumerate(row):
            room = " " * (widths[at] - cell_len(text))
            before, after = (f" {room}", " ") if at in _LINES else (" ", f"{room} ")
            lines[-1] += Segment(before), Segment(text, console.get_style(style or "none")), Segment(after)
    lines.insert(1, [Segment("-" * width)])
    console.print(SegmentLines(lines, new_lines=True), crop=False)


def _table(section: Section, ranks: Mapping[int, int], results: Results | None) -> Iterator[list[_Cell]]:
    """The header, and then the rows."""
    titles = *(title for side in SIDES for title in ("Line", side.title())), "Verdict" if results else "Logic"
    yield [(title, "bold") for title in titles]
    labels = [_labels(section, side) for side in (0, 1)]
    for row in section.rows:
        cells = [cell for member, own in zip(row.members, labels, strict=True) for cell in _cells(member, own)]
        verdict = verdict_of(results, section, row)
        label = verdict.label if results else LABELS[row.status]
        parts = f"{label}: see {ranks[id(row)]}" if id(row) in ranks else label, printable(verdict.remark), row.doubt
        said = ", ".join(filter(None, parts)) if None not in row.members else ""
        yield [*cells, (said, _STYLES.get(verdict.name, "dim"))]


def _labels(section: Section, side: int) -> dict[Member, str]:
    """Short, yet distinct: a class is named only if there are several, and parameters only for overloads."""
    members = dict.fromkeys(member for row in section.rows if (member := row.members[side]))
    owners, titles = {member.owner for member in members} - {""}, Counter(member.title for member in members)
    prefix = f"{min(owners)}." if owners and all(f"{owner}.".startswith(f"{min(owners)}.") for owner in owners) else ""
    return {
        member: printable((member.symbol if titles[member.title] > 1 else member.title).removeprefix(prefix))
        for member in members
    }


def _cells(member: Member | None, labels: Mapping[Member, str]) -> tuple[_Cell, _Cell]:
    return ((str(member.line), "dim"), (labels[member], "")) if member else (("", ""), ("no counterpart", "red"))
