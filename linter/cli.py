"""The command line, and the one boundary that turns errors into messages and exit codes."""

import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

import click

from clonelint import __version__
from clonelint.commands.streams import discard
from clonelint.models.errors import ClonelintError
from clonelint.project.results.threads import ONE_THREAD
from clonelint.reports.escaping import printable

ERROR, INTERRUPTED = 2, 130

# A command's module is imported only when it runs, so its line in --help stands here.
_COMMANDS = {
    "scan": ("clonelint.commands.scan", "Check files for misleading names, clones and drifting twins."),
    "accept": ("clonelint.commands.accept", "Record findings in the baseline, and start watching twins."),
    "defer": ("clonelint.commands.defer", "Record drift as ports that are owed, and let it pass."),
    "status": ("clonelint.commands.status", "List what the twins owe each other, and what is not checked."),
    "compare": ("clonelint.commands.compare", "Show how Java and Python code correspond."),
    "verify": ("clonelint.commands.verify", "Run twins side by side, and show an input on which they part."),
    "suggest": ("clonelint.commands.suggest", "Show the names and patterns that a body suggests."),
    "rule": ("clonelint.commands.rule", "Explain a rule, or list them all."),
    "server": ("clonelint.commands.server", "Run a language server, for an editor."),
    "train": ("clonelint.train.cli", "Rebuild, fine-tune and evaluate the models."),
}


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name != "train":  # before a command imports numpy, so that this process computes just as a worker does
            os.environ.update(ONE_THREAD)
        return import_module(_COMMANDS[cmd_name][0]).command if cmd_name in _COMMANDS else None

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:  # click would exit 1, which means findings
            discard(sys.stdout)
            return 0

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl([(name, summary) for name, (_, summary) in _COMMANDS.items()])


@click.group(cls=_LazyGroup, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(__version__, "-V", "--version", message="clonelint %(version)s")
def group() -> None:
    """Find function names that contradict their bodies, and Java/Python twins that drift apart."""


def main(arguments: Sequence[str] | None = None) -> int:
    """The exit code. A command sets it with `ctx.exit(code)`."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        code = group.main(arguments, "clonelint", standalone_mode=False, windows_expand_args=False)
    except click.ClickException as error:
        error.show()
        return ERROR
    except (click.Abort, KeyboardInterrupt):
        return INTERRUPTED
    except ClonelintError as error:
        return _fail(str(error))
    except OSError as error:
        return _fail(f"{os.fsdecode(error.filename)}: {error.strerror}" if error.filename else str(error))
    except Exception as error:
        if isinstance(error.__cause__ or error.__context__, KeyboardInterrupt):  # an import can wrap it
            return INTERRUPTED
        import traceback

        return _fail(f"an internal error, which is worth a bug report:\n{traceback.format_exc().rstrip()}")
    return code if isinstance(code, int) else 0


def _fail(message: str) -> int:
    click.echo("clonelint: error: " + "\n".join(map(printable, message.split("\n"))), err=True)
    return ERROR
