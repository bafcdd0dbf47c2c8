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

from typing import TYPE_CHECKING, NamedTuple

from clonelint.models.source import Module

if TYPE_CHECKING:
    from clonelint.models.name_model import NameModel

SENSITIVITIES = ("quiet", "audit", "published")


class Suspect(NamedTuple):
    """A finding, unless a supertype in another file imposes the name."""

    name: str
    owner: str
    line: int
    column: int
    message: str
    confidence: float


def suspects(module: Module, model: "NameModel", sensitivity: str) -> list[Suspect]:
    from clonelint.rules.name_verdicts import verdicts  # it needs numpy, which a cached scan never loads

    return [
        Suspect(function.name, function.owner, function.line, function.column, reason, confidence)
        for function, reason, confidence in verdicts(module, model, sensitivity)
        if confidence is not None
    ]
