"""Drift gets past no command by accident."""

import json
import re
import shlex
import shutil

import pytest

BASELINE = ".clonelint-baseline.yaml"
JAVA = """
class Calc {
    static int fee(int total) { if (total > 100) return total / 10; return 3; }
    static int tax(int net) { return net * 19 / 100; }
}
"""
PYTHON = """
def fee(total):
    if total > 100:
        return total // 10
    return 3


def tax(net):
    return net * 19 // 100
"""
UPSTREAM = "../original/Calc.java"


def status(workspace):
    return json.loads(workspace.run("status", "--format", "json").out)


def codes(workspace, *arguments):
    return [finding["code"] for finding in workspace.findings("--select", "CLN202,CLN203", *arguments)]


@pytest.fixture
def pair(workspace):
    workspace.write({"Calc.java": JAVA, "calc.py": PYTHON}).run("accept", "--pair", "Calc.java", "calc.py")
    return workspace.commit()


@pytest.fixture
def port(workspace):
    workspace.original = type(workspace)(workspace.root.parent / "original", None).write({"Calc.java": JAVA}).commit()
    workspace.write({"calc.py": PYTHON}).commit().git("config", "clonelint.upstream", "../original")
    assert workspace.run("accept", "--pair", UPSTREAM, "calc.py").code == 0
    return workspace.commit()


@pytest.mark.parametrize("arguments", [(), ("calc.py",), ("--pair", "Calc.java", "calc.py")])
def test_accept_leaves_two_sided_drift_standing(pair, arguments):
    pair.edit("Calc.java", "> 100", "> 200")
    pair.edit("calc.py", "> 100", "> 2000")
    *_, heading, command = pair.run("accept", *arguments).err.splitlines()
    assert heading.startswith("Not accepted: 1 two-sided change (CLN203)")
    assert codes(pair) == ["CLN203"]
    pair.run(*shlex.split(command)[1:])
    assert codes(pair) == []


def test_accept_names_each_unreviewed_edit_that_it_records(pair):
    pair.edit("calc.py", "def fee(total):\n", "def fee(total):\n    print(total)\n")
    assert len(status(pair)["unreviewed"]) == 1
    assert "\n  calc.py:1: `fee` changed" in pair.run("accept").err
    assert status(pair)["unreviewed"] == []


@pytest.mark.parametrize(("comment", "found"), [("noqa", ["CLN202"]), ("noqa: CLN202", []), ("clonelint: ignore", [])])
def test_a_bare_noqa_hides_no_drift(pair, comment, found):
    pair.edit("calc.py", "def fee(total):", f"def fee(total):  # {comment}")
    pair.edit("Calc.java", "> 100", "> 200")
    assert codes(pair) == found


def test_the_release_gate_fails_on_drift_that_nobody_deferred(pair):
    assert pair.run("status", "--check").code == 0
    pair.edit("Calc.java", "> 100", "> 200")
    assert pair.run("status", "--check").code == 1


def test_the_hook_sees_a_twin_leave_the_commit(pair):
    """pre-commit hides unstaged edits, but not untracked files."""
    (pair.root / "calc.py").rename(pair.root / "fees.py")
    pair.git("add", "--update")
    assert (codes(pair), codes(pair, "--hook")) == ([], ["CLN202"])
    pair.git("add", "fees.py")
    assert codes(pair, "--hook", "fees.py") == []


def test_literal_pathspecs_invent_no_deletion(workspace, monkeypatch):
    workspace.write({"vendor/Calc.java": JAVA, "calc.py": PYTHON, ".gitignore": "vendor/\n"}).commit()
    workspace.run("accept", "--pair", "vendor/Calc.java", "calc.py")
    workspace.commit()
    monkeypatch.setenv("GIT_LITERAL_PATHSPECS", "1")
    assert workspace.report("--hook", "calc.py")["unchecked"] == []
    shutil.rmtree("vendor")
    assert codes(workspace, "--hook", "calc.py") == []


@pytest.mark.parametrize("verb", ["defer", "accept"])
def test_the_commands_in_a_finding_work_in_a_folder_that_starts_with_a_dash(workspace, verb):
    workspace.write({"-old/Calc.java": JAVA, "-old/calc.py": PYTHON}).commit()
    workspace.run("accept", "--pair", "./-old/Calc.java", "./-old/calc.py")
    workspace.edit("-old/Calc.java", "> 100", "> 200")
    (finding,) = workspace.findings("--select", "CLN202")
    assert (
        workspace.run(*shlex.split(re.search(rf"run: clonelint ({verb} .*?)( ; |$)", finding["message"])[1])).code == 0
    )
    assert codes(workspace) == []


@pytest.mark.parametrize("has_fetched", [True, False])
@pytest.mark.parametrize("step", ["defer", "port", "delete"])
def test_a_stale_clone_of_the_upstream_moves_nothing_backwards(port, step, has_fetched):
    old = port.root.parent / "old"
    shutil.copytree(port.original.root, old)
    if step == "delete":
        port.original.edit("Calc.java", "static int tax(int net) { return net * 19 / 100; }", "")
        port.edit("calc.py", "def tax(net):\n    return net * 19 // 100", "")
    else:
        port.original.edit("Calc.java", "> 100", "> 200")
    if step == "port":
        port.edit("calc.py", "> 100", "> 200")
    port.original.commit()
    assert port.run("defer" if step == "defer" else "accept").code == 0
    if has_fetched:
        port.git("-C", str(old), "fetch", "--quiet", "../original")
    before = port.read(BASELINE)
    for arguments in (["accept"], ["accept", "--select", "CLN2"], ["defer"]):
        run = port.run(*arguments, "--upstream", "../old")
        assert run.code == 0 and port.read(BASELINE) == before
        assert "its clone is behind" in run.err or arguments == ["defer"]
    report = port.report("--upstream", "../old")
    assert (report["findings"], len(report["unchecked"]), report["summary"]["owed"]) == ([], 1, step == "defer")


def test_a_clone_that_is_behind_in_other_files_is_checked(port):
    port.original.edit("Calc.java", "> 100", "> 200")
    port.original.commit().write({"README": "Later"}).commit()
    port.run("defer")
    port.original.git("checkout", "--quiet", "HEAD~1")
    port.edit("calc.py", "* 19", "* 20")
    assert codes(port) == ["CLN202"]


def test_a_debt_ends_when_the_upstream_reverts(port):
    port.original.edit("Calc.java", "> 100", "> 200")
    port.original.commit()
    port.run("defer")
    port.original.git("revert", "--no-edit", "HEAD")
    port.run("accept")
    assert "owed" not in port.read(BASELINE)


@pytest.mark.parametrize("where", ["a linked work tree", "the work tree's own", "an included file"])
def test_the_upstream_is_found_wherever_git_keeps_its_configuration(port, monkeypatch, where):
    port.original.edit("Calc.java", "> 100", "> 200")
    if where == "a linked work tree":
        port.git("worktree", "add", "--quiet", "../branches/fix")
        monkeypatch.chdir("../branches/fix")
    else:
        port.git("config", "--unset", "clonelint.upstream")
        port.git(
            "config", *(("include.path", "more") if "included" in where else ("extensions.worktreeConfig", "true"))
        )
        port.git(
            "config", "--file=.git/more" if "included" in where else "--worktree", "clonelint.upstream", "../original"
        )
    assert codes(port) == ["CLN202"]


def test_the_full_report_of_drift_has_its_parts_on_lines_of_their_own(pair):
    pair.edit("calc.py", "> 100", "> 200")
    headline, java, java_line, _, python, python_line, _, note, *rest = pair.run(
        "scan", "--format", "full"
    ).out.splitlines()
    assert headline == "calc.py:1:5: CLN202 `fee` changed, but its twin `Calc.fee` (Calc.java:2) did not"
    assert java.startswith("  --> Calc.java:2:") and "total > 100" in java_line
    assert python.startswith("  --> calc.py:2:") and python_line == "   2 |     if total > 200:"
    assert note.startswith("     = the values differ")
    assert [line.strip() for line in rest[1::2]] == ["clonelint defer calc.py::fee", "clonelint accept calc.py::fee"]


def test_a_repeated_compare_comes_from_the_cache_until_anything_changes(pair, monkeypatch):
    def compare(*flags):
        return pair.run("compare", ".", ".", *flags)

    pair.write({"bad.py": b"\0"})
    first = compare()
    with monkeypatch.context() as patch:
        patch.setattr("clonelint.commands.compare.compared", None)
        assert compare() == first and "Not compared: bad.py" in first.err
    seen = {first}
    for change in (
        lambda: pair.edit("calc.py", "> 100", "> 200"),
        lambda: pair.run("accept", "calc.py::fee", "--reason", "meant"),
        lambda: monkeypatch.setenv("COLUMNS", "30"),
        lambda: pair.write({".clonelint.yaml": "exclude: [bad.py]"}),
    ):
        change()
        now = compare()
        assert now == compare("--no-cache") and now not in seen
        seen.add(now)


def test_outside_git_the_first_accept_records_what_twins_use_in_other_files(workspace):
    workspace.write({"Calc.java": JAVA.replace("> 100", "> Limits.FREE"), "calc.py": PYTHON})
    workspace.write({"Limits.java": "class Limits { static final int FREE = 100; }"})
    workspace.run("accept", "--pair", "Calc.java", "calc.py")
    workspace.edit("Limits.java", "100", "200")
    assert codes(workspace) == codes(workspace, "--hook", "Limits.java") == ["CLN202"]


@pytest.mark.parametrize("step", ["defer", "port"])
def test_a_stale_clone_moves_nothing_backwards_that_twins_use_in_other_files(port, step):
    port.original.edit("Calc.java", "> 100", "> Limits.FREE")
    port.original.write({"Limits.java": "class Limits { static final int FREE = 100; }"}).commit()
    port.run("accept")
    port.original.edit("Limits.java", "100", "200")
    port.original.commit()
    if step == "port":
        port.edit("calc.py", "> 100", "> 200")
    port.run("defer" if step == "defer" else "accept")
    before = port.read(BASELINE)
    assert "Limits.FREE" in before and codes(port) == []
    port.original.git("checkout", "--quiet", "HEAD~1")
    assert port.run("accept", "--select", "CLN2").code == 0
    assert port.read(BASELINE) == before and len(status(port)["owed"]) == (step == "defer")
