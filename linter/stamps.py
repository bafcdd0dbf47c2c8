"""Digests of what a cached result depends on besides its file: the linter's own code, and a model."""

import hashlib
import os
import sys
from functools import cache
from importlib.util import find_spec
from pathlib import Path

import clonelint.models
import clonelint.rules

_LIBRARIES = ("tree_sitter", "numpy", "onnxruntime")


@cache
def linter_stamp() -> bytes:
    """The version alone wouldn't do: pre-commit installs any commit, and many commits share a version."""
    digest = hashlib.sha256(sys.version.encode())
    packages = (Path(package.__path__[0]) for package in (clonelint, clonelint.models, clonelint.rules))
    for package in packages:
        for folder in (package, package / "languages", package / "twins"):
            for source in sorted(folder.glob("*.py")):
                digest.update(source.read_bytes())
    # Their versions stand in the names of their folders. importlib.metadata takes longer to import than all of this.
    specs = (find_spec(library) for library in _LIBRARIES)
    for installed in sorted({Path(spec.origin).parent.parent for spec in specs if spec and spec.origin}):
        names = os.listdir(installed)  # noqa: PTH208 (a Path for each of hundreds is slow)
        digest.update(" ".join(sorted(name for name in names if name.startswith(_LIBRARIES))).encode())
    return digest.digest()


def model_stamp(model: Path | str) -> str:
    if isinstance(model, str):  # the hub may serve other weights under this name tomorrow, so nothing is reused
        return os.urandom(16).hex()
    digest = hashlib.sha256()
    for part in sorted(model.iterdir()):
        if part.is_file():
            with part.open("rb") as file:
                digest.update(os.fsencode(part.name) + hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()
