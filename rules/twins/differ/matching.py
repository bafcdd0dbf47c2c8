"""Which steps of two flows stand for each other: by their terms, and then by their neighbours and conditions too."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from clonelint.rules.twins.differ.gaps import Gap
from clonelint.rules.twins.differ.naming import Naming, overlap
from clonelint.rules.twins.differ.terms import Comparer
from clonelint.rules.twins.flows.conditions import ALWAYS, NEVER
from clonelint.rules.twins.flows.flow import Flow
from clonelint.rules.twins.flows.steps import Step

_ROUNDS = 3
_REACH = 60  # how far from its place in the other flow a step's match may be
_LEAST_LIKENESS, _LEAST_SCORE = 0.2, 0.62
_EFFECTS = frozenset({"assign", "call", "other", "yield"})


class Match(NamedTuple):
    steps: tuple[Step, Step]
    gaps: list[Gap]
    is_opposite: bool  # of tests: one holds where the other fails


def matched(flows: tuple[Flow, Flow], is_edit: bool) -> tuple[list[Match], Comparer]:
    """In the first flow's order."""
    met: Counter[tuple[str, str, str]] = Counter()
    matches: list[Match] = []
    for is_informed in (False, *[True] * (_ROUNDS - 1)):
        comparer = Comparer(Naming(flows, is_edit, met))
        pairs = _pairs(flows, comparer.naming, matches)
        matches = [_compared(one, other, comparer) for one, other in pairs]
        met = comparer.met
        is_whole = len(matches) == len(flows[0].steps) == len(flows[1].steps)
        if is_whole and is_informed and not any(match.gaps for match in matches):
            break
    return matches, comparer


def _compared(one: Step, other: Step, comparer: Comparer) -> Match:
    if one.is_test:
        return Match((one, other), *comparer.test_gaps(one.term, other.term))
    a, b = one.term, other.term
    if a.kind != b.kind and "return" in (a.kind, b.kind):
        inner = comparer.gaps(*(term.parts[0] if term.kind == "return" else term for term in (a, b)))
        return Match((one, other), [Gap("return", 0.45, (a, b)), *inner], False)
    return Match((one, other), comparer.gaps(a, b), False)


def _pairs(flows: tuple[Flow, Flow], naming: Naming, earlier: list[Match]) -> list[tuple[Step, Step]]:
    ours, theirs = flows[0].steps, flows[1].steps
    twins = {match.steps[0]: match for match in earlier}
    bags = [[naming.bag(step.term, side) for step in flow.steps] for side, flow in enumerate(flows)]
    spelled = [[naming.spelled_out(step.term, side) for step in flow.steps] for side, flow in enumerate(flows)]
    deciders = [[_decider(flow, step) for step in flow.steps] for flow in flows]

    def are_twins(i: int, j: int) -> bool:
        if not (0 <= i < len(ours) and 0 <= j < len(theirs)):
            return i == j == -1 or (i, j) == (len(ours), len(theirs))
        return ours[i] in twins and twins[ours[i]].steps[1] is theirs[j]

    def under_twins(i: int, j: int) -> bool:
        (one, holds), (other, holds_too) = deciders[0][i], deciders[1][j]
        if one is None or one not in twins:
            return one is other
        return twins[one].steps[1] is other and (holds == holds_too) != twins[one].is_opposite

    def score(i: int, j: int, place: float) -> float:
        one, other = ours[i], theirs[j]
        kinship = _kinship(one, other)
        likeness = kinship and overlap(bags[0][i], bags[1][j])
        if kinship and (spelled[0][i] is not bags[0][i] or spelled[1][j] is not bags[1][j]):
            likeness = max(likeness, 0.9 * overlap(spelled[0][i], spelled[1][j]))
        if (likeness := likeness * kinship) < _LEAST_LIKENESS:
            return 0
        near = 0.06 / (1 + abs(j + 0.5 - place) / 4) + 0.03 * (len(one.loops) == len(other.loops))
        setting = 0.1 * (are_twins(i - 1, j - 1) + are_twins(i + 1, j + 1)) + 0.14 * under_twins(i, j)
        # Between matches and under matching conditions, little else can be meant.
        sure = 0.2 * (likeness == 1) + 0.15 * (kinship == 1 and setting >= 0.2)
        return likeness + near + setting + sure - 0.5 * (one.term.kind == "break")  # all of which look alike

    def scored() -> Iterator[tuple[float, int, int]]:
        for i in (i for i in range(len(ours)) if i not in chosen):
            place = (i + 0.5) * len(theirs) / len(ours)
            for j in range(max(0, int(place) - _REACH), min(len(theirs), int(place) + _REACH)):
                if j not in taken and (points := score(i, j, place)) >= _LEAST_SCORE:
                    yield -points, i, j

    certain = _certain(bags) if len(ours) > _REACH else {}
    chosen = {i: j for i, j in certain.items() if _kinship(ours[i], theirs[j]) == 1}
    taken = set(chosen.values())
    for _, i, j in sorted(scored()):
        if i not in chosen and j not in taken:
            chosen[i] = j
            taken.add(j)
    return [(ours[i], theirs[j]) for i, j in sorted(chosen.items())]


def _certain(bags: list[list[frozenset[str]]]) -> dict[int, int]:
    """The steps that are equal, and like no other. In a long function they spare most of the search."""
    counts = [Counter(side) for side in bags]
    places = {bag: at for at, bag in enumerate(bags[1])}
    return {at: places[bag] for at, bag in enumerate(bags[0]) if counts[0][bag] == counts[1][bag] == 1}


def _kinship(one: Step, other: Step) -> float:
    kinds = {one.term.kind, other.term.kind}
    if one.is_test or other.is_test:
        return one.is_test == other.is_test and ("catch" not in kinds or len(kinds) == 1)
    if len(kinds) == 1:
        return 1
    return 0.7 if kinds <= _EFFECTS or kinds == {"return", "call"} else 0


def _decider(flow: Flow, step: Step) -> tuple[Step | None, bool]:
    """The last test that it depends on, and whether that leads to it by holding."""
    test, fails, holds = flow.conditions.nodes[step.guard]
    return flow.tests.get(test), fails == NEVER or holds == ALWAYS
