"""Compiling the Java side, in the sandbox."""

import os
import shutil
import zipfile
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import NamedTuple

from clonelint.models.errors import ClonelintError
from clonelint.verify.layout import JavaFile
from clonelint.verify.sandbox import HARNESS, Access, Sandbox

JVM_FLAGS = (
    *("-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData", "-Xlog:disable", "-Xshare:auto"),
    *("-Dfile.encoding=UTF-8", "-Duser.language=en", "-Duser.country=US", "-Djava.awt.headless=true"),
)
_MOST_SECONDS = 1800


class CompileError(NamedTuple):
    line: int
    message: str
    is_fatal: bool = False  # to the whole file


class Build(NamedTuple):
    harness: Path
    class_path: list[Path]
    probes: list[tuple[Path, int]]  # each one's file and line
    errors: dict[Path, CompileError]  # the first of each file


def class_path_of(given: str | None) -> list[Path]:
    """As `java` reads it: `lib/*` is every jar there."""
    entries: list[Path] = []
    for entry in map(Path, filter(None, (given or "").strip().split(os.pathsep))):
        entries += sorted(entry.parent.glob("*.jar")) if entry.name == "*" else [entry]
    if given and not any(entry.exists() for entry in entries):
        raise ClonelintError(f"--classpath: {given}: no such file or folder")
    return [entry.resolve() for entry in entries if entry.exists()]  # a build tool lists folders that it never made


def build(
    files: Sequence[JavaFile],
    class_path: Sequence[Path],
    always: Collection[Path],
    jdk: Path,
    sandbox: Sandbox,
    folder: Path,
) -> Build:
    """A file is left out if the class path has its class, no older than itself, unless it is among `always`."""
    dates = _class_dates(files, class_path)
    compiled = [one for one in files if one.path in always or dates.get(one.path, 0) < one.path.stat().st_mtime]
    shutil.copytree(HARNESS, folder / "harness", ignore=shutil.ignore_patterns("*.py", "__pycache__", "Build.java"))
    (folder / "sources").mkdir()
    for number, file in enumerate(compiled):
        (copy := folder / "sources" / f"{number:06}").mkdir()
        (copy / file.path.name).write_text(file.text, encoding="utf-8", errors="replace")

    command = [str(jdk / "bin/java"), *JVM_FLAGS, "-Xmx1g", "-Xss16m", str(HARNESS / "Build.java"), str(folder)]
    joined = os.pathsep.join(map(str, class_path))
    done = sandbox.run([*command, joined], folder, Access([jdk, HARNESS], class_path), seconds=_MOST_SECONDS)
    if done.returncode:
        raise ClonelintError(f"the Java compiler failed: {done.stderr.strip().splitlines()[0] if done.stderr else ''}")

    probes: list[tuple[Path, int]] = []
    errors: dict[Path, CompileError] = {}
    for kind, index, *rest in (row.split("\t", 3) for row in done.stdout.split("\n") if "\t" in row):
        path = compiled[int(index)].path
        if kind == "probe":
            probes.append((path, int(rest[0])))
        elif kind == "error":
            errors.setdefault(path, CompileError(int(rest[0]), rest[1]))
        elif kind == "dropped":
            errors[path] = errors[path]._replace(is_fatal=True)
    return Build(folder / "harness", [folder / "classes", *class_path, *_resources(files)], probes, errors)


def _resources(files: Sequence[JavaFile]) -> list[Path]:
    """Beside the sources, or where Maven and Gradle keep them."""
    roots = sorted({file.root for file in files})
    folders = [folder for root in roots for folder in (root, root.with_name("resources") if root.name else root)]
    return [folder for folder in dict.fromkeys(folders) if folder.is_dir() and not folder.is_symlink()]


def _class_dates(files: Sequence[JavaFile], class_path: Sequence[Path]) -> dict[Path, float]:
    """When each file's class was built, if the class path has it."""
    entries = {"/".join([*file.package, f"{file.path.stem}.class"]): file.path for file in files}
    dates: dict[Path, float] = {}
    for place in reversed(class_path):
        if place.is_dir():
            dates |= {path: (place / name).stat().st_mtime for name, path in entries.items() if (place / name).exists()}
        elif zipfile.is_zipfile(place):
            with zipfile.ZipFile(place) as jar:
                dates |= {entries[name]: place.stat().st_mtime for name in jar.namelist() if name in entries}
    return dates
