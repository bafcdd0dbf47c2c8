"""Whether matched steps run under the same conditions, and in the same order."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from clonelint.rules.twins.differ.matching import Match
from clonelint.rules.twins.flows.conditions import ALWAYS, NEVER, Condition, Conditions
from clonelint.rules.twins.flows.flow import Flow
from clonelint.rules.twins.flows.steps import Step
from clonelint.rules.twins.flows.variables import acts, inputs, reads, writes


class Clash(NamedTuple):
    """Matched steps that run under different conditions."""

    match: Match
    test: Match  # the likeliest cause
    # "reversed" if they would agree were that test negated, "wider" if one runs whenever the other does, as under a
    # check that may be idle, and "unsure" if tests that one side lacks have a say.
    how: Literal["reversed", "different", "wider", "unsure"]


def clashes(flows: tuple[Flow, Flow], matches: Sequence[Match], is_edit: bool) -> Iterator[Clash]:
    """A test that one side lacks, or that differs in itself, may go either way: it is a difference of its own."""
    shared = Conditions()
    tests = {match.steps[0].test: match for match in matches if _is_shared_test(match, is_edit)}
    possible = _possible(shared, tests)
    translations = [_Translation(flow, side, tests, shared) for side, flow in enumerate(flows)]
    for translation in translations:
        possible = shared.unless(possible, translation.failing({step for match in matches for step in match.steps}))
    for match in (match for match in matches if not match.steps[0].is_test):
        (ours, is_ours_exact), (theirs, is_theirs_exact) = map(
            _Translation.of, translations, (one.guard for one in match.steps)
        )
        only = [shared.both(possible, shared.unless(*guards)) for guards in ((ours, theirs), (theirs, ours))]
        if NEVER not in (ours, theirs) and (all(only) or (any(only) and is_ours_exact and is_theirs_exact)):
            suspects = sorted(shared.tests(ours, theirs), reverse=True)
            is_asserted = _is_asserted(match)  # then only its own test can be the wrong way round
            for test in (test for test in suspects if not is_asserted or _is_asserted(tests[test])):
                if _negating(shared, test, ours) == theirs:
                    yield Clash(match, tests[test], "reversed")
                    break
            else:
                one_sided = shared.tests(ours) ^ shared.tests(theirs)
                is_exact = is_ours_exact and is_theirs_exact
                test = max(one_sided or suspects)
                yield Clash(
                    match,
                    tests[test],
                    "unsure" if not is_exact else "different" if all(only) or not one_sided else "wider",
                )


def _is_shared_test(match: Match, is_edit: bool) -> bool:
    step = match.steps[0]
    return step.is_test and (is_edit or not _is_aside(step)) and all(gap.weight < 0.4 for gap in match.gaps)


def _is_asserted(match: Match) -> bool:
    return any("assert" in step.roles for step in match.steps)


def _is_aside(test: Step) -> bool:
    """One that is taken to fail: that an object is the other implies all else, and handlers are placed freely."""
    term = test.term
    return term.kind == "catch" or (term.kind == "==" and any(part.kind == "self" for part in term.parts))


class _Translation:
    """Of one side's conditions into ones over the shared tests."""

    def __init__(self, flow: Flow, side: int, tests: dict[int, Match], shared: Conditions) -> None:
        self._flow, self._shared = flow, shared
        self._tests = {
            match.steps[side].test: (number, bool(side) and match.is_opposite) for number, match in tests.items()
        }
        self._known = {NEVER: (NEVER, True), ALWAYS: (ALWAYS, True)}

    def failing(self, matched: set[Step]) -> Condition:
        """When an assertion fails that the other side lacks. That is taken never to happen."""
        found = NEVER
        for step in self._flow.steps:
            is_failure = step.term[:2] == ("throw", "assert") and step not in matched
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
            elif test in self._flow.tests and _is_aside(self._flow.tests[test]):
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
    groups: dict[tuple[str, str], dict[str, int]] = defaultdict(dict)
    for number, match in tests.items():
        term = match.steps[0].term
        if term.kind == "is-a" or (term.kind == "==" and (not term.parts[1].parts or term.parts[1].note == "outside")):
            groups[term.kind, term.parts[0].shape()].setdefault(term.parts[1].shape(), number)
    possible = ALWAYS
    for numbers in groups.values():
        none, one = ALWAYS, NEVER
        for test in map(shared.test, sorted(numbers.values())):
            none, one = shared.unless(none, test), shared.choice(test, none, one)
        possible = shared.both(possible, shared.either(none, one))
    return possible


def _negating(shared: Conditions, negated: int, condition: Condition) -> Condition:
    def join(test: int, holds: Condition, fails: Condition) -> Condition:
        return shared.choice(shared.test(test), *((fails, holds) if test == negated else (holds, fails)))

    return shared.translator(join)(condition)


def inversions(flows: tuple[Flow, Flow], matches: Sequence[Match], is_strict: bool) -> Iterator[tuple[Match, Match]]:
    """Steps that both run, in another order on each side, and of which one bears on the other."""
    places = {step: at for at, step in enumerate(flows[1].steps)}
    latest = -1
    for at, later in enumerate(matches):
        place = places[later.steps[1]]
        for earlier in matches[:at] if place < latest else ():
            if places[earlier.steps[1]] > place and all(
                _bear(one, other, is_strict) and flow.conditions.both(one.guard, other.guard) != NEVER
                for flow, one, other in zip(flows, earlier.steps, later.steps, strict=True)
            ):
                yield earlier, later
                break
        latest = max(latest, place)


def _bear(one: Step, other: Step, is_strict: bool) -> bool:
    if is_strict and any(any(map(acts, inputs(step))) or step.term.kind == "index" for step in (one, other)):
        return True
    if is_strict and one.is_test and other.is_test:  # one may shield the other from an error
        return any(term.kind in ("field", "index") for step in (one, other) for term in inputs(step))
    ours, theirs = writes(one), writes(other)
    return bool(ours & (theirs | reads(other)) or theirs & reads(one))
