"""One token of a function's body contradicts its name.

This is the name bug that people really commit. The name is right, and the body was pasted from a sibling and not quite
edited: a field, a callee, a constant, a word of a message or an operator is still the sibling's.

    void setHeight(int height) {
        this.width = height;
    }

    `setHeight` writes `width`; did you mean `height`? (it may be pasted from `setWidth`)

Mend the token. If the body is right after all, the name is what misleads, so the repair is offered and never applied.

Repairs come from the siblings, from the names that the file declares or uses, and from words that often contrast.
Judges that learned from real fixes weigh each one, and the `sensitivity` setting moves their bar. Overrides, dunders
and property setters are judged too, since their body is their author's choice. Constructors and tests are not. Two
methods that mirror each other, as in a reversed view, are not reported.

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
)
