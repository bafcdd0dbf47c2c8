"""Finding and parsing `.clonelint.yaml`, or `[tool.clonelint]` in pyproject.toml."""

import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

from clonelint.models.errors import ClonelintError

NAMES = (".clonelint.yaml", ".clonelint.yml", "pyproject.toml")


class SettingsFile(NamedTuple):
    path: Path
    values: dict[Any, Any]


def find(folders: Iterable[Path]) -> SettingsFile | None:
    """The first that holds settings for us."""
    for folder in folders:
        for name in NAMES:
            if (path := folder / name).is_file() and (values := _values(path)) is not None:
                return SettingsFile(path, values)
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


def _from_yaml(content: bytes) -> object:
    import yaml

    try:
        document = yaml.compose(content, yaml.SafeLoader)
        if isinstance(document, yaml.MappingNode):
            keys = [key.value for key, _ in document.value if isinstance(key, yaml.ScalarNode)]
            if len(set(keys)) < len(keys):  # YAML would drop the first in silence
                raise ValueError(f"`{max(keys, key=keys.count)}` is set twice")
        values = yaml.safe_load(content)
    except yaml.MarkedYAMLError as error:
        line = f"line {error.problem_mark.line + 1}: " if error.problem_mark else ""
        hint = '; a pattern that starts with "*" needs quotes' if "alias" in f"{error.context}{error.problem}" else ""
        raise ValueError(f"{line}{error.problem}{hint}") from error
    except yaml.YAMLError as error:
        raise ValueError(str(error).partition("\n")[0]) from error
    return {} if values is None else values
