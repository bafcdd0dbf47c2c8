"""Ports whose text is like their original's, and whose results are not."""

import json
import re

import port_samples
import pytest
from twin_commands import accept, codes

# Only running the code shows that Java counts text in UTF-16 units.
PORTS = {name: port for name, port in port_samples.PORTS.items() if name != "hash-of-utf16-units"}

each_port = pytest.mark.parametrize("port", PORTS.values(), ids=PORTS)


def write(workspace, port, python):
    """Writes the Java side and this Python side. Returns the two files that hold the twins, which come last."""
    java = port.java
    if isinstance(java, str):
        name = re.search(r"public (?:class|enum) (\w+)", java)[1]
        java, python = {f"{name}.java": java}, {f"{name.lower()}.py": python}
    else:
        python = {**port.faithful, **python}
    workspace.write({f"java/{path}": text for path, text in java.items()})
    workspace.write({f"python/{path}": text for path, text in python.items()})
    return f"java/{list(java)[-1]}", f"python/{list(python)[-1]}"


def marked(workspace, port, python):
    """The Java members that differ from their twins or have none. Python may have functions that Java lacks."""
    files = write(workspace, port, python)
    done = workspace.run("compare", *(files if isinstance(port.java, str) else ("java", "python")), "--format", "json")
    assert done.code == 0, done.err
    pairs = json.loads(done.out)["pairs"]
    twins = [twin for pair in pairs for twin in pair["twins"]]
    assert twins, "no function has a twin"
    differing = [twin["java"] for twin in twins if twin["differences"]["java"] or twin["differences"]["python"]]
    unported = [member for pair in pairs if pair["python"] for member in pair["java_only"]]
    return [member["name"] for member in differing + unported]


def drift(workspace, port, before, after):
    workspace.commit()
    accept(workspace, "--pair", *write(workspace, port, before))
    write(workspace, port, after)
    return codes(workspace, "--select", "CLN202,CLN203")


@each_port
def test_the_faulty_port_is_marked(workspace, port):
    assert marked(workspace, port, port.faulty), f"{port.python_call} is not {port.result}"


@each_port
def test_the_faithful_port_is_not_marked(workspace, port):
    assert not marked(workspace, port, port.faithful)


@each_port
def test_breaking_a_faithful_port_is_drift(workspace, port):
    assert drift(workspace, port, port.faithful, port.faulty), f"{port.python_call} is no longer {port.result}"


@each_port
def test_repairing_a_faulty_port_is_not_drift(workspace, port):
    assert not drift(workspace, port, port.faulty, port.faithful)
