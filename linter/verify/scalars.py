"""Drawing numbers, text and dates. Each is ordinary, as far as can be, unless `is_wide`."""

import datetime
import math
import string
from collections.abc import Callable, Sequence
from random import Random
from typing import Any, TypeVar

from clonelint.verify import patterns
from clonelint.verify.calls import Literal, Scalar
from clonelint.verify.domains import SMALL, Domain, in_32_bits, numbers
from clonelint.verify.types import FRACTIONS, INTEGER_BITS, TEXTS, Type

_T = TypeVar("_T")

_ALPHABETS = ("ab", "01", string.digits, string.ascii_lowercase, "abcAB  ", "abcXYZ019 .,-_/:", string.printable[:95])
_ODD_CHARACTERS = "éßİı中٣²\xa0\u2003\t\n\r\0\x1f\U0001f332\U0001f600"
_ODD_FRACTIONS, _NOT_FINITE = (1e-9, 1e-4, 1e10, -0.5), (math.nan, math.inf, -math.inf)
_ODD_DAYS = ("2024-02-29", "2023-12-31", "2021-01-01", "2000-02-28", "2024-12-30", "2023-01-31")
_TRIES = 6


class Scalars:
    def __init__(self, random: Random, domain: Domain, is_wide: bool, related: Sequence[Any], seeks_ties: bool) -> None:
        """`related` are the scalars in the call's other operands, or in its receiver."""
        self._random, self._domain, self._is_wide, self._related = random, domain, is_wide, related
        self._seeks_ties, self._alphabet = seeks_ties, ""

    def draw(self, type: Type) -> Literal:
        for _ in range(_TRIES):
            literal = Literal(type, self._draw(type))
            if self._is_wide or self._domain.holds(literal):
                break
        return literal

    def near(self, literal: Literal) -> Literal:
        """A small change to a value that has led somewhere new."""
        value, type = literal.value, literal.type
        if value is None:
            return literal
        if type.kind == "double" and isinstance(value, float) and self._random.random() < 0.5:
            return Literal(type, round(value + 10.0 ** -self._random.randint(1, 14), 14))  # around a tolerance
        if type.kind in INTEGER_BITS and isinstance(value, int):
            return Literal(type, _wrapped(value + self._random.choice((-2, -1, 1, 2, value)), type))
        return Literal(type, self._edited(value)) if type.kind in TEXTS and isinstance(value, str) else self.draw(type)

    def _one_of(self, *choices: tuple[float, Callable[[], _T]]) -> _T:
        """Each way to draw has a weight, which is 0 if it has nothing to draw from."""
        return self._random.choices([draw for _, draw in choices], [weight for weight, _ in choices])[0]()

    def _draw(self, type: Type) -> Scalar:
        random, kind = self._random, type.kind
        if kind in INTEGER_BITS:
            return _wrapped(self._integer(INTEGER_BITS[kind]), type)
        if kind in FRACTIONS:
            return self._fraction(kind)
        if kind in TEXTS:
            return self._text()
        if kind == "char":
            return random.choice([one for one in self._text() if one <= "\uffff"] or ["a"])
        if kind == "sink":
            return ""
        if kind == "boolean":
            return random.random() < 0.5
        if kind == "enum":
            return random.choice([name for name, twin in type.constants if twin] or [one for one, _ in type.constants])
        if kind == "duration":
            return self._integer(24) * random.choice((1, 60, 3600))
        return self._moment(kind)

    def _integer(self, bits: int) -> int:
        random, domain = self._random, self._domain
        related, observed = numbers(self._related), numbers(domain.observed)

        def beside(values: Sequence[float]) -> Callable[[], int]:
            return lambda: int(random.choice(values)) + random.choice((-1, 0, 0, 1))

        if self._is_wide:
            literals = [*domain.own_numbers, *domain.nearby_numbers]
            return self._one_of(
                (5, lambda: -random.randint(1, 13)),
                (2, lambda: random.randint(-SMALL, SMALL)),
                (3, lambda: random.randint(SMALL, 20 * SMALL)),
                (4, lambda: random.getrandbits(random.randint(8, bits)) * random.choice((1, 1, -1))),
                (2, lambda: random.getrandbits(bits)),
                (1, beside([1 << bits - 1, 1 << random.randrange(bits)])),
                (3 * bool(literals), beside(literals)),
            )
        return self._one_of(
            (8, lambda: random.randint(0, 12)),
            (4, lambda: random.randint(0, SMALL)),
            (2, lambda: random.randint(0, 3)),
            (60 * bool(domain.named_range), lambda: random.randint(*domain.named_range or (0, 0))),
            ((12 if domain.is_tested else 3) * bool(domain.passed_numbers), beside(domain.passed_numbers)),
            (3 * bool(domain.passed_numbers), lambda: int(random.uniform(*random.choice(domain.ranges)))),
            (3 * bool(domain.own_numbers), beside(domain.own_numbers)),
            (1 * bool(domain.nearby_numbers), beside(domain.nearby_numbers)),
            (3 * bool(related), beside(related)),
            (20 * bool(observed), beside(observed)),
        )

    def _fraction(self, kind: str) -> float | str:
        """Halves, quarters and so on are exact, so they meet the ties of rounding."""
        random, domain = self._random, self._domain
        known, parts = [*domain.passed_numbers, *domain.own_numbers], 2 ** random.randint(1, 8)
        number = self._one_of(
            (3, lambda: float(self._integer(32))),
            (60 if self._seeks_ties else 4, lambda: self._integer(32) + random.randrange(1, parts, 2) / parts),
            (3, lambda: round(self._integer(32) + random.random(), random.randint(1, 3))),
            (4, lambda: round(random.uniform(-self._is_wide, 1), 2)),
            (3 * bool(known), lambda: float(random.choice(known))),
            (self._is_wide, lambda: random.choice(_ODD_FRACTIONS)),
            (self._is_wide * domain.takes_nan * (kind != "decimal"), lambda: random.choice(_NOT_FINITE)),
        )
        return (
            repr(number).removesuffix(".0") if kind == "decimal" else in_32_bits(number) if kind == "float" else number
        )

    def _text(self) -> str:
        random, domain = self._random, self._domain
        related = [one for one in (*self._related, *domain.observed) if isinstance(one, str)]
        pieces = [one for one in domain.own_texts if len(one) <= 12]
        expressions = [found for one in (*domain.own_texts, *domain.nearby_texts) if (found := patterns.parsed(one))]
        text = self._one_of(
            (8, self._word),
            (1, lambda: str(self._integer(32))),
            ((20 if domain.is_tested else 4) * bool(domain.passed_texts), lambda: random.choice(domain.passed_texts)),
            (2 * bool(domain.own_texts), lambda: random.choice(domain.own_texts)),
            (4 * bool(domain.nearby_texts), lambda: random.choice(domain.nearby_texts)),
            (6 * bool(pieces), lambda: "".join(self._piece(pieces) for _ in range(random.randint(2, 6)))),
            (8 * bool(expressions), lambda: patterns.matching(random.choice(expressions), random)),
            (8 * bool(related), lambda: random.choice(related)),
        )
        if self._is_wide:
            at = random.choice((0, len(text), random.randint(0, len(text))))
            return text[:at] + random.choice(_ODD_CHARACTERS) + text[at:]
        return self._edited(text) if random.random() < 0.2 else text

    def _word(self) -> str:
        """The words of one operand share an alphabet."""
        random = self._random
        if not self._alphabet:
            own = "".join(one for one in self._domain.own_texts if len(one) == 1)
            self._alphabet = random.choice([*_ALPHABETS, *[own, own + "ab"] * bool(own)])
        return "".join(random.choices(self._alphabet, k=random.choice((0, 1, 1, 2, 2, 3, 3, 4, 5, 6, 8, 11, 16))))

    def _piece(self, pieces: Sequence[str]) -> str:
        return self._random.choice(pieces) if self._random.random() < 0.6 else self._word()[:3]

    def _edited(self, text: str) -> str:
        random = self._random
        at = random.choice((0, len(text), random.randint(0, len(text))))
        extra = random.choice([*(one for one in self._domain.own_texts if len(one) <= 3), *" a1", self._word()[:1]])
        return self._one_of(
            (4, lambda: text[:at] + extra + text[at:]),
            (2, lambda: text[:at] + extra + text[at + 1 :]),
            (2, lambda: text[:at] + text[at + 1 :]),
            (1, lambda: text[:at]),
            (1, text.swapcase),
        )

    def _moment(self, kind: str) -> str:
        random = self._random
        years = (1600, 2400) if self._is_wide else (1995, 2035)
        day = datetime.date(random.randint(*years), 1, 1) + datetime.timedelta(days=random.randrange(366))
        date = random.choice(_ODD_DAYS) if random.random() < 0.25 else day.isoformat()
        seconds = random.choice((0, 12 * 3600, 86399, random.randrange(86400), random.randrange(86400)))
        time = f"{seconds // 3600:02}:{seconds // 60 % 60:02}:{seconds % 60:02}"
        return {"date": date, "time": time}.get(kind, f"{date}T{time}")


def _wrapped(number: int, type: Type) -> int:
    half = 1 << INTEGER_BITS[type.kind] - 1
    return number if type.holds(number) else (number + half) % (2 * half) - half
