"""Faults: Python that fails when it runs, which `compare` explains and the hook stops."""

import json

import pytest
from twin_commands import accept, codes, replace_once

JAVA = """
class Meter {
    int lastReading;
    Meter(int start) { lastReading = start; }
    int charge(int units, int rate) { return units * rate + lastReading; }
    int bill(String tariff, int units) {
        int used = units - lastReading;
        if (tariff.startsWith("night")) return charge(used, 3) - used;
        return charge(used, 7) + used;
    }
}
"""
PYTHON = """
class Meter:
    def __init__(self, start: int):
        self.last_reading = start

    def charge(self, units: int, rate: int) -> int:
        return units * rate + self.last_reading

    def bill(self, tariff: str, units: int) -> int:
        used = units - self.last_reading
        if tariff.startswith("night"):
            return self.charge(used, 3) - used
        return self.charge(used, 7) + used
"""
FAULTS = {
    "a misspelt field": (
        "- self.last_reading",
        "- self.lastReading",
        "`Meter` has `last_reading`, and no `lastReading`",
    ),
    "a method of Java's strings": ("startswith", "startsWith", "`str` has no `startsWith`"),
    "an argument too many": ("charge(used, 7)", "charge(self, used, 7)", "`Meter.charge` doesn't take these arguments"),
}


def kinds(workspace):
    (pair,) = json.loads(workspace.run("compare", "Meter.java", "meter.py", "--format", "json").out)["pairs"]
    return {one["kind"] for twin in pair["twins"] for one in twin["differences"]["python"]}


@pytest.fixture
def meter(workspace):
    return workspace.write({"Meter.java": JAVA, "meter.py": PYTHON})


@pytest.mark.parametrize(("old", "new", "words"), FAULTS.values(), ids=FAULTS)
def test_compare_explains_a_fault(meter, old, new, words):
    assert kinds(meter) == set()
    replace_once(meter, "meter.py", old, new)
    assert "fault" in kinds(meter)
    assert words in " ".join(meter.run("compare", "Meter.java", "meter.py").out.split())


@pytest.mark.parametrize(("old", "new"), [one[:2] for one in FAULTS.values()], ids=FAULTS)
def test_a_new_fault_is_drift(meter, old, new):
    accept(meter, "--pair", "Meter.java", "meter.py")
    replace_once(meter, "meter.py", old, new)
    assert codes(meter, "--select", "CLN202,CLN203") == ["CLN202"]


@pytest.mark.parametrize(("old", "new"), [one[:2] for one in FAULTS.values()], ids=FAULTS)
def test_the_repair_of_a_fault_is_no_drift(meter, old, new):
    replace_once(meter, "meter.py", old, new)
    accept(meter, "--pair", "Meter.java", "meter.py")
    replace_once(meter, "meter.py", new, old)
    assert codes(meter, "--select", "CLN202,CLN203") == []


@pytest.mark.parametrize(
    "header",
    ["from elsewhere import Base\nclass Meter(Base):", "class Meter:\n    def __getattr__(self, name): return 0"],
    ids=["an unknown base", "__getattr__"],
)
def test_a_member_that_may_come_from_elsewhere_is_no_fault(meter, header):
    replace_once(meter, "meter.py", "- self.last_reading", "- self.lastReading")
    replace_once(meter, "meter.py", "class Meter:", header)
    assert "fault" not in kinds(meter)
