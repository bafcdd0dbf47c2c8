"""How a body of Java and a body of Python correspond."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import chain
from typing import NamedTuple

from clonelint.models.sides import SIDES, Files
from clonelint.models.syntax.declarations import MemberDeclaration
from clonelint.models.twins.members import Match, Member, Profile
from clonelint.rules.clones.finder import embeddings
from clonelint.rules.index import DECLARATIONS
from clonelint.rules.twins.diff.marks import Marked
from clonelint.rules.twins.diff.twins import comparer
from clonelint.rules.twins.drift.tracking import watched
from clonelint.rules.twins.ledger.intentions import intentions
from clonelint.rules.twins.ledger.watching import watching
from clonelint.rules.twins.pairing.alignment import without_rivals
from clonelint.rules.twins.pairing.files import files_in, twin_files
from clonelint.rules.twins.pairing.namesakes import ROLLS
from clonelint.rules.twins.sources import FORMS, MEMBERS, PROFILES
from clonelint.run import Run
from clonelint.session import Session
from clonelint.sharing import on_all_cores
from clonelint.silencing import FACTS

Profiles = Mapping[str, Sequence[Profile]]  # by path
Spot = tuple[str, Member]  # with its path

LABELS = {
    "differs": "differs",
    "matches": "no difference found",
    "unread": "not compared",
    "java-only": "Java only",
    "python-only": "Python only",
}


class Row(NamedTuple):
    """Two twins, or a member without one. Each field holds Java's part first, as do the others here."""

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


def folded(ranked: Iterable[tuple[Section, Row]]) -> list[list[tuple[Section, Row]]]:
    """The twins that show the very same differences stand together, in the place of the first."""
    groups = defaultdict(list)
    for section, row in ranked:
        groups[row.reason, frozenset(map(_identity, row.differences))].append((section, row))
    return list(groups.values())


def _identity(difference: Marked) -> object:
    """A key leaves out the names of variables and the text of strings, and that of a rewrite says nothing."""
    if difference.kind == "rewrite":
        return id(difference)
    is_told_by_key = difference.kind not in ("variable", "text", "order", "sequence", "condition")
    return difference.key if is_told_by_key else (difference.key, difference.quotes)


def compare(session: Session, java: Sequence[str], python: Sequence[str]) -> Comparison:
    """Twins that the baseline records stand as they are recorded."""
    run, paths = Run(session), [*java, *python]
    pairing = (embeddings(run), ROLLS) if len(paths) > len(SIDES) else ()
    run.prepare(paths, FACTS, *pairing, PROFILES, MEMBERS, FORMS, DECLARATIONS)
    sources = watching(run).sources
    profiles = sources.profiles(run.results(FACTS, paths))  # generated files have no facts
    skipped = {path: session.store.unreadable.get(path, "it is generated") for path in paths if path not in profiles}
    sides = [{path: profiles[path] for path in own if path in profiles} for own in (java, python)]

    matches = _matches(run, *sides)
    twinned = {end for files, found in matches.items() for one in found for end in zip(files, one.members, strict=True)}
    rows = _rows(run, matches)
    sections = [Section(files, rows[files]) for files, found in matches.items() if found or len(matches) == 1]
    shares = []
    for at, side in enumerate(sides):
        functions = [(path, one.member) for path, own in side.items() for one in own if one.member.is_function]
        shares.append(Share(len(side), len(functions), sum(function in twinned for function in functions)))
        alone = [function for function in functions if function not in twinned]
        _add_alone(sections, at, [*alone, *_missing_enum_members(run, side, twinned)])
    return Comparison(sections, (shares[0], shares[1]), skipped)


def _matches(run: Run, java: Profiles, python: Profiles) -> dict[Files, list[Match]]:
    watches, profiles = watching(run).watches, {**java, **python}
    if len(java) == len(python) == 1:
        pairs = {Files(*java, *python)}
    else:
        declared = {files for files in watched(watches) if files.java in java and files.python in python}
        paired = set(map(files_in, twin_files(run, list(profiles), profiles, is_port=True)))
        pairs = (declared | paired) - set(run.baseline.dismissed)
    known = {watch.files: watch.known() for watch in watches}

    def aligned(files: Files) -> list[Match]:
        return watching(run).sources.aligned(files, known.get(files, ()), by_names=True)

    sizes = {path: sum(len(one.member.code) for one in own) for path, own in profiles.items()}
    return without_rivals(on_all_cores(run, aligned, {two: min(map(sizes.__getitem__, two)) for two in sorted(pairs)}))


def _rows(run: Run, matches: Mapping[Files, Sequence[Match]]) -> dict[Files, list[Row]]:
    """Each pair's twins in source order, with how they differ."""
    state, rows = watching(run), defaultdict(list)
    meant = intentions(run.baseline.intended, state.watches)
    reasons = {(fate.path, fate.member.title): note.reason for note, fate, _ in meant if fate.member}
    sizes = {
        files: sum(len(member.code) for one in found for member in one.members) for files, found in matches.items()
    }
    compared = on_all_cores(run, comparer(matches, state.sources), sizes)
    for twins in sorted(chain(*compared.values()), key=lambda one: [(m.line, m.column) for m in one.members]):
        ends = ((path, member.title) for path, member in zip(twins.paths, twins.members, strict=True))
        rows[twins.paths].append(Row(*twins[1:], next((reasons[end] for end in ends if end in reasons), None)))
    return rows


def _missing_enum_members(run: Run, side: Profiles, twinned: Collection[Spot]) -> Iterator[Spot]:
    """Those without a twin, in the enums whose other members have one."""
    for path, declared in run.results(DECLARATIONS, side).items():
        for enum in (one.name for one in declared.classes if one.kind == "enum"):
            names = {one.name for one in declared.members if one.owner == enum and _is_enum_member(one)}
            members = [
                (path, one.member) for one in side[path] if one.member.owner == enum and one.member.name in names
            ]
            if any(member in twinned for member in members):
                yield from (member for member in members if member not in twinned)


def _is_enum_member(member: MemberDeclaration) -> bool:
    """An enum may have other constants too, which are of another type or private."""
    return member.kind == "constant" and member.type in ("", member.owner) and not member.is_private


def _add_alone(sections: list[Section], side: int, members: Sequence[Spot]) -> None:
    """Each stands once: with the partner that has most of its class."""
    homes = defaultdict(list)
    for section in sections:
        owners = Counter(member.owner for row in section.rows if (member := row.members[side]))
        homes[section.paths[side]].append((owners, section))
    for path, member in members:
        if not homes[path]:
            sections.append(Section((None, path) if side else (path, None), []))
            homes[path].append((Counter(), sections[-1]))
        _, home = max(homes[path], key=lambda candidate: candidate[0][member.owner])
        home.rows.append(Row((None, member) if side else (member, None)))
