"""Statements that spell out what a library call says in a word, or what a language implies."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile

from clonelint.models.code import nodes as n
from clonelint.models.code.tree import Expr, Node, Span
from clonelint.rules.twins.normalise.loose.effects import is_mutation
from clonelint.rules.twins.normalise.loose.idioms import as_one_value, negated
from clonelint.rules.twins.normalise.loose.neighbours import plain_block

_HOLDERS = (n.Block, n.If, n.Arm, n.While, n.ForEach, n.Switch, n.Scope, n.Try, n.With)  # of statements


def plain_statement(node: Node) -> Node:
    """Its parts are plain already."""
    match node:
        case n.If((n.Arm(Expr() as test, n.Block(())),), n.Block(())) if not _assigns(test):
            return n.Block()  # it guarded only logging, so the helpers that it asks don't count either
        case n.If((n.Arm(Expr() as test, n.Block((n.Assign(target, value) as only,))),), n.Block(())):
            single = as_one_value(test, value, target, node)
            return replace(only, value=single, mode="") if single else node
        case n.If(
            (n.Arm(Expr() as test, n.Block((n.Assign(n.Variable() as flag, n.Literal(bool(then))) as only,))),),
            n.Block((n.Assign(other, n.Literal(bool(otherwise))),)),
        ) if flag.shape == other.shape and then != otherwise:
            return replace(only, value=negated(negated(test)) if then else negated(test), span=node.span)
        case n.ForEach(_, target, source, n.Block((n.Builtin("add", (whole, item)),)), n.Block(())) if (
            item.shape == target.shape
        ):
            return n.Builtin("add_all", (whole, source), span=node.span)
        case n.ForEach():
            return _over_keys(node)
        case n.Block(statements):
            return plain_block(n.block(statements))
        case n.Inlined():
            return _as_expression(node) or node
        case n.Comprehension("list", n.ForEach(_, counter, n.Builtin("range", (size,)), n.Block((n.Yield(item),)))):
            if item and all(one.shape != counter.shape for one in item.walk()) and not item.all(n.Call):
                return n.Builtin("filled", (size, item), span=node.span, type=node.type)
        case n.Sequence(first, n.Variable() as held):
            return filled_table(held, first.statements) or node
    return node


def _assigns(test: Node) -> bool:
    """Whether it changes something itself, and not in a helper."""
    return not isinstance(test, n.Inlined) and (
        isinstance(test, n.Assign) or is_mutation(test) or any(map(_assigns, test.children()))
    )


def filled_table(table: Expr, statements: tuple[Node, ...]) -> Expr | None:
    """The value of a table, if the statements do nothing but make it and put items in."""
    made: n.Collection | None = None
    for statement in statements:
        match statement:
            case n.Assign(target, n.Collection() as value) if target.shape == table.shape:
                made = value
            case n.Assign(n.Index(whole, key), value) if made and whole.shape == table.shape:
                made = replace(made, items=(*made.items, n.Entry(key, value, span=statement.span)))
            case n.Builtin("add", (whole, item)) if made and whole.shape == table.shape:
                made = replace(made, items=(*made.items, item))
            case _:
                return None
    return made


def _over_keys(loop: n.ForEach) -> Node:
    """A loop over a map's keys or entries, as one over the map."""
    match loop.source, loop.target:
        case n.Builtin("keys", (whole,)), _:
            return replace(loop, source=whole)
        case n.Builtin("items", (whole,)), n.Collection(_, (key, value)):
            taken = n.Assign(value, n.Index(whole, key, span=value.span), span=value.span)
            return replace(loop, target=key, source=whole, body=n.block([taken, loop.body]))
        case n.Builtin("items", (whole,)), entry:

            def by_key(node: Node) -> Node:
                match node:
                    case n.Call(Expr() as owner, "getKey" | "getValue" as name, ()) if owner.shape == entry.shape:
                        return owner if name == "getKey" else n.Index(whole, owner, span=node.span)
                return node

            return replace(loop, source=whole, body=loop.body.rewrite(by_key))
    return loop


def _as_expression(helper: n.Inlined) -> Expr | None:
    """A helper that only works out a conversion, as that."""
    *steps, last = [*helper.bindings, *helper.body.statements] or [helper.body]
    assignments = list(takewhile(lambda one: isinstance(one, n.Assign) and isinstance(one.target, n.Variable), steps))
    if len(helper.bindings) != 1 or len(assignments) < len(steps) or not isinstance(last, n.Return) or not last.value:
        return None
    value = last.value
    for assignment in reversed(assignments):
        assert isinstance(assignment, n.Assign)
        if sum(one.shape == assignment.target.shape for one in value.walk()) != 1:
            return None
        value = value.substitute(assignment.target, assignment.value)
    return value.at(helper.span) if isinstance(value, n.Convert) else None


def with_plain_returns(body: n.Block, end: Span) -> n.Block:
    """The null of a function that just ends is spelled out if it has other results, and else left unsaid."""
    returns = [one for one in _statements(body) if isinstance(one, n.Return)]
    has_results = any(one.value and not n.is_literal(one.value, None) for one in returns)

    def rewritten(node: Node) -> Node:
        if isinstance(node, n.Return) and (not node.value or not has_results):
            return n.Return(n.literal(None, node.span) if has_results else None, span=node.span)
        return node.map(rewritten) if isinstance(node, _HOLDERS) else node

    last = body.statements[-1] if body.statements else None
    is_endless = isinstance(last, n.While) and n.is_literal(last.test, True)
    is_open = has_results and not is_endless and not isinstance(last, n.Return)
    return n.block([rewritten(body), *([rewritten(n.Return(span=end))] if is_open else [])])


def _statements(node: Node) -> Iterator[Node]:
    yield node
    for child in node.children() if isinstance(node, _HOLDERS) else ():
        yield from _statements(child)
