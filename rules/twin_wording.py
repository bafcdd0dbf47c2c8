"""What the findings about twins have in common."""

import os
import shlex
from collections.abc import Callable

from clonelint.rules.finding import Finding, Location
from clonelint.rules.twin_changes import Change
from clonelint.rules.twin_tracking import Fate

Shown = Callable[[str], str]  # from a path in the project to one that the user can type


def finding(change: Change, on: Fate, other: Fate, message: str, shown: Shown) -> Finding:
    path, line, column, symbol = location(on)
    message = f"{message}: {command(change, shown)}"
    return Finding(path, line, column, change.code, message, related=(location(other),), symbol=symbol)


def command(change: Change, shown: Shown) -> str:
    words = ["clonelint", "accept", "--select", change.code, "--pair", *map(shown, change.files)]
    if os.name == "nt":
        return " ".join(word if word == shlex.quote(word) else f'"{word}"' for word in words)
    return shlex.join(words)


def location(fate: Fate) -> Location:
    member = fate.member
    return Location(fate.path, member.line, member.column, member.title) if member else Location(fate.path, 1)


def name(fate: Fate) -> str:
    named = fate.member or fate.record
    return f"`{named.title}`" if named else ""


def place(fate: Fate, shown: Shown) -> str:
    """Its name with its file and line, as far as it has them."""
    if fate.member:
        return f"{name(fate)} ({shown(fate.path)}:{fate.member.line})"
    return f"{name(fate)} ({shown(fate.path)})" if fate.record else shown(fate.path)
