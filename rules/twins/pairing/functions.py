"""Which functions are twins, by their names and by what the model makes of their bodies."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from clonelint.models.twins import scores
from clonelint.models.twins.members import Match, Profile
from clonelint.models.words import split_name
from clonelint.rules.twins.pairing.keys import member_key
from clonelint.rules.twins.pairing.names import Mask, name_odds

MOST_COMPARISONS = 2_000_000  # of functions in two files; past that, their names alone decide
_RULED_OUT = -40  # log-odds that no body makes up for
_FACTORY_CONFIDENCE = 0.8  # the signature fits, and the bodies were not read
_GROWTH = 3  # times the size of an accessor or a factory: a function that is larger does more than that
_PARAMETERS = {"getter": 0, "setter": 1}  # by role


def likely_twins(
    java: Sequence[Profile], python: Sequence[Profile], is_allowed: Mask, is_home: Mask, by_names: bool
) -> list[Match]:
    """The allowed pairs that are likelier than not, the likeliest first. A function may be in several."""
    prior = name_odds(java, python, is_home) if by_names else np.float32(0)
    fits = is_allowed & _roles_fit(java, python)
    odds = scores.log_odds(java, python, np.where(fits, prior, _RULED_OUT).astype(np.float32))
    likely = sorted((-round(float(odds[i, j]), 3), i, j) for i, j in np.argwhere(fits & (odds > 0)).tolist())
    return [
        Match((java[i].member, python[j].member), float(1 / (1 + np.exp(against))))
        for against, i, j in likely
        if not _is_other_accessor(java[i], python[j])
    ]


def one_to_one(matches: Iterable[Match]) -> list[Match]:
    """Each member keeps the first match that is open to it."""
    kept, taken = [], set[object]()
    for match in matches:
        if taken.isdisjoint(enumerate(match.members)):
            kept.append(match)
            taken.update(enumerate(match.members))
    return kept


def factories(java: Sequence[Profile], python: Sequence[Profile]) -> Iterator[Match]:
    """In two paired classes: `from_point` stands for the one constructor of several that takes only a point.

    If Java has a `fromPoint` too, that holds only where Python's does the work which Java's leaves to the constructor.
    """
    namesakes = {member_key(profile.member): profile for profile in java}
    constructors = [profile for profile in java if profile.member.kind == "constructor"]
    for factory in (one for one in python if one.role == "factory" and len(constructors) > 1):
        words, namesake = set(split_name(factory.member.name)[1:]), namesakes.get(member_key(factory.member))
        takers = [
            (len(signature), one.member)
            for one in constructors
            if one.parameters == factory.parameters and (signature := one.bags.get("signature", {})).keys() >= words
        ]
        if takers and (not namesake or factory.size > _GROWTH * namesake.size):
            yield Match((min(takers)[1], factory.member), _FACTORY_CONFIDENCE)


def _roles_fit(java: Sequence[Profile], python: Sequence[Profile]) -> Mask:
    """A constructor goes with a constructor, and a property's getter or setter with a function of its arity."""
    left, right = (np.array([one.member.kind == "constructor" for one in side]) for side in (java, python))
    needed = np.array([_PARAMETERS.get(one.role, -1) for one in python])
    takes = np.array([one.parameters for one in java])[:, None]
    return np.asarray((left[:, None] == right) & ((needed < 0) | (takes == needed)))


def _is_other_accessor(java: Profile, python: Profile) -> bool:
    """All getters look alike, so one needs its own name or its own field on the other side."""
    if java.role not in _PARAMETERS:
        return False
    words = split_name(java.member.name)
    if words in map(split_name, (python.member.name, *python.other_names)):
        return False
    uses_its_field = not java.bags["names"].keys().isdisjoint(python.bags.get("names", ()))
    is_like = python.role == "special" or python.size <= _GROWTH * java.size
    return not (uses_its_field and is_like and java.parameters == python.parameters)
