"""Doubts about a name that says one aggregate, such as `total`, of a function that returns another, such as `max`."""

import re

from clonelint.rules.names.misnomers.doubts import Doubt
from clonelint.rules.names.misnomers.subjects import Subject

_WORDS = {
    "sum": "total sum",
    "average": "average avg mean",
    "max": "max maximum highest largest longest",
    "min": "min minimum lowest smallest shortest",
}
_BY_WORD = {word: aggregate for aggregate, words in _WORDS.items() for word in words.split()}
# Over a generator or a stream. Of two values, as in `min(limit, wanted)`, it may well be a bound.
_GENERATOR = re.compile(r"(sum|max|min)\(\)")
_STREAM = re.compile(r"[^ ]*\.stream\(\).*\.(sum|max|min|average)\(\)(?:\.\w+\(\))?")


def aggregate_doubt(subject: Subject) -> Doubt | None:
    if subject.function.statements > 1 or _BY_WORD.keys().isdisjoint(subject.name):
        return None
    if len(said := [word for word in subject.name if word in _BY_WORD]) != 1:
        return None
    value, promised = "".join(subject.values), _BY_WORD[said[0]]
    found = _STREAM.fullmatch(value) or (_GENERATOR.fullmatch(value) if " for " in subject.code else None)
    if not found or ({found[1], promised} == {"max", "min"} and said[0] in _WORDS):  # such opposites are CLN102's
        return None
    if any(_BY_WORD.get(word) == promised for word in subject.body_words) or found[1] == promised:
        return None  # a sum of maximums is one too
    word = _WORDS[found[1]].split()[0]
    return Doubt("aggregate", subject.name.index(said[0]), word, breach="aggregate", witness=found[1])
