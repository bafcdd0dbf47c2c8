"""The parts of one side's edit, each held against how the twins differed before it and how they differ now."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import TypeVar

from clonelint.models.twins.form import Term
from clonelint.rules.twins.differ.differences import Diff, Difference
from clonelint.rules.twins.differ.gaps import BOUNDING, LITERALS, NOTICEABLE, SHARP, are_light
from clonelint.rules.twins.differ.matching import Match
from clonelint.rules.twins.differ.weights import kind_of, weight_of
from clonelint.rules.twins.flows.flow import Flow
from clonelint.rules.twins.flows.idioms import FALSY, is_constant, is_number, key
from clonelint.rules.twins.flows.steps import Step
from clonelint.rules.twins.judging.outcomes import HARMLESS, UNREVIEWED, Effect, cause

T = TypeVar("T")

CLOSE = 0.6  # the agreement of twins in which a step without a match is one that the other lacks
_LOGIC = 0.4  # the least weight of a step that a twin would need too
_WORDED = ("name", "throw", "value", "text", "collection")  # these weigh little between languages, and much within one
_PLACED = ("condition", "sequence")  # and these are about when a step runs


@dataclass
class Edit:
    side: int
    diff: Diff  # of this side before and after
    twins_diff: Diff | None  # and of the other, if that was edited too
    was: Diff  # of the twins
    now: Diff

    def effects(self) -> Iterator[Effect]:
        diff = self.diff
        changes = [one for one in diff.differences if not one.is_one_sided and one.kind != "condition"]
        yield from map(self._change, (*changes, *diff.clashes))
        yield from filter(None, (self._respelling(*match.steps) for match in diff.matches if not match.gaps))
        yield from map(self._addition, diff.unmatched(1))
        yield from map(self._removal, diff.unmatched(0))

    def _addition(self, step: Step) -> Effect:
        now, shown = self.now, self._shown(step)
        if (match := now.twins[self.side].get(step)) and not self._is_borrowed(match):
            if sharp := [one for one in shown if one.weight >= SHARP and one.kind != "variable"]:
                return self._drift(sharp[0], None, step.term)
            return UNREVIEWED if match.gaps or step in now.misguarded or step in now.disordered else HARMLESS
        if _logic(step, self.diff.flows[1], is_new=True) < _LOGIC:
            return UNREVIEWED
        shown = [one for one in shown if not match or one.weight >= SHARP]  # a borrowed match explains nothing
        return self._drift([*shown, self._lone(step, _LOGIC / 2)][0], None, step.term)

    def _is_borrowed(self, match: Match) -> bool:
        """Whether a new step is only somewhat like its match, which stood for another step that is still there."""
        twin: Step | None = match.steps[1 - self.side]
        if self.twins_diff:
            twin = kept.steps[0] if (kept := self.twins_diff.twins[1].get(match.steps[1 - self.side])) else None
        former = self.was.twins[1 - self.side].get(twin) if twin else None
        return bool(former and not are_light(match.gaps) and former.steps[self.side] in self.diff.twins[0])

    def _removal(self, step: Step) -> Effect:
        twin = self._former_twin(step)
        if not twin:
            return HARMLESS if self.was.agreement >= CLOSE else UNREVIEWED
        if self.twins_diff:
            if not (kept := self.twins_diff.twins[0].get(twin)):
                return HARMLESS
            twin = kept.steps[1]
        heir = self.now.twins[1 - self.side].get(twin)
        is_replaced = heir and not _is_untouched(heir.steps[self.side], self.diff)
        # Where both sides dropped a repeat of a test, the twin's flow may have held it just once.
        is_repeat = heir and are_light(heir.gaps) and step.is_test and self.twins_diff
        is_kept = is_replaced or is_repeat or _is_implied(step, self.diff)
        if is_kept or _logic(step, self.diff.flows[0], is_new=False) < _LOGIC:
            return UNREVIEWED
        lost = Difference(kind_of(twin), _LOGIC, self._placed(None, twin.shown), self._placed(None, twin))
        return self._drift(lost, step.term, None)

    def _former_twin(self, step: Step) -> Step | None:
        """Its match, or else a step of the twin that calls or sets what only it did."""
        match, subject = self.was.twins[self.side].get(step), _subject(step)
        if match and (
            sum(gap.weight >= NOTICEABLE for gap in match.gaps) <= 1
            or step.term[:2] == match.steps[1 - self.side].term[:2]
        ):
            return match.steps[1 - self.side]
        if not subject or subject in words(self.diff.flows[1].steps):
            return None
        return next((one for one in self.was.flows[1 - self.side].steps if subject in words([one])), None)

    def _change(self, change: Difference) -> Effect:
        (a, b), (old, new), kind = change.terms, change.steps, change.kind
        assert old and new
        was_shared, is_shared = self._shares(self.was, old, a, kind), self._shares(self.now, new, b, kind)
        if is_shared and self._is_followed(new):
            return HARMLESS
        left = self._distance(self.now, new)
        if is_shared and (
            not was_shared if kind in _PLACED else self._distance(self.was, old) - left >= change.weight / 2
        ):
            return HARMLESS
        if is_shared and (not was_shared or self.twins_diff) and left < NOTICEABLE:
            return UNREVIEWED
        if not self._matters(change, was_shared, is_shared):
            return UNREVIEWED
        shown = sorted((one for one in self._shown(new) if not one.is_one_sided), key=lambda one: one.kind != kind)
        return self._drift([*shown, self._own(kind, new, b or new.shown)][0], a, b)._replace(breaks=was_shared)

    def _matters(self, change: Difference, was_shared: bool, is_shared: bool) -> bool:
        (a, b), (old, new), kind, weight = change.terms, change.steps, change.kind, change.weight
        assert old and new
        if "assert" in old.roles & new.roles:
            return weight >= SHARP
        if was_shared and not is_shared:
            match = self.was.twins[self.side].get(old)
            if (match and not are_light(match.gaps)) or self.was.agreement < CLOSE:
                return kind in _WORDED or weight >= _LOGIC
            return kind in _WORDED or weight >= NOTICEABLE or bool(b and b.kind == "variable" and kind != "variable")
        if kind in _PLACED:
            return weight >= (0.45 if was_shared else 0.55)
        if not b or _is_library_setting(new, b):
            return False
        is_passed_on = kind == "argument" and not a and b.kind not in LITERALS and new.term.kind != "throw"
        return is_passed_on or weight >= (0.5 if kind == "value" and not was_shared else SHARP)

    def _respelling(self, old: Step, new: Step) -> Effect | None:
        """What may be the same in one language, as `is` and `==` or `a + b` and `b + a`, may not be so to the twin."""
        was = self.was.twins[self.side].get(old)
        spellings = [(step.term.note, [key(inner.label) for inner in step.term.walk()]) for step in (old, new)]
        if not was or was.gaps or self.twins_diff or spellings[0] == spellings[1]:
            return None
        heavy = [one for one in self._shown(new) if one.weight >= 0.6 and one.kind in ("order", "operator")]
        return self._drift(heavy[0], old.term, new.term) if heavy else None

    def _is_followed(self, step: Step) -> bool:
        """Whether the other side's step was edited too."""
        match = self.now.twins[self.side].get(step)
        return bool(self.twins_diff and match and not _is_untouched(match.steps[1 - self.side], self.twins_diff))

    def _distance(self, diff: Diff, step: Step) -> float:
        match = diff.twins[self.side].get(step)
        return sum(gap.weight for gap in match.gaps) + (step in diff.reversed) if match else math.inf

    def _shares(self, diff: Diff, step: Step, term: Term | None, kind: str) -> bool:
        """Whether the twin has this part of the step too. Without a term: whether it has no more than the step."""
        match = diff.twins[self.side].get(step)
        if kind in _PLACED:
            return bool(match) and step not in (diff.misguarded if kind == "condition" else diff.disordered)
        if step in diff.reversed:
            return False
        if not term:
            return bool(match and all(gap.terms[self.side] and gap.kind != "expression" for gap in match.gaps))
        if match and (kind in ("name", "throw", "collection") or term.kind == "string"):
            has_it = any(inner.label == term.label for inner in match.steps[1 - self.side].term.walk())
            return has_it and (term.kind != "string" or diff.agrees(self.side, step, term))
        return diff.agrees(self.side, step, term)

    def _shown(self, step: Step) -> list[Difference]:
        """How the twins now differ at a step, the weightiest first."""
        return self.now.at(self.side, step)

    def _own(self, kind: str, step: Step, term: Term) -> Difference:
        if not (match := self.now.twins[self.side].get(step)):
            return self._lone(step, _LOGIC)
        return Difference(kind, _LOGIC, self._placed(term, match.steps[1 - self.side].shown), match.steps)

    def _lone(self, step: Step, weight: float) -> Difference:
        return Difference(kind_of(step), weight, self._placed(step.shown, None), self._placed(step, None))

    def _placed(self, own: T, twins: T) -> tuple[T, T]:
        return (twins, own) if self.side else (own, twins)

    def _drift(self, difference: Difference, old: Term | None, new: Term | None) -> Effect:
        return Effect("drift", self.side, difference, cause(old, new))


def words(steps: Iterable[Step]) -> set[str]:
    """The project's own constants, fields and callees that they name."""
    terms = [term for step in steps for term in step.term.walk()]
    constants = {term.note for term in terms if term.kind in LITERALS and term.note}
    return constants | {term.label for term in terms if term.kind in ("field", "call") and term.note != "library"}


def _subject(step: Step) -> str:
    term = step.term.parts[0] if step.term.kind == "assign" else step.term
    return term.label if term.kind in ("field", "call") else ""


def _is_untouched(step: Step, edit: Diff) -> bool:
    match = edit.twins[1].get(step)
    return bool(match and not match.gaps and step not in edit.misguarded and step not in edit.disordered)


def _is_implied(dropped: Step, edit: Diff) -> bool:
    """Whether it is a test for null or emptiness whose fellow on the same value became a bare test."""
    subject = _tested(dropped)
    return bool(subject) and any(
        _tested(old) == subject and new.term.parts[1:] == (FALSY,) for (old, new), *_ in edit.matches
    )


def _tested(step: Step) -> str:
    """The shape of what it holds against null, or against a length of zero."""
    if not step.is_test or step.term.kind != "==":
        return ""
    subject, against = step.term.parts
    if subject.kind == "length":
        return subject.parts[0].shape() * is_number(against, 0)
    return subject.shape() * is_constant(against, "null")


def _logic(step: Step, flow: Flow, is_new: bool) -> float:
    """How surely a twin would need this step too. A test counts for as much as what depends on it."""
    if "handler" in step.roles and step.term.kind == "return":  # an error becomes a result
        return _LOGIC
    if not step.is_test or "handler" in step.roles:
        return weight_of(step, flow)
    if "assert" in step.roles:  # Java leaves them switched off, so to drop one changes little
        return weight_of(step, flow, is_asserted=False) * is_new
    governed = flow.governed[step.test]
    return max((max(weight_of(one, flow), _LOGIC * (one.term.kind == "assign")) for one in governed), default=0)


def _is_library_setting(step: Step, term: Term) -> bool:
    """Such as a buffer's size or a file's mode."""
    calls = [
        one for one in step.term.walk() if (one.kind, one.note) == ("call", "library") and one.label not in BOUNDING
    ]
    given = (part.parts[0] if part.kind == "keyword" else part for call in calls for part in call.parts)
    return term.kind not in ("+", "-", "*", "//") and any(part is term for part in given)
