"""Listing a folder without git's help, and telling the folders that tools make from those that people write."""

import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec

_TOOL_FOLDERS = frozenset(
    {".git", ".hg", ".svn", ".bzr", ".venv", ".tox", ".nox", ".eggs", ".direnv", ".pixi", ".gradle", ".idea"}
    | {".clonelint_cache", ".mypy_cache", ".pytest_cache", ".ruff_cache", ".ipynb_checkpoints"}
    | {"__pycache__", "__pypackages__", "node_modules", "site-packages"}
)
# Packages have these names too. They are a tool's only at the root or beside a build file.
_OUTPUT_FOLDERS = frozenset({"build", "_build", "dist", "target", "venv"})
_BUILD_FILES = ("pom.xml", "build.gradle", "build.gradle.kts", "build.xml", "pyproject.toml", "setup.py")

_Ignores = tuple[tuple[str, "GitIgnoreSpec"], ...]  # each .gitignore with its folder, the innermost first


def is_tool_folder(root: Path, folder: str) -> bool:
    """`folder` is from the root, with no "/" at its end."""
    parent, _, name = folder.rpartition("/")
    if name in _TOOL_FOLDERS or os.access(f"{root}/{folder}/pyvenv.cfg", os.F_OK):
        return True
    if name not in _OUTPUT_FOLDERS:
        return False
    beside_build_file = any(os.access(root / parent / file, os.F_OK) for file in _BUILD_FILES)
    return (not parent or beside_build_file) and not _is_package(root / folder)


def walk(root: Path, top: str) -> Iterator[str]:
    """The files under `top`, which is "" or like "a/b/", that no .gitignore from there down ignores.

    Links are not followed. A folder that can't be listed is yielded itself, with its "/".
    """
    stack: list[tuple[str, _Ignores]] = [(top, ())]
    while stack:
        folder, ignores = stack.pop()
        try:
            with os.scandir(root / folder) as listing:
                entries = list(listing)
        except OSError:
            yield folder
            continue
        if any(entry.name == ".gitignore" and entry.is_file(follow_symlinks=False) for entry in entries):
            ignores = ((folder, _read_ignores(root / folder / ".gitignore")), *ignores)
        for entry in entries:
            path = folder + entry.name
            if not entry.is_dir(follow_symlinks=False):
                if not (ignores and _is_ignored(path, ignores)):
                    yield path
            elif not is_tool_folder(root, path) and not _is_ignored(f"{path}/", ignores):
                stack.append((f"{path}/", ignores))


def _is_package(folder: Path) -> bool:
    try:
        if (folder / "__init__.py").exists():
            return True
        for java in folder.glob("*.java"):
            if java.is_file():
                with java.open("rb") as file:
                    return bool(re.search(rb"package\s+([\w.]+\.)?%b\s*;" % folder.name.encode(), file.read(8192)))
    except OSError:
        pass
    return False


def _read_ignores(file: Path) -> "GitIgnoreSpec":
    """As git does, pass over a line that is no pattern and a file that can't be read."""
    from pathspec import GitIgnoreSpec

    def is_pattern(line: str) -> bool:
        try:
            GitIgnoreSpec.from_lines([line])
        except (ValueError, re.error):
            return False
        return True

    try:
        lines = file.read_text(encoding="utf-8-sig", errors="surrogateescape").split("\n")
    except OSError:
        lines = []
    return GitIgnoreSpec.from_lines(filter(is_pattern, lines))


def _is_ignored(path: str, ignores: _Ignores) -> bool:
    verdicts = (spec.check_file(path.removeprefix(folder)).include for folder, spec in ignores)
    return next((verdict for verdict in verdicts if verdict is not None), False)
