"""Code as a flat list of steps, each with the condition under which it runs."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal, TypeVar

from clonelint.models.code import nodes as n
from clonelint.models.code.tree import NOWHERE, Expr, Node, Span
from clonelint.rules.twins.normalise.conditions import ALWAYS, NEVER, Condition, Conditions, TooLargeError
from clonelint.rules.twins.normalise.loose.idioms import is_boolean

N = TypeVar("N", bound=Node)
# What a step can be part of. "start" is what comes before a function's own code, such as its class's fields.
Role = Literal["assert", "counter", "handler", "helper", "start"]

MOST_STEPS, MOST_TESTS = 1500, 300
_MOST_CHOICES = 2  # in one step, which stands once for each outcome


@dataclass(eq=False)
class Step:
    """A test, or what is done: an assignment, a call, a `return`, `throw`, `yield` or `break`."""

    node: Node
    guard: Condition
    regions: tuple[int, ...] = ()  # the loops around it, and as negative numbers the blocks that an error can end
    roles: frozenset[Role] = frozenset()
    test: int = -1  # its number in conditions, if it is one
    whole: Span = NOWHERE  # of the condition that a test is part of

    @property
    def is_test(self) -> bool:
        return self.test >= 0

    @property
    def span(self) -> Span:
        """What to quote for it."""
        return self.whole if self.is_test else self.node.span

    @cached_property
    def shown(self) -> Node:
        """Its node, which for a test spans the whole condition."""
        return self.node.at(self.span) if self.is_test else self.node

    @property
    def loops(self) -> tuple[int, ...]:
        return self.regions and tuple([region for region in self.regions if region > 0])


@dataclass
class Steps:
    """They are added in the source's order, under whatever `reach`, `regions` and `roles` are at the time."""

    conditions: Conditions = field(default_factory=Conditions)
    done: list[Step] = field(default_factory=list)
    reach: Condition = ALWAYS
    regions: tuple[int, ...] = ()
    roles: frozenset[Role] = frozenset()
    _tests: int = 0

    def prepared(self, node: Expr) -> Expr:
        """What is left of an expression after the steps that must come before it."""
        return node

    def add(self, node: Node, test: int = -1, whole: Span = NOWHERE) -> None:
        if len(self.done) >= MOST_STEPS:
            raise TooLargeError
        if self.reach != NEVER:
            self.done.append(Step(node, self.reach, self.regions, self.roles, test, whole))

    def test(self, node: Expr, whole: Span) -> Condition:
        self._tests += 1
        if self._tests > MOST_TESTS:
            raise TooLargeError
        self.add(node, self._tests, whole)
        return self.conditions.test(self._tests)

    def decide(self, node: Expr, whole: Span | None = None) -> Condition:
        """When a condition holds. Each test in it becomes a step."""
        logic, whole = self.conditions, whole or node.span
        match node:
            case n.Not(operand):
                return logic.opposite(self.decide(operand, whole))
            case n.Logical(operator, operands):
                undecided = ALWAYS
                for operand in operands:
                    with self.under(undecided):
                        holds = self.decide(operand, whole)
                    undecided = logic.both(undecided, holds) if operator == "and" else logic.unless(undecided, holds)
                return undecided if operator == "and" else logic.opposite(undecided)
            case n.Literal(value) if n.is_literal(node, True, False, 1) and not node.constant:
                return ALWAYS if value else NEVER
            case n.Assign(_, _, "binds"):
                self.add(replace(node, mode=""))
                return ALWAYS
        if split := _split(node):
            when = self.decide(split[0], whole)
            with self.under(when):
                then = self.decide(split[1], whole)
            with self.under(logic.opposite(when)):
                return logic.choice(when, then, self.decide(split[2], whole))
        prepared = self.prepared(node)
        return self.test(prepared, whole)

    def branching(self, node: Node, do: Callable[[Node], None]) -> None:
        """`do` it once for each way that the choices in it can go, as if they were written with `if`."""
        split = _split(node)
        if isinstance(node, n.Return) and node.value and _is_decision(value := node.value):
            split = value, *(n.Return(n.literal(one, value.span), span=node.span) for one in (True, False))  # type: ignore[assignment]
        if not split:
            do(node)
            return
        when = self.decide(split[0])
        for condition, outcome in ((when, split[1]), (self.conditions.opposite(when), split[2])):
            with self.under(condition):
                self.branching(outcome, do)

    @contextmanager
    def under(self, condition: Condition) -> Iterator[None]:
        before, self.reach = self.reach, self.conditions.both(self.reach, condition)
        yield
        self.reach = before

    @contextmanager
    def playing(self, role: Role) -> Iterator[None]:
        before, self.roles = self.roles, self.roles | {role}
        yield
        self.roles = before


def _is_decision(value: Expr) -> bool:
    if isinstance(value, n.Logical):
        return isinstance(value.operands[-1], n.Call | n.Field | n.Builtin) or any(map(is_boolean, value.operands))
    is_match = isinstance(value, n.Builtin) and value.operation.startswith("match_")
    return is_match or (is_boolean(value) and not isinstance(value, n.Literal))


def _split(node: N) -> tuple[Expr, N, N] | None:
    """The test of its first choice, and the node as it is for each outcome."""
    if n.Choice not in map(type, node.walk()):
        return None
    choices, stack = [], list[Node]([node])
    while stack:
        if isinstance(inner := stack.pop(), n.Choice):
            choices.append(inner)
        elif not isinstance(inner, n.Lambda | n.Comprehension | n.Logical | n.Sequence | n.Inlined):
            stack += inner.children()[::-1]
    if not 0 < len(choices) <= _MOST_CHOICES:
        return None
    chosen = choices[0]

    def taking(part: Node, outcome: Expr) -> N:
        return outcome if part is chosen else part.map(lambda one: taking(one, outcome))  # type: ignore[return-value]

    return chosen.test, taking(node, chosen.then), taking(node, chosen.otherwise)
