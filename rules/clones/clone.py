"""Two places that hold the same logic."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from clonelint.rules.finding import Location


class Clone(NamedTuple):
    places: tuple[Location, Location]
    confidence: float
    functions: Sequence[tuple[str, str]] = ()  # the names of some that match, where a place has no name of its own


def revived(rows: Any) -> list[Clone]:
    return [
        Clone((Location(*one), Location(*other)), confidence, [(ours, theirs) for ours, theirs in functions])
        for (one, other), confidence, functions in rows
    ]
