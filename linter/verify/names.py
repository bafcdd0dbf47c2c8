"""Names across the two languages."""

import keyword
import re
from functools import cache

from clonelint.models.words import split_name

_MANGLED = re.compile(r"^_[A-Za-z]\w*?__(?=\w)")
_JAVA_WORDS = ("case", "char", "default", "double", "enum", "float", "int", "long", "new", "package", "short", "switch")


@cache
def key(name: str) -> str:
    """What `maxSize`, `max_size`, `MAX_SIZE` and `_Box__max_size` have in common."""
    return _MANGLED.sub("", name).replace("_", "").lower()


def words(name: str) -> list[str]:
    """Without numbers, which often only tell overloads apart."""
    return [word for word in split_name(name) if not word.isdigit()]


class Variables:
    """Gives out names for objects, the same ones in both languages."""

    def __init__(self) -> None:
        self._given: set[str] = set()

    def __contains__(self, name: str) -> bool:
        return name in self._given

    def new(self, class_name: str) -> str:
        stem = "".join(words(class_name)[-1:]) or "it"
        if keyword.iskeyword(stem) or stem in (*_JAVA_WORDS, "bytes", "datetime", "decimal", "io", "len", "set", "str"):
            stem = f"the_{stem}"
        name, number = stem, 1
        while name in self._given:
            name = f"{stem}{(number := number + 1)}"
        self._given.add(name)
        return name
