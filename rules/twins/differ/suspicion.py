"""Which differences between two twins are worth a reader's time, and how likely it is that they behave differently."""

from collections.abc import Sequence
from typing import NamedTuple

from clonelint.models.twins.form import Term
from clonelint.rules.twins.differ.differences import Diff, Difference
from clonelint.rules.twins.differ.gaps import SHARP
from clonelint.rules.twins.flows.conditions import TooLargeError
from clonelint.rules.twins.flows.versions import Version

LISTED = 0.4  # the least weight of a difference that is shown
_LEAST_AGREEMENT, _MOST_LISTED = 0.35, 12  # past either, the twins are no translation of each other
_REFUSAL = 0.85  # the least trust in a `throw` that the twin lacks


class Contrast(NamedTuple):
    differences: Sequence[Difference] = ()  # the weightiest first
    suspicion: float = 0
    agreement: float = 0
    is_compared: bool = True  # if not, a twin doesn't parse or is past a limit


def contrast(versions: Sequence[Version], symbols: Sequence[str]) -> Contrast:
    """One changed operator between twins that otherwise agree is news. Twenty differences are a rewrite."""
    forms = [version.form(symbol) for version, symbol in zip(versions, symbols, strict=True)]
    if None in forms:
        return Contrast(is_compared=False)
    try:
        diff = Diff(versions[0].flow(symbols[0]), versions[1].flow(symbols[1]))
    except TooLargeError:
        return Contrast(is_compared=False)
    for form, flow in zip(forms, diff.flows, strict=True):
        if form and (form.note == "abstract" or (form.kind == "value" and not flow.steps)):
            return Contrast()  # Python has to give it some body, or an enum's constant some value
    found = listed(diff)
    if not found:
        return Contrast(agreement=diff.agreement)
    size = min(len(flow.steps) for flow in diff.flows)
    if len(found) > _MOST_LISTED or (diff.agreement < _LEAST_AGREEMENT and len(found) > 2):
        a, b = (form and Term("function", span=form.span) for form in forms)
        return Contrast([Difference("rewrite", 0.1, (a, b), (None, None))], 0.05, diff.agreement)
    news = max(_news(one, diff) for one in found)
    return Contrast(found, news * (size + 2) / (size + 3) / (1 + 0.03 * (len(found) - 1)), diff.agreement)


def _news(difference: Difference, diff: Diff) -> float:
    """A step on one side only is news if the other side has nothing in its place, and any other if all else agrees."""
    trust = diff.agreement
    if difference.is_one_sided:
        side = int(difference.steps[0] is None)
        trust = max((trust + 2 * diff.coverage(1 - side)) / 3, _REFUSAL * _only_one_throws(difference, diff, side))
    is_plain = difference.weight >= SHARP and difference.kind not in ("variable", "order")
    return float(difference.weight**1.5 * trust ** (1.5 if is_plain else 2))


def _only_one_throws(difference: Difference, diff: Diff, side: int) -> bool:
    """Whether it leads to a `throw` where the twin has none at all, which no other wording explains."""
    step = difference.steps[side]
    leads_to = diff.flows[side].governed[step.test] if step and step.is_test else []
    throws = [any(one.term.kind == "throw" for one in steps) for steps in (leads_to, diff.flows[1 - side].steps)]
    return throws == [True, False]


def listed(diff: Diff) -> list[Difference]:
    found: dict[object, Difference] = {}
    for one in sorted(diff.differences, key=lambda one: -one.weight):
        if one.weight >= LISTED:
            found.setdefault(tuple(term and term.span for term in one.terms), one)
    return list(found.values())
