"""What a project has accepted."""

from typing import NamedTuple

from clonelint.models.sides import Files
from clonelint.models.twins.members import Pair


class Entry(NamedTuple):
    """An accepted finding. It holds no line or message, so it outlives edits and models."""

    path: str
    code: str
    symbol: str
    level: str = ""  # the sensitivity that found it, if a flag chose another than the settings'


class Lookalike(NamedTuple):
    """A member of an unwatched file that could be taken for a watched one that has moved."""

    path: str
    name: str


class Baseline(NamedTuple):
    findings: tuple[Entry, ...] = ()  # an entry stands once for each finding that it accepts
    pairs: tuple[Pair, ...] = ()
    dismissed: tuple[Files, ...] = ()
    lookalikes: tuple[Lookalike, ...] = ()
