import os
import subprocess
import sys

import psutil
import pytest
from samples import CLONELINT, EXAMPLES, PYTHON_MISNAMED, PYTHON_TWIN

from clonelint.project.results.forks import aside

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
