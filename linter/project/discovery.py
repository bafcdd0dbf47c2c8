"""Which files make up a project, and which of them the user asked about."""

import os
import stat
from collections.abc import Callable, Container, Iterable, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from clonelint.languages import MODULE_SUFFIXES, SOURCE_SUFFIXES
from clonelint.project import git
from clonelint.project.reading import UnreadableError, holds_script
from clonelint.project.results.cache import FOLDER as CACHE_FOLDER
from clonelint.project.results.digests import settled_before, signature_of
from clonelint.project.upstreams import Roots, Upstream
from clonelint.project.walking import is_tool_folder, walk
from clonelint.settings.locating import BASELINE, Place
from clonelint.settings.scopes import folder_of

_Status = tuple[int, int | None]  # a file's size and signature
_NO_FILES = stat.S_IFLNK, stat.S_IFDIR


class Found(NamedTuple):
    """Paths are from the root, with "/"."""

    sizes: dict[str, int]  # of every source file of the project
    signatures: dict[str, int]  # of those whose status can vouch for their content
    named: set[str]
    folders: list[str]  # among the given paths, each "" or like "a/b/"
    unlisted: list[str]  # folders among the given paths that can't be read
    whole: bool  # whether the project was searched beyond the given paths
    tracks_cache: bool
    absent: dict[str, str]  # files, and folders like "a/b/", that git knows and has not checked out; with the cause
    given: dict[str, str]  # the files among the given paths, each with why it is skipped, or with ""
    git_error: str  # if git refused to list the project
    is_tracked_only: bool  # whether the untracked files were left out, unless they were named


def discover(
    place: Place,
    roots: Roots,
    paths: Sequence[Path],
    force_exclude: bool,
    alone: bool,
    unsaved: Container[Path],
    for_commit: bool = False,
    for_baseline: bool = False,
) -> Found:
    """`paths` are real paths under the root. With `alone`, nothing else is looked at. The `unsaved` are source.

    `for_commit` leaves out the untracked files, if the baseline is tracked: a clone of the commit will lack them.
    `for_baseline` takes the root for a project's, as the baseline that is about to be written there will.
    """
    nested = tuple(
        _relative(one.top, place.root) for one in roots.upstreams.values() if one.top.is_relative_to(place.root)
    )

    def excludes(path: str, top: str = "") -> bool:
        return path.startswith(nested) or place.scopes.excludes(path, top)

    finder = _Finder(place.root, excludes if nested else place.scopes.excludes)
    listing, git_error, is_tracked_only = None, "", False
    if place.in_git and not alone:
        try:
            listing = git.list_tracked(place.root) if for_commit else None
            is_tracked_only = listing is not None and BASELINE in listing.tracked
            listing = listing if is_tracked_only else git.list_files(place.root, finder.look_ahead)
        except git.GitError as error:  # git is missing, or distrusts the folder's owner: a walk comes close
            git_error = str(error) if error.status else ""
    whole = not alone and (place.in_git or for_baseline or (place.root / BASELINE).exists())
    asked = {path: _relative(path, place.root) for path in paths}
    if whole:
        everything = list(finder.expanded(listing, "") if listing else walk(place.root, ""))
        place.scopes.expect(everything, [*asked.values(), f"{place.folder}."])
        finder.add(everything)
    listed = list(finder.sizes)

    named: set[str] = set()
    folders, given = [], {}
    for path, relative in asked.items():
        if (folder := relative) == folder_of(relative):
            if force_exclude and folder and finder.is_excluded(folder):
                continue
            folders.append(folder)
            under = [file for file in listed if file.startswith(folder)]
            if not under and not (whole and (force_exclude or not folder)):  # outside git, or git ignores it
                under = finder.add(walk(place.root, folder), folder)
            named.update(under)
        elif force_exclude and finder.is_excluded(relative):
            given[relative] = "it is excluded"
        elif path not in unsaved and (cause := _why_no_source(path)):
            given[relative] = cause
        else:
            named.add(relative := finder.add_named(path))
            given[relative] = ""
    for upstream in roots.upstreams.values():
        finder.join(upstream, place.scopes.excludes)
    unlisted = [folder for folder in finder.unlisted if folder.startswith(tuple(folders))]
    tracks_cache = listing is not None and f"\0{CACHE_FOLDER}" in "\0".join(["", *listing.tracked])
    return Found(
        finder.sizes,
        finder.signatures,
        named,
        folders,
        unlisted,
        whole,
        tracks_cache,
        finder.absent,
        given,
        git_error,
        is_tracked_only,
    )


def _relative(path: Path, root: Path) -> str:
    """A folder is "" or like "a/b/"."""
    relative = path.relative_to(root).as_posix()
    return f"{relative}/".removeprefix("./") if os.path.isdir(path) else relative  # noqa: PTH112 (Path.is_dir may raise)


def _why_no_source(path: Path) -> str:
    try:
        is_source = path.name.endswith(SOURCE_SUFFIXES) or holds_script(path)
    except UnreadableError as error:
        return str(error)
    return "" if is_source else "it is no Java or Python file, notebook or Python script"


class _Finder:
    def __init__(self, root: Path, excludes: Callable[..., bool]) -> None:
        self.sizes: dict[str, int] = {}
        self.signatures: dict[str, int] = {}
        self.unlisted: set[str] = set()
        self.absent: dict[str, str] = {}
        self._root, self._excludes = root, excludes
        self._in_tool_folder = cache(self._in_tool_folder_uncached)
        self._links: dict[str, str] = {}
        self._prefix, self._settled = f"{root}/", settled_before()
        self._statuses: dict[str, _Status | None] = {}

    def expanded(self, listing: git.Listing, top: str) -> Iterable[str]:
        """Git doesn't look into the repositories inside a repository."""
        self.absent.update((top + path, "it is outside the sparse checkout") for path in listing.sparse)
        for path in (top + path for path in (*listing.tracked, *listing.untracked)):
            if not path.endswith("/"):
                yield path
            elif not self.is_excluded(path):
                yield from self._repository(path)

    def _repository(self, folder: str) -> Iterable[str]:
        if not os.path.lexists(self._root / folder / ".git"):
            self.absent.setdefault(folder, "its submodule is not checked out")
        else:
            with suppress(git.GitError):
                return self.expanded(git.list_files(self._root / folder), folder)
        return walk(self._root, folder) if (self._root / folder).is_dir() else ()

    def join(self, upstream: Upstream, excludes: Callable[[str], bool]) -> None:
        """Add its files. The project's own settings say which are excluded."""
        prefix, folder = upstream.prefix, _relative(upstream.folder, upstream.top)
        other, listed = _Finder(upstream.top, lambda path, _="": excludes(prefix + path)), walk(upstream.top, folder)
        with suppress(git.GitError):
            listed = iter(other.expanded(git.list_files(upstream.top), "")) if upstream.in_git else listed
        if not (sources := [path for path in listed if path.startswith(folder) and path.endswith(MODULE_SUFFIXES)]):
            self.absent[prefix] = "the upstream's folder holds no Java or Python file"
        other.add(sources, folder)
        self.sizes.update((prefix + path, size) for path, size in other.sizes.items())
        self.signatures.update((prefix + path, signature) for path, signature in other.signatures.items())
        self.absent.update((prefix + path, cause) for path, cause in other.absent.items())

    def is_excluded(self, path: str) -> bool:
        return self._in_tool_folder(path.rpartition("/")[0], "") or self._excludes(path)

    def look_ahead(self, listed: Iterable[str]) -> None:
        """Ask the disk now what `add` will need to know."""
        self._statuses = {path: self._status(path) for path in listed if self._may_be_source(path, "")}

    def add(self, listed: Iterable[str], top: str = "") -> list[str]:
        """Those that are source files and not excluded. What excludes `top` as a whole doesn't count."""
        added, statuses, bare_top = [], self._statuses, top.rstrip("/")
        for path in listed:
            if path in statuses or self._may_be_source(path, bare_top):
                if not self._excludes(path, top) and (status := statuses.get(path) or self._status(path)):
                    self.sizes[path], signature = status
                    if signature:
                        self.signatures[path] = signature
                    added.append(path)
            elif (not path or path[-1] == "/") and not self._excludes(path, top):
                self.unlisted.add(path)
        return added

    def _may_be_source(self, path: str, top: str) -> bool:
        return path.endswith(SOURCE_SUFFIXES) and not self._in_tool_folder(path.rpartition("/")[0], top)

    def _status(self, path: str) -> _Status | None:
        """None for a link, and for what is deleted but still in git's index."""
        try:
            status = os.lstat(self._prefix + path)
        except (FileNotFoundError, NotADirectoryError):
            return None
        except OSError:
            return 0, None  # reading it will name the cause
        is_file = stat.S_IFMT(status.st_mode) not in _NO_FILES
        return (status.st_size, signature_of(status, self._settled)) if is_file else None

    def add_named(self, path: Path) -> str:
        """A link stands for its target if that is a source file under the root, so that no file counts twice."""
        target = Path(os.path.realpath(path))
        if target.is_relative_to(self._root) and target.suffix in SOURCE_SUFFIXES and os.path.exists(target):  # noqa: PTH110
            path = target
        relative = self._links.setdefault(str(target), path.relative_to(self._root).as_posix())
        self.sizes.setdefault(relative, 0)
        with suppress(OSError):
            self.sizes[relative] = path.stat().st_size
        return relative

    def _in_tool_folder_uncached(self, folder: str, top: str) -> bool:
        if len(folder) <= len(top):
            return False
        return self._in_tool_folder(folder.rpartition("/")[0], top) or is_tool_folder(self._root, folder)
