"""What a project has accepted."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

from clonelint.models.sides import Files
from clonelint.models.twins.members import Pair, Record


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


class Unpaired(NamedTuple):
    """A class that has no twin, and needs none."""

    language: str
    name: str


class Note(NamedTuple):
    """What the user has said of one member's drift: that its port is owed, or that the difference is meant."""

    path: str
    symbol: str  # "" for a whole file
    date: str
    reason: str = ""
    edits: tuple[str, ...] = ()  # of a debt: a hash of each edit that was deferred, and of each difference it showed
    # For each time that it was deferred: the new differences that a comparison of the twins shows too, joined by "+".
    differences: tuple[str, ...] = ()
    revision: str = ""  # of a debt to an upstream: the commit that its clone was at, as `Revision` writes it


class Baseline(NamedTuple):
    findings: tuple[Entry, ...] = ()  # an entry stands once for each finding that it accepts
    pairs: tuple[Pair, ...] = ()
    dismissed: tuple[Files, ...] = ()
    lookalikes: tuple[Lookalike, ...] = ()
    owed: tuple[Note, ...] = ()
    intended: tuple[Note, ...] = ()
    # By path: the members that twins use, in files that are in no pair.
    dependencies: Mapping[str, tuple[Record, ...]] = MappingProxyType({})
    unpaired: frozenset[Unpaired] | None = None  # beside the watched files; None until an `accept` has looked
