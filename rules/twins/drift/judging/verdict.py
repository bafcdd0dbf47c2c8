"""The verdict on one part of an edit."""

from collections.abc import Iterable
from typing import NamedTuple

from clonelint.models.code.tree import Node
from clonelint.rules.twins.diff.difference import Difference
from clonelint.rules.twins.diff.marks import outline
from clonelint.rules.twins.drift.change import Outcome
from clonelint.rules.twins.normalise.loose.steps import Step

_OUTCOMES: tuple[Outcome, ...] = ("harmless", "unreviewed", "drift")


class Verdict(NamedTuple):
    outcome: Outcome
    side: int = 0  # that was edited
    difference: Difference | None = None  # between the twins as they are now
    cause: str = ""  # the same for the same edit in another function
    steps: tuple[Step | None, Step | None] = (None, None)  # that were edited: before, and after
    breaks: bool = False  # whether it changes what the twins shared
    is_excused: bool = False  # whether it passes only because the edit around it is too mixed to judge
    is_faint: bool = False  # or only because it weighs so little between languages
    is_closer: bool = False  # whether it passes because it brings a step nearer to its twin
    leaves_them_apart: bool = False  # whether it takes over something of a twin that still differs in much

    @property
    def is_in_helper(self) -> bool:
        return any(step and "helper" in step.roles for step in self.steps)


HARMLESS, UNREVIEWED, DRIFT = map(Verdict, _OUTCOMES)


def worst(verdicts: Iterable[Verdict]) -> Outcome:
    return max((verdict.outcome for verdict in verdicts), key=_OUTCOMES.index, default=_OUTCOMES[0])


def cause(old: Node | None, new: Node | None) -> str:
    return f"{outline(old)} to {outline(new)}"
