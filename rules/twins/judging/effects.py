"""What an edit did to a pair of twins: brought them closer, set them apart, or neither for all that can be told."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple, TypeVar

from clonelint.models.twins.form import Term
from clonelint.rules.twins.differ.differences import NOTICEABLE, SHARP, Diff, Difference
from clonelint.rules.twins.differ.terms import BOUNDING
from clonelint.rules.twins.differ.weights import kind_of, weight_of
from clonelint.rules.twins.flows.flow import Flow
from clonelint.rules.twins.flows.steps import Step

T = TypeVar("T")
Outcome = Literal["harmless", "unreviewed", "drift"]

_OUTCOMES: tuple[Outcome, ...] = ("harmless", "unreviewed", "drift")
_LOGIC = 0.4  # the least weight of a step that a twin would need too
_CLOSE = 0.6  # the agreement of twins in which a step without a match is one that the other lacks
_WORDED = (
    "name",
    "throw",
    "value",
    "text",
    "collection",
)  # kinds that weigh little between languages, and much within one


class Effect(NamedTuple):
    """Of one part of an edit."""

    outcome: Outcome
    side: int = 0  # that was edited
    difference: Difference | None = None  # between the twins as they are now
    cause: str = ""  # the same for the same edit in another function
    breaks: bool = False  # whether it changes what the twins shared


HARMLESS, UNREVIEWED, DRIFT = map(Effect, _OUTCOMES)


def worst(effects: Iterable[Effect]) -> Outcome:
    return max((effect.outcome for effect in effects), key=_OUTCOMES.index, default=_OUTCOMES[0])


def effects(before: Sequence[Flow], after: Sequence[Flow]) -> list[Effect]:
    """A side that wasn't edited has the very same flow in both. Raises TooLargeError."""
    was, now = Diff(before[0], before[1]), Diff(after[0], after[1])
    edits = [None if old is new else Diff(old, new, is_edit=True) for old, new in zip(before, after, strict=True)]
    sides = [_Edit(at, edit, edits[1 - at], was, now).effects() if edit else [] for at, edit in enumerate(edits)]
    if all(worst(own) != "harmless" for own in sides):
        # Each did something that has no match in the other, which may well be one thing written in two ways.
        return [one if one.outcome != "drift" or _is_sharp(one) else UNREVIEWED for own in sides for one in own]
    return [*sides[0], *sides[1]]


def _is_sharp(effect: Effect) -> bool:
    return bool(effect.difference and all(effect.difference.terms) and effect.difference.weight >= SHARP)


class _Edit:
    """One side's, held against how the twins differed before it and how they differ now."""

    def __init__(self, side: int, edit: Diff, twins_edit: Diff | None, was: Diff, now: Diff) -> None:
        self._side, self._edit, self._twins_edit, self._was, self._now = side, edit, twins_edit, was, now

    def effects(self) -> list[Effect]:
        found = list(self._each())
        if self._is_rewrite():
            return [one if one.outcome != "drift" or self._is_slip(one) else UNREVIEWED for one in found]
        if self._is_catching_up(sum(one.outcome == "drift" for one in found)):
            is_kept = [one.outcome != "drift" or one.breaks or self._is_slip(one) for one in found]
            return [one if kept else UNREVIEWED for one, kept in zip(found, is_kept, strict=True)]
        return found

    def _each(self) -> Iterator[Effect]:
        edit = self._edit
        yield from map(
            self._change, (one for one in edit.differences if not one.is_one_sided and one.kind != "condition")
        )
        yield from map(self._change, edit.clashes)
        yield from map(self._addition, edit.unmatched(1))
        yield from map(self._removal, edit.unmatched(0))

    def _is_slip(self, effect: Effect) -> bool:
        """Whether it is all that keeps a step from being its twin."""
        step = effect.difference and effect.difference.steps[self._side]
        match = self._now.twins[self._side].get(step) if step else None
        is_lone = match and len(match.gaps) == 1 and match.gaps[0].kind != "variable"
        return bool(is_lone and _is_sharp(effect) and self._now.agreement >= _CLOSE)

    def _is_catching_up(self, drifts: int) -> bool:
        """Whether it takes over more from the twin than it adds of its own, in steps or in words."""

        def shared(diff: Diff) -> float:
            return sum(1 / (1 + sum(gap.weight >= NOTICEABLE for gap in match.gaps)) for match in diff.matches)

        if not self._twins_edit and shared(self._now) - shared(self._was) >= max(1, drifts):
            return True
        old, new = map(_words, self._edit.flows)
        return 2 * len((new - old) & _words(self._now.flows[1 - self._side])) > len(new - old)

    def _is_rewrite(self) -> bool:
        """Whether it swaps one way of working for another, and does nothing new that a caller could see."""
        edit = self._edit
        touched = [{*edit.unmatched(at), *(match.steps[at] for match in edit.matches if match.gaps)} for at in (0, 1)]
        if min(map(len, touched)) < 3 or not all(map(edit.unmatched, (0, 1))):
            return False
        old, new = ({_outward(step) for step in flow.steps} for flow in edit.flows)
        return new <= old | {""}

    def _addition(self, step: Step) -> Effect:
        now, side = self._now, self._side
        if match := now.twins[side].get(step):
            for one in now.differences:
                if (one.steps == match.steps or one.terms[side] == step.shown) and one.weight >= SHARP:
                    return self._drift(one, None, step.term)
            return UNREVIEWED if match.gaps or step in now.misguarded | now.disordered else HARMLESS
        if _logic(step, self._edit.flows[1], is_new=True) < _LOGIC:
            return UNREVIEWED
        shown = next((one for one in now.differences if one.steps[side] is step), None)
        return self._drift(shown or self._own(kind_of(step), step, step.shown, _LOGIC / 2), None, step.term)

    def _removal(self, step: Step) -> Effect:
        if not (match := self._was.twins[self._side].get(step)):
            return HARMLESS if self._was.agreement >= _CLOSE else UNREVIEWED
        twin = match.steps[1 - self._side]
        if self._twins_edit:
            if not (kept := self._twins_edit.twins[0].get(twin)):
                return HARMLESS
            twin = kept.steps[1]
        is_replaced = twin in self._now.twins[1 - self._side]
        was_loose = sum(gap.weight >= NOTICEABLE for gap in match.gaps) > 1
        if is_replaced or was_loose or _logic(step, self._edit.flows[0], is_new=False) < _LOGIC:
            return UNREVIEWED
        lost = Difference(kind_of(twin), _LOGIC, self._placed(None, twin.shown), self._placed(None, twin))
        return self._drift(lost, step.term, None)

    def _change(self, change: Difference) -> Effect:
        (a, b), (old, new), kind = change.terms, change.steps, change.kind
        assert old and new
        was_shared, is_shared = self._shares(self._was, old, a, kind), self._shares(self._now, new, b, kind)
        if is_shared and (not was_shared or self._twins_edit):
            return HARMLESS
        if was_shared and not is_shared:
            match = self._was.twins[self._side].get(old)
            was_close = not match or all(gap.weight < NOTICEABLE for gap in match.gaps)
            is_drift = kind in _WORDED or change.weight >= (NOTICEABLE if was_close else _LOGIC)
        elif was_shared:  # to the comparison across languages, both ways are the twin's
            is_drift = change.weight >= (0.5 if kind in ("condition", "sequence") else SHARP)
        elif not b or _is_in_library(new, b):
            is_drift = False
        else:
            is_passed_on = (
                kind == "argument" and not a and b.kind not in ("string", "constant") and new.term.kind != "throw"
            )
            is_drift = is_passed_on or change.weight >= (0.5 if kind == "value" else SHARP)
        if not is_drift or ("assert" in old.roles & new.roles and change.weight < SHARP):
            return UNREVIEWED
        shown = [
            one
            for one in (*self._now.differences, *self._now.clashes)
            if one.steps[self._side] is new or one.terms[self._side] == new.shown
        ]
        shown = sorted((one for one in shown if not one.is_one_sided), key=lambda one: (one.kind != kind, -one.weight))
        return self._drift([*shown, self._own(kind, new, b or new.shown, _LOGIC)][0], a, b)._replace(breaks=was_shared)

    def _shares(self, diff: Diff, step: Step, term: Term | None, kind: str) -> bool:
        """Whether the twin has this part of the step too. Without a term: whether it has no more than the step."""
        match = diff.twins[self._side].get(step)
        if kind in ("condition", "sequence"):
            return bool(match) and step not in (diff.misguarded if kind == "condition" else diff.disordered)
        if step in diff.reversed:
            return False
        if not term:
            return bool(match and all(gap.terms[self._side] and gap.kind != "expression" for gap in match.gaps))
        if match and (kind in ("name", "throw", "collection") or term.kind == "string"):
            has_it = any(inner.label == term.label for inner in match.steps[1 - self._side].term.walk())
            return has_it and (term.kind != "string" or diff.agrees(self._side, step, term))
        return diff.agrees(self._side, step, term)

    def _own(self, kind: str, step: Step, term: Term, weight: float) -> Difference:
        match = self._now.twins[self._side].get(step)
        twin = match.steps[1 - self._side] if match else None
        return Difference(kind, weight, self._placed(term, twin.shown if twin else None), self._placed(step, twin))

    def _placed(self, own: T, twins: T) -> tuple[T, T]:
        return (twins, own) if self._side else (own, twins)

    def _drift(self, difference: Difference, old: Term | None, new: Term | None) -> Effect:
        return Effect("drift", self._side, difference, f"{_outline(old)} to {_outline(new)}")


def _outline(term: Term | None) -> str:
    """Without the names of variables, and the wording of messages."""
    inner = term.walk() if term else ()
    return " ".join(one.kind + one.label * (one.kind not in ("variable", "string") or one is term) for one in inner)


def _words(flow: Flow) -> set[str]:
    terms = (term for step in flow.steps for term in step.term.walk())
    return {term.label for term in terms if term.kind in ("field", "call") and term.note != "library"}


def _logic(step: Step, flow: Flow, is_new: bool) -> float:
    """How surely a twin would need this step too. A test counts for as much as what depends on it."""
    if not step.is_test or "handler" in step.roles:
        return weight_of(step, flow)
    if "assert" in step.roles:  # Java leaves them switched off, so to drop one changes little
        return weight_of(step, flow, is_asserted=False) * is_new
    governed = (one for one in flow.steps if not one.is_test and step.test in flow.conditions.tests(one.guard))
    return max((max(weight_of(one, flow), _LOGIC * (one.term.kind == "assign")) for one in governed), default=0)


def _outward(step: Step) -> str:
    """What it does that a caller could see, if anything."""
    term = step.term
    if term.kind == "throw" and "handler" not in step.roles:
        return "throw"
    return term.parts[0].label if term.kind == "assign" and term.parts[0].kind == "field" else ""


def _is_in_library(step: Step, term: Term) -> bool:
    """Whether it is a setting for the language's own library, such as a buffer's size or a file's mode."""
    calls = (
        one for one in step.term.walk() if (one.kind, one.note) == ("call", "library") and one.label not in BOUNDING
    )
    return any(
        part is term or (part.kind == "keyword" and part.parts[0] is term) for call in calls for part in call.parts
    )
