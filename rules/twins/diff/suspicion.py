"""Which differences between two twins are worth a reader's time, and how likely it is that they behave differently."""

from collections.abc import Sequence
from typing import NamedTuple

from clonelint.models.code import nodes as n
from clonelint.rules.twins import costs
from clonelint.rules.twins.diff.diff import Diff
from clonelint.rules.twins.diff.difference import Difference
from clonelint.rules.twins.diff.faults import faults
from clonelint.rules.twins.normalise.conditions import TooLargeError
from clonelint.rules.twins.normalise.loose.members import Flows, names_in
from clonelint.rules.twins.normalise.program import Ref

_MOST_LISTED = 12  # with more, the twins are no translation of each other
_FEW = 2  # and with no more, each is shown however little else agrees


class Comparison(NamedTuple):
    differences: Sequence[Difference] = ()  # the weightiest first
    suspicion: float = 0
    agreement: float = 0
    is_compared: bool = True  # if not, a twin doesn't parse or is past a limit


def compare(flows: Sequence[Flows], members: Sequence[Ref]) -> Comparison:
    """One changed operator between twins that otherwise agree is news. Twenty differences are a rewrite."""
    forms = [one.program.resolved(member) for one, member in zip(flows, members, strict=True)]
    if None in forms:
        return Comparison(is_compared=False)
    try:
        diff = Diff(flows[0].of(members[0], names_in(forms[1])), flows[1].of(members[1], names_in(forms[0])))
        found = listed(diff)
    except TooLargeError:
        return Comparison(is_compared=False)
    for form, flow in zip(forms, diff.flows, strict=True):
        if flow.function.is_abstract or (isinstance(form, n.Value) and not flow.steps):
            return Comparison()  # the other language has to give it some body, or an enum's constant some value
    for side, (form, twin) in enumerate((forms, forms[::-1])):
        if form and twin and (failing := [*faults(form, flows[side].program.names, side, twin)][:_FEW]):
            return Comparison([*failing, *found][:_MOST_LISTED], costs.OF_FAULT, diff.agreement)
    if not found:
        return Comparison(agreement=diff.agreement)
    if len(found) > _MOST_LISTED or (diff.agreement < costs.REWRITTEN and len(found) > _FEW):
        names = (diff.flows[0].function, diff.flows[1].function)
        return Comparison([Difference("rewrite", costs.WORDING, names)], costs.OF_REWRITE, diff.agreement)
    size, news = min(len(flow.steps) for flow in diff.flows), max(_news(one, diff) for one in found)
    suspicion = news * (size + 2) / (size + 3) / (1 + costs.PER_DIFFERENCE * (len(found) - 1))
    return Comparison(found, suspicion, diff.agreement)


def _news(difference: Difference, diff: Diff) -> float:
    """A step on one side only is news if the other side has nothing in its place, and any other if all else agrees."""
    trust = diff.agreement
    if difference.is_one_sided:
        side = int(difference.steps[0] is None)
        trust = max((trust + 2 * diff.coverage(1 - side)) / 3, costs.REFUSAL * _only_one_throws(difference, diff, side))
    is_plain = difference.weight >= costs.SHARP and difference.kind not in ("variable", "order")
    return float(difference.weight**costs.WEIGHT_POWER * trust ** costs.TRUST_POWER[is_plain])


def _only_one_throws(difference: Difference, diff: Diff, side: int) -> bool:
    step = difference.steps[side]
    guarded = diff.flows[side].governed[step.test] if step and step.is_test else []
    throws = any(isinstance(one.node, n.Throw) for one in guarded)
    return throws and not any(isinstance(one.node, n.Throw) for one in diff.flows[1 - side].steps)


def listed(diff: Diff) -> list[Difference]:
    found: dict[object, Difference] = {}
    for one in sorted(diff.differences, key=lambda one: -one.weight):
        if one.weight >= costs.LISTED:
            found.setdefault(tuple(node and node.span for node in one.nodes), one)
    return list(found.values())
