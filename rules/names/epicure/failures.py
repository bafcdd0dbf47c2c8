"""The Epicure pattern that a finding cites."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from clonelint.models.names.context import Context
from clonelint.models.names.predictor import ANY_WORDS, Beam, Predictor
from clonelint.models.words import Name
from clonelint.rules.names.epicure import lattice
from clonelint.rules.names.epicure.patterns import Pattern, matches, words_of

THRESHOLD = 0.5  # the lowest that Epicure allows: above it, no two selected patterns exclude each other
PUBLISHED_BEAMS = 100

_SAMPLE, _JOINED = 64, 12  # names that are drawn, and the commonest of them that the lattice is built on
_NEARLY = 0.1  # a pattern that spells more is cited if it is this close to the likeliest


class Failure(NamedTuple):
    pattern: Pattern
    probability: float
    suggestion: Name


def failure_beside(rival: Name, name: Name, context: Context, predictor: Predictor) -> Failure | None:
    """A likely pattern that the name fails and the rival matches.

    A beam holds too little of the probability to bring a pattern such as `*_height` above one half, so this samples.
    """
    for view in dict.fromkeys((context.code_only(), context.without_siblings(), context)):
        drawn = predictor.sample(view, _SAMPLE)
        patterns = {*lattice.build([*drawn[:_JOINED], (rival, 0.0)], expansions=16), *_one_word_patterns(drawn)}
        telling = (pattern for pattern in patterns if matches(pattern, rival) and not matches(pattern, name))
        shares = {pattern: lattice.probability(pattern, drawn) for pattern in telling}
        if failed := {pattern: share for pattern, share in shares.items() if share > THRESHOLD}:
            return _cited(failed, rival)
    return None


def published_failure(name: Name, context: Context, predictor: Predictor) -> Failure | None:
    """Epicure as published: any selected pattern that the name fails."""
    beam = whole_names(predictor.beam(context, PUBLISHED_BEAMS))
    found = lattice.build(beam)
    for pattern in lattice.select(found, THRESHOLD):
        if not matches(pattern, name):
            return Failure(pattern, found[pattern], next(other for other, _ in beam if matches(pattern, other)))
    return None


def whole_names(beam: Beam) -> Beam:
    return [(name, probability) for name, probability in beam if ANY_WORDS not in name]


def _one_word_patterns(drawn: Beam) -> set[Pattern]:
    """The most general joins, which a lattice of the likeliest names alone may lack."""
    shares = Counter[str]()
    for name, share in drawn:
        shares.update(dict.fromkeys(words_of(name), share))
    return {(ANY_WORDS, word, ANY_WORDS) for word, share in shares.items() if share > THRESHOLD}


def _cited(failed: Mapping[Pattern, float], rival: Name) -> Failure:
    nearly = max(failed.values()) - _NEARLY
    likeliest = (pattern for pattern, share in failed.items() if share >= nearly)
    pattern = min(likeliest, key=lambda pattern: (-len(words_of(pattern)), len(pattern), pattern))
    return Failure(pattern, failed[pattern], rival)
