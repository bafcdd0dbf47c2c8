"""How a body of Java and a body of Python correspond."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import PurePosixPath
from typing import NamedTuple

from clonelint.models.sides import Files
from clonelint.models.twins.members import Match, Member, Profile
from clonelint.models.words import split_name, split_text
from clonelint.rules.clones.finder import clones_among
from clonelint.rules.twins.alignment import align, without_rivals
from clonelint.rules.twins.contrasts import contrasted
from clonelint.rules.twins.differ.marks import Marked
from clonelint.rules.twins.notes.intentions import intentions
from clonelint.rules.twins.sources import Sources
from clonelint.rules.twins.tracking import watched
from clonelint.rules.twins.watching import watching
from clonelint.run import Run
from clonelint.session import Session
from clonelint.silencing import FACTS

Profiles = Mapping[str, Sequence[Profile]]  # by path

LABELS = {
    "differs": "differs",
    "matches": "no difference found",
    "unread": "not compared",
    "java-only": "Java only",
    "python-only": "Python only",
}


class Row(NamedTuple):
    """Two twins, or a function without one. Each field holds Java's part first, as do the others here."""

    members: tuple[Member | None, Member | None]
    confidence: float = 0
    differences: Sequence[Marked] = ()
    suspicion: float = 0
    is_compared: bool = True
    reason: str | None = None  # if they differ on purpose

    @property
    def doubt(self) -> str:
        """What to say of a match that may be wrong."""
        return f"{self.confidence:.0%} sure" if 0 < self.confidence < 0.8 else ""

    @property
    def rank(self) -> tuple[bool, float]:
        return self.reason is not None, -self.suspicion

    @property
    def status(self) -> str:
        if None in self.members:
            return "java-only" if self.members[0] else "python-only"
        return "differs" if self.differences else "matches" if self.is_compared else "unread"


class Section(NamedTuple):
    """Two files, or one without a partner."""

    paths: tuple[str | None, str | None]
    rows: list[Row]

    def rows_that(self, *statuses: str) -> int:
        return sum(row.status in statuses for row in self.rows)


class Share(NamedTuple):
    files: int
    functions: int
    ported: int  # functions with a twin

    @property
    def fraction(self) -> float:
        return self.ported / self.functions if self.functions else 0

    @property
    def percent(self) -> str:
        """Rounded down, so that 100% means all."""
        return f"{100 * self.ported // max(1, self.functions)}%"


class Comparison(NamedTuple):
    sections: list[Section]
    shares: tuple[Share, Share]
    skipped: dict[str, str]  # the files that were not read, with the cause

    def ranked(self) -> list[tuple[Section, Row]]:
        """The twins that differ, the most suspect first, and those that do so on purpose last."""
        rows = ((section, row) for section in self.sections for row in section.rows if row.differences)
        return sorted(rows, key=lambda one: one[1].rank)


def compare(session: Session, java: Sequence[str], python: Sequence[str]) -> Comparison:
    """Twins that the baseline records stand as they are recorded."""
    run = Run(session)
    checked = run.results(FACTS, [*java, *python])  # generated files have none
    sources, accepted = Sources(run), run.baseline
    profiles = sources.profiles(checked)
    skipped = {
        path: session.store.unreadable.get(path, "it is generated") for path in (*java, *python) if path not in profiles
    }
    sides = [{path: profiles[path] for path in paths if path in profiles} for paths in (java, python)]
    watches = watching(run).watches
    known = {watch.files: watch.known() for watch in watches}

    guessed: set[Files] = set()
    if len(sides[0]) == len(sides[1]) == 1:
        pairs = {Files(*sides[0], *sides[1])}
    else:
        declared = {files for files in watched(watches) if files[0] in sides[0] and files[1] in sides[1]}
        sure = declared | {
            Files(one.places[0].path, one.places[1].path) for one in clones_among(run, profiles, profiles)
        }
        guessed = set(_namesakes(*sides)) - sure
        pairs = (sure | guessed) - set(accepted.dismissed)
    matches = {files: align(profiles[files[0]], profiles[files[1]], known.get(files, ())) for files in sorted(pairs)}
    matches = without_rivals(
        {
            files: found
            for files, found in matches.items()
            if files not in guessed or _bears_out(found, profiles[files[0]])
        }
    )

    twinned = {
        (path, member)
        for files, found in matches.items()
        for m in found
        for path, member in zip(files, m.members, strict=True)
    }
    rows, meant = defaultdict(list), intentions(accepted.intended, watches)
    reasons = {(fate.path, fate.member.title): note.reason for note, fate, _ in meant if fate.member}
    for twins in sorted(contrasted(matches, sources), key=lambda one: [(m.line, m.column) for m in one.members]):
        ends = ((path, member.title) for path, member in zip(twins.paths, twins.members, strict=True))
        rows[twins.paths].append(Row(*twins[1:], next((reasons[end] for end in ends if end in reasons), None)))
    sections = [Section(files, rows[files]) for files, found in matches.items() if found or len(pairs) == 1]
    shares = []
    for at, side in enumerate(sides):
        functions = [(path, one.member) for path, own in side.items() for one in own if one.member.is_function]
        shares.append(Share(len(side), len(functions), sum(function in twinned for function in functions)))
        _add_alone(sections, at, [function for function in functions if function not in twinned])
    return Comparison(sections, (shares[0], shares[1]), skipped)


def _namesakes(java: Profiles, python: Profiles) -> Iterator[Files]:
    """For each Java file, a Python file or class of its name. The model passes over files with little logic."""

    def key(name: str) -> str:
        return "".join(split_name(name))

    by_name = defaultdict(list)
    for path, profiles in python.items():
        for name in {key(PurePosixPath(path).stem), *(key(profile.member.owner) for profile in profiles)} - {""}:
            by_name[name].append(path)
    for path in java:
        words = set(split_text(path))
        if others := by_name.get(key(PurePosixPath(path).stem)):
            yield Files(path, max(others, key=lambda other: len(words.intersection(split_text(other)))))


def _bears_out(matches: Sequence[Match], java: Sequence[Profile]) -> bool:
    """Any two classes of one name have constructors that match."""
    has_methods = any(profile.member.kind == "function" for profile in java)
    return any(match.members[0].kind != "constructor" or not has_methods for match in matches)


def _add_alone(sections: list[Section], side: int, functions: Sequence[tuple[str, Member]]) -> None:
    """Each stands once: with the partner that has most of its class."""
    homes = defaultdict(list)
    for section in sections:
        owners = Counter(member.owner for row in section.rows if (member := row.members[side]))
        homes[section.paths[side]].append((owners, section))
    for path, member in functions:
        if not homes[path]:
            sections.append(Section((None, path) if side else (path, None), []))
            homes[path].append((Counter(), sections[-1]))
        _, home = max(homes[path], key=lambda candidate: candidate[0][member.owner])
        home.rows.append(Row((None, member) if side else (member, None)))
