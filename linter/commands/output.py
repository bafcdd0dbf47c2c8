"""`--output-file`, for the commands that print a report."""

import os
import sys
from pathlib import Path

import click

from clonelint.commands import streams
from clonelint.languages import SOURCE_SUFFIXES
from clonelint.settings import files
from clonelint.settings.locating import BASELINE


def _checked(_context: click.Context, _parameter: click.Parameter, file: Path | None) -> Path | None:
    """A forgotten file name makes the next argument the output, so nothing that we read may be one."""
    if file and (file.suffix in SOURCE_SUFFIXES or file.name in (BASELINE, *files.NAMES)):
        what = "a source file" if file.suffix in SOURCE_SUFFIXES else "a file that clonelint reads"
        raise click.UsageError(f"--output-file would put a report in {what}, {file}")
    return None if file == Path("-") else file


output_file_option = click.option(
    "-o",
    "--output-file",
    type=click.Path(dir_okay=False, readable=False, allow_dash=True, path_type=Path),
    callback=_checked,
    help="Write the report to this file.",
)


def is_terminal(file: Path | None) -> bool:
    return not file and sys.stdout.isatty()


def takes_colour(file: Path | None) -> bool:
    return is_terminal(file) and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def write(report: str, file: Path | None) -> None:
    if file:
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(report, encoding="utf-8", errors="backslashreplace")
    else:
        streams.write(report, sys.stdout)
