"""A project: its root, settings and files, and whatever is derived from them."""

import hashlib
import os
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from clonelint import scheduling
from clonelint.cache import Cache
from clonelint.deriving import GENERATED, REFUSAL, Compute, Job, Outcome
from clonelint.digests import Digests
from clonelint.discovery import discover
from clonelint.locating import locate, real_path
from clonelint.models.errors import ClonelintError
from clonelint.reading import UnreadableError, decode, language_of, read_bytes
from clonelint.stamps import linter_stamp
from clonelint.threads import usable_cores

# Passes the finished jobs through, given their number.
Progress = Callable[[Iterator[tuple[Job, Outcome]], int], Iterable[tuple[Job, Outcome]]]

_RESULTS_A_WRITE = 1000  # so that a run which is killed keeps most of its work


class Wanted(NamedTuple):
    kind: str  # names the computation, and all that it depends on besides the file and the linter's own code
    paths: Iterable[str]
    compute: Compute  # a module-level function, or a partial of one: it may be sent to a worker


class Project:
    """All paths that it takes and gives are from `root`, with "/"."""

    def __init__(
        self,
        paths: Sequence[str | os.PathLike[str]] = (".",),
        *,
        flags: Mapping[str, Any] | None = None,
        config: Path | None = None,
        force_exclude: bool = False,
        cache: Path | bool = True,
        jobs: int | None = None,
        contents: Mapping[str, bytes] | None = None,
        progress: Progress | None = None,
    ) -> None:
        """The project around `paths`, which are as the user gave them.

        `flags` are settings that override the file's. `cache` may be its folder. `contents` stand in for some of the
        paths, which then need not exist.
        """
        contents = contents or {}
        for path in paths:
            if path not in contents and not os.path.lexists(path):
                raise ClonelintError(f"{os.fspath(path) or repr('')}: no such file or folder")
        real = [real_path(path) for path in paths]
        place = locate(real, flags or {}, config)
        found = discover(place, real, force_exclude)

        self.root, self.settings, self.in_git = place.root, place.settings, place.in_git
        self.files = sorted(found.sizes)  # every Java and Python file, be it generated or unreadable
        self.named = frozenset(found.named)  # those of them that are, or are under, the given paths
        self.is_whole = found.whole  # if not, the given paths are all that is known of it
        self.generated: set[str] = set()  # as far as files have been derived from
        self.unreadable: dict[str, str] = {}  # likewise, with the causes
        self.unlisted = {folder or ".": "the folder can't be listed" for folder in found.unlisted}

        self._sizes, self._jobs, self._progress = found.sizes, jobs or usable_cores(), progress
        self._contents = {os.path.realpath(path): content for path, content in contents.items()}
        self._cache_at = cache if isinstance(cache, Path) else cache and not found.tracks_cache
        self._cache_parent = place.root if place.marked else Path.cwd()
        self._signatures, self._folders = found.signatures, tuple(found.folders)
        self._results: dict[str, dict[str, bytes]] = defaultdict(dict)  # by kind, then path

    def relative(self, given: str | os.PathLike[str]) -> str:
        """The project's path for one that the user gave, which need not exist."""
        path = real_path(given)
        if not path.is_relative_to(self.root):
            raise ClonelintError(f"{os.fspath(given)}: not in the project at {self.root}")
        return path.relative_to(self.root).as_posix()

    def is_asked_about(self, path: str) -> bool:
        """Whether it is named, or would be if it could be listed or had not been deleted."""
        if path in self.named or path in self.unlisted:
            return True
        return path.startswith(self._folders) and not os.path.lexists(self._absolute(path))

    def shown(self, path: str) -> str:
        """As reports give it: from the current folder."""
        try:
            return Path(os.path.relpath(self.root / path)).as_posix()
        except ValueError:  # on another drive
            return (self.root / path).as_posix()

    def content(self, path: str) -> bytes:
        """Raises UnreadableError."""
        given = self._given_content(path)
        return read_bytes(self._absolute(path)) if given is None else given

    def text(self, path: str) -> str:
        """With "\\n" for its line ends. Raises UnreadableError."""
        try:
            return decode(self.content(path), language_of(path))
        except UnreadableError as error:
            raise UnreadableError(f"{self.shown(path)}: {error}") from error

    def derived(self, kind: str, paths: Iterable[str], compute: Compute) -> dict[str, bytes]:
        """What `compute` makes of each file, cached by content. Unreadable and generated files are left out."""
        return self.derive_all([Wanted(kind, paths, compute)])[0]

    def derive_all(self, wanted: Sequence[Wanted], in_passing: Sequence[Wanted] = ()) -> list[dict[str, bytes]]:
        """As `derived`, with one parse of each file for all kinds.

        What is wanted `in_passing` is computed only for files that get parsed anyway, and kept for a later call.
        """
        wanted = [want._replace(paths=list(want.paths)) for want in wanted]
        missing: dict[str, dict[str, Compute]] = defaultdict(dict)
        for kind, paths, compute in wanted:
            for path in self._recall(kind, paths):
                missing[path][kind] = compute
        for kind, paths, compute in in_passing:
            for path in missing.keys() & set(paths):
                missing[path][kind] = compute
        self._compute({path: missing[path] for path in self._recall(REFUSAL, missing)})

        for path, refusal in self._results[REFUSAL].items():
            if (cause := refusal.decode()) == GENERATED:
                self.generated.add(path)
            else:
                self.unreadable[path] = cause
        known = (self._results[want.kind] for want in wanted)
        return [{p: has[p] for p in want.paths if p in has} for want, has in zip(wanted, known, strict=True)]

    @cached_property
    def _cache(self) -> Cache:
        if isinstance(self._cache_at, Path):
            return Cache.at(self._cache_at)
        return Cache.in_project(self._cache_parent) if self._cache_at else Cache()

    @cached_property
    def _digests(self) -> Digests:
        signatures = self._signatures
        if self._contents:
            signatures = {path: known for path, known in signatures.items() if self._given_content(path) is None}
        return Digests(self._cache, self.root, signatures, self.content)

    def _absolute(self, path: str) -> str:
        return f"{self.root}/{path}"

    def _given_content(self, path: str) -> bytes | None:
        if self._contents and path in self.named:
            return self._contents.get(os.path.realpath(self.root / path))
        return None

    def _recall(self, kind: str, paths: Iterable[str]) -> list[str]:
        """Take what the cache has, and return the paths that are left."""
        results = self._results[kind]
        paths = [path for path in paths if path not in results]
        if paths and self._cache:
            prefix = _prefix(kind)
            keys = {path: prefix + digest.encode() for path in paths if (digest := self._digests.of(path))}
            self._digests.save()
            found = self._cache.get(list(keys.values()))
            results.update((path, found[key]) for path, key in keys.items() if key in found)
        return [path for path in paths if path not in results]

    def _compute(self, missing: Mapping[str, Mapping[str, Compute]]) -> None:
        if not missing:
            return
        paths = {self._absolute(path): path for path in missing}
        jobs = [Job(absolute, self._given_content(path), missing[path]) for absolute, path in paths.items()]
        finished = scheduling.run(jobs, [self._sizes.get(path, 0) for path in missing], self._jobs)
        unsaved: dict[bytes, bytes] = {}
        try:
            for job, (digest, results) in self._progress(finished, len(jobs)) if self._progress else finished:
                for kind, result in results.items():
                    self._results[kind][paths[job.path]] = result
                    if digest and self._cache:
                        unsaved[_prefix(kind) + digest.encode()] = result
                if len(unsaved) >= _RESULTS_A_WRITE:
                    self._cache.put(unsaved)
                    unsaved = {}
        finally:
            finished.close()
        self._cache.put(unsaved)


def _prefix(kind: str) -> bytes:
    return hashlib.sha256(linter_stamp() + kind.encode()).digest()[:8]
