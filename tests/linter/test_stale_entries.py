"""The summary shows what the baseline hides, and which of its entries hide nothing any more."""

import pytest
from samples import BINARY, EXAMPLES, JAVA_TWIN, PYTHON_MISNAMED, THUMBNAIL

MENDED = THUMBNAIL.replace(
    "get_width(self):\n        return self._height", "get_width(self):\n        return self._width"
)


@pytest.fixture
def accepted(workspace):
    workspace.write(EXAMPLES).commit().run("accept")
    return workspace.commit()


def stale(workspace, *arguments):
    return [(entry["path"], entry["symbol"]) for entry in workspace.report(*arguments)["stale"]]


def test_the_summary_counts_what_is_hidden(accepted):
    assert accepted.run("scan").err == "No findings (3 hidden by the baseline). Checked 4 files with 20 functions.\n"
    assert accepted.report(PYTHON_MISNAMED)["summary"]["accepted"] == 1
    assert "hidden" not in accepted.run("scan", "--no-baseline").err


def test_an_entry_whose_finding_is_gone_is_pointed_out_until_accept_drops_it(accepted):
    code, out, err = accepted.write({PYTHON_MISNAMED: MENDED}).run("scan")
    assert (code, out) == (0, "") and f"Stale in the baseline: {PYTHON_MISNAMED}: CLN10" in err
    assert stale(accepted) == stale(accepted, "--diff=HEAD") == [(PYTHON_MISNAMED, "Thumbnail.get_width")]
    accepted.run("accept")
    assert stale(accepted) == []
    assert accepted.write({PYTHON_MISNAMED: THUMBNAIL}).run("scan").code == 1


@pytest.mark.parametrize(
    "arguments", ["java", "--select=CLN2", "--exclude=python", "--sensitivity=audit", "--ignore-names=get_*"]
)
def test_what_a_run_did_not_look_for_is_not_stale(accepted, arguments):
    assert stale(accepted.write({PYTHON_MISNAMED: MENDED}), arguments) == []


@pytest.mark.parametrize("text", [BINARY, THUMBNAIL.replace("get_width(self)", "get_width(self"), "# DO NOT EDIT\n"])
def test_nor_is_what_it_could_not_judge(accepted, text):
    assert stale(accepted.write({PYTHON_MISNAMED: text})) == []


def test_a_renamed_file_keeps_its_entry_and_a_deleted_one_does_not(accepted):
    accepted.git("mv", PYTHON_MISNAMED, "picture.py")
    assert stale(accepted) == stale(accepted, "python") == []
    accepted.git("rm", "--force", "picture.py")
    assert stale(accepted) == [(PYTHON_MISNAMED, "Thumbnail.get_width")]


def test_entries_of_unreadable_files_and_of_unused_suppressions(workspace):
    workspace.write({"a.py": BINARY, "b.py": "x = 1  # clonelint: ignore[CLN101]"}).commit().run("accept")
    assert stale(workspace) == stale(workspace, "--disable-noqa") == stale(workspace, "--select=CLN9") == []
    assert stale(workspace.write({"a.py": "", "b.py": ""})) == [("a.py", ""), ("b.py", "")]


def test_a_debt_that_was_pasted_with_no_break_spaces_still_holds(accepted):
    accepted.edit(JAVA_TWIN, "tokens < permits", "tokens <= permits")
    accepted.run("defer")
    accepted.edit(
        ".clonelint-baseline.yaml", "symbol: TokenBucket.tryAcquire(int, ", "symbol: TokenBucket.tryAcquire(int,\xa0"
    )
    assert accepted.found() == []
