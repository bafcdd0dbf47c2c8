"""Time `clonelint verify`, with flake8 on the Python side as its peer. The last line of output is JSON.

With two folders it runs their twins. Without, it writes a port of its own at two sizes, one ten times the other.
Times are CPU seconds of all processes, and memory is their peak in sum.
"""

import argparse
import ctypes
import json
import os
import resource
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil

_ADOPT_ORPHANS = 36  # PR_SET_CHILD_SUBREAPER: the sandbox leaves its processes to whoever will wait for them
_CLASSES = 10, 100

_JAVA = """public class Shelf# {
    private final int width;
    private int used;

    public Shelf#(int width) {
        if (width < 1 || width > 500) throw new IllegalArgumentException("width");
        this.width = width;
    }

    public boolean place(int size) {
        if (size < 0 || size > width - used) return false;
        used += size;
        return true;
    }

    public int free() { return width - used; }

    public static String label(String name) { return name.isEmpty() ? "shelf #" : name + " #"; }
}
"""
_PYTHON = """class Shelf#:
    def __init__(self, width):
        if width < 1 or width > 500:
            raise ValueError("width")
        self._width = width
        self._used = 0

    def place(self, size):
        if size < 0 or size > self._width - self._used:
            return False
        self._used += size
        return True

    def free(self):
        return self._width - self._used

    @staticmethod
    def label(name):
        return name + " #" if name else "shelf #"
"""


def measured(arguments: list[str], folder: Path) -> tuple[float, int]:
    """The seconds and the megabytes of a Python module's run."""

    def seconds() -> float:
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    before, peak = seconds(), 0
    process = subprocess.Popen([sys.executable, "-m", *arguments], cwd=folder, stdout=subprocess.DEVNULL)
    while process.poll() is None:
        with suppress(psutil.Error):
            peak = max(peak, sum(one.memory_info().rss for one in psutil.Process().children(recursive=True)))
        time.sleep(0.25)
    if process.returncode not in (0, 1):
        raise SystemExit(f"{arguments[0]} exited with {process.returncode}")
    with suppress(ChildProcessError):
        while True:
            os.wait()
    return seconds() - before, peak >> 20


def figures(java: str, python: str, folder: Path, flags: list[str]) -> dict[str, float]:
    ours, memory = measured(["clonelint", "verify", java, python, "--no-cache", *flags], folder)
    peer, _ = measured(["flake8", "--isolated", "--extend-ignore=CLN", python], folder)
    return {"seconds": round(ours, 1), "megabytes": memory, "flake8": round(peer, 1), "ratio": round(ours / peer, 1)}


def generated(classes: int, flags: list[str]) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as name:
        for side, text, file in (("java", _JAVA, "Shelf#.java"), ("python", _PYTHON, "shelf#.py")):
            (folder := Path(name, side)).mkdir()
            for number in map(str, range(classes)):
                (folder / file.replace("#", number)).write_text(text.replace("#", number), encoding="utf-8")
        return figures("java", "python", Path(name), flags)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--folders", nargs=2, metavar=("JAVA", "PYTHON"))
    args, flags = parser.parse_known_args()
    ctypes.CDLL(None).prctl(_ADOPT_ORPHANS, 1, 0, 0, 0)
    if args.folders:
        print(json.dumps(figures(args.folders[0], args.folders[1], Path.cwd(), flags)))
    else:
        small, large = (generated(classes, flags) for classes in _CLASSES)
        print(json.dumps({"small": small, "large": large, "growth": round(large["seconds"] / small["seconds"], 1)}))


if __name__ == "__main__":
    main()
