"""The Epicure pattern that a finding cites."""

from collections.abc import Iterable
from typing import NamedTuple

from clonelint.models.context import Context
from clonelint.models.predictor import ANY_WORDS, Beam, Predictor
from clonelint.models.words import Name
from clonelint.rules import lattice
from clonelint.rules.patterns import Pattern, matches, words_of

THRESHOLD = 0.5  # the lowest that Epicure allows: above it, no two selected patterns exclude each other
PUBLISHED_BEAMS = 100
BEAMS = 16

_NEARLY = 0.03  # a pattern that spells more is cited if it is this close to the likeliest


class Failure(NamedTuple):
    pattern: Pattern
    probability: float
    suggestion: Name  # it matches the pattern


def failure_beside(rival: Name, name: Name, context: Context, predictor: Predictor) -> Failure | None:
    """A likely pattern that the rival matches and the name fails, by the code alone or else by all that is known."""
    for view in dict.fromkeys((context.code_only(), context)):
        beam = predictor.beam(view, BEAMS)
        found = lattice.build([*beam, (rival, 0.0)], expansions=32)
        failed = {
            pattern: probability
            for pattern, probability in found.items()
            if probability > THRESHOLD and matches(pattern, rival) and not matches(pattern, name)
        }
        if failed:
            likeliest = max(failed.values())
            cited = _most_specific(pattern for pattern in failed if failed[pattern] >= likeliest - _NEARLY)
            return Failure(cited, failed[cited], rival)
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


def _most_specific(patterns: Iterable[Pattern]) -> Pattern:
    return min(patterns, key=lambda pattern: (-len(words_of(pattern)), len(pattern), pattern))
