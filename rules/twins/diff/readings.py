"""Other readings of a node, for when the other side has another kind of node in its place."""

from collections.abc import Iterator

from clonelint.models.code import nodes as n
from clonelint.models.code.tree import Expr, Node
from clonelint.rules.twins.normalise.program import key

# The methods that stand for an operator, in a language that can't overload one.
OPERATOR_METHODS: dict[str, n.Operator] = {
    **{"plus": "+", "subtract": "-", "sub": "-", "minus": "-", "multiply": "*", "mul": "*", "times": "*"},
    **{"divide": "/", "div": "/"},
}
# Operations that are easily taken for each other, under one name.
_KINDRED = {
    **dict.fromkeys(("enqueue", "push_first", "heap_push", "add_first"), "add"),
    **dict.fromkeys(
        ("dequeue", "pop_first", "heap_pop", "remove_first", "remove_last", "remove_at", "remove_value"), "remove"
    ),
    **dict.fromkeys(("round_half_up", "round_half_even"), "round"),
    **dict.fromkeys(("match_whole", "match_start", "match_anywhere"), "match"),
    **dict.fromkeys(("split_pattern", "split_parts", "split_cuts"), "split"),
    **{"index_of": "find", "replace_pattern": "replace", "shared_rows": "filled", "deep_copy": "copy"},
    **{"parse_integer": "truncate", "sort_by": "sort", "sorted_by": "sorted"},
}


def kindred(operation: str) -> str:
    return _KINDRED.get(operation, operation)


def other_readings(node: Node, other: Node) -> Iterator[Node]:
    """`node` as the kind of node that `other` is."""
    where = node.span
    match node, other:
        case n.Call(Expr() as owner, name, (operand,)), n.Arithmetic() if name in OPERATOR_METHODS:
            yield n.Arithmetic(OPERATOR_METHODS[name], (owner, operand), span=where)
        case n.Call(None, name, (first, second)), n.Arithmetic() if name in (*OPERATOR_METHODS, "add"):
            yield n.Arithmetic(OPERATOR_METHODS.get(name, "+"), (first, second), span=where)
        case n.Builtin("add", operands), n.Arithmetic("+"):
            yield n.Arithmetic("+", operands, span=where)
        case n.Assign(target, n.Arithmetic("+" | "|", (_, more)), "update"), n.Builtin("add_all"):
            yield n.Builtin("add_all", (target, more), span=where)
        case n.Builtin("peek", (items,)), n.Index(_, end) if n.is_literal(end, 0, -1):
            yield n.Index(items, end, span=where)
        case n.Builtin(_, (owner, *arguments)), n.Call(_, name) | n.Field(_, name) if key(node.spelling) == name:
            yield n.Call(None if isinstance(owner, n.This) else owner, name, tuple(arguments), span=where)
        case n.Index(owner, position), n.Call(_, _, (_,)) if other.is_getter:
            yield n.Call(owner, other.name, (position,), span=where)
