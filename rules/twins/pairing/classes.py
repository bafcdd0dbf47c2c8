"""Which classes of two files are twins, and so where each Java class's members may have theirs."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import takewhile
from typing import NamedTuple

import numpy as np

from clonelint.models.twins.members import Match, Profile
from clonelint.rules.twins.pairing.functions import MOST_COMPARISONS, likely_twins, one_to_one
from clonelint.rules.twins.pairing.keys import class_key, core_key, member_key, shared_share

MODULE = ""  # the owner of what stands outside any class

# The likeness of two classes with different names is the share of their methods that match, plus this for each share
# of their names' words.
_NAME_WEIGHT = 0.5
_LEAST_LIKENESS = 0.4  # half of one class against the half of another that is twice as large is 0.33

Classes = Mapping[str, Sequence[Profile]]  # by owner


class Partners(NamedTuple):
    """The Python classes in which a Java class's members may have twins. The module is open to all."""

    home: tuple[str, ...]  # its twin, and then the ancestors of that which have no twin of their own
    around: frozenset[str]  # the homes of the classes that it is nested in, and the classes nested in its twin

    def is_near(self, owner: str) -> bool:
        return owner == MODULE or owner in self.around


def pair_classes(
    java: Sequence[Profile], python: Sequence[Profile], known: Iterable[Match], by_names: bool
) -> dict[str, Partners]:
    """By Java class. Classes of one name are twins, and so are those of `known` twins. The rest go by their methods."""
    ours, theirs = _by_owner(java), _by_owner(python)
    lineages = _lineages(theirs)
    twins = _namesakes(ours, theirs)
    open_to_others = [owner for owner in theirs if owner not in twins.values()]
    unpaired = {owner: members for owner, members in ours.items() if owner not in twins}
    rivals = {owner: visible(lineages[owner], python) for owner in open_to_others if unpaired}
    twins |= _most_alike(unpaired, rivals, by_names) | _sole(ours, theirs, twins)

    homes = {
        owner: _home(own[0].bases, lineages[twins[owner]]) if owner in twins else [] for owner, own in ours.items()
    }
    for one, other in (match.members for match in known):
        if one.owner not in twins and other.owner not in homes[one.owner]:
            homes[one.owner].append(other.owner)

    def around(owner: str) -> Iterable[str]:
        yield from (home for outer in _outer_classes(owner) for home in homes.get(outer, ()))
        yield from (inner for inner in open_to_others if twins.get(owner) in _outer_classes(inner))

    return {owner: Partners(tuple(homes[owner]), frozenset(around(owner))) for owner in ours}


def visible(lineage: Sequence[str], profiles: Sequence[Profile]) -> list[Profile]:
    """The members of a class and its ancestors, without those that are overridden."""
    members = [profile for profile in profiles if profile.member.owner in lineage]
    nearest = {one.member.name: owner for owner in reversed(lineage) for one in members if one.member.owner == owner}
    return [profile for profile in members if nearest[profile.member.name] == profile.member.owner]


def _by_owner(profiles: Sequence[Profile]) -> Classes:
    classes = defaultdict(list)
    for profile in profiles:
        classes[profile.member.owner].append(profile)
    return dict(classes)


def _outer_classes(owner: str) -> list[str]:
    return [owner[:at] for at, character in enumerate(owner) if character == "."]


def _lineages(classes: Classes) -> dict[str, list[str]]:
    """Each class, followed by its ancestors in the same file."""
    by_name = {owner.rpartition(".")[2]: owner for owner in classes}
    lineages = {}
    for owner in classes:
        lineage = lineages[owner] = [owner]
        for ancestor in lineage:  # it grows meanwhile
            bases = (by_name.get(base) for base in classes[ancestor][0].bases)
            lineage += [base for base in dict.fromkeys(bases) if base and base not in lineage]
    return lineages


def _home(java_bases: Sequence[str], lineage: Sequence[str]) -> list[str]:
    """A twin and its ancestors, up to one that is a base in Java too: that has a twin of its own."""
    shared = set(map(class_key, java_bases))
    return [lineage[0], *takewhile(lambda ancestor: class_key(ancestor) not in shared, lineage[1:])]


def _namesakes(java: Classes, python: Classes) -> dict[str, str]:
    """By their own names, or else by their looser keys. Of several, the one whose full name is most alike."""
    twins: dict[str, str] = {}
    for key in (class_key, core_key):
        by_key, taken = defaultdict(list), set(twins.values())
        for owner in (owner for owner in python if owner not in taken and key(owner)):
            by_key[key(owner)].append(owner)
        for owner in (owner for owner in java if owner not in twins and key(owner) in by_key):
            twins[owner] = max((shared_share(owner, other), other) for other in by_key[key(owner)])[1]
    return twins


def _sole(java: Classes, python: Classes, namesakes: Mapping[str, str]) -> dict[str, str]:
    """Two files were paired, so if each has one outermost class with functions, those are twins."""
    ours, theirs = (
        [owner for owner, own in side.items() if owner and "." not in owner and any(one.bags for one in own)]
        for side in (java, python)
    )
    is_open = len(ours) == len(theirs) == 1 and ours[0] not in namesakes and theirs[0] not in namesakes.values()
    return {ours[0]: theirs[0]} if is_open else {}


def _most_alike(java: Classes, python: Classes, by_names: bool) -> dict[str, str]:
    """Each Java class's most alike Python class, if any is enough so. Those are given with what they inherit."""
    left, right = (
        list({one.member: one for own in side.values() for one in own if one.member.is_function}.values())
        for side in (java, python)
    )
    if python.keys() <= {MODULE} or not 0 < len(left) * len(right) <= MOST_COMPARISONS:
        return {}
    anywhere = np.ones((len(left), len(right)), bool)
    heirs = defaultdict(list)
    for owner, members in python.items():
        for profile in members:
            heirs[profile.member].append(owner)
    between = defaultdict(list)
    for match in likely_twins(left, right, anywhere, anywhere, by_names):
        for owner in heirs[match.members[1]]:
            between[match.members[0].owner, owner].append(match)
    likenesses = {
        (one, other): _likeness(java[one], python[other], matches) + _NAME_WEIGHT * _named_alike(one, other)
        for (one, other), matches in between.items()
    }
    ranked = sorted(likenesses, key=lambda two: (likenesses[two], -len(two[1])))
    return {one: other for one, other in ranked if likenesses[one, other] >= _LEAST_LIKENESS}


def _named_alike(one: str, other: str) -> float:
    return shared_share(one.rpartition(".")[2], other.rpartition(".")[2])


def _likeness(java: Sequence[Profile], python: Sequence[Profile], matches: Sequence[Match]) -> float:
    """The share of their methods' names that have a match. Any two classes have constructors and special methods."""
    ours, theirs = (
        {member_key(one.member) for one in side if one.member.kind == "function" and one.role != "special"}
        for side in (java, python)
    )
    matched: dict[str, float] = defaultdict(float)
    for match in one_to_one(matches):
        if (key := member_key(match.members[0])) in ours:
            matched[key] = max(matched[key], match.confidence)
    return 2 * sum(matched.values()) / max(1, len(ours) + len(theirs))
