"""Whether matched steps run under the same conditions, and in the same order."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from clonelint.models.code import nodes as n
from clonelint.rules.twins import costs
from clonelint.rules.twins.diff.matching import Match
from clonelint.rules.twins.normalise.conditions import ALWAYS, NEVER, Condition, Conditions
from clonelint.rules.twins.normalise.loose.effects import bear_on_each_other
from clonelint.rules.twins.normalise.loose.flow import Flow
from clonelint.rules.twins.normalise.loose.steps import Step


def misguarded(
    flows: tuple[Flow, Flow], matches: Sequence[Match], is_edit: bool
) -> Iterator[tuple[Match, Match, float]]:
    """The matched steps that run under different conditions, each with the likeliest test to blame, and a weight.

    A test that one side lacks, or that differs in itself, may go either way: it is a difference of its own.
    """
    shared = Conditions()
    tests = {match.steps[0].test: match for match in matches if _is_shared_test(match, is_edit)}
    possible, matched = _possible(shared, tests), {step for match in matches for step in match.steps}
    translations = [
        _Translation(flow, side, tests, shared, set() if is_edit else _lone_null_tests(flow, matched))
        for side, flow in enumerate(flows)
    ]
    for translation in translations:
        possible = shared.unless(possible, translation.failing(matched))
    for match in (match for match in matches if not match.steps[0].is_test):
        (ours, is_ours_exact), (theirs, is_theirs_exact) = map(
            _Translation.of, translations, (one.guard for one in match.steps)
        )
        is_exact = is_ours_exact and is_theirs_exact
        only = [shared.both(possible, shared.unless(*guards)) for guards in ((ours, theirs), (theirs, ours))]
        if NEVER in (ours, theirs) or not (all(only) or (any(only) and is_exact)):
            continue
        suspects = sorted(shared.tests(ours, theirs), reverse=True)
        # Only its own test can turn an assertion round.
        turnable = (test for test in suspects if not _is_asserted(match) or _is_asserted(tests[test]))
        if (test := next((one for one in turnable if _negating(shared, one, ours) == theirs), None)) is not None:
            yield match, tests[test], costs.REVERSED_TEST
            continue
        one_sided = shared.tests(ours) ^ shared.tests(theirs)
        weight = costs.OTHER_CONDITION if all(only) or not one_sided else costs.WIDER_CONDITION
        yield match, tests[max(one_sided or suspects)], weight if is_exact else costs.UNSURE_CONDITION


def _is_shared_test(match: Match, is_edit: bool) -> bool:
    step = match.steps[0]
    is_alike = all(one.weight < costs.LISTED for one in match.differences)
    return step.is_test and is_alike and (is_edit or not _is_taken_to_fail(step))


def _is_asserted(match: Match) -> bool:
    return any("assert" in step.roles for step in match.steps)


def _is_taken_to_fail(test: Step) -> bool:
    """That an object is the other implies all else, and handlers are placed freely."""
    match test.node:
        case n.Catch() | n.Compare("==", n.This()) | n.Compare("==", _, n.This()):
            return True
    return False


def _lone_null_tests(flow: Flow, matched: set[Step]) -> set[int]:
    """One language checks for null where the other lets the error come."""
    alone = (step for step in flow.tests.values() if step not in matched)
    return {step.test for step in alone if isinstance(step.node, n.Compare) and n.is_literal(step.node.right, None)}


class _Translation:
    """One side's conditions, as ones over the shared tests."""

    def __init__(self, flow: Flow, side: int, tests: dict[int, Match], shared: Conditions, idle: set[int]) -> None:
        """The `idle` tests are taken to fail."""
        self._flow, self._shared, self._idle = flow, shared, idle
        self._tests = {
            match.steps[side].test: (number, bool(side) and match.is_opposite) for number, match in tests.items()
        }
        self._known = {NEVER: (NEVER, True), ALWAYS: (ALWAYS, True)}

    def failing(self, matched: set[Step]) -> Condition:
        """When an assertion fails that the other side lacks. That is taken never to happen."""
        found = NEVER
        for step in self._flow.steps:
            is_failure = isinstance(step.node, n.Throw) and "assert" in step.roles and step not in matched
            if is_failure and self._flow.conditions.tests(step.guard) <= self._tests.keys():
                found = self._shared.either(found, self.of(step.guard)[0])
        return found

    def of(self, condition: Condition) -> tuple[Condition, bool]:
        """When it can hold. And whether the other tests only narrow that down, so that it is exact but for them."""
        if condition not in self._known:
            test, *outcomes = self._flow.conditions.nodes[condition]
            (fails, is_exact), (holds, is_exact_too) = map(self.of, outcomes)
            if test in self._tests:
                number, is_opposite = self._tests[test]
                joined = self._shared.choice(
                    self._shared.test(number), *((fails, holds) if is_opposite else (holds, fails))
                )
            elif test in self._idle or (test in self._flow.tests and _is_taken_to_fail(self._flow.tests[test])):
                joined, is_exact_too = fails, True
            else:
                joined, is_exact = (
                    self._shared.either(holds, fails),
                    is_exact and (holds == fails or NEVER in (holds, fails)),
                )
            self._known[condition] = joined, is_exact and is_exact_too
        return self._known[condition]


def _possible(shared: Conditions, tests: dict[int, Match]) -> Condition:
    """One thing can't equal two constants, so the order of such tests is free."""
    groups: dict[tuple[type, str], dict[str, int]] = defaultdict(dict)
    for number, found in tests.items():
        match test := found.steps[0].node:
            case n.IsInstance(value, option) | n.Compare("==", value, n.Literal() | n.Field(is_outer=True) as option):
                groups[type(test), value.shape].setdefault(option.shape, number)
    possible = ALWAYS
    for numbers in groups.values():
        none, one = ALWAYS, NEVER
        for holds in map(shared.test, sorted(numbers.values())):
            none, one = shared.unless(none, holds), shared.choice(holds, none, one)
        possible = shared.both(possible, shared.either(none, one))
    return possible


def _negating(shared: Conditions, negated: int, condition: Condition) -> Condition:
    def join(test: int, holds: Condition, fails: Condition) -> Condition:
        return shared.choice(shared.test(test), *((fails, holds) if test == negated else (holds, fails)))

    return shared.translator(join)(condition)


def inversions(flows: tuple[Flow, Flow], matches: Sequence[Match]) -> Iterator[tuple[Match, Match]]:
    """Steps that both run, in another order on each side, and of which one bears on the other."""
    places = {step: at for at, step in enumerate(flows[1].steps)}
    latest = -1
    for at, later in enumerate(matches):
        place = places[later.steps[1]]
        for earlier in matches[:at] if place < latest else ():
            if places[earlier.steps[1]] > place and all(
                bear_on_each_other(one, other) and flow.conditions.both(one.guard, other.guard) != NEVER
                for flow, one, other in zip(flows, earlier.steps, later.steps, strict=True)
            ):
                yield earlier, later
                break
        latest = max(latest, place)
