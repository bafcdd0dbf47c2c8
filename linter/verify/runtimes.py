"""Setting up both sides of a project: compiling, and the workers in their sandbox."""

import os
import tempfile
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from clonelint.models.errors import ClonelintError
from clonelint.session import Session
from clonelint.verify import building, layout, toolchain
from clonelint.verify.sandbox import Sandbox
from clonelint.verify.workers import Workers, java_worker, python_worker


class Options(NamedTuple):
    class_path: str | None = None
    python: str | None = None
    seed: int = 0
    effort: float = 1
    is_sandboxed: bool = True


class Runtimes(NamedTuple):
    workers: Workers
    fresh: Workers  # that only replay
    build: building.Build
    java_files: dict[Path, layout.JavaFile]
    python_files: list[layout.PythonFile]
    interpreter: str


def absolute(session: Session, path: str) -> Path:
    return Path(session.roots.absolute(path))


@contextmanager
def started(session: Session, files: Sequence[str], traced: Collection[str], options: Options) -> Iterator[Runtimes]:
    """For these files and all that they need. Those among `traced` are compiled whatever the class path has."""
    if os.name != "posix":
        raise ClonelintError("verify doesn't run on Windows. Run it in WSL.")
    jdk, class_path = toolchain.find_jdk(), building.class_path_of(options.class_path)

    def paths(among: Collection[str], suffix: str) -> list[Path]:
        return [absolute(session, path) for path in among if path.endswith(suffix)]

    tops = [session.root, *(upstream.top for upstream in session.roots.upstreams.values())]
    java_files = layout.java_files(
        paths(files, ".java"), paths([p for p in session.modules if not layout.is_test(p)], ".java")
    )
    python_files = layout.python_files(paths(files, ".py"), paths(session.modules, ".py"), tops)

    def is_in_project(folder: Path) -> bool:
        return any(map(folder.is_relative_to, tops))

    readable = {
        one.root if is_in_project(one.root) and toolchain.is_narrow(one.root) else one.top for one in python_files
    }
    folders = dict.fromkeys(folder for path in paths(files, ".py") for folder in path.parents if is_in_project(folder))

    with tempfile.TemporaryDirectory(prefix="clonelint-", ignore_cleanup_errors=True) as name:
        scratch = Path(name).resolve()
        sandbox = Sandbox.find(scratch) if options.is_sandboxed else Sandbox("none")
        interpreter = toolchain.find_python(options.python, folders, sandbox, scratch)
        build = building.build(java_files, class_path, paths(traced, ".java"), jdk, sandbox, scratch / "build")
        # The two Python workers hash strings differently, so that what depends on the order of a set shows as chance.
        workers, fresh = (
            Workers(
                java_worker(jdk, build, sandbox, scratch / f"java-{at}"),
                python_worker(interpreter, python_files, sorted(readable), sandbox, scratch / f"python-{at}", at),
            )
            for at in (0, 1)
        )
        try:
            yield Runtimes(
                workers, fresh, build, {one.path: one for one in java_files}, python_files, interpreter.executable
            )
        finally:
            workers.close()
            fresh.close()
