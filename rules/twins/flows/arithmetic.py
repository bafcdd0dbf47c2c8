"""Whether two formulas are equal, by trying them: `(a + b) / 2` and `a + (b - a) / 2` need no rule."""

import math
import operator
import zlib
from collections.abc import Callable, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import reduce
from typing import Any

from clonelint.models.twins.form import Term, number, value_of

Number = int | float | Fraction
Naming = Callable[[Term], str]  # the same for the parts of two formulas that stand for the same

_LARGEST_POWER = 128
_RANGES = (7, 61, 4093, 1 << 24, 1 << 70)  # of the values tried: some small enough for a power, some past any mask


def _bounded(apply: Callable[[Any, Any], Any]) -> Callable[[Any, Any], Any]:
    def bounded(base: Any, power: Any) -> Any:
        if abs(power) > _LARGEST_POWER or abs(base) > 1 << 4 * _LARGEST_POWER:
            raise OverflowError
        return apply(base, power)

    return bounded


OPERATORS: dict[str, Callable[[Any, Any], Any]] = {
    **{"+": operator.add, "-": operator.sub, "*": operator.mul, "//": operator.floordiv, "%": operator.mod},
    **{"&": operator.and_, "|": operator.or_, "^": operator.xor, ">>": operator.rshift},
    **{"<<": _bounded(operator.lshift), "**": _bounded(operator.pow)},
    "/": lambda one, other: Fraction(one) / Fraction(other),
}


def is_formula(term: Term) -> bool:
    return term.kind in OPERATORS or term.kind in ("negate", "~")


def folded(term: Term) -> Term:
    """Its value, if it has only plain numbers. A named one stays, since the twin may know it by its name."""
    if is_formula(term) and all(part.kind == "number" and not part.note for part in term.parts):
        with suppress(ArithmeticError, TypeError, ValueError):
            value = _value(term, str, 0)
            return number(int(value) if value == int(value) else float(value), term.span)
    return term


def values(term: Term, naming: Naming) -> list[Number | None]:
    """At some fixed points, with None where it has none."""
    found: list[Number | None] = []
    for size in _RANGES:
        try:
            found.append(_value(term, naming, size))
        except (ArithmeticError, TypeError, ValueError):
            found.append(None)
    return found


def are_equal(one: Sequence[Number | None], other: Sequence[Number | None]) -> bool:
    tried = [(a, b) for a, b in zip(one, other, strict=True) if a is not None and b is not None]
    return bool(tried) and all(a == b or (float in (type(a), type(b)) and _are_close(a, b)) for a, b in tried)


def _are_close(one: Number, other: Number) -> bool:
    try:
        return math.isclose(one, other, rel_tol=1e-13)
    except OverflowError:
        return False


def _value(term: Term, naming: Naming, size: int) -> Any:
    if term.kind == "number":
        return value_of(term)
    if term.kind == "string" and len(term.label) == 1:
        return ord(term.label)
    if not is_formula(term):
        name = f"{size} {naming(term)}".encode(errors="replace")
        return 2 + (zlib.crc32(name) * zlib.crc32(name[::-1]) * 0x9E3779B97F4A7C15 >> 20) % size
    parts = [_value(part, naming, size) for part in term.parts]
    if term.kind not in OPERATORS:
        return -parts[0] if term.kind == "negate" else ~parts[0]
    return reduce(OPERATORS[term.kind], parts)
