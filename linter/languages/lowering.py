"""From a language's own syntax tree to the tree that both languages share."""

from typing import Any

from clonelint.languages import LANGUAGES
from clonelint.languages.syntax import Syntax, fields
from clonelint.models.syntax.tree import KIND_IDS, Aside, Scope, Tree

_ASIDES = frozenset({"comment", "type", "declared"})
_LEAVES = _ASIDES | {"name", "number"}  # their token is their text
_OTHER = KIND_IDS["other"]


def lower(syntax: Syntax) -> Tree:
    """The comments at the top of a file are left out: they hold its licence, and nothing of its logic."""
    table, source = LANGUAGES[syntax.language].lowering, syntax.source
    kinds, tokens, parents = [KIND_IDS["file"]], [""], [-1]
    asides: list[Aside] = []
    scopes: list[Scope] = []
    # A stack, since code can nest deeper than Python recurses. Each entry holds one node's remaining children,
    # their parent in the new tree, and the scope that ends with them.
    stack: list[tuple[Any, int, int | None]] = [(iter(_after_header(syntax)), 0, None)]
    while stack:
        remaining, parent, closes = stack[-1]
        for node in remaining:
            if type(node) is tuple:
                kind, token, children = node
            elif type(how := table.get(node.type, "")) is not str:
                kind, token, children = how(node)  # type: ignore[operator]
            elif how in _LEAVES:
                kind, token, children = how, source[node.start_byte : node.end_byte].decode(errors="replace"), ()
            elif how == "skip":
                continue
            else:
                kind, token, children = how, "", node.named_children
            if kind in _ASIDES:
                asides.append(Aside(kind, token, len(kinds) if kind == "comment" else len(kinds) - 1))
                continue
            if not kind:
                stack.append((iter(children), parent, None))
                break
            index, opens = len(kinds), None
            kinds.append(KIND_IDS.get(kind, _OTHER))
            tokens.append(token)
            parents.append(parent)
            if kind == "function" or kind == "class":
                opens = len(scopes)
                scopes.append(Scope(kind, token, *syntax.position([*fields(node, "name"), node][0]), index, index + 1))
            if children:
                stack.append((iter(children), index, opens))
                break
        else:
            stack.pop()
            if closes is not None:
                scopes[closes] = scopes[closes]._replace(stop=len(kinds))
    return Tree(syntax.language, kinds, tokens, parents, scopes, asides)


def _after_header(syntax: Syntax) -> list[Any]:
    nodes = syntax.root.named_children
    return nodes[next((at for at, node in enumerate(nodes) if not node.type.endswith("comment")), len(nodes)) :]
