"""What the accuracy benchmarks need: files out of git clones, and findings out of the installed linter."""

import json
import subprocess
import sys
import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from clonelint.train.data.repositories import files_of, library_paths, read_manifest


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
