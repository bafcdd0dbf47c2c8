"""The hook and the server judge only the pairs near their files, and must find what judging them all does."""

import pytest

from clonelint import engine
from clonelint.rules.twins.ledger.vicinity import watches_near
from clonelint.rules.twins.ledger.watching import watching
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
        ([("A.py", "3", "4"), ("B.py", "3", "4"), ("C.py", "3", "4")], "AB"),
        ([("A.py", "7", "8"), ("B.py", "3", "4")], "AC"),
        ([("B.py", "3", "4"), ("C.py", "3", "4")], "A"),
        ([("A.py", GROW, ""), ("new.py", "", f"class A:\n{GROW}"), ("C.py", "3", "4")], "AB"),
        ([("A.py", GROW, ""), ("C.py", "- 7\n", f"- 7\n\n{GROW}")], "ABC"),
        ([("A.py", "grow", "swell"), ("B.py", "grow", "swell"), ("C.py", "3", "4")], "AB"),
        ([("A.py", "def grow", "def rest"), ("B.py", "def rise", "def grow"), ("C.py", "- 7", "- grow")], "ABC"),
        ([("C.py", "def step", "def shrink"), ("A.py", "def shrink(self, n):", "if 1:")], "AB"),
    ],
)
def test_the_findings_are_the_same(workspace, edits, near):
    for name, functions in CLASSES.items():
        workspace.write({f"{name}.java": JAVA.format(name, *functions), f"{name}.py": PYTHON.format(name, *functions)})
    workspace.write({"new.py": ""}).run("accept", *(f for c in CLASSES for f in ("--pair", f"{c}.java", f"{c}.py")))
    for path, old, new in edits:
        workspace.write({path: workspace.read(path).replace(old, new)})

    session = Session()
    watches = watches_near({"A.py"}, watching(Run(session)).watches, ())
    assert "".join(watch.files.java[0] for watch in watches) == near
    for path in session.files:
        session.ask_about(path)
        assert engine.scan(session, focused=True).findings == engine.scan(session).findings
