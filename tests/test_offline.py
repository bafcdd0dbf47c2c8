"""A scan, by whichever way it is started, leaves no trace outside the project and opens no internet socket."""

import os
import subprocess
import sys

import pytest
from samples import CLONELINT, EXAMPLES, THUMBNAIL

# Every Python process of the run imports this, the workers too. It notes that it ran, and each socket or look-up.
WITNESS = """
import os, socket, sys

def note(what):
    with open(os.environ["WITNESS"], "a") as log:
        print(what, file=log)

def hear(event, arguments):
    is_internet = event == "socket.__new__" and arguments[1] in (-1, socket.AF_INET, socket.AF_INET6)
    if is_internet or event in ("socket.getaddrinfo", "socket.gethostbyname"):
        note(event)
        raise OSError("a scan must stay offline")

note("started")
sys.addaudithook(hear)
"""
ENTRY_POINTS = {
    "command": [*CLONELINT, "scan"],
    "workers": [*CLONELINT, "scan", "--jobs=2"],
    "forks": [*CLONELINT, "scan", "--jobs=2"],
    "api": [sys.executable, "-c", "import clonelint; print(*clonelint.scan())"],
    "flake8": [sys.executable, "-m", "flake8", "--select=CLN"],
}


@pytest.mark.parametrize("entry", ENTRY_POINTS)
def test_a_scan_writes_nothing_outside_the_project_and_opens_no_socket(workspace, tmp_path, entry):
    home, temporary, log = tmp_path / "home", tmp_path / "temporary", tmp_path / "log"
    home.mkdir()
    temporary.mkdir()
    workspace.write({**EXAMPLES, tmp_path / "witness" / "sitecustomize.py": WITNESS})
    large = range({"workers": 16, "forks": 8}.get(entry, 0))  # a brief run forks, and a longer one starts workers
    workspace.write({f"m{number}.py": f"{THUMBNAIL}TEXT = '{'x' * 100_000}{number}'\n" for number in large})
    workspace.commit()
    environment = {
        "PATH": os.environ["PATH"],
        "PYTHONPATH": str(tmp_path / "witness"),
        "WITNESS": str(log),
        **dict.fromkeys(("HOME", "USERPROFILE"), str(home)),
        **dict.fromkeys(("TMPDIR", "TEMP", "TMP"), str(temporary)),
    }
    done = subprocess.run(ENTRY_POINTS[entry], env=environment, capture_output=True, text=True)
    assert "CLN10" in done.stdout, done.stderr
    assert set(log.read_text().split()) == {"started"}
    assert entry != "workers" or len(log.read_text().split()) == 3
    assert [*home.rglob("*"), *temporary.rglob("*")] == []
