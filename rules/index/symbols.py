"""What a name can refer to. Wherever the index doesn't know, it gives None."""

from dataclasses import dataclass
from typing import NamedTuple

from clonelint.models.syntax.declarations import ClassDeclaration, MemberDeclaration


class Place(NamedTuple):
    """Where a name is written."""

    path: str
    owner: str = ""  # the enclosing classes, as "Outer.Inner"


@dataclass(frozen=True)
class Module:
    path: str


@dataclass(frozen=True)
class Class:
    path: str
    declaration: ClassDeclaration

    @property
    def name(self) -> str:
        """As "Outer.Inner"."""
        return self.declaration.name

    @property
    def place(self) -> Place:
        """Its body."""
        return Place(self.path, self.name)


@dataclass(frozen=True)
class Member:
    path: str
    declaration: MemberDeclaration

    @property
    def name(self) -> str:
        return self.declaration.name

    @property
    def owner(self) -> str:
        return self.declaration.owner

    @property
    def title(self) -> str:
        return f"{self.owner}.{self.name}" if self.owner else self.name

    @property
    def place(self) -> Place:
        """Where its types and its value are written."""
        return Place(self.path, self.owner)


@dataclass(frozen=True)
class Members:
    """The members that a name can mean, the nearest first. There are several if it is overloaded."""

    found: tuple[Member, ...]
    is_complete: bool = True  # if not, a base that the project lacks, or code that runs, may add others


@dataclass(frozen=True)
class External:
    """Something that the project doesn't hold, by its full name: `java.util.Deque`, `math.floor`, `builtins.len`."""

    name: str


Symbol = Module | Class | Members | External


class Hierarchy(NamedTuple):
    classes: tuple[Class, ...]  # a class and its supertypes, in the order in which members are looked up
    externals: tuple[External, ...]  # the supertypes that the project doesn't hold
    is_complete: bool  # whether `classes` show all its members
