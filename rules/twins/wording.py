"""The findings about twins, in words."""

import os
import shlex
from collections.abc import Callable

from clonelint.models.sides import Files
from clonelint.rules.finding import Finding, Location
from clonelint.rules.twins.changes import Change
from clonelint.rules.twins.tracking import Fate

Shown = Callable[[str], str]  # from a path in the project to one that the user can type


def drift(code: str, change: Change, shown: Shown) -> Finding:
    sides = (change.java[0], change.python[0])
    edited = change.edits[0] if change.unparsed else next((f for f in sides if f.state == "deleted"), change.edits[0])
    twin = sides[edited == sides[0]]
    on, other = edited, twin
    if change.unparsed:
        what = f"{name(edited) or 'code'} changed and doesn't parse, so it can't be compared with {place(twin, shown)}"
    elif edited.state == "deleted":
        on, other = twin, edited
        if edited.record:
            what = f"{name(twin)} lost its twin: {name(edited)} was deleted from {shown(edited.path)}"
        else:
            what = f"this file lost its twin: {shown(edited.path)} was deleted"
    elif edited.state == "added" and twin.member:
        what = f"{name(edited)} was added, and its twin {place(twin, shown)} did not change"
    elif edited.state == "added":
        what = f"{name(edited)} was added, and has no twin in {place(twin, shown)}"
    else:
        outcome = "can't be checked" if twin.state == "unknown" else "did not"
        if change.user and change.user.member:
            what = f"{name(edited)} changed, and with it {name(change.user)}, whose twin {place(twin, shown)} {outcome}"
        else:
            what = f"{name(edited)} changed, but its twin {place(twin, shown)} {outcome}"
    return _finding(code, change, on, other, f"{what}; if that is intended, run", shown)


def both_changed(code: str, change: Change, shown: Shown) -> Finding:
    on, other = change.java[0], change.python[0]
    if other.member and not on.member:
        on, other = other, on
    verb = (
        {"added": "were both added", "deleted": "were both deleted"}.get(on.state) if on.state == other.state else None
    )
    what = f"{name(on)} and its twin {place(other, shown)} {verb or 'both changed'}"
    return _finding(code, change, on, other, f"{what}; if the sides still agree, run", shown)


def _finding(code: str, change: Change, on: Fate, other: Fate, message: str, shown: Shown) -> Finding:
    path, line, column, symbol = location(on)
    message = f"{message}: {command(code, change.files, shown)}"
    return Finding(path, line, column, code, message, related=(location(other),), symbol=symbol)


def command(code: str, files: Files, shown: Shown) -> str:
    words = ["clonelint", "accept", "--select", code, "--pair", *map(shown, files)]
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
