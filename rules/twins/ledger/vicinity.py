"""The watched pairs that some files bear on, so that a check of those files need not judge every pending edit."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence

from clonelint.models.twins.members import Member, Record
from clonelint.rules.twins.drift.fates import Side, Watch
from clonelint.rules.twins.drift.tracking import recorded


def watches_near(paths: Collection[str], watches: Sequence[Watch], dependencies: Iterable[Side]) -> list[Watch]:
    """All but the edited pairs that have nothing to do with those files.

    A pair has to do with them if it holds one, if it uses a member that changed in one, or if it shares a file with
    such a pair. A pair that lost a file always counts, since no commit can name that file. An unedited pair costs
    little, and stays in.
    """
    known, sides = recorded(watches), [side for watch in watches for side in watch.sides]
    changed = {id(side): list(_changed(side, known)) for side in sides}
    edited = {id(watch): watch for watch in watches if any(changed[id(side)] for side in watch.sides)}
    sides += (dependencies := list(dependencies))
    changed |= {id(side): list(_changed(side, None)) for side in dependencies}

    asked = [side for side in sides if side.state == "deleted" or any(path in paths for path in _paths(side))]
    near = {path for side in asked for path in _paths(side)}
    if any(near.isdisjoint(watch.files) for watch in edited.values()):
        near |= _files_using({name for side in asked for one in changed[id(side)] for name in _names(one)}, sides)
    by_path = defaultdict(list)
    for watch in watches:
        for path in (path for side in watch.sides for path in _paths(side)):
            by_path[path].append(watch)
    waiting = list(near)
    for path in waiting:
        for watch in by_path.pop(path, ()):
            edited.pop(id(watch), None)
            waiting += (path for side in watch.sides for path in _paths(side))
    return [watch for watch in watches if id(watch) not in edited]


def _paths(side: Side) -> set[str]:
    """Its file, and those that its members moved to."""
    return {side.path, *(fate.path for fate in side.fates.values())}


def _changed(side: Side, known: Collection[tuple[str, str]] | None) -> Iterator[Record | Member]:
    """The members that were edited, deleted or renamed, and those that are not among the `known`."""
    for record, fate in side.fates.items():
        if fate.state != "same" or (fate.member and fate.member.symbol != record.symbol):
            yield from filter(None, (record, fate.member))
    yield from (member for member in side.members if known is not None and (side.path, member.symbol) not in known)


def _names(member: Record | Member) -> set[str]:
    """The words by which other code uses a member. A constructor, a header or a static block goes by its class."""
    is_nameless = member.name.startswith(("<", "__"))
    return {member.name, member.owner.rpartition(".")[2] if is_nameless else member.name}


def _files_using(names: set[str], sides: Sequence[Side]) -> set[str]:
    """The files with a member that mentions one of the names, or the name of another such member."""
    users: dict[str, list[tuple[str, Member]]] = defaultdict(list)
    for path, members in {side.path: side.members for side in sides}.items() if names else ():
        for member in members:
            for token in set(member.code.split(" ")):
                users[token].append((path, member))
    files, waiting = set(), list(names)
    for name in waiting:
        for path, member in users.pop(name, ()):
            files.add(path)
            waiting += _names(member)
    return files
