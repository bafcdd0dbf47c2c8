"""`clonelint accept`."""

import os
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from clonelint.baseline.accepting import Accepting, Outcome
from clonelint.baseline.locking import locked
from clonelint.commands.options import open_session, project_options
from clonelint.languages import SUFFIXES
from clonelint.models.sides import SIDES, Files
from clonelint.reports.escaping import printable
from clonelint.reports.totals import counted
from clonelint.rules.twins import twin_drift, wording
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
@project_options()
def command(paths: tuple[str, ...], declared: _TwoPaths, dismissed: _TwoPaths, **options: Any) -> None:
    """Record the findings in PATHS, by default the current folder, in .clonelint-baseline.yaml.

    A scan then reports only what is new, and watches each accepted pair for drift. With PATHS, --pair or --select, only
    those entries change. A one-sided change is accepted only if --select names CLN202.
    """
    in_pairs = [path for two in (*declared, *dismissed) for path in two]
    if paths and in_pairs:
        raise click.UsageError("give either PATHS, or --pair and --dismiss")
    given = in_pairs or paths or ["."]
    session = open_session([path for path in given if os.path.lexists(path)], options)
    if not session.in_git and not (session.root / BASELINE).exists():
        for path in filter(_is_in_git, in_pairs):
            raise click.UsageError(f"{path} is in a repository of its own, whose scans would miss this baseline")
    with locked(session):
        accepting = Accepting(session, is_selected=bool(options["select"]))
        accepting.check_known([path for path in given if not os.path.lexists(path)])
        if in_pairs:
            wanted, unwanted = ({_files(session, two) for two in listed} for listed in (declared, dismissed))
            if wanted & unwanted:
                raise click.UsageError("a pair can't be both accepted and dismissed")
            outcome = accepting.pairs(wanted, unwanted)
        else:
            outcome = accepting.paths(given, spare_excluded=bool(options["exclude"]))
    _tell(session, outcome)


def _is_in_git(path: str) -> bool:
    return any((folder / ".git").exists() for folder in Path(path).resolve().parents)


def _files(session: Session, two: tuple[str, str]) -> Files:
    """In either order."""
    by_language = {SUFFIXES.get(Path(path).suffix): path for path in two}
    if by_language.keys() != set(SIDES):
        raise click.UsageError(f"a pair is a .java file and a .py file, not {two[0]} and {two[1]}")
    return Files(*(session.relative(by_language[side]) for side in SIDES))


def _tell(session: Session, outcome: Outcome) -> None:
    updated, is_same, left = outcome
    links = sum(len({python for _, python in pair.links}) for pair in updated.pairs)
    parts = [
        counted(len(updated.findings), "accepted finding"),
        f"{counted(len(updated.pairs), 'watched pair')} with {counted(links, 'twin')}",
        *([counted(len(updated.dismissed), "dismissed pair")] if updated.dismissed else []),
    ]
    lines = [f"{session.shown(BASELINE)} {'is up to date' if is_same else 'written'}: {', '.join(parts)}."]
    commands = Counter(
        wording.command(twin_drift.RULE.code, change.files, session.shown) for change in left if change.is_one_sided
    )
    if commands:
        lines.append(
            f"Not accepted: {counted(commands.total(), 'one-sided change')} (CLN202). To accept a pair's, run:"
        )
        lines += [f"  {command}" for command in sorted(commands)]
    click.echo("\n".join(map(printable, lines)), err=True)
