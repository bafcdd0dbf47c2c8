"""What the linter needs to know of a language."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol, cast

from clonelint.models.syntax.outline import LanguageName

if TYPE_CHECKING:
    import tree_sitter
    from tree_sitter import Node

    from clonelint.languages.canonical import Dialect
    from clonelint.languages.forming import Former
    from clonelint.languages.quoting import Quoter
    from clonelint.languages.syntax import Syntax
    from clonelint.models.code.library import Library
    from clonelint.models.syntax.declarations import Declarations
    from clonelint.models.twins.conventions import Conventions

# What a node becomes in the shared tree: its kind, its token and its children. An empty kind puts the children in
# the node's place, and an aside's kind makes an aside of the token. A child may be one that is lowered already.
Lowered = tuple[str, str, Sequence["Node | Lowered"]]


Lowering = Mapping[str, "str | Callable[[Node], Lowered]"]  # by node type: a kind, or how to lower it


class Grammar(Protocol):
    """A language's module `outline`."""

    GRAMMAR: "tree_sitter.Language"
    OUTLINE: str  # a query that captures @function, @class, @anonymous (a class body) and @comment
    STUBS: frozenset[str]  # the types of statement that make a stub when they stand alone
    NESTING: frozenset[str]  # the types of node that count towards the limit on nested declarations

    def whole(self, declaration: "Node") -> "Node":
        """The declaration with its decorators."""

    def decorators(self, whole: "Node") -> list["Node"]: ...

    def doc(self, function: "Node") -> "Node | None": ...

    def parameters(self, function: "Node") -> list[tuple[str, str]]:
        """Each one's name and type."""

    def returns(self, function: "Node") -> str: ...

    def variables(self, body: "Node") -> Iterator[tuple[str, str, "Node | None"]]:
        """The name, type and first value of each that the body of a class, or a file, declares."""

    def bases(self, declaration: "Node") -> list["Node"]: ...

    def is_constructor(self, function: "Node") -> bool: ...


class Language(NamedTuple):
    """The modules in its folder are imported on first use, since a run that finds all in the cache needs none."""

    name: LanguageName
    suffixes: tuple[str, ...]
    decode: Callable[[bytes], str]
    is_generated: Callable[[str], bool]  # by the top of a file
    comment: str  # what starts one
    bare_class: str  # a layout, with {name} and a line for its {members}
    bare_closure: str = ""  # a layout, with {name}
    longest_line: int | None = None  # bytes
    mended: Callable[[bytes], bytes] | None = None  # respells, byte for byte, valid code that the grammar rejects

    @property
    def grammar(self) -> Grammar:
        return cast(Grammar, _module(self.name, "outline"))

    @property
    def conventions(self) -> "Conventions":
        return cast("Conventions", _module(self.name, "conventions"))

    @property
    def lowering(self) -> Lowering:
        return cast(Lowering, _module(self.name, "lowering").LOWERING)

    def declarations(self, syntax: "Syntax") -> "Declarations":
        return cast("Declarations", _module(self.name, "declarations").declarations(syntax))

    def former(self) -> "Former":
        return cast("Former", _module(self.name, "forms").Forms())

    @property
    def library(self) -> "Library":
        return cast("Library", _module(self.name, "library").LIBRARY)

    def quoter(self, syntax: "Syntax") -> "Quoter":
        return cast("Quoter", _module(self.name, "quoting").Quoter(syntax))

    @property
    def dialect(self) -> "Dialect":
        return cast("Dialect", _module(self.name, "members"))


@cache
def _module(language: LanguageName, part: str) -> Any:
    return import_module(f"{__package__}.{language}.{part}")
