"""Epicure's lattice: the patterns that sum up a beam of names, and the choice among them."""

import heapq
import math
from collections.abc import Collection, Mapping

from clonelint.models.names.predictor import Beam
from clonelint.rules.names.epicure.patterns import ANYTHING, Pattern, join, subsumes, words_of

Lattice = dict[Pattern, float]

# The closure can grow exponentially with the beam, so only so many joins are themselves joined again.
EXPANSIONS = 128


def probability(pattern: Pattern, beam: Beam) -> float:
    """A lower bound on the model's probability that the name matches, since a beam holds only some names."""
    return math.fsum(share for name, share in beam if subsumes(pattern, name))


def build(beam: Beam, expansions: int = EXPANSIONS) -> Lattice:
    """The beam's closure under join, with each pattern's probability.

    Every two names are joined. Then the likeliest pattern that is still waiting is joined with all that went before,
    `expansions` times at most. So a small closure is complete, and a large one lacks only joins of unlikely patterns.
    """
    entries = [(frozenset(words_of(name)), (name, share)) for name, share in beam]
    lattice: Lattice = {}
    waiting: list[tuple[float, Pattern]] = []
    expanded: dict[Pattern, frozenset[str]] = {}

    def add(pattern: Pattern) -> None:
        words = frozenset(words_of(pattern))
        lattice[pattern] = probability(pattern, [entry for spelled, entry in entries if words <= spelled])
        heapq.heappush(waiting, (-lattice[pattern], pattern))

    def expand(pattern: Pattern) -> None:
        words = frozenset(words_of(pattern))
        for other, other_words in expanded.items():
            joined = ANYTHING if words.isdisjoint(other_words) else join(pattern, other)
            if joined not in lattice:
                add(joined)
        expanded[pattern] = words

    names = list(dict(beam))
    for name in names:
        add(name)
    for name in names:
        expand(name)
    while waiting and len(expanded) < len(names) + expansions:
        if (pattern := heapq.heappop(waiting)[1]) not in expanded:
            expand(pattern)
    return lattice


def select(lattice: Mapping[Pattern, float], threshold: float) -> list[Pattern]:
    """The least general patterns whose probability exceeds the threshold. The one that spells most comes first."""
    likely = [pattern for pattern, share in lattice.items() if share > threshold]
    return sorted(_least_general(likely), key=lambda pattern: (-len(words_of(pattern)), -lattice[pattern], pattern))


def covers(lattice: Mapping[Pattern, float]) -> dict[Pattern, list[Pattern]]:
    """For each pattern, those just below it: less general, with none in between. Both are ordered likeliest first."""
    ordered = sorted(lattice, key=lambda pattern: (-lattice[pattern], len(words_of(pattern)), pattern))
    words = {pattern: frozenset(words_of(pattern)) for pattern in ordered}
    below = {
        upper: [lower for lower in ordered if words[upper] <= words[lower] and _is_above(upper, lower)]
        for upper in ordered
    }
    indirect = {upper: {lowest for lower in lowers for lowest in below[lower]} for upper, lowers in below.items()}
    return {upper: [lower for lower in lowers if lower not in indirect[upper]] for upper, lowers in below.items()}


def _least_general(patterns: Collection[Pattern]) -> list[Pattern]:
    return [pattern for pattern in patterns if not any(_is_above(pattern, other) for other in patterns)]


def _is_above(upper: Pattern, lower: Pattern) -> bool:
    return upper != lower and subsumes(upper, lower)
