import pytest
from samples import BINARY, EXAMPLES, JAVA_TWIN, PAIR, PYTHON_MISNAMED, PYTHON_TWIN, THUMBNAIL

WIDTH = "def get_width(self):\n        return self._height"


@pytest.fixture
def committed(workspace):
    return workspace.write({**EXAMPLES, "old.py": BINARY}).commit()


def test_no_change_no_findings(committed):
    assert committed.run("scan", "--diff=HEAD") == (0, "", "No Java or Python file has changed since HEAD.\n")


@pytest.mark.parametrize(
    ("old", "new", "is_reported"),
    [
        (WIDTH, f"{WIDTH}  # in pixels", True),
        ("class Thumbnail:", "import os\n\n\nclass Thumbnail:", False),
        ("self._width > self._height", "self._width >= self._height", False),
        ("    def get_path(self):\n        return self._path\n\n", "", False),
    ],
)
def test_a_name_is_reported_if_a_line_of_its_function_changed(committed, old, new, is_reported):
    committed.edit(PYTHON_MISNAMED, old, new)
    assert committed.found("--diff", "HEAD") == [("CLN102", PYTHON_MISNAMED)] * is_reported


def test_deleting_a_line_touches_its_function(workspace):
    workspace.write({"a.py": THUMBNAIL.replace(WIDTH, WIDTH.replace(":\n", ":\n        # in pixels\n"))}).commit()
    assert workspace.write({"a.py": THUMBNAIL}).found("--diff=HEAD") == [("CLN102", "a.py")]


def test_a_pair_stands_on_the_side_that_changed(committed):
    committed.edit(PYTHON_TWIN, "else 0.0", "else 0")
    assert committed.found("--diff=HEAD") == [("CLN201", PYTHON_TWIN)]
    assert committed.found("--diff=HEAD", "--select=CLN1") == []


def test_new_files_count_but_renames_and_line_ends_do_not(committed):
    committed.git("mv", PYTHON_MISNAMED, "moved é.py")
    committed.write({"new.py": BINARY + b"!", JAVA_TWIN: EXAMPLES[JAVA_TWIN].replace("\n", "\r\n").encode()})
    assert committed.found("--diff=HEAD") == [("CLN901", "new.py")]


def test_changes_count_from_where_the_branch_began(committed, monkeypatch):
    committed.git("branch", "feature")
    committed.edit(PYTHON_MISNAMED, WIDTH, WIDTH.replace("_height", "_width"))
    committed.commit().git("switch", "feature")
    committed.write({"python/new.py": BINARY + b"!"}).commit()
    monkeypatch.chdir("python")
    assert committed.found("--diff=main") == [("CLN901", "new.py")]


def test_drift_and_a_deleted_twin_are_reported(workspace):
    assert workspace.write(PAIR).commit().run("accept").code == 0
    workspace.commit().edit(PYTHON_TWIN, "self.tokens < permits", "self.tokens <= permits")
    assert workspace.found("--diff=HEAD") == [("CLN202", PYTHON_TWIN)]
    assert workspace.commit().found("--diff=HEAD") == []
    workspace.git("rm", PYTHON_TWIN)
    assert workspace.found("--diff=HEAD") == [("CLN202", JAVA_TWIN)]


def test_a_function_deleted_on_one_side_is_reported(workspace):
    assert workspace.write(PAIR).commit().run("accept").code == 0
    text = PAIR[PYTHON_TWIN]
    workspace.commit().write(
        {PYTHON_TWIN: text[: text.index("    def seconds_until")] + text[text.index("    def _refill") :]}
    )
    assert [code for code, _ in workspace.found("--diff=HEAD")] == ["CLN202"]


def test_errors_name_their_cause(workspace):
    code, _, err = workspace.run("scan", "--diff=main")
    assert code == 2 and "needs a git repository" in err
    for revision in ("origin/main", "--output=made"):
        code, _, err = workspace.commit().run("scan", f"--diff={revision}")
        assert code == 2 and f"can't find the revision `{revision}`" in err
