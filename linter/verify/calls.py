"""A call of two twins, and its values. An object is the calls that make it, so each call stands alone."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal as OneOf
from typing import NamedTuple

from clonelint.models.sides import Files
from clonelint.models.twins.members import Member
from clonelint.verify.types import Name, Type

Scalar = None | bool | int | float | str


class Twin(NamedTuple):
    files: Files
    members: tuple[Member, Member]


class JavaMember(NamedTuple):
    owner: Type
    key: str  # by which the worker knows it
    name: str
    kind: str  # "method", "constructor" or "field"
    modifiers: frozenset[str]
    parameters: tuple[Type, ...]
    result: Type

    @property
    def needs_receiver(self) -> bool:
        return self.kind == "method" and "static" not in self.modifiers


class PythonMember(NamedTuple):
    owner: Name  # with an empty path for a module
    attribute: str
    kind: str  # "function", "method", "getter", "setter", "constructor" or "value"
    start: int = 0  # its first line, as the worker numbers the lines of all files

    @property
    def needs_receiver(self) -> bool:
        return self.kind in ("method", "getter", "setter")


class Parameter(NamedTuple):
    name: str  # Java's, or "this"
    type: Type
    python_name: str = ""
    annotation: str = ""


class Slot(NamedTuple):
    """One of the arguments that Python gets."""

    operand: int
    prefix: str = ""  # "name=" or "*"


@dataclass(eq=False)
class Subject:
    """Two members that can be called alike. Their operands are the receiver, if there is one, then the arguments."""

    java: JavaMember
    python: PythonMember
    parameters: tuple[Parameter, ...]
    slots: tuple[Slot, ...]
    twin: Twin | None = None  # none for a constructor that only serves to make objects
    java_receiver: JavaMember | None = None  # what makes an object, if only Java needs one
    python_receiver: OneOf["operand", "new", "none"] = "none"
    shapes: tuple[str, ...] = ()  # how Python takes each operand: see python_source.py
    is_sure: bool = True  # that they are meant for the same job and the same arguments
    is_outranked: bool = False  # by a Java overload with other types, which Python's function follows

    @property
    def has_receiver(self) -> bool:
        return bool(self.parameters) and self.parameters[0].name == "this"

    @property
    def is_private(self) -> bool:
        return "private" in self.java.modifiers

    @property
    def is_internal(self) -> bool:
        """Whether it may count on its callers, so that a direct call may be one that nobody makes."""
        modifiers, name = self.java.modifiers, self.python.attribute
        is_underscored = name.startswith("_") and not name.endswith("__")
        is_guarded = "protected" in modifiers or (is_underscored and "public" not in modifiers)
        return self.is_private or (is_guarded and self.java.kind == "method")

    @property
    def label(self) -> str:
        return f"{self.java.owner.name}.{self.java.key}"


@dataclass(frozen=True, slots=True)
class Literal:
    """A number, text, null, an enum's constant by its name, or a date or time in ISO form."""

    type: Type
    value: Scalar


@dataclass(frozen=True, slots=True)
class Items:
    """An array, a collection or an optional. A map's items are its keys and values in turn."""

    type: Type
    items: tuple["Value", ...]


@dataclass(frozen=True, slots=True)
class Made:
    """An object: a call's result, the first item of that, or its receiver as the call left it."""

    call: "Call"
    part: OneOf["result", "first", "receiver"] = "result"


Value = Literal | Items | Made


@dataclass(frozen=True, slots=True)
class Call:
    subject: Subject
    operands: tuple[Value, ...] = ()
    before: "Call | None" = None  # made first, for what it leaves behind outside its objects
    _hash: int = field(init=False, compare=False, repr=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "_hash", hash((self.subject, self.operands, self.before)))

    def __hash__(self) -> int:
        return self._hash

    def with_operand(self, at: int, value: Value) -> "Call":
        return Call(self.subject, (*self.operands[:at], value, *self.operands[at + 1 :]), self.before)

    def objects(self) -> Iterator[Made]:
        """Those that it is passed, also in collections."""
        waiting = list(self.operands)
        for value in waiting:
            if isinstance(value, Items):
                waiting += value.items
            elif isinstance(value, Made):
                yield value

    def values(self) -> Iterator[Value]:
        """All that go into it, at any depth."""
        waiting = [*self.operands, *(self.before.operands if self.before else ())]
        for value in waiting:
            yield value
            waiting += (
                () if isinstance(value, Literal) else value.items if isinstance(value, Items) else value.call.operands
            )

    @property
    def length(self) -> int:
        """The calls that it takes, with itself."""
        return 1 + sum(one.call.length for one in self.objects()) + (self.before.length if self.before else 0)
