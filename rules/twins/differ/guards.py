"""Whether matched steps run under the same conditions, and in the same order."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from clonelint.rules.twins.differ.matching import Match
from clonelint.rules.twins.flows.conditions import ALWAYS, NEVER, Condition, Conditions
from clonelint.rules.twins.flows.flow import Flow
from clonelint.rules.twins.flows.steps import Step
from clonelint.rules.twins.flows.variables import acts, inputs, reads, writes


class Clash(NamedTuple):
    """Matched steps that run under different conditions."""

    match: Match
    test: Match  # the likeliest cause
    is_reversed: bool  # they would agree if one side's test were negated


def clashes(flows: tuple[Flow, Flow], matches: Sequence[Match]) -> Iterator[Clash]:
    """A test that one side lacks, or that differs in itself, may go either way: it is a difference of its own."""
    shared = Conditions()
    tests = {m.steps[0].test: m for m in matches if m.steps[0].is_test and all(gap.weight < 0.5 for gap in m.gaps)}
    possible = _possible(shared, tests)
    blurred: set[Condition] = set()

    def translator(side: int) -> Callable[[Condition], Condition]:
        own = {match.steps[side].test: number for number, match in tests.items()}

        def join(test: int, holds: Condition, fails: Condition) -> Condition:
            if test not in own:
                joined = shared.either(holds, fails)
            else:
                outcomes = (fails, holds) if side and tests[own[test]].is_opposite else (holds, fails)
                joined = shared.choice(shared.test(own[test]), *outcomes)
            if (test not in own and holds != fails and NEVER not in (holds, fails)) or {holds, fails} & blurred:
                blurred.add(joined)
            return joined

        return flows[side].conditions.translator(join)

    translators = translator(0), translator(1)
    for match in (match for match in matches if not match.steps[0].is_test):
        ours, theirs = (translated(step.guard) for translated, step in zip(translators, match.steps, strict=True))
        only = [shared.both(possible, shared.unless(*guards)) for guards in ((ours, theirs), (theirs, ours))]
        if any(only) and (all(only) or not {ours, theirs} & blurred):
            suspects = sorted(shared.tests(ours, theirs), reverse=True)
            for test in suspects:
                if _negating(shared, test, ours) == theirs:
                    yield Clash(match, tests[test], True)
                    break
            else:
                one_sided = shared.tests(ours) ^ shared.tests(theirs)
                yield Clash(match, tests[max(one_sided or suspects)], False)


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
