import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest
from samples import BINARY, CLONELINT, EXAMPLES, PYTHON_MISNAMED, PYTHON_TWIN, REPOSITORY

from clonelint.project.results import forks, scheduling
from clonelint.project.results.forks import aside, shared

pytestmark = [
    pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks"),
    pytest.mark.filterwarnings("ignore:.*multi-threaded:DeprecationWarning"),
]


def test_the_result_comes_from_a_copy_that_ends_with_the_block():
    with aside(os.getpid) as result:
        copy = result()
    assert copy != os.getpid() and not psutil.pid_exists(copy)


def test_the_work_of_a_copy_that_dies_is_done_here():
    here = os.getpid()
    with aside(lambda: "done" if os.getpid() == here else os._exit(9)) as result:
        assert result() == "done"


def test_an_error_is_raised_as_it_would_be_without_a_copy():
    with aside(lambda: {}["missing"]) as result, pytest.raises(KeyError, match="missing"):
        result()


@pytest.mark.parametrize("comment", ["", "  # clonelint: ignore"])
def test_the_hook_says_the_same_on_one_core_and_on_two(workspace, comment):
    workspace.write(EXAMPLES).run("accept")
    workspace.commit().edit(PYTHON_TWIN, "self.tokens < permits", "self.tokens <= permits")
    workspace.edit(
        PYTHON_TWIN, "def try_acquire(self, permits, now):", f"def try_acquire(self, permits, now):{comment}"
    )
    command = [*CLONELINT, "scan", "--hook", "--format=json", PYTHON_TWIN, PYTHON_MISNAMED]
    two, one = (subprocess.run([*command, f"--jobs={jobs}"], capture_output=True, text=True) for jobs in (2, 1))
    assert (two.returncode, two.stdout, two.stderr) == (one.returncode, one.stdout, one.stderr)
    assert ('"CLN202"' in two.stdout) == (not comment) and two.returncode == (not comment)


@pytest.mark.parametrize("tasks", [0, 1, 257, 1000])
def test_shared_results_are_in_the_order_of_their_tasks(tasks):
    assert shared(str, range(tasks), 3) == list(map(str, range(tasks)))


def test_the_tasks_that_a_copy_took_before_it_died_are_done_here(tmp_path):
    here = os.getpid()

    def work(task):
        if os.getpid() != here:
            (tmp_path / "taken").touch()
            os._exit(9)
        while not (tmp_path / "taken").exists():
            time.sleep(0.01)
        return -task

    assert shared(work, [1, 2, 3], 2) == [-1, -2, -3]


def test_compare_prints_the_same_on_one_core_and_on_two(workspace, monkeypatch):
    shutil.copytree(REPOSITORY / "tests/released/project", "both")
    command, counts = ("compare", "both/java", "both/python", "--format=json"), []
    alone = workspace.run(*command, "--no-cache", "--jobs=1")
    monkeypatch.setattr("clonelint.sharing.CODE_A_PROCESS", 1)
    monkeypatch.setattr(forks, "can_fork", lambda: True)  # pytest-xdist has a thread
    monkeypatch.setattr(forks, "shared", lambda *given: counts.append(given[2]) or shared(*given))
    assert (workspace.run(*command, "--jobs=2"), counts) == (alone, [2, 2])


def test_accept_records_the_same_on_one_core_and_on_two(workspace, monkeypatch):
    shutil.copytree(REPOSITORY / "tests/released/project/java", "java")
    shutil.copytree(REPOSITORY / "tests/released/project/python", "python")
    baseline, counts = Path(".clonelint-baseline.yaml"), []
    workspace.run("accept", "--no-cache", "--jobs=1")
    alone = baseline.read_text()
    baseline.unlink()
    monkeypatch.setattr("clonelint.sharing.CODE_A_PROCESS", 1)
    monkeypatch.setattr(forks, "can_fork", lambda: True)
    monkeypatch.setattr(forks, "shared", lambda *given: counts.append(given[2]) or shared(*given))
    workspace.run("accept", "--jobs=2")
    assert (baseline.read_text(), counts) == (alone, [2])


def test_a_brief_scan_prints_the_same_from_forks_and_caches_their_results(workspace, monkeypatch):
    counts = []
    alone = workspace.write({**EXAMPLES, "bad.py": BINARY}).run("scan", "--format=json", "--no-cache", "--jobs=1")
    monkeypatch.setattr(scheduling, "BYTES_A_FORK", 1)
    monkeypatch.setattr(forks, "can_fork", lambda: True)
    monkeypatch.setattr(forks, "shared", lambda *given: counts.append(given[2]) or shared(*given))
    assert [workspace.run("scan", "--format=json", "--jobs=2") for _ in range(2)] == [alone, alone]
    assert counts == [2]
