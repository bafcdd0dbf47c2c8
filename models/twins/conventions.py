"""What a language's habits say about a function, beyond its name."""

from typing import Literal, Protocol

from clonelint.models.syntax.outline import Function

# A "special" method is one that any class may have, such as `toString`. A "factory" makes an object of its class.
Role = Literal["", "getter", "setter", "factory", "special"]


class Conventions(Protocol):
    """A language's module `conventions`."""

    def role(self, function: Function) -> Role: ...

    def other_names(self, function: Function) -> tuple[str, ...]:
        """What a language without this one's special methods and properties would call it."""
