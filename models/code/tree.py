"""What all nodes of the form share: walking, rewriting and comparing them."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, fields
from operator import attrgetter
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar, get_args, get_origin

from clonelint.models.code.types import UNKNOWN, Type

if TYPE_CHECKING:
    from typing_extensions import dataclass_transform
else:

    def dataclass_transform(**_):
        return lambda decorator: decorator


Span = tuple[int, int]  # bytes of the file's text in UTF-8
NOWHERE: Span = (0, 0)  # the span of what an idiom implies
N = TypeVar("N", bound="Node")

CLASSES: dict[str, type["Node"]] = {}
_SHAPE = attrgetter("shape")


class _Memo:
    __slots__ = "_nodes", "_shape"


@dataclass(eq=False, repr=False)
class Node(_Memo):
    """A piece of code. It is never changed once it is made, and equals only itself: `shape` compares code."""

    _PARTS: ClassVar[tuple[tuple[str, bool], ...]] = ()  # the fields that hold nodes, and whether each holds several
    _LABELS: ClassVar[tuple[str, ...]] = ()  # the other fields that say what it does

    span: Span = field(default=NOWHERE, kw_only=True)

    def children(self) -> list["Node"]:
        found: list[Node] = []
        for name, is_several in self._PARTS:
            if is_several:
                found += self.__dict__[name]
            elif part := self.__dict__[name]:
                found.append(part)
        return found

    def walk(self) -> list["Node"]:
        """Itself and all below it, in preorder."""
        if not self._PARTS:
            return [self]
        if (nodes := getattr(self, "_nodes", None)) is None:
            nodes = [self]
            for child in self.children():
                if child._PARTS:
                    nodes += child.walk()
                else:
                    nodes.append(child)
            self._nodes = nodes
        return nodes

    def all(self, kind: type[N]) -> list[N]:
        return [node for node in self.walk() if isinstance(node, kind)]

    @property
    def head(self) -> tuple[Any, ...]:
        """Its class and its labels: all of its shape but its children."""
        return type(self).__name__, *map(self.__dict__.__getitem__, self._LABELS)

    @property
    def arity(self) -> tuple[int, ...]:
        """How many children each of its fields holds."""
        own = self.__dict__
        return tuple([len(own[name]) if many else 1 if own[name] else 0 for name, many in self._PARTS])

    @property
    def shape(self) -> str:
        """Equal for equal code, wherever it stands and whatever its types."""
        if (shape := getattr(self, "_shape", None)) is None:
            parts = f"{self.arity}({','.join(map(_SHAPE, self.children()))})" if self._PARTS else "()()"
            shape = self._shape = f"{self.head}{parts}"
        return shape

    def map(self: N, change: Callable[[Any], "Node"]) -> N:
        """A copy with `change` applied to each child, or itself if that changes none."""
        copy, own = self, self.__dict__
        for name, is_several in self._PARTS:
            if part := own[name]:
                new = tuple([change(one) for one in part]) if is_several else change(part)
                if new is not part and new != part:
                    if copy is self:
                        copy = object.__new__(type(self))
                        copy.__dict__ = own.copy()
                    copy.__dict__[name] = new
        return copy

    def rewrite(self, change: Callable[["Node"], "Node"]) -> Any:
        """With `change` applied to each node, the innermost first."""

        def rewritten(node: Node) -> Node:
            return change(node.map(rewritten) if node._PARTS else node)

        return rewritten(self)

    def substitute(self, old: "Node", new: "Node") -> Any:
        """With `new` in the place of each part that has the shape of `old`."""
        return self.rewrite(lambda part: new if part.shape == old.shape else part)

    def at(self: N, span: Span) -> N:
        return self._with({"span": span})

    def _with(self: N, changed: dict[str, Any]) -> N:
        copy = object.__new__(type(self))
        copy.__dict__ = self.__dict__ | changed
        return copy

    def __repr__(self) -> str:
        return self.shape


@dataclass(eq=False, repr=False)
class Expr(Node):
    """An expression. It is a statement too."""

    type: Type = field(default=UNKNOWN, kw_only=True)

    def typed(self: N, kind: Type) -> N:
        return self._with({"type": kind})


if TYPE_CHECKING:
    from dataclasses import replace as replace
else:

    def replace(node, /, **changed):
        """`dataclasses.replace` for a node, and several times as fast."""
        return node._with(changed)


def hint(default: Any = "") -> Any:
    """A field that tells something about the code, and is no part of its shape."""
    return field(default=default, kw_only=True)


@dataclass_transform(eq_default=False, field_specifiers=(field,))
def node(cls: type[N]) -> type[N]:
    """Declares a kind of node. Its fields that hold nodes are its children, in the order in which they run."""
    cls.__doc__ = cls.__doc__ or cls.__name__  # or `dataclass` writes one, which takes it as long as all the rest
    dataclass(eq=False, repr=False)(cls)
    own = [one for one in fields(cls) if not one.kw_only]
    cls._PARTS = tuple((one.name, get_origin(one.type) is tuple) for one in own if _holds_nodes(one.type))
    cls._LABELS = tuple(one.name for one in own if not _holds_nodes(one.type))
    CLASSES[cls.__name__] = cls
    return cls


def _holds_nodes(annotation: Any) -> bool:
    options: Iterable[Any] = get_args(annotation) or [annotation]
    return any(isinstance(one, type) and issubclass(one, Node) for one in options)
