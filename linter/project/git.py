"""Asking git, in such a way that a repository's own configuration can't make it run or fetch anything.

Commands that compare the work tree are never used, since they would run the repository's filters.
"""

import hashlib
import os
import subprocess
from pathlib import Path
from typing import NamedTuple

from clonelint.models.errors import ClonelintError

_SAFE_CONFIGURATION = ("-c", "core.fsmonitor=false", "-c", f"core.hooksPath={os.devnull}")
_SAFE_ENVIRONMENT = {"GIT_ALLOW_PROTOCOL": "none", "GIT_NO_LAZY_FETCH": "1", "GIT_OPTIONAL_LOCKS": "0"}


class GitError(ClonelintError):
    pass


class Listing(NamedTuple):
    """Paths from the root. A repository inside this one is listed as a folder, with "/" at its end."""

    tracked: list[str]
    untracked: list[str]  # and not ignored


def run(root: Path, *arguments: str, feed: bytes = b"") -> bytes:
    if os.name == "nt":
        os.environ["NODEFAULTCURRENTDIRECTORYINEXEPATH"] = "1"  # or the scanned folder's git.exe would be the one run
    command = ["git", "-C", str(root), "--work-tree=.", *_SAFE_CONFIGURATION, *arguments]
    try:
        done = subprocess.run(command, input=feed, capture_output=True, env=os.environ | _SAFE_ENVIRONMENT, check=False)
    except OSError as error:
        raise GitError(f"can't run git: {error.strerror}") from error
    if done.returncode:
        raise GitError(f"git {arguments[0]} failed: {done.stderr.decode(errors='replace').strip()}")
    return done.stdout


def list_files(root: Path) -> Listing:
    listing = Listing([], [])
    output = run(root, "ls-files", "-z", "-t", "--stage", "--others", "--exclude-standard")
    for entry in os.fsdecode(output).split("\0")[:-1]:
        if entry[0] == "?":
            listing.untracked.append(entry[2:])
        else:
            listing.tracked.append(entry.partition("\t")[2] + "/" * entry.startswith("160000", 2))
    return listing


def blob_id(content: bytes, like: str) -> str:
    """The id that git gives this content in a repository whose ids are as long as `like`."""
    algorithm = "sha1" if len(like) == 40 else "sha256"
    return hashlib.new(algorithm, b"blob %d\0%b" % (len(content), content), usedforsecurity=False).hexdigest()
