"""Which members of a Java file and a Python file are each other's twins."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from clonelint.models.sides import Files
from clonelint.models.twins import scores
from clonelint.models.twins.members import Match, Member, Profile
from clonelint.models.words import split_name

# What names add to the log-odds that the bodies give. These are set, not fitted: the only truth is made of names.
_SAME_NAME, _CONVENTIONAL_NAME, _SHARED_WORDS, _OTHER_NAME = 16, 8, 3, 6
_RIVAL_MARGIN = 0.9  # a second partner file's match must be this sure, as a share of the first's
_OTHER_NAMES = 0.8  # and one between functions, or classes, of different names counts this much
_MOST_COMPARISONS = 2_000_000  # of functions in two files; past that, their names alone decide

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


def align(
    java: Sequence[Profile], python: Sequence[Profile], known: Iterable[tuple[str, str]] = (), by_names: bool = True
) -> list[Match]:
    """A Python function has one twin, or several overloads, the closest first. `known` symbols must match."""
    by_symbol = [{profile.member.symbol: profile.member for profile in side} for side in (java, python)]
    matches = [
        Match((by_symbol[0][one], by_symbol[1][other]), 1.0)
        for one, other in known
        if one in by_symbol[0] and other in by_symbol[1]
    ]
    fixed = len(matches)
    taken = {end for match in matches for end in enumerate(match.members)}
    constants = ([member for member in side.values() if member.is_value] for side in by_symbol)
    for match in (*_function_candidates(java, python, by_names), *_namesakes(*constants)):
        if taken.isdisjoint(enumerate(match.members)):
            matches.append(match)
            taken.update(enumerate(match.members))
    closest = {match.members[0].title: match for match in reversed(matches) if match.members[0].is_function}
    overloads = [
        Match((member, sibling.members[1]), sibling.confidence)
        for member in by_symbol[0].values()
        if member.is_function and (0, member) not in taken and (sibling := closest.get(member.title))
    ]
    sizes = [{profile.member: profile.size + 1 for profile in side} for side in (java, python)]

    def gap_in_size(match: Match) -> float:
        """An overload that only passes its arguments on is not where the twin's logic is."""
        return abs(math.log(sizes[0][match.members[0]] / sizes[1][match.members[1]]))

    return [*matches[:fixed], *sorted((*matches[fixed:], *overloads), key=gap_in_size)]


def without_rivals(matches: Mapping[Files, Sequence[Match]]) -> dict[Files, list[Match]]:
    """When a file has several partners, each of its members keeps only the matches that are about its best."""
    best: dict[tuple[str, Member], float] = defaultdict(float)
    for files, found in matches.items():
        for match in found:
            for end in zip(files, match.members, strict=True):
                best[end] = max(best[end], _standing(match))

    def holds(files: Files, match: Match) -> bool:
        return _standing(match) >= _RIVAL_MARGIN * max(best[end] for end in zip(files, match.members, strict=True))

    return {files: [match for match in found if holds(files, match)] for files, found in matches.items()}


def _standing(match: Match) -> float:
    one, other = match.members
    return match.confidence * _OTHER_NAMES ** ((_class_key(one) != _class_key(other)) + (_key(one) != _key(other)))


def _function_candidates(java: Sequence[Profile], python: Sequence[Profile], by_names: bool) -> list[Match]:
    """Those that are likelier than not, the likeliest first."""
    java, python = ([profile for profile in side if profile.member.is_function] for side in (java, python))
    if not 0 < len(java) * len(python) <= _MOST_COMPARISONS:
        return _namesakes([profile.member for profile in java], [profile.member for profile in python])
    odds = scores.log_odds(java, python, _name_prior(java, python) if by_names else np.zeros((1, 1), np.float32))
    likely = sorted((-round(float(odds[i, j]), 3), i, j) for i, j in np.argwhere(odds > 0))
    return [Match((java[i].member, python[j].member), float(1 / (1 + np.exp(against)))) for against, i, j in likely]


def _name_prior(java: Sequence[Profile], python: Sequence[Profile]) -> scores.Matrix:
    by_word, by_name = defaultdict(list), defaultdict(list)
    for row, profile in enumerate(java):
        by_name[_key(profile.member)].append(row)
        for word in set(split_name(profile.member.name)):
            by_word[word].append(row)
    titles = Counter(profile.member.title for profile in java)
    lengths = np.array([len(split_name(profile.member.name)) for profile in java])
    same_class, other_class = scores.classes(java, python)
    named, shared, contained = np.zeros((3, len(java), len(python)), np.float32)
    for column, profile in enumerate(python):
        words = split_name(profile.member.name)
        for word in set(words):
            shared[by_word[word], column] += 1 / np.maximum(lengths[by_word[word]], len(words))
            contained[by_word[word], column] += 1 / np.minimum(lengths[by_word[word]], len(words))
        # Python has no overloads, so `add` becomes `add_one` and `add_range`.
        for stem in ("".join(words[:length]) for length in range(1, len(words))):
            named[[row for row in by_name[stem] if titles[java[row].member.title] > 1], column] = _SHARED_WORDS
        if profile.member.kind != "constructor":
            named[by_name[_key(profile.member)], column] = _SAME_NAME
        # Any class may have a constructor or a `toString`, so these say most between classes of one name.
        rows = [row for name in _conventional_names(profile) for row in by_name[name]]
        named[rows, column] = _CONVENTIONAL_NAME * np.where(same_class[rows, column], 1.5, 0.5)
    # A name in another class counts only if no other function has it, as when it was pulled up into a base class.
    is_same = named == _SAME_NAME
    is_unique = is_same & (is_same.sum(0, keepdims=True) + is_same.sum(1, keepdims=True) == 2)
    named = np.where(other_class, is_unique * _SHARED_WORDS, named)

    left, right = (np.array([profile.member.kind == "constructor" for profile in side]) for side in (java, python))
    # The more names a port keeps, the more it says that two names differ.
    kept = max((named.any(axis) & ~made).sum() / max(1, (~made).sum()) for axis, made in ((1, left), (0, right)))
    unnamed = _SHARED_WORDS * shared * ~other_class - _OTHER_NAME * kept * (1 - contained)
    return np.asarray(np.where(named, named, unnamed) - _SAME_NAME * (left[:, None] != right), np.float32)


def _conventional_names(python: Profile) -> list[str]:
    """The keys of the Java functions that a special method or a property stands for."""
    key = _key(python.member)
    if python.member.kind == "constructor":
        return [key]
    if special := _SPECIAL_METHODS.get(python.member.name):
        return [name.lower() for name in special]
    return [f"get{key}", f"is{key}", *[f"set{key}"] * (python.parameters == 1)]


def _namesakes(java: Sequence[Member], python: Sequence[Member]) -> list[Match]:
    """By name alone: within classes of one name, and then where no other member has the name."""
    found = []
    for key, confidence in ((lambda member: (_class_key(member), _key(member)), 1.0), (_key, 0.8)):
        groups: dict[object, tuple[list[Member], list[Member]]] = defaultdict(lambda: ([], []))
        for side, members in enumerate((java, python)):
            for member in members:
                groups[key(member)][side].append(member)
        for left, right in groups.values():
            if confidence == 1 or len(left) == 1 == len({member.title for member in right}):
                found += [Match(members, confidence) for members in zip(left, right, strict=False)]
    return found


def _class_key(member: Member) -> str:
    return "".join(split_name(member.owner.rpartition(".")[2]))


def _key(member: Member) -> str:
    return "<constructor>" if member.kind == "constructor" else "".join(split_name(member.name)) or member.name
