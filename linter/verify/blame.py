"""Finding the twin that is at fault, when a call that parts goes through others.

Python's run is traced, and each twin that it calls is then called on both sides with those very arguments.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from clonelint.verify import python_source
from clonelint.verify.calls import Call, Items, Literal, Made, Parameter, Subject, Value
from clonelint.verify.domains import value_of
from clonelint.verify.snapshots import Field
from clonelint.verify.trials import Lab
from clonelint.verify.types import SEQUENCES, Type


class Trace(NamedTuple):
    calls: list[Call]  # of twins, each after those that it made itself
    unrepeated: list[Subject]  # twins that were called with arguments that can't be written down
    names: Mapping[int, Sequence[str]]  # that each function that ran mentions, by its first line

    def reads(self, field: Field, apart_from: Subject | None = None) -> bool:
        skipped = apart_from and apart_from.python.start
        return not (field.java and field.python) or any(
            field.python in names for start, names in self.names.items() if start != skipped
        )


class Tracer:
    def __init__(self, lab: Lab, subjects: Iterable[Subject]) -> None:
        self._lab = lab
        self._by_start: dict[int, list[Subject]] = defaultdict(list)
        for subject in subjects:
            if subject.twin and subject.python.start:
                self._by_start[subject.python.start].append(subject)

    def trace(self, call: Call) -> Trace:
        (answer,) = self._lab.workers.python.ask("trace", [[python_source.request(call), list(self._by_start)]])
        rebuilt: list[Call | None] = []
        unrepeated = list(answer.get("skipped", ()))
        for start, arguments, made in answer.get("calls", ()):
            fitting = (self._rebuilt(one, arguments, made, call, rebuilt) for one in self._by_start[start])
            rebuilt.append(next(filter(None, fitting), None))
            unrepeated += [start] * (rebuilt[-1] is None)
        own = call.subject.python.start
        return Trace(
            [one for one in dict.fromkeys(filter(None, rebuilt)) if one.subject.python.start != own],
            [one for start in dict.fromkeys(unrepeated) if start != own for one in self._by_start[start]],
            dict(answer.get("names", ())),
        )

    def _rebuilt(
        self, subject: Subject, arguments: Mapping[str, Any], made: str, outer: Call, earlier: Sequence[Call | None]
    ) -> Call | None:
        """`made` is the class of the object, for a constructor: that of a base class makes no object of its own."""
        if made and made != subject.python.owner.path:
            return None

        taken = {one.python_name for one in subject.parameters}
        others = [
            one
            for name, one in list(arguments.items())[bool(made) or subject.python.needs_receiver :]
            if name not in (*taken, "cls")
        ]
        if len(self._by_start[subject.python.start]) > 1 and any(one != ["literal", None] for one in others):
            return None  # an overload that takes them is the one that was meant

        def passed(at: int, parameter: Parameter) -> Any:
            is_self = at == 0 and subject.python_receiver == "operand"
            return next(iter(arguments.values())) if is_self else arguments.get(parameter.python_name, ["unknown"])

        def value(given: Any, type: Type) -> Value | None:
            match given:
                case ["operand", at]:
                    operand = outer.operands[at]
                    fits = type.kind == "object" if isinstance(operand, Made) else operand.type == type
                    return operand if fits else None
                case ["result", at] if type.kind == "object" and (call := earlier[at]):
                    return Made(call)
                case ["literal", plain]:
                    return value_of(plain, type)
                case ["enum", name]:
                    named = (own for own, twin in type.constants if twin and twin.path.endswith(f".{name}"))
                    return next((Literal(type, own) for own in named), None)
                case ["items", items] if type.kind in SEQUENCES:
                    values = [one for item in items if (one := value(item, type.of[0]))]
                    return Items(type, tuple(values)) if len(values) == len(items) else None
            return None

        operands = [value(passed(at, one), one.type) for at, one in enumerate(subject.parameters)]
        return None if None in operands else Call(subject, tuple(filter(None, operands)))
