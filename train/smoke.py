"""A whole data folder from the few small programs in smoke_data/, for trying every kind of training in a minute."""

from pathlib import Path
from textwrap import indent
from typing import Any

import yaml

from clonelint.train.contest import Program, split_path
from clonelint.train.records import write_records

_SOURCES = Path(__file__).parent / "smoke_data"
_JAVA_MAIN = """import java.util.*;

public class Main {{
  public static void main(String[] args) {{
    Scanner in = new Scanner(System.in);
{}  }}
}}
"""


def write_contest(data: Path) -> None:
    for split, problems in _read("contest").items():
        programs = (
            Program(
                problem, language, str(number), _JAVA_MAIN.format(indent(code, "    ")) if language == "java" else code
            )
            for problem, solutions in problems.items()
            for language, codes in solutions.items()
            for number, code in enumerate(codes)
        )
        write_records(split_path(data, split), (program._asdict() for program in programs))


def _read(name: str) -> Any:
    return yaml.safe_load((_SOURCES / f"{name}.yaml").read_bytes())
