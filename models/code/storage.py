"""A file's forms as bytes, for the cache. Each is decoded when it is first asked for."""

import json
from collections.abc import Iterator, Mapping
from typing import Any, cast

from clonelint.models.code.nodes import Form
from clonelint.models.code.tree import CLASSES, Node
from clonelint.models.code.types import UNKNOWN, Type

_FIELDS = {name: tuple(cls.__dataclass_fields__)[2:] for name, cls in CLASSES.items()}  # less the two of the class


def encode(forms: Mapping[str, Form]) -> bytes:
    return "\n".join(f"{json.dumps(symbol)}\t{json.dumps(_plain(form))}" for symbol, form in forms.items()).encode()


class StoredForms(Mapping[str, Form]):
    def __init__(self, stored: bytes) -> None:
        lines = (line.split(b"\t") for line in stored.splitlines())
        self._forms: dict[str, bytes | Form] = {json.loads(symbol): form for symbol, form in lines}

    def __getitem__(self, symbol: str) -> Form:
        if isinstance(form := self._forms[symbol], bytes):
            form = self._forms[symbol] = cast(Form, _revived(json.loads(form)))
        return form

    def __iter__(self) -> Iterator[str]:
        return iter(self._forms)

    def __len__(self) -> int:
        return len(self._forms)


def _plain(value: Any) -> Any:
    """A list is a node or a type, by its first item, or else a tuple."""
    if isinstance(value, Node):
        name = type(value).__name__
        return [name, *(_plain(value.__dict__[field]) for field in _FIELDS[name])]
    if isinstance(value, Type):
        return ["Type"] if value is UNKNOWN else ["Type", *map(_plain, value)]
    if isinstance(value, int) and value.bit_length() > 64:
        return ["int", hex(value)]
    return ["", *map(_plain, value)] if isinstance(value, tuple) else value


def _revived(stored: list[Any]) -> Any:
    name, *items = [_revived(item) if type(item) is list else item for item in stored]
    if not name:
        return tuple(items)
    if name == "Type":
        return Type(*items) if items else UNKNOWN
    if name == "int":
        return int(items[0], 16)
    node = object.__new__(CLASSES[name])
    node.__dict__ = dict(zip(_FIELDS[name], items, strict=True))
    return node
