"""Drawing the calls to try on one pair of twins."""

from collections.abc import Iterator
from contextlib import suppress
from random import Random
from typing import Any

from clonelint.verify.calls import Call, Items, Literal, Made, Subject, Value
from clonelint.verify.domains import Domains, length, value_of
from clonelint.verify.examples import UNKNOWN
from clonelint.verify.pool import Entry, Pool
from clonelint.verify.scalars import Scalars
from clonelint.verify.types import Type

_WIDE_CALLS, _VARIED_CALLS, _NULLS = 0.3, 0.25, 0.2  # the shares of calls, and of wide operands
_NEW_RECEIVERS, _NEW_FOR_TIES, _ALIKE_OBJECTS = 0.1, 0.7, 0.4  # the shares of objects that aren't the pool's
_SIZES = (0, 1, 1, 2, 2, 3, 3, 3, 4, 4, 5, 5, 6, 7, 8, 12)
_MOST_KEPT, _MOST_SPECIAL = 30, 8


class NoValueError(Exception):
    """Says what can't be made, so far."""


class Inputs:
    def __init__(self, subject: Subject, domains: Domains, pool: Pool, random: Random, seeks_ties: bool) -> None:
        """`seeks_ties` asks for fractions on which ways of rounding part."""
        self._subject, self._domains, self._pool = subject, domains.of(subject), pool
        self._random, self._seeks_ties, self._all_domains = random, seeks_ties, domains
        self._makers: dict[Subject, Inputs] = {}
        self._examples = list(dict.fromkeys(self._from_examples(domains)))[::-1]
        self._special: list[Made] | None = None  # receivers to try once, when the first has been found
        self._kept: list[Call] = []
        self.allows_wide = True

    def keep(self, call: Call) -> None:
        """Vary this one later: it ran new lines."""
        self._kept = [*self._kept[-_MOST_KEPT:], call]

    def draw(self) -> Call:
        """Raises NoValueError."""
        random, count = self._random, len(self._subject.parameters)
        if self._special is None and self._subject.has_receiver and self._kept:
            self._special = self._pool.special(self._subject.java)[:_MOST_SPECIAL]
        if self._special:
            return self._completed([self._special.pop(), *[None] * (count - 1)], set())
        if self._examples and random.random() < 0.5:
            return self._completed(list(self._examples.pop()), set())
        is_wide = self.allows_wide and count > 0 and random.random() < _WIDE_CALLS
        wide = {random.randrange(count), *(at for at in range(count) if random.random() < 0.2)} if is_wide else set()
        if not (self._kept and count and random.random() < _VARIED_CALLS):
            return self._completed([None] * count, wide)
        operands: list[Value | None] = list(random.choice(self._kept).operands)
        at = random.randrange(count)
        old, scalars = operands[at], Scalars(random, self._domains[at], at in wide, (), self._seeks_ties)
        operands[at] = scalars.near(old) if isinstance(old, Literal) and old.value is not None else None
        lengths = [place for place, domain in enumerate(self._domains) if domain.length_of == at]
        return self._completed([None if place in lengths else one for place, one in enumerate(operands)], wide)

    def _from_examples(self, domains: Domains) -> Iterator[tuple[Value | None, ...]]:
        subject = self._subject
        for example in domains.examples(subject):
            given = [*[UNKNOWN] * subject.has_receiver, *example.arguments]
            operands = tuple(value_of(one, own.type) for one, own in zip(given, subject.parameters, strict=True))
            if any(operands):
                yield operands

    def _completed(self, operands: list[Value | None], wide: set[int]) -> Call:
        """Later operands may take their values from earlier ones, and lengths come last."""
        subject, random = self._subject, self._random
        related: list[Any] = []
        size = random.choice(_SIZES)
        for at in sorted(range(len(operands)), key=lambda at: self._domains[at].length_of is not None):
            if operands[at] is None:
                operands[at] = self._operand(at, operands, at in wide, related, size)
            related += _scalars(operands[at])
        return Call(subject, tuple(filter(None, operands)))

    def _operand(self, at: int, others: list[Value | None], is_wide: bool, related: list[Any], size: int) -> Value:
        subject, random, domain = self._subject, self._random, self._domains[at]
        type = subject.parameters[at].type
        is_receiver = at == 0 and (subject.has_receiver or subject.python_receiver == "operand")
        if is_receiver and type.kind == "object":
            if subject.has_receiver:
                entry = self._pool.receiver(subject.java, random, is_wide)
            else:
                entry = self._pool.argument(type.name, random, is_wide)
            if not entry:
                raise NoValueError(f"no `{type.source}` could be made alike on both sides")
            if random.random() < (_NEW_FOR_TIES if self._seeks_ties else _NEW_RECEIVERS) and (new := self._new(entry)):
                return new
            related += entry.scalars
            return entry.value
        if is_receiver and type.kind == "enum" and not any(twin for _, twin in type.constants):
            raise NoValueError(f"the constants of `{type.source}` have no twins")
        if domain.length_of is not None and not is_wide and (sized := others[domain.length_of]):
            return Literal(type, length(sized))
        if is_wide and domain.takes_null and not is_receiver and random.random() < _NULLS:
            return Literal(type, None)
        alike = [
            one
            for one, own in zip(others, subject.parameters, strict=True)
            if own.type == type and isinstance(one, Made)
        ]
        if alike and random.random() < _ALIKE_OBJECTS:
            return self._varied(alike[0])
        size = size if random.random() < 0.7 else random.choice(_SIZES)
        try:
            return self._value(type, Scalars(random, domain, is_wide, related, self._seeks_ties), is_wide, size)
        except NoValueError:
            if subject.java.kind == "constructor" and type.name.startswith("java"):  # a library's, which none will make
                return Literal(type, None)
            raise

    def _varied(self, made: Made) -> Made:
        """The same object, or one that differs in one argument, which is what comparisons need."""
        call, random = made.call, self._random
        if not call.operands or random.random() < 0.25:
            return made
        at = random.randrange(len(call.operands))
        old, scalars = call.operands[at], Scalars(random, self._all_domains.of(call.subject)[at], False, (), False)
        new = self._varied(old) if isinstance(old, Made) else scalars.near(old) if isinstance(old, Literal) else old
        return Made(call.with_operand(at, new), made.part)

    def _new(self, like: Entry) -> Made | None:
        """Another object of its class, from arguments of its own, since the pool holds only a few."""
        makers = [one.call.subject for one in self._pool.plainest(like.class_name) if one.call.operands]
        if not makers:
            return None
        if (maker := self._random.choice(makers)) not in self._makers:
            self._makers[maker] = Inputs(maker, self._all_domains, self._pool, self._random, self._seeks_ties)
            self._makers[maker].allows_wide = False
        with suppress(NoValueError):
            return Made(self._makers[maker].draw())
        return None

    def _value(self, type: Type, scalars: Scalars, is_wide: bool, size: int) -> Value:
        random = self._random
        if type.kind == "object":
            if not (entry := self._pool.argument(type.name, random, is_wide)):
                raise NoValueError(f"no `{type.source}` could be made alike on both sides")
            return entry.value
        if not type.of:
            return scalars.draw(type)
        inner = size if random.random() < 0.6 else random.choice(_SIZES[1:])  # so that a matrix is often square
        if type.kind == "optional":
            size = int(random.random() < 0.8)
        elif type.of[-1].of or type.of[-1].kind == "object" or type.kind == "map":
            size, inner = min(size, 4), min(inner, 4)
        items = [self._value(type.of[0], scalars, is_wide, inner) for _ in range(size)]
        if type.kind in ("set", "map"):
            items = _sorted(list(dict.fromkeys(items)))
        elif items and (style := random.random()) < 0.4:
            items = _sorted(items) if style < 0.25 else random.choices(items[:2], k=size)
        if type.kind == "map":
            items = [one for key in items for one in (key, self._value(type.of[1], scalars, is_wide, inner))]
        return Items(type, tuple(items))


def _sorted(items: list[Value]) -> list[Value]:
    scalars: dict[Value, Any] = {one: one.value for one in items if isinstance(one, Literal)}
    return sorted(items, key=scalars.__getitem__) if scalars else items


def _scalars(value: Value | None) -> list[Any]:
    if isinstance(value, Items):
        return [len(value.items), *(scalar for one in value.items[:4] for scalar in _scalars(one))]
    if isinstance(value, Literal) and value.type.kind == "string" and isinstance(value.value, str):
        return [value.value, len(value.value)]
    return [value.value] if isinstance(value, Literal) and value.type.is_number else []
