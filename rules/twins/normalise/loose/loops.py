"""Loops and comprehensions, written as the counting `while` loop that does the same."""

from collections.abc import Callable
from dataclasses import replace
from typing import cast

from clonelint.models.code import nodes as n
from clonelint.models.code.tree import Expr, Node
from clonelint.models.code.types import INTEGER
from clonelint.rules.twins.normalise.arithmetic import folded
from clonelint.rules.twins.normalise.loose.idioms import negated

Fresh = Callable[[], n.Variable]  # makes a variable that nothing else uses

_FOUND = "found"  # the label of a search


def counting(loop: n.ForEach, fresh: Fresh) -> Node:
    target, source, where = loop.target, loop.source, loop.source.span
    match source:
        case n.Comprehension("list" | "generator", n.ForEach() as inner) if not (
            loop.otherwise.statements or inner.body.all(n.ForEach)
        ):
            joined = _yielding(inner, lambda item: n.block([n.Assign(target, item, span=loop.span), loop.body]))
            return replace(cast(n.ForEach, joined), label=loop.label)

    def formula(operator: n.Operator, *operands: Expr) -> Expr:
        return cast(Expr, folded(n.Arithmetic(operator, operands, span=where)))

    def less(left: Expr, right: Expr) -> Expr:
        return n.Compare("<", left, right, written="<", span=where)

    zero, one = n.literal(0, where), n.literal(1, where)
    counter: Expr = fresh().at(where).typed(INTEGER)
    step: Expr = one
    before, first, is_reversed = list[n.Assign](), list[Node](), False
    if isinstance(source, n.Builtin) and source.operation == "reversed":
        source, is_reversed = source.arguments[0], True
    if isinstance(source, n.Builtin) and source.operation == "range" and 0 < len(source.arguments) <= 3 - is_reversed:
        start, stop, step, *_ = *(source.arguments if source.arguments[1:] else (zero, *source.arguments)), one
        counter = target if isinstance(target, n.Variable) else counter
    else:
        sources = [(target, source)]
        match source, target:
            case n.Builtin("enumerate", (items,)), n.Collection(_, (position, item)):
                counter, sources = position, [(item, items)]
            case n.Builtin("zip", lists), n.Collection(_, targets) if len(lists) == len(targets) > 0:
                sources = list(zip(targets, lists, strict=True))
        for item, items in sources:
            before.append(n.Assign(held := fresh().at(items.span).typed(items.type), items, span=where))
            first.append(n.Assign(item, n.Index(held, counter, span=where, type=item.type), span=where))
        start, stop = zero, n.Length(before[0].target, span=where)
    if is_reversed:
        start, test, update = formula("-", stop, one), negated(less(counter, start)), formula("-", counter, one)
    elif (n.number_of(step) or 0) < 0 or (isinstance(step, n.Arithmetic) and step.operator == "negate"):
        size = step.operands[0] if isinstance(step, n.Arithmetic) else formula("negate", step)
        test, update = less(stop, counter), formula("-", counter, size)
    else:
        test, update = less(counter, stop), formula("+", counter, step)
    body, advance = n.block([*first, loop.body]), n.block([n.Assign(counter, update, span=where)])
    setting_up = n.Counting(n.block([*before, n.Assign(counter, start, span=where)]))
    return n.block([setting_up, n.While(loop.label, test, body, advance, loop.otherwise, span=where)])


def _yielding(loops: Node, taking: Callable[[Expr], Node]) -> Node:
    """A comprehension's loops, with what `taking` makes of the item in the place of its `yield`."""
    if isinstance(loops, n.Yield) and loops.value:
        return taking(loops.value)
    is_holder = isinstance(loops, n.ForEach | n.If | n.Arm | n.Block)
    return loops.map(lambda part: _yielding(part, taking)) if is_holder else loops


def without_early_returns(block: n.Block) -> n.Block:
    """To return from a loop what is returned right after it is to break it off."""
    match block.statements:
        case (*before, n.While() | n.ForEach() as loop, n.Return() as last) if (
            loop.label and not loop.otherwise.statements
        ):

            def breaking(node: Node) -> Node:
                if isinstance(node, n.Return) and node.shape == last.shape:
                    return n.Jump("break", loop.label, span=node.span)
                is_holder = isinstance(node, n.While | n.ForEach | n.If | n.Arm | n.Block | n.Switch)
                return node.map(breaking) if is_holder else node

            return n.Block((*before, breaking(loop), last))
    return block


def is_collecting(node: Node) -> bool:
    """Whether it is a comprehension, or the sum, the first item or a test of one."""
    match node:
        case n.Comprehension() | n.Builtin("sum" | "any" | "all" | "first", (n.Comprehension(), *_)):
            return True
    return False


def collecting(node: Expr, result: Expr | None) -> Node:
    """The statements that leave its value in `result`. A test without one returns its value."""
    where = node.span
    comprehension = cast(n.Comprehension, node.arguments[0] if isinstance(node, n.Builtin) else node)
    operation, leave = node.operation if isinstance(node, n.Builtin) else "", n.Jump("break", _FOUND, span=where)

    def giving(value: Expr) -> Node:
        return n.Assign(result, value, span=where) if result else n.Return(value, span=where)

    def taking(item: Expr) -> Node:
        if operation in ("any", "all"):
            decided = [giving(n.literal(operation == "any", where)), leave]
            return n.when(item, decided, span=where) if operation == "any" else n.when(item, (), decided, span=where)
        assert result
        if operation == "sum":
            return giving(n.Arithmetic("+", (result, item), span=where))
        if operation == "first":
            return n.block([giving(item), leave])
        if isinstance(item, n.Entry):
            return n.Assign(n.Index(result, item.key, span=where), item.value, span=where)
        return n.Builtin("add", (result, item), span=item.span)

    loops = n.Scope(_FOUND, n.block([_yielding(comprehension.loops, taking)]))
    if operation in ("any", "all"):
        otherwise = giving(n.literal(operation == "all", where))
        return n.block([otherwise, loops] if result else [loops, otherwise])
    if isinstance(node, n.Builtin):
        return n.block([giving(node.arguments[1] if operation == "first" else n.literal(0, where)), loops])
    container = "list" if comprehension.container == "generator" else comprehension.container
    return n.block([giving(n.Collection(container, span=where)), loops])
