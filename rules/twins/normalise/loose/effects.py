"""What a step reads and what it changes."""

from clonelint.models.code import nodes as n
from clonelint.models.code.operations import OPERATIONS
from clonelint.models.code.tree import Node
from clonelint.rules.twins.normalise.loose.steps import Step

_ANY = "*"  # among what a step writes: whatever a call may change
_CONSUMING = ("read", "next", "remove")


def assigned(step: Step) -> str:
    """The variable that it gives a value, if any."""
    node = step.node
    return node.target.name if isinstance(node, n.Assign) and isinstance(node.target, n.Variable) else ""


def inputs(step: Step) -> list[Node]:
    """All the nodes that it evaluates."""
    node = step.node
    if isinstance(node, n.Assign) and not step.is_test:
        return [inner for part in (*node.target.children(), node.value) for inner in part.walk()]
    return node.walk()


def reads(step: Step) -> set[str]:
    return {node.name for node in inputs(step) if type(node) is n.Variable or type(node) is n.Field}


def is_mutation(node: Node) -> bool:
    return isinstance(node, n.Builtin) and OPERATIONS[node.operation] == "mutates"


def is_command(step: Step) -> bool:
    """Whether it is a call that is made for its effect."""
    return not step.is_test and (isinstance(step.node, n.Call) or is_mutation(step.node))


def acts(node: Node) -> bool:
    """Whether it may do more than give a value."""
    if isinstance(node, n.Builtin):
        return OPERATIONS[node.operation] in ("mutates", "draws")
    return isinstance(node, n.Unknown | n.Yield) or (isinstance(node, n.Call) and not node.is_getter)


def receiver(node: Node) -> Node | None:
    """What an assignment or a call is done to."""
    match node:
        case n.Assign(found) | n.Call(found) | n.Builtin(_, (found, *_)):
            while isinstance(found, n.Index | n.Slice):
                found = found.whole
            return found
    return None


def consumed(step: Step) -> str:
    """The stream or queue that it takes a variable's value from, so that the next call gives another."""
    value = step.node.value if isinstance(step.node, n.Assign) and assigned(step) else None
    if value and (is_mutation(value) or (isinstance(value, n.Call) and value.name.startswith(_CONSUMING))):
        return _name(receiver(value))
    return ""


def writes(step: Step) -> set[str]:
    """The variable or field that it sets, or that holds what it changes."""
    if source := consumed(step):
        return {assigned(step), source}
    is_change = is_command(step) or (isinstance(step.node, n.Assign) and not step.is_test)
    return {_name(receiver(step.node))} if is_change else set()


def _name(holder: Node | None) -> str:
    return holder.name if isinstance(holder, n.Variable | n.Field) else _ANY


def bear_on_each_other(one: Step, other: Step) -> bool:
    ours, theirs = writes(one), writes(other)
    return bool(ours & (theirs | reads(other)) or theirs & reads(one))
