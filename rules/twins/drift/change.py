"""What happened to one member and its twin, and the verdict on that."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Literal, NamedTuple

from clonelint.models.sides import Files
from clonelint.rules.twins.drift.fates import Fate

if TYPE_CHECKING:
    from clonelint.rules.twins.diff.marks import Marked

Outcome = Literal["harmless", "unreviewed", "drift"]
Spot = tuple[str, str]  # a path and a symbol
Sides = tuple[Sequence[Fate], Sequence[Fate]]


class Unported(NamedTuple):
    """A part of one side's edit that the other side lacks."""

    side: int
    key: str  # made of the code before and after, so it is the same for the same edit anywhere
    is_drift: bool  # if not, it passes only because the edit around it is too mixed to judge
    shown: "Marked | None"


class Change(NamedTuple):
    """It can be accepted, or held back, by itself."""

    files: Files
    sides: Sides  # the members that it is about, or a whole file. The first of each side is the one to show.
    # The twins that it is judged in: its own, or those that use what changed.
    users: Sequence[Sides] = ()
    unparsed: Sequence[Fate] = ()  # if the change is that code no longer parses: all that this touches
    needs_twin: bool = True  # of what was added: whether its place is one that the other side has too
    outcome: Outcome = "drift"  # until it is judged
    unported: Sequence[Unported] = ()  # the weightiest first
    causes: frozenset[str] = frozenset()  # changes with the same causes are the same edit, in several functions

    @property
    def quoted(self) -> list[str]:
        """The files that its differences lie in. Code from any other file shows where they use it."""
        return [fates[0].path for fates in (self.users[0] if self.users else self.sides)]

    @property
    def differences(self) -> list["Marked"]:
        """The differences to show: those that are drift, or else the others."""
        parts = [one for one in self.unported if one.is_drift] or self.unported
        return list({one.shown.marks: one.shown for one in parts if one.shown}.values())

    @property
    def edits(self) -> list[Fate]:
        return [*self.unparsed] or [fate for fates in self.sides for fate in fates if fate.is_edited]

    @property
    def is_one_sided(self) -> bool:
        """A deletion counts as that, whatever became of the twin, unless that is gone too."""
        is_gone = [fates[0].state == "deleted" for fates in self.sides]
        is_edited = [any(fate.is_edited for fate in fates) for fates in self.sides]
        return bool(self.unparsed) or is_gone[0] != is_gone[1] or not all(is_edited)


def spot(fate: Fate) -> Spot:
    return fate.path, fate.member.symbol if fate.member else ""


def placed(side: int, own: Sequence[Fate], others: Sequence[Fate]) -> Sides:
    return (others, own) if side else (own, others)
