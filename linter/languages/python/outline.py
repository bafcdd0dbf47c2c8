"""Python's grammar, and how it declares functions and classes."""

from collections.abc import Iterator

import tree_sitter_python
from tree_sitter import Language, Node

from clonelint.languages.syntax import field_text, fields, text_of

GRAMMAR = Language(tree_sitter_python.language())
OUTLINE = "(function_definition) @function (class_definition) @class (comment) @comment"
STUBS = frozenset({"pass_statement", "raise_statement", "ellipsis"})
NESTING = frozenset({"function_definition", "class_definition"})

STRINGS = frozenset({"string", "concatenated_string"})


def whole(declaration: Node) -> Node:
    parent = declaration.parent
    return parent if parent and parent.type == "decorated_definition" else declaration


def decorators(whole: Node) -> list[Node]:
    children = whole.named_children if whole.type == "decorated_definition" else ()
    return [child for child in children if child.type == "decorator"]


def doc(function: Node) -> Node | None:
    for body in fields(function, "body"):
        first = next((child for child in body.named_children if not child.is_extra), None)
        if first and first.type == "expression_statement" and is_lone_string(first):
            return first
    return None


def parameters(function: Node) -> list[tuple[str, str]]:
    nodes = (node for listed in fields(function, "parameters") for node in listed.named_children)
    return [(name, field_text(node, "type")) for node in nodes if (name := parameter_name(node))]


def returns(function: Node) -> str:
    return field_text(function, "return_type")


def variables(body: Node) -> Iterator[tuple[str, str, Node | None]]:
    for statement in body.named_children:
        node = statement.named_child(0) if statement.type == "expression_statement" else None
        while node and node.type == "assignment":
            value = node.child_by_field_name("right")
            for target in fields(node, "left"):
                if target.type == "identifier":
                    yield text_of(target), field_text(node, "type"), value
            node = value


def bases(declaration: Node) -> list[Node]:
    listed = (base for bases in fields(declaration, "superclasses") for base in bases.named_children)
    return [base for base in listed if base.type in ("identifier", "attribute", "subscript")]


def is_constructor(function: Node) -> bool:
    return field_text(function, "name") == "__init__"


def is_lone_string(statement: Node) -> bool:
    return statement.child_count == 1 and statement.children[0].type in STRINGS


def parameter_name(node: Node) -> str:
    while node.named_child_count and (first := node.named_child(0)):
        node = first
    return text_of(node) if node.type == "identifier" else ""
