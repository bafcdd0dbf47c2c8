"""Real commits that made a function's body agree with its name. manifests/fixes.tsv lists them, model-labelled."""

import csv
from collections.abc import Iterator
from functools import cache
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from clonelint.models.errors import ClonelintError
from clonelint.models.syntax.outline import LanguageName
from clonelint.train.data.records import read_records, write_records
from clonelint.train.data.repositories import MANIFESTS, Project, files_of

FILE = "fixes.jsonl.gz"


class Fix(NamedTuple):
    project: str  # as "owner+name"
    language: LanguageName
    before: str  # the whole file
    after: str
    last_line: int  # of the function
    fixed_last_line: int


def projects() -> list[Project]:
    return [project for row in _rows() for project in _versions(row)]


def extract(clones: Path, data: Path) -> None:
    if not (data / FILE).exists():
        write_records(data / FILE, (_fix(row, clones)._asdict() for row in _rows()))


def read_fixes(data: Path) -> Iterator[Fix]:
    for record in read_records(data / FILE, ("project", "language", "before", "after")):
        yield Fix(*(record[field] for field in Fix._fields))


@cache
def latent_slips() -> dict[tuple[str, int], str]:
    """Slips that the corpus still holds: the word that is out of place, by the function's file and line."""
    return {(f"{row['repo'].replace('/', '+')}/{row['path']}", int(row["line"])): row["word"] for row in _rows("slips")}


def _rows(manifest: str = "fixes") -> list[dict[str, str]]:
    return list(
        csv.DictReader((MANIFESTS / f"{manifest}.tsv").read_text(encoding="utf-8").splitlines(), delimiter="\t")
    )


def _versions(row: dict[str, str]) -> list[Project]:
    folder = str(PurePosixPath(row["path"]).parent)
    return [Project(row["repo"], row[commit], row["language"], root=folder) for commit in ("parent", "commit")]


def _fix(row: dict[str, str], clones: Path) -> Fix:
    name, (before, after) = PurePosixPath(row["path"]).name, _versions(row)

    def text(version: Project) -> str:
        for _, content in files_of(version, clones, lambda paths: [path for path in paths if path == name]):
            return content.decode("utf-8-sig", "replace").replace("\r\n", "\n")
        raise ClonelintError(f"{version.repo} at {version.commit[:9]}: the clone lacks {row['path']}")

    lines = int(row["last_line"]), int(row["fixed_last_line"])
    return Fix(before.folder_name, row["language"], text(before), text(after), *lines)
