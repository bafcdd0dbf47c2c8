"""`clonelint scan`."""

import sys
from pathlib import Path
from typing import Any

import click

from clonelint import engine
from clonelint.commands import output, streams
from clonelint.commands.arguments import WithArgumentFiles
from clonelint.commands.options import open_session, project_options
from clonelint.languages import SOURCE_SUFFIXES
from clonelint.languages.limits import largest
from clonelint.project.reading import is_script
from clonelint.reports import totals
from clonelint.reports.report import FORMATS, TEXT_FORMATS, Report

_STDIN = "-"


@click.command("scan", cls=WithArgumentFiles)
@click.argument("paths", nargs=-1)
@click.option(
    "--format",
    "format_name",
    type=click.Choice(FORMATS),
    help="How to print findings.  [default: full on a terminal, else concise]",
)
@output.output_file_option
@click.option("--statistics", is_flag=True, help="Also count the findings of each rule.")
@click.option("-q", "--quiet", is_flag=True, help="Print no summary, and no findings that go to a file.")
@click.option("--exit-zero", is_flag=True, help="Exit 0 even if there are findings.")
@click.option("--diff", metavar="REF", help="Report only what touches lines changed since this git revision.")
@click.option("--no-baseline", is_flag=True, help="Report accepted findings too.")
@click.option("--disable-noqa", "--no-suppress", is_flag=True, help="Pay no heed to ignore comments and annotations.")
@click.option("--force-exclude", is_flag=True, help="Apply the excludes to the given paths too.")
@click.option("--stdin-filename", metavar="PATH", help="Check standard input as if it were this file.")
@click.option(
    "--hook", is_flag=True, help="Check a commit: only what git tracks exists, and a deleted twin is reported."
)
@project_options()
@click.pass_context
def command(
    context: click.Context,
    /,
    paths: tuple[str, ...],
    format_name: str | None,
    output_file: Path | None,
    stdin_filename: str | None,
    **options: Any,
) -> None:
    """Check the Java and Python files and the notebooks in PATHS, by default the current folder.

    A pair's other side is looked for in the whole project. @FILE stands for the arguments in that file, one a
    line. Exits 0 without findings, 1 with findings, and 2 on an error.
    """
    contents = _standard_input(paths, stdin_filename)
    given = [*(path for path in paths if path != _STDIN), *contents] or ([] if options["hook"] else ["."])

    project = open_session(
        given, options, force_exclude=options["force_exclude"], contents=contents, for_commit=options["hook"]
    )
    scan = engine.scan(
        project,
        baseline=not options["no_baseline"],
        suppressions=not options["disable_noqa"],
        hook=options["hook"],
        diff=options["diff"],
        joins=True,
    )

    report = Report(project, scan, output.takes_colour(output_file))
    format_name = format_name or ("full" if output.is_terminal(output_file) else "concise")
    is_text = format_name in TEXT_FORMATS
    rendered = "" if is_text and not report.findings else report.render(format_name)
    counts = totals.statistics(report) if options["statistics"] else ""
    if is_text:
        rendered, counts = rendered + counts, ""
    output.write(rendered, output_file)
    if not options["quiet"]:
        log = report.render("concise") if output_file else ""  # or a job that fails would show only a count
        counts = (
            log + counts + (totals.for_commit(report) if options["hook"] else totals.summary(report, options["diff"]))
        )
    streams.write(counts, sys.stderr)
    context.exit(1 if report.findings and not options["exit_zero"] else 0)


def _standard_input(paths: tuple[str, ...], filename: str | None) -> dict[str, bytes]:
    if filename is None:
        if _STDIN in paths:
            raise click.UsageError("give --stdin-filename with `-`: the name tells the language, and places the file")
        return {}
    content = sys.stdin.buffer.read(largest(filename) + 1)
    if not filename.endswith(SOURCE_SUFFIXES) and not is_script(content):
        raise click.UsageError(f"--stdin-filename must end in {', '.join(SOURCE_SUFFIXES)}, or name a Python script")
    return {filename: content}
