"""What a rule reports. Lines and columns count characters, from 1, and paths use "/"."""

from typing import Literal, NamedTuple


class Location(NamedTuple):
    path: str
    line: int
    column: int = 1
    symbol: str = ""  # the class or function there, as "Owner.name"


class Fix(NamedTuple):
    """An edit of one line in the finding's file. It is offered, and never applied."""

    line: int
    column: int
    end_column: int  # of the first character that stays
    text: str


class Detail(NamedTuple):
    """A long message in parts, for a report that has room for several lines."""

    headline: str
    notes: tuple[str, ...]
    code: tuple[Location, ...]  # the lines to show
    ways_out: tuple[tuple[str, str], ...]  # each in words, and as a command if it has one


class Finding(NamedTuple):
    """Findings sort as they are printed."""

    path: str
    line: int
    column: int
    code: str
    message: str
    confidence: float = 1.0
    related: tuple[Location, ...] = ()
    symbol: str = ""  # the class or function that it stands on, as "Owner.name": unlike a line, it survives edits
    cell: int | None = None  # of a notebook, once the finding is reported: its lines then count from that cell's top
    fix: Fix | None = None
    detail: Detail | None = None

    @property
    def places(self) -> tuple[Location, ...]:
        """Its own, and then the related ones."""
        return Location(self.path, self.line, self.column, self.symbol), *self.related


class Commit(NamedTuple):
    id: str  # abbreviated
    date: str
    subject: str


class Remark(NamedTuple):
    """What users should know, though it fails no scan."""

    kind: Literal["owed", "intended", "unreviewed", "unchecked", "unported"]
    places: tuple[Location, ...]  # the first is where it stands
    message: str
    date: str = ""  # when the user deferred or accepted it
    reason: str = ""  # in the user's words
    commits: tuple[Commit, ...] = ()  # that caused it, the oldest first
