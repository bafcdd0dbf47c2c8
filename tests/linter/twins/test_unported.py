"""Classes that one side gains beside the watched ones."""

import json

import pytest

from tests.samples import JAVA_TWIN, PAIR, PYTHON_TWIN

WEEK = """
    public class Week {
        public static int countIn(int days) { return (days + 6) / 7; }
    }
"""
OLD = "public class Old { void close() { door.shut(); } }"
PORTED_WEEK = """
    class Week:
        @staticmethod
        def count_in(days):
            return (days + 6) // 7
"""


def unported(workspace):
    entries = json.loads(workspace.run("status", "--format", "json").out)["unported"]
    return [(entry["path"], entry["symbol"]) for entry in entries]


@pytest.fixture
def port(workspace):
    workspace.write(PAIR | {"java/Old.java": OLD}).commit().run("accept")
    return workspace


def test_a_new_class_is_listed_and_a_plain_accept_keeps_it(port):
    assert not unported(port)
    port.write({"java/calendar/Week.java": WEEK})
    for command in (["accept"], ["accept", "java"], ["accept", "--pair", *PAIR], ["defer"]):
        assert port.run(*command).code == 0
        assert unported(port) == [("java/calendar/Week.java", "Week")]
    assert "Unported classes: 1\n  java/calendar/Week.java:1: `Week` has no twin in Python" in port.run("status").out
    assert (
        "## Unported classes (1)\n\n- [ ] `java/calendar/Week.java:1`" in port.run("status", "--format", "markdown").out
    )
    assert port.run("status", "--check").code == 0


def test_it_leaves_the_list_when_it_is_ported_and_is_then_watched(port):
    port.write({"java/Week.java": WEEK, "python/dates.py": PORTED_WEEK})
    assert not unported(port)
    assert port.found("--select", "CLN201") == [("CLN201", "java/Week.java")]
    port.run("accept")
    port.edit("java/Week.java", "/ 7", "/ 5")
    assert port.found("--select", "CLN202") == [("CLN202", "java/Week.java")]


def test_the_printed_command_says_that_it_needs_no_twin(port):
    port.write({"java/Week.java": WEEK, "python/retry.py": "def retry(job):\n    return job() or job()\n"})
    assert unported(port) == [("java/Week.java", "Week"), ("python/retry.py", "retry")]
    assert "run: clonelint accept java/Week.java::Week\n" in port.run("status").out
    assert port.run("accept", "java/Week.java::Week").code == 0
    port.run("accept")
    assert unported(port) == [("python/retry.py", "retry")]


def test_tests_moved_classes_and_other_folders_are_not_listed(port):
    port.write(
        {"java/test/WeekCases.java": WEEK, "tools/Week.java": WEEK, "java/old/Old.java": port.read("java/Old.java")}
    )
    (port.root / "java/Old.java").unlink()
    assert not unported(port)


def test_the_classes_of_a_dismissed_pair_are_not_listed(port):
    port.write({"java/Week.java": WEEK, "python/dates.py": PORTED_WEEK.replace("Week", "Weeks")})
    port.run("accept", "--pair", "java/Week.java", "python/dates.py")
    port.run("accept", "--dismiss", "java/Week.java", "python/dates.py")
    assert not unported(port)


def test_a_baseline_that_never_looked_lists_nothing_until_the_next_accept(workspace):
    workspace.write(PAIR).commit().run("accept", "--pair", JAVA_TWIN, PYTHON_TWIN)
    workspace.edit(".clonelint-baseline.yaml", "unpaired: {}\n", "")
    workspace.write({"java/Old.java": OLD})
    assert not unported(workspace)
    workspace.run("accept")
    assert unported(workspace.write({"java/Week.java": WEEK})) == [("java/Week.java", "Week")]
