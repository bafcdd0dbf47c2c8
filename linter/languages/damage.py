"""In a file with a syntax error, the members whose code can't be trusted.

The parser gets past an error by guessing, and a wrong guess may leave no error in the member that it cut short or made
up. The layout tells, since it still shows what the author meant.
"""

from tree_sitter import Node

from clonelint.languages import LANGUAGES
from clonelint.languages.canonical import Declaration
from clonelint.languages.syntax import Syntax


def is_damaged(declaration: Declaration, syntax: Syntax) -> bool:
    if not syntax.root.has_error:
        return False
    if declaration.kind == "body":  # the pieces of a broken function read as loose statements
        return True
    node = declaration.nodes[0]
    before, after = node.prev_sibling, _following(node)
    if node.has_error or (after and after.is_error):  # which may hold the rest of it
        return True
    if declaration.kind not in ("function", "constructor"):
        return False
    if before and before.is_error:  # which may hold its decorators
        return True
    margin = node.start_point[1]
    if syntax.indentation(node.start_byte) != margin or (after and syntax.indentation(after.start_byte) > margin):
        return True
    return LANGUAGES[syntax.language].dialect.is_misread(node, syntax)


def is_made_up(declaration: Declaration, syntax: Syntax) -> bool:
    if not syntax.root.has_error or not declaration.name:
        return not declaration.name
    is_function = declaration.kind in ("function", "constructor")
    return is_function and LANGUAGES[syntax.language].dialect.is_made_up(declaration)


def _following(node: Node) -> Node | None:
    """The next code, on whichever level of the tree."""
    at: Node | None = node
    while at:
        after = at.next_sibling
        if after and (after.is_error or not after.is_extra):
            return after
        at = after or at.parent
    return None
