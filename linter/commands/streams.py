"""Writing to a reader that may stop early, as `head` does. That is no error."""

import os
from typing import TextIO

import click


def write(text: str, stream: TextIO) -> None:
    try:
        click.echo(text, stream, nl=False)
    except BrokenPipeError:
        discard(stream)


def discard(stream: TextIO) -> None:
    """Drop what is left to write, or Python complains when it flushes at exit."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
