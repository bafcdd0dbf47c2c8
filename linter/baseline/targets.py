"""`PATH` and `PATH::NAME`, as `accept` and `defer` take them."""

from collections.abc import Iterable, Sequence
from pathlib import PurePosixPath
from typing import NamedTuple

from clonelint.models.errors import ClonelintError
from clonelint.rules.twins.drift.change import Change
from clonelint.rules.twins.drift.fates import Fate, Watch
from clonelint.session import Session


class Target(NamedTuple):
    given: str
    path: str  # from the root: a file or a folder
    name: str

    @classmethod
    def of(cls, given: str, session: Session) -> "Target":
        path, name = split(given)
        return cls(given, session.relative(path), name)

    def holds(self, fate: Fate) -> bool:
        if not self.name:
            return PurePosixPath(fate.path).is_relative_to(self.path)
        names = (named for named in (fate.member, fate.record) if named and fate.path == self.path)
        return any(named.symbol == self.name or f".{named.title}".endswith(f".{self.name}") for named in names)

    def is_about(self, change: Change) -> bool:
        """Either twin names a change, and so does a function that uses the helper which changed."""
        groups = (change.sides, *change.users, [change.edits])
        return any(self.holds(fate) for group in groups for fates in group for fate in fates)

    def member(self, watches: Sequence[Watch], changes: Iterable[Change]) -> Fate:
        """The watched or new member that it names. Overloads count as one."""
        fates = [fate for watch in watches for side in watch.sides for fate in side.fates.values()]
        fates += [fate for change in changes for fate in change.edits]
        by_title = {
            named.title: fate for fate in fates[::-1] if self.holds(fate) and (named := fate.member or fate.record)
        }
        if self.name in by_title or len(by_title) == 1:
            return by_title.get(self.name) or by_title.popitem()[1]
        if by_title:
            raise ClonelintError(f"{self.given}: which one? Write {' or '.join(sorted(by_title))}")
        raise ClonelintError(f"{self.given}: no watched function or constant has that name")


def split(given: str) -> tuple[str, str]:
    path, colons, name = given.rpartition("::")
    if colons and not (path and name):
        raise ClonelintError(f"{given}: write a function as PATH::NAME")
    return (path, name) if colons else (given, "")
