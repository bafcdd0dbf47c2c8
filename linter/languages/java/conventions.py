"""Java's accessors, and the methods that every object has."""

import re

from clonelint.models.syntax.outline import Function
from clonelint.models.twins.conventions import Role
from clonelint.models.words import split_name

_OF_ANY_OBJECT = ("toString", "equals", "hashCode", "clone", "compareTo")
_READS_FIELD = re.compile(r"return\s+(this\.)?[\w$]+\s*;")
_WRITES_FIELD = re.compile(r"(this\.)?[\w$]+\s*=\s*[\w$]+\s*;")


def role(function: Function) -> Role:
    """Only an accessor that does nothing but read or write a field counts as one."""
    verb = split_name(function.name)[:1]
    if verb in (("get",), ("is",)) and not function.parameters and _READS_FIELD.fullmatch(function.body):
        return "getter"
    if verb == ("set",) and len(function.parameters) == 1 and _WRITES_FIELD.fullmatch(function.body):
        return "setter"
    return "special" if function.name in _OF_ANY_OBJECT else ""


def other_names(function: Function) -> tuple[str, ...]:
    return ()
