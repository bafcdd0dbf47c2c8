"""Edits of one function's text: what the mutations and the refactorings share, and the guard that is ported."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

import tree_sitter_java
import tree_sitter_python
from tree_sitter import Language, Node, Parser

PARSERS = {
    "java": Parser(Language(tree_sitter_java.language())),
    "python": Parser(Language(tree_sitter_python.language())),
}
BLOCKS = ("block", "constructor_body")
_FUNCTIONS = ("method_declaration", "constructor_declaration", "function_definition")
_NOT_RUN = ("comment", "line_comment", "block_comment", "type", "modifiers", "pass_statement")
_JAVA_NUMBERS = ("integral_type", "floating_point_type")


class Edit(NamedTuple):
    start: int  # in bytes
    stop: int
    text: str


def replacing(node: Node, new: str) -> Edit:
    return Edit(node.start_byte, node.end_byte, new)


def edited(content: bytes, edits: Iterable[Edit]) -> bytes:
    for start, stop, new in sorted(edits, reverse=True):
        content = content[:start] + new.encode() + content[stop:]
    return content


def text(node: Node | None) -> str:
    return (node.text or b"").decode(errors="replace") if node else ""


def part(node: Node, name: str) -> Node:
    """A child that the grammar promises."""
    child = node.child_by_field_name(name)
    assert child
    return child


def is_run(node: Node) -> bool:
    is_docstring = node.type == "expression_statement" and node.children[0].type == "string"
    return node.type not in _NOT_RUN and not is_docstring


def statements(block: Node) -> list[Node]:
    return list(filter(is_run, block.named_children))


def walk(node: Node) -> Iterator[Node]:
    """In source order, without comments, docstrings and annotations."""
    waiting = [node]
    while waiting:
        yield (node := waiting.pop())
        waiting += filter(is_run, reversed(node.children))


def is_member_name(node: Node) -> bool:
    """Whether an identifier names a field, a method or a keyword argument, and so no variable."""
    parent = node.parent
    fields = {
        "attribute": "attribute",
        "field_access": "field",
        "method_invocation": "name",
        "keyword_argument": "name",
    }
    return bool(parent and parent.type in fields and parent.child_by_field_name(fields[parent.type]) == node)


class Function:
    """A function's declaration in its file."""

    def __init__(self, language: str, content: bytes, node: Node) -> None:
        self.content, self.node, self.is_java = content, node, language == "java"
        self.body = part(node, "body")

    @cached_property
    def nodes(self) -> list[Node]:
        return list(walk(self.body))

    def of_type(self, *types: str) -> list[Node]:
        return [node for node in self.nodes if node.type in types]

    @cached_property
    def variables(self) -> list[Node]:
        return [node for node in self.of_type("identifier") if not is_member_name(node)]

    @cached_property
    def parameters(self) -> list[Node]:
        """Their names, without `self`."""
        names = (
            one.child_by_field_name("name") or next((node for node in walk(one) if node.type == "identifier"), None)
            for one in part(self.node, "parameters").named_children
        )
        return [name for name in names if name and text(name) not in ("self", "cls")]

    @cached_property
    def locals(self) -> list[Node]:
        """The names in declarations, or on the left of Python's assignments."""
        declarations = self.of_type("variable_declarator", "assignment")
        names = (one.child_by_field_name("name" if self.is_java else "left") for one in declarations)
        return [name for name in names if name and name.type == "identifier"]

    def margin(self, node: Node) -> str:
        """What stands before it on its line."""
        return self.content[self.content.rfind(b"\n", 0, node.start_byte) + 1 : node.start_byte].decode(
            errors="replace"
        )

    def starts_line(self, node: Node) -> bool:
        return self.margin(node).isspace()

    def moved(self, node: Node, margin: str) -> str:
        """Its text, with the later lines indented for a place at that margin."""
        return text(node).replace(f"\n{self.margin(node)}", f"\n{margin}")

    def parses_after(self, edits: Iterable[Edit]) -> bool:
        content = edited(self.content, edits)
        own = content[self.node.start_byte : self.node.end_byte + len(content) - len(self.content)]
        if self.is_java:
            return not PARSERS["java"].parse(b"class A { %s }" % own).root_node.has_error
        margin = self.margin(self.node)
        try:
            compile(f"if True:\n{margin}".encode() + own if margin else own, "mutant", "exec", dont_inherit=True)
        except SyntaxError:
            return False
        return True


def functions_by_line(language: str, content: bytes) -> dict[int, Function]:
    """Those with a body, by the line of their name."""
    nodes = (node for node in walk(PARSERS[language].parse(content).root_node) if node.type in _FUNCTIONS)
    return {
        part(node, "name").start_point[0] + 1: Function(language, content, node)
        for node in nodes
        if node.child_by_field_name("body")
    }


def trimming(function: Function, functions: Iterable[Function]) -> list[Edit]:
    """Edits that remove the file's functions which this one doesn't name, but for constructors. Lines stay."""
    names = {"__init__", *(text(node) for node in walk(function.node) if node.type == "identifier")}
    edits: list[Edit] = []
    reached = 0
    for node in (other.node for other in functions if other.node.start_byte >= reached):  # only the outermost
        reached = node.end_byte
        is_around = node.start_byte <= function.node.start_byte < node.end_byte
        if not is_around and node.type != "constructor_declaration" and text(part(node, "name")) not in names:
            whole = node.parent if node.parent and node.parent.type == "decorated_definition" else node
            edits.append(replacing(whole, ("" if function.is_java else "pass") + "\n" * text(whole).count("\n")))
    return edits


def ported_guard(java: Function, python: Function) -> tuple[Edit, Edit] | None:
    """One check at the top of both twins: of a first parameter that they share, or else of a flag."""
    firsts = [
        next((one for one in statements(side.body) if not text(one).startswith(("super(", "this("))), None)
        for side in (java, python)
    ]
    if not (firsts[0] and firsts[1] and python.starts_line(firsts[1])):
        return None
    tests = "Library.closed", "Library.closed"
    if java.parameters and python.parameters:
        ours, theirs = java.parameters[0], python.parameters[0]
        declared = ours.parent and ours.parent.child_by_field_name("type")
        is_shared = text(ours).lower() == text(theirs).replace("_", "").lower()
        if is_shared and declared and declared.type in _JAVA_NUMBERS:
            tests = f"{text(ours)} > 99999", f"{text(theirs)} > 99999"
        elif is_shared and declared and declared.type != "boolean_type":
            tests = f"{text(ours)} == null", f"{text(theirs)} is None"
    margin = python.margin(firsts[1])
    guards = (
        f'if ({tests[0]}) {{ throw new IllegalArgumentException("not allowed"); }} ',
        f'if {tests[1]}:\n{margin}    raise ValueError("not allowed")\n{margin}',
    )
    return (
        Edit(firsts[0].start_byte, firsts[0].start_byte, guards[0]),
        Edit(firsts[1].start_byte, firsts[1].start_byte, guards[1]),
    )
