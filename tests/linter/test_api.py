import subprocess
import sys
from pathlib import Path

import pytest
from samples import BINARY, EXAMPLE_FINDINGS, EXAMPLES, JAVA_TWIN, PYTHON_TWIN

import clonelint


def test_scan_returns_what_the_command_line_prints_and_prints_nothing(workspace, capsys):
    printed = workspace.write(EXAMPLES).findings()
    findings = clonelint.scan(["java", Path("python")])
    assert capsys.readouterr() == ("", "")
    assert [(finding.code, finding.path) for finding in findings] == EXAMPLE_FINDINGS
    assert [(f.line, f.column, f.message) for f in findings] == [
        (f["line"], f["column"], f["message"]) for f in printed
    ]
    assert isinstance(findings[1], clonelint.Finding) and isinstance(findings[1].related[0], clonelint.Location)
    assert findings[1].related[0].path == PYTHON_TWIN


def test_settings_hold_and_arguments_override_them(workspace):
    workspace.write({**EXAMPLES, ".clonelint.yaml": "select: [CLN201]", "bad.py": BINARY})
    assert [finding.path for finding in clonelint.scan(cache=False)] == [JAVA_TWIN]
    assert not Path(".clonelint_cache").exists()
    assert [finding.path for finding in clonelint.scan(".", select={"CLN901"})] == ["bad.py"]
    assert clonelint.scan([], select="CLN901") == []


def test_a_user_s_mistake_raises(workspace):
    with pytest.raises(clonelint.ClonelintError, match="no such file"):
        clonelint.scan("gone")
    with pytest.raises(clonelint.ClonelintError, match="unknown rule"):
        clonelint.scan(select=["E501"])


def test_a_script_needs_no_main_guard_for_the_workers(workspace):
    script = "import clonelint\nprint(len(clonelint.scan('src', select='CLN902', jobs=2)))"
    workspace.write({"script.py": script, **{f"src/m{n}.py": f"# noqa: CLN000\n#{'-' * 99_999}" for n in range(8)}})
    assert subprocess.run([sys.executable, "script.py"], capture_output=True, text=True).stdout == "8\n"
