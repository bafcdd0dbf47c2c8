"""Pinned public repositories: the manifests that list them, and their files out of a folder of git clones."""

import csv
import re
import subprocess
from collections.abc import Callable, Iterator, Mapping
from functools import cached_property, lru_cache
from pathlib import Path
from typing import NamedTuple

from clonelint.languages import SUFFIXES
from clonelint.models.errors import ClonelintError
from clonelint.models.syntax.outline import LanguageName

MANIFESTS = Path(__file__).parent.parent / "manifests"
SPLITS = ("train", "valid", "test")

NOT_LIBRARY_CODE = re.compile(
    r"(^|/)(tests?|testing|it|jmh|benchmarks?|_?vendor(ed)?|third_?party|extern|migrations"
    r"|generated|gen|examples?|docs?|resources|testdata|[a-zA-Z]*Tests?)/"
    r"|(^|/)(test_[^/]*|[^/]*_tests?|tests?|conftest|[^/]*_pb2[^/]*)\.py$|(Tests?|IT|TestCase)\.java$"
)
_REPOSITORY = re.compile(r"\w[\w.-]*/[\w.-]+")
_COMMIT = re.compile(r"[0-9a-f]{40}")


class Project(NamedTuple):
    """The files of one language under one folder of a GitHub repository, at one commit."""

    repo: str  # owner/name
    commit: str
    language: LanguageName
    split: str = "train"
    root: str = "."

    @property
    def folder_name(self) -> str:
        return self.repo.replace("/", "+")


def read_manifest(path: Path) -> list[Project]:
    """A tab-separated table with the columns repo, commit, language and split, and optionally root."""
    try:
        rows = list(csv.DictReader(path.read_text(encoding="utf-8-sig").splitlines(), delimiter="\t", restval=""))
    except (OSError, UnicodeError, csv.Error) as error:
        raise ClonelintError(f"{path}: can't read the manifest: {error}") from error
    if not rows:
        raise ClonelintError(f"{path}: the manifest lists no project")
    checks: dict[str, Callable[[str], object]] = {
        "repo": _REPOSITORY.fullmatch,
        "commit": _COMMIT.fullmatch,
        "language": set(SUFFIXES.values()).__contains__,
        "split": SPLITS.__contains__,
    }
    for line, row in enumerate(rows, start=2):
        for column, is_valid in checks.items():
            if not is_valid(row.get(column, "")):
                raise ClonelintError(f"{path}:{line}: bad {column}: {row.get(column, '')!r}")
    return [Project(row["repo"], row["commit"], row["language"], row["split"], row.get("root") or ".") for row in rows]


def clone(project: Project, clones: Path, host: str = "https://github.com") -> None:
    """Fetch the pinned commit alone into `clones/owner+name`, unless it is there."""
    folder = git_folder(project, clones)
    if not folder.exists():
        _git(project, Path(), "init", "--quiet", "--bare", str(folder))
    try:
        _git(project, folder, "cat-file", "-e", project.commit)
    except ClonelintError:
        _git(project, folder, "fetch", "--quiet", "--depth=1", "--", f"{host}/{project.repo}", project.commit)


def files_of(
    project: Project, clones: Path, choose: Callable[[list[str]], list[str]] = sorted
) -> Iterator[tuple[str, bytes]]:
    """Each source file's path from the project's root, and its content. `choose` picks and orders the paths."""
    folder = git_folder(project, clones)
    if not folder.is_dir():
        raise ClonelintError(f"{folder}: no clone of {project.repo}")
    blobs, command = _blobs(project, folder), ["git", "-C", str(folder), "cat-file", "--batch"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as cat:
        for path in choose(list(blobs)):
            if (content := _content(cat, blobs[path])) is not None:
                yield path, content


class Texts(Mapping[str, str]):
    """A project's source files by path, each read from its clone when it is asked for."""

    def __init__(self, project: Project, clones: Path) -> None:
        self._project, self._folder = project, git_folder(project, clones)
        if not self._folder.is_dir():
            raise ClonelintError(f"{self._folder}: no clone of {project.repo}")

    @cached_property
    def _blobs(self) -> dict[str, str]:
        return _blobs(self._project, self._folder)

    def __len__(self) -> int:
        return len(self._blobs)

    def __iter__(self) -> Iterator[str]:
        return iter(self._blobs)

    def __getitem__(self, path: str) -> str:
        return _text(_reader(self._folder), self._blobs[path])

    def read(self, path: str) -> str:
        """One file, without the cost of listing all."""
        if text := _text(_reader(self._folder), f"{self._project.commit}:{path}"):
            return text
        raise ClonelintError(f"{self._project.repo} at {self._project.commit[:9]}: the clone lacks {path}")


@lru_cache(maxsize=1)
def _reader(folder: Path) -> "subprocess.Popen[bytes]":
    """It ends when it is dropped, since that closes its input."""
    command = ["git", "-C", str(folder), "cat-file", "--batch"]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)


def _content(cat: "subprocess.Popen[bytes]", name: str) -> bytes | None:
    assert cat.stdin and cat.stdout
    cat.stdin.write(f"{name}\n".encode())
    cat.stdin.flush()
    size = cat.stdout.readline().split()[-1]
    return None if size == b"missing" else cat.stdout.read(int(size) + 1)[:-1]


def _text(cat: "subprocess.Popen[bytes]", name: str) -> str:
    return (_content(cat, name) or b"").decode("utf-8-sig", "replace").replace("\r\n", "\n")


def _blobs(project: Project, folder: Path) -> dict[str, str]:
    """The object of each source file, by its path."""
    listing = _git(project, folder, "ls-tree", "-r", "-z", f"{project.commit}:{project.root.removeprefix('.')}")
    suffixes = tuple(suffix for suffix, language in SUFFIXES.items() if language == project.language)
    entries = (entry.split("\t", 1) for entry in listing.split("\0") if entry.startswith("100"))
    return {path: meta.split()[2] for meta, path in entries if path.endswith(suffixes)}


def library_paths(paths: list[str]) -> list[str]:
    """Without tests, examples and vendored code."""
    return sorted(path for path in paths if not NOT_LIBRARY_CODE.search(path))


def git_folder(project: Project, clones: Path) -> Path:
    """A clone is `clones/owner+name`, or a bare `repo` folder in it."""
    folder = clones / project.folder_name
    return folder / "repo" if (folder / "repo" / "HEAD").exists() else folder


def _git(project: Project, folder: Path, *arguments: str) -> str:
    try:
        done = subprocess.run(["git", "-C", str(folder), *arguments], capture_output=True, check=False)
    except OSError as error:
        raise ClonelintError(f"can't run git: {error}") from error
    if done.returncode:
        cause = done.stderr.decode(errors="replace").strip()
        raise ClonelintError(f"{project.repo} at {project.commit[:9]}: git {arguments[0]} failed: {cause}")
    return done.stdout.decode(errors="replace")
