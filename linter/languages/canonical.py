"""Code as tokens that survive reformatting: what a fingerprint is the hash of.

Comments, type hints and punctuation are gone, brackets show the tree's structure in place of the source's, literals
stand for their values, and locals are numbered. No token is a node type's name, which a grammar may change.
"""

import json
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from operator import itemgetter
from typing import NamedTuple, Protocol

from tree_sitter import Node

from clonelint.languages.syntax import Syntax, text_of
from clonelint.models.twins.members import Kind, Value

_ESCAPE = re.compile(
    r"\\([0-7]{1,3}|x[0-9a-fA-F]{2}|u+[0-9a-fA-F]{4}|U00(?:0[0-9a-fA-F]|10)[0-9a-fA-F]{4}|N\{[^}]*\}|.)", re.S
)
_ESCAPED = dict(zip("\nabfnrtv\\'\"", ["", *"\a\b\f\n\r\t\v\\'\""], strict=True))


class Group(NamedTuple):
    """Items in brackets. Without a label, brackets around fewer than two items are left out."""

    items: Sequence["Item"]
    label: str = ""
    scope: bool = False
    closure: Node | None = None  # the named function that it is, if that counts as a member of its own


class Binding(NamedTuple):
    """A name that is declared here: as a local, or else as one that belongs to a scope further out."""

    name: str
    local: bool = True


class Literal(NamedTuple):
    value: int | float | str
    node: Node
    suffix: str = ""  # what tells it from another literal of that value


Item = Node | Group | Binding | Literal | str  # a string is a token as it stands


class Declaration(NamedTuple):
    kind: Kind
    owner: str
    name: str
    anchor: Node  # where a finding stands
    nodes: Sequence[Node]  # all of its source
    items: Sequence[Item]  # its code, without its own name
    signature: str = ""


class Dialect(Protocol):
    """A language's module `members`."""

    HOISTS: bool  # whether a local is one in all of its scope, or only from its declaration on
    DROPPED: frozenset[str]  # node types
    TOKEN: re.Pattern[bytes]  # for code that the grammar rejects; its one group is empty for a comment or an import
    REWRITES: Mapping[str, Callable[[Node], Item]]  # by node type; any other node is the group of its children

    def declarations(self, root: Node) -> Iterator[Declaration]: ...

    def is_misread(self, function: Node, syntax: Syntax) -> bool:
        """Whether an error elsewhere in the file has spoilt a function that holds none."""

    def is_made_up(self, function: Declaration) -> bool:
        """Whether statements that an error left outside their function were read as another."""


@dataclass(eq=False)
class _Scope:
    outer: "_Scope | None"
    part: "_Part"
    bound: dict[str, int] = field(default_factory=dict)  # the position of each local's first declaration
    foreign: set[str] = field(default_factory=set)


@dataclass
class _Open:
    """A group whose items are being written."""

    remaining: Iterator[Item]
    start: int
    label: str
    scope: _Scope | None
    part: "_Part"
    written: int = 0


@dataclass
class _Part:
    """The tokens of a member, or of a function that is nested in it."""

    closure: Node | None = None
    outer: "_Part | None" = None
    place: int = 0  # among the outer part's tokens
    tokens: list[str] = field(default_factory=lambda: [""])
    values: list[Value] = field(default_factory=list)
    variables: list[tuple[int, _Scope, str]] = field(default_factory=list)  # position, scope and name of each use


class Code(NamedTuple):
    closure: Node | None
    tokens: str
    values: list[Value]


def canonical(items: Sequence[Item], dialect: Dialect) -> list[Code]:
    """The code of the items, and then that of each closure in them."""
    parts, dropped, rewrites = [_Part()], dialect.DROPPED, dialect.REWRITES
    stack = [_Open(iter(items), 0, "", None, parts[0])]  # code can nest deeper than Python recurses
    while stack:
        top = stack[-1]
        part, tokens = top.part, top.part.tokens
        for item in top.remaining:
            if type(item) is Node:
                if (kind := item.type) in dropped:
                    continue
                if kind in rewrites:
                    if type(item := rewrites[kind](item)) is Node:
                        item = Group([item])
                elif item.child_count:
                    item = Group(item.children)
                else:
                    item = "".join(text_of(item).split())
                    if kind == "identifier" and top.scope:
                        part.variables.append((len(tokens), top.scope, item))
            if type(item) is str:
                pass
            elif isinstance(item, Group):
                if item.closure:
                    part = _Part(item.closure, part, len(tokens))
                    parts.append(part)
                    tokens.append("")
                scope = _Scope(top.scope, part) if item.scope else top.scope
                stack.append(_Open(iter(item.items), len(part.tokens), item.label, scope, part))
                part.tokens.append("")
                break
            elif isinstance(item, Binding):
                if top.scope:
                    part.variables.append((len(tokens), top.scope, item.name))
                    if item.local:
                        top.scope.bound.setdefault(item.name, len(tokens))
                    else:
                        top.scope.foreign.add(item.name)
                item = item.name
            elif isinstance(item, Literal):
                spelled = _spelled(item.value)
                # Python refuses to write an integer of thousands of digits in decimal.
                value = spelled if isinstance(item.value, int) and len(spelled) > 500 else item.value
                written = "" if isinstance(item.value, str) else text_of(item.node)
                part.values.append(Value(value, written, item.node.start_point[0] + 1))
                item = spelled + item.suffix
            if item:
                tokens.append(item)
                top.written += 1
        else:
            stack.pop()
            if top.label or top.written > 1:
                tokens[top.start] = f"({top.label}"
                tokens.append(")")
            if stack and stack[-1].part is part and (top.label or top.written):
                stack[-1].written += 1
    for part in reversed(parts):
        _number_locals(part, dialect.HOISTS)
    return [Code(part.closure, " ".join(filter(None, part.tokens)), part.values) for part in parts]


def _number_locals(part: _Part, hoists: bool) -> None:
    """In order of first use. A closure leaves in its place the list of the outer locals that it uses."""
    numbers: dict[tuple[_Scope, str], int] = {}
    numbered: dict[int, list[str]] = {}
    for position, innermost, name in sorted(part.variables, key=itemgetter(0)):
        scope: _Scope | None = innermost
        while scope:
            if name in scope.bound and name not in scope.foreign and (hoists or scope.bound[name] <= position):
                numbered.setdefault(position, []).append(f"#{numbers.setdefault((scope, name), len(numbers))}")
                break
            scope = scope.outer
    for position, tokens in numbered.items():
        part.tokens[position] = " ".join(tokens)
    if part.outer:
        part.outer.variables += [(part.place, scope, name) for scope, name in numbers if scope.part is not part]


def _spelled(value: int | float | str) -> str:
    if isinstance(value, str):
        return json.dumps(value).replace(" ", r"\s")
    return hex(value) if isinstance(value, int) else repr(value)


def unescape(text: str) -> str:
    """The value of a string's content. An escape that means nothing stays as it is written."""

    def meaning(match: re.Match[str]) -> str:
        escape = match[1]
        if escape[0] in "01234567":
            return chr(int(escape, 8))
        if len(escape) == 1:
            return _ESCAPED.get(escape, match[0])
        if escape[0] != "N":
            return chr(int(escape.lstrip("xuU"), 16))
        try:
            return unicodedata.lookup(escape[2:-1])
        except KeyError:
            return match[0]

    return _ESCAPE.sub(meaning, text)


def joined_strings(items: Iterable[Item]) -> list[Item]:
    """With neighbouring strings as one, since formatters wrap and unwrap long ones."""
    joined: list[Item] = []
    for item in items:
        last = joined[-1] if joined else None
        if _is_string(last) and _is_string(item):
            assert isinstance(last, Literal) and isinstance(item, Literal)
            joined[-1] = last._replace(value=f"{last.value}{item.value}")
        else:
            joined.append(item)
    return joined


def _is_string(item: Item | None) -> bool:
    return isinstance(item, Literal) and isinstance(item.value, str) and not item.suffix


def replaced(node: Node, name: str, replace: Callable[[Node], Item]) -> list[Item]:
    """A node's children, with those in one field replaced."""
    chosen = node.children_by_field_name(name)
    return [replace(child) if child in chosen else child for child in node.children]


def without(node: Node, *names: str) -> list[Item]:
    """A node's children, less those in the named fields."""
    chosen = [child for name in names for child in node.children_by_field_name(name)]
    return [child for child in node.children if child not in chosen]


def code_children(node: Node) -> list[Node]:
    """The named children that aren't comments."""
    return [child for child in node.named_children if child.is_error or not child.is_extra]


def unbracketed(node: Node) -> Node:
    while node.type == "parenthesized_expression" and len(inner := code_children(node)) == 1:
        node = inner[0]
    return node


def signed(node: Node, number: Callable[[Node], Item], types: Iterable[str]) -> Item:
    """A unary operation. Minus and a number are one literal."""
    operand = node.children[-1]
    if node.children[0].type == "-" and operand.type in types:
        literal = number(operand)
        if isinstance(literal, Literal) and not isinstance(literal.value, str):
            return literal._replace(value=-literal.value, node=node)
    return Group(node.children)
