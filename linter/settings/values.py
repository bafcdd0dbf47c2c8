"""What a user can set, in a file or by a flag, and the checks that each value must pass."""

import os
import re
from collections.abc import Callable, Collection, Iterable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from clonelint.models.errors import ClonelintError
from clonelint.models.folders import SHIPPED_CLONE_MODEL, SHIPPED_NAME_MODEL
from clonelint.models.names.huggingface.hub import hub_name
from clonelint.rules.catalog import RULES, chosen, codes_of, covered_by
from clonelint.settings.patterns import PathPatterns, escaped

FORMAT = 1


class Settings(NamedTuple):
    select: tuple[str, ...] = ("ALL",)
    ignore: tuple[str, ...] = ()
    exclude: PathPatterns = PathPatterns()
    per_file_ignores: tuple[tuple[PathPatterns, frozenset[str]], ...] = ()
    keep_apart: tuple[PathPatterns, ...] = ()  # one for each pattern
    ignore_names: tuple[str, ...] = ()
    sensitivity: str = "quiet"
    drift: str = "logic"
    name_model: Path | str = SHIPPED_NAME_MODEL  # a str is a name on the Hugging Face hub, which only a flag can give
    clone_model: Path = SHIPPED_CLONE_MODEL

    @property
    def codes(self) -> frozenset[str]:
        return chosen(self.select, self.ignore)

    def ignores_in(self, path: str, code: str) -> bool:
        return any(code in codes and patterns.matches(path) for patterns, codes in self.per_file_ignores)

    def ignores_name(self, owner: str, name: str) -> bool:
        from fnmatch import fnmatchcase

        spellings = (name, f"{owner}.{name}", f"{owner.rpartition('.')[2]}.{name}") if owner else (name,)
        return any(fnmatchcase(spelling, pattern) for pattern in self.ignore_names for spelling in spellings)


class Origin(NamedTuple):
    """Where values come from."""

    file: Path | None = None  # None for flags
    folder: str = ""  # that patterns match from: "" for the project's root, or "a/b/"
    root: Path | None = None


def with_values(settings: Settings, values: Mapping[Any, Any], origin: Origin) -> Settings:
    """Each value replaces the one before. A new `select` also drops the `ignore` that qualified the old one."""
    if origin.file and (version := values.get("version", FORMAT)) not in (FORMAT, str(FORMAT)):
        advice = "needs a newer clonelint" if type(version) is int and version > FORMAT else "is not a version"
        raise ClonelintError(f"{origin.file}: version: {_brief(version)} {advice}; this one reads version {FORMAT}")
    changes: dict[str, Any] = {"ignore": ()} if values.get("select") is not None else {}
    for written, value in values.items():
        key = str(written).replace("_", "-")
        if key == "version":
            continue
        if key not in _READERS:
            raise ClonelintError(f"{origin.file or 'settings'}: unknown key `{written}`; {nearest(key, _READERS)}")
        if value is None:
            continue
        try:
            changes[key.replace("-", "_")] = _READERS[key](value, origin)
        except (ValueError, re.error) as error:
            where = f"{origin.file}: {written}" if origin.file else f"--{key}"
            raise ClonelintError(f"{where}: {error}") from error
    return settings._replace(**changes)


def nearest(word: str, valid: Iterable[str]) -> str:
    from difflib import get_close_matches

    by_lower_case = {choice.lower(): choice for choice in valid}
    for close in get_close_matches(word.lower(), by_lower_case, n=1, cutoff=0.5):
        return f"did you mean `{by_lower_case[close]}`?"
    return f"choose from {', '.join(by_lower_case.values())}"


def unknown_rule(selector: str) -> str:
    return f"unknown rule `{selector}`; {nearest(selector, [*RULES, *(rule.name for rule in RULES.values())])}"


def _brief(value: object) -> str:
    """YAML's aliases can make a small file into a huge value."""
    import reprlib

    return reprlib.repr(value) if isinstance(value, str | int | float) else f"a {type(value).__name__}"


def _strings(value: object, _: Origin | None = None) -> tuple[str, ...]:
    """A list, or one string with commas as flake8 takes it."""
    items: Any = value if isinstance(value, list | tuple) else value.split(",") if isinstance(value, str) else [value]
    for item in items:
        if not isinstance(item, str):
            raise ValueError(f"expected a list of strings, but found {_brief(item)}")
    return tuple(item.strip() for item in items if item.strip())


def _selectors(value: object, _: Origin | None = None) -> tuple[str, ...]:
    selectors = tuple(selector for item in _strings(value) for selector in re.findall(r"[^\s,]+", item))
    for selector in selectors:
        if not codes_of(selector):
            raise ValueError(unknown_rule(selector))
    return selectors


def _select(value: object, _: Origin) -> tuple[str, ...]:
    if selectors := _selectors(value):
        return selectors
    raise ValueError("names no rule, so nothing would be checked")


def _patterns(value: object, origin: Origin) -> PathPatterns:
    return PathPatterns([_anchored(pattern, origin) for pattern in _strings(value)], origin.folder)


def _anchored(pattern: str, origin: Origin) -> str:
    """An absolute path in the project stands for itself. Any other "/" in front anchors a pattern, as for git."""
    if not origin.root or not Path(pattern).is_absolute():
        return pattern
    path, top = Path(os.path.realpath(Path(pattern).parent), Path(pattern).name), origin.root / origin.folder
    if not path.is_relative_to(top):
        return pattern
    return "*" if path == top else f"/{path.relative_to(top).as_posix()}"


def _per_file_ignores(value: object, origin: Origin) -> tuple[tuple[PathPatterns, frozenset[str]], ...]:
    if not isinstance(value, Mapping):
        raise ValueError(f"expected a mapping from a file pattern to codes, but found {_brief(value)}")
    return tuple(
        (_patterns(pattern, origin), frozenset[str]().union(*map(covered_by, _selectors(codes))))
        for pattern, codes in value.items()
    )


def _keep_apart(value: object, origin: Origin) -> tuple[PathPatterns, ...]:
    """A lone dot is the folder of the settings file."""
    return tuple(
        PathPatterns([f"/{escaped(origin.folder)}"] if origin.folder else [])
        if pattern in (".", "./")
        else _patterns([pattern], origin)
        for pattern in _strings(value)
    )


def _sensitivity(value: object, _: Origin) -> str:
    from clonelint.rules.names.suspects import SENSITIVITIES

    return _level(value, SENSITIVITIES)


def _level(value: object, levels: Collection[str]) -> str:
    if isinstance(value, str) and value in levels:
        return value
    word = value if isinstance(value, str) else _brief(value)
    raise ValueError(f"unknown level `{word}`; {nearest(word, levels)}")


def _folder(value: object, origin: Origin) -> Path:
    if not isinstance(value, str | Path) or not value:
        raise ValueError(f"expected the path of a folder, but found {_brief(value)}")
    folder = (origin.file.parent if origin.file else Path()) / value
    if not folder.is_dir():
        raise ValueError(f"no folder `{value}`" + ("; a settings file can only name a local one" * bool(origin.file)))
    return folder.resolve()


def _name_model(value: object, origin: Origin) -> Path | str:
    if origin.file or not isinstance(value, str) or Path(value).exists():
        return _folder(value, origin)
    return hub_name(value)


_READERS: dict[str, Callable[[object, Origin], object]] = {
    "select": _select,
    "ignore": _selectors,
    "exclude": _patterns,
    "per-file-ignores": _per_file_ignores,
    "keep-apart": _keep_apart,
    "ignore-names": _strings,
    "sensitivity": _sensitivity,
    "drift": lambda value, _: _level(value, ("logic", "any")),
    "name-model": _name_model,
    "clone-model": _folder,
}
