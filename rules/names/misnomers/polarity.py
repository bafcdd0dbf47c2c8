"""Doubts about a one-liner that does the reverse of its name: `hasUser` is true without one, or `enable` disables."""

import re

from clonelint.models.words import split_name
from clonelint.rules.names.misnomers.doubts import Doubt
from clonelint.rules.names.misnomers.inflection import singular
from clonelint.rules.names.misnomers.subjects import Subject

_ABSENCE = re.compile(r"(?:len\()?([\w.]+?)(?:\.isEmpty\(\)| == null| is None|(?:\)|\.size\(\)|\.length) == 0)")
_PRESENT = frozenset(
    ["set", "present", "defined", "available", "initialized", "initialised", "loaded", "configured", "assigned"]
)
_UPDATE = re.compile(r"(?:self\.|this\.)?(\w+)(\+\+|--| [-+]?= \w+|\.\w+\(\w+\));?")
_ENTERING, _LEAVING = ("= true", ".add(", ".append("), ("= false", ".remove(", ".discard(")  # a state, or those in it
_STEPS = dict.fromkeys(("increment", "increase"), ("++", "+=")) | dict.fromkeys(("decrement", "decrease"), ("--", "-="))
_PAIRS = "increment/decrement increase/decrease enable/disable activate/deactivate lock/unlock pause/resume mute/unmute"
_REVERSES = {one: other for pair in _PAIRS.split() for one, other in (pair.split("/"), pair.split("/")[::-1])}
_NEGATIVE = frozenset({"no", "not", "non", "null", "none", "empty", "missing", "zero", "default"})


def direction_doubt(subject: Subject) -> Doubt | None:
    verb = subject.name[0]
    reverse = _REVERSES.get(verb) or (verb.startswith("un") and verb[2:])
    if subject.function.statements > 1 or not reverse or not (found := _UPDATE.fullmatch(subject.code.strip())):
        return None
    variable, change = split_name(found[1]), found[2].strip().lower()
    if verb in _STEPS:
        is_reversed = change.startswith(_STEPS[reverse]) and variable == subject.name[1:]
    else:
        states = [word for word in variable if word.startswith((verb, reverse)) and word.endswith("ed")]
        is_plain = len(states) == 1 and _NEGATIVE.isdisjoint(variable)
        is_reversed = is_plain and change.startswith(_LEAVING if states[0].startswith(verb) else _ENTERING)
    return Doubt("direction", 0, reverse, breach="direction", witness=found[0].rstrip(";")) if is_reversed else None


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
