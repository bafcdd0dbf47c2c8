"""What one file alone determines, in the form that the cache holds.

The parser and the models are imported where they are used, so that a run which finds all in the cache needs neither.
"""

import json
from collections.abc import Iterable
from functools import lru_cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from clonelint.models.source import Class, Module
from clonelint.project import Wanted
from clonelint.settings import Settings
from clonelint.stamps import model_stamp
from clonelint.suppression import Suppression, suppressions_in

if TYPE_CHECKING:
    from clonelint.models.clone_model import CloneModel
    from clonelint.models.name_model import NameModel
    from clonelint.parsing import Syntax
    from clonelint.rules.misleading_name import Suspect


class Facts(NamedTuple):
    functions: int
    skipped_functions: int  # that the grammar rejects
    rejected: list[tuple[int, int]]  # the first and last lines of what it rejects, in whole functions
    suppressions: list[Suppression]


def facts(paths: Iterable[str]) -> Wanted:
    return Wanted("facts", paths, _facts)


def classes(paths: Iterable[str]) -> Wanted:
    return Wanted("classes", paths, _classes)


def spans(paths: Iterable[str]) -> Wanted:
    return Wanted("spans", paths, _spans)


def suspects(paths: Iterable[str], settings: Settings) -> Wanted:
    stamp = model_stamp(settings.name_model)
    compute = partial(_suspects, settings.name_model, stamp, settings.sensitivity)
    return Wanted(f"suspects {stamp} {settings.sensitivity}", paths, compute)


def embeddings(paths: Iterable[str], settings: Settings) -> Wanted:
    stamp = model_stamp(settings.clone_model)
    return Wanted(f"embedding {stamp}", paths, partial(_embedding, settings.clone_model, stamp))


@lru_cache(maxsize=256)  # most files have the same few
def read_facts(stored: bytes) -> Facts:
    functions, skipped, rejected, suppressions = json.loads(stored.decode())
    return Facts(functions, skipped, rejected, [Suppression(*fields) for fields in suppressions])


def read_classes(stored: bytes) -> list[Class]:
    rows = json.loads(stored.decode())
    return [Class._make(tuple(field) if type(field) is list else field for field in row) for row in rows]


def read_spans(stored: bytes) -> dict[int, tuple[int, int]]:
    """The first and last line of each declaration, by the line of its name."""
    return {line: (first, last) for line, first, last in json.loads(stored.decode())}


def read_suspects(stored: bytes) -> list["Suspect"]:
    if stored == b"[]":
        return []
    from clonelint.rules.misleading_name import Suspect

    return [Suspect(*fields) for fields in json.loads(stored.decode())]


@lru_cache(maxsize=1)
def _module(syntax: "Syntax") -> Module:
    from clonelint.parsing import outline

    return outline(syntax)


def _stored(value: object) -> bytes:
    return json.dumps(value, separators=(",", ":")).encode()


def _facts(syntax: "Syntax") -> bytes:
    module = _module(syntax)
    broken = [(function.first_line, function.last_line) for function in module.functions if function.broken]
    rejected = sorted({*broken, *module.errors})
    return _stored(Facts(len(module.functions), len(broken), rejected, suppressions_in(module)))


def _classes(syntax: "Syntax") -> bytes:
    return _stored(_module(syntax).classes)


def _spans(syntax: "Syntax") -> bytes:
    module = _module(syntax)
    functions = [(function.line, function.first_line, function.last_line) for function in module.functions]
    return _stored(
        [*functions, *((declared.line, declared.first_line, declared.last_line) for declared in module.classes)]
    )


def _suspects(model: Path | str, stamp: str, sensitivity: str, syntax: "Syntax") -> bytes:
    from clonelint.rules import misleading_name

    module = _module(syntax)
    return _stored(misleading_name.suspects(module, _name_model(model, stamp), sensitivity) if module.functions else [])


def _embedding(model: Path, stamp: str, syntax: "Syntax") -> bytes:
    from clonelint.lowering import lower

    return _clone_model(model, stamp).embed(lower(syntax))


# Each process loads a model once. The stamp is there for a long-lived caller whose model is trained anew.
@lru_cache(maxsize=1)
def _name_model(model: Path | str, stamp: str) -> "NameModel":
    from clonelint.models.loading import load_name_model

    return load_name_model(model)


@lru_cache(maxsize=1)
def _clone_model(model: Path, stamp: str) -> "CloneModel":
    from clonelint.models.loading import load_clone_model

    return load_clone_model(model)
