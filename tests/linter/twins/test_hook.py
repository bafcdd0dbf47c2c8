"""Real commits, with pre-commit running the hook as this project declares it."""

import os
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest
import yaml
from samples import THUMBNAIL, notebook

J, P = "java/Inventory.java", "py/inventory.py"
HOOKS = Path(__file__).parents[3] / ".pre-commit-hooks.yaml"


@pytest.fixture
def configuration(workspace, monkeypatch, tmp_path):
    """The installed linter stands in for the one that pre-commit would fetch and build."""
    monkeypatch.setenv("PATH", sysconfig.get_path("scripts"), prepend=os.pathsep)
    monkeypatch.setenv("PRE_COMMIT_HOME", str(tmp_path / "pre-commit"))
    hook = {**yaml.safe_load(HOOKS.read_text(encoding="utf-8"))[0], "language": "system"}
    return {".pre-commit-config.yaml": yaml.dump({"repos": [{"repo": "local", "hooks": [hook]}]})}


def test_it_takes_notebooks_and_scripts_and_leaves_other_stages_alone(workspace, configuration):
    def printed(*options):
        return subprocess.run(
            [sys.executable, "-m", "pre_commit", "run", *options], capture_output=True, text=True
        ).stdout

    workspace.write({**configuration, "a.ipynb": notebook(THUMBNAIL), "resize": f"#!/usr/bin/python3\n{THUMBNAIL}"})
    os.chmod("resize", 0o755)
    workspace.commit()
    assert [line.split(":")[0] for line in printed("--all-files").splitlines() if ": CLN" in line] == [
        "a.ipynb",
        "resize",
    ]
    assert "clonelint" not in printed("--hook-stage=commit-msg", "--commit-msg-filename=resize")


def test_commits(shop, configuration):
    def commit(*staged):
        if staged:
            shop.git("add", "--all", "--", *staged)
        done = subprocess.run(["git", "commit", "--message=A change"], capture_output=True, text=True)
        codes = [line.split()[1] for line in (done.stdout + done.stderr).splitlines() if ": CLN" in line]
        assert bool(done.returncode) == bool(codes), done.stdout + done.stderr
        return codes

    shop.write(configuration).commit()
    subprocess.run([sys.executable, "-m", "pre_commit", "install"], check=True, capture_output=True)

    assert shop.run("accept").code == 0
    for path, comment in ((J, "// a note\n"), (P, "# a note\n")):
        shop.write({path: (comment + shop.read(path).replace(" = ", "=")).replace("\n", "\r\n").encode()})
    assert commit(".") == []

    shop.edit(P, "batch.expiry_day > today", "batch.expiry_day >= today")
    assert commit(P) == ["CLN202"]
    shop.edit(J, "batch.expiryDay > today", "batch.expiryDay >= today")
    assert commit() == ["CLN202"]  # the Java fix isn't staged
    assert commit(J) == []
    shop.edit(P, "LEVEL=20", "LEVEL=25")
    shop.edit(J, "LEVEL=20", "LEVEL=26")
    assert commit(J, P) == ["CLN203"]
    shop.run("accept", "--select", "CLN203")
    assert commit() == ["CLN203"]  # the baseline isn't staged
    assert commit(".") == []

    # A partly staged file: only the comment is in the commit.
    shop.edit(P, "# a note", "# another note")
    shop.git("add", P)
    shop.edit(P, ">= 100", ">= 50")
    assert commit() == []
    shop.write({"README.md": "Hello"})
    assert commit("README.md") == []
    # And only the change is: the work tree has taken it back.
    shop.git("add", P)
    shop.edit(P, ">= 50", ">= 100")
    assert commit() == ["CLN202"]

    shop.git("add", P)
    shop.git("mv", P, "py/stock.py")
    assert commit() == []
    shop.git("rm", "--quiet", "--cached", "py/stock.py")
    assert commit() == ["CLN202"]
    (shop.root / "py/stock.py").unlink()
    assert shop.run("accept", "--select", "CLN202", "--pair", J, P).code == 0
    assert commit(".") == []


def test_a_commit_that_passes_shows_its_unreviewed_edits_and_nothing_else(watched, configuration):
    def commit(*paths):
        done = subprocess.run(["git", "commit", "-qm", "A change", *paths], capture_output=True, text=True, check=True)
        return (done.stdout + done.stderr).splitlines()[3:]  # after pre-commit's own lines

    watched.write({**configuration, "-x.py": "x = 1\n"}).commit()
    subprocess.run([sys.executable, "-m", "pre_commit", "install"], check=True, capture_output=True)
    watched.edit(P, "        total = 0\n", "        print(today)\n        total = 0\n")
    (said,) = filter(None, commit("--all"))
    assert said.startswith("Passed unreviewed: py/inventory.py:23: `Inventory.available_units` changed")
    watched.edit("-x.py", "1", "2")
    watched.git("rm", "--quiet", "--cached", J)  # which this commit leaves out
    assert commit("--", "-x.py") == []
