"""A model is a folder: model.json says what kind it is, and thresholds.json holds what calibration found."""

import hashlib
import json
import os
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any

from clonelint.models import tables
from clonelint.models.errors import ClonelintError

SHIPPED_NAME_MODEL = Path(__file__).parent / "weights" / "names"
SHIPPED_SLIP_MODEL = Path(__file__).parent / "weights" / "slips"
SHIPPED_MISNOMER_MODEL = Path(__file__).parent / "weights" / "misnomers"
SHIPPED_CLONE_MODEL = Path(__file__).parent / "weights" / "clones"
SHIPPED_TWIN_MODEL = Path(__file__).parent / "weights" / "twins"

DESCRIPTION, THRESHOLDS, WEIGHTS = "model.json", "thresholds.json", "weights.safetensors"
FORMAT = 1


def read_part(folder: Path, part: str, *keys: str) -> dict[str, Any]:
    """One of the folder's JSON files, which must hold the keys. "a.b" is the number under b in the mapping under a."""
    path = folder / part
    try:
        content = tables.parsed(path.read_bytes(), path)
    except (OSError, ValueError) as error:
        raise ClonelintError(f"{path}: can't read this part of a model: {error}") from error
    if not isinstance(content, dict) or type(content.get("format")) is not int:
        raise ClonelintError(f"{path}: not a part of a clonelint model, since it states no format")
    if content["format"] > FORMAT:
        raise ClonelintError(f"{path}: format {content['format']} needs a newer clonelint; this one reads {FORMAT}")
    if missing := [key for key in keys if not _holds(content, key)]:
        raise ClonelintError(f"{path}: this part of a model lacks {', '.join(missing)}")
    return content


def _holds(content: Mapping[str, Any], key: str) -> bool:
    if "." not in key:
        return key in content
    value: object = content
    for step in key.split("."):
        value = value.get(step) if isinstance(value, Mapping) else None
    return isinstance(value, int | float)


def write_part(folder: Path, part: str, content: Mapping[str, Any]) -> None:
    """Replaces the file in one step, with one key a line, or one entry of a large mapping."""
    entries = (f"{json.dumps(key)}: {tables.written(value)}" for key, value in {**content, "format": FORMAT}.items())
    partial = folder / f"{part}.partial"
    partial.write_text("{\n" + ",\n".join(entries) + "\n}\n", encoding="utf-8")
    partial.replace(folder / part)


def parts_of(folder: Path) -> list[Path]:
    return sorted(filter(Path.is_file, folder.iterdir()))


def stamp_of(model: Path | str) -> str:
    """What changes whenever the model does. A str is a name on the hub, which may serve other weights tomorrow."""
    if isinstance(model, str):
        return os.urandom(16).hex()
    statuses = ((part, part.stat()) for part in parts_of(model))
    return _digest(tuple((part, one.st_ino, one.st_size, one.st_ctime_ns, one.st_mtime_ns) for part, one in statuses))


@lru_cache(maxsize=16)
def _digest(parts: tuple[tuple[Path, int, int, int, int], ...]) -> str:
    """The server asks on every edit, so parts whose status is unchanged are not read again."""
    digest, block = hashlib.sha256(), memoryview(bytearray(1 << 16))
    for part, *_ in parts:
        digest.update(os.fsencode(part.name))
        with part.open("rb", buffering=0) as file:
            while size := file.readinto(block):
                digest.update(block[:size])
    return digest.hexdigest()
