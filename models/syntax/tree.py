"""A syntax tree in one node vocabulary for both languages, so that ported code gets the same shape."""

from typing import Literal, NamedTuple

from clonelint.models.syntax.outline import LanguageName

# A model stores weights by position in this list, so a new kind goes at its end.
KINDS = (
    *("file", "class", "function", "parameter", "lambda", "other"),
    *("if", "else", "for", "while", "switch", "case", "try", "catch", "finally", "with"),
    *("return", "throw", "break", "continue", "assert", "yield", "delete", "assign", "choice"),
    *("name", "field", "call", "index", "slice", "length", "list", "map", "comprehension"),
    *("number", "string", "true", "false", "null"),
    *("+", "-", "*", "/", "%", "**", "<<", ">>", "&", "|", "^", "~", "negate"),
    *("+=", "-=", "*=", "/=", "%=", "**=", "<<=", ">>=", "&=", "|=", "^="),
    *("==", "!=", "<", "<=", ">", ">=", "in", "is-a", "and", "or", "not"),
)
KIND_IDS = {kind: number for number, kind in enumerate(KINDS)}


class Scope(NamedTuple):
    """A class or a function: the nodes from `start` up to `stop`."""

    kind: str
    name: str
    line: int
    column: int
    start: int
    stop: int


class Aside(NamedTuple):
    """Text that says something about the code but is no part of its shape."""

    kind: Literal["comment", "type", "declared"]  # "declared" names a variable or field
    text: str
    node: int  # the node that it stands in or before


class Tree(NamedTuple):
    """Nodes in preorder. Node 0 is the file, and its parent is -1."""

    language: LanguageName
    kinds: list[int]  # positions in KINDS
    tokens: list[str]  # the name of a variable, field, callee or declaration; a literal's text; else ""
    parents: list[int]
    scopes: list[Scope]  # in preorder
    asides: list[Aside]

    def head(self, size: int) -> "Tree":
        """The tree of the first so many nodes."""
        if len(self.kinds) <= size:
            return self
        scopes = [scope._replace(stop=min(scope.stop, size)) for scope in self.scopes if scope.start < size]
        asides = [aside for aside in self.asides if aside.node < size]
        return Tree(self.language, self.kinds[:size], self.tokens[:size], self.parents[:size], scopes, asides)
