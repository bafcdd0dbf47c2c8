"""The meaning in a library's row, as a form."""

import ast
from collections.abc import Callable, Sequence
from functools import cache
from typing import cast

from clonelint.models.code import nodes as n
from clonelint.models.code.operations import OPERATIONS
from clonelint.models.code.tree import Expr, Node

ARGUMENTS = "abcd"
_RECEIVER, _REST = "self", "rest"

_OPERATORS: dict[type[ast.operator], n.Operator] = {
    **{ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.FloorDiv: "//", ast.Mod: "%", ast.Pow: "**"},
    **{ast.LShift: "<<", ast.RShift: ">>", ast.BitAnd: "&", ast.BitOr: "|", ast.BitXor: "^"},
}
_RELATIONS: dict[type[ast.cmpop], n.Relation] = {ast.Eq: "==", ast.In: "in", ast.Lt: "<", ast.Is: "is"}


def expand(
    meaning: str, call: Expr, receiver: Expr | None, arguments: Sequence[Expr], finish: Callable[[Node], Node]
) -> Node:
    """A call's meaning, in its place in the source. `finish` is applied to each new node, the innermost first."""
    given = {_RECEIVER: receiver or n.This(), **dict(zip(ARGUMENTS, arguments, strict=False))}
    spelling, root = call.name if isinstance(call, n.Call) else "", template(meaning)

    def filled(node: Node) -> Node:
        match node:
            case n.Variable(name):
                return given[name]
            case n.Collection(container, (n.Variable("rest"),)):
                new: Node = n.Collection(container, tuple(arguments))
            case n.Builtin(operation, (n.Variable("rest"),)):
                new = n.Builtin(operation, tuple(arguments), spelling=spelling)
            case n.Builtin(operation, parts):
                new = n.Builtin(operation, tuple(cast(Expr, filled(one)) for one in parts), spelling=spelling)
            case _:
                new = node.map(filled)
        is_result = node is root and isinstance(new, Expr) and call.type.kind != "unknown"
        return finish((cast(Expr, new).typed(call.type) if is_result else new).at(call.span))

    return filled(root)


@cache
def template(meaning: str) -> Expr:
    """Its variables stand for the receiver and the arguments."""
    return _form(ast.parse(meaning, mode="eval").body)


def _form(tree: ast.expr) -> Expr:
    match tree:
        case ast.Name(name) | ast.Starred(ast.Name(name)):
            return n.Variable(name)
        case ast.Constant(int() | float() | str() | None as value):
            return n.literal(value)
        case ast.UnaryOp(ast.USub(), operand):
            return n.Arithmetic("negate", (_form(operand),))
        case ast.UnaryOp(ast.Not(), operand):
            return n.Not(_form(operand))
        case ast.BinOp(left, sign, right):
            rounding: n.Rounding = "floor" if isinstance(sign, ast.FloorDiv | ast.Mod) else ""
            return n.Arithmetic(_OPERATORS[type(sign)], (_form(left), _form(right)), rounding)
        case ast.Compare(left, [relation], [right]):
            return n.Compare(_RELATIONS[type(relation)], _form(left), _form(right), written="value")
        case ast.Subscript(whole, ast.Slice(start, stop)):
            return n.Slice(_form(whole), _form(start) if start else None, _form(stop) if stop else None)
        case ast.Subscript(whole, key):
            return n.Index(_form(whole), _form(key))
        case ast.Call(ast.Name(name), arguments):
            return _operation(name, tuple(map(_form, arguments)))
    raise ValueError(f"no meaning: {ast.unparse(tree)}")


def _operation(name: str, arguments: tuple[Expr, ...]) -> Expr:
    """An operation, or one of the form's own nodes."""
    match name, arguments:
        case "length", (whole,):
            return n.Length(whole)
        case "truth", (value,):
            return n.Not(n.Not(value))
        case "text", _:
            return n.Text(arguments)
        case "store", (target, value):
            return n.Assign(target, value, "update")
        case "wrap", (value,):
            return n.Convert(value)
        case "quotient" | "remainder", _:
            return n.Arithmetic("//" if name == "quotient" else "%", arguments, "truncate")
        case "list_of" | "set_of", _:
            return n.Collection("list" if name == "list_of" else "set", arguments)
        case "map_of", _:
            return n.Collection("map", arguments)
    if name not in OPERATIONS:
        raise ValueError(f"no operation: {name}")
    return n.Builtin(name, arguments)
