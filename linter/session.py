"""A project that is open: its root, settings, files and unsaved buffers, and what is known of each file."""

import os
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cached_property, lru_cache, partial
from itertools import filterfalse, takewhile
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING, Any

from clonelint.languages import MODULE_SUFFIXES, NOTEBOOK
from clonelint.models.errors import ClonelintError
from clonelint.project import git
from clonelint.project.discovery import discover
from clonelint.project.reading import UnreadableError, code_of, notebook_of, read_bytes
from clonelint.project.results.cache import Cache
from clonelint.project.results.store import Progress, Store
from clonelint.project.results.threads import usable_cores
from clonelint.project.upstreams import Roots, name_of
from clonelint.rules.baseline import Baseline
from clonelint.settings.locating import BASELINE, locate, real_path

if TYPE_CHECKING:
    from clonelint.project.notebooks import Notebook


class Session:
    """All paths that it takes and gives are from `root`, with "/"."""

    def __init__(
        self,
        paths: Sequence[str | os.PathLike[str]] = (".",),
        *,
        flags: Mapping[str, Any] | None = None,
        config: Path | None = None,
        upstreams: Sequence[str] = (),
        force_exclude: bool = False,
        alone: bool = False,
        for_commit: bool = False,
        for_baseline: bool = False,
        cache: Path | bool = True,
        jobs: int | None = None,
        contents: Mapping[str, bytes] | None = None,
        progress: Progress | None = None,
    ) -> None:
        """The project around `paths`, which are as the user gave them. With `alone`, they are all of it.

        With `for_commit`, it is as a clone of the next commit would have it: without the untracked files.
        With `for_baseline`, it is all of the root's folder even outside git, as it will be once that has a baseline.
        `flags` are settings that override the file's, and each of `upstreams` is `[NAME=]FOLDER`.
        `cache` may be its folder. `contents` stand in for some of the
        paths, which then need not exist.
        """
        contents = contents or {}
        for path in paths:
            if path not in contents and not os.path.lexists(path):
                raise ClonelintError(f"{os.fspath(path) or repr('')}: no such file or folder")
        real = [real_path(path) for path in paths]
        if not alone and not all(path.is_relative_to(Path.cwd()) for path in real):
            here = locate([], {}, config)  # some may lie in an upstream of this one, and then say nothing of the root
            real = list(filterfalse(Roots(here.root, here.in_git, upstreams).in_upstream, real))
        place = locate(real, flags or {}, config)
        self.roots = Roots(place.root, place.in_git, upstreams, configured=not alone)
        real = list(filterfalse(self.roots.in_upstream, real))  # those are never reported on
        found = discover(
            place,
            self.roots,
            real,
            force_exclude,
            alone,
            {real_path(path) for path in contents},
            for_commit,
            for_baseline,
        )

        self.root, self.scopes, self.in_git = place.root, place.scopes, place.in_git
        self.settings = self.scopes.of(place.folder).settings  # for what can't differ from file to file
        self.flagged = {key for key, value in (flags or {}).items() if value is not None}
        self.given, self.git_error = found.given, found.git_error
        self.files = sorted(found.sizes)  # every source file, be it generated or unreadable
        self.named = frozenset(found.named)  # those of them that are, or are under, the given paths
        self.is_whole = found.whole  # if not, the given paths are all that is known of it
        self.unlisted = {folder or ".": "the folder can't be listed" for folder in found.unlisted}

        given = {os.path.realpath(path): content for path, content in contents.items()}
        targets = ((path, os.path.realpath(self.root / path)) for path in (self.named if given else ()))
        self.buffers = {path: given[target] for path, target in targets if target in given}
        self._found, self.jobs, self._progress = found, jobs or usable_cores(), progress
        self._cache_at = cache if isinstance(cache, Path) else cache and not found.tracks_cache
        self._is_untracked = lru_cache(None)(partial(git.is_untracked, place.root))
        self._cache_parent = place.root if place.marked else Path.cwd()

    @property
    def codes(self) -> frozenset[str]:
        """Of the rules that are selected for some file."""
        return frozenset[str]().union(*(scope.codes for scope in self.scopes.known()))

    @cached_property
    def modules(self) -> list[str]:
        """The files but for notebooks and scripts, which nothing imports and no pair holds."""
        return [path for path in self.files if path.endswith(MODULE_SUFFIXES)]

    @property
    def reachable(self) -> Sequence[str]:
        """The modules that a name may refer to. A session of one file lists its work tree only when this is asked."""
        if self.is_whole or not self.in_git:
            return self.modules
        return sorted({*self.modules, *_modules_in(self.root)})

    @cached_property
    def islands(self) -> dict[str, list[str]]:
        """The modules, by the folder that their pairs are confined to."""
        if not any(scope.settings.keep_apart for scope in self.scopes.known()):
            return {"": self.modules}
        islands: dict[str, list[str]] = {}
        for path in self.modules:
            islands.setdefault(self.scopes.island_of(path), []).append(path)
        return islands

    @cached_property
    def store(self) -> Store:
        if isinstance(self._cache_at, Path):
            cache = Cache.at(self._cache_at)
        else:
            cache = Cache.in_project(self._cache_parent) if self._cache_at and self.files else Cache()
        return Store(self.roots, self._found, self.buffers, cache, self.jobs, self._progress)

    @cached_property
    def baseline(self) -> Baseline:
        if not os.path.lexists(self.root / BASELINE):
            return Baseline()
        from clonelint.baseline.caching import read

        return read(self.root / BASELINE, self.shown(BASELINE), self.store)

    def changed(self, path: str, buffer: bytes | None = None) -> None:
        """A source file or the baseline is now as on disk, or as in this buffer."""
        if path == BASELINE:
            self.__dict__.pop("baseline", None)
            return
        self.buffers.pop(path, None)
        if buffer is not None:
            self.buffers[path] = buffer
        self.store.forget(path)
        if self.exists(path) != (path in self.files):
            self.files = sorted({*self.files} ^ {path})
            for derived in ("modules", "islands"):
                self.__dict__.pop(derived, None)
            is_asked = path in self._found.named or (path.startswith(tuple(self._found.folders)) and not name_of(path))
            self.named = self.named | {path} if is_asked and self.exists(path) else self.named - {path}

    def ask_about(self, path: str) -> None:
        """From now on, as if that file alone had been given."""
        self.named, self.given, self.unlisted = frozenset([path]), {path: ""}, {}
        self._found = self._found._replace(named={path}, folders=[])

    def take_over(self, former: "Session") -> None:
        """What an earlier session of this project knew of the files that have not changed since."""
        then, now = former._found.signatures, self._found.signatures
        same = {path for path in now if now[path] == then.get(path) and path not in former.buffers}
        self.store.take_over(former.store, same - self.buffers.keys())

    def exists(self, path: str) -> bool:
        return path in self.buffers or (os.path.lexists(self.roots.absolute(path)) and not self._is_left_out(path))

    def _is_left_out(self, path: str) -> bool:
        """Whether it is a source file that the commit lacks."""
        if not self._found.is_tracked_only or path in self._found.sizes or not path.endswith(MODULE_SUFFIXES):
            return False
        return not name_of(path) and self._is_untracked(path)

    def absence(self, path: str) -> str | None:
        """Why a file that isn't there was not deleted, if it wasn't."""
        folders = [f"{folder}/" for folder in reversed(PurePosixPath(path).parents)][1:]
        if known := [self._found.absent[one] for one in (*folders, path) if one in self._found.absent]:
            return known[0]
        if name := name_of(path):
            flag = f"--upstream {f'{name}=' * (name != 'upstream')}FOLDER"
            return None if name in self.roots.upstreams else f"its upstream is not here (give {flag})"
        there = ["", *takewhile(self.exists, folders)]
        if not os.access(self.root / there[-1], os.X_OK):
            return "its folder can't be read"
        missing = folders[len(there) - 1 :]
        is_ignored = self.in_git and missing and git.is_ignored(self.root, missing[0])
        return "its folder, which git ignores, is not here" if is_ignored else None

    def relative(self, given: str | os.PathLike[str]) -> str:
        """The project's path for one that the user gave, which need not exist."""
        if name_of(os.fspath(given)):
            return os.fspath(given)
        if foreign := self.roots.in_upstream(path := real_path(given)):
            return foreign
        if not path.is_relative_to(self.root):
            raise ClonelintError(f"{os.fspath(given)}: not in the project at {self.root}")
        return path.relative_to(self.root).as_posix()

    def is_asked_about(self, path: str) -> bool:
        """Whether it is named, or would be if it could be listed or had not been deleted."""
        if path in self.named or path in self.unlisted:
            return True
        return path.startswith(tuple(self._found.folders)) and not self.exists(path)

    @property
    def is_all_named(self) -> bool:
        return "" in self._found.folders

    def shown(self, path: str) -> str:
        """As reports give it: from the current folder."""
        if (name := name_of(path)) and name not in self.roots.upstreams:
            return path
        try:
            return Path(os.path.relpath(self.roots.absolute(path))).as_posix()
        except ValueError:  # on another drive
            return Path(self.roots.absolute(path)).as_posix()

    def content(self, path: str) -> bytes:
        """Raises UnreadableError."""
        return self.buffers[path] if path in self.buffers else read_bytes(self.roots.absolute(path))

    def text(self, path: str) -> str:
        """With "\\n" for its line ends. Raises UnreadableError."""
        try:
            return code_of(path, self.content(path))
        except UnreadableError as error:
            raise UnreadableError(f"{self.shown(path)}: {error}") from error

    def notebook(self, path: str) -> "Notebook | None":
        """If the file is one, and can be read."""
        with suppress(UnreadableError):
            return notebook_of(self.content(path)) if path.endswith(NOTEBOOK) else None
        return None


@lru_cache(maxsize=1)
def _modules_in(root: Path) -> list[str]:
    """The modules of a work tree, less its upstreams'. flake8 opens a session for each file, and they share this."""
    return list(filterfalse(name_of, Session([root], cache=False).modules))
