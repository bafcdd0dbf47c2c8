"""The watched pairs that some files bear on, so that a check of those files need not judge every pending edit."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence

from clonelint.models.twins.members import Member, Record
from clonelint.rules.twins.drift.fates import Side, Watch
from clonelint.rules.twins.drift.tracking import recorded


def watches_near(paths: Collection[str], watches: Sequence[Watch], dependencies: Iterable[Side]) -> list[Watch]:
    """All but the edited pairs that have nothing to do with those files.

    A pair has to do with them if it holds one, if it uses a member that changed in one, or if it shares a file with
    such a pair. A pair that lost a file always counts, since no commit can name that file. An unedited pair costs
    little, and stays in.
    """
    known = recorded(watches)
    edited = {id(watch) for watch in watches if any(next(_changed(side, known), None) for side in watch.sides)}
    if not edited:
        return list(watches)
    sides: dict[str, list[Side]] = defaultdict(list)
    by_path: dict[str, list[Watch]] = defaultdict(list)
    for watch in watches:
        for side in watch.sides:
            for path in _paths(side):
                sides[path].append(side)
                by_path[path].append(watch)
    for side in dependencies:
        sides[side.path].append(side)

    def reach(starts: Iterable[str]) -> None:
        for path in (waiting := list(starts)):
            for watch in by_path.pop(path, ()):
                edited.discard(id(watch))
                waiting += (path for side in watch.sides for path in _paths(side))

    asked = [side for path, own in sides.items() for side in own if path in paths or side.state == "deleted"]
    reach(side.path for side in asked)
    if edited and (names := {name for side in asked for one in _changed(side, known) for name in _names(one)}):
        reach(_files_using(names, {side.path: side.members for own in sides.values() for side in own}))
    return [watch for watch in watches if id(watch) not in edited]


def _paths(side: Side) -> set[str]:
    """Its file, and those that its members moved to."""
    return {side.path, *(fate.path for fate in side.fates.values())}


def _changed(side: Side, known: Collection[tuple[str, str]]) -> Iterator[Record | Member]:
    """The members that were edited, deleted or renamed, and those that are not among the `known`."""
    for record, fate in side.fates.items():
        if fate.state != "same" or (fate.member and fate.member.symbol != record.symbol):
            yield from filter(None, (record, fate.member))
    yield from (member for member in side.members if (side.path, member.symbol) not in known)


def _names(member: Record | Member) -> set[str]:
    """The words by which other code uses a member. A constructor, a header or a static block goes by its class."""
    is_nameless = member.name.startswith(("<", "__"))
    return {member.name, member.owner.rpartition(".")[2] if is_nameless else member.name}


def _files_using(names: set[str], members: Mapping[str, Sequence[Member]]) -> set[str]:
    """The files with a member that mentions one of the names, or the name of another such member."""
    tokens = {path: set(" ".join([member.code for member in own]).split(" ")) for path, own in members.items()}
    files, seen = set(), set(names)
    while names:
        found = [path for path, own in tokens.items() if not own.isdisjoint(names)]
        users = (one for path in found for one in members[path] if not names.isdisjoint(one.code.split(" ")))
        names = {name for user in users for name in _names(user)} - seen
        seen |= names
        files.update(found)
    return files
