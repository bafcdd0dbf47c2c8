"""Faults: code that fails when it runs, and that no compiler has refused, as a port's slip of the pen."""

from collections.abc import Iterator

from clonelint.models.code import nodes as n
from clonelint.models.code.tree import Expr, Node
from clonelint.rules.index import Class, Place
from clonelint.rules.twins import costs
from clonelint.rules.twins.diff.difference import Difference, in_order
from clonelint.rules.twins.normalise.program import key
from clonelint.rules.twins.normalise.resolving import Names

_PROBES = ("hasattr", "getattr", "callable")
_ERRORS = ("AttributeError", "TypeError")  # that a fault raises


def faults(form: n.Form, names: Names, side: int, twin: n.Form) -> Iterator[Difference]:
    """The forms are resolved. Code that asks for an object's class may know more of it than the index does."""
    if names.library.enforces_types or any(map(_expects_faults, form.walk())):
        return
    narrows = bool(form.all(n.IsInstance))
    for use in (one for one in form.walk() if isinstance(one, n.Field | n.Call) and one.owner and one.name):
        if narrows and not isinstance(use.owner, n.This):
            continue
        if explanation := _misfit(use, names) if use.target else _absence(use, names, form, twin):
            yield Difference("fault", costs.SLIP, in_order(side, use, None), explanation=explanation)


def _expects_faults(node: Node) -> bool:
    if isinstance(node, n.Catch):
        return any(isinstance(one, n.Field | n.Namespace) and one.name.endswith(_ERRORS) for one in node.walk())
    return isinstance(node, n.Call) and node.name in _PROBES


def _absence(use: n.Field | n.Call, names: Names, form: n.Form, twin: n.Form) -> str:
    """A member that its owner lacks. A subclass may have it, unless it is misspelt or the twin needs none such."""
    assert use.owner
    kind = use.owner.type
    if names.library.lacks(kind, use.name):
        return f"`{kind.name}` has no `{use.name}`"
    cls = names.index.class_at(Place(kind.path, kind.name)) if kind.path else None
    if not cls or use.name == n.CONSTRUCTOR or names.library.is_special(use.name) or not _lacks(cls, use.name, names):
        return ""
    members = names.index.members_of(cls).found
    is_called = isinstance(use, n.Call)
    alike = (one for one in members if one.declaration.is_function == is_called and _is_misspelt(use.name, one.name))
    if meant := next(alike, None):
        return f"`{cls.name}` has `{meant.name}`, and no `{use.name}`"
    is_own_idea = is_called and not isinstance(use.owner, n.This) and _uses(form, use.name) > _uses(twin, use.name)
    return f"`{cls.name}` has no `{use.name}`" if is_own_idea else ""


def _uses(form: n.Form, name: str) -> int:
    return sum(isinstance(one, n.Field | n.Call) and key(one.name) == key(name) for one in form.walk())


def _lacks(cls: Class, name: str, names: Names) -> bool:
    members = names.index.members_of(cls, name)
    return members.is_complete and not members.found


def _is_misspelt(used: str, declared: str) -> bool:
    """In its case or its underscores."""
    return used.replace("_", "").lower() == declared.replace("_", "").lower()


def _misfit(use: n.Field | n.Call, names: Names) -> str:
    """A call whose arguments its callee doesn't take."""
    target = use.target
    if not isinstance(use, n.Call) or not target or any(isinstance(one, n.Unknown) for one in use.arguments):
        return ""
    cls = names.index.class_at(Place(target.path, target.owner)) if target.owner else None
    callees = [one.declaration for one in names.index.members_of(cls, target.name).found] if cls else []
    is_bound = target.is_static or not _is_class(use.owner, target, use.name)
    if len(callees) != 1 or not callees[0].is_function or not is_bound or _is_wrapped(callees[0].decorators, names):
        return ""
    keywords = tuple(one.name for one in use.arguments if isinstance(one, n.Keyword))
    fits = callees[0].accepts(len(use.arguments) - len(keywords), keywords)
    return "" if fits else f"`{target.owner}.{target.name}` doesn't take these arguments"


def _is_class(owner: Expr | None, target: n.Target, called: str) -> bool:
    """Whether a method is called on its class, so that its object is among the arguments."""
    return isinstance(owner, n.Namespace) and called == target.name


def _is_wrapped(decorators: tuple[str, ...], names: Names) -> bool:
    idle = {*names.library.idle_decorators, "staticmethod", "classmethod"}
    return any(one.rpartition(".")[2] not in idle for one in decorators)
