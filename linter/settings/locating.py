"""Which project some paths belong to, and which settings hold there."""

import os
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from clonelint.models.errors import ClonelintError
from clonelint.settings import files
from clonelint.settings.scopes import Scopes

BASELINE = ".clonelint-baseline.yaml"


class Place(NamedTuple):
    root: Path
    scopes: Scopes
    folder: str  # that the run was started in, or else where its paths meet: "" or like "a/b/"
    in_git: bool
    marked: bool  # whether git, a baseline or a settings file says that the root is a project's


def real_path(given: str | os.PathLike[str]) -> Path:
    """Absolute, and through links. A link to a file keeps its own name, since that tells the file's language."""
    path = Path(given)
    if not os.fspath(given):
        raise ClonelintError("an empty string is not a path")
    if os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises where this says no)
        return Path(os.path.realpath(path))
    return Path(os.path.realpath(path.parent), path.name)


def locate(paths: Sequence[Path], flags: Mapping[str, Any], config: Path | None = None) -> Place:
    """`paths` are real paths. A `config` file governs all of the project."""
    here = Path.cwd()
    folders = {path if os.path.isdir(path) else path.parent for path in paths} or {here}  # noqa: PTH112
    try:
        common = Path(os.path.commonpath(folders))
    except ValueError as error:
        raise ClonelintError("the paths are on different drives, so they can't be one project") from error
    upwards = [common, *common.parents]
    root = _work_tree(upwards)
    in_git = root is not None
    root = root or next((folder for folder in upwards if (folder / BASELINE).exists()), None)

    if root:
        upwards = [root] if in_git else [root, *root.parents]
    file = files.read(config) if config else files.find(upwards)
    if file and not config:
        root = root or file.path.parent
    marked = root is not None
    if root is None:
        root = here if common.is_relative_to(here) and list(paths) != [common] else common
    start = (here if marked and here.is_relative_to(root) else common).relative_to(root)
    folder = "".join(f"{part}/" for part in start.parts)
    return Place(root, Scopes(root, file, flags, nested=not config), folder, in_git, marked)


def _work_tree(upwards: Sequence[Path]) -> Path | None:
    """The innermost, unless it has no baseline and that of one around it knows its files, as a superproject's may."""
    trees = [folder for folder in upwards if (folder / ".git").exists()]
    for tree in trees:
        if (tree / BASELINE).is_file():
            inside = re.escape(os.fsencode(trees[0].relative_to(tree).as_posix()))
            if tree == trees[0] or re.search(rb" ['\"]?%b/" % inside, (tree / BASELINE).read_bytes()):
                return tree
    return trees[0] if trees else None
