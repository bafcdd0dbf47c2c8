"""What is ordinary input for each parameter, and which values are worth trying."""

import math
import re
import struct
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import PurePosixPath
from typing import Any

from clonelint.verify.calls import Call, Items, Literal, Made, Parameter, Subject, Value
from clonelint.verify.examples import Example, Examples
from clonelint.verify.names import key, words
from clonelint.verify.snapshots import Snapshot
from clonelint.verify.types import INTEGER_BITS, SEQUENCES, TEXTS, Type

SMALL = 100  # the largest of the small numbers, which are ordinary unless tests show otherwise
_LARGEST_ORDINARY_LITERAL = 10_000  # a larger one is likelier a mask or a modulus than a bound
_ENOUGH_EXAMPLES = 4  # different values, to show where a parameter's range ends
_MOST_DIGITS = 14  # of an ordinary fraction. With more it may lie between the two sides' roundings of one bound.
_FINEST_TIE = 2**-8  # whose multiples are exact, however many digits they have
_MOST_EXAMPLES, _MOST_NEARBY, _MOST_OBSERVED = 200, 500, 30

# What a parameter's name says of its values.
_NAMED_RANGES = {
    "year": (1990, 2030),
    "month": (1, 12),
    "day": (1, 31),
    "hour": (0, 23),
    **dict.fromkeys(("minute", "second"), (0, 59)),
    **dict.fromkeys(("lat", "latitude"), (-90, 90)),
    **dict.fromkeys(("lng", "lon", "longitude"), (-180, 180)),
    **dict.fromkeys(("radix", "base"), (2, 16)),
    **dict.fromkeys(("probability", "fraction", "ratio"), (0, 1)),
}
_SPECIAL_FRACTIONS = re.compile(r"\b(is)?(nan|inf|infinite|finite)\b|INFINITY", re.IGNORECASE)
_LENGTH_NAMES = re.compile(r"[nm]\d?|(\w*)(len|length|size)\d?")


@dataclass
class Domain:
    """Of one parameter. A collection's is that of its items."""

    passed: Sequence[Any] = ()  # the scalars that tests and callers pass
    is_tested: bool = False
    literals: Sequence[Any] = ()  # in the two functions
    nearby: Sequence[Any] = ()  # the literals of the Java file
    named_range: tuple[int, int] | None = None
    apt_range: tuple[float, float] | None = None  # outside which a result means nothing
    length_of: int | None = None  # the operand whose length it is
    takes_null: bool = False  # as far as the code shows
    takes_nan: bool = False
    observed: list[Any] = field(default_factory=list)  # for a constructor: what ordinary objects hold under its name

    @cached_property
    def passed_numbers(self) -> list[int | float]:
        return numbers(self.passed)

    @cached_property
    def own_numbers(self) -> list[int | float]:
        return numbers(self.literals)

    @cached_property
    def nearby_numbers(self) -> list[int | float]:
        return numbers(self.nearby)

    @cached_property
    def passed_texts(self) -> list[str]:
        return _texts(self.passed)

    @cached_property
    def own_texts(self) -> list[str]:
        return _texts(self.literals)

    @cached_property
    def nearby_texts(self) -> list[str]:
        return _texts(self.nearby)

    @cached_property
    def ranges(self) -> list[tuple[float, float]]:
        """Of ordinary numbers."""
        found: list[tuple[float, float]] = [self.named_range] if self.named_range else []
        if passed := self.passed_numbers:
            found.append((min(passed) - (min(passed) != 0), max(passed) + 1))
        if not (self.is_tested and passed):
            found.append((0, SMALL))
        elif min(passed) <= SMALL:
            found.append((0, min(SMALL, max(passed)) if len(passed) >= _ENOUGH_EXAMPLES else SMALL))
        bounds = (one for one in self.own_numbers if SMALL <= one <= _LARGEST_ORDINARY_LITERAL)
        return found + [(one - 1, one + 1) for one in bounds]

    @cached_property
    def _characters(self) -> frozenset[str]:
        printable = map(chr, range(ord(" "), ord("~") + 1))
        own = (character for text in (*self.own_texts, *self.nearby_texts) for character in text if character > "~")
        return frozenset((*printable, *"".join(self.passed_texts), *own))

    def suits(self, value: Value) -> bool:
        """A month 40 is ordinary, so that a missing check shows. But what is computed from it means nothing."""
        if not (self.apt_range and isinstance(value, Literal) and isinstance(value.value, int | float)):
            return True
        known = (*self.apt_range, *self.passed_numbers)
        return min(known) <= value.value <= max(known)

    def holds(self, literal: Literal) -> bool:
        """Whether it is ordinary."""
        value, kind = literal.value, literal.type.kind
        if value is None:
            return None in self.passed
        if kind == "decimal":
            value = float(value)
        if isinstance(value, str):
            if kind in ("date", "datetime", "instant"):
                return "1970" <= value < "2100"
            return kind not in (*TEXTS, "char") or self._characters.issuperset(value)
        if kind == "duration":
            return value >= 0
        if kind == "double" and float(f"{value:.{_MOST_DIGITS}g}") != value and value % _FINEST_TIE:
            return value in self.passed
        is_observed = (abs(value - one) < 1 for one in self.observed if not isinstance(one, str))
        return any(low <= value <= high for low, high in self.ranges) or any(is_observed)


class Domains:
    def __init__(self, examples: Examples, texts: Mapping[Subject, tuple[str, str]]) -> None:
        self._examples, self._texts = examples, texts
        self._known: dict[Subject, list[Domain]] = {}
        self._ordinary: dict[Made, bool] = {}
        self._observed: dict[tuple[str, str], list[Any]] = defaultdict(list)  # by a class and a field's key
        self._files = {PurePosixPath(path).stem: path for path in examples.literals if path.endswith(".java")}

    def observe(self, call: Call, made: Snapshot) -> None:
        """The fields of an ordinary object show what its constructors are meant to get, if the code computed them."""
        passed = [one.value for one in call.values() if isinstance(one, Literal)]
        for name, value in (one for one in made[2].items() if one[1] not in passed):
            if type(value) in (int, float, str) and len(known := self._observed[made[1], key(name)]) < _MOST_OBSERVED:
                known += [value] * (value not in known)

    def of(self, subject: Subject) -> list[Domain]:
        if subject not in self._known:
            self._known[subject] = list(self._domains(subject))
        return self._known[subject]

    def examples(self, subject: Subject) -> list[Example]:
        """The tests' first. Each has an argument for every operand but the receiver."""
        names = {subject.java.name, subject.python.attribute}
        if subject.python.kind == "constructor":
            names = {subject.java.name, subject.python.owner.path.rpartition(".")[2]}
        owners = {"", key(subject.java.owner.simple_name), key(subject.python.owner.path.rpartition(".")[2])}
        arity = len(subject.parameters) - subject.has_receiver
        found = (one for name in sorted(set(map(key, names))) for one in self._examples.calls.get((name, arity), ()))
        return sorted((one for one in found if one.owner in owners), key=lambda one: not one.is_test)[:_MOST_EXAMPLES]

    def is_ordinary(self, call: Call) -> bool:
        for value, domain in zip(call.operands, self.of(call.subject), strict=True):
            if domain.length_of is not None:
                if not isinstance(value, Literal) or value.value != length(call.operands[domain.length_of]):
                    return False
            elif not self._holds(domain, value):
                return False
        return not call.before or self.is_ordinary(call.before)

    def is_apt(self, call: Call) -> bool:
        """Whether its numbers, and those of its objects, are what their parameters are meant for."""
        own = map(Domain.suits, self.of(call.subject), call.operands)
        return all(own) and all(self.is_apt(one.call) for one in call.objects())

    def _holds(self, domain: Domain, value: Value) -> bool:
        if isinstance(value, Literal):
            return domain.holds(value)
        if isinstance(value, Items):
            return all(self._holds(domain, item) for item in value.items)
        if value not in self._ordinary:
            self._ordinary[value] = self.is_ordinary(value.call)
        return self._ordinary[value]

    def _domains(self, subject: Subject) -> Iterator[Domain]:
        own, nearby = [], []
        for path, member in zip(*subject.twin, strict=True) if subject.twin else ():
            literals = self._examples.literals.get(path, [])
            own += [value for line, value in literals if member.first_line <= line <= member.last_line]
            nearby += [value for _, value in literals[:_MOST_NEARBY]] if path.endswith(".java") else []
        java, python = self._texts.get(subject, ("", ""))
        for name in sorted(self._files.keys() & set(re.findall(r"\w+", java))):  # the classes that it uses
            nearby += [
                one for _, one in self._examples.literals[self._files[name]][:_MOST_NEARBY] if isinstance(one, str)
            ]
        examples = self.examples(subject)
        for at, parameter in enumerate(subject.parameters):
            if parameter.name == "this":
                yield Domain()
                continue
            position = at - subject.has_receiver
            fitting = [one for one in examples if value_of(one.arguments[position], parameter.type)]
            passed = [scalar for one in fitting for scalar in _scalars(one.arguments[position])]
            named = _NAMED_RANGES.get("".join(words(parameter.name)[-1:]))
            domain = Domain(passed, any(one.is_test for one in fitting), own, nearby, named)
            domain.apt_range = named or _apt_range(subject, parameter, java)
            domain.length_of = self._length_of(subject, at)
            domain.takes_null = _takes_null(parameter, java, python)
            domain.takes_nan = bool(_SPECIAL_FRACTIONS.search(java + python))
            if not subject.has_receiver and subject.java.result == subject.java.owner:
                domain.observed = self._observed[subject.java.owner.name, key(parameter.name)]
            yield domain

    def _length_of(self, subject: Subject, at: int) -> int | None:
        """As in `sum(int[] items, int n)`, where `n` bounds a loop or gives the last index."""
        name, kind = subject.parameters[at].name, subject.parameters[at].type.kind
        if kind != "int" or not _LENGTH_NAMES.fullmatch(name.lower()):
            return None
        if not re.search(rf"<=?\s*{name}\b|\b{name}\s*-\s*1", self._texts.get(subject, ("", ""))[0]):
            return None
        sized = [place for place, one in enumerate(subject.parameters) if one.type.kind in ("array", "list", "string")]
        rank = sum(bool(_LENGTH_NAMES.fullmatch(one.name.lower())) for one in subject.parameters[:at])
        return sized[rank] if rank < len(sized) else None


def _apt_range(subject: Subject, parameter: Parameter, java: str) -> tuple[float, float] | None:
    """Of a distance to shift by, which Java takes modulo the width, and of the room in a new container."""
    if re.search(rf"(<<|>>)=?\s*{re.escape(parameter.name)}\b", java):
        return 0, INTEGER_BITS["long" if re.search(r"\blong\b|\dL\b", java) else "int"] - 2
    is_room = subject.java.kind == "constructor" and words(parameter.name)[-1:] in (["size"], ["capacity"])
    return (1, math.inf) if is_room else None


def _takes_null(parameter: Parameter, java: str, python: str) -> bool:
    """A boxed number, or what either side tests for null. Anything else crashes on it by accident, in its own way."""
    java_name, python_name = re.escape(parameter.name), re.escape(parameter.python_name or parameter.name)
    in_java = re.search(rf"\b{java_name}\s*[=!]=\s*null|null\s*[=!]=\s*{java_name}\b|Null\w*\({java_name}\b", java)
    in_python = re.search(rf"\b{python_name} is (not )?None", python)
    return parameter.type.is_nullable and bool(
        in_java or in_python or parameter.type.kind in (*INTEGER_BITS, "boolean")
    )


def length(value: Value) -> int:
    if isinstance(value, Items):
        return len(value.items)
    return len(value.value) if isinstance(value, Literal) and isinstance(value.value, str) else 0


def is_degenerate(call: Call) -> bool:
    """Whether it passes zero, null or something empty, itself, in a collection, or to make its objects."""
    return any(map(_is_nothing, call.values()))


def _is_nothing(value: Value) -> bool:
    if isinstance(value, Literal):
        return value.type.kind not in ("boolean", "sink", "byte") and not (str(value.value).strip() and value.value)
    return isinstance(value, Items) and not value.items


def value_of(plain: Any, type: Type) -> Value | None:
    """A Python literal as a value of that type, if it can be one."""
    kind = type.kind
    if plain is None:
        return Literal(type, None) if type.is_nullable else None
    if isinstance(plain, bool):
        return Literal(type, plain) if kind == "boolean" else None
    if isinstance(plain, int) and kind in INTEGER_BITS:
        is_unsigned = kind in ("byte", "long") and not type.holds(plain) and 0 < plain < 1 << INTEGER_BITS[kind]
        signed = plain - (1 << INTEGER_BITS[kind]) if is_unsigned else plain
        return Literal(type, signed) if type.holds(signed) else None
    if isinstance(plain, int | float) and kind in ("float", "double", "decimal") and abs(plain) < 1e38:
        return Literal(
            type, repr(plain) if kind == "decimal" else in_32_bits(plain) if kind == "float" else plain + 0.0
        )
    if isinstance(plain, str):
        if kind in TEXTS or (kind == "char" and len(plain) == 1 and plain <= "\uffff"):
            return Literal(type, plain)
        plain = list(plain) if type.name == "char[]" else plain
    if isinstance(plain, list) and kind in SEQUENCES and None not in plain:
        items = [item for one in plain if (item := value_of(one, type.of[0]))]
        return Items(type, tuple(items)) if len(items) == len(plain) else None
    return None


def in_32_bits(number: float) -> float:
    """So that both sides get the very same number."""
    narrowed: float = struct.unpack("f", struct.pack("f", number))[0]
    return narrowed


def numbers(values: Iterable[Any]) -> list[int | float]:
    return list(dict.fromkeys(one for one in values if type(one) in (int, float) and abs(one) < 1e30))


def _texts(values: Iterable[Any]) -> list[str]:
    return list(dict.fromkeys(one for one in values if isinstance(one, str)))


def _scalars(plain: Any) -> Iterator[Any]:
    if isinstance(plain, list):
        for one in plain:
            yield from _scalars(one)
    else:
        yield plain
