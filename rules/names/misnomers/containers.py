"""Doubts about a last word that names the result's type, as in `get_user_list`, `to_dict` and `getCarCount`."""

from clonelint.models.names.usage import Result
from clonelint.models.words import split_text
from clonelint.rules.names.misnomers.doubts import Doubt
from clonelint.rules.names.misnomers.results import result_of_type, unwrapped
from clonelint.rules.names.misnomers.subjects import Subject

_PRODUCERS = frozenset({"get", "to", "as", "create", "build", "make", "new", "find", "load", "fetch"})
# A list may be text with commas, and a count may be one for each key.
_RULED_OUT = {
    **dict.fromkeys(("list", "set", "array"), (Result.MAPPING,)),
    **dict.fromkeys(("map", "dict"), (Result.MANY,)),
    "count": (Result.MANY, Result.TRUTH),
}
# After `to` or `as`, the word can only be the result's type. JSON and XML may be text or a tree.
_SCALARS = (Result.NUMBER, Result.TRUTH)
_NO_CONVERSION = {
    **dict.fromkeys(("list", "set", "array", "map", "dict"), (Result.TEXT, *_SCALARS)),
    **dict.fromkeys(("string", "str", "text"), (Result.MANY, Result.MAPPING, *_SCALARS)),
    **dict.fromkeys(("json", "xml", "csv", "html"), _SCALARS),
    **dict.fromkeys(("int", "long", "float", "double"), (Result.MANY, Result.MAPPING, Result.TRUTH)),
}
_TYPE_WORDS = {*_RULED_OUT, *_NO_CONVERSION}
_WORDS = {Result.MANY: "list", Result.TEXT: "string", Result.TRUTH: "flag", Result.NUMBER: "number"}


def container_doubt(subject: Subject) -> Doubt | None:
    name, result, function = subject.name, subject.result, subject.function
    if name[-1] not in _TYPE_WORDS or name[0] not in _PRODUCERS or subject.is_called_by_a_framework:
        return None
    is_conversion = len(name) == 2 and name[0] in ("to", "as")
    if not is_conversion and (len(name) == 2 or subject.head < len(name) - 1):
        return None
    written = split_text(unwrapped(function.returns).replace("[", "<").partition("<")[0])[-1:]
    is_other_collection = {name[-1], *written} == {"list", "set"}
    # It tells how the writing went, or gives the form of one value.
    is_export = bool(subject.actions or subject.parameters) and result in _SCALARS
    is_unconverted = is_conversion and result in _NO_CONVERSION.get(name[-1], ()) and not is_export
    if not (is_other_collection or is_unconverted or result in _RULED_OUT.get(name[-1], ())):
        return None
    if name[-1] in split_text(" ".join((*subject.parameters, *function.parameter_types, function.returns))):
        return None  # it is about what it is given, or about the elements
    converts_each = name[-1] not in _RULED_OUT and result in map(result_of_type, function.parameter_types)
    if converts_each or f".{function.name}(" in subject.code or name[-2:] == ("bit", "map"):
        return None
    mapping = "map" if subject.is_java else "dict"
    word = written[0] if is_other_collection else _WORDS.get(result, mapping)
    return Doubt("container", len(name) - 1, word, breach="container")
