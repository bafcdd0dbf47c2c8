"""A call as Java code for people, and as JSON for the worker."""

import json
import math
from typing import Any

from clonelint.verify.calls import Call, Items, JavaMember, Literal, Made, Value
from clonelint.verify.names import Variables
from clonelint.verify.types import Type

_IMPLEMENTATIONS = {
    **dict.fromkeys(("List", "Collection", "Iterable"), "ArrayList"),
    **dict.fromkeys(("Queue", "Deque"), "LinkedList"),
    **dict.fromkeys(("SortedSet", "NavigableSet"), "TreeSet"),
    **dict.fromkeys(("SortedMap", "NavigableMap"), "TreeMap"),
    "Set": "LinkedHashSet",
}
_TEMPLATES = {
    "byte": "(byte) {}",
    "short": "(short) {}",
    "long": "{}L",
    "bigint": 'new BigInteger("{}")',
    "decimal": 'new BigDecimal("{}")',
    "date": 'LocalDate.parse("{}")',
    "time": 'LocalTime.parse("{}")',
    "datetime": 'LocalDateTime.parse("{}")',
    "duration": "Duration.ofSeconds({})",
}
_STREAMS = {
    "Reader": "new StringReader({})",
    "InputStream": "new ByteArrayInputStream({}.getBytes(StandardCharsets.UTF_8))",
    "Writer": "new StringWriter()",
    "PrintWriter": "new PrintWriter(new StringWriter())",
    "OutputStream": "new ByteArrayOutputStream()",
}
_NOT_FINITE = {"nan": "NaN", "inf": "POSITIVE_INFINITY", "-inf": "NEGATIVE_INFINITY"}


def encoded(call: Call) -> list[Any]:
    """As Values.java reads it."""
    subject, operands = call.subject, list(map(_encoded, call.operands))
    if maker := subject.java_receiver:
        operands.insert(0, ["call", maker.owner.name, maker.key, []])
    return [
        "call",
        subject.java.owner.name,
        subject.java.key,
        operands,
        *([encoded(call.before)] if call.before else ()),
    ]


def _encoded(value: Value) -> list[Any] | None:
    if isinstance(value, Made):
        call = encoded(value.call)
        return call if value.part == "result" else ["first" if value.part == "first" else "changed", call]
    kind = value.type.kind
    if isinstance(value, Items):
        name = value.type.of[0].name if kind == "array" else f"java.util.{_implementation(value.type)}"
        return [kind, name, list(map(_encoded, value.items))]
    if value.value is None:
        return None
    text = value.value if isinstance(value.value, str) else json.dumps(value.value)
    return [kind, text, f"java.lang.{_builder(value.type)}" if kind == "builder" else value.type.name]


def _implementation(type: Type) -> str:
    """A map's keys are generated in order, so a sorted map runs through them as Python's dict does."""
    if type.source == "Map":
        return "HashMap" if type.of[0].kind == "object" else "TreeMap"
    return _IMPLEMENTATIONS.get(type.source, type.source)


def _builder(type: Type) -> str:
    return "StringBuffer" if type.source == "StringBuffer" else "StringBuilder"


def source(call: Call) -> str:
    """On one line. If an object has to be changed first, statements come before the call."""
    writer = _Writer()
    last = writer.call(call, writer.operands(call))
    return "; ".join([*writer.statements, last])


def quoted(text: str, quote: str = '"') -> str:
    def escaped(character: str) -> str:
        if character in (quote, "\\"):
            return f"\\{character}"
        return character if character.isprintable() else json.dumps(character)[1:-1].replace("\x7f", "\\177")

    return quote + "".join(map(escaped, text)) + quote


class _Writer:
    def __init__(self) -> None:
        self.statements: list[str] = []
        self._variables = Variables()

    def operands(self, call: Call) -> list[str]:
        if call.before:
            self.statements.append(self.call(call.before, self.operands(call.before)))
        return list(map(self.value, call.operands))

    def call(self, call: Call, operands: list[str]) -> str:
        maker = call.subject.java_receiver
        return _invocation(call.subject.java, [_invocation(maker, []), *operands] if maker else operands)

    def value(self, value: Value) -> str:
        if isinstance(value, Literal):
            return _literal(value)
        if isinstance(value, Items):
            return _collection(value.type, list(map(self.value, value.items)))
        operands = self.operands(value.call)
        if value.part != "receiver":
            first = "[0]" if value.call.subject.java.result.kind == "array" else ".get(0)"
            return self.call(value.call, operands) + (first if value.part == "first" else "")
        if operands[0] not in self._variables:
            made, operands[0] = operands[0], self._variables.new(value.call.subject.java.owner.simple_name)
            self.statements.append(f"var {operands[0]} = {made}")
        self.statements.append(self.call(value.call, operands))
        return operands[0]


def _invocation(member: JavaMember, operands: list[str]) -> str:
    if member.kind == "constructor":
        return f"new {member.owner.source}({', '.join(operands)})"
    receiver, *arguments = operands if member.needs_receiver else (member.owner.source, *operands)
    return f"{receiver}.{member.name}" + ("" if member.kind == "field" else f"({', '.join(arguments)})")


def _collection(type: Type, items: list[str]) -> str:
    listed = ", ".join(items)
    if type.kind == "array":
        inner = listed.replace(f"new {type.of[0].source} ", "") if type.of[0].kind == "array" else listed
        return f"new {type.source} {{{inner}}}"
    if type.kind == "optional":
        return f"Optional.of({listed})" if items else "Optional.empty()"
    if type.source == "Properties":
        return f"new Properties() {{{{ putAll(Map.of({listed})); }}}}" if items else "new Properties()"
    content = f"{'Map' if type.kind == 'map' else 'List'}.of({listed})" if items else ""
    return f"new {_implementation(type)}<>({content})"


def _literal(literal: Literal) -> str:
    type, value = literal.type, literal.value
    if value is None or isinstance(value, bool):
        return json.dumps(value)
    if isinstance(value, float):
        if not math.isfinite(value):
            return f"{type.kind.title()}.{_NOT_FINITE[repr(value)]}"
        return f"{value}f" if type.kind == "float" else repr(value)
    match type.kind:
        case "string" | "char":
            return quoted(str(value), "'" if type.kind == "char" else '"')
        case "builder":
            return f"new {_builder(type)}({quoted(str(value))})"
        case "source" | "sink":
            return _STREAMS[type.source.removeprefix("String").removeprefix("ByteArray")].format(quoted(str(value)))
        case "enum":
            return f"{type.source}.{value}"
        case "instant" if type.source == "Date":
            return f'Date.from(Instant.parse("{value}Z"))'
        case "instant":
            return f'{type.source}.parse("{value}Z")'
    return _TEMPLATES.get(type.kind, "{}").format(value)
