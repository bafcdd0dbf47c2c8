"""Tests against a string or a constant of which the other side has no trace.

No other way of writing explains a new one, so it shows however many ported edits have piled up on both sides.
"""

from collections.abc import Iterator, Sequence

from clonelint.rules.twins.differ.differences import Diff, Difference
from clonelint.rules.twins.flows.flow import Flow
from clonelint.rules.twins.flows.steps import Step
from clonelint.rules.twins.judging.outcomes import Effect

_WEIGHT = 0.6
_LEAST_AGREEMENT = 0.3  # below it, one side likely hands its work to another function


def lone_cases(was: Diff, now: Diff, edits: Sequence[Diff]) -> Iterator[Effect]:
    """Those that one side gained, and those that one side keeps and the other dropped."""
    for at in (0, 1) if now.agreement >= _LEAST_AGREEMENT else ():
        own, theirs, theirs_now = _traces(was.flows[at]), _traces(was.flows[1 - at]), _traces(now.flows[1 - at])
        for step in now.flows[at].steps:
            if not (case := _case(step)) or case in theirs_now or (case in own and case not in theirs):
                continue
            match = now.twins[at].get(step)
            if match and case not in own and _is_edited(match.steps[1 - at], edits[1 - at]):
                continue  # both gained it, under two names
            terms, steps = ((None, step.shown), (None, step)) if at else ((step.shown, None), (step, None))
            yield Effect("drift", 1 - at if case in own else at, Difference("branch", _WEIGHT, terms, steps))


def _case(step: Step) -> str:
    if not step.is_test or step.term.kind != "==" or step.roles & {"assert", "handler"}:
        return ""
    case = step.term.parts[1]
    is_telling = (case.kind == "string" and case.label.isalnum() and not case.note) or case.note == "outside"
    return case.label.lower() * is_telling


def _traces(flow: Flow) -> set[str]:
    return {word for step in flow.steps for term in step.term.walk() for word in (term.label.lower(), term.note)}


def _is_edited(step: Step, edit: Diff) -> bool:
    match = edit.twins[1].get(step)
    return not match or bool(match.gaps)
