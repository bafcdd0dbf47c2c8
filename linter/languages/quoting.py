"""Each member's own source, as a baseline stores it, and the members that only frame the others.

The frames are the headers of classes, the fields without a value, and the file's imports. They hold no code, but the
code can't be read without them. `assembling` has the format of a source, and puts a file together again.
"""

import hashlib
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple, Protocol

from tree_sitter import Node

from clonelint.languages import LANGUAGES
from clonelint.languages.assembling import marked
from clonelint.languages.canonical import Declaration
from clonelint.languages.syntax import Syntax
from clonelint.models.twins.members import IMPORTS, UNKNOWN, Member, Quote, fingerprint

# A fingerprint holds all that these mean. Not so with parentheses: the grammar misreads `a ^ b & c`.
_PUNCTUATION = frozenset("{},;")


class Import(NamedTuple):
    name: str  # that it binds
    source: str
    node: Node


class Quoter(Protocol):
    """A language's class `Quoter`, for one file."""

    TOKEN: re.Pattern[str]  # its one group is empty for a comment or a docstring

    def source(self, declaration: Declaration, closures: Sequence[Declaration]) -> str:
        """Of a member or a frame, less those functions within it. Empty if it can't be given."""

    def frames(self) -> Iterator[Declaration]:
        """The headers of classes, and the fields without a value."""

    def imports(self) -> Iterator[Import]: ...

    def first_value(self, slot: Declaration) -> str:
        """The code elsewhere that stands in for the value of a field without one."""


def quotes(syntax: Syntax, declared: Mapping[Member, Declaration | None]) -> dict[Member, Quote]:
    """Of the members, and then of the frames."""
    quoter = LANGUAGES[syntax.language].quoter(syntax)
    imports = [] if syntax.root.is_error else list(quoter.imports())
    bindings: dict[str, str] = {}
    for name, source, _ in imports:
        bindings[name] = f"{bindings.get(name, marked('import', name))}\n{source}"

    def quote(source: str, context: str = "") -> Quote:
        tokens = _tokens(f"{source}\n{context}", quoter)
        for name in sorted(bindings.keys() & tokens):
            tokens += _tokens(bindings[name], quoter)
        return Quote(_digest(tokens), source)

    found = {}
    closures: dict[tuple[str, str], list[Declaration]] = {}  # by the class and the name of the member around them
    for closure in (one for one in declared.values() if one and one.kind == "closure"):
        closures.setdefault((closure.owner, closure.signature), []).append(closure)
    for member, one in declared.items():
        if one and member.fingerprint != UNKNOWN:
            nested = closures.get((one.owner, one.signature if one.kind == "closure" else f"(in {one.name})"), ())
            found[member] = quote(quoter.source(one, nested))
        else:
            found[member] = quote("")
    for member, frame in frames(syntax, quoter, {member.symbol for member in declared}):
        found[member] = quote(quoter.source(frame, ()), quoter.first_value(frame) if frame.kind == "slot" else "")
    first, last = (imports[0].node.start_point[0] + 1, imports[-1].node.end_point[0] + 1) if imports else (1, 1)
    digest = _digest([token for name in sorted(bindings) for token in _tokens(bindings[name], quoter)])
    frame_of_imports = Member(IMPORTS, "imports", "", IMPORTS, first, 1, first, last, "", fingerprint(""), "")
    return found | {frame_of_imports: Quote(digest, "\n".join(bindings.values()) or marked("import"))}


def frames(syntax: Syntax, quoter: Quoter, taken: set[str]) -> Iterator[tuple[Member, Declaration]]:
    repeats: Counter[str] = Counter()
    for frame in () if syntax.root.is_error else quoter.frames():
        symbol, code = f"{frame.owner}.{frame.name}", " ".join(map(str, frame.items))
        if symbol not in taken:
            repeats[symbol] += 1
            symbol += f"#{repeats[symbol]}" * (repeats[symbol] > 1)
            node = frame.nodes[0]
            lines = node.start_point[0] + 1, (frame.anchor if frame.kind == "class" else node).end_point[0] + 1
            yield Member(symbol, *frame[:3], *syntax.position(frame.anchor), *lines, code, fingerprint(code), ""), frame


def _tokens(source: str, quoter: Quoter) -> list[str]:
    tokens = quoter.TOKEN.findall(source)
    return [token.replace("'", '"') for token in tokens if token and token not in _PUNCTUATION]


def _digest(tokens: Sequence[str]) -> str:
    """Users store these, so the tokens must stay as they are."""
    return hashlib.sha256(" ".join(tokens).encode()).hexdigest()[:8]
