"""A function's name contradicts its body.

A wrong name misleads every caller, and often it is the body that is wrong: it was pasted from a sibling and never
fully edited.

    def get_width(self):
        return self._height

    `get_width` looks like `get_height` (expected `*_height`)

Rename the function, or mend its body.

A model reads the function without its name. The finding needs a rival name that fits far better and that differs by
contrast (`host` and `port`), not by synonym (`get` and `fetch`). It also needs an Epicure pattern, with a probability
above one half, that the name fails. `clonelint suggest FILE` shows the reasoning, and the
`sensitivity` setting moves the bar.

Never judged: overrides, constructors, dunders, framework callbacks such as `visit_*` and `onClick`, tests, stubs,
deprecated functions, bodies that only return a constant, and names that the model can't spell. A function that builds
on its rival, or mirrors it, is not reported.
"""

from collections.abc import Iterator

from clonelint.models.analysis import Need
from clonelint.rules.finding import Finding
from clonelint.rules.names.hierarchy import CLASSES
from clonelint.rules.names.suspects import exemption_in, needs, suspects
from clonelint.rules.rule import Project, Rule


def _needs(project: Project) -> Iterator[Need]:
    yield from needs(project)
    yield Need(CLASSES, project.named, in_passing=True)


def _check(project: Project) -> Iterator[Finding]:
    for path, found in suspects(project).items():
        for name, owner, line, column, message, confidence in found:
            if not exemption_in(project, path, owner, name):
                symbol = f"{owner}.{name}" if owner else name
                yield Finding(path, line, column, RULE.code, message, confidence, symbol=symbol)


RULE = Rule(
    "CLN101",
    "misleading-name",
    "A function's name contradicts its body.",
    __doc__,
    _check,
    "name",
    _needs,
    is_major=True,
    is_conclusive=lambda _: True,
)
