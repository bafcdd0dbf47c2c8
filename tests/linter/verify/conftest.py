"""Each run starts a compiler and two JVMs, so most tests share one run of a project that holds many cases."""

import json
import os
import subprocess
import sys
from textwrap import dedent
from typing import NamedTuple

import pytest

from clonelint.models.errors import ClonelintError
from clonelint.verify.sandbox import Sandbox
from clonelint.verify.toolchain import find_jdk

IS_REQUIRED = bool(os.environ.get("REQUIRE_JDK"))


@pytest.fixture(scope="session")
def jdk(tmp_path_factory):
    """Its home. The tests need a sandbox too."""
    try:
        Sandbox.find(tmp_path_factory.mktemp("sandbox"))
        return find_jdk()
    except ClonelintError as error:
        (pytest.fail if IS_REQUIRED else pytest.skip)(str(error))


class Verified(NamedTuple):
    root: object
    code: int
    err: str
    report: dict

    @property
    def twins(self):
        """By Java's symbol, and by that without its parameters."""
        twins = [twin for pair in self.report["pairs"] for twin in pair["twins"]]
        return {name: one for one in twins for name in (one["java"]["symbol"], one["java"]["symbol"].partition("(")[0])}

    def verdict(self, name):
        return self.twins[name]["verdict"]

    def witness(self, name):
        """Java's call and outcome, then Python's."""
        return tuple(text for side in self.twins[name]["witness"].values() for text in side.values())

    def with_verdict(self, verdict):
        return sorted(name for name, twin in self.twins.items() if twin["verdict"] == verdict and "(" not in name)


@pytest.fixture(scope="session")
def verify(jdk, tmp_path_factory):
    """Runs `verify java python` in a process of its own, on a new project with these files."""

    def run(files, *flags, root=None, environment=None):
        root = root or tmp_path_factory.mktemp("project")
        for name, text in files.items():
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            (root / name).write_text(dedent(text).lstrip("\n"), encoding="utf-8")
        command = [sys.executable, "-m", "clonelint", "verify", "java", "python", "--format", "json", *map(str, flags)]
        done = subprocess.run(command, cwd=root, env=os.environ | (environment or {}), capture_output=True, text=True)
        assert done.returncode in (0, 1), done.stderr
        verified = Verified(root, done.returncode, done.stderr, json.loads(done.stdout))
        assert done.returncode == any(
            one["verdict"] == "differs" and not one["accepted"] for one in verified.twins.values()
        )
        return verified

    return run
