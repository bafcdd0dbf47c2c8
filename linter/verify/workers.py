"""The two processes that run the twins, and the lines of JSON that they speak."""

import json
import os
import select
import subprocess
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from clonelint.models.errors import ClonelintError
from clonelint.verify.building import JVM_FLAGS, Build
from clonelint.verify.layout import PythonFile
from clonelint.verify.sandbox import HARNESS, Access, Sandbox, end, log_of
from clonelint.verify.toolchain import Interpreter, is_narrow, python_path

STEP_LIMIT = 400_000  # statements that Java may run for one call, which bounds Python's time too
_SILENT_SECONDS = 90  # a worker times its own calls, so this is only for one that can't
_LONGEST_ANSWER = 64 << 20

Answer = dict[str, Any]


class Worker:
    """A process that is started when it is needed, and again after it has died."""

    def __init__(self, name: str, start: Callable[[], "subprocess.Popen[bytes]"], folder: Path) -> None:
        self._name, self._start, self._folder = name, start, folder
        self._process: subprocess.Popen[bytes] | None = None
        self._unread = b""
        self._forgotten: list[int] = []

    def ask(self, operation: str, items: Sequence[Any]) -> list[Answer]:
        """An answer for each item. After one that has `died` or `hung`, the rest are `skipped`."""
        if not items:
            return []
        if self._process is None:
            self._process, self._unread = self._start(), b""
            if self._read() is None:
                self.close()
                log = log_of(self._folder).read_text(encoding="utf-8", errors="replace").strip()
                raise ClonelintError(f"{self._name} didn't start: {log[-1000:]}")
        assert self._process.stdin
        request = json.dumps([operation, items, self._forgotten], separators=(",", ":"))
        self._forgotten = []
        with suppress(BrokenPipeError):
            self._process.stdin.write(request.encode() + b"\n")
            self._process.stdin.flush()
        answers: list[Answer] = []
        while len(answers) < len(items):
            answers.append(self._read() or {"kind": "died"})
            if answers[-1].get("kind") in ("died", "hung"):  # code that was broken off may hold a lock
                end(self._process)
                self._process = None
                return answers + [{"kind": "skipped"}] * (len(items) - len(answers))
        return answers

    def forget(self, covered: Iterable[int]) -> None:
        """Have these reported again when they next run."""
        self._forgotten += covered

    def close(self) -> None:
        if process := self._process:
            with suppress(BrokenPipeError, subprocess.TimeoutExpired):
                assert process.stdin
                process.stdin.close()
                process.wait(0.5)
            end(process)
        self._process = None

    def _read(self) -> Answer | None:
        assert self._process and self._process.stdout
        pipe = self._process.stdout.fileno()
        while b"\n" not in self._unread:
            is_ready = select.select([pipe], [], [], _SILENT_SECONDS)[0]
            if not (more := os.read(pipe, 1 << 16) if is_ready else b"") or len(self._unread) > _LONGEST_ANSWER:
                return None
            self._unread += more
        line, _, self._unread = self._unread.partition(b"\n")
        with suppress(ValueError, RecursionError):
            return answer if isinstance(answer := json.loads(line), dict) else None
        return None


class Workers(NamedTuple):
    java: Worker
    python: Worker

    def close(self) -> None:
        self.java.close()
        self.python.close()


def java_worker(jdk: Path, build: Build, sandbox: Sandbox, folder: Path) -> Worker:
    class_path = [entry for entry in build.class_path if is_narrow(entry)]
    command = [
        *(str(jdk / "bin/java"), *JVM_FLAGS, "-Xmx256m", "-ea", "-XX:-OmitStackTraceInFastThrow"),
        *(f"-Djava.io.tmpdir={folder}", f"-Duser.home={folder}", "-cp", str(build.harness), "clonelint.Worker"),
        *(str(len(build.probes)), str(STEP_LIMIT), os.pathsep.join(map(str, class_path))),
    ]
    return Worker("the JVM", lambda: sandbox.start(command, folder, Access([jdk, build.harness], class_path)), folder)


def python_worker(
    interpreter: Interpreter,
    files: Sequence[PythonFile],
    readable: Sequence[Path],
    sandbox: Sandbox,
    folder: Path,
    hash_seed: int,
) -> Worker:
    listing = folder.with_suffix(".json")
    listing.write_text(json.dumps([[str(one.path), str(one.root), one.module] for one in files]), encoding="ascii")
    command = [interpreter.executable, "-B", "-s", str(HARNESS / "worker.py"), str(listing)]
    access = Access([*interpreter.homes, HARNESS, listing], [*interpreter.search_path, *readable])
    variables = {"PYTHONHASHSEED": str(hash_seed), "PYTHONUTF8": "1", "OMP_NUM_THREADS": "1", **python_path()}
    return Worker("Python", lambda: sandbox.start(command, folder, access, variables), folder)
