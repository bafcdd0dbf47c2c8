"""Real Java/Python counterparts with labelled pairs. They calibrate the clone rule and fit the alignment.

In a data folder they lie in ports/SUITE.jsonl.gz: one record a file, with `path`, `language`, `text`, the suite's
`kind` and, for a Java file, the paths of its Python `partners` and of those that are `unsure`.
"""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from clonelint.languages import SUFFIXES
from clonelint.models.errors import ClonelintError
from clonelint.models.sides import SIDES
from clonelint.train.data.corpus import SourceFile, source_file
from clonelint.train.data.records import read_records, write_records
from clonelint.train.data.repositories import MANIFESTS, Project, files_of


class Suite(NamedTuple):
    name: str
    independent: bool  # the two sides were written apart, and neither is a port of the other
    sides: tuple[list[SourceFile], list[SourceFile]]
    pairs: set[tuple[str, str]]  # Java path, Python path. Any pair that is neither here nor unsure is false.
    unsure: set[tuple[str, str]]


def projects() -> list[Project]:
    return [project for manifest in _manifests() for project in _sides(manifest)]


def extract(clones: Path, data: Path) -> None:
    """Write each suite that isn't there."""
    for manifest in _manifests():
        if not (path := data / "ports" / f"{manifest['suite']}.jsonl.gz").exists():
            write_records(path, _records(manifest, clones))


def read_suites(data: Path) -> Iterator[Suite]:
    if not (parts := sorted((data / "ports").glob("*.jsonl.gz"))):
        raise ClonelintError(f"{data / 'ports'}: no data here; `clonelint train data` builds it")
    for part in parts:
        records = list(read_records(part, SourceFile._fields))
        independent = any(record.get("kind") == "independent" for record in records)
        suite = Suite(part.name.removesuffix(".jsonl.gz"), independent, ([], []), set(), set())
        for record in records:
            side = suite.sides[SIDES.index(record["language"])]
            side.append(SourceFile(record["path"], record["language"], record["text"]))
            suite.pairs.update((record["path"], partner) for partner in record.get("partners", ()))
            suite.unsure.update((record["path"], partner) for partner in record.get("unsure", ()))
        yield suite


def _records(manifest: dict[str, Any], clones: Path) -> Iterator[dict[str, Any]]:
    for project in _sides(manifest):
        for path, content in files_of(project, clones):
            yield source_file(path, project.language, content)._asdict() | {
                "kind": manifest["kind"],
                "partners": [python for java, python in manifest["pairs"] if java == path],
                "unsure": [python for java, python in manifest["unsure"] if java == path],
            }


def _manifests() -> list[dict[str, Any]]:
    return [json.loads(path.read_bytes()) for path in sorted((MANIFESTS / "ports").glob("*.json"))]


def _sides(manifest: dict[str, Any]) -> list[Project]:
    sides = ((language, manifest[language]) for language in SUFFIXES.values())
    return [Project(side["repo"], side["commit"], language, "valid", side["root"]) for language, side in sides]
