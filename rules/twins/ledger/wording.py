"""The findings about twins, in words."""

from collections.abc import Callable, Sequence

from clonelint.models.sides import Files
from clonelint.rules.baseline import Note
from clonelint.rules.finding import Commit, Detail, Finding, Location, Remark
from clonelint.rules.rule import Project
from clonelint.rules.twins.drift.change import Change
from clonelint.rules.twins.drift.fates import Fate

Shown = Callable[[str], str]  # from a path in the project to one that the user can type

_MOST_SAID, _MOST_NAMED = 2, 5  # differences, and other functions, in one finding


def finding(code: str, changes: Sequence[Change], project: Project, commits: Sequence[Commit] = ()) -> Finding:
    """For changes that are the same edit. It stands on the first, and never in an upstream."""
    change, *same = sorted(changes, key=lambda one: location(_ends(one)[0]))
    what, (here, *related) = _described(change, project)
    asides = []
    if same:
        asides.append(f"likewise {_first_few([name(_ends(one)[0]) for one in same])}")
        related += [location(fate) for one in same for fate in _ends(one)]
    if commits:
        asides.append(f"since it was accepted: {_first_few([f'{one.id} ({one.subject})' for one in commits])}")
    # What is edited may be a helper, and a report of some lines or files must still find it.
    related += [location(fate) for one in changes for fate in one.edits if fate.member]
    (path, line, column, symbol), *others = _distinct([here, *related])
    mend, defer, accept = _ways_out(code, changes, project)
    message = "; ".join(
        [what, *asides, mend, f"or to do that later, run: {defer} ", f"or if it is intended, run: {accept}"]
    )
    ways_out = (f"{mend}, or to do that later, run:", defer), ("if it is intended, run:", accept)
    detail = Detail(_what(change, project), (*_said(change), *asides), _lines_of_code(change), ways_out)
    return Finding(path, line, column, code, message, related=tuple(others), symbol=symbol, detail=detail)


def _first_few(items: Sequence[str]) -> str:
    return ", ".join(items[:_MOST_NAMED]) + f" and {len(items) - _MOST_NAMED} more" * (len(items) > _MOST_NAMED)


def _said(change: Change) -> list[str]:
    """The weightiest differences, one a line."""
    more = len(change.differences) - _MOST_SAID
    return [*(one.words() for one in change.differences[:_MOST_SAID]), *[f"and {more} more"] * (more > 0)]


def _lines_of_code(change: Change) -> tuple[Location, ...]:
    """For each side, the line of the weightiest difference, or else that of the member's name."""
    marks = change.differences[0].marks if change.differences else (None, None)
    sides = zip((fates[0] for fates in change.sides), marks, strict=True)
    return tuple(
        location(fate)._replace(line=mark.line, column=mark.column) if mark else location(fate)
        for fate, mark in sides
        if mark or fate.member
    )


def owed(change: Change, note: Note, project: Project, commits: tuple[Commit, ...]) -> Remark:
    what, places = _described(change, project)
    return Remark("owed", _distinct(places), what, note.date, note.reason, commits)


def intended(note: Note, fate: Fate, twin: Fate, project: Project) -> Remark:
    fate, twin = (twin, fate) if project.is_upstream(fate.path) and (twin.member or twin.record) else (fate, twin)
    what = f"{name(fate)} differs on purpose from {place(twin, project.shown)}"
    return Remark("intended", (location(fate), location(twin)), what, note.date, note.reason)


def _described(change: Change, project: Project) -> tuple[str, list[Location]]:
    """In words, and as places: both sides, and the lines of the weightiest difference."""
    what = _what(change, project)
    places = sorted(map(location, _ends(change)), key=lambda one: project.is_upstream(one.path))
    if change.differences:
        paths = change.quoted
        said = [one.words([project.shown(path) for path in paths]) for one in change.differences[:_MOST_SAID]]
        more = len(change.differences) - len(said)
        what += f": {', and '.join(said)}" + f", with {more} more" * bool(more)
        marks = zip(paths, change.sides, change.differences[0].marks, strict=True)
        places += [
            Location(path, mark.line, mark.column, location(fates[0]).symbol) for path, fates, mark in marks if mark
        ]
    return what, places


def _distinct(places: Sequence[Location]) -> tuple[Location, ...]:
    by_line: dict[tuple[str, int], Location] = {}
    for one in places:
        by_line.setdefault(one[:2], one)
    return tuple(by_line.values())


def _ways_out(code: str, changes: Sequence[Change], project: Project) -> tuple[str, str, str]:
    """What to do now, the command that defers it, and the one that accepts it."""
    targets = sorted({_target(change, project) for change in changes})
    if len(targets) <= _MOST_NAMED and all("::" in target for target in targets):
        defer, accept = (project.command(verb, *targets) for verb in ("defer", "accept"))
    else:
        files = changes[0].files
        defer = project.command("defer", project.shown(min(files, key=project.is_upstream)))
        accept = command(code, files, project)
    mend = "port it" if changes[0].is_one_sided else "mend one side"
    return mend, defer, accept


def _target(change: Change, project: Project) -> str:
    """As `PATH::NAME`, or as a path if it is about a whole file. A twin's name covers its helpers' drift too."""
    ends = [fate for fate in _ends(change) if name(fate)]
    if len(ends) == 2 and project.is_upstream(ends[0].path):
        ends.reverse()
    is_file = any(not name(fate) for fate in change.edits[:1])
    named = None if is_file or not ends else ends[0].member or ends[0].record
    return f"{project.shown(ends[0].path)}::{named.title}" if named else project.shown(change.files[0])


def unreviewed(change: Change, project: Project) -> Remark:
    places = sorted(map(location, _ends(change)), key=lambda one: project.is_upstream(one.path))
    return Remark("unreviewed", tuple(places), _what(change, project))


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


def _what(change: Change, project: Project) -> str:
    (on, other), shown = _ends(change), project.shown
    own = place(on, shown) if project.is_upstream(on.path) else name(on)
    if change.unparsed:
        return f"{own or 'code'} changed and doesn't parse, so it can't be compared with {place(other, shown)}"
    if not change.is_one_sided:
        verb = (
            {"added": "were both added", "deleted": "were both deleted"}.get(on.state)
            if on.state == other.state
            else None
        )
        return f"{own} and its twin {place(other, shown)} {verb or 'both changed'}"
    if other.state == "deleted":
        if not other.record:
            return f"this file lost its twin: {shown(other.path)} was deleted"
        gone = f"{name(other)} was deleted from {shown(other.path)}"
        return f"{own} lost its twin: {gone}" if name(on) else f"{gone}, and had no twin here"
    if on.state == "added":
        has = (
            f"its twin {place(other, shown)} did not change" if other.member else f"has no twin in {shown(other.path)}"
        )
        return f"{own} was added, and {has}"
    outcome = "can't be checked" if other.state == "unknown" else "did not"
    users = [fate for fates in change.users[0] for fate in fates if fate.path != other.path] if change.users else []
    if users and on not in users:
        return f"{own} changed, and with it {name(users[0])}, whose twin {place(other, shown)} {outcome}"
    return f"{own} changed, but its twin {place(other, shown)} {outcome}"


def command(code: str, files: Files, project: Project) -> str:
    """That accepts all of a pair's drift."""
    return project.command("accept", "--select", code, "--pair", *map(project.shown, files))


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
