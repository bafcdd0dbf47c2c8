"""The types of expressions, as far as two languages can share them."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

Kind = Literal["unknown", "boolean", "integer", "character", "fraction", "text", "list", "set", "map", "object"]


class Type(NamedTuple):
    kind: Kind = "unknown"
    name: str = ""  # of its class: a key of the library's table, or one of the project's as "Outer.Inner"
    bits: int = 0  # of a number that overflows; 0 if it has no limit, or none is known
    is_signed: bool = True
    is_nullable: bool = False  # of a number or a truth value that may also be null
    arguments: tuple["Type", ...] = ()  # the type of a collection's items; for a map, of its keys and its values
    path: str = ""  # the file of a class of the project

    @property
    def is_whole(self) -> bool:
        return self.kind in ("integer", "character")

    @property
    def is_number(self) -> bool:
        return self.kind in ("integer", "character", "fraction")

    @property
    def is_collection(self) -> bool:
        return self.kind in ("list", "set", "map")

    @property
    def is_primitive(self) -> bool:
        """Whether it is a machine number, which no operator but a division can fail on."""
        return bool(self.bits) and not self.is_nullable

    @property
    def item(self) -> "Type":
        """The type that indexing gives."""
        return self.arguments[-1] if self.arguments else UNKNOWN

    @property
    def key(self) -> "Type":
        """The type that a loop over it gives."""
        return self.arguments[0] if self.arguments else UNKNOWN

    def wrap(self, value: int) -> int:
        """What is left of an integer that is stored in this type."""
        if not self.bits:
            return value
        offset = 1 << self.bits - 1 if self.is_signed else 0
        return (value + offset) % (1 << self.bits) - offset


UNKNOWN = Type()
BOOLEAN = Type("boolean")
INTEGER = Type("integer")
FRACTION = Type("fraction")
TEXT = Type("text")

_SMALLEST_ARITHMETIC = 32  # bits: narrower operands are widened first


def promoted(operands: Sequence[Type]) -> Type:
    """The type of arithmetic on these."""
    if fractions := [one for one in operands if one.kind == "fraction"]:
        return Type("fraction", bits=max(one.bits for one in fractions))
    if not all(one.is_whole for one in operands):
        return UNKNOWN
    has_limit = all(one.bits for one in operands) and any(one.is_signed or one.kind == "character" for one in operands)
    return Type("integer", bits=max(_SMALLEST_ARITHMETIC, *(one.bits for one in operands)) if has_limit else 0)
