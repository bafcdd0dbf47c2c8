"""What the languages share in turning a declaration into its form."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from tree_sitter import Node

from clonelint.languages.canonical import Declaration, code_children
from clonelint.languages.syntax import text_of
from clonelint.models.twins.form import NOTHING, Span, Term, text

DEEPEST_FORM = 80  # levels. A run of one operator, or of `else if`, is one.

_PERCENT = re.compile(r"%(?:(\d+)\$)?([-+#0, ]*\d*(?:\.\d+)?[a-zA-Z%])")
_PUNCTUATION = frozenset("(){},;")


class TooDeepError(Exception):
    pass


class Former:
    """One file's. A method `on_` + a node's type makes that node's term, and any other node keeps all its tokens."""

    def __init__(self, root: Node) -> None:
        self.root, self._depth = root, 0
        self.exits: list[tuple[str, str]] = []  # the kind and the name of each statement that a jump here can leave

    def form(self, declarations: list[Declaration]) -> Term:
        """Of a member. Only loose statements make several declarations. Raises TooDeepError."""
        raise NotImplementedError

    def frames(self) -> Iterator[Declaration]:
        """What bears on behaviour without being code: the headers of classes, and the fields without a value."""
        raise NotImplementedError

    def closures(self, declaration: Declaration) -> list[Declaration]:
        """The functions within it that are members of their own."""
        return []

    def term(self, node: Node | None) -> Term:
        if node is None:
            return NOTHING
        if self._depth >= DEEPEST_FORM:
            raise TooDeepError
        self._depth += 1
        try:
            made: Term = getattr(self, f"on_{node.type}", self.other)(node)
            return made
        finally:
            self._depth -= 1

    def terms(self, node: Node) -> list[Term]:
        return [self.term(child) for child in code_children(node)]

    def part(self, node: Node, field: str) -> Term:
        return self.term(node.child_by_field_name(field))

    def other(self, node: Node) -> Term:
        signs = [child.type for child in node.children if not child.is_named and child.type not in _PUNCTUATION]
        return made("other", node, *self.terms(node), label=" ".join(signs) if node.child_count else text_of(node))

    @contextmanager
    def leavable(self, kind: str, name: str = "") -> Iterator[str]:
        """Gives the statement's number."""
        self.exits.append((kind, name))
        try:
            yield str(len(self.exits))
        finally:
            self.exits.pop()

    def jump(self, node: Node, kind: str, out_of: Iterable[str], name: str = "") -> Term:
        numbers = [
            at for at, exit in enumerate(self.exits, 1) if (exit[1] == name if name else exit[0] in tuple(out_of))
        ]
        return made(kind, node, label=str(max(numbers, default=0)))


def span(node: Node) -> Span:
    return node.start_byte, node.end_byte


def made(kind: str, node: Node, *parts: Term, label: str = "", note: str = "") -> Term:
    return Term(kind, label, parts, (node.start_byte, node.end_byte), note)


def block(statements: Iterable[Term]) -> Term:
    flat = (inner for one in statements for inner in (one.parts if one.kind == "block" else [one]))
    return Term("block", "", tuple(one for one in flat if one.kind != "nothing"))


def operands(node: Node, sign: str) -> list[Node]:
    """Of a run of one operator, from the left."""
    found = []
    while (operator := node.child_by_field_name("operator")) and operator.type == sign:
        if len(children := code_children(node)) != 2:
            break
        node = children[0]
        found.append(children[1])
    return [node, *reversed(found)]


def percent_format(layout: Term, values: list[Term], whole: Node) -> Term | None:
    """`%` as both languages have it. None if the values don't fit the layout."""
    parts, start, used = [], 0, 0
    for field in _PERCENT.finditer(layout.label):
        parts.append(layout._replace(label=layout.label[start : field.start()]))
        start = field.end()
        if field[2] in ("%", "n"):
            parts.append(layout._replace(label="%" if field[2] == "%" else "\n"))
            continue
        used = int(field[1]) if field[1] else used + 1
        if not 0 < used <= len(values):
            return None
        parts.append(formatted(values[used - 1], field[2]))
    parts.append(layout._replace(label=layout.label[start:]))
    return text(parts, span(whole)) if used == len(values) else None


def formatted(value: Term, layout: str, where: Span | None = None) -> Term:
    return value if layout in ("", "s") else Term("format", layout, (value,), where or value.span)
