"""The form of each of a file's members."""

from collections import defaultdict
from collections.abc import Iterable

from clonelint.languages import LANGUAGES
from clonelint.languages.forming import TooDeepError
from clonelint.languages.syntax import Syntax
from clonelint.models.twins.form import Term
from clonelint.models.twins.members import Member, fingerprint


def forms(syntax: Syntax, members: Iterable[Member]) -> dict[Member, Term | None]:
    """Also of each class's header and each field without a value. None for what is damaged or nests too deeply."""
    language = LANGUAGES[syntax.language]
    former, declared = language.former(syntax.root), defaultdict(list)
    for one in () if syntax.root.is_error else language.dialect.declarations(syntax.root):
        if not one.nodes[0].has_error:
            declared[one.owner if one.kind == "body" else syntax.position(one.anchor)].append(one)
            for closure in former.closures(one):
                declared[syntax.position(closure.anchor)].append(closure)
    wanted = {
        member: declared[member.owner if member.kind == "body" else (member.line, member.column)] for member in members
    }
    symbols = {member.symbol for member in wanted}
    for one in former.frames():
        symbol, code = f"{one.owner}.{one.name}", " ".join(map(str, one.items))
        if symbol not in symbols:
            symbols.add(symbol)
            lines = (
                one.nodes[0].start_point[0] + 1,
                (one.anchor if one.kind == "class" else one.nodes[0]).end_point[0] + 1,
            )
            wanted[Member(symbol, *one[:3], *syntax.position(one.anchor), *lines, code, fingerprint(code), "")] = [one]
    found: dict[Member, Term | None] = {}
    for member, declarations in wanted.items():
        try:
            found[member] = former.form(declarations) if declarations and member.fingerprint != "?" else None
        except TooDeepError:
            found[member] = None
    return found
