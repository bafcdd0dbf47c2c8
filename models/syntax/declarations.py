"""What a file declares and imports: the part of the project index that one file determines."""

import re
from typing import Any, Literal, NamedTuple

# A constant is given one value and never another, as far as its file shows.
MemberKind = Literal["method", "constructor", "property", "field", "constant"]
# "rest" takes any number of positional arguments, and "keywords" any named ones.
ParameterKind = Literal["positional", "keyword", "rest", "keywords"]

STAR = "*"
LONGEST_VALUE = 400  # bytes


class Parameter(NamedTuple):
    name: str
    type: str  # as written, or ""
    kind: ParameterKind = "positional"
    default: str = ""  # as written


class MemberDeclaration(NamedTuple):
    """A function, field or constant of a class or, if `owner` is empty, of a module."""

    name: str
    owner: str  # as "Outer.Inner"
    kind: MemberKind
    line: int  # of the declared name
    type: str = ""  # of its value, or of what it returns: as written, or ""
    parameters: tuple[Parameter, ...] = ()  # that a caller passes, so without the receiver
    value: str = ""  # the first one, as written; "" if there is none, or it is too long
    is_static: bool = False
    is_private: bool = False
    decorators: tuple[str, ...] = ()  # or annotations: their names, without "@" and arguments

    @property
    def is_function(self) -> bool:
        return self.kind in ("method", "constructor")

    def accepts(self, count: int, keywords: tuple[str, ...] = ()) -> bool:
        """Whether it can be called with so many positional arguments, and these named ones."""
        kinds = {one.kind for one in self.parameters}
        positional = [one for one in self.parameters if one.kind == "positional"]
        unfilled = [*positional[count:], *(one for one in self.parameters if one.kind == "keyword")]
        return (
            (count <= len(positional) or "rest" in kinds)
            and ("keywords" in kinds or {one.name for one in unfilled}.issuperset(keywords))
            and all(one.default or one.name in keywords for one in unfilled)
        )


class ClassDeclaration(NamedTuple):
    name: str  # as "Outer.Inner"
    line: int
    kind: Literal["class", "interface", "enum", "record"]
    bases: tuple[str, ...]  # as written, the superclass first
    is_open: bool  # it may have members that its source doesn't show
    is_local: bool = False  # declared in a function


class Import(NamedTuple):
    alias: str  # the name that it binds, or STAR
    source: str  # the dotted name of a module, package or class
    name: str = ""  # what is taken from the source; "" for the source itself
    level: int = 0  # of a relative import: 1 is the file's own package
    is_standard: bool = False  # the source is in the language's own library


class Scoping(NamedTuple):
    """How a language finds what a name refers to."""

    suffix: str  # of its files
    package_file: str  # the stem of the file that stands for its folder; "" if a file is a class and not a module
    receivers: tuple[str, ...]  # the names of the current object
    parent: str  # the name of the current object as its superclass
    sees_members: bool  # a bare name in a method can be a member of an enclosing class
    has_overloads: bool
    empty_bases: tuple[str, ...]  # library classes that add no member worth knowing
    library_roots: tuple[str, ...] = ()  # the library's top packages, if a full name needs no import


class Declarations(NamedTuple):
    scoping: Scoping
    package: str  # "" unless the file states it
    imports: tuple[Import, ...]
    implied: dict[str, str]  # the library's names that the file uses without a single import, each with its full name
    exported: tuple[str, ...] | None  # what a star import takes, if the file says
    classes: tuple[ClassDeclaration, ...]
    members: tuple[MemberDeclaration, ...]


def revived(stored: Any) -> Declarations:
    """Declarations from their JSON."""

    def frozen(row: Any) -> Any:
        return [tuple(field) if type(field) is list else field for field in row]

    scoping, package, imports, implied, exported, classes, members = stored
    plain = (MemberDeclaration(*frozen(row)) for row in members)
    return Declarations(
        Scoping(*frozen(scoping)),
        package,
        tuple(map(Import._make, imports)),
        implied,
        None if exported is None else tuple(exported),
        tuple(ClassDeclaration(*frozen(row)) for row in classes),
        tuple(one._replace(parameters=tuple(map(Parameter._make, one.parameters))) for one in plain),
    )


_NOISE = re.compile(r"""["'\s]|@[\w.]+\s|\bfinal\s""")
_WRAPPER = re.compile(r"(?:\w+\.)?(?:Optional|Final|ClassVar)\[(.*)\]|None\|(.*)|(.*)\|None")
_NAMED_TYPE = re.compile(r"([\w$.]+)(?:<.*>|\[[^|]+\])?")


def class_name(written: str) -> str:
    """The dotted name of the class that a type stands for: `a.B` for `a.B<T>` or `Optional["a.B"]`.

    It is "" for an array, a union and anything else that is no single class.
    """
    written = _NOISE.sub("", written)
    while wrapped := _WRAPPER.fullmatch(written):
        written = wrapped[wrapped.lastindex or 0]
    named = _NAMED_TYPE.fullmatch(written)
    return named[1] if named and not written.endswith(("[]", "...")) else ""
