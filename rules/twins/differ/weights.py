"""What a step weighs that only one side has: how surely it changes behaviour, from 0 to 1."""

from clonelint.rules.twins.flows.flow import Flow
from clonelint.rules.twins.flows.idioms import is_constant
from clonelint.rules.twins.flows.steps import Step

_INCIDENTAL = 0.15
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


def kind_of(step: Step) -> str:
    if step.is_test:
        return "loop" if "counter" in step.roles else "branch"
    if step.term.kind == "assign":
        return "assignment"
    return step.term.kind if step.term.kind in (*_BY_KIND, "call") else "expression"
