"""The literals in code, and those that a project's tests and callers pass to each function."""

import ast
import re
import warnings
from collections import defaultdict
from collections.abc import Container, Iterator
from contextlib import suppress
from typing import Any, NamedTuple

import tree_sitter_java
import tree_sitter_python
from tree_sitter import Language, Node, Parser, Query, QueryCursor

from clonelint.verify.names import key

UNKNOWN: Any = ...  # an argument that is no literal

_LANGUAGES = Language(tree_sitter_java.language()), Language(tree_sitter_python.language())
_CALLS = "[(method_invocation) (object_creation_expression)] @call", "(call) @call"
_LITERALS = (
    "[(string_literal) (character_literal) (decimal_integer_literal) (hex_integer_literal)"
    " (decimal_floating_point_literal)] @literal",
    "[(string) (integer) (float)] @literal",
)
_JAVA_WORDS = {"null": None, "true": True, "false": False}
_LIST_MAKERS = re.compile(r"(Arrays\.asList|List\.of|Set\.of)$")
_LONGEST_LITERAL, _DEEPEST = 2000, 3


class Example(NamedTuple):
    """The arguments of one call."""

    arguments: tuple[Any, ...]
    owner: str  # the key of the class that it is called on, if the call names one
    is_test: bool


class Examples:
    def __init__(self) -> None:
        self.calls: dict[tuple[str, int], list[Example]] = defaultdict(list)  # by a callee's key and its arity
        self.literals: dict[str, list[tuple[int, Any]]] = {}  # by file, each with its line
        self._queries = [
            Query(language, f"{calls} {literals}")
            for language, calls, literals in zip(_LANGUAGES, _CALLS, _LITERALS, strict=True)
        ]

    def read(self, path: str, side: int, text: str, callees: Container[str], is_test: bool) -> None:
        tree = Parser(_LANGUAGES[side]).parse(text.encode(errors="replace"))
        found = QueryCursor(self._queries[side]).captures(tree.root_node)
        calls, literals = (
            sorted(found.get(name, []), key=lambda node: node.byte_range) for name in ("call", "literal")
        )
        for call in calls:
            *receiver, name = re.sub(r"<.*>", "", _callee(call)).split(".")
            listed = call.child_by_field_name("arguments")
            if key(name) in callees and listed:
                arguments = tuple(_value(one, side) for one in listed.named_children if not one.is_extra)
                owner = key(receiver[-1]) if receiver and re.fullmatch(r"[A-Z]\w*[a-z]\w*", receiver[-1]) else ""
                self.calls[key(name), len(arguments)].append(Example(arguments, owner, is_test))
        values = ((node.start_point[0] + 1, _value(node, side)) for node in literals if not _is_docstring(node))
        self.literals[path] = [(line, value) for line, value in values if isinstance(value, int | float | str)]


def _text(node: Node | None) -> str:
    return (node.text or b"").decode(errors="replace") if node else ""


def _callee(call: Node) -> str:
    parts = (call.child_by_field_name(name) for name in ("object", "name", "type", "function"))
    return ".".join(_text(part)[-200:] for part in parts if part)


def _is_docstring(node: Node) -> bool:
    return node.parent is not None and node.parent.type == "expression_statement"


def _value(node: Node, side: int, depth: int = 0) -> Any:
    if node.end_byte - node.start_byte > _LONGEST_LITERAL or depth > _DEEPEST:
        return UNKNOWN
    text = _text(node)
    if side == 0:
        if (items := _java_items(node)) is not None:
            values = [_value(one, side, depth + 1) for one in items if not one.is_extra]
            return UNKNOWN if UNKNOWN in values else values
        if node.type == "cast_expression":
            return _value(node.children[-1], side, depth + 1)
        if text in _JAVA_WORDS:
            return _JAVA_WORDS[text]
        text = re.sub(r"^(-?[\d._]+(?:[eE][-+]?\d+)?)[lLfFdD]$|^(-?0[xX]\w+)[lL]$", r"\1\2", text)
    with suppress(ValueError, SyntaxError, TypeError, RecursionError), warnings.catch_warnings():
        warnings.simplefilter("ignore")  # of an escape that Python doesn't know
        value = ast.literal_eval(text)
        if isinstance(value, str):  # Java writes a character beyond 16 bits as two
            return value.encode("utf-16", "surrogatepass").decode("utf-16")
        return list(value) if isinstance(value, tuple | bytes) else UNKNOWN if isinstance(value, set) else value
    return UNKNOWN


def _java_items(node: Node) -> Iterator[Node] | None:
    if node.type == "array_creation_expression":
        listed = node.child_by_field_name("value")
    elif node.type == "method_invocation" and _LIST_MAKERS.match(_callee(node)):
        listed = node.child_by_field_name("arguments")
    else:
        listed = node if node.type == "array_initializer" else None
    return iter(listed.named_children) if listed else None
