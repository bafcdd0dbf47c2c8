"""A call as Python code. The worker runs the same code that people read, but for the names of modules."""

import datetime
import math
import re
from collections.abc import Callable
from typing import Any

from clonelint.verify.calls import Call, Items, Literal, Made, Scalar, Subject, Value
from clonelint.verify.names import Variables
from clonelint.verify.types import Name, Type

# The shapes in which a port may take a value, after the usual one, each with an annotation that asks for it.
_SHAPES = {
    "char": {"code": r"int"},
    "char[]": {"text": r"str"},
    "byte[]": {"bytearray": r"bytearray", "list": r"(typing\.)?[Ll]ist.*"},
    "string": {"bytes": r"bytes"},
    "builder": {"stream": r"(_?io\.)?StringIO", "list": r"(typing\.)?[Ll]ist.*"},
    "set": {"list": r"(typing\.)?[Ll]ist.*"},
    **{kind: {"day": r"(datetime\.)?date"} for kind in ("datetime", "instant")},
    "list": {"tuple": r"[Tt]uple.*"},
}
_OPERATORS = {
    **{f"__{name}__": f"{name}({{}})" for name in ("str", "repr", "len", "hash", "iter", "next", "abs")},
    **{f"__{name}__": f"({{}} {sign} {{}})" for name, sign in (("eq", "=="), ("lt", "<"), ("add", "+"), ("sub", "-"))},
    "__mul__": "({} * {})",
    "__neg__": "(-{})",
    "__contains__": "({1} in {0})",
    "__getitem__": "{}[{}]",
}


def shapes_of(type: Type) -> dict[str, str]:
    if type.kind == "array":
        return _SHAPES.get(f"{type.of[0].kind}[]", _SHAPES["list"])
    return _SHAPES.get(type.kind, {})


def annotated_shape(type: Type, annotation: str) -> str:
    return next((shape for shape, pattern in shapes_of(type).items() if re.fullmatch(pattern, annotation)), "")


def request(call: Call) -> dict[str, Any]:
    """As worker.py reads it. The operands are kept in `_`, so that it can look at them afterwards."""
    writer, subject = Writer(lambda name: f"_{name.file}.{name.path}"), call.subject
    operands = writer.operands(call)
    last = writer.call(subject, [f"_[{at}]" for at in range(len(operands))])
    return {
        "set_up": "\n".join([*writer.statements, f"_ = [{', '.join(operands)}]"]),
        "owner": writer.name(subject.python.owner) if subject.python_receiver == "operand" else "",
        "call": last,
        "mode": "exec" if subject.python.kind == "setter" else "eval",
        "target": subject.python.start,
        "modules": [*sorted({name.file for name in writer.names}), *sorted(writer.libraries)],
    }


def source(call: Call) -> str:
    """On one line. If an object has to be changed first, statements come before the call."""
    writer = Writer()
    last = writer.call(call.subject, writer.operands(call))
    return "; ".join([*writer.statements, bare(call.subject, last)])


def bare(subject: Subject, expression: str) -> str:
    """Without the brackets around an operator."""
    is_bracketed = _OPERATORS.get(subject.python.attribute, "").startswith("(") and expression.startswith("(")
    return expression[1:-1] if is_bracketed else expression


def literal(value: Scalar) -> str:
    if isinstance(value, float) and not math.isfinite(value):
        return f'float("{value}")'
    written = repr(value)
    return f'"{written[1:-1]}"' if isinstance(value, str) and '"' not in value else written


class Writer:
    """It collects the statements and the imports that its expressions need."""

    def __init__(self, qualified: Callable[[Name], str] = lambda name: name.path) -> None:
        self.statements: list[str] = []
        self.names: set[Name] = set()
        self.libraries: set[str] = set()
        self._qualified, self._variables = qualified, Variables()

    def name(self, name: Name) -> str:
        self.names.add(name)
        return self._qualified(name)

    def variable(self, class_name: str, expression: str) -> str:
        if expression in self._variables:
            return expression
        name = self._variables.new(class_name)
        self.statements.append(f"{name} = {expression}")
        return name

    def operands(self, call: Call) -> list[str]:
        if call.before:
            self.statements.append(self.call(call.before.subject, self.operands(call.before)))
        return list(map(self.value, call.operands, call.subject.shapes))

    def call(self, subject: Subject, operands: list[str]) -> str:
        member = subject.python
        arguments = [slot.prefix + operands[slot.operand] for slot in subject.slots]
        if member.kind == "constructor":
            return f"{self.name(member.owner)}({', '.join(arguments)})"
        if subject.python_receiver == "none":
            target = self.name(member.owner._replace(path=f"{member.owner.path}.{member.attribute}".lstrip(".")))
        else:
            receiver = operands[0] if subject.python_receiver == "operand" else f"{self.name(member.owner)}()"
            if (operator := _OPERATORS.get(member.attribute, "")).count("{") == 1 + len(arguments):
                return operator.format(receiver, *(operands[slot.operand] for slot in subject.slots))
            target = f"{receiver}.{member.attribute}"
        if member.kind == "setter":
            return f"{target} = {arguments[0]}"
        return target if member.kind in ("getter", "value") else f"{target}({', '.join(arguments)})"

    def value(self, value: Value, shape: str = "") -> str:
        if isinstance(value, Literal):
            return self._literal(value, shape)
        return self._collection(value, shape) if isinstance(value, Items) else self._object(value)

    def _object(self, value: Made) -> str:
        subject, operands = value.call.subject, self.operands(value.call)
        if value.part != "receiver":
            return self.call(subject, operands) + ("[0]" if value.part == "first" else "")
        operands[0] = self.variable(subject.java.owner.simple_name, operands[0])
        self.statements.append(self.call(subject, operands))
        return operands[0]

    def _collection(self, value: Items, shape: str) -> str:
        kind, element = value.type.kind, value.type.of[0].kind
        scalars: list[Any] = [item.value for item in value.items if isinstance(item, Literal)]
        if shape == "text":
            return literal("".join(scalars))
        if kind == "array" and element == "byte" and shape != "list":
            return f"{shape or 'bytes'}({[one % 256 for one in scalars]})"
        items = list(map(self.value, value.items))
        if kind == "optional":
            return items[0] if items else "None"
        if kind == "map":
            return "{" + ", ".join(map(": ".join, zip(items[::2], items[1::2], strict=True))) + "}"
        if kind == "set" and not shape:
            return "{" + ", ".join(items) + "}" if items else "set()"
        if shape == "tuple":
            return f"({', '.join(items)}{',' * (len(items) == 1)})"
        return f"[{', '.join(items)}]"

    def _literal(self, given: Literal, shape: str) -> str:
        value: Any = given.value
        if value is None:
            return "None"
        match shape or given.type.kind:
            case "enum":
                twin = dict(given.type.constants)[value]
                return self.name(twin) if twin else literal(value)
            case "code":
                return str(ord(value))
            case "bytes":
                return repr(value.encode(errors="replace"))
            case "list":
                return f"list({literal(value)})"
            case "stream":
                self.libraries.add("io")
                stream = self.variable("stream", "io.StringIO()")
                self.statements += [f"{stream}.write({literal(value)})"] * bool(value)
                return stream
            case "source" | "sink":
                self.libraries.add("io")
                if given.type.source.endswith("Stream"):
                    return f"io.BytesIO({value.encode(errors='replace')!r})" if value else "io.BytesIO()"
                return f"io.StringIO({literal(value)})" if value else "io.StringIO()"
            case "decimal":
                self.libraries.add("decimal")
                return f'decimal.Decimal("{value}")'
            case "date" | "time" | "datetime" | "instant" | "duration" | "day" as kind:
                self.libraries.add("datetime")
                return repr(_temporal(kind, value))
        return literal(value)


def _temporal(kind: str, value: Any) -> object:
    if kind == "duration":
        return datetime.timedelta(seconds=value)
    if kind == "day":
        return datetime.datetime.fromisoformat(value).date()
    if kind == "instant":
        return datetime.datetime.fromisoformat(value).replace(tzinfo=datetime.timezone.utc)
    return getattr(datetime, kind).fromisoformat(value)
