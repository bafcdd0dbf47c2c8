"""Asking git, in such a way that a repository's own configuration can't make it run or fetch anything.

Commands that compare the work tree are never used, since they would run the repository's filters.
"""

import hashlib
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from subprocess import PIPE, Popen
from typing import NamedTuple

from clonelint.models.errors import ClonelintError

_SAFE_CONFIGURATION = ("-c", "core.fsmonitor=false", "-c", f"core.hooksPath={os.devnull}")
_SAFE_ENVIRONMENT = {"GIT_ALLOW_PROTOCOL": "none", "GIT_NO_LAZY_FETCH": "1", "GIT_OPTIONAL_LOCKS": "0"}
# Git sets these for a hook, and they would hold for a submodule or its superproject too.
_OF_ONE_REPOSITORY = {"GIT_DIR", "GIT_COMMON_DIR", "GIT_INDEX_FILE", "GIT_OBJECT_DIRECTORY", "GIT_WORK_TREE"}
# These would change what the paths that we pass mean. Magit sets the first.
_ABOUT_PATHS = {"GIT_LITERAL_PATHSPECS", "GIT_GLOB_PATHSPECS", "GIT_NOGLOB_PATHSPECS", "GIT_ICASE_PATHSPECS"}


class GitError(ClonelintError):
    def __init__(self, message: str, status: int | None = None) -> None:
        super().__init__(message)
        self.status = status  # git's exit code, if it ran


class Listing(NamedTuple):
    """Paths from the root. A repository inside this one is listed as a folder, with "/" at its end."""

    tracked: list[str]
    untracked: list[str]  # and not ignored
    sparse: list[str]  # tracked, and left out of a sparse checkout


def run(root: Path, *arguments: str, feed: bytes = b"", is_top: bool = True) -> bytes:
    """`root` is the top of a work tree, or else some folder in one."""
    with _running(root, *arguments, is_top=is_top) as output:
        return output(feed)


@contextmanager
def _running(root: Path, *arguments: str, is_top: bool = True) -> Iterator[Callable[[bytes], bytes]]:
    """It yields a function that feeds the command and waits for its output."""
    if os.name == "nt":
        os.environ["NODEFAULTCURRENTDIRECTORYINEXEPATH"] = "1"  # or the scanned folder's git.exe would be the one run
    command = ["git", "-C", str(root), *["--work-tree=."] * is_top, *_SAFE_CONFIGURATION, *arguments]
    environment = {name: value for name, value in os.environ.items() if name not in _OF_ONE_REPOSITORY | _ABOUT_PATHS}
    if (index := os.environ.get("GIT_INDEX_FILE")) and Path(index).absolute().parent == root / ".git":
        environment["GIT_INDEX_FILE"] = str(Path(index).absolute())  # `git commit PATH` gives its hooks another index
    try:
        process = Popen(command, stdin=PIPE, stdout=PIPE, stderr=PIPE, env=environment | _SAFE_ENVIRONMENT)
    except OSError as error:
        raise GitError(f"can't run git: {error.strerror}") from error

    def output(feed: bytes) -> bytes:
        said, complaint = process.communicate(feed)
        if status := process.returncode:
            raise GitError(f"git {arguments[0]} failed: {complaint.decode(errors='replace').strip()}", status)
        return said

    with process:
        try:
            yield output
        finally:
            process.kill()


def ask(root: Path, *arguments: str) -> str:
    """For a command that exits 1 to say no, which gives "". Any other failure is git's own, and is raised."""
    try:
        return os.fsdecode(run(root, *arguments)).strip()
    except GitError as error:
        if error.status == 1:
            return ""
        raise


def list_files(root: Path, meanwhile: Callable[[list[str]], None] = lambda _: None) -> Listing:
    """Git walks the whole tree for the untracked files. `meanwhile` gets the tracked ones during that."""
    with _running(root, "ls-files", "-z", "--others", "--exclude-standard") as untracked:
        listing = list_tracked(root)
        meanwhile(listing.tracked)
        return listing._replace(untracked=_entries(untracked(b"")))


def list_tracked(root: Path) -> Listing:
    entries = _entries(run(root, "ls-files", "-z", "-t", "--stage"))
    start = entries[0].index("\t") + 1 if entries else 0  # a tag, a mode, an id and a stage come first
    tracked = [entry[start:] + "/" if entry[3] == "6" else entry[start:] for entry in entries]  # 160000: submodule
    return Listing(tracked, [], [path for path, entry in zip(tracked, entries, strict=True) if entry[0] == "S"])


def is_untracked(root: Path, path: str) -> bool:
    """Whether git neither tracks nor ignores a file that is there."""
    with suppress(GitError):
        listed = run(root, "ls-files", "-z", "--others", "--exclude-standard", "--", f":(literal){path}")
        return _entries(listed) == [path]
    return False


def _entries(output: bytes) -> list[str]:
    return os.fsdecode(output).split("\0")[:-1]


def is_ignored(root: Path, path: str) -> bool:
    try:
        return bool(run(root, "check-ignore", "-z", "--stdin", feed=os.fsencode(f"./{path}")))
    except GitError:  # which is how it says no
        return False


def blob_id(content: bytes, like: str) -> str:
    """The id that git gives this content in a repository whose ids are as long as `like`."""
    algorithm = "sha1" if len(like) == 40 else "sha256"
    return hashlib.new(algorithm, b"blob %d\0%b" % (len(content), content), usedforsecurity=False).hexdigest()
