"""A parsed file, as an analysis sees it."""

from functools import cached_property
from typing import TYPE_CHECKING

from clonelint.languages.outlining import outline
from clonelint.languages.syntax import Syntax
from clonelint.models.syntax.outline import Module

if TYPE_CHECKING:
    from clonelint.models.syntax.tree import Tree
    from clonelint.models.twins.form import Term
    from clonelint.models.twins.members import Member, Value


class ParsedSource:
    def __init__(self, syntax: Syntax) -> None:
        self._syntax = syntax

    @cached_property
    def outline(self) -> Module:
        return outline(self._syntax)

    @cached_property
    def tree(self) -> "Tree":
        from clonelint.languages.lowering import lower

        return lower(self._syntax)

    @cached_property
    def members(self) -> dict["Member", list["Value"]]:
        from clonelint.languages.members import members

        return members(self._syntax)

    @cached_property
    def forms(self) -> dict["Member", "Term | None"]:
        from clonelint.languages.forms import forms

        return forms(self._syntax, self.members)

    def position(self, byte: int) -> tuple[int, int]:
        node = self._syntax.root.descendant_for_byte_range(byte, byte + 1) or self._syntax.root
        source = self._syntax.source
        line = node.start_point[0] + source.count(b"\n", node.start_byte, byte) + 1
        return line, len(source[source.rfind(b"\n", 0, byte) + 1 : byte].decode(errors="replace")) + 1
