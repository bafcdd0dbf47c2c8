"""Types as they are written in declarations and hints."""

import re
from typing import NamedTuple

_NOISE = re.compile(r"""["']|@[\w.]+|\?\s*(?:extends|super)\b|\bfinal\b|\s""")
_TRANSPARENT = ("Optional", "Final", "ClassVar")
_DEEPEST = 5


class WrittenType(NamedTuple):
    name: str  # "[]" for an array, and "" for what is no single class
    arguments: tuple["WrittenType", ...] = ()
    is_optional: bool = False


def parse_type(written: str, depth: int = 0) -> WrittenType:
    options = _split(_NOISE.sub("", written), "|")
    present = [one for one in options if one != "None"]
    if len(present) != 1 or depth > _DEEPEST:
        return WrittenType("")
    if present[0].endswith("[]"):
        return WrittenType("[]", (parse_type(present[0][:-2], depth + 1),))
    name, *rest = re.split(r"[<\[]", present[0], maxsplit=1)
    arguments = tuple(parse_type(one, depth + 1) for inner in rest for one in _split(inner[:-1], ",") if one)
    if name.endswith(_TRANSPARENT) and arguments and "[" in present[0]:
        return arguments[0]._replace(is_optional=name.endswith("Optional"))
    return WrittenType(name, arguments, is_optional=len(options) > 1)


def _split(text: str, separator: str) -> list[str]:
    """At the separators outside brackets."""
    parts, depth = [""], 0
    for character in text:
        depth += (character in "<[") - (character in ">]")
        if character == separator and not depth:
            parts.append("")
        else:
            parts[-1] += character
    return parts
