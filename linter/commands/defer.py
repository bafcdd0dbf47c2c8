"""`clonelint defer`."""

import os
from typing import Any

import click

from clonelint.baseline.accepting import Accepting
from clonelint.baseline.locking import locked
from clonelint.baseline.targets import Target, split
from clonelint.commands.options import open_session, project_options, reason_option
from clonelint.models.errors import ClonelintError
from clonelint.reports.escaping import printable
from clonelint.reports.totals import counted
from clonelint.settings.locating import BASELINE


@click.command("defer")
@click.argument("targets", metavar="[PATH[::NAME]]...", nargs=-1)
@reason_option
@project_options("exclude", "drift", "upstream", "config", "no_cache", "cache_dir", "jobs")
def command(targets: tuple[str, ...], reason: str, **options: Any) -> None:
    """Record today's drift as ports that are owed: in these paths or functions, or else in the whole project.

    Scans then pass, `clonelint status` lists the debts, and each ends by itself when the other side follows.
    """
    paths = [split(target)[0] for target in targets]
    session = open_session(list(filter(os.path.lexists, paths)), options)
    if not os.path.lexists(session.root / BASELINE):
        raise ClonelintError("no twins are watched here, so nothing can be owed; start with `clonelint accept`")
    with locked(session):
        accepting = Accepting(session, is_selected=False)
        accepting.check_known([path for path in paths if not os.path.lexists(path)])
        named = [Target.of(target, session) for target in targets] or [Target(".", ".", "")]
        outcome, count = accepting.defer(named, reason)
    said = f"{session.shown(BASELINE)} written: {counted(count, 'port')} deferred."
    click.echo(printable(said) if outcome.is_written else "There is no drift to defer.", err=True)
