"""All that is left over when two flows are laid side by side."""

from collections.abc import Iterator
from functools import cached_property

from clonelint.models.code import nodes as n
from clonelint.models.code.tree import Node
from clonelint.rules.twins import costs
from clonelint.rules.twins.diff import traps
from clonelint.rules.twins.diff.difference import Difference, in_order
from clonelint.rules.twins.diff.guards import inversions, misguarded
from clonelint.rules.twins.diff.matching import Match, matched
from clonelint.rules.twins.diff.unmatched import kind_of, weight_across
from clonelint.rules.twins.normalise.loose.effects import assigned, reads, writes
from clonelint.rules.twins.normalise.loose.flow import Flow
from clonelint.rules.twins.normalise.loose.idioms import is_operation
from clonelint.rules.twins.normalise.loose.steps import Step

_OPAQUE = ("expression", "argument", "order", "grouping", "bound")  # all within them may differ


class Diff:
    """Raises TooLargeError."""

    def __init__(self, one: Flow, other: Flow, is_edit: bool = False) -> None:
        """In an edit, the flows are one function before and after."""
        self.flows = one, other
        self.matches, self._comparer = matched(self.flows, is_edit)
        self.twins: tuple[dict[Step, Match], ...] = tuple({m.steps[side]: m for m in self.matches} for side in (0, 1))
        self.reversed: set[Step] = set()  # the tests that lead one way here and the other way there
        self._blamed: dict[Step, list[Difference]] = {}  # by test
        self.conditions = list(self._in_conditions(is_edit))  # one for each step that runs under other conditions
        self.misguarded = {step for one in self.conditions for step in one.steps}
        self.disordered: set[Step] = set()
        self.sequences = list(self._in_order())

    @cached_property
    def differences(self) -> list[Difference]:
        by_cause = {one.nodes: one for one in sorted(self.conditions, key=lambda one: one.weight)}
        in_code = (one for match in self.matches for one in (*self.in_code(match), *self.traps(match)))
        return [*in_code, *by_cause.values(), *self.sequences, *self._one_sided(0), *self._one_sided(1)]

    def unmatched(self, side: int) -> list[Step]:
        """The steps without a match, less the temporaries whose values the other side has in their place."""
        steps = (step for step in self.flows[side].steps if step not in self.twins[side])
        return [step for step in steps if not self.is_expanded(side, step)]

    def is_expanded(self, side: int, step: Step) -> bool:
        return (side, assigned(step)) in self._comparer.expanded

    @cached_property
    def agreement(self) -> float:
        """The share of all steps that have a match, counting less those that are worded differently."""
        total = 2 * len(self.matches) + len(self.unmatched(0)) + len(self.unmatched(1))
        alike = (self.likeness(*match.steps) if match.differences else 1 for match in self.matches)
        return 2 * sum(alike) / total if total else 1

    def likeness(self, one: Step, other: Step) -> float:
        return self._comparer.naming.likeness(one.node, other.node)

    def coverage(self, side: int) -> float:
        """As `agreement`, for the steps of one side: near 1 if the other has them all, whatever else it has."""
        total = len(self.matches) + len(self.unmatched(side))
        return self.agreement * (total + len(self.matches) + len(self.unmatched(1 - side))) / 2 / total if total else 0

    def at(self, side: int, step: Step) -> list[Difference]:
        """The differences in a step, and those that it causes as a test, the weightiest first."""
        if match := self.twins[side].get(step):
            placed = (one for one in (*self.conditions, *self.sequences) if one.steps[side] is step)
            found = [*self.in_code(match), *self.traps(match), *placed, *self._blamed.get(step, ())]
        else:
            found = [one for one in self._one_sided(side) if one.steps[side] is step]
        return sorted(found, key=lambda one: -one.weight)

    def agrees(self, side: int, step: Step, part: Node) -> bool:
        """Whether the other side has this part of a step too."""
        if not (match := self.twins[side].get(step)):
            return self.is_expanded(side, step)
        inside = set(part.walk())
        for one in match.differences:
            if (own := one.nodes[side]) and one.weight >= costs.NOTICEABLE:
                is_opaque = one.kind in _OPAQUE or not one.nodes[1 - side]
                if own in inside or (is_opaque and not inside.isdisjoint(own.walk())):
                    return False
        return True

    def in_code(self, match: Match) -> list[Difference]:
        """A match's differences, weighed by their setting."""
        factor = costs.CROWDED[min(_crowd(match), len(costs.CROWDED) - 1)]
        if _has_first_round_unrolled(match, self.flows):
            factor = costs.FIRST_ROUND_UNROLLED
        is_counted = match.steps[0].is_test and any("counter" in step.roles for step in match.steps)
        return [
            one._replace(
                kind="bound" if is_counted and one.kind == "operator" else one.kind, weight=one.weight * factor
            )
            for one in match.differences
        ]

    def traps(self, match: Match) -> list[Difference]:
        """The traps in a match's formulas and tests."""
        formulas, (ours, theirs) = self._comparer.formulas, match.steps
        found = [one for a, b in match.formulas for one in traps.of_formulas(a, b, match.steps, self.flows, formulas)]
        found += traps.of_appending(match.steps, self.flows)
        if ours.is_test and match.is_opposite == _is_sign_test(ours.node, theirs.node):
            found += traps.of_tests(ours.node, theirs.node)
        return [one._replace(steps=match.steps) for one in found]

    def _in_conditions(self, is_edit: bool) -> Iterator[Difference]:
        for match, test, weight in misguarded(self.flows, self.matches, is_edit):
            if weight == costs.REVERSED_TEST:
                self.reversed.update(test.steps)
            elif _is_overridden(match, self.flows) or self._is_doubtful(match, test, is_edit):
                weight *= costs.HALF
            weight *= costs.HALF if _crowd(match) or _crowd(test) else 1
            found = Difference("condition", weight, (test.steps[0].shown, test.steps[1].shown), match.steps)
            for step in test.steps:
                self._blamed.setdefault(step, []).append(found)
            yield found

    def _is_doubtful(self, match: Match, test: Match, is_edit: bool) -> bool:
        """Whether the condition may be idle, or its test be matched amiss."""
        is_half_inlined = ("helper" in test.steps[0].roles) != ("helper" in test.steps[1].roles)
        is_idle = all(map(_starts_empty, match.steps))
        return self._is_other_loop(match, test) or (not is_edit and (is_idle or is_half_inlined))

    def _is_other_loop(self, match: Match, test: Match) -> bool:
        """Whether a loop's test is to blame, and may have been matched with that of another loop."""
        loops = [sum(step.is_test and "counter" in step.roles for step in flow.steps) for flow in self.flows]
        return (
            "counter" in test.steps[0].roles and loops[0] != loops[1] and not isinstance(match.steps[0].node, n.Return)
        )

    def _in_order(self) -> Iterator[Difference]:
        for earlier, later in inversions(self.flows, self.matches):
            steps = (*earlier.steps, *later.steps)
            is_new = self.disordered.isdisjoint(steps)
            self.disordered.update(steps)
            is_unsure = earlier.differences or later.differences or any("handler" in one.roles for one in steps)
            if is_new:
                weight = costs.UNSURE_SEQUENCE if is_unsure else costs.OTHER_SEQUENCE
                yield Difference("sequence", weight, (later.steps[0].node, later.steps[1].node), later.steps)

    def _one_sided(self, side: int) -> Iterator[Difference]:
        """The steps that depend on a test which only this side has are one difference with it."""
        flow, other, alone = self.flows[side], self.flows[1 - side], self.unmatched(side)
        tests = {step.test for step in alone if step.is_test}
        heads: dict[object, tuple[Step, float]] = {}
        for step in alone:
            chain = [step]
            while (test := flow.conditions.nodes[chain[-1].guard][0]) in tests and flow.tests[test] not in chain:
                chain.append(flow.tests[test])
            head, place = chain[-1], chain[-1].whole if chain[-1].is_test else step
            first, weight = heads.get(place, (head, 0))
            heads[place] = first, max(weight, weight_across(chain, flow, other))
        for head, weight in heads.values():
            yield Difference(kind_of(head), weight, in_order(side, head.shown, None), in_order(side, head, None))
        for step in (one for one in flow.steps if one not in self.twins[side] and _is_needed_copy(one, flow, other)):
            yield Difference(
                "assignment", costs.SHARED_OBJECT, in_order(side, step.node, None), in_order(side, step, None)
            )


def _starts_empty(step: Step) -> bool:
    """Whether it makes an empty collection for a variable, outside any loop."""
    match step.node:
        case n.Assign(n.Variable(), n.Collection(_, ())):
            return not step.loops
    return False


def _is_sign_test(a: Node, b: Node) -> bool:
    """Whether one is a bare test, and the other is `> 0`."""
    return any(
        isinstance(one, n.IsEmpty) and isinstance(other, n.Compare) and other.relation == "<"
        for one, other in ((a, b), (b, a))
    )


def _is_needed_copy(step: Step, flow: Flow, other: Flow) -> bool:
    """Whether it copies a parameter or a field, and the copy is then changed. A string's characters are a copy too."""
    changed = other.mutated | {assigned(one).partition("'")[0] for one in other.steps} & {*other.parameters}
    if any(isinstance(one, n.Variable) and one.type.kind == "text" and one.name in changed for one in other.nodes):
        return False
    match step.node:
        case n.Assign(n.Variable(name), n.Builtin(_, (n.Variable() | n.Field(),)) as value):
            return is_operation(value, "copy") and name in flow.mutated
    return False


def _crowd(match: Match) -> int:
    """How many things differ in a step. A value that took the place of its variable may stand there several times."""
    noticeable = (one for one in match.differences if one.weight >= costs.NOTICEABLE)
    return len({tuple(node and node.shape for node in one.nodes) for one in noticeable})


def _is_overridden(match: Match, flows: tuple[Flow, Flow]) -> bool:
    """Whether it sets what another step sets later, as a default is: one side may leave that out where it is idle."""
    for step, flow in zip(match.steps, flows, strict=True):
        later = flow.steps[flow.steps.index(step) + 1 :] if isinstance(step.node, n.Assign) else ()
        setters = (one for one in later if isinstance(one.node, n.Assign) and writes(one) == writes(step))
        if any(not writes(one) & reads(one) for one in setters):
            return True
    return False


def _has_first_round_unrolled(match: Match, flows: tuple[Flow, Flow]) -> bool:
    """Whether a count starts at 1, and not at 0 as its twin does, just after the first item was taken."""
    starts = [n.number_of(step.node.value) if isinstance(step.node, n.Assign) else None for step in match.steps]
    if {*starts} != {0, 1}:
        return False
    step, flow = match.steps[side := starts.index(1)], flows[side]
    before = flow.steps[: flow.steps.index(step)][-1:]
    return any(n.is_literal(index.key, 0) for one in before for index in one.node.all(n.Index))
