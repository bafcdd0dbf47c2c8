"""Java's types, which decide the arguments that both twins get."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

INTEGER_BITS = {"byte": 8, "short": 16, "int": 32, "long": 64, "bigint": 100}
FRACTIONS = ("float", "double", "decimal")
TEXTS = ("string", "builder", "source")
SEQUENCES = ("array", "list", "set")
TEMPORAL = ("date", "time", "datetime", "instant", "duration")

_KINDS = {
    name: kind
    for kind, names in {
        "void": "void Void",
        "boolean": "boolean Boolean",
        "byte": "byte Byte",
        "short": "short Short",
        "int": "int Integer Comparable",
        "long": "long Long",
        "float": "float Float",
        "double": "double Double Number",
        "char": "char Character",
        "string": "String CharSequence Object Serializable",
        "builder": "StringBuilder StringBuffer Appendable",
        "source": "Reader StringReader InputStream ByteArrayInputStream",
        "sink": "Writer StringWriter PrintWriter OutputStream ByteArrayOutputStream",
        "bigint": "BigInteger",
        "decimal": "BigDecimal",
        "array": "[]",
        "list": "List Collection Iterable ArrayList LinkedList Vector Queue Deque ArrayDeque",
        "set": "Set HashSet LinkedHashSet SortedSet NavigableSet TreeSet",
        "map": "Map HashMap LinkedHashMap SortedMap NavigableMap TreeMap Hashtable Properties",
        "optional": "Optional",
        "date": "LocalDate",
        "time": "LocalTime",
        "datetime": "LocalDateTime",
        "instant": "Instant Date ZonedDateTime OffsetDateTime",
        "duration": "Duration",
    }.items()
    for name in names.split()
}
_PACKAGES = ("", "java.lang", "java.util", "java.math", "java.time", "java.io")
_ARGUMENTS = {"list": 1, "set": 1, "optional": 1, "map": 2}


class Name(NamedTuple):
    """Something that a Python module defines."""

    file: int  # its place among the project's Python files
    path: str  # such as "Outer.Inner.CONSTANT"


@dataclass(frozen=True)
class Type:
    kind: str  # a key of `_KINDS`, "enum" or "object"
    name: str  # the JVM's
    source: str = field(compare=False)  # as code writes it
    of: tuple["Type", ...] = ()  # its elements' type, or its keys' and its values'
    constants: tuple[tuple[str, Name | None], ...] = field(default=(), compare=False)  # an enum's, with their twins

    @property
    def is_nullable(self) -> bool:
        return "." in self.name or self.kind in ("array", "enum", "object")

    @property
    def is_number(self) -> bool:
        return self.kind in INTEGER_BITS or self.kind in FRACTIONS

    @property
    def is_open(self) -> bool:
        """Whether it says little about the values that are meant."""
        return self.source in ("Object", "Serializable", "Comparable", "Number") or any(one.is_open for one in self.of)

    @property
    def simple_name(self) -> str:
        return self.source.rpartition(".")[2]

    def holds(self, number: int) -> bool:
        return self.kind == "bigint" or -(half := 1 << INTEGER_BITS[self.kind] - 1) <= number < half


OBJECT = Type("string", "java.lang.Object", "Object")


def type_of(described: Sequence[Any], twin_of: Callable[[str, str], Name | None]) -> Type:
    """From the worker's description. `twin_of` finds the Python twin of an enum's constant."""
    name, source, arguments, constants = described
    of = tuple(type_of(one, twin_of) for one in arguments)
    if name == "[]":
        return Type("array", f"{of[0].name}[]", f"{of[0].source}[]", of)
    if constants:
        return Type("enum", name, source, (), tuple((one, twin_of(source, one)) for one in constants))
    package = name.rpartition(".")[0]
    kind = _KINDS.get(source, "object") if package in _PACKAGES and (package or source.islower()) else "object"
    return Type(kind, name, source, (of or (OBJECT,) * _ARGUMENTS[kind]) if kind in _ARGUMENTS else ())
