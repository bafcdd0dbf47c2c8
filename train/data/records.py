"""Data sets on disk: one JSON object a line, plain or compressed as the file's suffix says."""

import gzip
import json
import lzma
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import IO, Any

from clonelint.models.errors import ClonelintError

_OPENERS: dict[str, Callable[..., IO[str]]] = {".gz": partial(gzip.open, compresslevel=1), ".xz": lzma.open}  # type: ignore[dict-item]


def read_records(path: Path, text_keys: Iterable[str] = ()) -> Iterator[dict[str, Any]]:
    """Every record must hold a string under each of `text_keys`."""
    number = 0
    try:
        with _OPENERS.get(path.suffix, open)(path, "rt", encoding="utf-8-sig") as lines:
            for number, line in enumerate(lines, start=1):
                if line.strip():
                    record = json.loads(line)
                    for key in text_keys:
                        if not isinstance(record, dict) or not isinstance(record.get(key), str):
                            raise ClonelintError(f"{path}:{number}: expected an object with the string {key!r}")
                    yield record
    except json.JSONDecodeError as error:
        raise ClonelintError(f"{path}:{number}: not JSON: {error.msg}") from error
    except (OSError, EOFError, UnicodeError, lzma.LZMAError, zlib.error) as error:
        raise ClonelintError(f"{path}: can't be read: {error}") from error


def write_records(path: Path, records: Iterable[Mapping[str, Any]]) -> None:
    """The file appears only when it is whole."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial_file = path.with_name(path.name + ".partial")
    with _OPENERS.get(path.suffix, open)(partial_file, "wt", encoding="utf-8") as lines:
        lines.writelines(json.dumps(record) + "\n" for record in records)
    partial_file.replace(path)
