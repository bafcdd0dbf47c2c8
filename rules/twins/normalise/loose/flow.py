"""A member as the differ compares it: steps under conditions, without temporaries, helpers or repeats."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property

from clonelint.models.code import nodes as n
from clonelint.models.code.tree import NOWHERE, Expr, Node, Span
from clonelint.rules.twins.normalise.conditions import NEVER, Condition, Conditions
from clonelint.rules.twins.normalise.loose.blocks import with_plain_returns
from clonelint.rules.twins.normalise.loose.effects import (
    acts,
    assigned,
    bear_on_each_other,
    inputs,
    is_mutation,
    reads,
    receiver,
    writes,
)
from clonelint.rules.twins.normalise.loose.idioms import absence, is_boolean
from clonelint.rules.twins.normalise.loose.spelling import simplified_again, spelled
from clonelint.rules.twins.normalise.loose.statements import Statements
from clonelint.rules.twins.normalise.loose.steps import Step, Steps
from clonelint.rules.twins.normalise.loose.variables import LOCAL, Variables
from clonelint.rules.twins.normalise.program import Ref


@dataclass(eq=False)
class Flow:
    steps: list[Step]
    conditions: Conditions
    function: n.Function  # that it was made of
    vocabulary: Mapping[str, int]  # how many members of its file have or use each name, by its key
    inlined: frozenset[Ref]  # the members whose code is in it

    @cached_property
    def parameters(self) -> list[str]:
        return [one.variable.name for one in self.function.parameters]

    @cached_property
    def optional(self) -> set[str]:
        """The parameters whose default is null."""
        return {one.variable.name for one in self.function.parameters if n.is_literal(one.default, None)}

    @cached_property
    def nodes(self) -> list[Node]:
        return [node for step in self.steps for node in step.node.walk()]

    @cached_property
    def names(self) -> set[str]:
        """Of the fields and callees that it uses."""
        return {node.name for node in self.nodes if isinstance(node, n.Field | n.Call)}

    def knows(self, name: str) -> bool:
        return name in self.names or name in self.vocabulary

    @cached_property
    def tests(self) -> dict[int, Step]:
        return {step.test: step for step in self.steps if step.is_test}

    @cached_property
    def governed(self) -> dict[int, list[Step]]:
        """By test: the steps, other than tests, that depend on it."""
        found, tests = defaultdict(list), cache(self.conditions.tests)
        for step in self.steps:
            for test in () if step.is_test else tests(step.guard):
                found[test].append(step)
        return found

    @cached_property
    def values(self) -> dict[str, Expr]:
        """The value of each variable that has just one, as long as that could stand in its place."""
        found: dict[str, Expr | None] = {}
        sources: dict[str, set[str]] = {}  # the fields and variables that each one's value reads
        stale: set[str] = set()
        for step in self.steps:
            found.update(dict.fromkeys(stale & reads(step)))
            if isinstance(step.node, n.Assign) and not isinstance(step.node.target, n.Index):
                stale.update(name for name, read in sources.items() if not read.isdisjoint(writes(step)))
            sources[assigned(step)] = reads(step)
            if LOCAL in (name := assigned(step)) and isinstance(step.node, n.Assign):
                found[name] = None if name in found else step.node.value
        return {name: value for name, value in found.items() if value}

    @cached_property
    def mutated(self) -> set[str]:
        """The variables whose objects it changes."""
        changes = (
            one for one in self.nodes if is_mutation(one) or (isinstance(one, n.Assign) and one.target.children())
        )
        return {changed.name for one in changes if isinstance(changed := receiver(one), n.Variable)}


def steps_of(function: n.Function, start: Sequence[Node]) -> tuple[list[Step], Conditions]:
    """Lay out a simplified function, after the statements of `start`. Raises TooLargeError."""
    statements = Statements()
    with statements.playing("start"):
        for one in function.parameters:
            if one.default:
                statements.add(n.Default(one.variable, one.default, span=one.span))
        for statement in start:
            statements.run(statement)
    statements.run(with_plain_returns(function.body, function.span))
    logic, parameters = statements.conditions, [one.variable.name for one in function.parameters]
    steps = [replace(step, node=step.node.rewrite(spelled)) for step in _without_idle_tests(statements.done, logic)]
    merged = _Merged(Variables(steps, logic, parameters).simplified(), logic)
    return _without_idle_tests(merged.done, merged.conditions), merged.conditions


def _without_idle_tests(steps: list[Step], logic: Conditions) -> list[Step]:
    """Drop the tests that nothing depends on, as those that guard only logging."""
    needed = logic.tests(*(step.guard for step in steps if not step.is_test))
    return [step for step in steps if not step.is_test or step.test in needed]


class _Merged(Steps):
    """Steps once more, now that tests and choices have come out of their temporaries. What is repeated stands once."""

    def __init__(self, steps: Sequence[Step], logic: Conditions) -> None:
        super().__init__()
        self._latest: dict[tuple[bool, str], Step] = {}  # by whether it is a test, and its shape
        outcomes: dict[int, Condition] = {}
        translated = logic.translator(lambda test, holds, fails: self._joined(outcomes.get(test), holds, fails))
        for step in steps:
            self.reach, self.regions, self.roles = translated(step.guard), step.regions, step.roles
            node = step.node.rewrite(simplified_again)
            if step.is_test:
                outcomes[step.test] = self.decide(node, step.whole)
            elif self.reach != NEVER:
                self.branching(node, self._do)

    def _joined(self, outcome: Condition | None, holds: Condition, fails: Condition) -> Condition:
        logic = self.conditions
        return logic.either(holds, fails) if outcome is None else logic.choice(outcome, holds, fails)

    def test(self, node: Expr, whole: Span) -> Condition:
        is_bare = not is_boolean(node) and not isinstance(node, n.Catch)
        if is_bare:
            node = absence(node)
        if (earlier := self._latest.get((True, node.shape))) and self._still_holds(earlier):
            earlier.guard = self.conditions.either(earlier.guard, self.reach)
            holds = self.conditions.test(earlier.test)
        else:
            holds = super().test(node, whole)
        return self.conditions.opposite(holds) if is_bare else holds

    def _do(self, node: Node) -> None:
        if isinstance(node, n.Assign) and node.target.shape == node.value.shape:
            return
        if isinstance(node, n.Field):  # a getter that is called for its effect
            node = n.Call(node.owner, node.name, span=node.span)
        logic, earlier = self.conditions, self._latest.get((False, node.shape))
        if not earlier or earlier.regions != self.regions or logic.both(earlier.guard, self.reach) != NEVER:
            self.add(node)
            return
        if self._can_wait(earlier):
            self.done.append(self.done.pop(self.done.index(earlier)))
        if all(step.is_test for step in self._since(earlier)):
            earlier.guard, earlier.roles = logic.either(earlier.guard, self.reach), earlier.roles & self.roles
        else:
            self.add(node)

    def add(self, node: Node, test: int = -1, whole: Span = NOWHERE) -> None:
        super().add(node, test, whole)
        if self.reach != NEVER:
            self._latest[test >= 0, node.shape] = self.done[-1]

    def _can_wait(self, earlier: Step) -> bool:
        """Whether it can wait until here: nothing follows it, or it is a variable's update that nothing since needs."""
        if isinstance(earlier.node, n.Return | n.Throw | n.Jump):
            return True
        later = (one for one in self.done[self.done.index(earlier) + 1 :] if bear_on_each_other(earlier, one))
        is_update = assigned(earlier) in reads(earlier) and not any(map(acts, inputs(earlier)))
        return is_update and all(self.conditions.both(one.guard, earlier.guard) == NEVER for one in later)

    def _since(self, earlier: Step) -> list[Step]:
        """The steps after it that may run on the way here."""
        later = self.done[self.done.index(earlier) + 1 :]
        return [step for step in later if self.conditions.both(step.guard, self.reach) != NEVER]

    def _still_holds(self, test: Step) -> bool:
        if test.regions != self.regions or isinstance(test.node, n.Catch) or any(map(acts, inputs(test))):
            return False
        read = reads(test)
        return not any(writes(one) & read for one in self._since(test))
