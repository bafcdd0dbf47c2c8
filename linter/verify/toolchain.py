"""Finding the JDK, and the Python that the port runs on."""

import json
import os
import re
import shutil
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from clonelint.models.errors import ClonelintError
from clonelint.project import git
from clonelint.verify.sandbox import Access, Sandbox

_OLDEST_JDK, _OLDEST_PYTHON = 17, (3, 8)
_VIRTUAL_ENVIRONMENTS = (".venv", "venv", "env")
_ASK_PYTHON = (
    "import json, sys; print(json.dumps([sys.version_info[:2], sys.executable, sys.prefix, sys.base_prefix, sys.path]))"
)


class Interpreter(NamedTuple):
    executable: str
    homes: list[Path]  # of its installation and its virtual environment
    search_path: list[Path]


def find_jdk() -> Path:
    """Its home: JAVA_HOME, or else that of the `javac` on the path."""
    javac = shutil.which("javac")
    named = [Path(home).resolve() for home in [os.environ.get("JAVA_HOME")] if home]
    homes = [*named, *([Path(javac).resolve().parent.parent] if javac else [])]
    homes = [home for home in homes if (home / "bin/javac").is_file() and (home / "bin/java").is_file()]
    for home in homes:
        if (_version(home) or _OLDEST_JDK) >= _OLDEST_JDK:
            return home
    found = f"the one at {homes[0]} is version {_version(homes[0])}" if homes else "found none"
    raise ClonelintError(f"verify needs a JDK, {_OLDEST_JDK} or later, and {found}. Install one, or set JAVA_HOME.")


def _version(home: Path) -> int | None:
    release = (home / "release").read_text(errors="replace") if (home / "release").is_file() else ""
    return int(found[1]) if (found := re.search(r'^JAVA_VERSION="(?:1\.)?(\d+)', release, re.MULTILINE)) else None


def find_python(given: str | None, folders: Iterable[Path], sandbox: Sandbox, scratch: Path) -> Interpreter:
    """The given one, a virtual environment in one of the folders, the active one, or else clonelint's own."""
    if given and not shutil.which(given):
        raise ClonelintError(f"--python: {given}: no such program")
    environments = [one for folder in folders for name in _VIRTUAL_ENVIRONMENTS if _is_users(one := folder / name)]
    environments += [Path(active) for active in [os.environ.get("VIRTUAL_ENV")] if active]
    programs = [given and shutil.which(given), *(shutil.which(one / "bin/python") for one in environments)]
    program = Path(next(filter(None, programs), sys.executable)).absolute()

    # It may be a version manager's script, which needs its user's settings. None of the project's code runs yet.
    passed = ("HOME", "PATH", "PYENV_ROOT", "PYENV_VERSION", "PYTHONPATH")
    variables = {name: os.environ[name] for name in passed if name in os.environ} | python_path()
    everything = Access([path for path in Path("/").iterdir() if path.name not in ("proc", "dev", "run", "var")])
    asked = sandbox.run([str(program), "-B", "-s", "-c", _ASK_PYTHON], scratch / "asking", everything, variables)
    try:
        version, executable, prefix, base, path = json.loads(asked.stdout.strip().rpartition("\n")[2])
    except ValueError:
        cause = asked.stderr.strip().rpartition("\n")[2] or "it gave no answer"
        raise ClonelintError(f"{program} doesn't run as Python 3: {cause}. Name another with --python.") from None
    if tuple(version) < _OLDEST_PYTHON:
        raise ClonelintError(f"verify needs Python 3.8 or later, and {program} is older. Name another with --python.")
    homes = [Path(one) for one in (prefix, base) if is_narrow(Path(one))]
    links = [Path(executable), *(Path(executable).parent / one for one in _link_targets(Path(executable)))]
    return Interpreter(executable, [*homes, *links], [Path(one) for one in path if one and is_narrow(Path(one))])


def python_path() -> dict[str, str]:
    """The user's PYTHONPATH, for a process that runs in another folder."""
    entries = [str(Path(entry).absolute()) for entry in os.environ.get("PYTHONPATH", "").split(os.pathsep) if entry]
    return {"PYTHONPATH": os.pathsep.join(entries)} if entries else {}


def is_narrow(folder: Path) -> bool:
    """Whether code may be let read it. The home folder holds secrets."""
    return not Path(os.path.expanduser("~")).resolve().is_relative_to(folder.resolve())  # noqa: PTH111 (never raises)


def _link_targets(path: Path) -> Iterable[Path]:
    while path.is_symlink():
        path = Path(os.path.normpath(path.parent / path.readlink()))
        yield path


def _is_users(environment: Path) -> bool:
    """One that came with the repository could be any program, and could ask to read any folder."""
    if not (environment / "pyvenv.cfg").is_file():
        return False
    try:
        return not git.run(environment.parent, "ls-files", "--", environment.name)
    except git.GitError:
        return True
