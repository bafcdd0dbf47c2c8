"""How large and how deep a file may be. Past these, the work on it would grow without bound."""

from typing import TYPE_CHECKING

from clonelint.languages import LANGUAGES, NOTEBOOK

if TYPE_CHECKING:
    from clonelint.languages.syntax import Syntax

LARGEST_FILE = 4_000_000  # bytes
LARGEST_NOTEBOOK = 100_000_000  # bytes, most of which are outputs. Its code has the limit of a file.
LARGEST_TREE = 1_000_000  # nodes. Code of the largest size has about as many, and a table of data has more.
DEEPEST_SYNTAX = 10_000  # levels of the syntax tree; each term of `a + b + ...` is one
DEEPEST_DECLARATION = 50  # functions and classes within each other

_FEWEST_NODES_A_DECLARATION = 4


def largest(path: str) -> int:
    return LARGEST_NOTEBOOK if path.endswith(NOTEBOOK) else LARGEST_FILE


def excess(syntax: "Syntax") -> str | None:
    """The limit that a parsed file is past, in words."""
    if syntax.root.descendant_count > LARGEST_TREE:
        return f"its syntax tree is over the limit of {LARGEST_TREE:,} nodes"
    longest = LANGUAGES[syntax.language].longest_line
    if longest and len(syntax.source) > longest and max(map(len, syntax.source.split(b"\n"))) > longest:
        return f"a line is over the limit of {longest:,} bytes"
    return _excess_of_nesting(syntax)


def _excess_of_nesting(syntax: "Syntax") -> str | None:
    """Subtrees too small to reach a limit are not entered."""
    stack, nesting = [(syntax.root, 0, 0)], LANGUAGES[syntax.language].grammar.NESTING
    while stack:
        node, depth, declarations = stack.pop()
        declarations += node.type in nesting
        if depth > DEEPEST_SYNTAX:
            return f"its syntax nests deeper than the limit of {DEEPEST_SYNTAX:,} levels"
        if declarations > DEEPEST_DECLARATION:
            return f"its declarations nest deeper than the limit of {DEEPEST_DECLARATION}"
        room = min(DEEPEST_SYNTAX - depth, (DEEPEST_DECLARATION - declarations) * _FEWEST_NODES_A_DECLARATION)
        stack += [(child, depth + 1, declarations) for child in node.named_children if child.descendant_count > room]
    return None
