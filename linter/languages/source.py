"""A parsed file, as an analysis sees it."""

from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING

from clonelint.languages import LANGUAGES
from clonelint.languages.outlining import outline
from clonelint.languages.syntax import Syntax
from clonelint.models.analysis import View
from clonelint.models.syntax.outline import Module
from clonelint.models.syntax.positions import Positions

if TYPE_CHECKING:
    from clonelint.languages.members import Found
    from clonelint.models.code.nodes import Form
    from clonelint.models.syntax.declarations import Declarations
    from clonelint.models.syntax.tree import Tree
    from clonelint.models.twins.conventions import Conventions
    from clonelint.models.twins.members import Member, Quote, Value


class ParsedSource:
    def __init__(self, syntax: Syntax) -> None:
        self._syntax, self._positions = syntax, Positions(syntax.source)

    @property
    def conventions(self) -> "Conventions":
        return LANGUAGES[self._syntax.language].conventions

    @cached_property
    def outline(self) -> Module:
        return outline(self._syntax)

    @cached_property
    def declarations(self) -> "Declarations":
        return LANGUAGES[self._syntax.language].declarations(self._syntax)

    @cached_property
    def tree(self) -> "Tree":
        from clonelint.languages.lowering import lower

        return lower(self._syntax)

    @cached_property
    def members(self) -> dict["Member", list["Value"]]:
        return {member: found.values for member, found in self._members.items()}

    @cached_property
    def quotes(self) -> dict["Member", "Quote"]:
        from clonelint.languages.quoting import quotes

        return quotes(self._syntax, {member: found.declaration for member, found in self._members.items()})

    @cached_property
    def _members(self) -> dict["Member", "Found"]:
        from clonelint.languages.members import members

        return members(self._syntax)

    @cached_property
    def forms(self) -> dict[str, "Form"]:
        from clonelint.languages.forms import forms

        return forms(self._syntax, self.members)

    def position(self, byte: int) -> tuple[int, int]:
        return self._positions.at(byte)

    def keep_only(self, views: Iterable[View]) -> None:
        """Make these, and free the syntax tree."""
        for view in views:
            getattr(self, view)
        del self._syntax
        self.__dict__.pop("_members", None)
