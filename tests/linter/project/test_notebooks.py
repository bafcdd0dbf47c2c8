import ast
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from samples import JAVA_TWIN, PAIR, PYTHON_TWIN, THUMBNAIL, notebook

import clonelint
from clonelint.languages.python.cells import as_python

STUDY = notebook("%matplotlib inline\n!pip install 'a (b\nfiles = !ls", "%%bash\nfor a in $(ls; do", THUMBNAIL)


def in_a_file(workspace):
    """The finding that the same code gets outside a notebook."""
    (finding,) = workspace.write({"plain.py": THUMBNAIL}).findings("plain.py")
    (workspace.root / "plain.py").unlink()
    return finding


def test_every_format_gives_the_cell_and_its_line(workspace):
    plain = in_a_file(workspace)
    line, column, message = plain["line"], plain["column"], plain["message"]
    report = workspace.write({"study.ipynb": STUDY}).report()
    related = [other | {"path": "study.ipynb"} for other in plain["related"]]
    assert report["findings"] == [plain | {"path": "study.ipynb", "cell": 4, "related": related}]
    assert report["summary"]["partly_parsed_files"] == 0
    assert [(one.cell, one.line) for one in clonelint.scan()] == [(4, line)]

    def printed(name):
        return workspace.run("scan", "--format", name).out

    concise = f"study.ipynb:cell 4:{line}:{column}: {plain['code']} {message}\n"
    assert printed("concise") == concise
    assert printed("full").startswith(f"{concise}  {line} | {THUMBNAIL.splitlines()[line - 1]}\n")
    assert printed("github").startswith("::error file=study.ipynb,line=1,col=1,") and concise.strip() in printed(
        "github"
    )
    (issue,) = json.loads(printed("gitlab"))
    assert (issue["location"]["lines"], issue["description"]) == ({"begin": 1}, f"cell 4, line {line}: {message}")
    (result,) = json.loads(printed("sarif"))["runs"][0]["results"]
    assert result["locations"][0]["physicalLocation"]["region"]["startLine"] == 1 and "fixes" not in result
    assert result["message"]["text"].startswith(f"cell 4, line {line}: ")
    assert workspace.run("suggest", concise.partition(": ")[0]).out.startswith("study.ipynb:cell 4:10: Thumbnail.get_w")


@pytest.mark.parametrize(
    "cells",
    [
        [f"%%time\n{THUMBNAIL}"],
        ["x = '''left open", THUMBNAIL],
        ["print((1,", THUMBNAIL, "]"],
        ["def other():\n    return 1", "\n".join(f"  {line}" for line in THUMBNAIL.split("\n"))],
        ["pip install numpy\nlen?\n??len\n!echo a \\\n  b '", THUMBNAIL.replace("\n", "\r\n")],
        ["# coding: latin-1\nname = '名前'", f"{THUMBNAIL}\n    def show(self):\n        !ls {{self}}\n"],
    ],
)
def test_what_ipython_runs_hides_no_finding(workspace, cells):
    assert [one["symbol"] for one in workspace.write({"a.ipynb": notebook(*cells)}).findings()] == [
        "Thumbnail.get_width"
    ]


@pytest.mark.parametrize(
    "code",
    [
        "a = ('%d'\n% b)",
        "a = b \\\n% c",
        "a = [b\n!= c\n, d]",
        'a = """\n%b\n!c?\n"""',
        "time = 1\ncat -= 1\nls if a else b",
    ],
)
def test_python_that_looks_like_a_magic_is_left_alone(code):
    assert ast.parse(code) and as_python(code) == code


@settings(derandomize=True, max_examples=300)
@given(st.text("a %!?=\\'\"#([)\n"))
def test_every_line_stays_where_it_was(cell):
    assert as_python(cell).count("\n") == cell.count("\n")


def test_suppressions_the_baseline_and_diff(workspace):
    workspace.write({"a.ipynb": STUDY}).commit()
    workspace.write({"a.ipynb": notebook("import os", THUMBNAIL + "\nsize = 1\n", outputs="x" * 5_000_000)})
    assert workspace.found() and workspace.found("--diff=HEAD") == []
    workspace.write({"a.ipynb": notebook(THUMBNAIL.replace("get_width(self):", "get_width(self):  # new"))})
    assert workspace.found("--diff=HEAD")

    comment = "# clonelint: ignore[CLN101]"
    workspace.write(
        {
            "b.ipynb": notebook(
                THUMBNAIL.replace("get_width(self):", f"get_width(self):  {comment}"), f"x = 1\ny = 2 {comment}"
            )
        }
    )
    assert [(one["code"], one["cell"], one["line"]) for one in workspace.findings("b.ipynb")] == [("CLN902", 3, 2)]

    workspace.run("accept")
    report = workspace.write({"a.ipynb": STUDY}).report()
    assert (report["findings"], report["stale"], report["summary"]["accepted"]) == ([], [], 2)


def test_a_notebook_is_no_side_of_a_pair_and_sees_its_own_base_classes(workspace):
    base = "class Sized:\n    def compute(self, name):\n        raise NotImplementedError"
    child = "class Box(Sized):\n    def compute(self, name):\n        self.name = name"
    workspace.write({JAVA_TWIN: PAIR[JAVA_TWIN], "a.ipynb": notebook(PAIR[PYTHON_TWIN])})
    assert workspace.found() == []
    workspace.write({"b.ipynb": notebook(base, child), "c.ipynb": notebook(child)})
    assert workspace.found("--sensitivity=published", "b.ipynb", "c.ipynb") == [("CLN101", "c.ipynb")]


def test_other_languages_are_skipped_and_broken_notebooks_are_reported(workspace):
    workspace.write(
        {"r.ipynb": notebook(THUMBNAIL, language="R"), "new.ipynb": "", ".ipynb_checkpoints/a.ipynb": STUDY}
    )
    assert workspace.found() == []
    assert "Skipped: r.ipynb: its language is not Python" in workspace.run("scan", "r.ipynb").err
    workspace.write(
        {"a.ipynb": b"{\n<<<<<<< HEAD\n", "b.ipynb": "[1]", "c.ipynb": '{"cells": [{"cell_type": "code"}]}'}
    )
    causes = [one["message"].partition("as a notebook: ")[2][:26] for one in workspace.findings()]
    assert causes == ["its JSON is broken on line", *["it is not laid out as Jupy"] * 2]


def test_a_pyspark_notebook_is_python(workspace):
    assert workspace.write({"job.ipynb": notebook(THUMBNAIL, language="pyspark")}).found() == [("CLN102", "job.ipynb")]


def test_the_format_before_version_4(workspace):
    cells = [{"cell_type": "code", "input": THUMBNAIL.splitlines(keepends=True)}]
    workspace.write({"a.ipynb": json.dumps({"nbformat": 3, "worksheets": [{"cells": cells}]}).encode("utf-8-sig")})
    assert [one["cell"] for one in workspace.findings()] == [1]
