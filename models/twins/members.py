"""The parts of twin files that are watched, and what a baseline records of them."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from clonelint.models.sides import Files
from clonelint.models.twins import stored

UNKNOWN = "?"  # the fingerprint of code that doesn't parse
BY_TOKENS = "~"  # begins the fingerprint of its tokens, which stands in for that
ERROR, CLASS, IMPORTS = "<error>", "<class>", "<imports>"  # the names of members that have none
MARK = "\x1b"  # starts a line of a stored source that is no code
HIDES_CODE = "("  # among an error's words: what the parser rejects holds a call or a declaration
NAMELESS = "*"  # among an error's words: a declaration has lost its name, so it may be any member

# "closure" is a Python function inside another, "body" is a class's or module's loose statements, "script" is an
# `if __name__ == "__main__"` block, and "error", in a file that the grammar rejects, has for its code the words
# outside the sound members: any of them may hold the name of one that is hidden.
# The frames are "class", a class's header, "slot", a field without a value, and "imports", with the file's package.
Kind = Literal[
    "function", "constructor", "closure", "constant", "field", "body", "script", "class", "slot", "imports", "error"
]


class Member(NamedTuple):
    """A part of a file. Lambdas and anonymous classes belong to the member around them."""

    symbol: str  # unique in its file: "Owner.name", then "(int, String)" or "(in outer)", then "#2" for a repeat
    kind: Kind
    owner: str
    name: str
    line: int  # of the declared name
    column: int
    first_line: int
    last_line: int
    code: str  # its canonical tokens, with a space between them
    fingerprint: str
    tokens: str  # the fingerprint of its tokens as they are written, which needs no parser

    @property
    def record(self) -> "Record":
        return Record(self.symbol, self.tokens if self.fingerprint == UNKNOWN else self.fingerprint)

    @property
    def title(self) -> str:
        return f"{self.owner}.{self.name}" if self.owner else self.name

    @property
    def is_function(self) -> bool:
        return self.kind in ("function", "constructor", "closure")

    @property
    def is_value(self) -> bool:
        return self.kind in ("constant", "field")


class Quote(NamedTuple):
    """A member's own source."""

    digest: str  # of its tokens, and of the imports that it uses
    source: str


class Record(NamedTuple):
    """A member as it was when its pair was accepted."""

    symbol: str
    fingerprint: str
    word: str = ""  # see `stored`. There is none in a baseline of version 1.

    @property
    def source(self) -> str:
        """Empty for an upstream's member, for code that didn't parse, and before version 3."""
        return stored.source_in(self.word)

    @property
    def digest(self) -> str:
        """Of its source, less comments and layout. Empty before version 3."""
        return stored.digest_in(self.word)

    @property
    def revision(self) -> stored.Revision | None:
        """The upstream's commit at which it was accepted."""
        return stored.revision_in(self.word)

    @property
    def form(self) -> str:
        """The packed form that version 2 stored, which stays while its member is edited and not accepted."""
        return "" if self.digest else self.word

    @property
    def title(self) -> str:
        return self.symbol.partition("(")[0].partition("#")[0]

    @property
    def owner(self) -> str:
        return self.title.rpartition(".")[0]

    @property
    def name(self) -> str:
        return self.title.rpartition(".")[2]


class Pair(NamedTuple):
    """Two accepted files. Each field holds Java's part first, as in `SIDES`."""

    files: Files
    links: tuple[tuple[Record, Record], ...]  # overloads share their Python twin, and the closest comes first
    alone: tuple[tuple[Record, ...], tuple[Record, ...]]  # the members that have no twin in the other file

    def records(self, side: int) -> list[Record]:
        return list(dict.fromkeys([*(link[side] for link in self.links), *self.alone[side]]))


class Value(NamedTuple):
    """A number or a string in the code."""

    value: int | float | str
    text: str  # a number as it is written; empty for a string, which may be joined from several
    line: int

    @property
    def shown(self) -> str:
        return self.text or json.dumps(self.value, ensure_ascii=False)


class Profile(NamedTuple):
    """What alignment knows of a member."""

    member: Member
    values: tuple[Value, ...]
    bags: Mapping[str, Mapping[str, int]]  # by aspect of a function, such as its words or its shape: term counts
    parameters: int = 0
    size: int = 0  # nodes in its body; 0 for a stub
    role: str = ""  # see `conventions.Role`
    other_names: Sequence[str] = ()  # that the other language may have for it
    bases: Sequence[str] = ()  # of its class


class Match(NamedTuple):
    members: tuple[Member, Member]  # in the order of `SIDES`
    confidence: float


def fingerprint(code: str) -> str:
    """Users store these, so neither this nor the canonical tokens may change within a baseline version."""
    return hashlib.sha256(code.encode()).hexdigest()[:12]
