"""The classes and members of both sides, as the running workers describe them."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from clonelint.models.twins.members import Member
from clonelint.verify.calls import JavaMember
from clonelint.verify.names import key, words
from clonelint.verify.types import Name, Type, type_of
from clonelint.verify.workers import Workers


class JavaClass(NamedTuple):
    type: Type
    supertypes: Sequence[str]  # itself first, and its superclasses before its interfaces
    is_constructible: bool
    members: Sequence[JavaMember]
    open_fields: Sequence[str]  # that are neither private nor protected


class PythonParameter(NamedTuple):
    name: str
    kind: str  # as `inspect` calls it
    annotation: str
    has_default: bool


class PythonFunction(NamedTuple):
    kind: str  # as of a `PythonMember`, or else "absent", "redefined" or "async"
    attribute: str
    parameters: Sequence[PythonParameter]  # without `self`
    lines: Sequence[int]  # that hold code
    start: int


class PythonClass(NamedTuple):
    name: Name
    parameters: Sequence[PythonParameter] | None  # of its constructor, unless it is abstract
    constants: Sequence[str]
    bases: Sequence[str]  # at any depth


class Catalog:
    def __init__(self, workers: Workers) -> None:
        self._workers = workers
        self._java: dict[str, JavaClass | None] = {}
        self._by_name: dict[str, dict[Name, PythonClass]] = defaultdict(dict)
        self.java_errors: dict[str, str] = {}  # by class
        self.import_errors: dict[int, str] = {}  # by file
        self.functions: dict[tuple[int, Member], PythonFunction] = {}
        self.python_classes: dict[Name, PythonClass] = {}
        self.class_twins: dict[str, Name] = {}  # by the Java class's name in source

    def load_python(self, members: Mapping[int, Sequence[Member]]) -> None:
        """Imports each file. Do this first: a Java enum's constants are looked for in what it finds."""
        for file, own in members.items():
            asked = [[one.owner, one.name, one.first_line, one.last_line] for one in own]
            (answer,) = self._workers.python.ask("describe", [[file, asked]])
            if "members" not in answer:
                self.import_errors[file] = answer.get("error", "importing it ends the process")
                continue
            for member, found in zip(own, answer["members"], strict=True):
                self.functions[file, member] = PythonFunction(**found)._replace(parameters=_listed(found["parameters"]))
            for found in answer["classes"]:
                parameters = None if found["parameters"] is None else _listed(found["parameters"])
                one = PythonClass(Name(found["file"], found["name"]), parameters, found["constants"], found["bases"])
                self.python_classes[one.name] = self._by_name[key(one.name.path.rpartition(".")[2])][one.name] = one

    def code_lines(self, file: int) -> Sequence[int]:
        """Those of a Python file that hold a function's code."""
        lines: Sequence[int] = self._workers.python.ask("describe", [[file, []]])[0].get("lines", ())
        return lines

    def python_class(self, java: str) -> PythonClass | None:
        """The twin of a Java class: that whose members are twins of its own, or else the only one of its name."""
        if java in self.class_twins:
            return self.python_classes.get(self.class_twins[java])
        namesakes = list(self._by_name.get(key(java.rpartition(".")[2]), {}).values())
        return namesakes[0] if len(namesakes) == 1 else None

    def has_java_twin(self, python: PythonClass) -> bool:
        return python.name in self.class_twins.values()

    def java_class(self, name: str) -> JavaClass | None:
        if name not in self._java:
            (answer,) = self._workers.java.ask("describe", [name])
            self._java[name] = self._described(answer) if "members" in answer else None
            self.java_errors[name] = answer.get("error", "")
        return self._java[name]

    def _described(self, answer: Mapping[str, Any]) -> JavaClass:
        owner = self._type(answer["type"])
        members = [
            JavaMember(
                *(owner, one["key"], one["name"], one["kind"], frozenset(one["modifiers"])),
                *(tuple(map(self._type, one["parameters"])), self._type(one["result"])),
            )
            for one in answer["members"]
        ]
        return JavaClass(owner, answer["supertypes"], answer["constructible"], members, answer["open_fields"])

    def _type(self, described: Sequence[Any]) -> Type:
        return type_of(described, self._twin_of_constant)

    def _twin_of_constant(self, enum: str, constant: str) -> Name | None:
        """A port may have made a nested enum's constants those of the class around it."""
        for owner in filter(None, map(self.python_class, (enum, enum.rpartition(".")[0]))):
            for name in owner.constants:
                if key(name) == key(constant) and name.isidentifier():
                    return owner.name._replace(path=f"{owner.name.path}.{name}")
        return None

    def is_instance(self, name: str, supertype: str) -> bool:
        return (found := self.java_class(name)) is not None and supertype in found.supertypes

    def exposes(self, name: str, field: str) -> bool:
        """Whether a caller can read that field of such an object, by itself or by a method that is named after it."""
        found = self.java_class(name)
        classes = [one for one in map(self.java_class, found.supertypes if found else ()) if one]
        readers = (one for own in classes for one in own.members if "public" in one.modifiers and one.needs_receiver)
        names = (set(words(one.name)) for one in readers if one.result.kind != "void")
        own = set(words(re.sub(r"^m(?=[A-Z])", "", field)))
        return any(field in one.open_fields for one in classes) or any(own <= one for one in names)

    def inherits(self, name: str, method: JavaMember) -> bool:
        """Whether a call on an object of that class runs this very method."""
        found = self.java_class(name)
        if not found or method.owner.name not in found.supertypes:
            return False
        below = filter(None, map(self.java_class, found.supertypes[: found.supertypes.index(method.owner.name)]))
        return "private" in method.modifiers or not any(_overrides(own, method) for one in below for own in one.members)


def _overrides(member: JavaMember, method: JavaMember) -> bool:
    is_alike = member.name == method.name and len(member.parameters) == len(method.parameters)
    is_generic = any(one.is_open for one in method.parameters)
    return "abstract" not in member.modifiers and (member.key == method.key or (is_alike and is_generic))


def _listed(parameters: Iterable[Sequence[Any]]) -> list[PythonParameter]:
    return list(map(PythonParameter._make, parameters))
