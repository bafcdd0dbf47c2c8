"""For people: each finding with the code that it stands on."""

import io
from collections.abc import Iterator

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from clonelint.reports.escaping import printable
from clonelint.reports.report import Report
from clonelint.rules.catalog import RULES
from clonelint.rules.finding import Detail, Finding, Fix

_LINES_BELOW = 2
_WIDEST = 160  # characters of a source line
_ACCENT, _FAINT = "bold red", "dim"


def render(report: Report) -> str:
    output = io.StringIO()
    # soft_wrap leaves wrapping to the terminal, so that a command in a message can be copied.
    console = Console(file=output, color_system="standard" if report.colour else None, soft_wrap=True)
    for finding in report.ranked:
        lines = _in_parts(report, finding, finding.detail) if finding.detail else _whole(report, finding)
        console.print(Text("\n").join(lines), end="\n\n")
    return output.getvalue()


def _whole(report: Report, finding: Finding) -> Iterator[Text]:
    yield _headline(report, finding, finding.message)
    yield from _frame(report, finding.path, finding.line, finding.column, RULES[finding.code].name)
    if finding.fix:
        yield from _diff(report, finding.path, finding.fix)
    for path, line, column, _ in finding.related:
        yield _arrow(report, path, line, column)
        yield from _frame(report, path, line, column, "")


def _in_parts(report: Report, finding: Finding, detail: Detail) -> Iterator[Text]:
    yield _headline(report, finding, detail.headline)
    for path, line, column, _ in detail.code:
        yield _arrow(report, path, line, column)
        yield from _frame(report, path, line, column, "", lines_below=0)
    for words, command in (*((note, "") for note in detail.notes), *detail.ways_out):
        yield Text.assemble(("     = ", _FAINT), _with_code(words))
        if command:
            yield Text.assemble("         ", (printable(command), "cyan"))


def _headline(report: Report, finding: Finding, message: str) -> Text:
    place = report.place(finding.path, finding.line, finding.column)
    return Text.assemble((f"{place}:", "bold"), " ", (finding.code, _ACCENT), " ", _with_code(message))


def _with_code(message: str) -> Text:
    text = Text(printable(message))
    text.highlight_regex("`[^`]+`", "bold")
    return text


def _arrow(report: Report, path: str, line: int, column: int) -> Text:
    return Text.assemble(("  --> ", _FAINT), report.place(path, line, column))


def _frame(
    report: Report, path: str, line: int, column: int, label: str, lines_below: int = _LINES_BELOW
) -> Iterator[Text]:
    cell, first = report.spot(path, line)
    below = sum(report.spot(path, line + step + 1)[0] == cell for step in range(lines_below))
    shown = report.lines(path)[line - 1 : line + below]
    while len(shown) > 1 and not shown[-1].strip():
        shown.pop()
    gutter, skipped = _gutter(line), _skipped(column)
    for number, source in enumerate(shown, start=first):
        cut = "..." * (len(source) > skipped + _WIDEST)
        code = f" {_as_seen(source[skipped : skipped + _WIDEST])}{cut}".rstrip()
        yield Text.assemble((f"{number:>{gutter}} |", _FAINT), code)
        if number == first:
            before = cell_len(_as_seen(source[skipped : column - 1]))
            name = source[column - 1 : column - 1 + min(report.width(path, line, column), _WIDEST)]
            marks = f"{'^' * max(1, cell_len(name))} {label}".rstrip()
            yield Text.assemble((f"{'':>{gutter}} | ", _FAINT), " " * before, (marks, _ACCENT))


def _diff(report: Report, path: str, fix: Fix) -> Iterator[Text]:
    gutter, skipped, (_, number) = _gutter(fix.line), _skipped(fix.column), report.spot(path, fix.line)
    for old in report.lines(path)[fix.line - 1 : fix.line]:
        yield Text(f"{'':>{gutter}} = if the name is right:", _FAINT)
        new = old[: fix.column - 1] + fix.text + old[fix.end_column - 1 :]
        for sign, source, colour in (("-", old, "red"), ("+", new, "green")):
            yield Text(f"{number:>{gutter}} {sign} {_as_seen(source[skipped : skipped + _WIDEST])}".rstrip(), colour)


def _gutter(line: int) -> int:
    return max(len(str(line + _LINES_BELOW)), 3) + 1


def _skipped(column: int) -> int:
    """Of a line too long to show whole."""
    return max(0, column - _WIDEST // 2) if column > _WIDEST - 40 else 0


def _as_seen(source: str) -> str:
    return printable(source.replace("\f", "").expandtabs(4))
