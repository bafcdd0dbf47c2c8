"""Java's grammar, and how it declares functions and classes."""

from collections.abc import Iterator

import tree_sitter_java
from tree_sitter import Language, Node

from clonelint.languages.syntax import field_text, fields, text_of

FUNCTIONS = ("method_declaration", "constructor_declaration", "compact_constructor_declaration")
CLASSES = (
    *("class_declaration", "interface_declaration", "enum_declaration"),
    *("record_declaration", "annotation_type_declaration"),
)

GRAMMAR = Language(tree_sitter_java.language())
OUTLINE = f"""
[{" ".join(f"({kind})" for kind in FUNCTIONS)}] @function
[{" ".join(f"({kind})" for kind in CLASSES)}] @class
(class_body) @anonymous
[(line_comment) (block_comment)] @comment
"""
STUBS = frozenset({"throw_statement"})
NESTING = frozenset({"class_body", "interface_body", "enum_body", "annotation_type_body"})


def whole(declaration: Node) -> Node:
    return declaration


def decorators(whole: Node) -> list[Node]:
    first = whole.children[0]
    return [child for child in first.named_children if not child.is_extra] if first.type == "modifiers" else []


def doc(function: Node) -> Node | None:
    before = function.prev_sibling
    while before and before.type == "line_comment":
        before = before.prev_sibling
    return before if before and before.type == "block_comment" and text_of(before).startswith("/**") else None


def parameters(function: Node) -> list[tuple[str, str]]:
    nodes = (node for listed in fields(function, "parameters") for node in listed.named_children)
    return [(name, field_text(node, "type")) for node in nodes if (name := parameter_name(node))]


def returns(function: Node) -> str:
    return field_text(function, "type")


def variables(body: Node) -> Iterator[tuple[str, str, Node | None]]:
    for child in body.named_children:
        if child.type in ("field_declaration", "constant_declaration"):
            for one in child.children_by_field_name("declarator"):
                yield field_text(one, "name"), field_text(child, "type"), one.child_by_field_name("value")
        elif child.type == "enum_constant":
            yield field_text(child, "name"), "", child
        elif child.type == "enum_body_declarations":
            yield from variables(child)


def bases(declaration: Node) -> list[Node]:
    clauses = ("superclass", "super_interfaces", "extends_interfaces")
    listed = [base for child in declaration.named_children if child.type in clauses for base in child.named_children]
    return [one for base in listed for one in (base.named_children if base.type == "type_list" else [base])]


def is_constructor(function: Node) -> bool:
    return function.type != "method_declaration"


def parameter_name(node: Node) -> str:
    return field_text(node.named_children[-1] if node.type == "spread_parameter" else node, "name")
