"""Which steps of two flows stand for each other: by their code, and then by their neighbours and conditions too."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from clonelint.models.code import nodes as n
from clonelint.models.code.tree import Expr
from clonelint.rules.twins import costs
from clonelint.rules.twins.diff.difference import Difference
from clonelint.rules.twins.diff.expressions import Comparer
from clonelint.rules.twins.diff.naming import Bag, Naming, overlap
from clonelint.rules.twins.normalise.conditions import ALWAYS, NEVER
from clonelint.rules.twins.normalise.loose.flow import Flow
from clonelint.rules.twins.normalise.loose.steps import Step

_ROUNDS = 3
_REACH = 60  # how far from its place in the other flow a step's match may be
_FALL_OFF = 4  # steps, over which the points for nearness halve


class Match(NamedTuple):
    steps: tuple[Step, Step]
    differences: list[Difference]  # in their code, without the traps in formulas and tests
    is_opposite: bool  # of tests: one holds where the other fails
    formulas: list[tuple[Expr, Expr]]  # that agree, as far as no trap hides in them


def matched(flows: tuple[Flow, Flow], is_edit: bool) -> tuple[list[Match], Comparer]:
    """The matches, in the first flow's order. Each round knows better which names stand for each other."""
    comparer = Comparer(Naming(flows, is_edit, {}))
    matches = [_compared(*steps, comparer) for steps in _pairs(flows, comparer.naming, [])]
    for _ in range(_ROUNDS - 1):
        former, naming = comparer.naming, Naming(flows, is_edit, comparer.meetings)
        if naming.is_like(former) and len(matches) == len(flows[0].steps) == len(flows[1].steps):
            break
        met = (names for kind, *names in comparer.meetings if kind == "variable")
        is_same = naming.take_over(former) and all(
            naming.variable_weight(*two) == former.variable_weight(*two) for two in met
        )
        pairs = _pairs(flows, naming, matches)
        if is_same and pairs == [match.steps for match in matches]:  # then no further round would find anything new
            comparer.naming = naming
            break
        comparer = Comparer(naming)
        matches = [_compared(*steps, comparer) for steps in pairs]
        if len(matches) == len(flows[0].steps) == len(flows[1].steps) and not any(one.differences for one in matches):
            break
    return matches, comparer


def _compared(one: Step, other: Step, comparer: Comparer) -> Match:
    a, b, is_opposite = one.node, other.node, False
    comparer.alike_formulas = []
    if one.is_test:
        found, is_opposite = comparer.tests(a, b)
    elif isinstance(a, n.Return) != isinstance(b, n.Return):
        values = (node.value or node if isinstance(node, n.Return) else node for node in (a, b))
        found = [Difference("return", costs.ONLY_ONE_RETURNS, (a, b)), *comparer.compare(*values)]
    else:
        found = comparer.compare(a, b)
    return Match(
        (one, other), [each._replace(steps=(one, other)) for each in found], is_opposite, comparer.alike_formulas
    )


def _pairs(flows: tuple[Flow, Flow], naming: Naming, earlier: list[Match]) -> list[tuple[Step, Step]]:
    ours, theirs = flows[0].steps, flows[1].steps
    twins = {match.steps[0]: match for match in earlier}
    bags = [[naming.bag(step.node, side) for step in flow.steps] for side, flow in enumerate(flows)]
    spelled = [[naming.spelled_out(step, side) for step in flow.steps] for side, flow in enumerate(flows)]
    deciders = [[_decider(flow, step) for step in flow.steps] for flow in flows]
    kinds = [[_kind(step) for step in flow.steps] for flow in flows]
    depths = [[len(step.loops) for step in flow.steps] for flow in flows]

    def are_twins(i: int, j: int) -> bool:
        if not (0 <= i < len(ours) and 0 <= j < len(theirs)):
            return i == j == -1 or (i, j) == (len(ours), len(theirs))
        return ours[i] in twins and twins[ours[i]].steps[1] is theirs[j]

    def are_under_twins(i: int, j: int) -> bool:
        (one, holds), (other, holds_too) = deciders[0][i], deciders[1][j]
        if one is None or one not in twins:
            return one is other
        return twins[one].steps[1] is other and (holds == holds_too) != twins[one].is_opposite

    def score(i: int, j: int, place: float) -> float:
        if not (kinship := _kinship(kinds[0][i], kinds[1][j])):
            return 0
        likeness = overlap(bags[0][i], bags[1][j])
        if spelled[0][i] is not bags[0][i] or spelled[1][j] is not bags[1][j]:
            likeness = max(likeness, costs.SPELLED_OUT * overlap(spelled[0][i], spelled[1][j]))
        if (likeness := likeness * kinship) < costs.LEAST_LIKENESS:
            return 0
        near = costs.NEAR / (1 + abs(j - place) / _FALL_OFF) + costs.SAME_DEPTH * (depths[0][i] == depths[1][j])
        setting = costs.MATCHED_NEIGHBOUR * (are_twins(i - 1, j - 1) + are_twins(i + 1, j + 1))
        setting += costs.MATCHED_TEST * are_under_twins(i, j)
        is_hemmed_in = kinship == 1 and setting >= 2 * costs.MATCHED_NEIGHBOUR
        sure = costs.IDENTICAL * (likeness == 1) + costs.HEMMED_IN * is_hemmed_in
        return likeness + near + setting + sure - costs.BREAKS_LOOK_ALIKE * (kinds[0][i] == "Jump")

    def scored() -> Iterator[tuple[float, int, int]]:
        for i in (i for i in range(len(ours)) if i not in chosen):
            place = ((2 * i + 1) * len(theirs) / len(ours) - 1) / 2
            for j in range(max(0, int(place) - _REACH), min(len(theirs), int(place) + _REACH)):
                if j not in taken and (points := score(i, j, place)) >= costs.LEAST_SCORE:
                    yield -points, i, j

    certain = _certain(bags) if len(ours) > _REACH else {}
    chosen = {i: j for i, j in certain.items() if kinds[0][i] == kinds[1][j]}
    taken = set(chosen.values())
    for _, i, j in sorted(scored()):
        if i not in chosen and j not in taken:
            chosen[i] = j
            taken.add(j)
    return [(ours[i], theirs[j]) for i, j in sorted(chosen.items())]


def _certain(bags: list[list[Bag]]) -> dict[int, int]:
    """The steps that are equal, and like no other. In a long function they spare most of the search."""
    counts = [Counter(side) for side in bags]
    places = {bag: at for at, bag in enumerate(bags[1])}
    return {at: places[bag] for at, bag in enumerate(bags[0]) if counts[0][bag] == counts[1][bag] == 1}


def _kind(step: Step) -> str:
    if step.is_test:
        return "Catch" if isinstance(step.node, n.Catch) else "test"
    return "Call" if isinstance(step.node, n.Builtin) else type(step.node).__name__


def _kinship(ours: str, theirs: str) -> float:
    if ours == theirs:
        return 1
    is_effect = ours in _EFFECTS and theirs in _EFFECTS
    return costs.OTHER_KIND if is_effect or {ours, theirs} == {"Return", "Call"} else 0


_EFFECTS = frozenset({"Assign", "Call", "Unknown", "Yield"})


def _decider(flow: Flow, step: Step) -> tuple[Step | None, bool]:
    """The last test that a step depends on, and whether that leads to it by holding."""
    test, fails, holds = flow.conditions.nodes[step.guard]
    return flow.tests.get(test), fails == NEVER or holds == ALWAYS
