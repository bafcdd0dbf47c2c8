"""The flow of a member, with what its class and its overloads add to its own code."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cache
from itertools import chain
from typing import cast

from clonelint.models.code import nodes as n
from clonelint.models.code.tree import Expr, Node
from clonelint.models.sides import SIDES
from clonelint.rules.index import Index
from clonelint.rules.twins.normalise.conditions import TooLargeError
from clonelint.rules.twins.normalise.inlining import Inliner, is_thin
from clonelint.rules.twins.normalise.loose.blocks import filled_table
from clonelint.rules.twins.normalise.loose.effects import receiver
from clonelint.rules.twins.normalise.loose.flow import Flow, steps_of
from clonelint.rules.twins.normalise.loose.spelling import simplified
from clonelint.rules.twins.normalise.program import Program, Ref, key
from clonelint.rules.twins.normalise.resolving import Names
from clonelint.rules.twins.sources import Sources

_LOOSE_STATEMENTS = "<body>"


def names_in(*forms: n.Form | None) -> frozenset[str]:
    """The keys of the fields and callees that some resolved forms use, but for the library's."""
    nodes = chain.from_iterable(form.walk() for form in forms if form)
    names = {node.name for node in nodes if type(node) is n.Field or (type(node) is n.Call and not node.meaning)}
    return frozenset(name if name == n.CONSTRUCTOR else key(name) for name in names)


def forwarded_call(member: Ref, form: n.Form | None) -> n.Call | None:
    """The call of another overload, if that is all that a function does."""
    match form:
        case n.Function(_, n.Block((n.Return(n.Call() as call) | (n.Call() as call),))):
            is_own = call.owner is None or isinstance(call.owner, n.This | n.Namespace)
            return call if is_own and call.name in (member.name, n.CONSTRUCTOR) else None
    return None


class Flows:
    """The flows of one program. Making one raises TooLargeError."""

    def __init__(self, program: Program, vocabulary: Callable[[str], Mapping[str, int]]) -> None:
        """`vocabulary` counts the members of a file that have or use each name, by its key."""
        self.program, self.vocabulary = program, vocabulary
        self._flows: dict[tuple[Ref, frozenset[str]], Flow] = {}

    def of(self, member: Ref, twins_names: frozenset[str]) -> Flow:
        """A helper that the twin calls by the same name stays a call. A value is a function that sets it."""
        if (member, twins_names) not in self._flows:
            try:
                self._flows[member, twins_names] = _Builder(self.program, member, twins_names).flow(self.vocabulary)
            except RecursionError as error:  # helpers and temporaries add to a form's own depth
                raise TooLargeError from error
        return self._flows[member, twins_names]

    def of_new_object(self, path: str, owner: str, twins_names: frozenset[str]) -> Flow:
        """How a class's objects start out: by its constructor, or else by its fields' own values."""
        for member in (one for same in self.program.members(path, owner).values() for one in same):
            form = self.program.form(member)
            if isinstance(form, n.Function) and form.is_constructor and not forwarded_call(member, form):
                return self.of(member, twins_names)
        return self.of(Ref(path, f"{owner}.".lstrip(".")), twins_names)


def present_flows(
    sources: Sources, side: int, has_twin: Callable[[Ref], bool], renamed: Mapping[str, str] | None = None
) -> Flows:
    """The flows of one side's code as it is now."""
    project = sources.project
    names = project.once(Names, project.once(Index, project), project.library(SIDES[side]))

    @cache
    def vocabulary(path: str) -> Counter[str]:
        members = sources.members([path]).get(path, ())
        used = (set(map(key, filter(str.isidentifier, {one.name, *one.code.split(" ")}))) for one in members)
        return Counter(chain.from_iterable(used))

    return Flows(
        Program(names, sources.forms_of, lambda one: sources.forms_of(one.path).get(one.symbol), has_twin, renamed),
        vocabulary,
    )


class _Builder:
    def __init__(self, program: Program, member: Ref, twins_names: frozenset[str]) -> None:
        self._program, self._member, self._twins_names = program, member, twins_names
        self._inliner = Inliner(program, member, self._is_wanted)
        self._siblings = program.members(member.path, member.owner)

    def flow(self, vocabulary: Callable[[str], Mapping[str, int]]) -> Flow:
        form = self._program.resolved(self._member) if self._member.name else None
        if isinstance(form, n.Function):
            function = cast(n.Function, self._plain(form))
            start = [*self._defaults(function), *(self._fields(form) if self._starts_objects(form) else ())]
        else:
            function = n.Function(span=form.span) if form else n.Function()
            start = self._setting(self._member) if form else self._fields(function, with_twins=True)
        steps, conditions = steps_of(function, start)
        return Flow(steps, conditions, function, vocabulary(self._member.path), frozenset(self._inliner.used))

    def _is_wanted(self, helper: Ref, form: n.Form) -> bool:
        if isinstance(form, n.Function) and form.is_constructor:
            return helper.owner == self._member.owner or n.CONSTRUCTOR not in self._twins_names
        if key(self._program.renamed.get(helper.name, helper.name)) in self._twins_names:
            return False
        return is_thin(form) or not self._program.has_twin(helper)

    def _plain(self, node: Node) -> Node:
        return cast(Node, self._inliner.inline(node).rewrite(simplified))

    def _starts_objects(self, function: n.Function) -> bool:
        return function.is_constructor and not forwarded_call(self._member, function)

    def _defaults(self, function: n.Function) -> list[Node]:
        """The literals that shorter overloads pass."""
        found: list[Node] = []
        for other in self._siblings[self._member.name]:
            call = other != self._member and forwarded_call(other, self._program.form(other))
            if call and len(call.arguments) == len(function.parameters):
                given = zip(function.parameters, call.arguments, strict=True)
                found += [
                    n.Default(one.variable, value, span=value.span)
                    for one, value in given
                    if isinstance(value, n.Literal)
                ]
        return found

    def _fields(self, constructor: n.Function, with_twins: bool = False) -> list[Node]:
        """The values of the fields that a constructor doesn't set."""
        targets = (one.target for one in constructor.all(n.Assign))
        assigned = {key(target.name) for target in targets if isinstance(target, n.Field)}
        found: list[Node] = []
        for name, (field, *_) in self._siblings.items():
            if with_twins or not (key(name) in assigned or name.isupper() or self._program.has_twin(field)):
                found += (setting := self._setting(field))
                self._inliner.used.update([field] if setting else ())
        return found

    def _setting(self, member: Ref) -> list[Node]:
        """The assignment of a field's first value, with the items that loose statements put into it."""
        if "(" in member.symbol or not isinstance(form := self._program.resolved(member), n.Value):
            return []
        target = cast(Expr, self._program.under_old_names(n.Field(n.This(), member.name, span=form.span)))
        value = cast(Expr, self._plain(form.value)) if form.value else None
        if not value or n.is_literal(value, None, 0, False) or isinstance(value, n.Collection):
            value = self._as_filled(member, target, value) or value
        return [n.Assign(target, value, span=(form.span[0], max(form.span[1], value.span[1])))] if value else []

    def _as_filled(self, member: Ref, target: Expr, first: Expr | None) -> Expr | None:
        """A field's value after the loose statements of its class that are about it, if those are plain."""
        loose = next(iter(self._siblings.get(_LOOSE_STATEMENTS, ())), None)
        if not loose or not isinstance(body := self._program.resolved(loose), n.Function):
            return None

        def as_target(node: Node) -> Node:
            return target if isinstance(node, n.Field) and node.name == member.name else node

        mentioning = (
            one for one in body.body.statements if any(field.name == member.name for field in one.all(n.Field))
        )
        statements = n.block(self._plain(one.rewrite(as_target)) for one in mentioning).statements
        if not (own := tuple(one for one in statements if (found := receiver(one)) and found.shape == target.shape)):
            return None
        self._inliner.used.add(loose)
        if len(own) == 1 and isinstance(only := own[0], n.Assign) and only.target.shape == target.shape:
            return only.value
        start = (n.Assign(target, first),) if isinstance(first, n.Collection) else ()
        table = filled_table(target, (*start, *own))
        return table and replace(table, span=(own[0].span[0], own[-1].span[1]))
