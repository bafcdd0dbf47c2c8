"""A file's forms as bytes, for the cache. Each is decoded when it is first asked for."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import fields
from typing import Any, cast

from clonelint.models.code.nodes import Form
from clonelint.models.code.tree import CLASSES, Node
from clonelint.models.code.types import Type
from clonelint.models.memo import memo

_DEFAULTS = {name: {one.name: one.default for one in fields(cls)} for name, cls in CLASSES.items()}
_TYPED = {name: {one.name for one in fields(cls) if one.type is Type} for name, cls in CLASSES.items()}


def encode(forms: Mapping[str, Form]) -> bytes:
    dumps = json.JSONEncoder(check_circular=False, separators=(",", ":"), default=_plain).encode
    return "\n".join(f"{dumps(symbol)}\t{dumps(form)}" for symbol, form in forms.items()).encode()


class StoredForms(Mapping[str, Form]):
    def __init__(self, stored: bytes) -> None:
        lines = (line.split(b"\t") for line in stored.splitlines())
        self._forms: dict[str, bytes | Form] = {json.loads(symbol): form for symbol, form in lines}

    def __getitem__(self, symbol: str) -> Form:
        if isinstance(form := self._forms[symbol], bytes):
            form = self._forms[symbol] = cast(Form, _DECODER.decode(form.decode()))
        return form

    def __iter__(self) -> Iterator[str]:
        return iter(self._forms)

    def __len__(self) -> int:
        return len(self._forms)


def _plain(node: Node) -> dict[str, Any]:
    """One level of it, since the encoder walks the rest faster. Fields that have their default are left out."""
    defaults = _DEFAULTS[name := type(node).__name__]
    plain = {field: value for field, value in node.__dict__.items() if value is not defaults[field]}
    if name == "Literal" and type(value := plain["value"]) is int and value.bit_length() > 64:
        plain["value"] = {"": "int", "hex": hex(value)}
    for field in _TYPED[name]:
        if field in plain:
            plain[field] = _plain_type(plain[field])
    plain[""] = name
    return plain


@memo(1 << 10)
def _plain_type(kind: Type) -> str:
    """A form has few types, and each many times."""
    return json.dumps(kind)


@memo(1 << 10)
def _revived_type(plain: str) -> Type:
    kind = Type._make(json.loads(plain))
    return kind._replace(arguments=tuple(_revived_type(json.dumps(one)) for one in kind.arguments))


def _revived(plain: dict[str, Any]) -> Any:
    name = plain.pop("")
    if name == "int":
        return int(plain["hex"], 16)
    node = object.__new__(CLASSES[name])
    node.__dict__ = own = _DEFAULTS[name] | plain
    for field, value in plain.items():
        if type(value) is list:
            own[field] = tuple(value)
        elif field in _TYPED[name]:
            own[field] = _revived_type(value)
    return node


_DECODER = json.JSONDecoder(object_hook=_revived)
