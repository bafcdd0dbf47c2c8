"""Which project some paths belong to, and which settings hold there."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from clonelint.models.errors import ClonelintError
from clonelint.settings import files
from clonelint.settings.values import Origin, Settings, with_values

BASELINE = ".clonelint-baseline.yaml"


class Place(NamedTuple):
    root: Path
    settings: Settings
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
    """`paths` are real paths. Settings are looked for from the current folder up, if that is in the project."""
    here = Path.cwd()
    folders = {path if os.path.isdir(path) else path.parent for path in paths} or {here}  # noqa: PTH112
    try:
        common = Path(os.path.commonpath(folders))
    except ValueError as error:
        raise ClonelintError("the paths are on different drives, so they can't be one project") from error
    upwards = [common, *common.parents]
    root = next((folder for folder in upwards if (folder / ".git").exists()), None)
    in_git = root is not None
    root = root or next((folder for folder in upwards if (folder / BASELINE).exists()), None)

    if root:
        start = here if here.is_relative_to(root) else common
        upwards = [folder for folder in (start, *start.parents) if not in_git or folder.is_relative_to(root)]
    file = files.read(config) if config else files.find(upwards)
    if file and not config and not (root and file.path.is_relative_to(root)):
        root = root or file.path.parent
    marked = root is not None
    if root is None:
        root = here if common.is_relative_to(here) and list(paths) != [common] else common

    settings = Settings()
    if file:
        inside = not config and file.path.is_relative_to(root)
        folder = "".join(f"{part}/" for part in file.path.parent.relative_to(root).parts) if inside else ""
        settings = with_values(settings, file.values, Origin(file.path, folder))
    return Place(root, with_values(settings, flags, Origin()), in_git, marked)
