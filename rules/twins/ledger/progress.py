"""How much of the watched files is ported."""

from collections.abc import Sequence
from typing import NamedTuple

from clonelint.rules.twins.drift.fates import Watch


class Ported(NamedTuple):
    functions: int
    ported: int  # those with a twin


def ported(watches: Sequence[Watch], side: int) -> Ported:
    """Of the files that can be read."""
    files = {watch.sides[side].path: watch.sides[side].members for watch in watches}
    functions = {(path, member.symbol) for path, members in files.items() for member in members if member.is_function}
    links = (link for watch in watches for link in watch.links if link[1 - side].state != "deleted")
    twinned = {(link[side].path, member.symbol) for link in links if (member := link[side].member)}
    return Ported(len(functions), len(functions & twinned))
