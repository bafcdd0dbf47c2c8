"""The nodes of the form. A form keeps all that may bear on behaviour.

A language's lowering makes them from syntax alone. `rules/twins/normalise` then gives them their types, and makes the
kinds that are marked below as derived.
"""

import typing
from collections.abc import Iterable
from typing import NamedTuple

from clonelint.models.code.tree import NOWHERE, Expr, Node, Span, hint, node
from clonelint.models.code.types import BOOLEAN, INTEGER, TEXT, UNKNOWN, Type

Operator = typing.Literal["+", "-", "*", "/", "//", "%", "**", "<<", ">>", ">>>", "&", "|", "^", "negate", "~"]
# How a quotient of whole numbers is rounded. A `/` with a rounding divides whole numbers as `//` does.
Rounding = typing.Literal["", "floor", "truncate"]
Relation = typing.Literal["<", "<=", ">", ">=", "==", "!=", "is", "in"]
Passing = typing.Literal["", "positional", "keyword", "*", "**"]  # how a parameter is passed, if not in both ways
Container = typing.Literal["list", "tuple", "set", "map", "generator"]


class Target(NamedTuple):
    """The member of the project that a name refers to."""

    path: str
    owner: str
    name: str
    is_static: bool
    is_constant: bool
    parameters: tuple[str, ...]


@node
class Block(Node):
    statements: tuple[Node, ...] = ()


# Values


@node
class Literal(Expr):
    value: int | float | str | bool | None
    constant: str = hint()  # the name that stood here, if it is a constant's value
    has_twin: bool = hint(False)  # whether that constant is compared where it is declared

    @property
    def head(self) -> tuple[str, str]:
        """Python refuses to write an integer of thousands of digits in decimal."""
        return "Literal", hex(self.value) if type(self.value) is int else repr(self.value)


@node
class Variable(Expr):
    name: str
    declared: str = hint()  # its type, as it is written
    is_shared: bool = hint(False)  # with a function that is nested in its own

    def named(self, name: str) -> "Variable":
        return self._with({"name": name})


@node
class This(Expr):
    """The current object."""


@node
class Super(Expr):
    """The current object, as its base class."""


@node
class Namespace(Expr):
    """A class, a module or a package. A lowering gives the name as it is written, and resolving its full name."""

    name: str
    path: str = ""  # of its file, if it is the project's
    is_library: bool = hint(False)


@node
class Field(Expr):
    """A member that is read. Without an owner, it is any name but a local variable's."""

    owner: Expr | None
    name: str
    target: Target | None = hint(None)
    is_getter: bool = hint(False)  # it was written as a call, or asks a question
    is_outer: bool = hint(False)  # it is a class, a module or a constant


@node
class Keyword(Expr):
    """An argument with its parameter's name."""

    name: str
    value: Expr
    is_implied: bool = hint(False)  # the name comes from the callee's declaration


@node
class Call(Expr):
    """Without a name, its owner is what is called. A class that is called makes an object."""

    owner: Expr | None
    name: str
    arguments: tuple[Expr, ...] = ()
    target: Target | None = hint(None)
    meaning: str = hint()  # from the library's table
    is_library: bool = hint(False)
    is_getter: bool = hint(False)


@node
class New(Expr):
    declared: str  # the class, as it is written; an array's sizes are its arguments
    arguments: tuple[Expr, ...] = ()


@node
class Builtin(Expr):
    """Derived: a library call, as one of `operations.OPERATIONS`."""

    operation: str
    arguments: tuple[Expr, ...] = ()
    spelling: str = hint()  # the name that was called


@node
class Arithmetic(Expr):
    """Its type gives its width. A run of one operator is one node."""

    operator: Operator
    operands: tuple[Expr, ...]
    rounding: Rounding = ""


@node
class Compare(Expr):
    relation: Relation
    left: Expr
    right: Expr
    written: str = hint()  # the relation, before it was turned round


@node
class IsInstance(Expr):
    value: Expr
    cls: Expr


@node
class Not(Expr):
    operand: Expr


@node
class Logical(Expr):
    operator: typing.Literal["and", "or"]
    operands: tuple[Expr, ...]


@node
class Choice(Expr):
    test: Expr
    then: Expr
    otherwise: Expr


@node
class Index(Expr):
    whole: Expr
    key: Expr


@node
class Slice(Expr):
    whole: Expr
    start: Expr | None = None
    stop: Expr | None = None
    step: Expr | None = None


@node
class Length(Expr):
    """Derived."""

    whole: Expr


@node
class IsEmpty(Expr):
    """Derived: whether a value fails a bare test, by being null, zero, false or empty."""

    value: Expr


@node
class Convert(Expr):
    """A cast to its type."""

    value: Expr
    declared: str = ""


@node
class Text(Expr):
    """Values that are joined into a string."""

    parts: tuple[Expr, ...]


@node
class Format(Expr):
    value: Expr
    layout: str


@node
class Entry(Expr):
    """An item of a map."""

    key: Expr
    value: Expr


@node
class Collection(Expr):
    container: Container
    items: tuple[Expr, ...] = ()


@node
class Comprehension(Expr):
    container: Container
    loops: Node  # around a `Yield` of each item


@node
class Parameter(Node):
    variable: Variable
    default: Expr | None = None
    kind: Passing = ""


@node
class Lambda(Expr):
    parameters: tuple[Parameter, ...]
    body: Node
    name: str = ""  # of a method of an anonymous class


@node
class Assign(Expr):
    target: Expr
    value: Expr
    # "update" is `+=`, which may change an object in place. "after" gives the old value, and "binds" gives true.
    mode: typing.Literal["", "update", "after", "binds"] = ""


@node
class Sequence(Expr):
    """Statements that run first, and then a value."""

    first: Block
    result: Expr


@node
class Inlined(Expr):
    """Derived: a helper's code in the place of its call."""

    bindings: tuple[Assign, ...]  # of its parameters
    body: Block
    name: str = hint()


@node
class Yield(Expr):
    value: Expr | None


@node
class Unknown(Expr):
    """Syntax that isn't understood. Nothing is assumed of it."""

    tokens: str
    parts: tuple[Node, ...] = ()


# Statements. What a jump can leave has a label, which is unique among the statements around it.


@node
class Arm(Node):
    test: Expr | None  # the default of a switch has none
    body: Block


@node
class If(Node):
    arms: tuple[Arm, ...]
    otherwise: Block = Block()


@node
class Switch(Node):
    """An arm falls through to the next."""

    label: str
    arms: tuple[Arm, ...]


@node
class While(Node):
    label: str
    test: Expr
    body: Block
    update: Block = Block()  # ends each round
    otherwise: Block = Block()  # runs unless the loop is broken off


@node
class ForEach(Node):
    label: str
    target: Expr
    source: Expr
    body: Block
    otherwise: Block = Block()


@node
class Counting(Node):
    """Derived: the statements that start a loop's counter."""

    body: Block


@node
class Scope(Node):
    """A block that `break` can leave."""

    label: str
    body: Block


@node
class Jump(Node):
    kind: typing.Literal["break", "continue"]
    label: str = ""


@node
class Return(Node):
    value: Expr | None = None


@node
class Throw(Node):
    error: Expr | None = None
    details: tuple[Expr, ...] = ()


@node
class Assert(Node):
    test: Expr
    details: tuple[Expr, ...] = ()


@node
class Catch(Expr):
    """The test of a handler."""

    errors: tuple[Expr, ...]
    variable: Variable | None = None


@node
class Try(Node):
    body: Block
    handlers: tuple[Arm, ...] = ()
    otherwise: Block = Block()
    always: Block = Block()


@node
class With(Node):
    resources: Block
    body: Block


@node
class Default(Node):
    """Derived: the value that a parameter has if it is left out."""

    variable: Expr
    value: Expr


# Members


@node
class Declaration(Node):
    """What a member has besides its code."""

    modifiers: tuple[str, ...] = ()  # those that bear on behaviour, such as "static" and "async"
    decorators: tuple[Expr, ...] = ()
    conditions: tuple[Expr, ...] = ()  # of the `if` statements that choose whether it is declared


@node
class Function(Node):
    """Also the loose statements of a class or a module."""

    parameters: tuple[Parameter, ...] = ()
    body: Block = Block()
    declaration: Declaration = Declaration()
    returns: str = hint()  # the type, as it is written
    is_abstract: bool = hint(False)
    is_constructor: bool = hint(False)
    result: Type = hint(UNKNOWN)


@node
class Value(Node):
    """A constant or a field, with what it starts as."""

    value: Expr | None
    declaration: Declaration = Declaration()
    declared: str = hint()
    is_final: bool = hint(False)
    type: Type = hint(UNKNOWN)


@node
class Header(Node):
    """A class's."""

    bases: tuple[Expr, ...] = ()
    interfaces: tuple[Expr, ...] = ()
    components: tuple[Variable, ...] = ()  # of a record, in their order
    constants: tuple[Variable, ...] = ()  # of an enum that numbers them by their order
    declaration: Declaration = Declaration()


Form = Function | Value | Header

CONSTRUCTOR = "<init>"  # the name by which a constructor calls another


def block(statements: Iterable[Node]) -> Block:
    """Without blocks within it."""
    return Block(tuple(inner for one in statements for inner in (one.statements if isinstance(one, Block) else [one])))


def literal(value: int | float | str | bool | None, span: Span = NOWHERE) -> Literal:
    kinds: dict[type, Type] = {bool: BOOLEAN, int: INTEGER, float: Type("fraction"), str: TEXT}
    return Literal(value, span=span, type=kinds.get(type(value), UNKNOWN))


def is_literal(one: Node | None, *values: int | str | bool | None) -> bool:
    """Whether it is one of these. Unlike in Python, true is not 1."""
    return isinstance(one, Literal) and any(
        one.value == value and isinstance(one.value, bool) == isinstance(value, bool) for value in values
    )


def number_of(one: Node | None) -> int | float | None:
    value = one.value if type(one) is Literal else None
    return value if type(value) is int or type(value) is float else None


def string_of(one: Node | None) -> str | None:
    return one.value if isinstance(one, Literal) and isinstance(one.value, str) else None


def when(test: Expr, then: Iterable[Node], otherwise: Iterable[Node] = (), span: Span = NOWHERE) -> If:
    return If((Arm(test, block(then)),), block(otherwise), span=span)


def text(parts: Iterable[Expr], span: Span) -> Expr:
    """Values that are joined, with neighbouring strings as one."""
    joined: list[Expr] = []
    for part in (inner for one in parts for inner in (one.parts if isinstance(one, Text) else [one])):
        last, new = string_of(joined[-1]) if joined else None, string_of(part)
        if last is not None and new is not None:
            start, end = joined.pop().span
            joined.append(literal(last + new, (start, max(end, part.span[1]))))
        elif new != "":
            joined.append(part)
    if len(joined) > 1 or (joined and string_of(joined[0]) is None):
        return Text(tuple(joined), span=span, type=TEXT)
    return joined[0].at(span) if joined else literal("", span)
