"""The options that commands which work on a project share."""

import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, TypeVar

import click

from clonelint.session import Session
from clonelint.settings.values import Settings

_Command = TypeVar("_Command", bound=Callable[..., Any])
_Item = TypeVar("_Item")

_FILES_WORTH_A_BAR = 40


def _listed(_context: click.Context, _parameter: click.Parameter, values: tuple[str, ...]) -> str | None:
    """An option that may be repeated, and may hold commas."""
    return ",".join(values) if values else None


def _list_option(name: str, metavar: str, text: str) -> Callable[[_Command], _Command]:
    return click.option(name, metavar=metavar, multiple=True, callback=_listed, help=text)


_OPTIONS: dict[str, Callable[[Any], Any]] = {
    "select": _list_option("--select", "CODES", "Run only these rules, such as CLN101 or CLN2."),
    "ignore": _list_option("--ignore", "CODES", "Don't run these rules."),
    "exclude": _list_option("--exclude", "PATTERNS", "Leave out these files; the syntax is that of .gitignore."),
    "keep_apart": _list_option("--keep-apart", "PATTERNS", "Pair the files in these folders only with each other."),
    "ignore_names": _list_option("--ignore-names", "PATTERNS", "Never judge functions with these names."),
    "sensitivity": click.option("--sensitivity", metavar="LEVEL", help="quiet (the default), audit or published."),
    "drift": click.option("--drift", metavar="LEVEL", help="logic (the default), or any: report every edit to a twin."),
    "name_model": click.option("--name-model", metavar="NAME_OR_DIR", help="A folder, or a Hugging Face model."),
    "clone_model": click.option("--clone-model", metavar="DIR", help="The folder of a trained Siamese model."),
    "upstream": click.option(
        "--upstream", metavar="[NAME=]FOLDER", multiple=True, help="Read-only code elsewhere that holds the other side."
    ),
    "config": click.option(
        "--config", type=click.Path(exists=True, dir_okay=False, path_type=Path), help="Take settings from this file."
    ),
    "no_cache": click.option("--no-cache", is_flag=True, help="Neither read nor write the cache."),
    "cache_dir": click.option(
        "--cache-dir",
        type=click.Path(file_okay=False, readable=False, path_type=Path),
        envvar="CLONELINT_CACHE_DIR",
        show_envvar=True,
        help="Keep the cache here, and not in .clonelint_cache.",
    ),
    "jobs": click.option(
        "-j", "--jobs", type=click.IntRange(min=1), metavar="N", help="Use at most N processes.  [default: every core]"
    ),
}


def _reason(_context: click.Context, _parameter: click.Parameter, text: str) -> str:
    """Bytes that the shell passed, and that are no text, can't be stored."""
    return text.encode(errors="replace").decode().strip()


reason_option = click.option("--reason", metavar="TEXT", default="", callback=_reason, help="Why. `status` shows it.")


def project_options(*names: str) -> Callable[[_Command], _Command]:
    """Add the named options, or all. The command takes them as `**options`, and hands those to `open_session`."""

    def decorate(command: _Command) -> _Command:
        for name in reversed(names or _OPTIONS):
            command = _OPTIONS[name](command)
        return command

    return decorate


def open_session(paths: Sequence[str | Path], options: Mapping[str, Any], **more: Any) -> Session:
    """`more` goes to Session."""
    return Session(
        paths,
        flags={key: value for key, value in options.items() if key in Settings._fields},
        upstreams=options.get("upstream", ()),
        config=options.get("config"),
        cache=False if options.get("no_cache") else options.get("cache_dir") or True,
        jobs=options.get("jobs"),
        progress=_with_bar if sys.stderr.isatty() else None,
        **more,
    )


def _with_bar(finished: Iterator[_Item], total: int) -> Iterator[_Item]:
    if total < _FILES_WORTH_A_BAR:
        yield from finished
        return
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

    columns = ("Checking", BarColumn(), MofNCompleteColumn(), TimeRemainingColumn())
    with Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        yield from bar.track(finished, total)
