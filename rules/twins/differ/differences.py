"""All that is left over when two flows are laid side by side, and how much each part weighs."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from clonelint.models.twins.form import Term
from clonelint.rules.twins.differ.gaps import NOTICEABLE
from clonelint.rules.twins.differ.guards import clashes, inversions
from clonelint.rules.twins.differ.matching import Match, matched
from clonelint.rules.twins.differ.weights import kind_of, weight_across
from clonelint.rules.twins.flows.flow import Flow
from clonelint.rules.twins.flows.steps import Step
from clonelint.rules.twins.flows.variables import assigned, reads, writes

_CLASHES = {"reversed": 0.85, "different": 0.55, "wider": 0.45, "unsure": 0.35}


class Difference(NamedTuple):
    """Each field holds the first flow's part first."""

    kind: str
    weight: float  # how surely it changes behaviour, from 0 to 1
    terms: tuple[Term | None, Term | None]  # where it shows, on the sides that have something to show
    steps: tuple[Step | None, Step | None]

    @property
    def is_one_sided(self) -> bool:
        """Whether it is a whole step that one side lacks."""
        return None in self.steps


class Diff:
    """Raises TooLargeError."""

    def __init__(self, one: Flow, other: Flow, is_edit: bool = False) -> None:
        """In an edit, the flows are one function before and after."""
        self.flows = one, other
        self.matches, self._comparer = matched(self.flows, is_edit)
        self.twins: tuple[dict[Step, Match], ...] = tuple({m.steps[side]: m for m in self.matches} for side in (0, 1))
        self.reversed: set[Step] = set()  # the tests that lead one way here and the other way there
        self.clashes = list(self._in_conditions())  # one for each step that runs under other conditions
        self.misguarded = {step for clash in self.clashes for step in clash.steps}
        by_cause = {clash.terms: clash for clash in sorted(self.clashes, key=lambda clash: clash.weight)}
        self.disordered: set[Step] = set()
        self.differences = [*self._in_terms(), *by_cause.values(), *self._in_order()]
        self.differences += [one for side in (0, 1) for one in self._one_sided(side)]

    def unmatched(self, side: int) -> list[Step]:
        """Less the temporaries whose values the other side has in their place."""
        steps = (step for step in self.flows[side].steps if step not in self.twins[side])
        return [step for step in steps if (side, assigned(step)) not in self._comparer.expanded]

    @cached_property
    def agreement(self) -> float:
        """The share of all steps that have a match, counting less those that are worded differently."""
        total = 2 * len(self.matches) + len(self.unmatched(0)) + len(self.unmatched(1))
        alike = (self._comparer.naming.likeness(one.term, other.term) for (one, other), *_ in self.matches)
        return 2 * sum(alike) / total if total else 1

    def coverage(self, side: int) -> float:
        """As `agreement`, for the steps of one side: near 1 if the other has them all, whatever else it has."""
        total = len(self.matches) + len(self.unmatched(side))
        return self.agreement * (total + len(self.matches) + len(self.unmatched(1 - side))) / 2 / total if total else 0

    def at(self, side: int, step: Step) -> list[Difference]:
        """The differences in a step, and those that it causes as a test, the weightiest first."""
        own = self._by_place[side].get(step, [])
        return sorted(
            own + (self._by_place[side].get(step.shown, []) if step.is_test else []), key=lambda one: -one.weight
        )

    @cached_property
    def _by_place(self) -> list[dict[Step | Term | None, list[Difference]]]:
        places: list[dict[Step | Term | None, list[Difference]]] = [{}, {}]
        for one in (*self.differences, *self.clashes):
            for side in (0, 1):
                for place in (one.steps[side], *[one.terms[side]] * (one.kind == "condition")):
                    places[side].setdefault(place, []).append(one)
        return places

    def agrees(self, side: int, step: Step, term: Term, tolerance: float = NOTICEABLE) -> bool:
        """Whether the other side has this part of a step too."""
        if not (match := self.twins[side].get(step)):
            return (side, assigned(step)) in self._comparer.expanded
        inside = {id(inner) for inner in term.walk()}
        for gap in match.gaps:
            if (own := gap.terms[side]) and gap.weight >= tolerance:
                is_opaque = (
                    gap.kind in ("expression", "argument", "order", "grouping", "bound") or not gap.terms[1 - side]
                )
                if id(own) in inside or (is_opaque and any(id(inner) in inside for inner in own.walk())):
                    return False
        return True

    def _in_terms(self) -> Iterator[Difference]:
        """A gap among many in one step is less likely a slip than a sign that the step is written another way."""
        for match in self.matches:
            factor = (1, 1, 0.8, 0.5)[min(3, _crowd(match))]
            is_counted = any("counter" in step.roles for step in match.steps) and match.steps[0].is_test
            if _has_first_round_unrolled(match, self.flows):
                factor = 0.3
            for kind, weight, terms in match.gaps:
                yield Difference(
                    "bound" if is_counted and kind == "operator" else kind, weight * factor, terms, match.steps
                )

    def _in_conditions(self) -> Iterator[Difference]:
        for match, test, how in clashes(self.flows, self.matches, self._comparer.naming.is_edit):
            self.reversed.update(test.steps * (how == "reversed"))
            weight = _CLASHES[how] * (0.5 if _crowd(match) or _crowd(test) else 1)
            if how != "reversed" and _is_overridden(match, self.flows):
                weight /= 2
            yield Difference("condition", weight, (test.steps[0].shown, test.steps[1].shown), match.steps)

    def _in_order(self) -> Iterator[Difference]:
        for earlier, later in inversions(self.flows, self.matches, is_strict=False):
            is_new = self.disordered.isdisjoint((*earlier.steps, *later.steps))
            self.disordered.update(earlier.steps, later.steps)
            if is_new:
                weight = (
                    0.2
                    if earlier.gaps
                    or later.gaps
                    or any("handler" in one.roles for one in (*earlier.steps, *later.steps))
                    else 0.5
                )
                yield Difference("sequence", weight, (later.steps[0].term, later.steps[1].term), later.steps)

    def _one_sided(self, side: int) -> Iterator[Difference]:
        """The steps that depend on a test which only this side has are one difference with it."""
        flow, alone = self.flows[side], self.unmatched(side)
        tests = {step.test for step in alone if step.is_test}
        heads: dict[object, tuple[Step, float]] = {}
        for step in alone:
            chain = [step]
            while (test := flow.conditions.nodes[chain[-1].guard][0]) in tests and flow.tests[test] not in chain:
                chain.append(flow.tests[test])
            head, place = chain[-1], chain[-1].whole if chain[-1].is_test else step
            first, weight = heads.get(place, (head, 0))
            heads[place] = first, max(weight, weight_across(chain, flow, self.flows[1 - side]))
        for head, weight in heads.values():
            term = head.shown
            yield Difference(
                kind_of(head), weight, (None, term) if side else (term, None), (None, head) if side else (head, None)
            )


def _crowd(match: Match) -> int:
    """A value that took the place of its variable may stand in a step several times."""
    return len({tuple(one and one.shape() for one in gap.terms) for gap in match.gaps if gap.weight >= NOTICEABLE})


def _is_overridden(match: Match, flows: tuple[Flow, Flow]) -> bool:
    """Whether it sets what another step sets later, as a default is: one side may leave that out where it is idle."""
    for step, flow in zip(match.steps, flows, strict=True):
        later = flow.steps[flow.steps.index(step) + 1 :] if step.term.kind == "assign" else ()
        target = step.term.parts[0][:2] if later else None
        if any(
            one.term.kind == "assign" and one.term.parts[0][:2] == target and not writes(one) & reads(one)
            for one in later
        ):
            return True
    return False


def _has_first_round_unrolled(match: Match, flows: tuple[Flow, Flow]) -> bool:
    """Whether a count starts at 1, and not at 0 as its twin does, just after the first item was taken."""
    starts = [step.term.parts[1].label if step.term.kind == "assign" else "" for step in match.steps]
    if sorted(starts) != ["0", "1"]:
        return False
    step, flow = match.steps[side := starts.index("1")], flows[side]
    before = flow.steps[: flow.steps.index(step)][-1:]
    return any(term.kind == "index" and term.parts[1].label == "0" for one in before for term in one.term.walk())
