"""One difference between two flows."""

from collections.abc import Iterable
from typing import Literal, NamedTuple, TypeVar

from clonelint.models.code.tree import Node
from clonelint.rules.twins import costs
from clonelint.rules.twins.normalise.loose.steps import Step

T = TypeVar("T")
Kind = Literal[
    # Within a step.
    "argument", "boolean", "bound", "collection", "division", "expression", "fault", "grouping", "name", "operator",
    "order", "text", "trap", "value", "variable",
    # When a step runs.
    "condition", "sequence",
    # A whole step, and in part also within one.
    "assignment", "branch", "break", "call", "default", "loop", "return", "throw", "yield",
    # Of a member as a whole.
    "declaration", "rewrite", "type",
]  # fmt: skip


class Difference(NamedTuple):
    """Each pair holds the first flow's part first."""

    kind: Kind
    weight: float  # on the scale of `costs`
    nodes: tuple[Node | None, Node | None]  # where it shows, on the sides that have something to show
    steps: tuple[Step | None, Step | None] = (None, None)
    explanation: str = ""  # of a trap

    @property
    def is_one_sided(self) -> bool:
        """Whether it is a whole step that one side lacks."""
        return self.steps.count(None) == 1


def in_order(side: int, own: T, other: T) -> tuple[T, T]:
    """One side's part and the other's, with the first side's first."""
    return (other, own) if side else (own, other)


def lightened(differences: Iterable[Difference], factor: float) -> list[Difference]:
    return [one._replace(weight=one.weight * factor) for one in differences]


def are_light(differences: Iterable[Difference]) -> bool:
    return all(one.weight < costs.NOTICEABLE for one in differences)
