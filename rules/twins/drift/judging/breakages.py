"""Breakages: edits after which a function can't run, whatever its twin does."""

from clonelint.models.code import nodes as n
from clonelint.models.code.tree import Node
from clonelint.rules.twins import costs
from clonelint.rules.twins.diff.difference import Difference, in_order
from clonelint.rules.twins.diff.faults import faults
from clonelint.rules.twins.drift.history import Version
from clonelint.rules.twins.drift.judging.verdict import Verdict


def of_breakage(edit: Version, twin: n.Form) -> Verdict | None:
    """The member must be known."""
    assert edit.old and edit.new
    if unset := _left_unset(edit.old, edit.new) or _read_too_early(edit.old, edit.new):
        shown = Difference("variable", costs.SLIP, in_order(edit.side, unset, None))
        return Verdict("drift", edit.side, shown, f"unset {unset.name}", breaks=True)
    if found := list(faults(edit.new, edit.history.now.program.names, edit.side, twin)):
        known = {one.explanation for one in faults(edit.old, edit.history.then.program.names, edit.side, twin)}
        if fault := next((one for one in found if one.explanation not in known), None):
            return Verdict("drift", edit.side, fault, fault.explanation, breaks=True)
    return None


def _left_unset(old: n.Form, new: n.Form) -> n.Field | None:
    """A name that was a local variable's, and that now refers to nothing."""
    parameters = {one.variable.name for one in old.all(n.Parameter)}
    variables = {one.name.partition("'")[0] for one in old.all(n.Variable)} - parameters
    return next((one for one in new.all(n.Field) if not (one.owner or one.target) and one.name in variables), None)


def _read_too_early(old: n.Form, new: n.Form) -> n.Variable | None:
    """A variable that was set before its first use, and is now set only after it."""
    assigned = [
        {one.target.name for one in form.all(n.Assign) if isinstance(one.target, n.Variable)} for form in (old, new)
    ]
    suspects = (assigned[0] & assigned[1]) - {one.name for one in _early_reads(old, set())}
    return next((one for one in _early_reads(new, set()) if one.name in suspects), None)


def _early_reads(node: Node, bound: set[str]) -> list[n.Variable]:
    """The uses of variables that nothing before them binds. It adds to `bound`."""
    match node:
        case n.Variable(name):
            return [] if name in bound or node.is_shared else [node]
        case n.Assign(n.Variable() | n.Collection() as target, value) | n.ForEach(_, target, value):
            found = _early_reads(value, bound)
            bound.update(one.name for one in target.all(n.Variable))
            return found + [one for part in node.children()[2:] for one in _early_reads(part, bound)]
        case n.Parameter() | n.Catch() | n.Unknown():
            bound.update(one.name for one in node.all(n.Variable))
            return []
    return [one for part in node.children() for one in _early_reads(part, bound)]
