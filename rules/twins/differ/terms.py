"""How the terms of two steps differ."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from clonelint.models.twins.form import Term, value_of
from clonelint.rules.twins.differ.naming import Naming
from clonelint.rules.twins.flows import arithmetic
from clonelint.rules.twins.flows.idioms import is_constant, key

_LITERALS = ("number", "string", "constant", "falsy")
_NAMED = ("field", "call")
_UNORDERED = ("+", "*", "&", "|", "^", "==", "and", "or")
_TESTS = ("<", "==", "in", "is-a")
BOUNDING = frozenset({"abs", "min", "max", "floor", "ceil", "round", "sqrt", "sorted", "reversed"})
_EDITING = frozenset({"lower", "upper", "strip", "lstrip", "rstrip"})
_MOST_UNORDERED = 40  # parts that are paired by likeness; more are paired in order
_ALIKE = 0.45


class Gap(NamedTuple):
    kind: str
    weight: float  # how surely it changes behaviour, from 0 to 1
    terms: tuple[Term | None, Term | None]


def lightened(gaps: Sequence[Gap], factor: float) -> list[Gap]:
    return [gap._replace(weight=gap.weight * factor) for gap in gaps]


class Comparer:
    def __init__(self, naming: Naming) -> None:
        self.naming = naming
        self.met: Counter[tuple[str, str, str]] = Counter()  # variables and names that stood in the same place
        self.expanded: set[tuple[int, str]] = set()  # variables that stood where the other side has their value

    def test_gaps(self, a: Term, b: Term) -> tuple[list[Gap], bool]:
        """And whether one holds just where the other fails."""
        if (a.kind, b.kind) != ("<", "<"):
            return self.gaps(a, b), False
        ours, theirs = self._margins(a, 0), self._margins(b, 1)
        if self._is_opposite(ours, theirs):
            return [], True
        if arithmetic.are_equal(ours, theirs):
            self._are_equal(a, b)
            return [], False
        straight, crossed = (sum(map(self.naming.likeness, a.parts, b.parts[::way])) for way in (1, -1))
        is_crossed = crossed > straight or (crossed == straight and ("=" in a.note) != ("=" in b.note))
        gaps = [
            gap
            for one, other in zip(a.parts, b.parts[:: 1 - 2 * is_crossed], strict=True)
            for gap in self.gaps(one, other)
        ]
        if is_crossed:
            rest = [gap for gap in gaps if gap.kind not in ("value", "operator")]
            is_clear = all(gap.weight < 0.2 for gap in rest)
            kind = "bound" if ("=" in a.note) != ("=" in b.note) else "operator"
            gaps = [*rest, Gap(kind, 0.95 if is_clear else 0.5 if gaps == rest else 0.2, (a, b))]
        return gaps, is_crossed

    def _margins(self, less: Term, side: int) -> list[arithmetic.Number | None]:
        return self.naming.values(Term("-", "", less.parts[::-1]), side)

    def _is_opposite(
        self, ours: Sequence[arithmetic.Number | None], theirs: Sequence[arithmetic.Number | None]
    ) -> bool:
        """Among whole numbers, `a < b` fails just where `b < a + 1` holds."""
        return arithmetic.are_equal(ours, [one if one is None else 1 - one for one in theirs])

    def gaps(self, a: Term, b: Term) -> list[Gap]:
        if a.kind == b.kind == "variable":
            self.met["variable", a.label, b.label] += 1
            weight = self.naming.variable_gap(a.label, b.label)
            return [Gap("variable", weight, (a, b))] if weight else []
        if a.kind in _LITERALS and b.kind in _LITERALS:
            return _value_gaps(a, b)
        if "falsy" in (a.parts[-1].kind if a.parts else "", b.parts[-1].kind if b.parts else "") and a.kind == b.kind:
            return self._truth_gaps(a, b)
        if {a.kind, b.kind} == {"/", "//"}:
            gaps = [] if "untyped" in (a.note, b.note) else [Gap("division", 0.9, (a, b))]
            return gaps + self._part_gaps(a.parts, b.parts, False)
        if any(map(arithmetic.is_formula, (a, b))) and "text" not in (a.kind, b.kind) and self._are_equal(a, b):
            return []
        for side, term in enumerate((a, b)):
            if term.kind == "variable" and (step := self.naming.flows[side].values.get(term.label)):
                value = step.term.parts[1]
                pair = (a, value) if side else (value, b)
                if (side, term.label) not in self.expanded and self.naming.likeness(*pair) >= _ALIKE:
                    self.expanded.add((side, term.label))
                    return self.gaps(*pair)
                if (side, term.label) in self.expanded:
                    return []
        if any(
            one.kind in _LITERALS and one.note == other.label
            for one, other in ((a, b), (b, a))
            if other.kind == "field"
        ):
            return []
        return self._wrapper_gaps(a, b) or self._like_gaps(a, b)

    def _are_equal(self, a: Term, b: Term) -> bool:
        if not arithmetic.are_equal(self.naming.values(a, 0), self.naming.values(b, 1)):
            return False
        theirs = {self.naming.variable(one.label, 1): one.label for one in b.walk() if one.kind == "variable"}
        for one in a.walk():
            if one.kind == "variable" and (other := theirs.get(self.naming.variable(one.label, 0))):
                self.met["variable", one.label, other] += 1
        return True

    def _truth_gaps(self, a: Term, b: Term) -> list[Gap]:
        """A bare test may stand for one against null, zero or a length of zero."""
        bare, other = (a, b) if a.parts[1].kind == "falsy" else (b, a)
        if other.parts[0].kind == "length" and bare.parts[0].kind != "length":
            other = other.having((other.parts[0].parts[0], other.parts[1]))
        return self._part_gaps(*((bare.parts, other.parts) if bare is a else (other.parts, bare.parts)), False)

    def _wrapper_gaps(self, a: Term, b: Term) -> list[Gap]:
        """If one is the other with something around it."""
        if a[:2] == b[:2] or (a.kind in _NAMED and b.kind in _NAMED and not self.naming.name_gap(a.label, b.label)):
            return []
        likeness = self.naming.likeness
        options = [(likeness(part, b), 0, at) for at, part in enumerate(a.parts) if part.kind != "nothing"]
        options += [(likeness(a, part), 1, at) for at, part in enumerate(b.parts) if part.kind != "nothing"]
        best, side, at = max(options, default=(0, 0, 0))
        if best < _ALIKE or best <= likeness(a, b) or not {a.kind, b.kind}.isdisjoint(("return", "throw", "assign")):
            return []
        wrapper = (a, b)[side]
        inner = self.gaps(a, b.parts[at]) if side else self.gaps(a.parts[at], b)
        kind, weight = _wrapping(wrapper)
        return [Gap(kind, weight * (0.5 if any(gap.weight >= 0.2 for gap in inner) else 1), (a, b)), *inner]

    def _like_gaps(self, a: Term, b: Term) -> list[Gap]:
        if a.kind in _NAMED and b.kind in _NAMED:
            return self._call_gaps(a, b)
        if a.kind == b.kind == "throw":
            named = [Gap("throw", 0.1, (a, b))] if a.label != b.label else []
            return named + lightened(self._part_gaps(a.parts, b.parts, False, "argument"), 0.2)
        if a.kind == b.kind == "text" or {a.kind, b.kind} == {"text", "+"}:
            return lightened(self._part_gaps(a.parts, b.parts, False, "text"), 0.8)
        if a.kind == b.kind == "==" and {a.note, b.note} == {"identity", "value"}:
            return [Gap("operator", 0.6, (a, b)), *self._part_gaps(a.parts, b.parts, True)]
        if a.kind == b.kind and (a.label == b.label or a.kind == "list"):
            is_unordered = a.kind in _UNORDERED or (a.kind == "list" and a.label in ("set", "map"))
            gaps = self._part_gaps(a.parts, b.parts, is_unordered, "value" if a.kind == "list" else "operator")
            if a.kind == "list" and a.label.replace("tuple", "list") != b.label.replace("tuple", "list"):
                return [Gap("collection", 0.1, (a, b)), *lightened(gaps, 1 if len(a.parts) == len(b.parts) else 0.5)]
            return lightened(gaps, 0.3) if a.kind in ("is-a", "catch", "lambda", "other") else gaps
        for family in (arithmetic.OPERATORS, _TESTS, ("and", "or")):
            if a.kind in family and b.kind in family:
                gaps = self._part_gaps(a.parts, b.parts, a.kind in _UNORDERED or b.kind in _UNORDERED)
                is_clear = all(gap.weight < 0.2 for gap in gaps)
                return [Gap("operator", 0.9, (a, b)), *gaps] if is_clear else [Gap("expression", 0.35, (a, b))]
        return [Gap("expression", self._mismatch(a, b), (a, b))]

    def _mismatch(self, a: Term, b: Term) -> float:
        for one, other in ((a, b), (b, a)):
            if one.kind == "nothing" or other.note == "outside":
                return 0.1
            if one.kind in _LITERALS and other.kind not in _LITERALS and b.note != "outside" != a.note:
                return 0.45 if other.kind != "call" and one.kind != "string" else 0.25
            if one.kind == "variable" and other.kind == "field" and key(one.label) == other.label:
                return 0.1
        return 0.25

    def _call_gaps(self, a: Term, b: Term) -> list[Gap]:
        self.met["name", a.label, b.label] += 1
        gaps = lightened(self.gaps(a.parts[0], b.parts[0]), 1 if a.parts[0].kind == b.parts[0].kind else 0.5)
        arguments = self._part_gaps(a.parts[1:], b.parts[1:], False, "argument")
        if len(a.parts) != len(b.parts):
            arguments = lightened(arguments, 0.6)
        if not (weight := self.naming.name_gap(a.label, b.label)):
            return gaps + arguments
        if {a.label, b.label} <= BOUNDING or {a.label, b.label} <= _EDITING:
            weight = 0.9
        elif "library" in (a.note, b.note):
            weight = 0.1
        is_alone = all(gap.weight < 0.2 for gap in gaps + arguments)
        return [Gap("name", weight if is_alone else min(weight, 0.25), (a, b)), *lightened(gaps + arguments, 0.4)]

    def _part_gaps(self, ours: Sequence[Term], theirs: Sequence[Term], is_unordered: bool, kind: str = "") -> list[Gap]:
        """`kind` is that of a part which one side lacks."""
        has_keywords = any(one.kind == "keyword" for one in (*ours, *theirs))
        ours, theirs = ([one.parts[0] if one.kind == "keyword" else one for one in side] for side in (ours, theirs))
        if len(ours) == len(theirs) and not is_unordered and not has_keywords:
            gaps = [self.gaps(one, other) for one, other in zip(ours, theirs, strict=True)]
            return self._swap_gaps(ours, theirs, gaps) or [gap for own in gaps for gap in own]
        pairs = list(self._paired(ours, theirs, is_unordered or has_keywords))
        gaps = [self.gaps(one, other) for one, other in pairs if one and other]
        extra = [Gap(kind or "expression", _extra(kind, a or b), (a, b)) for a, b in pairs if not (a and b)]
        return [*extra, *(gap for own in gaps for gap in own)]

    def _swap_gaps(self, ours: Sequence[Term], theirs: Sequence[Term], gaps: list[list[Gap]]) -> list[Gap]:
        wrong = [at for at, own in enumerate(gaps) if any(gap.weight >= 0.2 for gap in own)]
        if len(wrong) != 2 or any(self.naming.likeness(ours[i], theirs[j]) < 1 for i, j in (wrong, wrong[::-1])):
            return []
        a, b = (
            Term("list", "", (x := side[wrong[0]], y := side[wrong[1]]), (x.span[0], max(x.span[1], y.span[1])))
            for side in (ours, theirs)
        )
        return [Gap("order", 0.9, (a, b))]

    def _paired(
        self, ours: Sequence[Term], theirs: Sequence[Term], is_unordered: bool
    ) -> Iterator[tuple[Term | None, Term | None]]:
        left, right = dict(enumerate(ours)), dict(enumerate(theirs))
        if max(len(ours), len(theirs)) <= _MOST_UNORDERED:
            scored = [
                (-self.naming.likeness(a, b), abs(i - j), i, j) for i, a in left.items() for j, b in right.items()
            ]
            for against, _, i, j in sorted(scored):
                if -against > (0.5 if len(ours) != len(theirs) else 0) and i in left and j in right:
                    yield left.pop(i), right.pop(j)
        else:
            places: dict[frozenset[str], list[int]] = {}
            for j in reversed(right):
                places.setdefault(self.naming.bag(right[j], 1), []).append(j)
            for i, a in enumerate(ours):
                if equal := places.get(self.naming.bag(a, 0)):
                    yield left.pop(i), right.pop(equal.pop())
        for i, j in list(zip(left, right, strict=False)):
            yield left.pop(i), right.pop(j)
        yield from ((one, None) for one in left.values())
        yield from ((None, other) for other in right.values())


def _extra(kind: str, term: Term | None) -> float:
    assert term
    if kind == "text":
        return 0.1 if term.kind == "string" and not term.label.strip() else 0.35
    return {"argument": 0.3, "value": 0.6, "operator": 0.7}.get(kind, 0.25)


def _wrapping(term: Term) -> tuple[str, float]:
    if term.kind == "call":
        return "call", 0.7 if term.label in BOUNDING else 0.4 if term.label in _EDITING else 0.1 if term.note else 0.25
    if term.kind in ("&", "format"):  # one language needs a mask, or a layout, where the other has a type
        return "operator" if term.kind == "&" else "text", 0.3
    if arithmetic.is_formula(term) or term.kind in ("not", "and", "or"):
        return "operator", 0.8
    return "expression", 0.1 if term.kind in ("field", "text", "list", "other", "bool") else 0.25


def _value_gaps(a: Term, b: Term) -> list[Gap]:
    if (a.note and a.note == b.note) or (ours := _value(a)) == (theirs := _value(b)):
        return []
    if "falsy" in (a.kind, b.kind):
        return [] if not ours and not theirs else [Gap("value", 0.25, (a, b))]
    if a.kind == b.kind == "string":
        weight = 0.6 if a.label.strip() != b.label.strip() or not a.label.strip() else 0.15
        return [Gap("value", weight, (a, b))]
    if "string" in (a.kind, b.kind):
        characters = [ord(one.label) if one.kind == "string" and len(one.label) == 1 else _value(one) for one in (a, b)]
        return [] if characters[0] == characters[1] else [Gap("value", 0.25, (a, b))]
    if is_constant(a, "null") or is_constant(b, "null"):
        return [Gap("value", 0.45 if ours or theirs else 0.15, (a, b))]
    return [Gap("boolean" if a.kind == b.kind == "constant" else "value", 0.9, (a, b))]


def _value(literal: Term) -> object:
    if literal.kind == "constant":
        return {"true": True, "false": False}.get(literal.label)
    return value_of(literal) if literal.kind == "number" else literal.label
