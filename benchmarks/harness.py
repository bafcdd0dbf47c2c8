"""What the accuracy benchmarks need: files out of git clones, and findings out of the installed linter."""

import io
import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from pathlib import Path
from typing import Any

from clonelint.cli import ERROR, main
from clonelint.train.data.repositories import files_of, library_paths, read_manifest

WORK = Path(tempfile.gettempdir(), "clonelint-benchmarks")  # where files out of clones are kept between runs


def library_code(clones: Path, manifest: Path) -> dict[str, bytes]:
    """The library files of the manifest's test projects, by `owner+name/path`."""
    return {
        f"{project.folder_name}/{path}": content
        for project in read_manifest(manifest)
        if project.split == "test"
        for path, content in files_of(project, clones, library_paths)
    }


def scan(files: Mapping[str, bytes], code: str, *options: str) -> list[dict[str, Any]]:
    """Findings of one rule, in a new project that holds `files`."""
    with tempfile.TemporaryDirectory() as project:
        for path, content in files.items():
            target = Path(project, path)
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_bytes(content)
        command = [sys.executable, "-m", "clonelint", "scan", "--select", code, "--format", "json", "--no-cache"]
        done = subprocess.run([*command, *options], cwd=project, stdout=subprocess.PIPE, check=False)
    if done.returncode not in (0, 1):
        raise SystemExit(f"clonelint exited with {done.returncode}")
    findings: list[dict[str, Any]] = json.loads(done.stdout)["findings"]
    return findings


@contextmanager
def scratch_project() -> Iterator[Path]:
    """An empty git repository, which is the current folder meanwhile."""
    before = Path.cwd()
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["git", "init", "--quiet", folder], check=True)
        os.chdir(folder)
        try:
            yield Path(folder)
        finally:
            os.chdir(before)


def lay_out(files: Mapping[str, bytes], former: Mapping[str, bytes]) -> None:
    """Make the current folder hold `files`, given that it holds `former`."""
    for path in former.keys() - files.keys():
        Path(path).unlink()
    for path, content in files.items():
        if former.get(path) != content:
            Path(path).parent.mkdir(parents=True, exist_ok=True)
            Path(path).write_bytes(content)


def clonelint(*arguments: str) -> Any:
    """Run a command in this process, on one core. Returns what it prints as JSON, if that is asked for."""
    out, err = (io.TextIOWrapper(io.BytesIO(), encoding="utf-8") for _ in range(2))
    with redirect_stdout(out), redirect_stderr(err):
        code = main([*arguments, "--jobs", "1"])
    out.seek(0)
    err.seek(0)
    if code >= ERROR:
        raise SystemExit(f"clonelint {' '.join(arguments)} exited with {code}: {err.read()}")
    return json.load(out) if "json" in arguments else None


def kept(file: Path, compute: Callable[[], Any]) -> Any:
    """The JSON in that file, which is computed if it isn't there."""
    if not file.exists():
        text = json.dumps(compute())
        file.parent.mkdir(parents=True, exist_ok=True)
        (draft := file.with_suffix(f".{os.getpid()}")).write_text(text, encoding="utf-8")
        draft.replace(file)
    return json.loads(file.read_text(encoding="utf-8"))


def as_text(files: Mapping[str, bytes]) -> dict[str, str]:
    """For JSON: one character a byte."""
    return {path: content.decode("latin-1") for path, content in files.items()}


def as_bytes(files: Mapping[str, str]) -> dict[str, bytes]:
    return {path: content.encode("latin-1") for path, content in files.items()}
