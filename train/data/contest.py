"""AtCoder and Google Code Jam submissions, from the CLCDSA data set. Programs that solve one problem are clones.

In a data folder they lie in contest/SPLIT.jsonl.xz. No problem is in two splits, and a tenth is held in reserve.
"""

import re
import zlib
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from clonelint.languages import SUFFIXES
from clonelint.languages.lowering import lower
from clonelint.languages.syntax import parse
from clonelint.models.errors import ClonelintError
from clonelint.models.syntax.outline import LanguageName
from clonelint.models.syntax.tree import Tree
from clonelint.train.data.records import read_records, write_records
from clonelint.train.data.repositories import MANIFESTS, SPLITS, Project, files_of, read_manifest

LARGEST_PROGRAM = 60_000  # bytes

_SITES = {"AtCoder": "atcoder", "CodeJamData": "codejam"}
_MISLABELLED = "atcoder/arc001/"
_JAVAC_NOTES = re.compile(r"(?<=\})\s*Note: [^{}]*\Z")
_LINE_END = re.compile(r"\r\n?")


class Program(NamedTuple):
    problem: str
    language: LanguageName
    id: str
    code: str  # with "\n" for its line ends

    def tree(self) -> Tree:
        return lower(parse(self.code, self.language))


def read_programs(path: Path) -> list[Program]:
    """A JSONL file with programs in both languages."""
    programs: list[Program] = []
    for record in read_records(path, ("problem", "language", "code")):
        if record["language"] not in SUFFIXES.values():
            raise ClonelintError(f"{path}: the language must be java or python, not {record['language']!r}")
        identifier = str(record.get("id", len(programs)))
        programs.append(Program(record["problem"], record["language"], identifier, _tidy(record["code"])))
    python, java = by_language(programs)
    if {program.problem for program in python}.isdisjoint(program.problem for program in java):
        raise ClonelintError(f"{path}: no problem here has both a Java and a Python program")
    if len({program.problem for program in programs}) < 2:
        raise ClonelintError(f"{path}: all its programs solve one problem, so it holds no pair that isn't a clone")
    return programs


def split_path(data: Path, split: str) -> Path:
    return data / "contest" / f"{split}.jsonl.xz"


def by_language(programs: Sequence[Program]) -> tuple[list[Program], list[Program]]:
    """The Python programs, and the Java programs."""
    return [p for p in programs if p.language == "python"], [p for p in programs if p.language == "java"]


def split_of(problem: str) -> str | None:
    """None for a reserved problem. The problems of one AtCoder contest stay together."""
    site, _, rest = problem.partition("/")
    key = site + rest.partition("/")[0] if site == "atcoder" else rest if site == "codejam" else problem
    bucket = zlib.crc32(key.encode(errors="replace")) % 20
    return "test" if bucket <= 2 else "valid" if bucket <= 4 else None if bucket <= 6 else "train"


def projects() -> list[Project]:
    """What `extract` needs cloned. The manifest's split column is unused, since problems are split one by one."""
    return read_manifest(MANIFESTS / "contest.tsv")


def extract(clones: Path, data: Path) -> None:
    """Write the three splits from the pinned commit, unless they are there."""
    if not all(split_path(data, split).exists() for split in SPLITS):
        files = (file for project in projects() for file in files_of(project, clones))
        write_splits(_cleaned(files), data, source=clones)


def convert(source: Path, data: Path) -> None:
    """Write the three splits from a CLCDSA checkout, a JSONL file of programs, or a folder of such files."""
    programs: Iterable[Program]
    if source.is_file():
        programs = read_programs(source)
    elif (root := source / projects()[0].root).is_dir():
        programs = _cleaned(_files_under(root))
    elif files := sorted(source.glob("*.jsonl*")):
        programs = [program for file in files for program in read_programs(file)]
    else:
        raise ClonelintError(f"{source}: neither a CLCDSA checkout, which has '{root.name}', nor programs in JSONL")
    write_splits(programs, data, source)


def write_splits(programs: Iterable[Program], data: Path, source: Path) -> None:
    splits: dict[str, list[Program]] = {split: [] for split in SPLITS}
    for program in programs:
        if split := split_of(program.problem):
            splits[split].append(program)
    for split, members in splits.items():
        if not members:
            raise ClonelintError(f"{source}: too few problems: none falls in the {split} split")
    for split, members in splits.items():
        write_records(split_path(data, split), (program._asdict() for program in sorted(members)))


def _files_under(root: Path) -> Iterator[tuple[str, bytes]]:
    for path in root.glob("*/*/*/*"):
        if path.suffix in SUFFIXES and path.is_file():
            yield path.relative_to(root).as_posix(), path.read_bytes()


def _cleaned(files: Iterable[tuple[str, bytes]]) -> Iterator[Program]:
    """Each path is SITE/CONTEST/PROBLEM/ID.SUFFIX."""
    for path, content in files:
        site, _, rest = path.partition("/")
        problem = f"{_SITES.get(site)}/{rest.rpartition('/')[0]}"
        if site not in _SITES or problem.startswith(_MISLABELLED) or not split_of(problem):
            continue
        language, code = SUFFIXES[Path(path).suffix], _tidy(content.decode(errors="replace"))
        if language == "java":
            code = _JAVAC_NOTES.sub("", code)  # the crawl appended the compiler's output
        if len(content) <= LARGEST_PROGRAM and not parse(code, language).root.has_error:
            yield Program(problem, language, Path(path).stem, code)


def _tidy(code: str) -> str:
    return _LINE_END.sub("\n", code.removeprefix("\ufeff"))
