"""One module a language. Each meets `Grammar`, which is all that parsing and lowering know of its syntax."""

from collections.abc import Callable, Mapping, Sequence
from importlib import import_module
from typing import TYPE_CHECKING, Protocol, cast

from clonelint.models.source import Language

if TYPE_CHECKING:
    from tree_sitter import Language as TreeSitterLanguage
    from tree_sitter import Node

SUFFIXES: Mapping[str, Language] = {".java": "java", ".py": "python"}

# What a node becomes in the shared tree: its kind, its token and its children. An empty kind puts the children in
# the node's place, and an aside's kind makes an aside of the token. A child may be one that is lowered already.
Lowered = tuple[str, str, Sequence["Node | Lowered"]]


class Grammar(Protocol):
    LANGUAGE: "TreeSitterLanguage"
    OUTLINE: str  # a query that captures @function, @class, @anonymous (a class body), @comment and @error
    STUBS: frozenset[str]  # the types of statement that make a stub when they stand alone
    LOWERING: Mapping[str, "str | Callable[[Node], Lowered]"]  # by node type: a kind, or how to lower it

    def whole(self, declaration: "Node") -> "Node":
        """The declaration with its decorators."""

    def decorators(self, declaration: "Node") -> list["Node"]: ...

    def doc(self, function: "Node") -> "Node | None": ...

    def parameters(self, function: "Node") -> list[str]: ...

    def bases(self, declaration: "Node") -> list["Node"]: ...

    def is_constructor(self, function: "Node") -> bool: ...


def grammar_of(language: Language) -> Grammar:
    return cast(Grammar, import_module(f"{__name__}.{language}"))


def text_of(node: "Node | None") -> str:
    return (node.text or b"").decode(errors="replace") if node else ""


def fields(node: "Node", *names: str) -> list["Node"]:
    """The children in those of the named fields that are present."""
    return [child for name in names if (child := node.child_by_field_name(name))]


def field_text(node: "Node", name: str) -> str:
    return text_of(node.child_by_field_name(name))
