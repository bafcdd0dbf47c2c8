"""Which members of a Java file and a Python file are each other's twins."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

import numpy as np

from clonelint.models.sides import Files
from clonelint.models.twins.members import Match, Member, Profile
from clonelint.models.words import split_name
from clonelint.rules.twins.pairing.classes import MODULE, Partners, pair_classes, visible
from clonelint.rules.twins.pairing.functions import MOST_COMPARISONS, factories, likely_twins, one_to_one
from clonelint.rules.twins.pairing.keys import class_key, member_key
from clonelint.rules.twins.pairing.names import Mask

_ELSEWHERE_CONFIDENCE = 0.8  # of a match by name alone, outside the paired class
_RIVAL_MARGIN = 0.9  # a match in a second partner file must stand this high, as a share of the first's
_OTHER_NAMES = 0.8  # what is left of a match's standing if its members' names differ, and again if their classes' do

Homes = Mapping[str, Partners]  # by Java class


def align(
    java: Sequence[Profile], python: Sequence[Profile], known: Iterable[tuple[str, str]] = (), by_names: bool = True
) -> list[Match]:
    """A Python function has one twin, or several overloads, the closest first. `known` symbols must match.

    Without `by_names`, the functions' names say nothing. Those of classes and constants always do.
    """
    ours, theirs = ({profile.member.symbol: profile.member for profile in side} for side in (java, python))
    fixed = [Match((ours[one], theirs[other]), 1.0) for one, other in known if one in ours and other in theirs]
    taken = {end for match in fixed for end in enumerate(match.members)}
    homes = pair_classes(java, python, fixed, by_names)
    left, right = ([profile for profile in side if profile.member.is_function] for side in (java, python))
    candidates = [*_functions(left, right, homes, by_names), *_namesakes(_values(java), _values(python), homes)]
    found = one_to_one(match for match in candidates if taken.isdisjoint(enumerate(match.members)))
    sizes = [{profile.member: profile.size + 1 for profile in side} for side in (java, python)]

    def gap_in_size(match: Match) -> float:
        """An overload that only passes its arguments on is not where the twin's logic is."""
        return abs(math.log(sizes[0][match.members[0]] / sizes[1][match.members[1]]))

    return [*fixed, *sorted((*found, *_overloads(ours.values(), [*fixed, *found])), key=gap_in_size)]


def without_rivals(matches: Mapping[Files, Sequence[Match]]) -> dict[Files, list[Match]]:
    """When a file has several partners, each of its members keeps only the matches that are about its best."""
    best: dict[tuple[str, Member], dict[Files, float]] = defaultdict(dict)
    for files, found in matches.items():
        for match in found:
            for end in zip(files, match.members, strict=True):
                best[end][files] = max(best[end].get(files, 0), _standing(match))

    def holds(files: Files, match: Match) -> bool:
        ends = (best[end] for end in zip(files, match.members, strict=True))
        return all(standings[files] >= _RIVAL_MARGIN * max(standings.values()) for standings in ends)

    return {files: [match for match in found if holds(files, match)] for files, found in matches.items()}


def _standing(match: Match) -> float:
    one, other = match.members
    differing = (class_key(one.owner) != class_key(other.owner)) + (member_key(one) != member_key(other))
    return match.confidence * _OTHER_NAMES**differing


def _functions(java: Sequence[Profile], python: Sequence[Profile], homes: Homes, by_names: bool) -> Iterator[Match]:
    """The candidates, the best first."""
    in_reach = {owner for partners in homes.values() for owner in (*partners.home, *partners.around, MODULE)}
    near = [profile for profile in python if profile.member.owner in in_reach]
    if len(java) * len(near) > MOST_COMPARISONS:
        yield from _namesakes([one.member for one in java], [one.member for one in python], homes)
        return
    if any(profile.role == "factory" for profile in near):
        for owner, partners in homes.items():
            own = [profile for profile in java if profile.member.owner == owner]
            yield from factories(own, [profile for profile in near if profile.member.owner in partners.home])
    if java and near:
        rows = [homes[profile.member.owner] for profile in java]
        by_partners = {partners: _reach(partners, near) for partners in set(rows)}
        is_allowed, is_home = np.stack([by_partners[partners] for partners in rows], 1)
        yield from likely_twins(java, near, is_allowed, is_home, by_names)
    if by_names:
        yield from _moved(java, python)


def _reach(partners: Partners, python: Sequence[Profile]) -> Mask:
    """For each function: whether the class may have a twin in it, and whether it is in the class's home."""
    members = [profile.member for profile in python]
    at_home = {profile.member for profile in visible(partners.home, python)}
    is_home = [member in at_home for member in members]
    is_near = [member.kind != "constructor" and partners.is_near(member.owner) for member in members]
    return np.array([np.logical_or(is_home, is_near), is_home])


def _moved(java: Sequence[Profile], python: Sequence[Profile]) -> Iterator[Match]:
    """Functions that went to another class: each file has their name once, and it is too long to be chance."""
    by_name: dict[str, tuple[list[Profile], list[Profile]]] = defaultdict(lambda: ([], []))
    for side, profiles in enumerate((java, python)):
        for profile in profiles:
            if profile.member.kind == "function" and not profile.role and len(split_name(profile.member.name)) > 1:
                by_name[member_key(profile.member)][side].append(profile)
    for left, right in by_name.values():
        if len(left) == len(right) == 1 and _share_a_body(left[0], right[0]):
            yield Match((left[0].member, right[0].member), _ELSEWHERE_CONFIDENCE)


def _share_a_body(java: Profile, python: Profile) -> bool:
    """They take as many arguments, and one has at least half of the other's words and values."""
    ours, theirs = ({*one.bags.get("words", ()), *one.bags.get("values", ())} for one in (java, python))
    return java.parameters == python.parameters and 2 * len(ours & theirs) >= min(len(ours), len(theirs)) > 0


def _values(profiles: Sequence[Profile]) -> list[Member]:
    """Constants and fields, with those that a class's loose statements fill, as a `static` block does a table."""
    members = [profile.member for profile in profiles]
    filled = {(member.owner, word) for member in members if member.kind == "body" for word in member.code.split()}
    return [one for one in members if one.is_value or (one.kind == "slot" and (one.owner, one.name) in filled)]


def _namesakes(java: Sequence[Member], python: Sequence[Member], homes: Homes) -> Iterator[Match]:
    """By name alone: in the class's home, then around it, and then wherever a name stands once, spelt alike."""
    groups: dict[str, tuple[list[Member], list[Member]]] = defaultdict(lambda: ([], []))
    for side, members in enumerate((java, python)):
        for member in members:
            groups[member_key(member)][side].append(member)
    for left, right in groups.values():
        by_owner = {member.owner: member for member in reversed(right)}
        for one in left:
            owners = [owner for owner in homes[one.owner].home if owner in by_owner]
            yield from (Match((one, by_owner[owner]), 1.0) for owner in owners)
        if len(left) == len(by_owner) == 1:
            one, other = left[0], right[0]
            if homes[one.owner].is_near(other.owner) or one.name == other.name:
                yield Match((one, other), _ELSEWHERE_CONFIDENCE)


def _overloads(java: Iterable[Member], matches: Sequence[Match]) -> Iterator[Match]:
    """A Java function without a twin shares that of its best-matched overload.

    A factory that stands for one constructor is not shared with the others, but it is with Java's factory of its name.
    """
    matched, best = {match.members[0] for match in matches}, {}
    for match in (match for match in reversed(matches) if match.members[0].is_function):
        one, other = match.members
        is_factory = one.kind == "constructor" != other.kind
        best[one.owner, member_key(other if is_factory else one)] = match
    for member in (member for member in java if member.is_function and member not in matched):
        if sibling := best.get((member.owner, member_key(member))):
            yield Match((member, sibling.members[1]), sibling.confidence)
