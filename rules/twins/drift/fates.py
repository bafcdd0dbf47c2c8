"""What became of the members that a baseline recorded."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from clonelint.models.sides import Files
from clonelint.models.twins.members import Member, Pair, Record

# What is "altered" has the recorded fingerprint, and another source: a type, a modifier, a name, or an import it uses.
State = Literal["same", "altered", "changed", "added", "deleted", "unknown"]
Aliases = Mapping[str, str]  # from a new name to the recorded one


class Fate(NamedTuple):
    """What became of a record. A member that was added has none; with neither, it stands for a whole file."""

    state: State
    path: str
    record: Record | None = None
    member: Member | None = None

    @property
    def is_edited(self) -> bool:
        return self.state not in ("same", "unknown")


class Side(NamedTuple):
    path: str  # now
    state: State  # "same" if the file is there, else "deleted" or "unknown"
    members: Sequence[Member]
    fates: dict[Record, Fate]
    aliases: Aliases  # in all the watched files of its language

    @property
    def file(self) -> Fate:
        return Fate(self.state, self.path)


class Watch(NamedTuple):
    pair: Pair
    sides: tuple[Side, Side]

    @property
    def files(self) -> Files:
        return Files(self.sides[0].path, self.sides[1].path)

    @property
    def links(self) -> list[tuple[Fate, Fate]]:
        return [(self.sides[0].fates[java], self.sides[1].fates[python]) for java, python in self.pair.links]

    def known(self) -> list[tuple[str, str]]:
        """The symbols of the twins that are still in its two files."""
        return [
            (java.member.symbol, python.member.symbol)
            for java, python in self.links
            if java.member and python.member and (java.path, python.path) == self.files
        ]
