"""What a language's own library means, by the type of the receiver and the name of the method.

A table has a section for each class or module, as `[ArrayList < List]` with its base, and a row for each member:

    substring(int, int) String = self[a:b]

A row has the parameters' types, the result's type, and the meaning. That is written in Python's syntax, over `self`,
the arguments `a` to `d`, and the operations of `operations.py`. In types, `K` and `E` are the receiver's keys and
items, `A` the items of the first argument, and `number` whatever arithmetic on the arguments gives.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from clonelint.models.code.types import Type

NEW = "new"  # the name of a constructor's row
ANY_MORE = "..."  # as the last parameter

_SECTION = re.compile(r"\[([\w.]+)(?: < ([\w.]+))?\]")
_ROW = re.compile(r"([\w ]+?)(?:\((.*?)\))? (\S+) = (.*)")


class Row(NamedTuple):
    owner: str
    name: str
    parameters: tuple[str, ...] | None  # each a type, or "keyword=type"; None for a constant
    result: str
    meaning: str


@dataclass(frozen=True, eq=False)
class Library:
    table: str
    types: Mapping[str, Type]  # by the names that the table has for them
    standard_name: Callable[[str], str | None]  # from a full name to the table's, if the language's library has it
    enforces_types: bool  # if not, a declared type is only a hint
    is_special: Callable[[str], bool]  # whether the runtime calls a method of that name by itself
    lacks: Callable[[Type, str], bool] = lambda *_: False  # whether its class is known to have no member of that name
    prelude: str = ""  # the section whose functions need no import
    idle_decorators: frozenset[str] = frozenset()  # they say how code is called or checked, and leave its results
    ordinals: frozenset[str] = frozenset()  # names whose use makes the order of an enum matter

    @cached_property
    def rows(self) -> list[Row]:
        found, owner = [], ""
        for line in filter(None, map(str.strip, self.table.splitlines())):
            if section := _SECTION.fullmatch(line):
                owner = section[1]
            elif row := _ROW.fullmatch(line):
                parameters = None if row[2] is None else tuple(filter(None, row[2].split(", ")))
                found += [Row(owner, name, parameters, row[3], row[4]) for name in row[1].split()]
            else:
                raise ValueError(f"no row of a library's table: {line}")
        return found

    @cached_property
    def _bases(self) -> dict[str, str]:
        return dict(_SECTION.findall(self.table))

    @cached_property
    def _by_name(self) -> dict[str, list[Row]]:
        found = defaultdict(list)
        for row in self.rows:
            found[row.name].append(row)
        return dict(found)

    def knows(self, name: str) -> bool:
        return name in self._bases or name in self.types

    def builtin(self, name: str) -> str | None:
        """The full name of a function that needs no import."""
        return next((f"{row.owner}.{name}" for row in self._by_name.get(name, ()) if row.owner == self.prelude), None)

    def lineage(self, owner: str) -> Iterator[str]:
        """A class, and then its bases."""
        while owner:
            yield owner
            owner = self._bases.get(owner, "")

    def constant(self, owner: str, name: str) -> Row | None:
        return next((row for row in self._by_name.get(name, ()) if row.owner == owner and row.parameters is None), None)

    def row(self, owner: str, name: str, arguments: Sequence[tuple[str, Type]]) -> Row | None:
        """The row of a call. Each argument has its keyword, or "", and its type."""
        rows = [row for row in self._by_name.get(name, ()) if self._fits(row, arguments)]
        owners = [owner] if name == NEW else self.lineage(owner)
        return next((row for one in owners for row in rows if row.owner == one), None) if rows else None

    def presumed_row(self, name: str, arguments: Sequence[tuple[str, Type]]) -> Row | None:
        """The row of a call whose receiver is unknown, if all the classes with such a method agree."""
        rows = [row for row in self._by_name.get(name, ()) if "self" in row.meaning and self._fits(row, arguments)]
        if len({row.meaning for row in rows}) != 1:
            return None
        return rows[0] if len({row.result for row in rows}) == 1 else rows[0]._replace(result="E")

    def _fits(self, row: Row, arguments: Sequence[tuple[str, Type]]) -> bool:
        if row.parameters is None:
            return False
        if row.parameters[-1:] == (ANY_MORE,):
            return len(arguments) >= len(row.parameters) - 1
        if len(arguments) != len(row.parameters):
            return False
        parameters = (one.rpartition("=") for one in row.parameters)
        return all(
            keyword == given and self._admits(wanted, kind)
            for (keyword, _, wanted), (given, kind) in zip(parameters, arguments, strict=True)
        )

    def _admits(self, parameter: str, given: Type) -> bool:
        wanted = self.types.get(parameter, Type("list") if parameter.endswith("[]") else None)
        if not wanted or given.kind == "unknown":
            return True
        if wanted.is_whole:
            return given.is_whole and not (given.is_nullable and parameter == "index")
        if wanted.kind == "fraction":
            return given.is_number
        return given.kind == wanted.kind or (wanted.is_collection and given.is_collection)
