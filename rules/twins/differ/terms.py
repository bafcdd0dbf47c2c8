"""How the terms of two steps differ."""

from collections import Counter
from collections.abc import Sequence

from clonelint.models.twins.form import Term
from clonelint.rules.twins.differ import gaps as weigh
from clonelint.rules.twins.differ import parts
from clonelint.rules.twins.differ.gaps import BOUNDING, EDITING, ENDS, LITERALS, Gap, are_light, lightened
from clonelint.rules.twins.differ.naming import Naming
from clonelint.rules.twins.flows.arithmetic import OPERATORS, are_equal, is_formula
from clonelint.rules.twins.flows.idioms import FALSY, is_constant

_NAMED = ("field", "call")
_UNORDERED = ("+", "*", "&", "|", "^", "==", "and", "or")
_TESTS = ("<", "==", "in", "is-a")
_ALIKE = 0.45
_DEEPEST_EXPANSION = 3


class Comparer:
    def __init__(self, naming: Naming) -> None:
        self.naming = naming
        self.met: Counter[tuple[str, str, str]] = Counter()  # variables and names that stood in the same place
        self.expanded: set[tuple[int, str]] = set()  # variables that stood where the other side has their value
        self._expanding = 0

    def test_gaps(self, a: Term, b: Term) -> tuple[list[Gap], bool]:
        """And whether one holds just where the other fails."""
        if {a.kind, b.kind} == {"in", "=="} and (lookups := [_lookup(a), _lookup(b)]) and all(lookups):
            return self._part_gaps(lookups[0], lookups[1]), True
        if (a.kind, b.kind) != ("<", "<"):
            return self.gaps(a, b), False
        # Among whole numbers, `x < y` fails just where `y < x + 1` holds.
        ours, theirs = (self.naming.values(Term("-", "", one.parts[::-1]), side) for side, one in enumerate((a, b)))
        is_opposite = are_equal(ours, [one if one is None else 1 - one for one in theirs])
        if is_opposite or are_equal(ours, theirs):
            self._meet(a, b)
            return [], is_opposite
        is_bound = ("=" in a.note) != ("=" in b.note)
        straight, crossed = (sum(map(self.naming.likeness, a.parts, b.parts[::way])) for way in (1, -1))
        if crossed < straight or (crossed == straight and not is_bound):
            return [gap for pair in zip(a.parts, b.parts, strict=True) for gap in self.gaps(*pair)], False
        gaps = [gap for pair in zip(a.parts, b.parts[::-1], strict=True) for gap in self.gaps(*pair)]
        rest = [gap for gap in gaps if gap.kind not in ("value", "operator")]
        return [*rest, Gap("bound" if is_bound else "operator", 0.95 if are_light(rest) else 0.3, (a, b))], True

    def gaps(self, a: Term, b: Term) -> list[Gap]:
        if a.kind == b.kind == "variable":
            self.met["variable", a.label, b.label] += 1
            weight = self.naming.variable_gap(a.label, b.label)
            return [Gap("variable", weight, (a, b))] if weight else []
        if a.kind in LITERALS and b.kind in LITERALS:
            return weigh.of_literals(a, b)
        if any(one.kind in LITERALS and other[:2] == ("field", one.note) for one, other in ((a, b), (b, a))):
            return []  # a constant, of which only one side's value is at hand
        if a.kind == b.kind == "==" and FALSY in (a.parts[1], b.parts[1]):
            return self._truth_gaps(a, b)
        if {a.kind, b.kind} == {"/", "//"}:
            gaps = [] if "untyped" in (a.note, b.note) else [Gap("division", 0.9, (a, b))]
            return gaps + self._part_gaps(a.parts, b.parts)
        is_number = (is_formula(a) or is_formula(b)) and "text" not in (a.kind, b.kind)
        if is_number and are_equal(self.naming.values(a, 0), self.naming.values(b, 1)):
            self._meet(a, b)
            return []
        if (expanded := self._expanded_gaps(a, b)) is not None:
            return expanded
        if is_number and a.kind != b.kind and self.naming.likeness(a, b) == 1 and _size(a) == _size(b):
            return [Gap("grouping", 0.9, (a, b))]
        return self._wrapper_gaps(a, b) or self._like_gaps(a, b)

    def _meet(self, a: Term, b: Term) -> None:
        theirs = {self.naming.variable(one.label, 1): one.label for one in b.walk() if one.kind == "variable"}
        for one in a.walk():
            if one.kind == "variable" and (other := theirs.get(self.naming.variable(one.label, 0))):
                self.met["variable", one.label, other] += 1

    def _expanded_gaps(self, a: Term, b: Term) -> list[Gap] | None:
        """If one is a variable whose only value is much like the other."""
        for side, term in enumerate((a, b)) if self._expanding < _DEEPEST_EXPANSION else ():
            if term.kind == "variable" and (step := self.naming.flows[side].values.get(term.label)):
                pair = (a, step.term.parts[1]) if side else (step.term.parts[1], b)
                if self.naming.likeness(*pair) >= _ALIKE:
                    self.expanded.add((side, term.label))
                    self._expanding += 1
                    gaps = self.gaps(*pair)
                    self._expanding -= 1
                    return gaps
        return None

    def _truth_gaps(self, a: Term, b: Term) -> list[Gap]:
        """A bare test may stand for one against null, zero or a length of zero."""
        ours, theirs = (
            (one.parts[0].parts[0], one.parts[1]) if one.parts[0].kind == "length" else one.parts for one in (a, b)
        )
        return self._part_gaps(ours, theirs)

    def _wrapper_gaps(self, a: Term, b: Term) -> list[Gap]:
        """If one is the other with something around it."""
        is_one_name = a.kind in _NAMED and b.kind in _NAMED and not self.naming.name_gap(a.label, b.label)
        is_akin = {a.kind, b.kind} <= {*_TESTS} or {a.kind, b.kind} == {"text", "+"}
        if a[:2] == b[:2] or is_one_name or {a.kind, b.kind} & {"return", "throw", "assign"} or is_akin:
            return []
        likeness = self.naming.likeness
        options = [(likeness(part, b), 0, at) for at, part in enumerate(a.parts) if part.kind != "nothing"]
        options += [(likeness(a, part), 1, at) for at, part in enumerate(b.parts) if part.kind != "nothing"]
        best, side, at = max(options, default=(0, 0, 0))
        are_siblings = a.kind == b.kind == "call" and any(
            likeness(x, y) == 1 for x in a.parts[:2] for y in b.parts[:2] if x.parts
        )
        if best < _ALIKE or best <= likeness(a, b) or are_siblings:
            return []
        inner = self.gaps(a, b.parts[at]) if side else self.gaps(a.parts[at], b)
        return [*lightened([weigh.of_wrapper((a, b)[side], a, b)], 1 if are_light(inner) else 0.4), *inner]

    def _like_gaps(self, a: Term, b: Term) -> list[Gap]:
        if a.kind in _NAMED and b.kind in _NAMED:
            return self._call_gaps(a, b)
        if a.kind == b.kind == "throw":
            named = [Gap("throw", 0.1, (a, b))] if a.label != b.label else []
            return named + lightened(self._part_gaps(a.parts, b.parts, "argument"), 0.2)
        if a.kind == b.kind == "text" or {a.kind, b.kind} == {"text", "+"}:
            return lightened(self._part_gaps(a.parts, b.parts, "text"), 0.8)
        if a.kind == b.kind == "list":
            gaps = self._part_gaps(a.parts, b.parts, "value", is_unordered=a.label in ("set", "map"))
            if a.label.replace("tuple", "list") == b.label.replace("tuple", "list"):
                return gaps
            return [Gap("collection", 0.1, (a, b)), *lightened(gaps, 1 if len(a.parts) == len(b.parts) else 0.5)]
        if a.kind == b.kind == "is-a":
            return self.gaps(a.parts[0], b.parts[0]) + lightened(self.gaps(a.parts[1], b.parts[1]), 0.5)
        is_unordered = a.kind in _UNORDERED or b.kind in _UNORDERED
        if a[:2] == b[:2]:
            gaps = self._part_gaps(a.parts, b.parts, "operator", is_unordered)
            if a.kind == "==" and {a.note, b.note} == {"identity", "value"}:
                gaps.append(Gap("operator", 0.6, (a, b)))
            return lightened(gaps, 0.3) if a.kind in ("catch", "other") else gaps
        if any(a.kind in family and b.kind in family for family in (OPERATORS, _TESTS, ("and", "or"))):
            if "is-a" in (a.kind, b.kind):
                return [Gap("expression", 0.25, (a, b))]
            gaps = self._part_gaps(a.parts, b.parts, "operator", is_unordered)
            if are_light(gaps) and all(gap.kind != "expression" for gap in gaps):
                return [Gap("operator", 0.75 if a.kind in _TESTS else 0.9, (a, b)), *gaps]
            is_plain = {a.kind, b.kind} == {"<", "=="} and FALSY not in (*a.parts, *b.parts)
            return [Gap("expression", 0.45 if is_plain else 0.35, (a, b))]
        return [weigh.of_strangers(a, b)]

    def _call_gaps(self, a: Term, b: Term) -> list[Gap]:
        if a.label == b.label or not ("library" in (a.note, b.note) or a.label in ENDS):
            self.met["name", a.label, b.label] += 1
        is_one_home = a.parts[0].kind == b.parts[0].kind
        gaps = lightened(self.gaps(a.parts[0], b.parts[0]), 1 if is_one_home else 0.5)
        gaps += lightened(
            self._part_gaps(a.parts[1:], b.parts[1:], "argument", a.label in ("min", "max")),
            1 if len(a.parts) == len(b.parts) else 0.7,
        )
        if not (weight := self.naming.name_gap(a.label, b.label)):
            return gaps
        if any({a.label, b.label} <= family for family in (BOUNDING, EDITING, ENDS)):
            weight = 0.9
        elif "library" in (a.note, b.note):
            weight = 0.1
        is_alone = is_one_home and are_light(gaps) and len(a.parts) == len(b.parts)
        return [Gap("name", weight if is_alone else min(weight, 0.25), (a, b)), *lightened(gaps, 0.4)]

    def _part_gaps(
        self, ours: Sequence[Term], theirs: Sequence[Term], kind: str = "expression", is_unordered: bool = False
    ) -> list[Gap]:
        """`kind` is that of a part which one side lacks."""
        ours, theirs, is_open = parts.in_one_order(ours, theirs)
        if len(ours) != len(theirs) or is_unordered or is_open:
            pairs = parts.paired(ours, theirs, self.naming)
            return [gap for a, b in pairs for gap in (self.gaps(a, b) if a and b else [weigh.of_extra(kind, a, b)])]
        gaps = [self.gaps(a, b) for a, b in zip(ours, theirs, strict=True)]
        if swap := parts.swapped(ours, theirs, [at for at, own in enumerate(gaps) if own], self.naming):
            return [Gap("order", 0.9, swap)]
        return [gap for own in gaps for gap in own]


def _size(term: Term) -> int:
    return sum(1 for _ in term.walk())


def _lookup(test: Term) -> tuple[Term, ...]:
    """The map and the key, if it asks whether one has the other, or whether its value there is null."""
    if test.kind == "in":
        return test.parts[::-1]
    is_null = is_constant(test.parts[1], "null") or test.parts[1] == FALSY
    return test.parts[0].parts if is_null and test.parts[0].kind == "index" else ()
