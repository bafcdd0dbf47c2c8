"""In a file with a syntax error, the members whose code can't be trusted.

The parser gets past an error by guessing, and a wrong guess may leave no error in the member that it cut short or made
up. The layout tells, since it still shows what the author meant.
"""

from functools import cache

from tree_sitter import Node, Query, QueryCursor

from clonelint.languages import field_text, grammar_of
from clonelint.parsing import Syntax
from clonelint.twins.canonical import Declaration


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
    if _indentation(syntax, node.start_byte) != margin or (after and _indentation(syntax, after.start_byte) > margin):
        return True
    if syntax.language == "python":
        return margin > 0 and node.parent == syntax.root  # it lost the function or class around it
    if node.children[-1].type == ";":
        return False
    return _indentation(syntax, node.end_byte - 1) != margin or bool(QueryCursor(_misread()).captures(node))


def is_made_up(declaration: Declaration, syntax: Syntax) -> bool:
    """A declaration without a name, or Java statements that were left outside their method and read as another."""
    if not syntax.root.has_error or not declaration.name:
        return not declaration.name
    if syntax.language == "python" or declaration.kind not in ("function", "constructor"):
        return False
    if declaration.kind == "constructor" and declaration.name != declaration.owner.rpartition(".")[2]:
        return True
    return field_text(declaration.nodes[0], "type") in ("return", "else", "new", "throw")


@cache
def _misread() -> Query:
    """Anywhere after an error, the declaration `List<T> x = y;` may be taken for two comparisons."""
    return Query(grammar_of("java").LANGUAGE, "(expression_statement (binary_expression) @misread)")


def _following(node: Node) -> Node | None:
    """The next code, on whichever level of the tree."""
    at: Node | None = node
    while at:
        after = at.next_sibling
        if after and (after.is_error or not after.is_extra):
            return after
        at = after or at.parent
    return None


def _indentation(syntax: Syntax, byte: int) -> int:
    """Of the line that holds the byte."""
    line = syntax.source[syntax.source.rfind(b"\n", 0, byte) + 1 : byte]
    return len(line) - len(line.lstrip())
