"""Making a call that parts as small as it will go."""

import math
from collections.abc import Callable, Iterator
from itertools import islice

from clonelint.verify.calls import Call, Items, Literal, Made, Value
from clonelint.verify.domains import Domain, Domains, length
from clonelint.verify.pool import Pool
from clonelint.verify.trials import Lab, Trial
from clonelint.verify.types import INTEGER_BITS, TEXTS

_MOST_TRIES, _MOST_STEPS, _BATCH = 400, 1_500_000, 6


def size(call: Call) -> tuple[int, float]:
    """Fewer calls first, and then smaller values."""
    return call.length, sum(map(_weight, call.values()))


def _weight(value: Value) -> float:
    """Zero and empty text weigh more than 1 and "a", so that a witness has them only if the fault needs them."""
    if not isinstance(value, Literal):
        return 8
    if value.value == "":
        return 3.5
    if isinstance(value.value, str):
        return sum(3 if character == "a" else 4 for character in value.value)
    if isinstance(value.value, int | float) and abs(value.value) < math.inf:
        return 2 + len(repr(value.value)) + math.log10(1 + abs(value.value or 1.5))
    return 2


def shrunk(trial: Trial, lab: Lab, domains: Domains, pool: Pool, still_parts: Callable[[Trial], bool]) -> Trial:
    tried, steps = {trial.call}, 0
    while True:
        limit = size(trial.call)
        smaller = (
            call for call in _simpler_calls(trial.call, domains, pool) if call not in tried and size(call) < limit
        )
        while batch := list(dict.fromkeys(islice(smaller, _BATCH))):
            if len(tried) > _MOST_TRIES or steps > _MOST_STEPS:
                return trial
            trials = lab.run(batch)
            steps += sum(one.java.get("steps", 0) for one in trials)
            if any(answer["kind"] in ("hung", "died") for one in trials for answer in one.answers):
                return trial
            tried.update(batch)
            if better := next(filter(still_parts, trials), None):
                trial = better
                break
        else:
            return trial


def _simpler_calls(call: Call, domains: Domains, pool: Pool) -> Iterator[Call]:
    own = domains.of(call.subject)
    for before in _simpler_calls(call.before, domains, pool) if call.before else ():
        yield Call(call.subject, call.operands, before)
    for at, (value, domain) in enumerate(zip(call.operands, own, strict=True)):
        for simpler in _simpler(value, domain, domains, pool):
            changed = call.with_operand(at, simpler)
            for place, other in enumerate(own):
                if other.length_of == at and call.operands[place] == _length(call, place, value):
                    changed = changed.with_operand(place, _length(call, place, simpler))
            yield changed


def _length(call: Call, place: int, value: Value) -> Literal:
    return Literal(call.subject.parameters[place].type, length(value))


def _simpler(value: Value, domain: Domain, domains: Domains, pool: Pool) -> Iterator[Value]:
    if isinstance(value, Made):
        yield from value.call.operands[:1] if value.part == "receiver" else ()  # as it was before that call
        yield from pool.plainest(_class_of(value)) if value.call.length > 1 else ()
        # An object that went into it may do in its place, which leaves out a call.
        yield from (one for one in value.call.objects() if _class_of(one) == _class_of(value))
        yield from (Made(call, value.part) for call in _simpler_calls(value.call, domains, pool))
    elif isinstance(value, Items):
        step = 2 if value.type.kind == "map" else 1
        yield from (Items(value.type, value.items[:start] + value.items[stop:]) for start, stop in _cuts(value, step))
        for at, item in enumerate(value.items):
            is_distinct = value.type.kind == "set" or (step == 2 and at % 2 == 0)
            for one in () if is_distinct or isinstance(item, Items) else _simpler(item, domain, domains, pool):
                yield Items(value.type, (*value.items[:at], one, *value.items[at + 1 :]))
    elif isinstance(text := value.value, str) and value.type.kind in TEXTS:
        yield from (Literal(value.type, text[:start] + text[stop:]) for start, stop in _cuts(value, 1))
        yield from (Literal(value.type, text.replace(one, "a") if one else "a") for one in sorted(set(text)) or [""])
    elif type(number := value.value) in (int, float) and isinstance(number, int | float) and abs(number) < math.inf:
        yield from (Literal(value.type, one) for one in _simpler_numbers(number, value.type.kind, domain))


def _class_of(made: Made) -> str:
    java = made.call.subject.java
    return {"first": java.result.of[:1], "receiver": (java.owner,), "result": (java.result,)}[made.part][0].name


def _cuts(value: Value, step: int) -> Iterator[tuple[int, int]]:
    """Halves, then quarters, and so on down to single items."""
    count = width = length(value) // step
    while width:
        yield from ((start * step, (start + width) * step) for start in range(0, count, width))
        width //= 2


def _simpler_numbers(number: float, kind: str, domain: Domain) -> Iterator[int | float]:
    """A year stays a year."""
    low, high = domain.named_range or (0, 0)
    floor = low if 0 < low <= number <= high else 0
    whole, sign = int(number), -1 if number < 0 else 1
    wholes = (floor, floor + 1, sign, 2 * sign, 3 * sign, abs(whole), int(whole / 10), int(whole / 2), whole - sign)
    for one in wholes:
        if not floor or one >= floor:
            yield one if kind in (*INTEGER_BITS, "duration") else float(one)
    if kind == "double":
        yield from (float(whole), round(number, 1), round(number, 2), math.fmod(number, 1), math.fmod(number, 1) + sign)
