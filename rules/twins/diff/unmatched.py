"""What a step weighs that only one side has."""

from collections.abc import Sequence

from clonelint.models.code import nodes as n
from clonelint.rules.twins import costs
from clonelint.rules.twins.diff.difference import Kind
from clonelint.rules.twins.normalise.loose.effects import assigned, is_command, reads, receiver, writes
from clonelint.rules.twins.normalise.loose.flow import Flow
from clonelint.rules.twins.normalise.loose.idioms import is_operation
from clonelint.rules.twins.normalise.loose.steps import Step

_PERVASIVE = 8  # members of a file
_KINDS: dict[type, tuple[Kind, float]] = {
    n.Throw: ("throw", costs.EFFECT),
    n.Return: ("return", costs.LOCAL_EFFECT),
    n.Yield: ("yield", costs.LOCAL_EFFECT),
    n.Jump: ("break", costs.BREAK),
    n.Default: ("default", costs.TEMPORARY),
    n.Assign: ("assignment", costs.EFFECT),
    n.Call: ("call", costs.EFFECT),
    n.Builtin: ("call", costs.EFFECT),
}
_OTHER: tuple[Kind, float] = "expression", costs.INCIDENTAL


def kind_of(step: Step) -> Kind:
    if "counter" in step.roles:
        return "loop"
    if step.is_test:
        return "branch"
    return _KINDS.get(type(step.node), _OTHER)[0]


def own_weight(step: Step, flow: Flow) -> float:
    """By its code alone, wherever it stands."""
    match step.node:
        case n.IsInstance() | n.Compare("==", _, n.Literal(None)) if step.is_test:
            return costs.TYPE_CHECK
        case _ if step.is_test:
            return costs.TEST
        case n.Assign(n.Variable(name)):
            return costs.TEMPORARY if name in flow.values or "counter" in step.roles else costs.LOCAL_EFFECT
        case n.Call(is_library=True):
            return costs.INCIDENTAL
    return _KINDS.get(type(step.node), _OTHER)[1]


def weight_across(chain: Sequence[Step], flow: Flow, other: Flow) -> float:
    """Of a step that a twin lacks, followed by the tests that lead to it and that the twin lacks too."""
    step, node = chain[0], chain[0].node
    is_fluent = isinstance(node, n.Return) and isinstance(node.value, n.This)
    if is_fluent or "assert" in step.roles or any(_is_incidental(one, flow, other) for one in chain):
        return costs.INCIDENTAL
    weight = own_weight(step, flow)
    if _is_fresh_start(step, flow, other) or "helper" in step.roles:
        return min(weight, costs.FRESH_START)
    if any(stands_for_overload(one, flow, other) for one in chain):
        return costs.TYPE_CHECK
    if "counter" in step.roles:  # a loop counts for what it does
        return costs.TEMPORARY
    if step.is_test:  # by itself, it may be an idle check or a short cut
        return min(weight, costs.LOCAL_EFFECT)
    is_change = is_command(step) or isinstance(node, n.Assign)
    is_outward = isinstance(node, n.Throw) or (is_change and not any("'" in name for name in writes(step)))
    return weight * costs.OUTWARD if is_outward else weight


def stands_for_overload(test: Step, flow: Flow, other: Flow) -> bool:
    """Whether it asks for a parameter's class, where the twin never has to."""
    match test.node:
        case n.IsInstance(n.Variable(name) | n.Index(n.Variable(name))) if name in flow.parameters:
            twins = other.function.parameters[flow.parameters.index(name) :][:1]
            takes_all = any(one.variable.type.name == "Object" for one in twins)
            return not takes_all and not any(isinstance(one, n.IsInstance) for one in other.nodes)
    return False


def _is_incidental(step: Step, flow: Flow, other: Flow) -> bool:
    """Whether it handles an error, stands for an overload, or is about what runs all through its file alone."""
    subject = step.node if isinstance(step.node, n.Call) else next(iter(step.node.children()), None)
    if step.is_test and isinstance(subject, n.Variable) and subject.name in flow.optional:
        return True
    if step.is_test and _fills_lazily(step, flow, other):
        return True
    is_named = isinstance(subject, n.Field | n.Call)
    name = subject.name if is_named and isinstance(subject, n.Field | n.Call) else ""
    return "handler" in step.roles or (not other.knows(name) and flow.vocabulary.get(name, 0) >= _PERVASIVE)


def _fills_lazily(test: Step, flow: Flow, other: Flow) -> bool:
    """Whether it asks if a field is still empty, so as to set it, where the twin just reads that field."""
    match test.node:
        case n.IsEmpty(n.Field(None, name)) | n.Compare(
            "==", n.Field(None, name) | n.Length(n.Field(None, name)), n.Literal(None | 0)
        ):
            is_set = any(name in writes(one) for one in flow.governed[test.test])
            return is_set and name in other.names and not any(name in writes(one) for one in other.steps)
    return False


def _is_fresh_start(step: Step, flow: Flow, other: Flow) -> bool:
    """Whether it gives a first value, which the other language may give by default."""
    if not isinstance(node := step.node, n.Assign):
        return False
    if "start" in step.roles or (assigned(step) and assigned(step) not in reads(step)):
        return True
    if isinstance(node.target, n.Index) and n.is_literal(node.value, 0, False) and step.loops:
        return any(is_operation(one, "filled") for one in flow.nodes)
    field = receiver(node)
    is_forgotten = isinstance(field, n.Field) and other.knows(field.name) and bool(node.value.all(n.Variable))
    return flow.function.is_constructor and not is_forgotten
