"""A whole data folder from the few small programs in smoke_data/, for trying every kind of training in a minute."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from textwrap import indent
from typing import Any

import yaml

from clonelint.languages import SUFFIXES
from clonelint.languages.outlining import outline
from clonelint.languages.syntax import parse
from clonelint.models.syntax.outline import LanguageName
from clonelint.train.data import misnomers, solutions
from clonelint.train.data.contest import Program, split_path
from clonelint.train.data.corpus import SourceFile, examples_in
from clonelint.train.data.records import write_records

_SOURCES = Path(__file__).parent.parent / "smoke_data"
_JAVA_MAIN = """import java.util.*;

public class Main {{
  public static void main(String[] args) {{
    Scanner in = new Scanner(System.in);
{}  }}
}}
"""


def write_data(data: Path) -> None:
    for split, problems in _read("contest").items():
        write_records(split_path(data, split), (_runnable(program)._asdict() for program in _programs(problems)))
    write_records(data / solutions.FILE, (program._asdict() for program in _programs(_read("solutions"))))

    write_records(data / misnomers.RENAMES, [])

    ports = []
    for split, classes in _read("library").items():
        for name, texts in classes.items():
            for suffix, language in SUFFIXES.items():
                file = SourceFile(f"{name}/{name}{suffix}", language, texts[language])
                _write_project(file, data, f"{split}/{name}.{language}.jsonl.gz")
                write_records(data / misnomers.FOLDER / f"{name}.{language}.jsonl.gz", [file._asdict()])
                if split == "valid":
                    ports.append(file._asdict() | {"partners": [f"{name}/{name}.py"] if language == "java" else []})
    write_records(data / "ports" / "smoke.jsonl.gz", ports)


def _write_project(file: SourceFile, data: Path, part: str) -> None:
    examples = examples_in(file.path, outline(parse(file.text, file.language)))
    write_records(data / "names" / part, (example.record() for example in examples))
    write_records(data / "sources" / part, [file._asdict()])


def _programs(problems: Mapping[str, Mapping[LanguageName, list[str]]]) -> Iterator[Program]:
    for problem, by_language in problems.items():
        for language, codes in by_language.items():
            yield from (Program(problem, language, str(number), code) for number, code in enumerate(codes))


def _runnable(program: Program) -> Program:
    is_body = program.language == "java"
    return program._replace(code=_JAVA_MAIN.format(indent(program.code, "    "))) if is_body else program


def _read(name: str) -> Any:
    return yaml.safe_load((_SOURCES / f"{name}.yaml").read_bytes())
