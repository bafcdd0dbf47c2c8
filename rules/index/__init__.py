"""The project index: what a name refers to, across files and upstreams."""

from clonelint.rules.index.resolution import DECLARATIONS, Index
from clonelint.rules.index.symbols import Class, External, Member, Members, Module, Place, Symbol

__all__ = ["DECLARATIONS", "Class", "External", "Index", "Member", "Members", "Module", "Place", "Symbol"]
