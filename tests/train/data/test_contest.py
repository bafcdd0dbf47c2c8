import json

import pytest

from clonelint.train.data import contest
from clonelint.train.data.repositories import Project

JAVA = "class Main { int answer = 42; }"
NOTES = " Note: ./Main.java uses unchecked or unsafe operations.\nNote: Recompile with -Xlint:unchecked for details."
PROBLEMS = {
    "train": ["atcoder/abc060/A", "atcoder/abc060/B"],
    "valid": ["atcoder/abc007/A", "codejam/08/02"],
    "test": ["atcoder/abc012/A", "codejam/08/01"],
    None: ["atcoder/abc001/A"],
}


def path_of(problem, name):
    return f"CLCDSA/Source Codes/{problem.replace('atcoder', 'AtCoder').replace('codejam', 'CodeJamData')}/{name}"


@pytest.fixture
def checkout(workspace):
    for problem in (problem for problems in PROBLEMS.values() for problem in problems):
        workspace.write({path_of(problem, "1.java"): JAVA + NOTES, path_of(problem, "2.py"): b"x = 1\r\nprint(x)\r\n"})
    dropped = {"3.py": "def broken(:", "4.py": "x = 1\n" * 11_000, "5.cpp": "int x;"}
    workspace.write({path_of("atcoder/abc060/A", name): code for name, code in dropped.items()})
    return workspace.write({path_of("atcoder/arc001/A", "1.java"): JAVA})


def written(data):
    return {split: contest.read_programs(contest.split_path(data, split)) for split in PROBLEMS if split}


def expected():
    programs = [("java", "1", JAVA), ("python", "2", "x = 1\nprint(x)\n")]
    return {split: [(p, *rest) for p in problems for rest in programs] for split, problems in PROBLEMS.items() if split}


def test_a_checkout_is_cleaned_and_split_and_the_reserved_part_is_never_written(checkout):
    assert checkout.run("train", "data", "--only=contest", "--contest=CLCDSA", "--out=data").code == 0
    assert written(checkout.root / "data") == expected()
    assert len(list((checkout.root / "data" / "contest").iterdir())) == 3


def test_the_jsonl_form_and_a_git_clone_give_the_same(checkout, monkeypatch):
    commit = checkout.commit().git("rev-parse", "HEAD").strip()
    checkout.git("clone", "--quiet", "--bare", ".", "clones/some+contest")
    pinned = [Project("some/contest", commit, language, root="CLCDSA/Source Codes") for language in ("java", "python")]
    monkeypatch.setattr(contest, "projects", lambda: pinned)
    assert checkout.run("train", "data", "--only=contest", "--clones=clones", "--out=data").code == 0
    assert checkout.run("train", "data", "--only=contest", "--contest=data/contest", "--out=again").code == 0
    assert written(checkout.root / "data") == written(checkout.root / "again") == expected()


def line(**changes):
    return json.dumps({"problem": "p", "language": "java", "id": "1", "code": JAVA} | changes) + "\n"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "no problem here has both"),
        (line() + line(language="python", problem="q"), "no problem here has both"),
        (line() + line(language="python"), "solve one problem"),
        (line() + "{", "2: not JSON"),
        (line(code=None), "1: expected an object with the string 'code'"),
        (line(language="c"), "must be java or python"),
    ],
)
def test_a_bad_file_is_named_and_leaves_good_data_alone(checkout, content, cause):
    checkout.run("train", "data", "--only=contest", "--contest=CLCDSA", "--out=data")
    run = checkout.write({"bad.jsonl": content}).run(
        "train", "data", "--only=contest", "--contest=bad.jsonl", "--out=data"
    )
    assert (run.code, "bad.jsonl" in run.err, cause in run.err) == (2, True, True)
    assert written(checkout.root / "data") == expected()


def test_a_folder_that_is_no_checkout_is_named(workspace):
    run = workspace.write({"other/README": ""}).run("train", "data", "--only=contest", "--contest=other", "--out=data")
    assert run.code == 2
    assert "other: neither a CLCDSA checkout" in run.err
