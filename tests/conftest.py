import json
import os
import shutil
import subprocess
from textwrap import dedent
from typing import NamedTuple

import pytest

from clonelint.cli import main


class Run(NamedTuple):
    code: int
    out: str
    err: str


class Workspace:
    """A folder, which is the current one, to write a project in and run the command line on."""

    def __init__(self, root, capsys):
        self.root, self._capsys = root, capsys

    def write(self, files):
        """By path. Text is dedented and saved as UTF-8 with the line ends that it has; bytes are saved as they are."""
        for name, content in files.items():
            path = self.root / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content if isinstance(content, bytes) else dedent(content).lstrip("\n").encode())
        return self

    def read(self, name):
        return (self.root / name).read_text(encoding="utf-8")

    def edit(self, name, old, new):
        text = self.read(name)
        assert text.count(old) == 1, f"{old!r} stands {text.count(old)} times in {name}"
        (self.root / name).write_bytes(text.replace(old, new).encode())

    def run(self, *arguments):
        self._capsys.readouterr()
        code = main([str(argument) for argument in arguments])
        return Run(code, *self._capsys.readouterr())

    def report(self, *arguments):
        """What `scan --format json` prints."""
        run = self.run("scan", "--format", "json", *arguments)
        assert run.code in (0, 1), run.err
        return json.loads(run.out)

    def findings(self, *arguments):
        return self.report(*arguments)["findings"]

    def found(self, *arguments):
        """Each finding as (code, path)."""
        return [(finding["code"], finding["path"]) for finding in self.findings(*arguments)]

    def git(self, *arguments):
        return subprocess.run(["git", *arguments], cwd=self.root, check=True, capture_output=True, text=True).stdout

    def commit(self):
        """Commit everything, in a new repository if there is none."""
        if not (self.root / ".git").exists():
            self.git("init", "--quiet", "--initial-branch=main")
        self.git("add", "--all")
        self.git("commit", "--quiet", "--allow-empty", "--message=A change")
        return self


@pytest.fixture
def workspace(tmp_path, monkeypatch, capsys):
    for name in list(os.environ):
        if name.startswith(("GIT_", "CLONELINT_")) or name in ("NO_COLOR", "FORCE_COLOR"):
            monkeypatch.delenv(name)
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    for role in ("AUTHOR", "COMMITTER"):
        monkeypatch.setenv(f"GIT_{role}_NAME", "Test")
        monkeypatch.setenv(f"GIT_{role}_EMAIL", "test@example.invalid")
    root = tmp_path.resolve() / "project"
    root.mkdir()
    monkeypatch.chdir(root)
    return Workspace(root, capsys)


@pytest.fixture
def jdk():
    """The `java` command."""
    if not shutil.which("javac") and not os.environ.get("REQUIRE_JDK"):
        pytest.skip("no JDK")
    return "java"
