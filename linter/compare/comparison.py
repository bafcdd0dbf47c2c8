"""How a body of Java and a body of Python correspond."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import PurePosixPath
from typing import NamedTuple

from clonelint.models.sides import Files
from clonelint.models.twins.members import Match, Member, Profile, Value
from clonelint.models.words import split_name, split_text
from clonelint.rules.clones.finder import clones_among
from clonelint.rules.twins.alignment import align, without_rivals
from clonelint.rules.twins.sources import Sources
from clonelint.rules.twins.tracking import watched
from clonelint.rules.twins.values import differences
from clonelint.rules.twins.watching import watching
from clonelint.run import Run
from clonelint.session import Session
from clonelint.silencing import FACTS

Profiles = Mapping[str, Sequence[Profile]]  # by path


class Row(NamedTuple):
    """Two twins, or a function without one. Each field holds Java's part first, as do the others here."""

    members: tuple[Member | None, Member | None]
    confidence: float = 0
    differences: tuple[Sequence[Value], Sequence[Value]] = ((), ())

    @property
    def doubt(self) -> str:
        """What to say of a match that may be wrong."""
        return f"{self.confidence:.0%} sure" if 0 < self.confidence < 0.8 else ""

    @property
    def status(self) -> str:
        if None in self.members:
            return "java-only" if self.members[0] else "python-only"
        return "differs" if any(self.differences) else "matches"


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

    @property
    def differing(self) -> int:
        return sum(section.rows_that("differs") for section in self.sections)


def compare(session: Session, java: Sequence[str], python: Sequence[str]) -> Comparison:
    """Twins that the baseline records stand as they are recorded."""
    run = Run(session)
    checked = run.results(FACTS, [*java, *python])  # generated files have none
    profiles, accepted = Sources(run).profiles(checked), run.baseline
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
        declared = {files for files in watched(watches) if files.java in sides[0] and files.python in sides[1]}
        sure = declared | {
            Files(one.places[0].path, one.places[1].path) for one in clones_among(run, profiles, profiles)
        }
        guessed = set(_namesakes(*sides)) - sure
        pairs = (sure | guessed) - set(accepted.dismissed)
    matches = {
        files: align(profiles[files.java], profiles[files.python], known.get(files, ())) for files in sorted(pairs)
    }
    matches = without_rivals(
        {
            files: found
            for files, found in matches.items()
            if files not in guessed or _bears_out(found, profiles[files.java])
        }
    )

    twinned = {
        (path, member)
        for files, found in matches.items()
        for m in found
        for path, member in zip(files, m[:2], strict=True)
    }
    sections = [
        Section(files, _rows(found, profiles[files.java], profiles[files.python]))
        for files, found in matches.items()
        if found or len(pairs) == 1
    ]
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
    return any(match.java.kind != "constructor" or not has_methods for match in matches)


def _rows(matches: Sequence[Match], java: Sequence[Profile], python: Sequence[Profile]) -> list[Row]:
    by_member = [{profile.member: profile for profile in side} for side in (java, python)]
    usable: list[dict[str, list[Profile]]] = [defaultdict(list), defaultdict(list)]
    for side in (0, 1):
        twinned = {match[side] for match in matches}
        for member, profile in by_member[side].items():
            if member.is_value or member not in twinned:
                usable[side][member.name].append(profile)
            if member.kind == "field":
                usable[side][f"new {member.owner}"].append(profile)
    overloads = defaultdict(list)
    for match in matches:
        overloads[match.python].append(by_member[0][match.java])

    def context(side: int, users: Sequence[Profile]) -> list[Profile]:
        """The constants and the helpers that they name, and a constructor's fields."""
        names = {token for user in users for token in user.member.code.split(" ")}
        names.update(f"new {user.member.owner}" for user in users if user.member.kind == "constructor")
        return [profile for name in names for profile in usable[side].get(name, ())]

    rows = []
    for match in matches:
        one, other, siblings = by_member[0][match.java], by_member[1][match.python], overloads[match.python]
        ours, theirs = differences(one, other, [*siblings, *context(0, siblings)], context(1, [other]))
        rows.append(Row(match[:2], match.confidence, (ours, theirs if one is siblings[0] else ())))
    return sorted(rows, key=lambda row: [(member.line, member.column) for member in row.members if member])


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
