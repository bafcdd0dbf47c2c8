"""The watched pairs that can bear on one file, so that checking it need not follow them all."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence

from clonelint.models.twins.members import Member, Pair, Record
from clonelint.rules.rule import Project
from clonelint.rules.twins.sources import MEMBERS


def pairs_near(project: Project, path: str) -> tuple[Pair, ...]:
    """Its own, those that share a file with them, and those that a member may have moved from, or to."""
    pairs, by_file = project.baseline.pairs, defaultdict(list)
    for number, pair in enumerate(pairs):
        for side, file in enumerate(pair.files):
            by_file[file].append((number, pair.records(side)))
    members = project.results(MEMBERS, filter(project.exists, by_file))
    recorded = {file: [record for _, records in sides for record in records] for file, sides in by_file.items()}
    upheavals = {
        file: _upheaval(own, [member for member, _ in members.get(file, ())]) for file, own in recorded.items()
    }

    files: set[str] = set()
    waiting = [path]
    while waiting:
        if (file := waiting.pop()) in files:
            continue
        files.add(file)
        waiting += (other for number, _ in by_file.get(file, ()) for other in pairs[number].files)
        words = set(re.findall(r"[\w$]+", project.text(file)))
        waiting += (other for other, names in upheavals.items() if not names.isdisjoint(words))
        if names := upheavals.get(file):
            waiting += (other for other, own in recorded.items() if any(record.name in names for record in own))
    return tuple(pair for pair in pairs if pair.files[0] in files)


def _upheaval(records: Sequence[Record], members: Sequence[Member]) -> set[str]:
    """If some recorded members are gone from their file: their names, and those that they may have now."""
    symbols = {member.symbol for member in members}
    if not (gone := [record for record in records if record.symbol not in symbols]):
        return set()
    known = {record.symbol for record in records}
    return _names([*gone, *(member for member in members if member.symbol not in known)])


def _names(members: Iterable[Record | Member]) -> set[str]:
    return {name for member in members for name in (member.name, member.owner.rpartition(".")[2]) if name}
