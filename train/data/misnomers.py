"""What `train misnomers` reads: whole projects, real renames, and alarms that were read.

misnomers/PROJECT.jsonl.gz  the library code of a project of manifests/misnomers.tsv
renames.jsonl.gz            each function of manifests/renames.tsv, in its file as it was before the rename
"""

import csv
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from clonelint.models.errors import ClonelintError
from clonelint.train.data.corpus import SourceFile, is_handwritten, source_file
from clonelint.train.data.records import read_records, write_records
from clonelint.train.data.repositories import MANIFESTS, Project, files_of, library_paths, read_manifest

FOLDER, RENAMES = "misnomers", "renames.jsonl.gz"
CHARACTERS_A_PROJECT = 6_000_000  # files are taken in order, so that a class's supertypes are mostly there too


class Rename(NamedTuple):
    file: SourceFile  # its path starts with the project, as "owner+name"
    line: int
    new_name: str


def projects() -> list[Project]:
    return [*read_manifest(MANIFESTS / "misnomers.tsv"), *map(_before, _rows("renames"))]


def extract(clones: Path, data: Path) -> None:
    for project in read_manifest(MANIFESTS / "misnomers.tsv"):
        if not (part := data / FOLDER / f"{project.folder_name}.jsonl.gz").exists():
            write_records(part, (file._asdict() for file in _library_code(project, clones)))
    if not (data / RENAMES).exists():
        write_records(data / RENAMES, (_rename(row, clones) for row in _rows("renames")))


def project_files(data: Path) -> list[Path]:
    if parts := sorted((data / FOLDER).glob("*.jsonl.gz")):
        return parts
    raise ClonelintError(f"{data / FOLDER}: no data here; `clonelint train data --only misnomers` builds it")


def read_project(part: Path) -> list[SourceFile]:
    return [SourceFile(one["path"], one["language"], one["text"]) for one in read_records(part, SourceFile._fields)]


def read_renames(data: Path) -> Iterator[Rename]:
    for one in read_records(data / RENAMES, (*SourceFile._fields, "new_name")):
        yield Rename(SourceFile(one["path"], one["language"], one["text"]), one["line"], one["new_name"])


def read_labels() -> dict[tuple[str, int], bool]:
    """The alarms that were read, by file and line: whether the name is wrong. They are model-labelled."""
    return {
        (f"{row['repo'].replace('/', '+')}/{row['path']}", int(row["line"])): row["label"] == "wrong"
        for row in _rows("misnomer_alarms")
    }


def _library_code(project: Project, clones: Path) -> Iterator[SourceFile]:
    size = 0
    for path, content in files_of(project, clones, library_paths):
        file = source_file(f"{project.folder_name}/{path}", project.language, content)
        if is_handwritten(file.text):
            yield file
            if (size := size + len(file.text)) > CHARACTERS_A_PROJECT:
                return


def _rows(manifest: str) -> list[dict[str, str]]:
    lines = (MANIFESTS / f"{manifest}.tsv").read_text(encoding="utf-8").splitlines()
    return list(csv.DictReader(lines, delimiter="\t"))


def _before(row: dict[str, str]) -> Project:
    return Project(row["repo"], row["parent"], row["language"], root=str(PurePosixPath(row["path"]).parent))


def _rename(row: dict[str, str], clones: Path) -> dict[str, object]:
    version, name = _before(row), PurePosixPath(row["path"]).name
    for _, content in files_of(version, clones, lambda paths: [path for path in paths if path == name]):
        file = source_file(f"{version.folder_name}/{row['path']}", version.language, content)
        return {**file._asdict(), "line": int(row["line"]), "new_name": row["new"]}
    raise ClonelintError(f"{version.repo} at {version.commit[:9]}: the clone lacks {row['path']}")
