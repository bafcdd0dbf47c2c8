"""Which members of a Java file and a Python file are each other's twins."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from clonelint.models import twin_scores
from clonelint.models.twins import Files, Member, Profile
from clonelint.models.words import split_name

# What names add to the log-odds that the bodies give.
_SAME_NAME, _CONVENTIONAL_NAME, _SHARED_WORDS = 16, 8, 3
_RIVAL_MARGIN = 0.9  # a second partner file's match must be this sure, as a share of the first's

_SPECIAL_METHODS = {
    "__str__": ("toString",),
    "__repr__": ("toString",),
    "__unicode__": ("toString",),
    "__eq__": ("equals",),
    "__hash__": ("hashCode",),
    "__len__": ("size", "length"),
    "__iter__": ("iterator",),
    "__next__": ("next",),
    "__contains__": ("contains", "containsKey"),
    "__getitem__": ("get",),
    "__setitem__": ("set", "put"),
    "__delitem__": ("remove",),
    "__lt__": ("compareTo",),
    "__copy__": ("clone",),
    "__add__": ("add", "plus"),
    "__sub__": ("subtract", "minus"),
    "__mul__": ("multiply", "times"),
    "__neg__": ("negate",),
}


class Match(NamedTuple):
    java: Member
    python: Member
    confidence: float


def align(java: Sequence[Profile], python: Sequence[Profile], known: Iterable[tuple[str, str]] = ()) -> list[Match]:
    """A Python function has one twin, with its overloads after it. `known` are pairs of symbols that must match."""
    by_symbol = [{profile.member.symbol: profile.member for profile in side} for side in (java, python)]
    matches = [
        Match(by_symbol[0][one], by_symbol[1][other], 1.0)
        for one, other in known
        if one in by_symbol[0] and other in by_symbol[1]
    ]
    taken_java, taken_python = {match.java for match in matches}, {match.python for match in matches}
    for match in (*_function_candidates(java, python), *_value_candidates(java, python)):
        if match.java not in taken_java and match.python not in taken_python:
            matches.append(match)
            taken_java.add(match.java)
            taken_python.add(match.python)
    closest = {match.java.title: match for match in reversed(matches) if match.java.is_function}
    overloads = [
        closest[member.title]._replace(java=member)
        for member in by_symbol[0].values()
        if member.is_function and member not in taken_java and member.title in closest
    ]
    return [*matches, *overloads]


def without_rivals(matches: Mapping[Files, Sequence[Match]]) -> dict[Files, list[Match]]:
    """When a file has several partners, each of its members keeps only the matches that are about its best."""
    best: dict[tuple[str, Member], float] = defaultdict(float)
    for files, found in matches.items():
        for match in found:
            for end in ((files.java, match.java), (files.python, match.python)):
                best[end] = max(best[end], match.confidence)

    def holds(files: Files, match: Match) -> bool:
        return match.confidence >= _RIVAL_MARGIN * max(best[files.java, match.java], best[files.python, match.python])

    return {files: [match for match in found if holds(files, match)] for files, found in matches.items()}


def _function_candidates(java: Sequence[Profile], python: Sequence[Profile]) -> list[Match]:
    """Those that are likelier than not, the likeliest first."""
    java, python = ([profile for profile in side if profile.member.is_function] for side in (java, python))
    if not java or not python:
        return []
    odds = twin_scores.log_odds(java, python, _name_prior(java, python))
    likely = sorted((-round(float(odds[i, j]), 3), i, j) for i, j in np.argwhere(odds > 0))
    return [Match(java[i].member, python[j].member, float(1 / (1 + np.exp(against)))) for against, i, j in likely]


def _name_prior(java: Sequence[Profile], python: Sequence[Profile]) -> twin_scores.Matrix:
    prior = np.zeros((len(java), len(python)), np.float32)
    by_word, by_name = defaultdict(list), defaultdict(list)
    for row, profile in enumerate(java):
        by_name[_key(profile.member)].append(row)
        for word in set(split_name(profile.member.name)) if profile.member.kind == "function" else ():
            by_word[word].append(row)
    lengths = np.array([len(split_name(profile.member.name)) for profile in java])
    same_class, other_class = twin_scores.classes(java, python)
    for column, profile in enumerate(python):
        member, words = profile.member, split_name(profile.member.name)
        for word in set(words):
            prior[by_word[word], column] += _SHARED_WORDS / np.maximum(lengths[by_word[word]], len(words))
        accessors = [
            verb + _key(member) for verb in (("get", "is", "set") if profile.parameters == 1 else ("get", "is"))
        ]
        conventional = [*accessors, *(name.lower() for name in _SPECIAL_METHODS.get(member.name, ()))]
        rows = [row for name in conventional for row in by_name[name]]
        if member.kind == "constructor":
            rows = by_name[_key(member)]
        else:
            prior[by_name[_key(member)], column] = _SAME_NAME
        # Any class may have a constructor or a `toString`, so these say most between classes of one name.
        prior[rows, column] = _CONVENTIONAL_NAME * np.where(same_class[rows, column], 1.5, 0.5)
    return np.where(other_class, 0, prior)


def _value_candidates(java: Sequence[Profile], python: Sequence[Profile]) -> list[Match]:
    """Constants match by name alone: those in classes of one name first."""
    java, python = ([profile for profile in side if profile.member.is_value] for side in (java, python))
    by_name = defaultdict(list)
    for row, profile in enumerate(java):
        by_name[_key(profile.member)].append(row)
    same_class, other_class = twin_scores.classes(java, python)
    found = [
        Match(java[row].member, profile.member, 1.0 if same_class[row, column] else 0.8)
        for column, profile in enumerate(python)
        for row in by_name[_key(profile.member)]
        if not other_class[row, column]
    ]
    return sorted(found, key=lambda match: -match.confidence)


def _key(member: Member) -> str:
    return "<constructor>" if member.kind == "constructor" else "".join(split_name(member.name)) or member.name
