"""How the rest of a function's file uses its result."""

import re
from typing import NamedTuple

from clonelint.models.words import split_name
from clonelint.rules.names.misnomers.subjects import Subject

_RECEIVER = r"(?:await )?(?:[\w.]+\.)?$"
_ASSIGNED = re.compile(rf"(\w+) ?= ?{_RECEIVER}")
_TESTED = re.compile(rf"(?:\b(?:if|elif|while|not|and|or|assert)\b|!|&&|\|\|) ?\(?{_RECEIVER}")
_LOOPED = re.compile(rf"\bfor\b.*(?: in|:) {_RECEIVER}")
_DROPPED = re.compile(rf"\s*{_RECEIVER}")
_MOST_CALLS, _LONGEST_LINE = 8, 120


class Calls(NamedTuple):
    total: int
    dropped: int
    tested: int
    looped: int
    variables: list[str]  # that the result is assigned to

    def naming(self, word: str) -> int:
        """How many of those end in the word."""
        return sum(split_name(variable)[-1:] == (word,) for variable in self.variables)


def calls_of(subject: Subject) -> Calls:
    code, call, leads = subject.family.file.text, f"{subject.called_as}(", list[str]()
    at = code.find(call)
    while at >= 0 and len(leads) < _MOST_CALLS:
        if not (code[at - 1].isalnum() or code[at - 1] == "_"):
            leads.append(code[max(0, at - _LONGEST_LINE) : at].rpartition("\n")[2])
        at = code.find(call, at + 1)
    return Calls(
        len(leads),
        sum(bool(_DROPPED.match(lead)) for lead in leads),
        sum(bool(_TESTED.search(lead)) for lead in leads),
        sum(bool(_LOOPED.search(lead)) for lead in leads),
        [found[1] for lead in leads if "=" in lead and (found := _ASSIGNED.search(lead))],
    )
