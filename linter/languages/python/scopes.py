"""What Python's names are bound to."""

import re
from functools import cache

from tree_sitter import Node, Query, QueryCursor

from clonelint.languages.canonical import code_children
from clonelint.languages.python.outline import GRAMMAR
from clonelint.languages.syntax import field_text, fields, text_of

_HOLDERS = ("block", "if_statement", "elif_clause", "else_clause", "try_statement", "except_clause")
_NO_TARGETS = ("attribute", "subscript", "type", "call")


def imports(scope: Node) -> dict[str, str]:
    """The dotted name that each name in a module or a block stands for. The first import of a name counts."""
    found: dict[str, str] = {}
    stack = code_children(scope)[::-1]
    while stack:
        node = stack.pop()
        if node.type in _HOLDERS:
            stack += code_children(node)[::-1]
        elif node.type in ("import_statement", "import_from_statement"):
            module = "".join(field_text(node, "module_name").split())
            for one in node.children_by_field_name("name"):
                name, alias = field_text(one, "name") or text_of(one), field_text(one, "alias")
                if not module and not alias:
                    name = name.partition(".")[0]
                found.setdefault(alias or name, f"{module}.{name}" if module else name)
    return found


def functions_in(node: Node) -> list[Node]:
    return QueryCursor(_bindings()).captures(node).get("function", [])


def targets(node: Node) -> list[str]:
    """The names that a parameter, or the left of an assignment, binds."""
    names, stack = [], [node]
    while stack:
        node = stack.pop()
        if node.type == "identifier":
            names.append(text_of(node))
        elif node.type not in _NO_TARGETS:
            stack += fields(node, "name") or code_children(node)[::-1]
    return names


def local_names(function: Node, parameters: list[Node]) -> dict[str, str]:
    """Each name that it binds: "function" for one of those, "shared" for a variable that one may use, or else ""."""
    captured = QueryCursor(_bindings()).captures(function)
    bound = {name for node in (*parameters, *captured.get("bound", ())) for name in targets(node)}
    bound -= {text_of(node) for node in captured.get("global", ())}
    inner = [node for node in captured.get("function", ()) if node != function]
    shared = {word for node in (*inner, *captured.get("nonlocal", ())) for word in re.findall(r"\w+", text_of(node))}
    return {name: "shared" * (name in shared) for name in bound} | {
        field_text(one, "name"): "function" for one in inner
    }


@cache
def _bindings() -> Query:
    return Query(
        GRAMMAR,
        """
        (assignment left: (_) @bound) (augmented_assignment left: (_) @bound) (for_statement left: (_) @bound)
        (named_expression name: (_) @bound) (as_pattern_target) @bound (splat_pattern (identifier) @bound)
        (case_pattern (dotted_name . (identifier) @bound .)) (keyword_pattern (dotted_name . (identifier) @bound .))
        (as_pattern (case_pattern) (identifier) @bound)
        (global_statement (identifier) @global) (nonlocal_statement) @nonlocal (function_definition) @function
        """,
    )
