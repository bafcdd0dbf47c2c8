"""The form of each of a file's members and frames."""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress

from clonelint.languages import LANGUAGES
from clonelint.languages.forming import TooDeepError
from clonelint.languages.quoting import frames
from clonelint.languages.syntax import Syntax
from clonelint.models.code.nodes import Form
from clonelint.models.twins.members import UNKNOWN, Member


def forms(syntax: Syntax, members: Iterable[Member]) -> dict[str, Form]:
    """By symbol. What is damaged or nests too deeply has none."""
    language = LANGUAGES[syntax.language]
    former, declared = language.former(), defaultdict(list)
    for one in () if syntax.root.is_error else language.dialect.declarations(syntax.root):
        if not one.nodes[0].has_error:
            declared[one.owner if one.kind == "body" else syntax.position(one.anchor)].append(one)
            for closure in former.closures(one):
                declared[syntax.position(closure.anchor)].append(closure)
    wanted = {
        member: declared[member.owner if member.kind == "body" else (member.line, member.column)] for member in members
    }
    taken = {member.symbol for member in wanted}
    wanted |= {member: [frame] for member, frame in frames(syntax, language.quoter(syntax), taken)}
    found = {}
    for member, declarations in wanted.items():
        with suppress(TooDeepError):
            if declarations and member.fingerprint != UNKNOWN:
                found[member.symbol] = former.form(declarations)
    return found
