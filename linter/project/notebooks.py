"""A Jupyter notebook as one Python text, and the way back from a line of that text to a cell."""

import json
import re
from bisect import bisect_right
from typing import Any, NamedTuple

from clonelint.languages.python.cells import as_python

_INDENTED = re.compile(r"(?:[ \t]*(?:#.*)?\n)*[ \t]+[^\s#]")


class Notebook(NamedTuple):
    language: str
    code: str  # the cells, each after one line of ours
    lines: list[str]  # the same lines, as their author wrote them
    cells: list[tuple[int, int]]  # where each starts in `code`, and its number: from 1, among cells of all kinds

    def spot(self, line: int) -> tuple[int, int] | None:
        """The cell, and the line in it."""
        if not (at := bisect_right(self.cells, line, key=lambda cell: cell[0])):
            return None
        start, number = self.cells[at - 1]
        return number, line - start + 1

    def line_at(self, cell: int, line: int) -> int | None:
        return next((start + line - 1 for start, number in self.cells if number == cell), None)


def read_notebook(content: bytes) -> Notebook:
    """Raises ValueError, with the cause."""
    try:
        return _notebook(json.loads(content) if content.strip() else {"cells": []})
    except json.JSONDecodeError as error:
        raise ValueError(f"its JSON is broken on line {error.lineno}: {error.msg}") from error
    except (AttributeError, KeyError, TypeError, RecursionError) as error:
        raise ValueError("it is not laid out as Jupyter writes it") from error


def _notebook(document: Any) -> Notebook:
    metadata = document.get("metadata", {})
    about = metadata.get("language_info", {})
    is_python = about.get("name") in ("pyspark", "pyspark3")  # as sparkmagic calls it
    named = "python" if is_python else about.get("name") or metadata.get("kernelspec", {}).get("language")
    sheets = document.get("worksheets", [document])  # before version 4 of the format
    code: list[str] = []
    lines: list[str] = []
    cells = []
    for number, cell in enumerate((cell for sheet in sheets for cell in sheet["cells"]), start=1):
        editor = cell.get("metadata", {}).get("vscode", {})
        if cell["cell_type"] == "code" and editor.get("languageId", "python") == "python":
            source = "".join(cell.get("source", cell.get("input"))).replace("\r\n", "\n").replace("\r", "\n")
            python = as_python(source)
            code += "if 1:" if _INDENTED.match(python) else "", python  # IPython runs a cell that is indented
            cells.append((len(lines) + 2, number))
            lines += "", *source.split("\n")
    return Notebook((named or "python").lower(), "\n".join(code) + "\n", lines, cells)
