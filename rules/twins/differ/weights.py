"""What a step weighs that only one side has: how surely it changes behaviour, from 0 to 1."""

from collections.abc import Sequence

from clonelint.rules.twins.flows.flow import Flow
from clonelint.rules.twins.flows.idioms import is_constant
from clonelint.rules.twins.flows.steps import Step
from clonelint.rules.twins.flows.variables import assigned, reads, writes

_INCIDENTAL = 0.15
_PERVASIVE = 8  # members of a file
_BY_KIND = {"throw": 0.55, "return": 0.45, "yield": 0.45, "break": 0.4, "default": 0.3}


def weight_of(step: Step, flow: Flow, is_asserted: bool | None = None) -> float:
    term = step.term
    if "handler" in step.roles or ("assert" in step.roles if is_asserted is None else is_asserted):
        return _INCIDENTAL
    if step.is_test:
        is_check = term.kind == "is-a" or (term.kind == "==" and is_constant(term.parts[1], "null"))
        return 0.25 if is_check else 0.6
    if term.kind == "assign" and term.parts[0].kind == "variable":
        return 0.3 if term.parts[0].label in flow.values or "counter" in step.roles else 0.45
    if term.kind in ("assign", "call"):
        return _INCIDENTAL if term.note == "library" else 0.55
    return _BY_KIND.get(term.kind, _INCIDENTAL)


def weight_across(chain: Sequence[Step], flow: Flow, other: Flow) -> float:
    """Of a step that a twin lacks, followed by the tests that lead to it and that the twin lacks too."""
    step, term = chain[0], chain[0].term
    if any(_is_house_style(one, flow, other) or "handler" in one.roles for one in chain):
        return _INCIDENTAL
    if any(one.is_test and one.term.parts[0].label in flow.optional for one in chain if one.term.parts):
        return _INCIDENTAL  # Python's way to have an overload
    if term.kind == "return" and term.parts[0].kind == "self":
        return _INCIDENTAL
    is_restart = assigned(step) and assigned(step) not in reads(step)
    is_default = term.kind == "assign" and (
        "start" in step.roles or (flow.is_constructor and not _is_forgotten(step, other))
    )
    if is_restart or is_default or "helper" in step.roles:
        return min(weight_of(step, flow), 0.35)
    if step.is_test or term.kind in ("return", "break"):  # by itself, it may be an idle check or a short cut
        return min(weight_of(step, flow), 0.45)
    if term.kind == "throw" or (term.kind in ("assign", "call") and not any("'" in name for name in writes(step))):
        return weight_of(step, flow) * 1.2  # it reaches beyond the function's own variables
    return weight_of(step, flow)


def _is_forgotten(step: Step, other: Flow) -> bool:
    """Whether a constructor keeps an argument in a field that the twin's file uses too."""
    target, value = step.term.parts
    return target.label in other.words and any(one.kind == "variable" for one in value.walk())


def _is_house_style(step: Step, flow: Flow, other: Flow) -> bool:
    """Whether it is about something that runs all through its file, and that the twin's file does without."""
    term = step.term
    subject = term if term.kind == "call" or not term.parts else term.parts[0]
    is_named = subject.kind in ("field", "call")
    return is_named and subject.label not in other.words and flow.words.get(subject.label, 0) >= _PERVASIVE


def kind_of(step: Step) -> str:
    if step.is_test:
        return "loop" if "counter" in step.roles else "branch"
    if step.term.kind == "assign":
        return "assignment"
    return step.term.kind if step.term.kind in (*_BY_KIND, "call") else "expression"
