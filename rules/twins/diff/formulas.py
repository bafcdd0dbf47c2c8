"""Whether two formulas are equal, by trying them: `(a + b) / 2` and `a + (b - a) / 2` need no rule."""

import math
import zlib
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, partial
from itertools import chain, product
from typing import Literal, NamedTuple

from clonelint.models.code import nodes as n
from clonelint.models.code.tree import Expr, Node
from clonelint.models.code.types import UNKNOWN, Type
from clonelint.models.memo import memo
from clonelint.rules.twins.diff.naming import Naming
from clonelint.rules.twins.normalise.arithmetic import NO_VALUE, Number, evaluate, is_formula

_Input = Literal["small", "negative", "large"]

_RANGES = (7, 61, 4093, 1 << 24, 1 << 70)  # of the values tried: some small enough for a power, some past any mask
_ROUNDS = 5  # of each kind of real input
_WORD = Type("integer", bits=32)  # for what has no known type
_TOLERANCE = 1e-13


class Witness(NamedTuple):
    """An input on which two formulas part."""

    is_negative: bool
    inputs: dict[str, int]  # by the variables' and fields' names, if all have one
    results: tuple[Number, Number]


class Formulas:
    def __init__(self, naming: Naming) -> None:
        self._naming = naming
        self._leaves: tuple[dict[Node, str], dict[Node, str]] = ({}, {})

    def ideal(self, formula: Expr, side: int) -> list[Number | None]:
        """Its values at some positive points, as mathematics has them. None where it has none."""

        def at(size: int) -> Number | None:
            try:
                value: Number = evaluate(
                    formula, lambda leaf: 2 + _drawn(f"{size} {self._leaf(leaf, side)}") % size, False
                )
            except NO_VALUE:
                return None
            return value

        return [at(size) for size in _RANGES]

    def _leaf(self, node: Node, side: int) -> str:
        """The same for the parts of two formulas that stand for the same."""
        if node not in self._leaves[side]:
            naming = self._naming
            if isinstance(node, n.Variable):
                name = naming.variable(node.name, side)
            elif isinstance(node, Expr) and (is_formula(node) or n.number_of(node) is not None):
                name = str(self.ideal(node, side))
            elif isinstance(node, n.Keyword):
                name = self._leaf(node.value, side)
            else:
                head = naming.name(node.name, side) if isinstance(node, n.Field | n.Call) else node.head
                name = f"{head}{[self._leaf(child, side) for child in node.children()]}"
            self._leaves[side][node] = name
        return self._leaves[side][node]

    def agree_in_width(self, a: Expr, b: Expr) -> bool:
        """Whether they have the same bits, as far as the one with a width has any."""
        bits = min((one.type.bits for one in (a, b) if one.type.is_whole and one.type.bits), default=0)
        if not bits or {*self._inputs(a, 0)} != {*self._inputs(b, 1)}:
            return False
        tried = [one.results for one in self._trials(a, b, "negative", "large")]
        return len(tried) >= _ROUNDS and all((ours - theirs) % (1 << bits) == 0 for ours, theirs in tried)

    def agree_on_small(self, a: Expr, b: Expr) -> bool:
        tried = list(self._trials(a, b, "small"))
        return bool(tried) and all(_are_close(*one.results) for one in tried)

    def witness(self, a: Expr, b: Expr) -> Witness | None:
        """Where two formulas that look alike part, by their operators' real meaning."""
        small = list(self._trials(a, b, "small"))
        is_alike = all(_are_close(*one.results) for one in small) or are_equal(self.ideal(a, 0), self.ideal(b, 1))
        if not is_alike and not self.agree_in_width(a, b):
            return None
        trials = chain(small, self._trials(a, b, "negative", "large"))
        return next((one for one in trials if not _are_close(*one.results)), None)

    def _inputs(self, formula: Expr, side: int) -> dict[str, Expr]:
        """The leaves of a formula, by their names."""
        if not is_formula(formula):
            return {} if isinstance(formula, n.Literal) else {self._leaf(formula, side): formula}
        parts = (one for one in formula.children() if isinstance(one, Expr))
        return {name: leaf for part in parts for name, leaf in self._inputs(part, side).items()}

    def _trials(self, a: Expr, b: Expr, *kinds: _Input) -> Iterator[Witness]:
        """Divisors stay positive, as they nearly always are."""
        leaves = self._inputs(a, 0), self._inputs(b, 1)
        shared = {name: leaves[0].get(name) or leaf for name, leaf in (leaves[1] | leaves[0]).items()}
        divisions = [one for one in a.all(n.Arithmetic) if one.operator in ("/", "//", "%", "<<", ">>", ">>>", "**")]
        positive = {name for one in divisions for name in self._inputs(one.operands[-1], 0)}
        names, drawn = _names(shared.values()), dict[str, int]()

        @cache
        def reading(side: int, own: Expr) -> tuple[str, Type]:
            known = self._leaf(own, side)
            return known, _reading(own, shared[known])

        def value(side: int, own: Expr) -> int:
            known, kind = reading(side, own)
            return kind.wrap(drawn[known])

        for kind, round_ in product(kinds, range(_ROUNDS)):
            for name, leaf in shared.items():
                drawn[name] = _input(leaf, "small" if name in positive else kind, _drawn(f"{round_} {name}"))
            try:
                results = evaluate(a, partial(value, 0), is_real=True), evaluate(b, partial(value, 1), is_real=True)
            except (*NO_VALUE, KeyError):
                continue
            yield Witness(kind == "negative", dict(zip(names, drawn.values(), strict=False)), results)


def _names(leaves: Iterable[Expr]) -> list[str]:
    """None, unless each has one."""
    names = [leaf.name.partition("'")[0] if isinstance(leaf, n.Variable | n.Field) else "" for leaf in leaves]
    return names if all(names) else []


def _reading(leaf: Expr, other: Expr) -> Type:
    """The type that a side reads an input as. A byte that has no type is taken to be unsigned."""
    if leaf.type.is_whole and leaf.type.bits:
        return leaf.type
    return other.type._replace(is_signed=False) if other.type.is_whole and other.type.bits == 8 else UNKNOWN


def _input(leaf: Expr, kind: _Input, chance: int) -> int:
    """A small, a negative or a large value of a leaf's type."""
    width = leaf.type if leaf.type.is_whole and leaf.type.bits else _WORD
    is_count = isinstance(leaf, n.Length) or (isinstance(leaf, n.Builtin) and leaf.operation == "abs")
    if kind == "large" and not is_count:
        return width.wrap((1 << width.bits - 2) + chance % (1 << width.bits - 2))
    small = 2 + chance % 19
    is_negative = kind == "negative" and width.is_signed and not is_count and (chance >> 8) % 3 > 0
    return -small if is_negative else small


@memo(1 << 12)
def _drawn(name: str) -> int:
    seed = name.encode(errors="replace")
    return zlib.crc32(seed) * zlib.crc32(seed[::-1]) * 0x9E3779B97F4A7C15 >> 20


def are_equal(ours: Sequence[Number | None], theirs: Sequence[Number | None]) -> bool:
    tried = [(a, b) for a, b in zip(ours, theirs, strict=True) if a is not None and b is not None]
    return bool(tried) and all(_are_close(a, b) for a, b in tried)


def _are_close(one: Number, other: Number) -> bool:
    try:
        return one == other or (float in (type(one), type(other)) and math.isclose(one, other, rel_tol=_TOLERANCE))
    except OverflowError:
        return False
