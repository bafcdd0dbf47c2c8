"""A file's functions, constants and loose statements, each with its fingerprint."""

import re
from collections import Counter

from tree_sitter import Node

from clonelint.languages import fields, text_of
from clonelint.models.source import Language
from clonelint.models.twins import UNKNOWN, Member, Value, fingerprint
from clonelint.parsing import Syntax
from clonelint.twins import java, python
from clonelint.twins.canonical import Code, Declaration, Dialect, canonical

_DIALECTS: dict[Language, Dialect] = {"java": java, "python": python}


def members(syntax: Syntax) -> dict[Member, list[Value]]:
    """In source order, each with the numbers and strings that it holds."""
    dialect = _DIALECTS[syntax.language]
    found = {}
    repeats: Counter[str] = Counter()
    unread = bytearray(syntax.source)
    for whole in _declarations(syntax, dialect):
        if is_broken := any(map(_is_broken, whole.nodes)):
            parts = [Code(None, "", [])]
        else:
            parts = canonical(whole.items, dialect)
            for node in whole.nodes if whole.kind != "body" else ():
                unread[node.start_byte : node.end_byte] = b" " * (node.end_byte - node.start_byte)
        for closure, code, values in parts:
            kind, owner, name, anchor, nodes, _, signature = _nested(closure, whole) if closure else whole
            symbol = ".".join(filter(None, (owner, name))) + signature
            repeats[symbol] += 1
            member = Member(
                symbol if repeats[symbol] == 1 else f"{symbol}#{repeats[symbol]}",
                *(kind, owner, name, *syntax.position(anchor)),
                *(nodes[0].start_point[0] + 1, nodes[-1].end_point[0] + 1),
                *(code, UNKNOWN if is_broken else fingerprint(code)),
            )
            found[member] = values
    if syntax.root.has_error:
        words = " ".join(sorted(set(re.findall(r"[\w$]+", unread.decode(errors="replace")))))
        found[Member("<error>", "error", "", "<error>", 1, 1, 1, 1, words, UNKNOWN)] = []
    return found


def _declarations(syntax: Syntax, dialect: Dialect) -> list[Declaration]:
    """The loose statements of one class, or of the module, are one declaration."""
    if syntax.root.is_error:
        return []
    found = []
    loose: dict[str, list[Declaration]] = {}
    for declaration in dialect.declarations(syntax.root):
        if not declaration.name:  # the parser made it up, to get past an error
            continue
        if declaration.kind != "body":
            found.append(declaration)
        elif declaration.anchor.has_error or canonical(declaration.items, dialect)[0].tokens:
            loose.setdefault(declaration.owner, []).append(declaration)
    for parts in loose.values():
        nodes, items = [n for part in parts for n in part.nodes], [item for part in parts for item in part.items]
        found.append(parts[0]._replace(nodes=nodes, items=items))
    return sorted(found, key=lambda declaration: declaration.anchor.start_byte)


def _nested(function: Node, outer: Declaration) -> Declaration:
    (name,) = fields(function, "name")
    return Declaration("closure", outer.owner, text_of(name), name, [function], [], f"(in {outer.name})")


def _is_broken(node: Node) -> bool:
    """The parser may close a function early and leave the rest of it in an error that follows."""
    if node.has_error:
        return True
    last: Node | None = node
    while last and not last.next_sibling:
        last = last.parent
    return bool(last and last.next_sibling and last.next_sibling.is_error)
