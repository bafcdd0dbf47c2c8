"""What CI jobs and build systems need of a scan."""

import json
import os
import subprocess
import sys
import sysconfig
from xml.etree import ElementTree

import pytest
import yaml
from samples import REPOSITORY, THUMBNAIL


def test_a_job_that_writes_a_report_file_shows_its_findings_in_the_log(workspace):
    run = workspace.write({"a.py": THUMBNAIL}).run("scan", "--format", "gitlab", "--output-file", "quality.json")
    assert (run.code, run.out, len(json.loads(workspace.read("quality.json")))) == (1, "", 1)
    assert run.err.startswith(workspace.run("scan").out)
    assert workspace.run("scan", "--quiet", "--output-file", "quality.txt") == (1, "", "")


@pytest.mark.parametrize("listed", [b"a b.py\n--select\nCLN1\n", b"\xef\xbb\xbfa b.py\r\n\r\n"])
def test_arguments_can_come_from_a_file(workspace, listed):
    workspace.write({"a b.py": THUMBNAIL, "other.py": THUMBNAIL, "list": listed})
    assert workspace.found("@list") == [("CLN102", "a b.py")]


def test_a_file_or_a_value_that_starts_with_an_at_sign_is_itself(workspace):
    workspace.write({"@a.py": THUMBNAIL})
    assert workspace.found("@a.py", "--exclude", "@types") == [("CLN102", "@a.py")]


@pytest.mark.parametrize(("content", "cause"), [(None, "No such file"), ("a.py".encode("utf-16"), "save it as UTF-8")])
def test_an_argument_file_that_is_no_use_is_refused(workspace, content, cause):
    run = workspace.write({"list": content} if content else {}).run("scan", "@list")
    assert run.code == 2 and "list" in run.err and cause in run.err


def test_junit_has_a_failure_for_each_finding_and_keeps_text_as_text(workspace):
    workspace.write({"<é&\x1b>.py": THUMBNAIL, "b.py": b"\0"})
    root = ElementTree.fromstring(workspace.run("scan", "--format", "junit").out.encode())
    assert (root.get("tests"), root.get("failures")) == ("2", "2")
    assert [suite.get("name") for suite in root] == ["<é&\\x1b>.py", "b.py"]
    assert [one.text for one in root.iter("failure")] == workspace.run("scan").out.splitlines()


def test_a_clean_junit_report_has_a_test_that_passed(workspace):
    root = ElementTree.fromstring(workspace.run("scan", "--format", "junit").out.encode())
    assert [len(case) for case in root.iter("testcase")] == [0]


def test_the_summary_counts_what_ignore_comments_hide(workspace):
    workspace.write({"a.py": THUMBNAIL.replace("get_width(self):", "get_width(self):  # clonelint: ignore[CLN102]")})
    workspace.write({"b.py": THUMBNAIL, ".clonelint.yaml": "per-file-ignores: {b.py: [CLN1]}"})
    assert workspace.run("scan").err.startswith("No findings (1 hidden by ignore comments).")
    assert workspace.report()["summary"]["suppressed"] == 1


def test_the_actions_script_scans_with_the_given_arguments(workspace, tmp_path):
    """The installed linter stands in for the one that the action installs."""
    script = yaml.safe_load((REPOSITORY / "action.yml").read_bytes())["runs"]["steps"][-1]["run"]
    (scripts := tmp_path / "clonelint/bin").mkdir(parents=True)
    (scripts / "python").symlink_to(sys.executable)
    (scripts / "clonelint").symlink_to(f"{sysconfig.get_path('scripts')}/clonelint")
    workspace.write({"a b.py": THUMBNAIL, "other.py": THUMBNAIL})
    environment = os.environ | {"PYTHON": "true", "RUNNER_TEMP": str(tmp_path), "ARGS": "--select CLN1 'a b.py'"}
    script = "\n".join(line for line in script.splitlines() if " pip install " not in line)
    done = subprocess.run(["bash", "-ec", script], env=environment, capture_output=True, text=True)
    assert (done.returncode, [line.split(",")[0] for line in done.stdout.splitlines()]) == (1, ["::error file=a b.py"])
