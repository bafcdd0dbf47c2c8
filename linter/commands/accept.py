"""`clonelint accept`."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from clonelint.baseline.accepting import Accepting, Outcome, code_of
from clonelint.baseline.locking import locked
from clonelint.baseline.targets import Target, split
from clonelint.commands.options import open_session, project_options, reason_option
from clonelint.commands.verify import how_to_run, running_options
from clonelint.languages import SUFFIXES
from clonelint.models.sides import SIDES, Files
from clonelint.project.upstreams import name_of
from clonelint.reports.escaping import printable
from clonelint.reports.totals import counted
from clonelint.rules.twins.ledger import wording
from clonelint.rules.twins.ledger.watching import STALE, watching
from clonelint.run import Run
from clonelint.session import Session
from clonelint.settings.locating import BASELINE

_TwoPaths = Sequence[tuple[str, str]]


@click.command("accept")
@click.argument("paths", nargs=-1)
@click.option(
    "--pair",
    "declared",
    nargs=2,
    multiple=True,
    metavar="JAVA PYTHON",
    help="Accept this pair alone. If it is new, start watching it, whatever the model says.",
)
@click.option(
    "--dismiss",
    "dismissed",
    nargs=2,
    multiple=True,
    metavar="JAVA PYTHON",
    help="These files are no twins: neither report nor watch them.",
)
@click.option(
    "--verified",
    is_flag=True,
    help="Run the edited twins, as `verify` does, and accept only the drift and debts of those that agree.",
)
@reason_option
@running_options
@project_options()
def command(paths: tuple[str, ...], declared: _TwoPaths, dismissed: _TwoPaths, reason: str, **options: Any) -> None:
    """Record the findings in PATHS, by default the current folder, in .clonelint-baseline.yaml.

    A scan then reports only what is new, and watches each accepted pair for drift. With PATHS, --pair or --select, only
    those entries change. Drift is accepted only if --select names its rule, or if its function is named as
    PATH::NAME, which says that this one function differs on purpose.
    """
    in_pairs = [path for two in (*declared, *dismissed) for path in two]
    if paths and in_pairs:
        raise click.UsageError("give either PATHS, or --pair and --dismiss")
    if options["verified"] and (in_pairs or reason):
        raise click.UsageError("--verified goes only with PATHS, or functions as PATH::NAME")
    functions = [path for path in paths if split(path)[1]]
    if len(functions) not in (0, len(paths)):
        raise click.UsageError("give either PATHS, or functions as PATH::NAME")
    if reason and not functions:
        raise click.UsageError("--reason is for a function, which is named as PATH::NAME")
    given = in_pairs or [split(path)[0] for path in paths] or ["."]
    session = open_session([path for path in given if os.path.lexists(path)], options, for_baseline=True)
    if not session.in_git and not (session.root / BASELINE).exists():
        for path in (path for path in in_pairs if _is_in_git(path) and not name_of(session.relative(path))):
            raise click.UsageError(f"{path} is in a repository of its own: name the other side's with --upstream")
    with locked(session):
        accepting = Accepting(session, is_selected=bool(options["select"]))
        accepting.check_known([path for path in given if not os.path.lexists(path)])
        if options["verified"]:
            from clonelint.verify.clearing import clear

            clearing = clear(accepting.run, [Target.of(one, session) for one in paths or given], how_to_run(options))
            click.echo(clearing.told, err=True, nl=False)
            outcome = accepting.changes(clearing.cleared)
        elif functions:
            outcome = accepting.functions([Target.of(one, session) for one in functions], reason)
        elif in_pairs:
            wanted, unwanted = ({_files(session, two) for two in listed} for listed in (declared, dismissed))
            if wanted & unwanted:
                raise click.UsageError("a pair can't be both accepted and dismissed")
            outcome = accepting.pairs(wanted, unwanted)
        else:
            outcome = accepting.paths(given, spare_excluded=bool(options["exclude"]))
    _tell(accepting.run, outcome)


def _is_in_git(path: str) -> bool:
    return any((folder / ".git").exists() for folder in Path(path).resolve().parents)


def _files(session: Session, two: tuple[str, str]) -> Files:
    """In either order."""
    by_language = {SUFFIXES.get(Path(path).suffix): path for path in two}
    if by_language.keys() != set(SIDES):
        raise click.UsageError(f"a pair is a .java file and a .py file, not {two[0]} and {two[1]}")
    return Files(*(session.relative(by_language[side]) for side in SIDES))


def _tell(run: Run, outcome: Outcome) -> None:
    baseline = outcome.baseline
    links = sum(len({python for _, python in pair.links}) for pair in baseline.pairs)
    parts = [
        counted(len(baseline.findings), "accepted finding"),
        f"{counted(len(baseline.pairs), 'watched pair')} with {counted(links, 'twin')}",
        *([counted(len(baseline.dismissed), "dismissed pair")] if baseline.dismissed else []),
        *([f"{counted(len(baseline.owed), 'port')} owed"] if baseline.owed else []),
    ]
    lines = [f"{run.shown(BASELINE)} {'written' if outcome.is_written else 'is up to date'}: {', '.join(parts)}."]
    if remarks := sorted(wording.unreviewed(change, run) for change in outcome.unreviewed):
        lines.append(f"Recorded without review: {counted(len(remarks), 'edit')} that may change behaviour.")
        lines += [f"  {run.shown(one.places[0].path)}:{one.places[0].line}: {one.message}" for one in remarks]
    for code, noun in (("CLN202", "one-sided change"), ("CLN203", "two-sided change")):
        if standing := [change for change in outcome.standing if code_of(change) == code]:
            lines.append(f"Not accepted: {counted(len(standing), noun)} ({code}). To accept a pair's, run:")
            lines += sorted({f"  {wording.command(code, change.files, run)}" for change in standing})
    if stale := sorted(watching(run).stale.values()):
        lines += [f"Left as it is: {run.shown(path)}, since {STALE}." for path in dict.fromkeys(stale)]
    click.echo("\n".join(map(printable, lines)), err=True)
