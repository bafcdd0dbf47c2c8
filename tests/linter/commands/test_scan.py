import io
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from samples import (
    BINARY,
    CLONELINT,
    EXAMPLE_FINDINGS,
    EXAMPLES,
    JAVA_TWIN,
    PAIR,
    PYTHON_MISNAMED,
    PYTHON_TWIN,
    THUMBNAIL,
    VAULT,
)


def feed(monkeypatch, text):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(text.encode())))


def test_the_readme_shows_what_a_scan_of_this_checkout_prints(workspace, monkeypatch):
    checkout = Path(__file__).parents[3]
    monkeypatch.chdir(checkout)
    run = workspace.run("scan", "examples", "--format", "concise", "--no-cache")
    assert f"--format concise\n{run.out}{run.err}```" in (checkout / "README.md").read_text(encoding="utf-8")


def test_finds_both_kinds_in_the_examples(workspace):
    report = workspace.write(EXAMPLES).report()
    java_name, pair, python_name = report["findings"]
    assert [(f["code"], f["path"]) for f in report["findings"]] == EXAMPLE_FINDINGS
    assert (java_name["line"], java_name["column"], java_name["symbol"]) == (10, 16, "RetryPolicy.getMaxDelay")
    assert [(at["line"], at["column"]) for at in (python_name, *python_name["related"])] == [(11, 21), (10, 9)]
    assert "`get_height`" in python_name["message"] and "`getMinDelay`" in java_name["message"]
    assert [other["path"] for other in pair["related"]] == [PYTHON_TWIN] and PYTHON_TWIN in pair["message"]
    assert all(0 < finding["confidence"] <= 1 for finding in report["findings"])
    assert (report["version"], report["summary"]["files"], report["summary"]["functions"]) == (1, 4, 20)


def test_exit_codes_and_the_summary(workspace):
    workspace.write({"a.py": "x = 1\n"})
    assert workspace.run("scan") == (0, "", "No findings. Checked 1 file with 0 functions.\n")
    workspace.write({"b.py": BINARY})
    line = "b.py:1:1: CLN901 file not checked: it is binary (it holds a NUL byte)\n"
    assert workspace.run("scan") == (
        1,
        line,
        "1 finding. Checked 1 file with 0 functions. Skipped 1 unreadable file.\n",
    )
    assert workspace.run("scan", "--exit-zero", "--quiet") == (0, line, "")
    assert workspace.run("scan", "--exit-zero", "gone.py") == (
        2,
        "",
        "clonelint: error: gone.py: no such file or folder\n",
    )


def test_nothing_to_check_is_said_and_is_no_failure(workspace):
    workspace.write({"README.md": "Hello"})
    assert workspace.run("scan") == (0, "", "No Java or Python files to check.\n")
    code, _, err = workspace.run("scan", "README.md")
    assert code == 0 and err.startswith("No Java or Python files to check.\nSkipped: README.md: ")
    assert workspace.report()["findings"] == []


@pytest.mark.parametrize(
    ("flags", "codes"),
    [
        ("--select CLN201", ["CLN201"]),
        ("--ignore CLN1", ["CLN201"]),
        ("--select CLN1,CLN9", ["CLN102", "CLN102"]),
        ("--select CLN1 --select CLN2 --ignore wrong-word", ["CLN201"]),
        ("--select CLN1 --ignore misleading-name", ["CLN102", "CLN102"]),
        ("--select CLN101", []),
    ],
)
def test_select_and_ignore(workspace, flags, codes):
    assert [code for code, _ in workspace.write(EXAMPLES).found(*flags.split())] == codes


def test_in_git_a_pair_is_found_from_either_side_with_one_verdict(workspace):
    workspace.write(EXAMPLES).commit()
    (both,), (java,), (python,) = (workspace.findings("--select=CLN201", p) for p in (".", JAVA_TWIN, PYTHON_TWIN))
    assert both == java
    assert (python["path"], python["related"][0]["path"]) == (PYTHON_TWIN, JAVA_TWIN)
    assert python["confidence"] == java["confidence"] and JAVA_TWIN in python["message"]
    assert workspace.found(PYTHON_MISNAMED) == [("CLN102", PYTHON_MISNAMED)]


def test_outside_git_the_project_is_the_given_paths(workspace):
    workspace.write(PAIR)
    assert workspace.found("python") == []
    assert workspace.found("python", "java") == workspace.found(JAVA_TWIN, PYTHON_TWIN) == [("CLN201", JAVA_TWIN)]


def test_paths_are_from_the_current_folder_in_messages_too(workspace, monkeypatch):
    workspace.write(PAIR).commit()
    monkeypatch.chdir("python")
    (finding,) = workspace.findings()
    assert (finding["path"], finding["related"][0]["path"]) == ("rate_limit.py", f"../{JAVA_TWIN}")
    assert f"../{JAVA_TWIN}" in finding["message"]
    monkeypatch.chdir("../..")
    assert workspace.found(workspace.root / "python") == [("CLN201", f"project/{PYTHON_TWIN}")]


def test_a_name_that_a_base_class_in_another_file_imposes_is_not_judged(workspace):
    base = "class Safe:\n    def encrypt_token(self, token):\n        raise NotImplementedError\n"
    workspace.write({"a.py": VAULT.replace("class Vault", "class Vault(Safe)"), "base.py": base}).commit()
    assert ("CLN101", "a.py") not in workspace.found("a.py")
    workspace.edit("base.py", "encrypt_token", "describe")
    assert workspace.found("a.py") == [("CLN101", "a.py")]


def test_under_hook_no_paths_means_no_files_and_nothing_tracked_changes(workspace):
    workspace.write({"a.py": BINARY}).commit()
    assert workspace.run("scan", "--hook").code == 0
    assert workspace.found("--hook", "a.py") == [("CLN901", "a.py")]
    assert workspace.git("status", "--porcelain") == ""


def test_a_deleted_twin_is_reported_under_hook_whatever_the_paths(workspace):
    workspace.write({**PAIR, "other.py": "", "python/other.py": ""}).commit()
    assert workspace.run("accept").code == 0
    assert workspace.found() == [] and workspace.found("--no-baseline") == [("CLN201", JAVA_TWIN)]
    workspace.git("rm", PYTHON_TWIN)
    assert workspace.found("other.py") == [] and workspace.found("python") == [("CLN202", JAVA_TWIN)]
    assert workspace.found("--hook") == workspace.found("--hook", "other.py") == [("CLN202", JAVA_TWIN)]


def test_standard_input_stands_in_for_the_file(workspace, monkeypatch):
    workspace.write({JAVA_TWIN: PAIR[JAVA_TWIN], "a.py": "x = 1\n"}).commit()
    assert workspace.found("a.py") == []
    feed(monkeypatch, THUMBNAIL)
    assert "return self._height" in workspace.run("scan", "-", "--stdin-filename=a.py", "--format=full").out
    assert workspace.found("a.py") == []
    feed(monkeypatch, PAIR[PYTHON_TWIN])
    assert workspace.found("--stdin-filename", "not/saved.py") == [("CLN201", "not/saved.py")]


def test_standard_input_can_be_excluded_and_needs_a_name(workspace, monkeypatch):
    feed(monkeypatch, "\0")
    assert workspace.found("-", "--stdin-filename=gen/a.py", "--exclude=gen", "--force-exclude") == []
    for arguments in (["-"], ["-", "--stdin-filename=notes.txt"]):
        code, _, err = workspace.run("scan", *arguments)
        assert code == 2 and "--stdin-filename" in err


def test_output_file(workspace):
    workspace.write({"a.py": BINARY})
    assert workspace.run("scan", "-q", "--format=json", "--output-file=out/report.json") == (1, "", "")
    assert json.loads(workspace.read("out/report.json")) == workspace.report()
    assert workspace.run("scan", "-o", "a.py").code == 2 and (workspace.root / "a.py").read_bytes() == BINARY
    code, _, err = workspace.run("scan", "-o", "a.py/report.txt")
    assert code == 2 and "a.py" in err and "Traceback" not in err


def test_a_clean_run_replaces_an_old_report(workspace):
    workspace.write({"report.txt": "old findings"})
    assert workspace.run("scan", "-o", "report.txt").code == 0 and workspace.read("report.txt") == ""


def test_statistics_never_spoil_a_format_for_programs(workspace):
    workspace.write({"a.py": BINARY, "b.py": BINARY})
    assert workspace.run("scan", "--statistics").out.endswith("\n2     CLN901 unreadable-file\n")
    _, out, err = workspace.run("scan", "--statistics", "--format=gitlab")
    assert len(json.loads(out)) == 2 and err.startswith("2     CLN901 unreadable-file\n")


@pytest.mark.skipif(os.name == "nt", reason="needs a pseudo-terminal")
@pytest.mark.parametrize("no_color", ["", "1"])
def test_a_terminal_gets_frames_a_progress_bar_and_colour_unless_refused(workspace, no_color):
    workspace.write({"a.py": "x = 1  # noqa: CLN000\n", **{f"m{number}.py": "" for number in range(50)}})
    ours, theirs = os.openpty()
    environment = os.environ | {"NO_COLOR": no_color, "TERM": "xterm"}
    with subprocess.Popen([*CLONELINT, "scan"], stdout=theirs, stderr=theirs, env=environment):
        os.close(theirs)
        seen = b""
        with open(ours, "rb", buffering=0) as terminal:
            while b"1 finding" not in seen:
                seen += terminal.read(65536)
    assert b"Checking" in seen and b"^ unused-suppression" in seen
    assert (b"\x1b[1;31mCLN902" in seen) == (not no_color)


@pytest.mark.parametrize("name", [".clonelint-baseline.yaml", ".clonelint.yaml", "pyproject.toml"])
def test_a_report_never_replaces_the_baseline_or_the_settings(workspace, name):
    content = "[project]" if name.endswith("toml") else "version: 1"
    code, _, err = workspace.write({name: content}).run("scan", "--output-file", name)
    assert (code, workspace.read(name)) == (2, content) and name in err
