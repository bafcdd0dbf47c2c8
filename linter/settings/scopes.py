"""Which settings govern each file of a project: those of the nearest settings file, and of that file alone."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from clonelint.settings import files
from clonelint.settings.patterns import PathPatterns
from clonelint.settings.values import Origin, Settings, with_values

_ANY_FILE = "?"  # a name that only a pattern for all of a folder matches


class Scope(NamedTuple):
    settings: Settings  # with the flags applied
    codes: frozenset[str]
    level: str  # the sensitivity, if a flag chose another than the file's


class Scopes:
    """Paths are from the root, and a folder is "" or like "a/b/". A nested file is read when it is first needed."""

    def __init__(self, root: Path, top: files.SettingsFile | None, flags: Mapping[str, Any], nested: bool) -> None:
        """`top` governs the root. Without `nested`, it governs all."""
        self._root, self._flags, self._nested = root, flags, nested
        self._scopes: dict[str, Scope | None] = {"": self._scope(top, "")}
        self._nearest: dict[str, Scope] = {}
        self._excludes: dict[tuple[str, str], PathPatterns] = {}
        self._islands: dict[str, str] = {"": ""}
        self._listed: set[str] | None = None
        self._asked: tuple[str, ...] = ()

    def expect(self, listed: Iterable[str], given: Sequence[str]) -> None:
        """With a listing of the project, the disk is searched only in and above the given paths, where git may ignore
        a settings file. So a hook doesn't pay for every folder."""
        self._listed = {folder_of(path) for path in listed if path.endswith(files.NAMES)}
        self._asked = tuple(path for path in given if path == folder_of(path))
        for path in given:
            self._listed.update(_down_to(folder_of(path)))

    def of(self, path: str) -> Scope:
        if (folder := folder_of(path)) not in self._nearest:
            self._nearest[folder] = next(filter(None, map(self._own, reversed(_down_to(folder)))))
        return self._nearest[folder]

    def known(self) -> list[Scope]:
        """Those that were needed so far."""
        return [scope for scope in self._scopes.values() if scope]

    def excludes(self, path: str, top: str = "") -> bool:
        """What excludes the folder `top` as a whole doesn't count."""
        folder = folder_of(path)
        return (self._excludes.get((folder, top)) or self._exclusion(folder, top)).matches(path)

    def island_of(self, path: str) -> str:
        """The folder that `keep-apart` confines the file's pairs to, or "". Any settings file above it has a say."""
        if (folder := folder_of(path)) not in self._islands:
            way = _down_to(folder)
            lists = [(at, scope.settings.keep_apart) for at, one in enumerate(way) if (scope := self._own(one))]
            found = (next(filter(patterns.matches, way[at:]), "") for at, listed in lists for patterns in listed)
            self._islands[folder] = max(found, key=len, default="")
        return self._islands[folder]

    def _exclusion(self, folder: str, top: str) -> PathPatterns:
        """A folder that is excluded as a whole stays so, and no settings file in it is read."""
        if (folder, top) not in self._excludes:
            if len(folder) <= len(top):
                exclude = self.of(folder).settings.exclude
                exclude = exclude.sparing(top) if top else exclude
            else:
                exclude = self._exclusion(folder_of(folder[:-1]), top)
                if self._may_hold(folder) and not exclude.matches(folder + _ANY_FILE) and (scope := self._own(folder)):
                    exclude = scope.settings.exclude
            self._excludes[folder, top] = exclude
        return self._excludes[folder, top]

    def _may_hold(self, folder: str) -> bool:
        return self._nested and (self._listed is None or folder in self._listed or folder.startswith(self._asked))

    def _own(self, folder: str) -> Scope | None:
        if folder not in self._scopes:
            file = files.find([f"{self._root}/{folder}"]) if self._may_hold(folder) else None
            self._scopes[folder] = self._scope(file, folder) if file else None
        return self._scopes[folder]

    def _scope(self, file: files.SettingsFile | None, folder: str) -> Scope:
        own = with_values(Settings(), file.values, Origin(file.path, folder, self._root)) if file else Settings()
        flagged = with_values(own, self._flags, Origin(root=self._root))
        return Scope(flagged, flagged.codes, flagged.sensitivity * (flagged.sensitivity != own.sensitivity))


def folder_of(path: str) -> str:
    return path[: path.rfind("/") + 1]


def _down_to(folder: str) -> list[str]:
    """From the root on."""
    return ["", *(folder[: at + 1] for at, character in enumerate(folder) if character == "/")]
