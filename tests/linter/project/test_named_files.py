"""Scripts, and files that are named and not checked."""

import pytest
from samples import JAVA_TWIN, PAIR, PYTHON_TWIN, THUMBNAIL

SCRIPT = f"#!/usr/bin/env python3\n{THUMBNAIL}"


@pytest.mark.parametrize(
    "shebang", ["#!/usr/bin/python", "#! /usr/bin/env python3.12 -u\r", "#!/usr/bin/env -S uv run --script"]
)
def test_a_script_is_checked_when_it_is_named(workspace, shebang):
    workspace.write({"bin/resize": f"{shebang}\n{THUMBNAIL}".encode()}).commit()
    assert [one["symbol"] for one in workspace.findings("bin/resize")] == ["Thumbnail.get_width"]
    assert workspace.found() == workspace.found("bin/resize", "--diff=HEAD") == []


def test_a_script_s_entry_outlives_an_accept_that_does_not_name_it(workspace):
    workspace.write({"resize": SCRIPT}).commit().run("accept", "resize")
    assert workspace.report()["stale"] == []
    workspace.run("accept")
    assert workspace.report("resize")["summary"]["accepted"] == 1


def test_a_script_is_no_side_of_a_pair(workspace):
    workspace.write({JAVA_TWIN: PAIR[JAVA_TWIN], "limit": f"#!/usr/bin/python3\n{PAIR[PYTHON_TWIN]}"})
    assert workspace.found(".", "limit") == []


def test_any_other_named_file_is_named_as_skipped(workspace):
    files = {"run": "#!/opt/python/bin/bash\n", "a.kt": "", "old/a.py": THUMBNAIL, "pb.py": "# DO NOT EDIT\n"}
    arguments = [*files, "--exclude=old", "--force-exclude"]
    code, _, err = workspace.write(files).run("scan", *arguments)
    assert code == 0 and err.splitlines()[1:] == [
        "Skipped: a.kt: it is no Java or Python file, notebook or Python script",
        "Skipped: old/a.py: it is excluded",
        "Skipped: pb.py: it is generated",
        "Skipped: run: it is no Java or Python file, notebook or Python script",
    ]
    assert [one["path"] for one in workspace.report(*arguments)["skipped"]] == sorted(files)
    assert workspace.report()["skipped"] == []
