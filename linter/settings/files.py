"""Finding and parsing `.clonelint.yaml`, or `[tool.clonelint]` in pyproject.toml."""

import os
import sys
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from clonelint.models.errors import ClonelintError

if TYPE_CHECKING:
    import yaml

NAMES = (".clonelint.yaml", ".clonelint.yml", "pyproject.toml")
_YAML_TAG = "tag:yaml.org,2002:"
_GUESSED = {_YAML_TAG + kind for kind in ("bool", "int", "float", "timestamp", "null")}


class SettingsFile(NamedTuple):
    path: Path
    values: dict[Any, Any]


def find(folders: Iterable[str | Path]) -> SettingsFile | None:
    """The first that holds settings for us."""
    for folder in folders:
        for name in NAMES:
            if os.path.isfile(f"{folder}/{name}") and (values := _values(Path(folder, name))) is not None:  # noqa: PTH113
                return SettingsFile(Path(folder, name), values)
    return None


def read(path: Path) -> SettingsFile:
    values = _values(path)
    if values is None:
        raise ClonelintError(f"{path}: has no [tool.clonelint] table")
    return SettingsFile(path, values)


def _values(path: Path) -> dict[Any, Any] | None:
    try:
        content = path.read_bytes()
        values = _from_toml(content) if path.suffix == ".toml" else _from_yaml(content)
    except (OSError, ValueError, RecursionError) as error:
        raise ClonelintError(f"{path}: can't read the settings: {getattr(error, 'strerror', error)}") from error
    if values is None or isinstance(values, dict):
        return values
    raise ClonelintError(f"{path}: the settings must be keys with values, such as `select`")


def _from_toml(content: bytes) -> object:
    if b"clonelint" not in content:  # then another tool's mistake in it is none of our business
        return None
    if sys.version_info >= (3, 11):
        import tomllib
    else:
        import tomli as tomllib

    tools = tomllib.loads(content.decode("utf-8-sig").replace("\r\n", "\n").replace("\r", "\n")).get("tool")
    return tools.get("clonelint") if isinstance(tools, dict) else None


@lru_cache(maxsize=64)  # a monorepo's folders often hold the same file
def _from_yaml(content: bytes) -> object:
    import yaml

    try:
        document = yaml.compose(content, yaml.SafeLoader)
        if isinstance(document, yaml.MappingNode):
            keys = [key.value for key, _ in document.value if isinstance(key, yaml.ScalarNode)]
            if len(set(keys)) < len(keys):  # YAML would drop the first in silence
                raise ValueError(f"`{max(keys, key=keys.count)}` is set twice")
            _keep_as_text(document)
        values = yaml.constructor.SafeConstructor().construct_document(document) if document else None
    except yaml.MarkedYAMLError as error:
        line = f"line {error.problem_mark.line + 1}: " if error.problem_mark else ""
        hint = '; a pattern that starts with "*" needs quotes' if "alias" in f"{error.context}{error.problem}" else ""
        raise ValueError(f"{line}{error.problem}{hint}") from error
    except yaml.YAMLError as error:
        raise ValueError(str(error).partition("\n")[0]) from error
    return {} if values is None else values


def _keep_as_text(document: "yaml.MappingNode") -> None:
    """To YAML 1.1, `on` and `no` are booleans and `1.10` is a number. Here they are names and folders."""
    for key, value in document.value:
        if value.id == "scalar":
            texts = [] if key.value == "version" or value.tag == f"{_YAML_TAG}null" else [value]
        else:
            texts = value.value if value.id == "sequence" else [pattern for pattern, _ in value.value]
        for node in texts:
            if node.tag in _GUESSED:
                node.tag = f"{_YAML_TAG}str"
