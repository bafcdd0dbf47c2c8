"""What parsing tells about a file's declarations. Lines and columns count characters, from 1."""

from typing import NamedTuple

LanguageName = str  # such as "java"

MASK = "\ue000"  # stands for the declared name in a signature


class Function(NamedTuple):
    name: str
    line: int  # of the declared name
    column: int
    first_line: int  # decorators and annotations included
    last_line: int
    start_byte: int  # of the function's own node in the syntax tree
    owner: str  # the enclosing classes, as "Outer.Inner"
    local: bool  # declared in a function or in an anonymous class
    constructor: bool
    decorators: tuple[str, ...]  # or annotations: without the "@", with their arguments
    parameters: tuple[str, ...]
    doc: str
    signature: str  # decorators included, and MASK for the name
    body: str  # without comments and docstring
    statements: int
    stub: bool  # no body, an empty one, or a lone pass, ..., raise or throw
    broken: bool  # the grammar rejects some of it
    returns: str  # the declared type, or ""
    parameter_types: tuple[str, ...]  # one for each parameter
    signature_byte: int  # where `signature` starts
    body_byte: int

    @property
    def symbol(self) -> str:
        return f"{self.owner}.{self.name}" if self.owner else self.name


class Class(NamedTuple):
    name: str  # as "Outer.Inner"
    line: int
    column: int
    first_line: int
    last_line: int
    decorators: tuple[str, ...]
    bases: tuple[str, ...]  # unqualified names of the classes and interfaces that it extends
    methods: tuple[str, ...]


class Field(NamedTuple):
    """A variable or constant that a class declares outside its methods, or a file outside its classes."""

    name: str
    owner: str
    type: str  # "" if it isn't declared
    value: str  # the start of its first value, or ""


class Comment(NamedTuple):
    line: int
    column: int
    text: str  # with its "#", "//" or "/*"


class Module(NamedTuple):
    language: LanguageName
    functions: tuple[Function, ...]  # in source order, as are the others
    classes: tuple[Class, ...]
    comments: tuple[Comment, ...]
    errors: tuple[tuple[int, int], ...]  # first and last line of each stretch that the grammar rejects
    fields: tuple[Field, ...]
