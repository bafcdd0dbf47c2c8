"""Putting constants' values and helpers' code in the place of their names, from any file."""

from collections import Counter
from collections.abc import Callable
from itertools import count
from typing import TypeVar, cast

from clonelint.models.code import nodes as n
from clonelint.models.code.tree import Expr, Node, Span, replace
from clonelint.rules.twins.normalise.arithmetic import folded
from clonelint.rules.twins.normalise.program import Program, Ref, key

N = TypeVar("N", bound=Node)

_DEEPEST = 3  # helpers within helpers
_DEEPEST_CONSTANT = 8
_LARGEST_HELPER, _LARGEST_VALUE = 300, 60  # nodes


class Inliner:
    """For one member. A constant that is a number or a string is always inlined."""

    def __init__(self, program: Program, user: Ref, is_wanted: Callable[[Ref, n.Form], bool]) -> None:
        """`is_wanted` says which helpers and other values to inline."""
        self._program, self._is_wanted = program, is_wanted
        self._open, self._numbers = [user], count(1)
        self._assigned: set[str] = set()  # the fields that the member sets
        self._fellows: set[str] = set()  # the variables that it finds to be of its own class
        self.used: set[Ref] = set()  # the members whose code was inlined

    def inline(self, node: N) -> N:
        self._assigned.update(one.target.name for one in node.all(n.Assign) if isinstance(one.target, n.Field))
        tests = (
            one
            for one in node.all(n.IsInstance)
            if isinstance(one.cls, n.Namespace) and one.cls.name == self._open[0].owner
        )
        self._fellows.update(one.value.name for one in tests if isinstance(one.value, n.Variable))
        inlined = node.rewrite(self._inlined)
        return cast(N, inlined.rewrite(self._program.under_old_names) if self._program.renamed else inlined)

    def _inlined(self, node: Node) -> Node:
        if type(node) is not n.Field and type(node) is not n.Call:
            return node
        if isinstance(node, n.Field) and node.target and node.target.is_constant and node.name not in self._assigned:
            return self._constant(node, node.target) or node
        if isinstance(node, n.Call) and (node.owner is None or isinstance(node.owner, n.This | n.Namespace | n.Super)):
            return self._helper(node) or node
        if isinstance(node, n.Call) and not node.arguments and isinstance(node.owner, n.Variable):
            return self._fellows_field(node, node.owner) or node
        return node

    def _fellows_field(self, call: n.Call, owner: n.Variable) -> Expr | None:
        """The field that a plain getter gives, where it is called on another object of the member's own class."""
        user = self._open[-1]
        getters = self._program.members(user.path, user.owner).get(call.name, []) if owner.name in self._fellows else []
        match self._program.resolved(getters[0]) if len(getters) == 1 else None:
            case n.Function((), n.Block((n.Return(n.Field(n.This()) as field),))) as form if self._is_wanted(
                getters[0], form
            ):
                self.used.add(getters[0])
                return replace(field, owner=owner, span=call.span)
        return None

    def _within(self, member: Ref, node: N, call: Span) -> N:
        """A member's code, with its own names inlined. Code from another file is shown at the name that led to it."""
        self._open.append(member)
        inlined = node.rewrite(self._inlined)
        self._open.pop()
        return cast(N, inlined if member.path == self._open[-1].path else inlined.rewrite(lambda one: one.at(call)))

    def _constant(self, use: n.Field, target: n.Target) -> Expr | None:
        member = self._program.find(target)
        if not member or member in self._open or len(self._open) > _DEEPEST_CONSTANT:
            return None
        form = self._program.resolved(member)
        if not isinstance(form, n.Value) or not form.value or len(form.value.walk()) > _LARGEST_VALUE:
            return None
        is_variable = self._program.library.enforces_types and not form.is_final  # and only named like a constant
        if form.declaration.conditions or (is_variable and not self._is_wanted(member, form)):
            return None
        value: Expr = self._within(member, form.value, use.span).rewrite(lambda one: folded(one.at(use.span), True))
        if isinstance(value, n.Literal) and value.value is not None:
            self.used.add(member)
            name = key(self._program.renamed.get(use.name, use.name))
            kind = form.type if form.type.bits else value.type
            return replace(value, constant=name, has_twin=self._program.has_twin(member), type=kind)
        if not _is_filled_later(value) and self._is_wanted(member, form):
            self.used.add(member)
            return value
        return None

    def _helper(self, call: n.Call) -> Expr | None:
        member = self._program.find(call.target) if call.target else self._closure(call)
        if not member or member in self._open or len(self._open) > _DEEPEST:
            return None
        form = self._program.form(member)
        if not isinstance(form, n.Function) or not _can_be_inlined(form, call) or not self._is_wanted(member, form):
            return None
        mark = f"'{next(self._numbers)}"

        def own(node: Node) -> Node:
            return node.named(node.name + mark) if isinstance(node, n.Variable) and not node.is_shared else node

        function = self._within(member, cast(n.Function, self._program.resolved(member)), call.span)
        if not (bindings := _bindings(function, call, own)) and function.parameters:
            return None
        self.used.add(member)
        kind = call.type if function.result.kind == "unknown" else function.result
        return n.Inlined(bindings, function.body.rewrite(own), name=call.name, span=call.span, type=kind)

    def _closure(self, call: n.Call) -> Ref | None:
        user = self._open[-1]
        namesakes = self._program.members(user.path, user.owner).get(call.name, ()) if call.owner is None else ()
        return next((one for one in namesakes if one.symbol.endswith(f"(in {user.name})")), None)


def is_thin(form: n.Form) -> bool:
    """Whether a function only gives one expression, as a factory or a forwarding overload does."""
    statements = form.body.statements if isinstance(form, n.Function) else ()
    return len(statements) == 1 and isinstance(statements[0], n.Return | n.Call)


def _is_filled_later(value: Expr) -> bool:
    """Whether it may be an empty table."""
    return (isinstance(value, n.Collection) and not value.items) or (isinstance(value, n.Call) and not value.arguments)


def _can_be_inlined(helper: n.Function, call: n.Call) -> bool:
    """Not if it is large, wrapped, a generator, recursive or a hook. A base's constructor must only store."""
    if isinstance(call.owner, n.Super):
        return helper.is_constructor and all(map(_only_stores, helper.body.statements))
    if (
        (helper.is_constructor and call.name != n.CONSTRUCTOR)
        or helper.declaration.decorators
        or len(helper.walk()) > _LARGEST_HELPER
    ):
        return False
    is_generator = len(helper.all(n.Yield)) > len(helper.all(n.Comprehension))
    is_recursive = any(
        (one.name, len(one.arguments)) == (call.name, len(call.arguments)) and isinstance(one.owner, n.This | None)
        for one in helper.all(n.Call)
    )
    is_plain = not {"async", "synchronized"} & {*helper.declaration.modifiers}
    return is_plain and not (is_generator or is_recursive or (isinstance(call.owner, n.This) and _is_hook(helper)))


def _only_stores(statement: Node) -> bool:
    """Whether a constructor's statement keeps a parameter in a field, or passes parameters on to its base."""
    match statement:
        case n.Assign(n.Field(n.This()), n.Variable()) | n.Call(n.Super(), n.CONSTRUCTOR):
            return True
    return False


def _is_hook(method: n.Function) -> bool:
    """Whether it is a stub, or a single statement that ignores a parameter."""
    statements, uses = method.body.statements, Counter(one.name for one in method.all(n.Variable))
    if not statements or (len(statements) == 1 and isinstance(statements[0], n.Throw)):
        return True
    return len(statements) == 1 and any(uses[one.variable.name] == 1 for one in method.parameters)


def _bindings(helper: n.Function, call: n.Call, own: Callable[[Node], Node]) -> tuple[n.Assign, ...]:
    """Each parameter with its argument, in the order in which those are written. None if they don't fit."""
    open_ = {one.variable.name: one for one in helper.parameters}
    if any("*" in one.kind for one in helper.parameters) or any(isinstance(one, n.Unknown) for one in call.arguments):
        return ()
    given: list[tuple[n.Parameter, Expr | None]] = []
    for argument in call.arguments:
        name = argument.name if isinstance(argument, n.Keyword) else next(iter(open_), "")
        if name not in open_:
            return ()
        given.append((open_.pop(name), argument.value if isinstance(argument, n.Keyword) else argument))
    given += [(one, one.default) for one in open_.values()]
    bound = [n.Assign(cast(Expr, own(one.variable)), value, span=call.span) for one, value in given if value]
    return tuple(bound) if len(bound) == len(given) else ()
