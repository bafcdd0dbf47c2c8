"""A doubt about one word of a name, and the evidence that every kind of doubt shares."""

import math
from typing import NamedTuple

from clonelint.models.names.usage import Result
from clonelint.models.words import Name
from clonelint.rules.names.misnomers.inflection import singular
from clonelint.rules.names.misnomers.subjects import Subject

_CONJUNCTIONS = frozenset({"and", "or", "if", "unless"})


class Doubt(NamedTuple):
    kind: str  # one of cases.KINDS
    place: int  # of the word in the name
    word: str  # that would fit better, or for `polarity`, that should follow
    evidence: tuple[float, ...] = ()  # the FEATURES of its kind
    breach: str = ""  # the contract that a plain fact breaks, if there is one
    witness: str = ""  # the type or identifier that has the better word

    def name_for(self, name: Name) -> Name:
        return (*name[: self.place], self.word, *name[self.place + 1 :])


class Setting(NamedTuple):
    """The function, whatever is in doubt."""

    java: bool
    private: bool
    local: bool
    may_override: bool  # a supertype that the project doesn't declare may impose the name
    decorated: bool
    is_property: bool
    annotated: bool  # its result's type is declared
    statements: int
    lines: int
    size: float
    parameters: int
    actions: int
    name_words: int
    conjunction: bool
    overloads: int
    name_in_code: float  # the share of the name's other words that the code has
    calls_namesake: bool  # the body calls something whose name has all of this one
    rival_is_taken: bool  # by a sibling
    returns_nothing: bool
    returns_truth: bool
    returns_number: bool
    returns_text: bool
    returns_many: bool
    returns_object: bool
    returns_itself: bool
    returns_unknown: bool


_RESULTS = [Result[field.removeprefix("returns_").upper()] for field in Setting._fields if field.startswith("returns_")]


def setting(subject: Subject, place: int, word: str) -> Setting:
    function, name, family = subject.function, subject.name, subject.family
    others = name[:place] + name[place + 1 :]
    private = "private " in function.signature if subject.is_java else function.name.startswith("_")
    spelled = function.name.strip("_").lower()
    return Setting(
        subject.is_java,
        private,
        function.local,
        bool(family.bases) and not private and " static " not in f" {function.signature}",
        subject.is_called_by_a_framework,
        subject.is_property,
        bool(function.returns),
        function.statements,
        subject.lines,
        math.log1p(len(subject.identifiers)),
        len(subject.parameters),
        len(subject.actions),
        len(name),
        not _CONJUNCTIONS.isdisjoint(name),
        family.names[name],
        sum(singular(one) in subject.body_words for one in others) / len(others) if others else 0.5,
        len(name) > 1 and spelled in function.body.lower(),
        (*name[:place], word, *name[place + 1 :]) in family.names,
        *(subject.result is result for result in _RESULTS),
    )
