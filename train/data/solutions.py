"""Solutions of numbered exercises in both languages. Unlike contest programs, they are functions without I/O.

In a data folder they lie in solutions.jsonl.gz, in the form of the contest programs.
"""

import re
from pathlib import Path

from clonelint.train.data.contest import Program, read_programs
from clonelint.train.data.corpus import source_file
from clonelint.train.data.records import write_records
from clonelint.train.data.repositories import MANIFESTS, Project, files_of, read_manifest

FILE = "solutions.jsonl.gz"

_NUMBER = re.compile(r"0*(\d+)")


def projects() -> list[Project]:
    return read_manifest(MANIFESTS / "solutions.tsv")


def extract(clones: Path, data: Path) -> None:
    """Write the file, unless it is there. A solution's path begins with the number of its exercise."""
    if not (data / FILE).exists():
        programs = (
            Program(
                number[1], project.language, f"{project.repo}/{path}", source_file(path, project.language, code).text
            )
            for project in projects()
            for path, code in files_of(project, clones)
            if (number := _NUMBER.match(path))
        )
        write_records(data / FILE, (program._asdict() for program in programs))


def read_solutions(data: Path) -> list[Program]:
    return read_programs(data / FILE)
