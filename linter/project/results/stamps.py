"""A digest of what every cached result depends on: the linter's own code, and its libraries."""

import hashlib
import os
import sys
from functools import cache
from importlib.util import find_spec
from pathlib import Path

import clonelint.models
import clonelint.rules

_LIBRARIES = ("tree_sitter", "numpy")
# A wheel has `models`, `rules` and `train` inside the first package. `server` and `verify` cache nothing.
_NOT_WALKED = {"__pycache__", "models", "rules", "train", "server", "verify"}


@cache
def linter_stamp() -> bytes:
    """The version alone wouldn't do: pre-commit installs any commit, and many commits share a version."""
    digest = hashlib.sha256(sys.version.encode())
    for package in (clonelint, clonelint.models, clonelint.rules):
        for folder, inner, names in os.walk(package.__path__[0]):
            inner[:] = sorted(set(inner) - _NOT_WALKED)
            for name in sorted(name for name in names if name.endswith(".py")):
                with open(f"{folder}/{name}", "rb", buffering=0) as file:  # noqa: PTH123 (a Path for each is slow)
                    digest.update(file.read())
    # Their versions stand in the names of their folders. importlib.metadata takes longer to import than all of this.
    specs = (find_spec(library) for library in _LIBRARIES)
    for installed in sorted({Path(spec.origin).parent.parent for spec in specs if spec and spec.origin}):
        names = os.listdir(installed)  # noqa: PTH208 (a Path for each of hundreds is slow)
        digest.update(" ".join(sorted(name for name in names if name.startswith(_LIBRARIES))).encode())
    return digest.digest()
