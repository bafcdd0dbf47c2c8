"""The differences between literals, and those where one side has more than the other."""

import math

from clonelint.models.code import nodes as n
from clonelint.models.code.operations import OPERATIONS
from clonelint.models.code.tree import Expr, Node
from clonelint.rules.twins import costs
from clonelint.rules.twins.diff.difference import Difference, Kind
from clonelint.rules.twins.normalise.arithmetic import is_formula
from clonelint.rules.twins.normalise.loose.idioms import has_empty_default, is_operation
from clonelint.rules.twins.normalise.program import key

_CHANGE_NUMBERS = frozenset(
    {
        "abs",
        "min",
        "max",
        "floor",
        "ceil",
        "round_half_up",
        "round_half_even",
        "round_to",
        "sqrt",
        "sorted",
        "reversed",
        "sign",
    }
)
_EDIT_TEXT = frozenset({"lower", "upper", "strip", "strip_start", "strip_end", "replace", "replace_pattern"})
_REGROUP = frozenset({"to_set", "grouped", "heap_by"})
_WORD = 1 << 32
_BEYOND = {
    math.inf,
    *(10**power for power in range(9, 19)),
    *((1 << bits) - less for bits in (31, 63) for less in (0, 1)),
}


def of_literals(a: n.Literal, b: n.Literal) -> list[Difference]:
    """Two uses of a constant that has a twin agree, whatever its values: those are compared where it is declared."""
    if a.value == b.value or (a.constant and a.constant == b.constant and (a.has_twin or b.has_twin)):
        return []
    kind: Kind = "boolean" if isinstance(a.value, bool) and isinstance(b.value, bool) else "value"
    match a.value, b.value:
        case str(ours), str(theirs):
            weight = costs.NEARLY_SAME if ours.strip() and ours.strip() == theirs.strip() else costs.OTHER_STRING
        case (str(character), code) | (code, str(character)):
            weight = 0 if len(character) == 1 and ord(character) == code else costs.RESTRUCTURED
        case (None, value) | (value, None):
            weight = costs.LITERAL_FOR_VALUE if value else costs.NEARLY_SAME
        case int(ours), int(theirs) if abs(ours - theirs) in (_WORD, _WORD * _WORD):  # the same bits
            weight = costs.NEARLY_SAME
        case (int() | float() as ours, int() | float() as theirs) if _are_sentinels(ours, theirs):
            weight = costs.EXTRA_MASK
        case _:
            weight = costs.SLIP
    return [Difference(kind, weight, (a, b))] if weight else []


def _are_sentinels(ours: float, theirs: float) -> bool:
    """Whether both stand for a number beyond all others, each in its language's way."""
    sizes = sorted((abs(ours), abs(theirs)))
    return (ours < 0) == (theirs < 0) and {*sizes} <= _BEYOND and sizes[1] > 2 * sizes[0]


def of_extra(kind: Kind, a: Node | None, b: Node | None) -> Difference:
    """A part of a call, a table, a text or a formula that one side lacks."""
    if kind == "text":
        is_blank = any((n.string_of(one) or "?").isspace() for one in (a, b))
        return Difference(kind, costs.WORDING if is_blank else costs.EXTRA_TEXT, (a, b))
    weights = {"argument": costs.EXTRA_ARGUMENT, "value": costs.EXTRA_ITEM, "operator": costs.EXTRA_OPERAND}
    return Difference(kind, weights.get(kind, costs.RESTRUCTURED), (a, b))


def of_wrapper(wrapper: Node, a: Node, b: Node) -> Difference:
    """One of the two is the other with something around it."""
    kind, weight = _wrapping(wrapper)
    bare = b if wrapper is a else a
    if is_operation(wrapper, "truncate") and isinstance(bare, Expr):
        is_power = isinstance(bare, n.Arithmetic) and bare.operator == "**"  # a fraction by its type alone
        weight = costs.WORDING if bare.type.is_whole or is_power else weight
        weight = costs.OTHER_MEANING if bare.type.kind == "fraction" and not is_power else weight
    return Difference(kind, weight, (a, b))


def _wrapping(wrapper: Node) -> tuple[Kind, float]:
    match wrapper:
        case n.Builtin("truncate", (value,)):
            return "call", costs.OTHER_MEANING if value.type.kind == "fraction" else costs.WORDING
        case n.Builtin(operation):
            if operation in _CHANGE_NUMBERS:
                return "call", costs.NUMBER_CHANGED
            if operation in _EDIT_TEXT or operation in _REGROUP:
                return "call", costs.TEXT_EDITED if operation in _EDIT_TEXT else costs.OTHER_MEANING
            return "call", costs.RESTRUCTURED if OPERATIONS[operation] == "mutates" else costs.WORDING
        case n.Call():
            return "call", costs.WORDING if wrapper.is_library else costs.RESTRUCTURED
        case n.Arithmetic("&") | n.Format():
            return "text" if isinstance(wrapper, n.Format) else "operator", costs.EXTRA_MASK
        case n.Arithmetic("+", operands) if any(isinstance(one, n.Collection | n.Call | n.Builtin) for one in operands):
            return "operator", costs.OTHER_FORMULA  # it may join lists
        case n.Field() | n.Text() | n.Collection() | n.Unknown() | n.Convert():
            return "expression", costs.WORDING
    if has_empty_default(wrapper):
        return "expression", costs.NEARLY_SAME
    if is_formula(wrapper) or isinstance(wrapper, n.Not | n.Logical):
        return "operator", costs.EXTRA_OPERATOR
    return "expression", costs.RESTRUCTURED


def of_strangers(a: Node, b: Node) -> Difference:
    """Two nodes of different kinds."""
    weight = costs.RESTRUCTURED
    for one, other in ((a, b), (b, a)):
        match one, other:
            case n.Field(), _ if one.is_outer:
                return Difference("expression", costs.WORDING, (a, b))
            case n.Variable(name), n.Field(_, field) if key(name) == field:
                return Difference("expression", costs.WORDING, (a, b))
            case n.Literal(int() | float() | None), _ if not isinstance(other, n.Call | n.Builtin | n.Collection):
                weight = costs.LITERAL_FOR_VALUE
            case n.Variable(), n.Namespace(is_library=True):
                weight = costs.LITERAL_FOR_VALUE
            case n.Text(), n.Arithmetic(sign, parts) if sign not in ("+", "%") and any(map(n.string_of, parts)):
                weight = costs.OTHER_MEANING
            case (n.Builtin("parse_integer"), n.Text()) | (n.Builtin("heap_by"), n.Collection()):
                weight = costs.OTHER_MEANING
    return Difference("expression", weight, (a, b))
