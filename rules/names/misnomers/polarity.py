"""Doubts about a predicate that says that something is there, and is true when it is not."""

import re

from clonelint.models.words import split_name
from clonelint.rules.names.misnomers.doubts import Doubt
from clonelint.rules.names.misnomers.inflection import singular
from clonelint.rules.names.misnomers.subjects import Subject

_ABSENCE = re.compile(r"(?:len\()?([\w.]+?)(?:\.isEmpty\(\)| == null| is None|(?:\)|\.size\(\)|\.length) == 0)")
_PRESENT = frozenset(
    ["set", "present", "defined", "available", "initialized", "initialised", "loaded", "configured", "assigned"]
)
_NEGATIVE = frozenset({"no", "not", "non", "null", "none", "empty", "missing", "zero", "default"})


def polarity_doubt(subject: Subject) -> Doubt | None:
    name = subject.name
    if name[0] not in ("has", "is") or len(name) < 2 or subject.function.statements > 1:
        return None
    if not (found := _ABSENCE.fullmatch("".join(subject.returned))) or not _NEGATIVE.isdisjoint(name):
        return None
    variable = found[1].rpartition(".")[2]
    if name[0] == "has" and list(map(singular, split_name(variable)[-1:])) == [singular(name[-1])]:
        return Doubt("polarity", 0, "no", breach="polarity", witness=variable)
    is_inverted = name[0] == "is" and name[-1] in _PRESENT
    return Doubt("polarity", 0, "not", breach="polarity", witness=variable) if is_inverted else None
