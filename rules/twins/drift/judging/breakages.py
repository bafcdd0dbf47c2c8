"""Breakages: edits after which a function can't run, whatever its twin does."""

from clonelint.models.code import nodes as n
from clonelint.models.code.tree import Node
from clonelint.rules.index import Place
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
    if _skips_base(edit):
        words = "the base's constructor is no longer called"
        shown = Difference("fault", costs.SLIP, in_order(edit.side, edit.new, None), explanation=words)
        return Verdict("drift", edit.side, shown, words, breaks=True)
    if found := list(faults(edit.new, edit.history.now.program.names, edit.side, twin)):
        known = {one.explanation for one in faults(edit.old, edit.history.then.program.names, edit.side, twin)}
        if fault := next((one for one in found if one.explanation not in known), None):
            return Verdict("drift", edit.side, fault, fault.explanation, breaks=True)
    return None


def _skips_base(edit: Version) -> bool:
    """Whether a constructor no longer calls that of its base, in a language that doesn't call it unasked."""
    names = edit.history.now.program.names
    before, after = (
        [one for one in form.all(n.Call) if one.name == n.CONSTRUCTOR] if form else [] for form in (edit.old, edit.new)
    )
    targets = (one.target for one in before if isinstance(one.owner, n.Super) and one.target)
    bases = (names.index.class_at(Place(one.path, one.owner)) for one in targets)
    return not (after or names.library.enforces_types) and any(
        base and names.index.constructors(base).found for base in bases
    )


def _left_unset(old: n.Form, new: n.Form) -> n.Field | None:
    """A name that was a local variable's, and that now refers to nothing."""
    parameters = {one.variable.name for one in old.all(n.Parameter)}
    variables = {one.name.partition("'")[0] for one in old.all(n.Variable)} - parameters
    return next((one for one in new.all(n.Field) if not (one.owner or one.target) and one.name in variables), None)


def _read_too_early(old: n.Form, new: n.Form) -> n.Variable | None:
    """A variable that was set before its first use, and is now set only after it, or only in a branch."""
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
        case n.If(arms, otherwise):
            found = [one for arm in arms if arm.test for one in _early_reads(arm.test, bound)]
            branches = [(block, set(bound)) for block in (*(arm.body for arm in arms), otherwise)]
            found += [one for block, own in branches for one in _early_reads(block, own)]
            ends = [own for block, own in branches if not _leaves(block)]
            bound.update(set.intersection(*ends) if ends else ())
            return found
        case n.Parameter() | n.Catch() | n.Unknown():
            bound.update(one.name for one in node.all(n.Variable))
            return []
    return [one for part in node.children() for one in _early_reads(part, bound)]


def _leaves(block: n.Block) -> bool:
    """Whether it may well never reach its end: it has a jump, or ends with a call, which can raise."""
    is_call_last = any(isinstance(one, n.Call) for one in block.statements[-1:])
    return is_call_last or any(isinstance(one, n.Return | n.Throw | n.Jump) for one in block.walk())
