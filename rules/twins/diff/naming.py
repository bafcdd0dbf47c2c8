"""Which variables, fields and callees of two flows stand for each other, and how alike two nodes are by that."""

from collections.abc import Mapping
from typing import Literal

from clonelint.models.code import nodes as n
from clonelint.models.code.tree import Node
from clonelint.rules.twins import costs
from clonelint.rules.twins.diff.readings import OPERATOR_METHODS, kindred
from clonelint.rules.twins.normalise.loose.effects import assigned
from clonelint.rules.twins.normalise.loose.flow import Flow
from clonelint.rules.twins.normalise.loose.steps import Step
from clonelint.rules.twins.normalise.program import key

Meeting = tuple[Literal["variable", "name"], str, str]  # two that stood in the same place
Bag = frozenset[tuple[str, int]]  # tokens, each with the number of its repeat


class Naming:
    def __init__(self, flows: tuple[Flow, Flow], is_edit: bool, meetings: Mapping[Meeting, int]) -> None:
        """In an edit, the flows are of one language."""
        self.flows, self.is_edit = flows, is_edit
        self._variables: tuple[dict[str, str], dict[str, str]] = ({}, {})  # each to a name that the two share
        self._names: dict[str, str] = {}  # the second flow's, to the first's
        self._bags: tuple[dict[Node, Bag], dict[Node, Bag]] = ({}, {})
        self._spelled: tuple[dict[Step, Bag], dict[Step, Bag]] = ({}, {})
        for one, other in self._parameters():
            self._join(one, other)
        taken: set[str] = set()
        for kind, one, other in sorted(
            meetings, key=lambda m: -meetings[m] - costs.SAME_KEY * (key(m[1]) == key(m[2]))
        ):
            if kind == "variable":
                self._join(one, other)
            elif other not in self._names and one not in taken and (one == other or self._may_be_one(one, other)):
                self._names[other] = one
                taken.add(one)

    def is_like(self, other: "Naming") -> bool:
        return (self._variables, self._names) == (other._variables, other._names)

    def take_over(self, former: "Naming") -> bool:
        """Reuse its bags, if it gives each variable and name as this one does. Most joins are of equal keys."""
        if is_same := self._renamings() == former._renamings():
            self._bags, self._spelled = former._bags, former._spelled
        return is_same

    def _renamings(self) -> list[dict[str, str]]:
        variables = ({name: shared for name, shared in own.items() if shared != key(name)} for own in self._variables)
        return [*variables, {other: one for other, one in self._names.items() if one != other}]

    def _may_be_one(self, one: str, other: str) -> bool:
        return not self.is_edit and not self.flows[1].knows(one) and not self.flows[0].knows(other)

    def _parameters(self) -> list[tuple[str, str]]:
        """An edit can't move them without its callers. A port can, so there the names come first."""
        ours, theirs = (flow.parameters for flow in self.flows)
        placed = list(zip(ours, theirs, strict=False)) * (len(ours) == len(theirs))
        named = [(one, other) for one in ours for other in theirs if key(one) == key(other)]
        return placed + named if self.is_edit else named + placed

    def _join(self, one: str, other: str) -> None:
        if one not in self._variables[0] and other not in self._variables[1]:
            shared = key(one) if key(one) == key(other) else f"{one}={other}"
            self._variables[0][one] = self._variables[1][other] = shared

    def variable(self, name: str, side: int) -> str:
        return self._variables[side].get(name) or key(name)

    def name(self, name: str, side: int) -> str:
        return self._names.get(name, name) if side else name

    def variable_weight(self, one: str, other: str) -> float:
        """The weight of two variables in the same place."""
        are_parameters = one in self.flows[0].parameters and other in self.flows[1].parameters
        are_joined = self._variables[0].get(one, 0) == self._variables[1].get(other, 1)
        if are_joined or (key(one) == key(other) and not are_parameters and one[0] != "'"):
            return 0
        weight = costs.OTHER_VARIABLE[(one in self._variables[0]) + (other in self._variables[1])]
        is_implied = "'" in (one[0], other[0]) and not self.is_edit
        return min(weight, costs.OTHER_COUNTER) if is_implied else weight

    def name_weight(self, one: str, other: str) -> float:
        """The weight of two names in the same place. They may be two words for one thing, unless the files use both."""
        if one == other or self._names.get(other) == one:
            return 0
        return costs.OTHER_NAME[self.flows[1].knows(one) + self.flows[0].knows(other)]

    def bag(self, node: Node, side: int) -> Bag:
        if (bag := self._bags[side].get(node)) is None:
            tokens: list[str] = []
            for inner in node.walk():
                tokens += self._tokens(inner, side)
            bag = self._bags[side][node] = _bag_of(tokens)
        return bag

    def _tokens(self, node: Node, side: int) -> tuple[str, ...]:
        """A name or a value counts for more than an operator."""
        match node:
            case n.Literal():
                if isinstance(value := node.value, str):
                    return "string", f"={value.strip() or value}"
                return "constant" if n.number_of(node) is None else "number", node.head[1]
            case n.Variable():
                return "variable", self.variable(node.name, side)
            case n.Call() if node.name in OPERATOR_METHODS and node.owner and len(node.arguments) == 1:
                return (OPERATOR_METHODS[node.name],)
            case n.Field() | n.Call():
                return "name", (name := self.name(node.name, side)), f".{name}"
            case n.Builtin(operation):
                return "name", (name := kindred(operation)), f".{name}"
            case n.Arithmetic(sign) | n.Logical(sign) | n.Compare(sign):
                return ({"//": "/", ">>>": ">>"}.get(sign, sign),)
            case n.IsEmpty():
                return ("==",)
            case n.Keyword() | n.This() | n.Convert():
                return ()
        return (type(node).__name__,)

    def spelled_out(self, step: Step, side: int) -> Bag:
        """A step's bag, with the value in the place of each variable that has just one."""
        if step not in self._spelled[side]:
            values, node = self.flows[side].values, step.node
            if values and assigned(step) not in values:
                node = node.rewrite(lambda one: values.get(one.name, one) if isinstance(one, n.Variable) else one)
            self._spelled[side][step] = self.bag(node, side)
        return self._spelled[side][step]

    def likeness(self, a: Node, b: Node) -> float:
        return overlap(self.bag(a, 0), self.bag(b, 1))


def _bag_of(tokens: list[str]) -> Bag:
    counts: dict[str, int] = {}
    numbered = []
    for token in tokens:  # a `Counter` takes longer to make than most nodes have tokens to count
        at = counts[token] = counts.get(token, -1) + 1
        numbered.append((token, at))
    return frozenset(numbered)


def overlap(ours: Bag, theirs: Bag) -> float:
    return 2 * len(ours & theirs) / (len(ours) + len(theirs)) if ours or theirs else 1
