"""The differences within a step, and what each weighs: how surely it changes behaviour, from 0 to 1."""

from collections.abc import Iterable
from typing import NamedTuple

from clonelint.models.twins.form import Term, value_of
from clonelint.rules.twins.flows.arithmetic import is_formula
from clonelint.rules.twins.flows.idioms import has_empty_default, is_constant, key

NOTICEABLE = 0.2  # a lighter difference is one of wording
SHARP = 0.7  # and no other way of writing explains one this heavy

LITERALS = ("number", "string", "constant", "falsy")
# Functions that both languages have, and that change a number or a string in a way that matters.
BOUNDING = frozenset({"abs", "min", "max", "floor", "ceil", "round", "sqrt", "sorted", "reversed"})
EDITING = frozenset({"lower", "upper", "strip", "lstrip", "rstrip", "startswith", "endswith", "find", "rfind"})
ENDS = frozenset({"removefirst", "removelast"})


class Gap(NamedTuple):
    kind: str
    weight: float
    terms: tuple[Term | None, Term | None]


def lightened(gaps: Iterable[Gap], factor: float) -> list[Gap]:
    return [gap._replace(weight=gap.weight * factor) for gap in gaps]


def are_light(gaps: Iterable[Gap]) -> bool:
    return all(gap.weight < NOTICEABLE for gap in gaps)


def of_literals(a: Term, b: Term) -> list[Gap]:
    """Two uses of one constant agree, whatever its values: those are compared where it is declared."""
    ours, theirs = _value(a), _value(b)
    if (a.note and a.note == b.note) or ours == theirs:
        return []
    if "falsy" in (a.kind, b.kind):
        return [Gap("value", 0.25, (a, b))] if ours or theirs else []
    if a.kind == b.kind == "string":
        return [Gap("value", 0.15 if a.label.strip() and a.label.strip() == b.label.strip() else 0.6, (a, b))]
    if "string" in (a.kind, b.kind):
        codes = [ord(one.label) if one.kind == "string" and len(one.label) == 1 else _value(one) for one in (a, b)]
        return [] if codes[0] == codes[1] else [Gap("value", 0.25, (a, b))]
    if is_constant(a, "null") or is_constant(b, "null"):
        return [Gap("value", 0.45 if ours or theirs else 0.15, (a, b))]
    return [Gap("boolean" if a.kind == b.kind == "constant" else "value", 0.9, (a, b))]


def _value(literal: Term) -> object:
    if literal.kind == "constant":
        return {"true": True, "false": False}.get(literal.label)
    return value_of(literal) if literal.kind == "number" else literal.label


def of_extra(kind: str, a: Term | None, b: Term | None) -> Gap:
    """A part of a call, a table, a text or a formula that one side lacks."""
    if kind == "text":
        is_blank = any(one and one.kind == "string" and not one.label.strip() for one in (a, b))
        return Gap(kind, 0.1 if is_blank else 0.35, (a, b))
    return Gap(kind, {"argument": 0.3, "value": 0.6, "operator": 0.7}.get(kind, 0.25), (a, b))


def of_wrapper(wrapper: Term, a: Term, b: Term) -> Gap:
    """One of the two is the other with something around it."""
    if wrapper.note == "truncates":
        return Gap("call", 0.5, (a, b))
    if wrapper.kind == "call":
        weight = (
            0.7
            if wrapper.label in BOUNDING
            else 0.4
            if wrapper.label in EDITING
            else 0.1
            if wrapper.note == "library"
            else 0.25
        )
        return Gap("call", weight, (a, b))
    if wrapper.kind in ("&", "format"):  # one language needs a mask, or a layout, where the other has a type
        return Gap("operator" if wrapper.kind == "&" else "text", 0.3, (a, b))
    if wrapper.kind == "+" and any(part.kind in ("list", "call") for part in wrapper.parts):  # it may join lists
        return Gap("operator", 0.35, (a, b))
    if has_empty_default(wrapper):
        return Gap("expression", 0.15, (a, b))
    if is_formula(wrapper) or wrapper.kind in ("not", "and", "or"):
        return Gap("operator", 0.8, (a, b))
    return Gap("expression", 0.1 if wrapper.kind in ("field", "text", "list", "other", "bool") else 0.25, (a, b))


def of_strangers(a: Term, b: Term) -> Gap:
    """Two terms of different kinds."""
    if "nothing" in (a.kind, b.kind) or "outside" in (a.note, b.note):
        return Gap("expression", 0.1, (a, b))
    for one, other in ((a, b), (b, a)):
        if one.kind in ("number", "constant") and other.kind not in (*LITERALS, "call", "list"):
            return Gap("expression", 0.45, (a, b))
        if one.kind == "variable" and other.kind == "field" and key(one.label) == other.label:
            return Gap("expression", 0.1, (a, b))
    return Gap("expression", 0.25, (a, b))
