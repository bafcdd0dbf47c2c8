"""How large and how deep a file may be. Past these, the work on it would grow without bound."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from clonelint.parsing import Syntax

LARGEST_FILE = 4_000_000  # bytes
LARGEST_TREE = 1_000_000  # nodes. Code of the largest size has about as many, and a table of data has more.
LONGEST_JAVA_LINE = 100_000  # bytes. One line of Java can hold any number of declarations, each with a column to count.
DEEPEST_SYNTAX = 10_000  # levels of the syntax tree; each term of `a + b + ...` is one
DEEPEST_DECLARATION = 50  # functions and classes within each other

_DECLARATIONS = frozenset(
    {"function_definition", "class_definition", "class_body", "interface_body", "enum_body", "annotation_type_body"}
)
_FEWEST_NODES_A_DECLARATION = 4


def excess(syntax: "Syntax") -> str | None:
    """The limit that a parsed file is past, in words."""
    if syntax.root.descendant_count > LARGEST_TREE:
        return f"its syntax tree is over the limit of {LARGEST_TREE:,} nodes"
    may_have_long_line = syntax.language == "java" and len(syntax.source) > LONGEST_JAVA_LINE
    if may_have_long_line and max(map(len, syntax.source.split(b"\n"))) > LONGEST_JAVA_LINE:
        return f"a line is over the limit of {LONGEST_JAVA_LINE:,} bytes"
    return _excess_of_nesting(syntax)


def _excess_of_nesting(syntax: "Syntax") -> str | None:
    """Subtrees too small to reach a limit are not entered."""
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
