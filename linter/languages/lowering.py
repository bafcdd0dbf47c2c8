"""From a language's own syntax tree to the tree that both languages share."""

from collections.abc import Callable
from functools import cache
from typing import Any

from tree_sitter import Node

from clonelint.languages import LANGUAGES
from clonelint.languages.language import Lowered
from clonelint.languages.syntax import Syntax, fields
from clonelint.models.syntax.outline import LanguageName
from clonelint.models.syntax.tree import KIND_IDS, Aside, Scope, Tree

_ASIDES = frozenset({"comment", "type", "declared"})
_LEAVES = _ASIDES | {"number"}  # their token is their text
_SCOPES = frozenset({"function", "class"})
_NAME, _OTHER = KIND_IDS["name"], KIND_IDS["other"]


def lower(syntax: Syntax) -> Tree:
    """The comments at the top of a file are left out: they hold its licence, and nothing of its logic."""
    lowering, kind_id, source = _by_id(syntax.language).get, KIND_IDS.get, syntax.source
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
            elif (how := lowering(node.kind_id)) == "name":  # the commonest kind
                kinds.append(_NAME)
                tokens.append(source[node.start_byte : node.end_byte].decode("utf-8", "replace"))
                parents.append(parent)
                continue
            elif how is None:
                stack.append((iter(node.named_children), parent, None))
                break
            elif type(how) is not str:
                kind, token, children = how(node)  # type: ignore[operator]
            elif how in _LEAVES:
                kind, token, children = how, source[node.start_byte : node.end_byte].decode("utf-8", "replace"), ()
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
            kinds.append(kind_id(kind, _OTHER))
            tokens.append(token)
            parents.append(parent)
            if kind in _SCOPES:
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


@cache
def _by_id(language: LanguageName) -> dict[int, "str | Callable[[Node], Lowered]"]:
    """A node tells the number of its type faster than the name."""
    grammar, table = LANGUAGES[language].grammar.GRAMMAR, LANGUAGES[language].lowering
    types = {number: grammar.node_kind_for_id(number) or "" for number in range(grammar.node_kind_count)}
    return {number: table[name] for number, name in types.items() if name in table}


def _after_header(syntax: Syntax) -> list[Any]:
    nodes = syntax.root.named_children
    return nodes[next((at for at, node in enumerate(nodes) if not node.type.endswith("comment")), len(nodes)) :]
