"""Classes of one name in the two languages, whose members bear out that they are twins."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import accumulate, product
from pathlib import PurePosixPath
from typing import Any, NamedTuple

from clonelint.models.analysis import Analysis, Source, as_json
from clonelint.models.sides import SIDES, Files
from clonelint.models.words import key_of, split_name, split_text
from clonelint.rules.clones.clone import Clone
from clonelint.rules.finding import Location
from clonelint.rules.rule import Project
from clonelint.rules.twins.pairing.keys import core_key

# The other class must have half of the smaller one's members, or a quarter if those are several.
_LEAST_SHARE, _LEAST_SHARE_OF_SEVERAL, _SEVERAL = 0.5, 0.25, 2
_MOST_HOLDERS = 30  # files of one language with a class of that name: past that, the name says nothing
_FEW_KEYS = 20  # that are quicker to search for than to look up among all
_CONFIDENCE = 0.8  # the names agree, and the bodies were not read
_ACCESSOR_PREFIXES = ("get", "is", "set")


class Roll(NamedTuple):
    """The names in a class. That of a file's own functions and constants has no name."""

    name: str
    line: int
    column: int
    members: Sequence[str]  # the keys of its fields, ordinary methods and constructors' parameters
    bases: Sequence[str]  # their keys
    has_constructor: bool


class Rolls(NamedTuple):
    classes: Sequence[Roll]  # and last, the module
    has_functions: bool
    has_tests: bool


def _rolls(source: Source) -> Rolls:
    module, constructed = source.outline, set()
    members: dict[str, set[str]] = defaultdict(set)
    for function in (function for function in module.functions if not function.local):
        if function.constructor:
            constructed.add(function.owner)
            members[function.owner].update(map(_subject, set(function.parameters) - {"self"}))
        elif source.conventions.role(function) != "special":
            members[function.owner].add(_subject(function.name))
    for field in module.fields:
        members[field.owner].add(_subject(field.name))
    classes = [
        Roll(
            one.name,
            one.line,
            one.column,
            sorted(members[one.name]),
            [*map(key_of, one.bases)],
            one.name in constructed,
        )
        for one in module.classes
    ]
    has_tests = any(
        "test" in (*split_name(function.name)[:1], *split_text(" ".join(function.decorators)))
        for function in module.functions
    )
    return Rolls([*classes, Roll("", 1, 1, sorted(members[""]), (), False)], bool(module.functions), has_tests)


def _subject(name: str) -> str:
    """`getName`, `setName` and a property `name` are one."""
    words = split_name(name)
    return "".join(words[1:] if len(words) > 1 and words[0] in _ACCESSOR_PREFIXES else words)


def _revived(row: Any) -> Rolls:
    return Rolls(list(map(Roll._make, row[0])), *row[1:])


def _class_keys(rolls: Rolls) -> bytes:
    """The largest class's comes first."""
    names = [roll.name for roll in sorted(outermost(rolls), key=lambda roll: -len(roll.members))]
    return " ".join(dict.fromkeys((*map(key_of, names), *map(core_key, names)))).encode()


def outermost(rolls: Rolls) -> list[Roll]:
    return [roll for roll in rolls.classes if roll.name and "." not in roll.name]


ROLLS = Analysis("rolls", _rolls, as_json(_revived))


class Namesakes:
    """Outermost classes are looked at, and a Python module stands in for a class of its name."""

    def __init__(self, project: Project, paths: Iterable[str]) -> None:
        self._project, self._excerpts = project, project.excerpts(ROLLS, _class_keys, paths)

    def share_a_name(self, files: Files) -> bool:
        return not set(self._keys(files.java)).isdisjoint(self._keys(files.python))

    def java_files(self) -> set[str]:
        """Those with a class whose name the other side has too."""
        java, python = self._holders(self._excerpts)
        return {path for key in java.keys() & python.keys() for path in java[key]}

    def of(self, paths: Iterable[str]) -> Iterator[Clone]:
        """The borne-out namesakes of all the classes in these files. Each is the other's best."""
        keys = {key for path in paths for key in self._keys(path)}
        holders = self._holders(self._mentioning(keys) if len(keys) <= _FEW_KEYS else self._excerpts)
        groups = {key: [side.get(key, []) for side in holders] for key in sorted(keys)}
        groups = {key: two for key, two in groups.items() if all(0 < len(side) <= _MOST_HOLDERS for side in two)}
        rolls = self._project.results(ROLLS, {path for two in groups.values() for side in two for path in side})
        for key, group in groups.items():
            yield from _best(key, group, rolls)

    def _keys(self, path: str) -> list[str]:
        """A Java file is its largest class, and any others are its helpers."""
        if path not in self._excerpts:
            return []
        keys = str(self._excerpts[path], "utf-8").split()
        if self._project.language_of(path) == SIDES[0]:
            return keys[:1]
        return list(dict.fromkeys((*keys, _squeezed(module_name(path)))))

    def _holders(self, paths: Iterable[str]) -> list[dict[str, list[str]]]:
        """For each side, the files by their keys."""
        holders: dict[str, dict[str, list[str]]] = {side: defaultdict(list) for side in SIDES}
        for path in paths:
            for key in self._keys(path):
                holders[self._project.language_of(path)][key].append(path)
        return list(holders.values())

    def _mentioning(self, keys: Collection[str]) -> list[str]:
        """The files that may have one of the keys. A search of two joined texts spares the hook a look at each file."""
        paths, numbers = list(self._excerpts), set[int]()
        for text in (b"\0".join(self._excerpts.values()).decode(), _squeezed("\0".join(paths))):
            for key in filter(None, keys):
                numbers.update(accumulate(piece.count("\0") for piece in text.split(key)[:-1]))
        return [paths[number] for number in sorted(numbers)]


def _squeezed(name: str) -> str:
    return name.replace("_", "").lower()


def module_name(path: str) -> str:
    folder, _, name = path.rpartition("/")
    stem = name.partition(".")[0]
    return folder.rpartition("/")[2] if stem == "__init__" and folder else stem


def _named(key: str, rolls: Rolls) -> Roll:
    """The class of that name, or else one that is nearly so named, or else the module."""
    classes = (roll for to_key in (key_of, core_key) for roll in outermost(rolls) if to_key(roll.name) == key)
    return next(classes, rolls.classes[-1])


def _best(key: str, holders: Sequence[Sequence[str]], rolls: Mapping[str, Rolls]) -> Iterator[Clone]:
    """By shared members, the very same name, the words of their folders, and last by having a file to itself."""
    java, python = ({path: _named(key, rolls[path]) for path in side} for side in holders)
    merits = {
        (one, other): (
            len(set(java[one].members) & set(python[other].members)),
            key_of(java[one].name) == key_of(python[other].name),
            len(_words(one) & _words(other)),
            -len(rolls[other].classes),
        )
        for one, other in product(java, python)
        if _is_borne_out(java[one], python[other])
    }
    best: dict[str, tuple[int, bool, int, int]] = {}
    for files, merit in merits.items():
        best |= {path: max(merit, best.get(path, merit)) for path in files}
    for (one, other), merit in merits.items():
        if best[one] == merit == best[other]:
            yield Clone((_place(one, java[one]), _place(other, python[other])), _CONFIDENCE)


def _words(path: str) -> set[str]:
    return set(split_text(str(PurePosixPath(path).parent)))


def _place(path: str, roll: Roll) -> Location:
    return Location(path, roll.line, roll.column, roll.name)


def _is_borne_out(java: Roll, python: Roll) -> bool:
    """A class that is little but a constructor needs a base in common."""
    if java.members and python.members:
        shared = len(set(java.members).intersection(python.members))
        share = shared / min(len(java.members), len(python.members))
        return share >= (_LEAST_SHARE_OF_SEVERAL if shared >= _SEVERAL else _LEAST_SHARE)
    return java.has_constructor and python.has_constructor and not set(java.bases).isdisjoint(python.bases)
