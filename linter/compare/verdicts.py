"""What is known of whether two twins behave alike. `compare` only reads their code, and `verify` runs it."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from clonelint.compare.comparison import Comparison, Row, Section
from clonelint.models.twins.members import Member

Name = Literal["differs", "edge", "suspect", "inherited", "unknown", "agrees"]
NAMES: tuple[Name, ...] = ("differs", "edge", "suspect", "inherited", "unknown", "agrees")  # the most pressing first

Key = tuple[tuple[str | None, str | None], tuple[Member | None, Member | None]]  # a section's paths, a row's members


class Run(NamedTuple):
    call: str  # source code
    outcome: str


class Witness(NamedTuple):
    java: Run
    python: Run


class Verdict(NamedTuple):
    name: Name
    witness: Witness | None = None
    cause: str = ""  # the twin that it parts through, by Java's symbol
    convention: str = ""  # if an `edge` is a usual way for a port to depart
    why: str = ""  # it wasn't run, or too little
    calls: int = 0
    coverage: float = 0  # the share of Python's lines that ran in calls on which the two agreed
    is_accepted: bool = False  # as meant, deferred or silenced

    @property
    def fails(self) -> bool:
        return self.name == "differs" and not self.is_accepted

    @property
    def label(self) -> str:
        return f"{self.name}, accepted" if self.is_accepted else self.name

    @property
    def remark(self) -> str:
        """What there is to say beside its name."""
        return f"through {self.cause}" if self.name == "inherited" else self.convention or self.why


class Obstacle(NamedTuple):
    """A file that didn't compile or import, in whole or in part."""

    path: str  # as it is shown
    line: int
    cause: str


class Results(NamedTuple):
    """What `verify` adds to a comparison."""

    verdicts: Mapping[Key, Verdict]
    obstacles: Sequence[Obstacle] = ()

    def counts(self) -> dict[Name, int]:
        counted = Counter(verdict.name for verdict in self.verdicts.values())
        return {name: counted[name] for name in NAMES}


def unrun(row: Row) -> Name:
    return "suspect" if row.differences else "unknown"


def verdict_of(results: Results | None, section: Section, row: Row) -> Verdict:
    return (results and results.verdicts.get((section.paths, row.members))) or Verdict(unrun(row))


def suspicion(verdict: Verdict, row: Row) -> float:
    """From 0 to 1. The first four verdicts have a quarter of that each, within which the differ's suspicion counts."""
    quarter = 3 - NAMES.index(verdict.name)
    return (quarter + 0.1 + 0.9 * row.suspicion) / 4 if quarter >= 0 else 0


class Witnessed(NamedTuple):
    section: Section
    row: Row
    verdict: Verdict
    alike: list[Row]  # the other twins that part by the same convention


def witnessed(comparison: Comparison, results: Results) -> list[Witnessed]:
    """The twins that have a witness, the most pressing first. A convention stands once."""
    rows = [(one, row, verdict_of(results, one, row)) for one in comparison.sections for row in one.rows]
    rows.sort(key=lambda one: (one[2].is_accepted, bool(one[2].convention), NAMES.index(one[2].name)))
    found: dict[object, Witnessed] = {}
    for section, row, verdict in (one for one in rows if one[2].witness):
        if verdict.convention in found:
            found[verdict.convention].alike.append(row)
        else:
            found[verdict.convention or len(found)] = Witnessed(section, row, verdict, [])
    return list(found.values())
