"""What an edit did to a pair of twins: brought them closer, set them apart, or neither for all that can be told.

Each of its parts is judged by itself. But code that was written anew, or after the twin's model, seldom matches step
for step. In such an edit only the clearest parts count as drift.
"""

from collections.abc import Callable, Sequence

from clonelint.rules.twins.differ.differences import Diff
from clonelint.rules.twins.differ.gaps import NOTICEABLE, SHARP
from clonelint.rules.twins.flows.flow import Flow
from clonelint.rules.twins.flows.steps import Step
from clonelint.rules.twins.judging.cases import lone_cases
from clonelint.rules.twins.judging.edit import CLOSE, Edit, words
from clonelint.rules.twins.judging.outcomes import Effect, worst

_FAITHFUL = 0.8  # the agreement of twins in which the same edit would match step for step
_LEAST_REWRITTEN = 3  # steps, both before and after


def effects(before: Sequence[Flow], after: Sequence[Flow]) -> list[Effect]:
    """A side that wasn't edited has the very same flow in both. Raises TooLargeError."""
    diffs = [None if old is new else Diff(old, new, is_edit=True) for old, new in zip(before, after, strict=True)]
    # An assert or a log line on one side is no port, and must not blur the judgement of the other side's edit.
    is_aside = [bool(diff and _is_aside(diff)) for diff in diffs]
    if all(diffs) and is_aside.count(True) == 1:
        found = effects([after[at] if is_aside[at] else before[at] for at in (0, 1)], after)
        if worst(found) == "drift":
            return found
    was, now = Diff(before[0], before[1]), Diff(after[0], after[1])
    sides = [_of_side(Edit(at, diff, diffs[1 - at], was, now)) if diff else [] for at, diff in enumerate(diffs)]
    found = [*sides[0], *sides[1]]
    has_own = [
        diff and (worst(own) == "drift" or any(step not in now.twins[at] for step in diff.unmatched(1)))
        for at, (diff, own) in enumerate(zip(diffs, sides, strict=True))
    ]
    # Where each side did something that has no match in the other, that may well be one thing written in two ways.
    if all(has_own) or (all(diffs) and now.agreement < _FAITHFUL):
        found = _only(found, lambda one: _is_sharp(one) or (_is_clear_break(one) and was.agreement >= CLOSE))
        found += lone_cases(was, now, list(filter(None, diffs)))
    may_answer = [own and diff and not _only_drops(diff) for own, diff in zip(has_own, diffs, strict=True)]
    return [one._replace(excused=None) if may_answer[1 - one.side] else one for one in found]


def _only_drops(edit: Diff) -> bool:
    return not edit.unmatched(1) and not any(match.gaps for match in edit.matches)


def _is_aside(edit: Diff) -> bool:
    """Not if code moved into a helper, which may do more for its other callers."""
    alone = (step for at in (0, 1) for step in edit.unmatched(at))
    is_kept = all(("helper" in old.roles) == ("helper" in new.roles) for (old, new), *_ in edit.matches)
    return is_kept and all(one.is_one_sided for one in edit.differences) and all("assert" in s.roles for s in alone)


def _of_side(edit: Edit) -> list[Effect]:
    found = list(edit.effects())
    if _is_rewrite(edit.diff):
        return _only(found, lambda one: _is_slip(one, edit))
    if _is_catching_up(edit, sum(one.outcome == "drift" for one in found)):
        return _only(found, lambda one: one.breaks or _is_slip(one, edit))
    return found


def _only(found: list[Effect], counts: Callable[[Effect], bool]) -> list[Effect]:
    return [
        one if one.outcome != "drift" or counts(one) else Effect("unreviewed", one.side, excused=one.difference)
        for one in found
    ]


def _is_sharp(effect: Effect) -> bool:
    return bool(effect.difference and all(effect.difference.terms) and effect.difference.weight >= SHARP)


def _is_clear_break(effect: Effect) -> bool:
    return bool(effect.breaks and effect.difference and effect.difference.weight >= 0.5)


def _is_slip(effect: Effect, edit: Edit) -> bool:
    """Whether it is all that keeps a step from being its twin."""
    step = effect.difference.steps[edit.side] if effect.difference else None
    match = edit.now.twins[edit.side].get(step) if step else None
    is_lone = match and len(match.gaps) == 1 and match.gaps[0].kind != "variable"
    return bool(is_lone and _is_sharp(effect) and edit.now.agreement >= CLOSE)


def _is_catching_up(edit: Edit, drifts: int) -> bool:
    """Whether it takes over more from the twin than it adds of its own, in steps or in words."""
    if not edit.twins_diff and _shared(edit.now) - _shared(edit.was) >= max(1, drifts / 2):
        return True
    fresh = words(edit.diff.flows[1].steps) - words(edit.diff.flows[0].steps)
    return 2 * len(fresh & words(edit.now.flows[1 - edit.side].steps)) > len(fresh)


def _shared(diff: Diff) -> float:
    return sum(1 / (1 + sum(gap.weight >= NOTICEABLE for gap in match.gaps)) for match in diff.matches)


def _is_rewrite(diff: Diff) -> bool:
    """Whether it swaps one way of working for another, and does nothing new that a caller could see."""
    touched = [{*diff.unmatched(at), *(match.steps[at] for match in diff.matches if match.gaps)} for at in (0, 1)]
    if min(map(len, touched)) < _LEAST_REWRITTEN or not all(map(diff.unmatched, (0, 1))):
        return False
    old, new = ({_outward(step) for step in flow.steps} for flow in diff.flows)
    return new <= old | {""}


def _outward(step: Step) -> str:
    """What it does that a caller could see, if anything."""
    term = step.term
    if term.kind == "throw" and "handler" not in step.roles:
        return "throw"
    return term.parts[0].label if term.kind == "assign" and term.parts[0].kind == "field" else ""
