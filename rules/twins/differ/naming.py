"""Which variables, fields and callees of two flows stand for each other, and how alike two terms are by that."""

from collections import Counter
from collections.abc import Mapping

from clonelint.models.twins.form import Term
from clonelint.rules.twins.flows import arithmetic
from clonelint.rules.twins.flows.flow import Flow
from clonelint.rules.twins.flows.idioms import key

_SILENT = ("nothing", "falsy", "keyword", "self")


class Naming:
    def __init__(self, flows: tuple[Flow, Flow], is_edit: bool, met: Mapping[tuple[str, str, str], int]) -> None:
        """`met` counts how often two stood in the same place. In an edit, the flows are of one language."""
        self.flows, self.is_edit = flows, is_edit
        self._variables: tuple[dict[str, str], dict[str, str]] = ({}, {})  # each to a name that the two share
        self._names: dict[str, str] = {}  # the second flow's, to the first's
        self._bags: dict[tuple[int, int], tuple[Term, frozenset[str]]] = {}
        for one, other in self._parameters():
            self._join(one, other)
        ranked = sorted(met, key=lambda pair: -met[pair] - 1.5 * (key(pair[1]) == key(pair[2])))
        taken: set[str] = set()
        for kind, one, other in ranked:
            if kind == "variable":
                self._join(one, other)
            elif other not in self._names and one not in taken and (one == other or self._may_be_one(one, other)):
                self._names[other] = one
                taken.add(one)

    def _may_be_one(self, one: str, other: str) -> bool:
        return not self.is_edit and one not in self.flows[1].words and other not in self.flows[0].words

    def _parameters(self) -> list[tuple[str, str]]:
        """An edit can't move them without its callers. A port can, so there the names come first."""
        ours, theirs = (flow.parameters for flow in self.flows)
        placed = list(zip(ours, theirs, strict=False)) * (len(ours) == len(theirs))
        named = [(one, other) for one in ours for other in theirs if key(one) == key(other)]
        return placed + named if self.is_edit else named + placed

    def _join(self, one: str, other: str) -> None:
        if one not in self._variables[0] and other not in self._variables[1]:
            self._variables[0][one] = self._variables[1][other] = (
                key(one) if key(one) == key(other) else f"{one}={other}"
            )

    def variable(self, name: str, side: int) -> str:
        return self._variables[side].get(name) or key(name)

    def are_joined(self, one: str, other: str) -> bool:
        return self._variables[0].get(one, 0) == self._variables[1].get(other, 1)

    def variable_gap(self, one: str, other: str) -> float:
        are_parameters = one in self.flows[0].parameters and other in self.flows[1].parameters
        if self.are_joined(one, other) or (key(one) == key(other) and not are_parameters and one[0] != "'"):
            return 0
        is_implied = "'" in (one[0], other[0])  # by a loop or a helper, so it is easily paired amiss
        return (0, 0.25, 0.35 if is_implied and not self.is_edit else 0.75)[
            (one in self._variables[0]) + (other in self._variables[1])
        ]

    def name_gap(self, one: str, other: str) -> float:
        """Two names may be two words for one thing, unless the files use both."""
        if one == other or self._names.get(other) == one:
            return 0
        return (0.1, 0.25, 0.6)[(one in self.flows[1].words) + (other in self.flows[0].words)]

    def bag(self, term: Term, side: int) -> frozenset[str]:
        if (side, id(term)) not in self._bags:
            counts: Counter[str] = Counter()
            for inner in term.walk():
                if inner.kind == "variable":
                    counts.update(("variable", self.variable(inner.label, side)))
                elif inner.kind in ("field", "call"):
                    name = self._names.get(inner.label, inner.label) if side else inner.label
                    counts.update(("name", name, f".{name}"))
                elif inner.kind in ("number", "string", "constant"):
                    counts.update((inner.kind, f"={inner.label.strip() or inner.label}"))
                elif inner.kind not in _SILENT:
                    counts["/" if inner.kind == "//" else inner.kind] += 1
            bag = frozenset(f"{token} {at}" for token, count in counts.items() for at in range(count))
            self._bags[side, id(term)] = term, bag  # the term is kept, so that its id stays its own
        return self._bags[side, id(term)][1]

    def spelled_out(self, term: Term, side: int) -> frozenset[str]:
        """Its bag, with the value in the place of each variable that has just one."""
        values = self.flows[side].values

        def spelled(inner: Term) -> Term:
            if inner.kind == "variable" and inner.label in values:
                return values[inner.label].term.parts[1]
            return inner.having(map(spelled, inner.parts))

        is_plain = all(inner.label not in values for inner in term.walk()) or (
            term.kind == "assign" and term.parts[0].label in values
        )
        return self.bag(term if is_plain else spelled(term), side)

    def likeness(self, a: Term, b: Term) -> float:
        return overlap(self.bag(a, 0), self.bag(b, 1))

    def values(self, formula: Term, side: int) -> list[arithmetic.Number | None]:
        def name(term: Term) -> str:
            if term.kind == "variable":
                return self.variable(term.label, side)
            if arithmetic.is_formula(term) or term.kind == "number":
                return str(self.values(term, side))
            if term.kind in ("field", "call"):
                return f"{self._names.get(term.label, term.label) if side else term.label}{[*map(name, term.parts)]}"
            return f"{term.kind} {term.label}{[*map(name, term.parts)]}"

        names: dict[int, str] = {}
        return arithmetic.values(formula, lambda term: names.get(id(term)) or names.setdefault(id(term), name(term)))


def overlap(ours: frozenset[str], theirs: frozenset[str]) -> float:
    return 2 * len(ours & theirs) / (len(ours) + len(theirs)) if ours or theirs else 1
