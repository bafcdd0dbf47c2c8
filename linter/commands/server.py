"""`clonelint server`."""

import gc
import os

import click

from clonelint.models.errors import ClonelintError


@click.command("server")
@click.option("--stdio", is_flag=True, hidden=True, expose_value=False)  # which VS Code's client library adds
def command() -> None:
    """Run a language server on standard input and output. Your editor starts it."""
    gc.set_threshold(10_000)  # unlike the other commands, this one lives long enough for garbage to pile up
    try:
        from clonelint.server.protocol import server
    except ModuleNotFoundError as error:
        raise ClonelintError(
            f"the server needs {error.name}, which comes with the server extra. "
            "In a checkout of clonelint, run: pip install '.[server]'"
        ) from error
    server.start_io()
    os._exit(0 if server.was_shut_down else 1)  # without waiting for a check that nobody will read
