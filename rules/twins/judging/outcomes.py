"""The three outcomes of an edit."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from clonelint.models.twins.form import Term
from clonelint.rules.twins.differ.differences import Difference

Outcome = Literal["harmless", "unreviewed", "drift"]

_OUTCOMES: tuple[Outcome, ...] = ("harmless", "unreviewed", "drift")


class Effect(NamedTuple):
    """Of one part of an edit."""

    outcome: Outcome
    side: int = 0  # that was edited
    difference: Difference | None = None  # between the twins as they are now
    cause: str = ""  # the same for the same edit in another function
    breaks: bool = False  # whether it changes what the twins shared
    excused: Difference | None = None  # that passes only because the edit around it is too mixed to judge

    @property
    def is_in_helper(self) -> bool:
        step = self.difference.steps[self.side] if self.difference else None
        return bool(step and "helper" in step.roles)


HARMLESS, UNREVIEWED, DRIFT = map(Effect, _OUTCOMES)


def worst(effects: Iterable[Effect]) -> Outcome:
    return max((effect.outcome for effect in effects), key=_OUTCOMES.index, default=_OUTCOMES[0])


def cause(old: Term | None, new: Term | None) -> str:
    return f"{_outline(old)} to {_outline(new)}"


def _outline(term: Term | None) -> str:
    """Without the names of variables, and the wording of messages."""
    inner = term.walk() if term else ()
    return " ".join(one.kind + one.label * (one.kind not in ("variable", "string") or one is term) for one in inner)
