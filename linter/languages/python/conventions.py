"""Python's special methods, properties and class methods."""

from clonelint.models.syntax.outline import Function
from clonelint.models.twins.conventions import Role

_SPECIAL_METHODS = {
    "__str__": ("toString",),
    "__repr__": ("toString",),
    "__unicode__": ("toString",),
    "__eq__": ("equals",),
    "__hash__": ("hashCode",),
    "__len__": ("size", "length"),
    "__iter__": ("iterator",),
    "__next__": ("next",),
    "__contains__": ("contains", "containsKey"),
    "__getitem__": ("get",),
    "__setitem__": ("set", "put"),
    "__delitem__": ("remove",),
    "__lt__": ("compareTo",),
    "__copy__": ("clone",),
    "__add__": ("add", "plus"),
    "__sub__": ("subtract", "sub", "minus"),
    "__mul__": ("multiply", "mul", "times"),
    "__neg__": ("negate", "neg"),
    "__truediv__": ("divide", "div"),
}
_GETTERS = ("property", "cached_property", "abstractproperty")
_RECEIVERS = ("self", "cls")


def role(function: Function) -> Role:
    decorators = {decorator.rpartition(".")[2] for decorator in function.decorators}
    if not decorators.isdisjoint(_GETTERS):
        return "getter"
    if "setter" in decorators:
        return "setter"
    if function.name.startswith("from_") and not decorators.isdisjoint(("classmethod", "staticmethod")):
        return "factory"
    return "special" if function.name in _SPECIAL_METHODS else ""


def other_names(function: Function) -> tuple[str, ...]:
    """A plain method may also have dropped an accessor's prefix."""
    if function.name in _SPECIAL_METHODS:
        return _SPECIAL_METHODS[function.name]
    can_set = sum(name not in _RECEIVERS for name in function.parameters) == 1
    prefixes = ("set",) if role(function) == "setter" else ("get", "is", *["set"] * can_set)
    return tuple(f"{prefix}_{function.name}" for prefix in prefixes)
