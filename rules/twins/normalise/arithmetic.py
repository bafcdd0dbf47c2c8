"""The value of a formula, by its operators' real meaning or by that of mathematics."""

import math
import operator
from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction
from typing import Any

from clonelint.models.code import nodes as n
from clonelint.models.code.tree import Expr, Node
from clonelint.models.code.types import UNKNOWN, Type

Number = int | float | Fraction
Leaves = Callable[[Expr], Number]  # the value of each part of a formula that is none itself
NO_VALUE = (ArithmeticError, TypeError, ValueError)

_LARGEST_POWER = 128
_PLAIN: dict[str, Callable[[Any, Any], Any]] = {
    **{"+": operator.add, "-": operator.sub, "*": operator.mul, "//": operator.floordiv, "%": operator.mod},
    **{"&": operator.and_, "|": operator.or_, "^": operator.xor, ">>": operator.rshift, ">>>": operator.rshift},
    **{"<<": operator.lshift, "**": operator.pow, "/": lambda one, other: Fraction(one) / Fraction(other)},
}


def is_formula(node: Node) -> bool:
    if type(node) is n.Arithmetic:
        return not node.type.is_collection and node.type.kind != "text"
    return type(node) is n.Convert and node.type.is_whole


def evaluate(formula: Expr, leaves: Leaves, is_real: bool) -> Any:
    """Unless `is_real`, nothing overflows and quotients are rounded down. Raises one of NO_VALUE."""
    if type(formula) is n.Literal:
        if type(value := formula.value) is int or type(value) is float:
            return value
        return ord(value) if isinstance(value, str) and len(value) == 1 else leaves(formula)
    if type(formula) is n.Convert and is_formula(formula):
        result = evaluate(formula.value, leaves, is_real)
        return formula.type.wrap(int(result)) if is_real else result
    if type(formula) is not n.Arithmetic or not is_formula(formula):
        return leaves(formula)
    result, *others = [evaluate(one, leaves, is_real) for one in formula.operands]
    kind = formula.type if is_real and formula.type.is_whole else UNKNOWN
    if not others:
        result = -result if formula.operator == "negate" else ~result
    for other in others:
        result = _applied(formula, result, other, kind, is_real)
    return kind.wrap(result) if kind.bits and isinstance(result, int) else result


def _applied(formula: n.Arithmetic, left: Any, right: Any, kind: Type, is_real: bool) -> Any:
    if (sign := formula.operator) in ("+", "-", "*"):
        return _PLAIN[sign](left, right)
    if sign in ("<<", ">>", ">>>") and kind.bits:
        right %= kind.bits
    if sign in ("<<", "**") and (abs(right) > _LARGEST_POWER or abs(left) > 1 << 4 * _LARGEST_POWER):
        raise OverflowError
    if sign == ">>>" and kind.bits:
        left %= 1 << kind.bits
    if sign in ("//", "%") and formula.rounding == "truncate" and is_real:
        quotient = math.trunc(Fraction(left) / Fraction(right))
        return quotient if sign == "//" else left - quotient * right
    return _PLAIN[sign](left, right)


def folded(node: Node, with_constants: bool = False) -> Node:
    """A formula of plain numbers as its value. A named one stays by default, since the twin may know its name."""
    if not isinstance(node, Expr) or not is_formula(node):
        return _joined(node) if with_constants else node
    parts = node.children()
    if all(
        isinstance(one, n.Literal) and n.number_of(one) is not None and (with_constants or not one.constant)
        for one in parts
    ):
        with suppress(*NO_VALUE):
            value = evaluate(node, lambda _: 0, is_real=True)
            is_whole = isinstance(value, int) or (node.type.kind != "fraction" and value == int(value))
            made = n.literal(int(value) if is_whole else float(value), node.span)
            return made.typed(node.type) if node.type.bits else made
    return node


def _joined(node: Node) -> Node:
    """A sum of strings as one."""
    if isinstance(node, n.Arithmetic) and node.operator == "+" and None not in map(n.string_of, node.operands):
        return n.text(node.operands, node.span).at(node.span)
    return node
