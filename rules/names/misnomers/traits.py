"""What the verb model reads: facts about what a function does and gives, and the identifiers of its code."""

import re
from collections.abc import Iterator

from clonelint.models.names.usage import Result
from clonelint.models.names.verbs import Tokens
from clonelint.models.words import split_name
from clonelint.rules.names.misnomers.expressions import LAST_CALL
from clonelint.rules.names.misnomers.subjects import Subject, Write

_WRITING_MODE = re.compile(r"""[\"'][wa][bt+]?[\"']\s*[,)]""")
_ARITHMETIC = re.compile(r" [-+*/%] ")
_CONSTANTS = {"true": "true", "false": "false", "null": "null", "none": "null", "0": "zero"}


def tokens_of(subject: Subject) -> Tokens:
    """The name's first word is no part of them."""
    marked = (*(f";{one.method}" for one in subject.actions), *(f"@{word}" for word in subject.name[1:]))
    identifiers = [*subject.identifiers, *subject.parameters, f":{subject.function.returns}", *marked]
    return list(dict.fromkeys((*_shape(subject), *_effects(subject), *_values(subject)))), identifiers


def _shape(subject: Subject) -> Iterator[str]:
    language = "java" if subject.is_java else "python"
    yield f"{language} returns {subject.result.name}"
    yield f"{language} words {min(len(subject.name), 3)}"
    yield f"takes {min(len(subject.parameters), 3)}"
    yield f"statements {min(subject.function.statements, 8).bit_length()}"
    yield from (f"doc {word}" for word in subject.doc_words[:1])
    if subject.is_property:
        yield "property"


def _effects(subject: Subject) -> Iterator[str]:
    verbs = [word for action in subject.actions for word in split_name(action.method)[:1]]
    yield f"actions {min(len(verbs), 3)}"
    if verbs:
        yield f"{'only' if len(set(verbs)) == 1 and not subject.writes else 'lastly'} {verbs[-1]}"
    changes = {_change(write, subject) for write in subject.writes}
    if changes:
        yield f"only writes {changes.pop()}" if len(changes) == 1 and not verbs else "writes"
    if subject.raises:
        yield "raises"
    if _WRITING_MODE.search(subject.function.body):
        yield "opens to write"
    if subject.changes_nothing:
        yield "changes nothing"


def _change(write: Write, subject: Subject) -> str:
    if write.deletes or write.change[0] != "=":
        return write.change[:1] or "del"
    value = write.change.lstrip("= ")
    return "parameter" if value in subject.parameters else _CONSTANTS.get(value.lower(), "value")


def _values(subject: Subject) -> Iterator[str]:
    for value in subject.values[-1:] if subject.result is not Result.NOTHING else ():
        call = LAST_CALL.search(value)
        if _ARITHMETIC.search(value):
            yield "gives arithmetic"
        elif value.startswith("new ") or (call and call[1][0].isupper()):
            yield "gives new"
        elif call:
            yield from (f"gives {word}()" for word in split_name(call[1])[:1])
        elif value in subject.parameters:
            yield "gives parameter"
        elif value.endswith("[]"):
            yield "gives element" if value != "[]" else "gives list"
        elif value.replace(".", "").isidentifier():
            yield "gives local" if subject.is_local(value) else "gives field"
