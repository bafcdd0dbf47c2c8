"""`clonelint verify`."""

import sys
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from clonelint.commands import output, streams
from clonelint.commands.compare import compared, files_under, rendered
from clonelint.commands.options import open_session, project_options
from clonelint.reports.report import FORMATS
from clonelint.session import Session

if TYPE_CHECKING:
    from clonelint.compare.verdicts import Verdict
    from clonelint.verify.calls import Twin
    from clonelint.verify.runtimes import Options

_Command = TypeVar("_Command", bound=Callable[..., Any])

_OF_COMPARE = ("table", "json", "html")
_RUNNING = (
    click.option("--classpath", metavar="PATH", help="Java's libraries, and its classes if they are built."),
    click.option("--python", "interpreter", metavar="INTERPRETER", help="[default: the project's virtual environment]"),
    click.option("--seed", type=int, default=0, show_default=True, help="Another seed tries other inputs."),
    click.option(
        "--effort",
        type=click.FloatRange(0.1, 1000),
        default=1.0,
        metavar="FACTOR",
        help="Make this many times the calls.",
    ),
    click.option("--no-sandbox", is_flag=True, help="Let the code read, write and connect as you can."),
)


def running_options(command: _Command) -> _Command:
    """The command takes them as `**options`, and hands those to `how_to_run`."""
    for option in reversed(_RUNNING):
        command = option(command)
    return command


def how_to_run(options: Mapping[str, Any]) -> "Options":
    from clonelint.verify.runtimes import Options

    class_path, interpreter, seed, effort = (options[name] for name in ("classpath", "interpreter", "seed", "effort"))
    return Options(class_path, interpreter, seed, effort, is_sandboxed=not options["no_sandbox"])


@click.command("verify")
@click.argument("paths", nargs=-1, metavar="[JAVA PYTHON]")
@click.option(
    "--format",
    "format_name",
    type=click.Choice(list(dict.fromkeys((*FORMATS, *_OF_COMPARE)))),
    help="How to print the results.  [default: full, or by the output file's suffix]",
)
@output.output_file_option
@click.option("--diff", metavar="REF", help="Run only the twins that changes since this git revision can affect.")
@click.option(
    "--write-tests",
    "test_file",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write a pytest file with Java's answers.",
)
@running_options
@project_options("exclude", "clone_model", "upstream", "config", "no_cache", "cache_dir", "jobs")
@click.pass_context
def command(
    context: click.Context,
    /,
    paths: tuple[str, ...],
    format_name: str | None,
    output_file: Path | None,
    diff: str | None,
    test_file: Path | None,
    **options: Any,
) -> None:
    """Run the twins of JAVA and PYTHON, or else the watched ones, and show an input on which they part.

    Each is a file or a folder. This runs your code, in a sandbox, and needs a JDK. Exits 1 if twins differ on ordinary
    input, unless that is accepted or deferred, and 2 on an error.
    """
    if len(paths) not in (0, 2):
        raise click.UsageError("give both JAVA and PYTHON, or neither")
    from clonelint.project.changes import Changes
    from clonelint.verify import findings, regression, selection, summary
    from clonelint.verify.verification import twins_of, verify

    if test_file:
        regression.check_target(test_file)
    session = open_session(paths or ["."], options)
    comparison, titles = compared(session, *paths) if paths else (selection.watched_comparison(session), ("", ""))
    rows = twins_of(comparison)
    wanted = list(rows)
    if diff is not None:
        edited = Changes(session, diff).lines
        wanted = selection.Users(session, rows, edited.keys() & set(session.modules)).affected(edited)
    java_files = files_under(session, titles[0], "java") if paths else []
    verification = verify(session, rows, wanted, how_to_run(options), java_files, with_examples=bool(test_file))
    verdicts = findings.with_acceptance(session, verification.verdicts, rows)
    verification = verification._replace(verdicts=verdicts)

    suffix = output_file.suffix[1:] if output_file else ""
    format_name = format_name or (suffix if suffix in ("json", "html", "sarif") else "full")
    if format_name in _OF_COMPARE:
        report = rendered(comparison, session, format_name, titles, output_file, verification.results(rows))
    else:
        report = _as_findings(session, verdicts, format_name, output.takes_colour(output_file))
    output.write(report, output_file)

    nothing = f"No twin has changed since {diff}.\n" if rows else "No twins to run.\n"
    totals = summary.totals(verdicts, verification.calls, format_name in _OF_COMPARE) if wanted else nothing
    if test_file and wanted:
        totals += f"Wrote {regression.write(verification, test_file):,} tests to {test_file}.\n"
    in_log = _as_findings(session, verdicts, "full", colour=False) if output_file else ""
    streams.write(in_log + summary.obstacles(verification) + totals, sys.stderr)
    context.exit(int(any(verdict.fails for verdict in verdicts.values())))


def _as_findings(session: Session, verdicts: Mapping["Twin", "Verdict"], format_name: str, colour: bool) -> str:
    from clonelint import engine
    from clonelint.reports.report import Report
    from clonelint.run import Run
    from clonelint.verify.findings import finding
    from clonelint.verify.summary import findings_in_full

    run = Run(session)
    if format_name == "full":
        return findings_in_full(verdicts, run, colour)
    found = sorted(finding(twin, verdict, run) for twin, verdict in verdicts.items() if verdict.fails)
    return Report(session, engine.scan(session, codes=frozenset())._replace(findings=found), colour).render(format_name)
