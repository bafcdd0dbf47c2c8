import re

import pytest
from samples import THUMBNAIL


@pytest.fixture
def project(workspace):
    return workspace.write({"thumbnail.py": THUMBNAIL})


def test_each_function_gets_patterns_names_and_a_reason(project):
    run = project.run("suggest", "thumbnail.py")
    blocks = {block.split("\n")[0].rpartition(".")[2]: block for block in run.out.strip().split("\n\n")}
    assert run.code == 0
    assert "  flagged: `get_width` reads `_height`" in blocks["get_width"]
    assert "  not flagged: " in blocks["get_height"]
    assert all(re.search(r"\n  patterns +\d+\.\d%.*\n(.*\n)*  names +\d+\.\d%", block) for block in blocks.values())


@pytest.mark.parametrize("place", ["thumbnail.py:10", "thumbnail.py:11", "thumbnail.py:10:9:"])
def test_a_line_chooses_its_function(project, place):
    out = project.run("suggest", place).out
    assert re.findall(r"^thumbnail.py:(\d+): ", out, re.MULTILINE) == ["10"]


def test_the_lattice_is_a_tree_whose_probabilities_fall(project):
    out = project.run("suggest", "thumbnail.py:10", "--lattice", "--beams=100").out
    above = {}
    branches = re.findall(
        r"^([│ ]*[├└]── |) *(\d+\.\d)%  ", out.partition("  names")[2].split("\n", 5)[5], re.MULTILINE
    )
    for branch, share in branches:
        above[len(branch)] = float(share)
        assert float(share) <= above.get(len(branch) - 4, 100)
    assert len(above) > 1
    assert "selected" in out


def test_a_threshold_of_one_selects_nothing(project):
    assert "patterns" not in project.run("suggest", "thumbnail.py:10", "--threshold=1").out


def test_it_says_why_a_name_is_not_judged(workspace):
    workspace.write({"[red]a.py": "def test_sum():\n    assert 1 + 1\n"})
    assert workspace.run("suggest", "[red]a.py").out.startswith(
        "[red]a.py:1: test_sum\n  not flagged: not judged: it belongs to a test\n"
    )


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["missing.py"], "missing.py: no such file"),
        (["thumbnail.py:999"], "no function on line 999"),
        (["."], "not a Java or Python file"),
        (["thumbnail.py", "--beams=101"], "--beams"),
        (["thumbnail.py", "--threshold=0.4"], "--threshold"),
        (["thumbnail.py", "--name-model=."], "model.json"),
    ],
)
def test_bad_input_is_named(project, arguments, said):
    run = project.run("suggest", *arguments)
    assert (run.code, said in run.err, "Traceback" in run.err) == (2, True, False), run.err


def test_a_silenced_name_is_not_called_flagged(workspace):
    workspace.write({"thumbnail.py": f"# clonelint: ignore-file[CLN101]\n{THUMBNAIL}"})
    assert "not flagged: silenced: `get_width` reads" in workspace.run("suggest", "thumbnail.py").out


@pytest.mark.parametrize(
    ("files", "command", "reason"),
    [
        ({".clonelint.yaml": "ignore: [CLN1]"}, "scan", "not judged: its rule is off"),
        ({".clonelint.yaml": "ignore-names: [get_width]"}, "scan", "not judged: the settings ignore this name"),
        ({"thumbnail.py": f"# DO NOT EDIT\n{THUMBNAIL}"}, "scan", "not judged: the file is generated"),
        ({}, "accept", "accepted: `get_width`"),
    ],
)
def test_a_name_that_a_scan_passes_is_not_called_flagged(project, files, command, reason):
    assert project.write(files).run(command).code == 0
    out = project.run("suggest", "thumbnail.py:11").out
    assert project.findings() == [] and f"  not flagged: {reason}" in out
