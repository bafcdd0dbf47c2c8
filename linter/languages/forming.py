"""What the languages share in lowering a declaration to its form."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Literal

from tree_sitter import Node

from clonelint.languages.canonical import Declaration, code_children
from clonelint.languages.syntax import text_of
from clonelint.models.code import nodes, tree
from clonelint.models.code.nodes import Block, Form, Jump, Unknown
from clonelint.models.code.tree import Expr, Span

DEEPEST_FORM = 80  # levels. A run of one operator, or of `else if`, is one.

_PUNCTUATION = frozenset("(){},;")


class TooDeepError(Exception):
    pass


class Former:
    """Lowers one file. A method `on_` + a syntax node's type lowers that node, and any other is an `Unknown`."""

    def __init__(self) -> None:
        self._depth = 0
        self.exits: list[tuple[str, str]] = []  # the kind and the name of each statement that a jump here can leave

    def form(self, declarations: list[Declaration]) -> Form:
        """Lower a member. Only loose statements make several declarations. Raises TooDeepError."""
        raise NotImplementedError

    def closures(self, declaration: Declaration) -> list[Declaration]:
        """The functions within a declaration that are members of their own."""
        return []

    def lower(self, node: Node) -> tree.Node:
        if self._depth >= DEEPEST_FORM:
            raise TooDeepError
        self._depth += 1
        try:
            lowered: tree.Node = getattr(self, f"on_{node.type}", self.unknown)(node)
            return lowered
        finally:
            self._depth -= 1

    def expression(self, node: Node) -> Expr:
        lowered = self.lower(node)
        return lowered if isinstance(lowered, Expr) else Unknown("", (lowered,), span=span(node))

    def expressions(self, node: Node) -> tuple[Expr, ...]:
        """The children of a node."""
        return tuple([self.expression(child) for child in code_children(node)])

    def optional(self, node: Node, field: str) -> Expr | None:
        child = node.child_by_field_name(field)
        return self.expression(child) if child else None

    def part(self, node: Node, field: str) -> Expr:
        return self.optional(node, field) or Unknown("", span=span(node))

    def block(self, statements: Iterable[Node | None]) -> Block:
        return nodes.block([self.lower(one) for one in statements if one and one.is_named])

    def body(self, node: Node, field: str = "body") -> Block:
        return self.block([node.child_by_field_name(field)])

    def unknown(self, node: Node) -> Expr:
        signs = [child.type for child in node.children if not child.is_named and child.type not in _PUNCTUATION]
        tokens = " ".join([node.type, *signs]) if node.child_count else text_of(node)
        return Unknown(tokens, tuple(map(self.lower, code_children(node))), span=span(node))

    @contextmanager
    def leavable(self, kind: str, name: str = "") -> Iterator[str]:
        """Enter a statement that a jump can leave, and give its label."""
        self.exits.append((kind, name))
        try:
            yield str(len(self.exits))
        finally:
            self.exits.pop()

    def jump(self, node: Node, kind: Literal["break", "continue"], out_of: Sequence[str], name: str = "") -> Jump:
        labels = [at for at, exit in enumerate(self.exits, 1) if (exit[1] == name if name else exit[0] in out_of)]
        return Jump(kind, str(max(labels, default=0)), span=span(node))


def span(node: Node) -> Span:
    return node.start_byte, node.end_byte


def operands(node: Node, sign: str) -> list[Node]:
    """The operands of a run of one operator, from the left."""
    found = []
    while (operator := node.child_by_field_name("operator")) and operator.type == sign:
        if len(children := code_children(node)) != 2:
            break
        node = children[0]
        found.append(children[1])
    return [node, *reversed(found)]
