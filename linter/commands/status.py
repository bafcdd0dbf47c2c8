"""`clonelint status`."""

from pathlib import Path
from typing import Any

import click

from clonelint import engine
from clonelint.commands import output
from clonelint.commands.options import open_session, project_options
from clonelint.models.sides import SIDES
from clonelint.reports import status
from clonelint.reports.report import Report
from clonelint.rules.catalog import RULES
from clonelint.rules.twins.ledger import unported
from clonelint.rules.twins.ledger.progress import ported
from clonelint.rules.twins.ledger.watching import watching
from clonelint.run import Run


@click.command("status")
@click.option("--format", "format_name", type=click.Choice(list(status.FORMATS)), default="text", show_default=True)
@output.output_file_option
@click.option("--check", is_flag=True, help="Exit 1 on drift, a port that is owed, or what could not be checked.")
@project_options("exclude", "drift", "upstream", "config", "no_cache", "cache_dir", "jobs")
@click.pass_context
def command(context: click.Context, /, format_name: str, output_file: Path | None, check: bool, **options: Any) -> None:
    """List what is owed or unported, what differs on purpose, what passed unreviewed, and what was not checked."""
    session = open_session([], options)
    codes = frozenset(code for code, rule in RULES.items() if rule.stands_on == "twin")
    scan, run = engine.scan(session, codes=codes, everywhere=True), Run(session)
    watches = watching(run).watches
    classes = [unported.remark(one, run) for one in unported.unported(run, watches)]
    report = Report(session, scan._replace(remarks=[*scan.remarks, *classes]))
    shares = {language: ported(watches, side) for side, language in enumerate(SIDES)}
    output.write(status.FORMATS[format_name](report, shares), output_file)
    is_open = bool(report.findings) or any(remark.kind in ("owed", "unchecked") for remark in report.remarks)
    context.exit(int(check and is_open))
