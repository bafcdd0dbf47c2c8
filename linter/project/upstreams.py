"""Read-only code outside the project that holds the other side of its pairs.

The path of such a file is `<NAME>/` and then its path in its own repository, so the baseline holds nothing of this
machine. Only a flag or the clone's own git configuration says where that is: nothing that is committed can.
"""

import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from clonelint.models.errors import ClonelintError
from clonelint.project import git

_NAMED = re.compile(r"(?:([A-Za-z0-9][\w.-]*)=)?(.+)", re.DOTALL | re.ASCII)
_PREFIX = re.compile(r"<([\w.-]+)>/", re.ASCII)


class Upstream(NamedTuple):
    name: str
    top: Path  # that its paths are from: its work tree's, if it has one of its own
    folder: Path  # at or under that: where clones are looked for
    in_git: bool

    @property
    def prefix(self) -> str:
        return f"<{self.name}>/"


class Roots:
    """Where the paths of a project and of its upstreams lie."""

    def __init__(self, root: Path, in_git: bool, flags: Sequence[str] = (), configured: bool = True) -> None:
        """A flag replaces the configured upstream of its name. One that is configured and not there is just absent."""
        self.root, self.flags, self.upstreams = root, tuple(flags), dict[str, Upstream]()
        for name, folder in map(_parsed, _configured(root) if in_git and configured else ()):
            if found := _located(root, folder):
                self._add(name, found)
        names = [name for name, _ in map(_parsed, flags)]
        for name, folder in map(_parsed, flags):
            if names.count(name) > 1:
                raise ClonelintError(f"--upstream: two are called `{name}`; give each a name, as NAME=FOLDER")
            if not folder.is_dir():
                raise ClonelintError(f"--upstream: {folder}: no such folder")
            self._add(name, folder)

    def absolute(self, path: str) -> str:
        if (name := name_of(path)) in self.upstreams:
            return f"{self.upstreams[name].top}/{path.partition('/')[2]}"
        return f"{self.root}/{path}"

    def in_upstream(self, real: Path) -> str | None:
        """The path of a file or folder that lies in one."""
        for upstream in self.upstreams.values():
            if real.is_relative_to(upstream.top):
                return upstream.prefix + real.relative_to(upstream.top).as_posix()
        return None

    def _add(self, name: str, folder: Path) -> None:
        folder = folder.resolve()
        if self.root.is_relative_to(folder):
            raise ClonelintError(f"the upstream {folder} holds the project itself; name the other side's folder")
        tree = next((one for one in (folder, *folder.parents) if (one / ".git").exists()), None)
        own_tree = tree if tree and not self.root.is_relative_to(tree) else None
        self.upstreams[name] = Upstream(name, own_tree or folder, folder, own_tree is not None)


def name_of(path: str) -> str:
    """Of the upstream that a path is in, or ""."""
    return found[1] if path[:1] == "<" and (found := _PREFIX.match(path)) else ""


def _parsed(given: str) -> tuple[str, Path]:
    if not (found := _NAMED.fullmatch(given)):
        raise ClonelintError("an upstream is FOLDER or NAME=FOLDER, and can't be empty")
    return found[1] or "upstream", Path(os.path.expanduser(found[2]))  # noqa: PTH111 (Path's raises for an unknown user)


def _configured(root: Path) -> list[str]:
    """In the clone's or the work tree's own configuration, and in the files that those include."""
    try:
        fields = git.ask(root, "config", "--show-scope", "--null", "--get-all", "clonelint.upstream").split("\0")
    except git.GitError:  # listing the project names the cause
        return []
    return [value for scope, value in zip(fields[::2], fields[1::2], strict=False) if scope in ("local", "worktree")]


def _located(root: Path, folder: Path) -> Path | None:
    """A configured folder. A linked work tree shares the configuration of the main one, so it may be from there."""
    if not (root / folder).is_dir() and (root / ".git").is_file():
        root = (root / git.ask(root, "rev-parse", "--git-common-dir")).parent
    return root / folder if (root / folder).is_dir() else None
