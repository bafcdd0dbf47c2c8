"""The classes that one side has gained beside the watched ones, and that the other lacks.

The baseline holds the names of the classes that had no twin when the watch began. Any other class without one is new.
"""

import posixpath
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from clonelint.models.sides import SIDES, Files
from clonelint.models.twins.members import Pair
from clonelint.models.words import key_of
from clonelint.rules.baseline import Unpaired
from clonelint.rules.finding import Location, Remark
from clonelint.rules.rule import Project
from clonelint.rules.twins.drift.fates import Watch
from clonelint.rules.twins.pairing.files import is_test, trees_of
from clonelint.rules.twins.pairing.namesakes import ROLLS, Rolls, module_name, outermost


class Class(NamedTuple):
    key: Unpaired
    place: Location


def unported(project: Project, watches: Sequence[Watch]) -> list[Class]:
    """There are none until an `accept` has recorded what was there."""
    if project.baseline.unpaired is None:
        return []
    known = _linked(watches) | project.baseline.unpaired
    return [one for one in _without_namesake(project, [watch.files for watch in watches]) if one.key not in known]


def next_unpaired(
    project: Project, watches: Sequence[Watch], pairs: Sequence[Pair], spared: Iterable[Unpaired]
) -> frozenset[Unpaired] | None:
    """What a baseline with these pairs records.

    It gains the classes of folders that were not watched yet, those whose twins have been ended, and those that the
    user has `spared`. Any other class that is new in a watched folder is left out, and so stays unported.
    """
    known, files = project.baseline.unpaired, [pair.files for pair in pairs]
    if not pairs or (known is None and not set(project.files).issuperset(chain(*files))):  # a side is not in view
        return None
    linked = {
        Unpaired(language, _outermost_name(path, record.owner))
        for pair in pairs
        for link in pair.links
        for language, path, record in zip(SIDES, pair.files, link, strict=True)
    }
    before = _roots([] if known is None else [watch.files for watch in watches])
    present = _without_namesake(project, files) if _roots(files) != before else ()
    first_seen = (one.key for one in present if not _is_under(one.place.path, one.key.language, before))
    return frozenset((*(known or ()), *spared, *first_seen, *_linked(watches))) - linked


def _linked(watches: Iterable[Watch]) -> set[Unpaired]:
    return {
        Unpaired(language, _outermost_name(fate.path, fate.member.owner))
        for watch in watches
        for link in watch.links
        for language, fate in zip(SIDES, link, strict=True)
        if fate.member
    }


def remark(one: Class, project: Project) -> Remark:
    (other,) = set(SIDES) - {one.key.language}
    command = project.command("accept", f"{project.shown(one.place.path)}::{one.key.name}")
    message = f"`{one.key.name}` has no twin in {other.title()}; port it; or if it needs none, run: {command}"
    return Remark("unported", (one.place,), message)


def _without_namesake(project: Project, pairs: Collection[Files]) -> Iterator[Class]:
    """A class whose name the other side has is ported, though it may not be watched yet. Tests are left out."""
    roots = _roots(pairs)
    paths = [path for path in project.files if _is_under(path, project.language_of(path), roots)]
    classes = [
        Class(Unpaired(project.language_of(path), place.symbol), place)
        for path, rolls in project.results(ROLLS, paths).items()
        if not is_test(path, rolls.has_tests)
        for place in _places(path, rolls)
    ]
    languages = defaultdict(set)
    for language, name in (one.key for one in classes):
        languages[key_of(name)].add(language)
    return (one for one in classes if len(languages[key_of(one.key.name)]) == 1)


def _places(path: str, rolls: Rolls) -> list[Location]:
    """A module with functions and no class counts as one."""
    if classes := outermost(rolls):
        return [Location(path, roll.line, roll.column, roll.name) for roll in classes]
    return [Location(path, 1, 1, module_name(path))] if rolls.has_functions else []


def _outermost_name(path: str, owner: str) -> str:
    return owner.partition(".")[0] or module_name(path)


def _roots(pairs: Iterable[Files]) -> set[tuple[str, str]]:
    """For each port and language, the innermost folder that holds all its watched files."""
    folders = defaultdict(list)
    for files in pairs:
        for language, path in zip(SIDES, files, strict=True):
            folders[language, trees_of(files)].append(posixpath.dirname(path))
    return {(language, posixpath.commonpath(own)) for (language, _), own in folders.items()}


def _is_under(path: str, language: str, roots: Iterable[tuple[str, str]]) -> bool:
    return any(language == its and (not folder or path.startswith(f"{folder}/")) for its, folder in roots)
