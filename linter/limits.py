"""How large and how deep a file may be. Past these, the work on it would grow without bound."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from clonelint.parsing import Syntax

LARGEST_FILE = 4_000_000  # bytes
DEEPEST_SYNTAX = 10_000  # levels of the syntax tree; each term of `a + b + ...` is one
DEEPEST_DECLARATION = 50  # functions and classes within each other

_DECLARATIONS = frozenset(
    {"function_definition", "class_definition", "class_body", "interface_body", "enum_body", "annotation_type_body"}
)
_FEWEST_NODES_A_DECLARATION = 4


def excess(syntax: "Syntax") -> str | None:
    """The limit on nesting that the file is past, in words. Subtrees too small to reach one are not entered."""
    stack = [(syntax.root, 0, 0)]
    while stack:
        node, depth, declarations = stack.pop()
        declarations += node.type in _DECLARATIONS
        if depth > DEEPEST_SYNTAX:
            return f"its syntax nests deeper than the limit of {DEEPEST_SYNTAX:,} levels"
        if declarations > DEEPEST_DECLARATION:
            return f"its declarations nest deeper than the limit of {DEEPEST_DECLARATION}"
        room = min(DEEPEST_SYNTAX - depth, (DEEPEST_DECLARATION - declarations) * _FEWEST_NODES_A_DECLARATION)
        stack += [(child, depth + 1, declarations) for child in node.named_children if child.descendant_count > room]
    return None
