"""Doubts about a last word that names the result's type, as in `get_user_list`, `to_dict` and `getCarCount`."""

from clonelint.models.names.usage import Result
from clonelint.models.words import split_text
from clonelint.rules.names.misnomers.doubts import Doubt
from clonelint.rules.names.misnomers.results import unwrapped
from clonelint.rules.names.misnomers.subjects import Subject

_PRODUCERS = frozenset({"get", "to", "as", "create", "build", "make", "new", "find", "load", "fetch"})
# A list may be text with commas, and a count may be one for each key.
_RULED_OUT = {
    **dict.fromkeys(("list", "set", "array"), (Result.MAPPING,)),
    **dict.fromkeys(("map", "dict"), (Result.MANY,)),
    "count": (Result.MANY, Result.TRUTH),
}
_WORDS = {Result.MANY: "list", Result.TEXT: "string", Result.TRUTH: "flag"}


def container_doubt(subject: Subject) -> Doubt | None:
    name, result, function = subject.name, subject.result, subject.function
    if name[-1] not in _RULED_OUT or name[0] not in _PRODUCERS or subject.is_called_by_a_framework:
        return None
    is_conversion = len(name) == 2 and name[0] in ("to", "as")
    if not is_conversion and (len(name) == 2 or subject.head < len(name) - 1):
        return None
    written = split_text(unwrapped(function.returns).replace("[", "<").partition("<")[0])[-1:]
    is_other_collection = {name[-1], *written} == {"list", "set"}
    if not (is_other_collection or result in _RULED_OUT[name[-1]] or (is_conversion and result is Result.TEXT)):
        return None
    if name[-1] in split_text(" ".join((*subject.parameters, *function.parameter_types, function.returns))):
        return None  # it is about what it is given, or about the elements
    mapping = "map" if subject.is_java else "dict"
    word = written[0] if is_other_collection else _WORDS.get(result, mapping)
    return Doubt("container", len(name) - 1, word, breach="container")
