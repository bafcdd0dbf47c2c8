"""Working out how to call two twins with the same arguments."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from clonelint.models.twins.members import Member
from clonelint.verify.calls import JavaMember, Parameter, PythonMember, Slot, Subject, Twin
from clonelint.verify.catalog import Catalog, JavaClass, PythonFunction, PythonParameter
from clonelint.verify.harness.tracing import LINES_A_FILE
from clonelint.verify.names import key, words
from clonelint.verify.python_source import annotated_shape
from clonelint.verify.types import FRACTIONS, INTEGER_BITS, SEQUENCES, TEMPORAL, TEXTS, Name, Type

_UNCALLABLE = {
    "absent": "Python's module doesn't have it once it is imported",
    "redefined": "a later definition replaces it in Python",
    "async": "it is asynchronous in Python",
}
# The kinds of Java type that each annotation can stand for.
_ANNOTATIONS = {
    "int": (*INTEGER_BITS, *FRACTIONS, "char", "boolean", "enum"),
    "float": (*INTEGER_BITS, *FRACTIONS),
    "bool": ("boolean",),
    "str": (*TEXTS, "char", "enum", "char[]"),
    "bytes": ("byte[]", "string"),
    "list": (*SEQUENCES, "builder"),
    "dict": ("map",),
    "datetime": TEMPORAL,
}
_COMMENT_OR_ANNOTATION = re.compile(r"/\*.*?\*/|//[^\n]*|@[\w.]+(\s*\([^()]*\))?", re.DOTALL)


class UnboundError(Exception):
    """Says why two twins can't be called alike."""


class _Declared(NamedTuple):
    """A Java parameter as the source writes it. Reflection knows no names."""

    name: str
    type: str  # without its package and its type arguments, and with its brackets


def bind(twin: Twin, owner: JavaClass, file: int, java_text: str, catalog: Catalog) -> Subject:
    """`java_text` is the Java member's source, from its name on. Raises UnboundError."""
    function = catalog.functions[file, twin.members[1]]
    if function.kind in _UNCALLABLE:
        raise UnboundError(_UNCALLABLE[function.kind])
    declared = _declared_parameters(java_text) if twin.members[0].is_function else []
    java = _reflected(twin.members[0], declared, owner)
    if java.kind == "constructor" and not owner.is_constructible:
        raise UnboundError("its class can't be instantiated by itself")
    if "abstract" in java.modifiers:
        raise UnboundError("it is abstract")
    start = file * LINES_A_FILE + function.start if function.start else 0
    python = PythonMember(Name(file, twin.members[1].owner), function.attribute, function.kind, start)
    heir = catalog.python_class(owner.type.source)
    if heir and python.owner.path in heir.bases and python.kind == "function":  # a class method makes its `cls`
        python = python._replace(owner=heir.name)
    types = [owner.type] if java.name == "equals" and java.needs_receiver else java.parameters
    parameters = [Parameter(one.name, type) for one, type in zip(declared, types, strict=False)]
    for subject in _arrangements(java, python, parameters, function, owner, catalog):
        subject.twin, subject.is_sure = twin, subject.is_sure and _are_namesakes(twin)
        return subject
    raise UnboundError("the two take different arguments")


def constructors(owner: JavaClass, catalog: Catalog) -> Iterator[Subject]:
    """For a class without twin constructors, as where Java's is implicit, or Python's is inherited or generated."""
    twin = catalog.python_class(owner.type.source)
    if not twin or twin.parameters is None or not owner.is_constructible:
        return
    for java in owner.members:
        if (
            java.kind == "constructor"
            and "private" not in java.modifiers
            and len(java.parameters) <= len(twin.parameters)
        ):
            parameters = [
                Parameter(one.name, type) for one, type in zip(twin.parameters, java.parameters, strict=False)
            ]
            python = PythonMember(twin.name, "__init__", "constructor")
            if subject := _subject(java, python, parameters, twin.parameters, 0, catalog):
                yield subject


def _declared_parameters(text: str) -> list[_Declared]:
    header = re.match(r"[^({]*\(([^)]*)\)", _COMMENT_OR_ANNOTATION.sub(" ", text))
    listed, removed = header[1] if header else "", 1
    while removed:
        listed, removed = re.subn(r"<[^<>]*>", " ", listed)
    found = []
    for one in listed.split(","):
        if len(names := re.findall(r"[\w$]+", one)) > 1:
            found.append(_Declared(names[-1], names[-2] + "[]" * (one.count("[") + one.count("..."))))
    return found


def _reflected(member: Member, declared: Sequence[_Declared], owner: JavaClass) -> JavaMember:
    """A type variable has another name at run time, so the overload that fits best is taken."""
    kind = {"function": "method", "constructor": "constructor"}.get(member.kind, "field")
    named = [one for one in owner.members if (one.name, one.kind) == (member.name, kind)]
    if not (fitting := [one for one in named if len(one.parameters) == len(declared)]):
        raise UnboundError("its class can't be instantiated by itself" if named else "it didn't compile")

    def misfits(candidate: JavaMember) -> list[Type]:
        return [type for type, one in zip(candidate.parameters, declared, strict=True) if type.simple_name != one.type]

    best = min(fitting, key=lambda one: (len(misfits(one)), sum(not type.is_open for type in misfits(one))))
    has_variable = any(re.fullmatch(r"[A-Z]\d?(\[])*", one.type) for one in declared)
    if not has_variable and not all(type.is_open for type in misfits(best)):
        raise UnboundError("it didn't compile")
    return best


def _arrangements(
    java: JavaMember,
    python: PythonMember,
    arguments: list[Parameter],
    function: PythonFunction,
    owner: JavaClass,
    catalog: Catalog,
) -> Iterator[Subject]:
    """The ways in which the calls fit, the likeliest first. A method may have become a function, or the reverse."""
    with_receiver = [Parameter("this", owner.type), *arguments]

    def subject(parameters: list[Parameter], is_first_self: bool) -> list[Subject]:
        found = _subject(java, python, parameters, function.parameters, int(is_first_self), catalog)
        return [found] if found else []

    if java.needs_receiver and python.needs_receiver:
        yield from subject(with_receiver, True)
    elif java.needs_receiver:
        if maker := _maker(owner):
            for one in subject(arguments, False):
                one.java_receiver = maker
                yield one
        yield from subject(with_receiver, False)
    elif python.needs_receiver:
        if arguments and arguments[0].type == owner.type:
            yield from subject(arguments, True)
        twin = catalog.python_classes.get(python.owner)
        if twin and twin.parameters is not None and not any(map(_is_required, twin.parameters)):
            for one in subject(arguments, False):
                one.python_receiver = "new"
                yield one
    else:
        yield from subject(arguments, False)


def _maker(owner: JavaClass) -> JavaMember | None:
    """A constructor, or a method such as `getInstance`, that takes nothing."""
    makers = [
        one
        for one in owner.members
        if one.result == owner.type and not one.parameters and not one.needs_receiver and "private" not in one.modifiers
        if one.kind != "constructor" or owner.is_constructible
    ]
    return makers[0] if makers else None


def _subject(
    java: JavaMember,
    python: PythonMember,
    parameters: list[Parameter],
    takes: Sequence[PythonParameter],
    first: int,
    catalog: Catalog,
) -> Subject | None:
    """`first` is 1 if the first operand is Python's `self`."""
    is_variadic = "transient" in java.modifiers  # the JVM's flag for `...` prints so
    if (places := _places(parameters[first:], takes)) is None:
        return None
    parameters, slots = list(parameters), []
    in_order = sorted(enumerate(places, first), key=lambda one: takes.index(one[1]))
    for position, (at, place) in enumerate(in_order):
        annotation = _plain(place.annotation)
        is_spread = place.kind == "VAR_POSITIONAL" and is_variadic and at == len(parameters) - 1
        if not is_spread and _contradicts(annotation, parameters[at].type, catalog):
            return None
        parameters[at] = parameters[at]._replace(python_name=place.name, annotation=annotation)
        is_named = place.kind == "KEYWORD_ONLY" or takes.index(place) > position
        slots.append(Slot(at, "*" if is_spread else f"{place.name}=" if is_named else ""))
    return Subject(
        *(java, python, tuple(parameters), tuple(slots)),
        python_receiver="operand" if first else "none",
        shapes=tuple(annotated_shape(one.type, one.annotation) for one in parameters),
        is_sure=all(map(_has_twin_values, (one.type for one in parameters))),
    )


def _places(given: Sequence[Parameter], takes: Sequence[PythonParameter]) -> list[PythonParameter] | None:
    """The Python parameter that takes each of Java's: by name if all are there, or else by position."""
    named = {key(one.name): one for one in takes if not one.kind.startswith("VAR")}
    places = [named[key(one.name)] for one in given if key(one.name) in named]
    if len(set(places)) < len(given) or any(_is_required(one) and one not in places for one in takes):
        places = [one for one in takes if one.kind.startswith("POSITIONAL")][: len(given)]
        places += [one for one in takes if one.kind == "VAR_POSITIONAL"] * (len(given) - len(places))
    fits = len(places) == len(given) and not any(_is_required(one) and one not in places for one in takes)
    return places if fits else None


def _is_required(parameter: PythonParameter) -> bool:
    return not parameter.has_default and not parameter.kind.startswith("VAR")


def _plain(annotation: str) -> str:
    """Without quotes, and without its leave to be None."""
    text = re.sub(r"['\" ]|typing\.|\|None\b|\bNone\|", "", annotation)
    return found[1] if (found := re.fullmatch(r"Optional\[(.*)]", text)) else text


def _contradicts(annotation: str, type: Type, catalog: Catalog) -> bool:
    head = annotation.partition("[")[0].rpartition(".")[2]
    if type.is_open or "|" in annotation:
        return False
    if kinds := _ANNOTATIONS.get(head.lower()):
        return type.kind not in kinds and not (type.of and f"{type.of[0].kind}[]" in kinds)
    if not (named := catalog.python_class(head)):
        return False
    if type.kind == "array" and type.of[0].kind == "object" and catalog.has_java_twin(named):
        return True  # Python takes one such object, and Java's overload several
    if type.kind != "object":
        return type.kind not in ("enum", "optional", *SEQUENCES, "map")
    return named.parameters is not None and not _may_be_a(type, head, catalog)


def _may_be_a(type: Type, python_class: str, catalog: Catalog) -> bool:
    """Unless the type is a class whose own twin, and whose supertypes' twins, are all other classes."""
    found = catalog.java_class(type.name)
    if not found or not found.is_constructible or not catalog.python_class(type.source):
        return True
    classes = filter(None, map(catalog.java_class, found.supertypes))
    twins = filter(None, (catalog.python_class(one.type.source) for one in classes))
    return any(twin.name.path.rpartition(".")[2] == python_class for twin in twins)


def _has_twin_values(type: Type) -> bool:
    is_twinless_enum = type.kind == "enum" and not any(twin for _, twin in type.constants)
    return not is_twinless_enum and all(map(_has_twin_values, type.of))


def _are_namesakes(twin: Twin) -> bool:
    java, python = twin.members
    if java.kind == "constructor" or python.name.endswith("__"):
        return key(java.owner.rpartition(".")[2]).endswith(key(python.owner.rpartition(".")[2]))
    one, other = ([word for word in words(member.name) if word not in ("get", "is", "set")] for member in twin.members)
    return "".join(one) == "".join(other)
