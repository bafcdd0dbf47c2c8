"""The server follows only the pairs near a file, and must find what following them all does."""

import pytest

from clonelint import engine
from clonelint.rules.twins.vicinity import pairs_near
from clonelint.run import Run
from clonelint.session import Session

JAVA = "class {0} {{\n  int {1}(int n) {{ return n * 3 + 1; }}\n  int {2}(int n) {{ return {3}(n) - 7; }}\n}}\n"
PYTHON = """
class {0}:
    def {1}(self, n):
        return n * 3 + 1

    def {2}(self, n):
        return self.{3}(n) - 7
"""
CLASSES = {"A": ("grow", "shrink", "grow"), "B": ("rise", "fall", "grow"), "C": ("step", "back", "step")}
GROW = "    def grow(self, n):\n        return n * 3 + 1\n"


@pytest.mark.parametrize(
    ("edits", "near"),
    [
        ([("A.py", "3", "4"), ("B.py", "3", "4")], "A"),
        ([("A.py", GROW, ""), ("new.py", "", f"class A:\n{GROW}")], "A"),
        ([("A.py", GROW, ""), ("C.py", "- 7\n", f"- 7\n\n{GROW}")], "A"),
        ([("A.py", "grow", "swell"), ("B.py", "grow", "swell")], "A"),
        ([("A.py", "def grow", "def rest"), ("B.py", "def rise", "def grow"), ("C.py", "- 7", "- grow")], "AB"),
        ([("C.py", "def step", "def shrink"), ("A.py", "def shrink(self, n):", "if 1:")], "AC"),
    ],
)
def test_the_findings_are_the_same(workspace, edits, near):
    for name, functions in CLASSES.items():
        workspace.write({f"{name}.java": JAVA.format(name, *functions), f"{name}.py": PYTHON.format(name, *functions)})
    workspace.write({"new.py": ""}).run("accept", *(f for c in CLASSES for f in ("--pair", f"{c}.java", f"{c}.py")))
    for path, old, new in edits:
        workspace.write({path: workspace.read(path).replace(old, new)})

    session = Session()
    assert "".join(pair.files.java[0] for pair in pairs_near(Run(session), "A.java")) == near
    for path in session.files:
        session.ask_about(path)
        narrowed = session.baseline._replace(pairs=pairs_near(Run(session), path))
        assert engine.scan(session, baseline=narrowed).findings == engine.scan(session).findings
