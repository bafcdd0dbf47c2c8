"""Finding the file of a module or a class by its path, and what one file binds."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import takewhile
from operator import eq

from clonelint.models.syntax.declarations import Declarations, Import, Scoping
from clonelint.rules.index.symbols import Class, Member


class Namespace:
    """A file's declarations, by name."""

    def __init__(self, path: str, declarations: Declarations) -> None:
        self.declarations, self.scoping = declarations, declarations.scoping
        self.classes: dict[str, list[Class]] = {}
        self.members: dict[str, dict[str, list[Member]]] = {}  # by owner, then by name
        self.imports: dict[str, list[Import]] = {}  # by alias
        for declared in declarations.classes:
            self.classes.setdefault(declared.name, []).append(Class(path, declared))
        for member in declarations.members:
            self.members.setdefault(member.owner, {}).setdefault(member.name, []).append(Member(path, member))
        for one in declarations.imports:
            self.imports.setdefault(one.alias, []).append(one)


class Paths:
    """The project's files. None is read."""

    def __init__(self, files: Iterable[str]) -> None:
        self._all = frozenset(files)
        self._by_ending: defaultdict[str, list[str]] = defaultdict(list)  # the file's name, alone and with its folder's
        for path in sorted(self._all):
            parts = path.rsplit("/", 2)
            for ending in {parts[-1], "/".join(parts[-2:])}:
                self._by_ending[ending].append(path)

    def named(self, file_name: str) -> Sequence[str]:
        return self._by_ending.get(file_name, ())

    def module_at(self, stem: str, scoping: Scoping) -> str | None:
        """The file of the package or the module whose path, without a suffix, is `stem`."""
        return next((path for path in _spellings(stem, scoping) if path in self._all), None)

    def modules(self, dotted: str, scoping: Scoping) -> list[str]:
        """The files that an absolute import of that name could mean."""
        found = []
        for spelling in _spellings(dotted.replace(".", "/"), scoping):
            for path in self.named("/".join(spelling.split("/")[-2:])):
                if f"/{path}".endswith(f"/{spelling}"):
                    is_in_package = path.removesuffix(spelling) + scoping.package_file + scoping.suffix in self._all
                    found += [path] if "." in dotted or not is_in_package else []
        return found


def _spellings(stem: str, scoping: Scoping) -> tuple[str, str]:
    return f"{stem}/{scoping.package_file}{scoping.suffix}".removeprefix("/"), stem + scoping.suffix


def folder_of(path: str) -> str:
    return path.rpartition("/")[0]


def nearest(paths: Sequence[str], origin: str) -> str | None:
    """The path that shares the most folders with `origin`, unless two tie."""
    folders = origin.split("/")[:-1]
    shared = [len(list(takewhile(bool, map(eq, path.split("/")[:-1], folders)))) for path in paths]
    return paths[shared.index(max(shared))] if paths and shared.count(max(shared)) == 1 else None
