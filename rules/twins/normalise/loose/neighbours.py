"""Neighbouring statements that together do what the other language does in one."""

from collections.abc import Sequence
from dataclasses import replace

from clonelint.models.code import nodes as n
from clonelint.models.code.tree import Expr, Node
from clonelint.models.code.types import INTEGER
from clonelint.rules.twins.normalise.loose.idioms import as_one_value, is_operation

_BRANCHES = (n.If, n.While, n.ForEach, n.Switch, n.Try, n.Lambda, n.Choice, n.Logical)


def plain_block(block: n.Block) -> n.Block:
    done: list[Node] = []
    for statement in block.statements:
        if isinstance(statement, n.While) and (loop := _over_iterator(statement, done)):
            done.append(loop)
        elif done and (single := _as_one(done[-1], statement)):
            done[-1] = single
        elif not (isinstance(statement, n.While | n.ForEach) and _only_clears(statement, done)):
            done.append(statement)
    return n.Block(tuple(done))


def _as_one(first: Node, second: Node) -> Node | None:
    match first, second:
        case n.Assign(_, n.Index(stack, n.Literal(-1)) | n.Builtin("peek", (stack,))) as look, n.Builtin(
            "remove_last" | "pop_first" | "dequeue", (popped,)
        ) as pop if popped.shape == stack.shape:
            return replace(look, value=pop)
        case n.If((n.Arm(Expr() as test, n.Block((n.Return(Expr() as then),))),), n.Block(())), n.Return(
            Expr() as otherwise
        ):
            signed = as_one_value(test, then, otherwise, second)
            return n.Return(signed, span=second.span) if isinstance(signed, n.Convert) else None
    return None


def _uses(node: Node, variable: Node) -> int:
    return sum(one.shape == variable.shape for one in node.all(n.Variable))


def _over_iterator(loop: n.While, before: list[Node]) -> n.ForEach | None:
    """A loop that takes one item a round from an iterator, as a loop over its source. It takes over the declaration."""
    match loop:
        case n.While(_, n.Call(n.Variable() as iterator, "hasNext"), n.Block((first, *_)), n.Block(())):
            declaration = next((one for one in reversed(before) if _uses(one, iterator)), None)
        case _:
            return None
    if not (isinstance(declaration, n.Assign) and isinstance(made := declaration.value, n.Call)):
        return None
    calls = [one for one in loop.body.all(n.Call) if one.owner and one.owner.shape == iterator.shape]
    is_taken_first = calls and calls[0].name == "next" and calls[0] in first.walk() and not isinstance(first, _BRANCHES)
    is_only_asked = len(calls) == _uses(loop.body, iterator) and all(one.name == "hasNext" for one in calls[1:])
    if not (made.name == "iterator" and (source := made.owner) and is_taken_first and is_only_asked):
        return None

    item = n.Variable(f"item'{iterator.name}", span=calls[0].span, type=source.type.key)
    position = n.Variable(f"'{iterator.name}", span=loop.test.span, type=INTEGER)
    last = n.Arithmetic("-", (n.Length(source), n.literal(1)), type=INTEGER)

    def counted(node: Node) -> Node:
        if node not in calls:
            return node
        return item if node is calls[0] else n.Compare("<", position, last, written="<", span=node.span)

    before.remove(declaration)
    numbered = n.Builtin("enumerate", (source,), span=source.span)
    return n.ForEach(loop.label, n.Collection("tuple", (position, item)), numbered, loop.body.rewrite(counted))


def _only_clears(loop: n.While | n.ForEach, before: Sequence[Node]) -> bool:
    """Whether it does nothing but store in a new array what that holds already."""
    stores = [one for one in loop.all(n.Assign) if not isinstance(one.target, n.Variable)]
    counters = {one.name for inner in loop.all(n.While) for one in inner.update.all(n.Variable)}
    is_plain = not any(
        isinstance(one, n.Call | n.If | n.Return | n.Throw)
        or (isinstance(one, n.Builtin) and one.operation != "range")
        or (isinstance(one, n.Assign) and isinstance(one.target, n.Variable) and one.target.name not in counters)
        for one in loop.walk()
    )
    return len(stores) == 1 and is_plain and _holds_already(stores[0], before)


def _holds_already(store: n.Assign, before: Sequence[Node]) -> bool:
    array, depth = store.target, 0
    while isinstance(array, n.Index):
        array, depth = array.whole, depth + 1
    made = next((one for one in reversed(before) if _uses(one, array)), None)
    if not (isinstance(made, n.Assign) and made.target.shape == array.shape and isinstance(store.value, n.Literal)):
        return False
    item: Node = made.value
    for _ in range(depth):
        item = item.children()[-1] if is_operation(item, "filled") else store
    return item.shape == store.value.shape
