"""What one file alone determines. The linter caches it by the file's content, and computes it in workers."""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Generic, Literal, NamedTuple, Protocol, TypeVar

if TYPE_CHECKING:
    from clonelint.models.code.nodes import Form
    from clonelint.models.syntax.declarations import Declarations
    from clonelint.models.syntax.outline import Module
    from clonelint.models.syntax.tree import Tree
    from clonelint.models.twins.conventions import Conventions
    from clonelint.models.twins.members import Member, Quote, Value

T = TypeVar("T")
Excerpt = bytes | memoryview  # a short part of a result
View = Literal["outline", "tree"]


class Source(Protocol):
    """A parsed file. Each view of it is made when it is first asked for."""

    @property
    def conventions(self) -> "Conventions": ...

    @property
    def outline(self) -> "Module": ...

    @property
    def declarations(self) -> "Declarations": ...

    @property
    def tree(self) -> "Tree": ...

    @property
    def members(self) -> Mapping["Member", Sequence["Value"]]: ...

    @property
    def quotes(self) -> Mapping["Member", "Quote"]:
        """Of the members, and of the frames: the headers of classes, the fields without a value, and the imports."""

    @property
    def forms(self) -> Mapping[str, "Form"]: ...

    def position(self, byte: int) -> tuple[int, int]:
        """Its line and column."""


@dataclass(frozen=True)
class Codec(Generic[T]):
    encode: Callable[[T], bytes]
    decode: Callable[[bytes], T]


@dataclass(frozen=True)
class Batched(Generic[T]):
    """A model is faster on many files in a row, one stage at a time, since it then stays in the processor's cache."""

    view: View  # all that it reads of a source, besides positions
    compute: Callable[[Sequence[Source]], Sequence[T]]


@dataclass(frozen=True)
class Analysis(Generic[T]):
    """`compute` and the codec's `encode` may be sent to a worker: each is a module's function, or a partial of one."""

    key: str  # names the computation, and all that it depends on besides the file and the linter's own code
    compute: Callable[[Source], T] | Batched[T]
    codec: Codec[T]
    of_generated: bool = False  # whether generated files have results too


class Need(NamedTuple):
    analysis: Analysis[Any]
    paths: Iterable[str]
    in_passing: bool = False  # only for the files that get parsed anyway, since it may be asked for later


def as_json(revive: Callable[[Any], T]) -> Codec[T]:
    """`revive` turns what JSON gives back, with lists for its tuples, into the value."""
    return Codec(_to_json, lambda stored: revive(json.loads(stored.decode())))


def _to_json(value: object) -> bytes:
    return json.dumps(value, separators=(",", ":")).encode()
