"""The findings about twins, in words."""

import os
import shlex
from collections.abc import Callable, Sequence

from clonelint.models.sides import Files
from clonelint.rules.finding import Finding, Location, Remark
from clonelint.rules.twins.changes import Change
from clonelint.rules.twins.tracking import Fate

Shown = Callable[[str], str]  # from a path in the project to one that the user can type

_MOST_SAID, _MOST_NAMED = 2, 5  # differences, and other functions, in one finding


def finding(code: str, changes: Sequence[Change], shown: Shown) -> Finding:
    """For changes that are the same edit. It stands on the first."""
    change, *same = sorted(changes, key=lambda one: location(_ends(one)[0]))
    on, other = _ends(change)
    what, related = _what(change, shown), [location(other)]
    if change.differences:
        paths = [fates[0].path for fates in change.sides]
        said = [one.words([shown(path) for path in paths]) for one in change.differences[:_MOST_SAID]]
        more = len(change.differences) - len(said)
        what += f": {', and '.join(said)}" + f", with {more} more" * bool(more)
        marks = zip(paths, change.differences[0].marks, strict=True)
        related += [Location(path, mark.line, mark.column) for path, mark in marks if mark]
    if same:
        what += f"; likewise {', '.join(name(_ends(one)[0]) for one in same[:_MOST_NAMED])}"
        what += f" and {len(same) - _MOST_NAMED} more" * (len(same) > _MOST_NAMED)
        related += [location(fate) for one in same for fate in _ends(one)]
    # What is edited may be a helper, and a report of some lines or files must still find it.
    related += [location(fate) for one in changes for fate in one.edits if fate.member]
    path, line, column, symbol = here = location(on)
    ending = "if that is intended" if change.is_one_sided else "if the sides still agree"
    message = f"{what}; {ending}, run: {command(code, change.files, shown)}"
    by_line = {here[:2]: here}
    for one in related:
        by_line.setdefault(one[:2], one)
    return Finding(path, line, column, code, message, related=tuple(by_line.values())[1:], symbol=symbol)


def unreviewed(change: Change, shown: Shown) -> Remark:
    return Remark("unreviewed", tuple(map(location, _ends(change))), _what(change, shown))


def _ends(change: Change) -> tuple[Fate, Fate]:
    """Where it is reported, and the other side."""
    one, other = (fates[0] for fates in change.sides)
    if not change.is_one_sided:
        return (other, one) if other.member and not one.member else (one, other)
    edited = (
        change.edits[0] if change.unparsed else next((f for f in (one, other) if f.state == "deleted"), change.edits[0])
    )
    twin = other if edited == one else one
    return (twin, edited) if edited.state == "deleted" and not change.unparsed else (edited, twin)


def _what(change: Change, shown: Shown) -> str:
    on, other = _ends(change)
    if change.unparsed:
        return f"{name(on) or 'code'} changed and doesn't parse, so it can't be compared with {place(other, shown)}"
    if not change.is_one_sided:
        verb = (
            {"added": "were both added", "deleted": "were both deleted"}.get(on.state)
            if on.state == other.state
            else None
        )
        return f"{name(on)} and its twin {place(other, shown)} {verb or 'both changed'}"
    if other.state == "deleted":
        if not other.record:
            return f"this file lost its twin: {shown(other.path)} was deleted"
        gone = f"{name(other)} was deleted from {shown(other.path)}"
        return f"{name(on)} lost its twin: {gone}" if name(on) else f"{gone}, and had no twin here"
    if on.state == "added":
        has = (
            f"its twin {place(other, shown)} did not change" if other.member else f"has no twin in {shown(other.path)}"
        )
        return f"{name(on)} was added, and {has}"
    outcome = "can't be checked" if other.state == "unknown" else "did not"
    users = [fate for fates in change.users[0] for fate in fates if fate.path == on.path] if change.users else []
    if users and on not in users:
        return f"{name(on)} changed, and with it {name(users[0])}, whose twin {place(other, shown)} {outcome}"
    return f"{name(on)} changed, but its twin {place(other, shown)} {outcome}"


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
