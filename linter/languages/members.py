"""A file's functions, constants and loose statements, each with its fingerprint."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from tree_sitter import Node

from clonelint.languages import LANGUAGES
from clonelint.languages.canonical import Code, Declaration, Dialect, canonical
from clonelint.languages.damage import is_damaged, is_made_up
from clonelint.languages.syntax import Syntax, fields, text_of
from clonelint.models.twins.members import BY_TOKENS, ERROR, HIDES_CODE, NAMELESS, UNKNOWN, Member, Value, fingerprint


class Found(NamedTuple):
    values: list[Value]  # the numbers and strings that a member holds
    declaration: Declaration | None


def members(syntax: Syntax) -> dict[Member, Found]:
    """In source order."""
    dialect = LANGUAGES[syntax.language].dialect
    found = {}
    repeats: Counter[str] = Counter()
    unread, outside = bytearray(syntax.source), bytearray(syntax.source)  # less the sound members, and less all
    declared = [] if syntax.root.is_error else list(dialect.declarations(syntax.root))
    for whole in _merged([one for one in declared if not is_made_up(one, syntax)], dialect):
        is_broken = is_damaged(whole, syntax)
        parts = [Code(None, "", [])] if is_broken else canonical(whole.items, dialect)
        for node in whole.nodes if syntax.root.has_error else ():
            for rest in (outside,) if is_broken or whole.kind == "body" else (outside, unread):
                rest[node.start_byte : node.end_byte] = b" " * (node.end_byte - node.start_byte)
        for closure, code, values in parts:
            declaration = _nested(closure, whole) if closure else whole
            kind, owner, name, anchor, nodes, _, signature = declaration
            symbol = ".".join(filter(None, (owner, name))) + signature
            repeats[symbol] += 1
            member = Member(
                symbol if repeats[symbol] == 1 else f"{symbol}#{repeats[symbol]}",
                *(kind, owner, name, *syntax.position(anchor)),
                *(nodes[0].start_point[0] + 1, nodes[-1].end_point[0] + 1),
                *(code, UNKNOWN if is_broken else fingerprint(code)),
                _by_tokens(b"\n".join(node.text or b"" for node in nodes), dialect),
            )
            found[member] = Found(values, declaration)
    if syntax.root.has_error:
        words = set(re.findall(r"[\w$]+", unread.decode(errors="replace")))
        if not all(one.name for one in declared) or re.search(rb"\bdef *\(", syntax.source):
            words.add(NAMELESS)
        if b"(" in dialect.TOKEN.findall(b"\n".join(outside[a:b] for a, b in _errors(syntax.root))):
            words.add(HIDES_CODE)
        tokens = _by_tokens(bytes(unread), dialect)
        found[Member(ERROR, "error", "", ERROR, 1, 1, 1, 1, " ".join(sorted(words)), UNKNOWN, tokens)] = Found([], None)
    return found


def _by_tokens(text: bytes, dialect: Dialect) -> str:
    tokens = [b"%d" % len(token.expandtabs(4)) if token.isspace() else token for token in dialect.TOKEN.findall(text)]
    return BY_TOKENS + fingerprint(b" ".join(filter(None, tokens)).decode(errors="replace"))


def _errors(root: Node) -> Iterator[tuple[int, int]]:
    stack = [root]
    while stack:
        if (node := stack.pop()).is_error:
            yield node.start_byte, node.end_byte
        else:
            stack += (child for child in node.children if child.has_error)


def _merged(declared: list[Declaration], dialect: Dialect) -> list[Declaration]:
    """The loose statements of one class, or of the module, are one declaration."""
    found = []
    loose: dict[str, list[Declaration]] = {}
    for declaration in declared:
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
