"""Starting a process that has no network, no secrets, and nowhere to write but its own folder."""

import json
import os
import shutil
import signal
import subprocess
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Literal, NamedTuple

from clonelint.models.errors import ClonelintError

HARNESS = Path(__file__).resolve().parent / "harness"

Mechanism = Literal["bubblewrap", "Landlock", "none"]

_MECHANISMS: tuple[Mechanism, ...] = ("bubblewrap", "Landlock") if sys.platform == "linux" else ()
_SYSTEM_FOLDERS = ("usr", "bin", "sbin", "lib*", "nix/store", "sys/devices/system/cpu")
_SYSTEM_SETTINGS = ("alternatives", "java*", "jvm*", "ld.so.*", "passwd", "mime.types", "ssl/certs", "crypto-policies")
_FOR_LANDLOCK = ("/proc/self", "/proc/cpuinfo", "/proc/meminfo", "/proc/stat", "/dev/random", "/dev/urandom")
_WITH_LIMITS = ("/bin/sh", "-c", 'ulimit -c 0; ulimit -f 131072; exec "$@"', "sh")  # no core, and no file over 128 MB
_ENVIRONMENT = {"PATH": "/usr/local/bin:/usr/bin:/bin", "LC_ALL": "C.UTF-8", "TZ": "UTC"}


class Access(NamedTuple):
    """What a process may read, beside the system's programs."""

    tools: Sequence[Path] = ()
    code: Sequence[Path] = ()  # without the hidden entries at their top, such as .git and .env

    def readable(self) -> list[Path]:
        system = [
            *(path for pattern in _SYSTEM_FOLDERS for path in Path("/").glob(pattern)),
            *(path for pattern in _SYSTEM_SETTINGS for path in Path("/etc").glob(pattern)),
        ]
        code = (one for path in self.code for one in _visible(path))
        paths = [path for path in (*system, *self.tools, *code) if path.exists()]
        return _outermost({*paths, *(path.resolve() for path in paths)})


def _visible(path: Path) -> Iterator[Path]:
    """A link is left out too: it could lead anywhere."""
    entries = sorted(path.iterdir()) if path.is_dir() else []
    if any(entry.name.startswith(".") for entry in entries):
        yield from (entry for entry in entries if not entry.name.startswith(".") and not entry.is_symlink())
    else:
        yield path


def _outermost(paths: set[Path]) -> list[Path]:
    return sorted(path for path in paths if paths.isdisjoint(path.parents))


class Sandbox(NamedTuple):
    mechanism: Mechanism

    @staticmethod
    def find(scratch: Path) -> "Sandbox":
        """The first that works here. Bubblewrap is often installed where a container or AppArmor denies it."""
        causes = []
        for sandbox in map(Sandbox, _MECHANISMS):
            if sandbox.mechanism == "bubblewrap" and not shutil.which("bwrap"):
                causes.append("bubblewrap is not installed")
            elif (trial := sandbox.run(["/bin/sh", "-c", ":"], scratch / "trial", Access())).returncode:
                causes.append(trial.stderr.strip().rpartition("\n")[2])
            else:
                return sandbox
        raise ClonelintError(
            f"verify runs your code, and there is no sandbox for it here ({'; '.join(causes) or 'it needs Linux'}).\n"
            "Install bubblewrap, or give --no-sandbox if you trust the code."
        )

    def start(
        self, command: Sequence[str], folder: Path, access: Access, variables: Mapping[str, str] | None = None
    ) -> "subprocess.Popen[bytes]":
        """In a process group of its own, with pipes for its input and output. Its errors go to `log_of(folder)`."""
        folder.mkdir(parents=True, exist_ok=True)
        with log_of(folder).open("wb") as log:
            return subprocess.Popen(
                [*_WITH_LIMITS, *self._wrapper(folder, access), *command],
                cwd=folder,
                env={**_ENVIRONMENT, "HOME": str(folder), "TMPDIR": str(folder), **(variables or {})},
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=log,
                start_new_session=True,
            )

    def run(
        self,
        command: Sequence[str],
        folder: Path,
        access: Access,
        variables: Mapping[str, str] | None = None,
        seconds: float = 60,
    ) -> "subprocess.CompletedProcess[str]":
        process = self.start(command, folder, access, variables)
        try:
            output = process.communicate(timeout=seconds)[0]
        except subprocess.TimeoutExpired:
            raise ClonelintError(f"{command[0]} didn't finish within {seconds:.0f} seconds") from None
        finally:
            end(process)
        errors = log_of(folder).read_text(encoding="utf-8", errors="replace")
        return subprocess.CompletedProcess(command, process.returncode, output.decode(errors="replace"), errors)

    def _wrapper(self, folder: Path, access: Access) -> Iterable[str]:
        if self.mechanism == "none":
            return ()
        readable = list(map(str, access.readable()))
        if self.mechanism == "bubblewrap":
            return (
                *(shutil.which("bwrap") or "bwrap", "--unshare-all", "--die-with-parent", "--cap-drop", "ALL"),
                *(word for path in readable for word in ("--ro-bind", path, path)),
                *("--proc", "/proc", "--dev", "/dev", "--bind", str(folder), str(folder), "--chdir", str(folder)),
                *("--remount-ro", "/dev", "--remount-ro", "/", "--"),
            )
        policy = {
            "readable": [*readable, *filter(os.path.exists, _FOR_LANDLOCK)],
            "listable": [str(path if path.is_dir() else path.parent) for path in access.code if path.exists()],
            "writable": [str(folder), os.devnull],
        }
        policy["listable"] += [str(path.parent) for path in access.code if (path / "__init__.py").exists()]
        (file := folder.with_suffix(".policy")).write_text(json.dumps(policy), encoding="ascii")
        return sys.executable, "-I", "-S", str(HARNESS / "confine.py"), str(file)


def log_of(folder: Path) -> Path:
    return folder.with_suffix(".log")


def end(process: "subprocess.Popen[bytes]") -> None:
    """With all that it has started."""
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(process.pid, signal.SIGKILL)
    process.wait()
    for pipe in filter(None, (process.stdin, process.stdout)):
        with suppress(BrokenPipeError):
            pipe.close()
