"""One token of a function's body contradicts its name.

This is the name bug that people really commit. The name is right, and the body was pasted from a sibling and not quite
edited: a field, a callee, a constant, a word of a message or an operator is still the sibling's.

    void setHeight(int height) {
        this.width = height;
    }

    `setHeight` writes `width`; did you mean `height`? (`setWidth` uses it too)

Mend the token. If the body is right after all, the name is what misleads, so the repair is offered and never applied.

A repair is offered only if it exists: it is a member of that receiver, takes the same arguments, has a fitting type,
and is not the function itself. Where the project doesn't show the receiver's class, a finding needs more evidence, and
only says which word is missing. A judge that learned from real fixes and real false alarms weighs each, and the
`sensitivity` setting moves its bar. Overrides, dunders and property setters are judged too, since their body is their
author's choice. Constructors and tests are not. A deprecated function, and one statement that repeats a sibling's with
no token to change, are reported at `audit` alone. A slip that several classes with a common supertype repeat is one
finding.

A function gets this or CLN101, never both. A suppression or baseline entry of either covers the other.
"""

from collections.abc import Iterator

from clonelint.rules.finding import Finding, Location
from clonelint.rules.names import misleading_name
from clonelint.rules.names.suspects import needs, suspects
from clonelint.rules.rule import Project, Rule


def _check(project: Project) -> Iterator[Finding]:
    for path, one in project.once(suspects, project):
        if one.token:
            name = Location(path, one.line, one.column, one.symbol)
            yield Finding(path, *one.token, RULE.code, one.message, one.confidence, (name,), one.symbol, fix=one.fix)


def _joined(project: Project, findings: list[Finding]) -> list[Finding]:
    if len(findings) < 2:
        return findings
    from clonelint.rules.names.slips.repeats import joined

    return joined(project, findings)


RULE = Rule(
    "CLN102",
    "wrong-word",
    "One token of a function's body contradicts its name.",
    __doc__,
    _check,
    "line",
    needs,
    is_major=True,
    is_conclusive=lambda _: True,
    branch_of=misleading_name.RULE.code,
    joined=_joined,
)
