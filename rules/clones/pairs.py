"""Choosing the pairs that are clones."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from clonelint.models.clones.embedding import Embedding, Place
from clonelint.models.clones.model import CloneModel, PublishedModel, TwoChannelModel, minus_distances, vectors_of
from clonelint.models.scorer import Scorer, probability
from clonelint.models.words import split_name
from clonelint.rules.clones.evidence import EVIDENCE, PARTICULARS, STANDING, particulars, rivalries, standings
from clonelint.rules.clones.search import search

_FUNCTIONS_NAMED = 2

Wanted = tuple[Sequence[bool], Sequence[bool]]  # for each Java file, and each Python file


class Pair(NamedTuple):
    java: int  # the file's position
    python: int
    java_place: Place
    python_place: Place
    confidence: float
    functions: Sequence[tuple[str, str]] = ()  # the names of some that match, where a place has no name of its own


def pairs(model: CloneModel, java: Sequence[Embedding], python: Sequence[Embedding], wanted: Wanted) -> Iterator[Pair]:
    """Those with a wanted file on either side. No verdict depends on which files are wanted."""
    if isinstance(model, PublishedModel):
        return (pair for pair in _nearest(model, java, python) if wanted[0][pair.java] or wanted[1][pair.python])
    return judged(model, java, python, wanted)


def judged(
    model: TwoChannelModel,
    java: Sequence[Embedding],
    python: Sequence[Embedding],
    wanted: Wanted | None = None,
    exhaustive: bool = False,
) -> Iterator[Pair]:
    """With `exhaustive`, every pair goes to the screen, and not only those that the search proposes."""
    stored, least = model.thresholds, model.thresholds["log_odds"]
    affinity, judge = Scorer(stored["affinity"], PARTICULARS), Scorer(stored["judge"], EVIDENCE)
    found = search(java, python, exhaustive)
    standing = standings(found, len(java), len(python))
    screened = Scorer(stored["screen"], STANDING)(standing)
    exact, known = np.zeros((len(standing), len(PARTICULARS))), np.zeros(len(standing), bool)

    def odds_with(more: NDArray[np.bool_]) -> NDArray[np.float64]:
        exact[more & ~known] = particulars(found.only(more & ~known), java, python)
        known[more] = True
        rivalry = rivalries(found.only(known), affinity(exact[known]))
        odds = np.full(len(known), -np.inf)
        odds[known] = judge(np.hstack([standing[known], exact[known], rivalry]))
        return odds

    # Particulars are costly. A rival can only lower a pair's odds, so only the hopeful pairs' rivals are looked at.
    hopeful = screened >= least["contender"]
    if wanted:
        hopeful &= np.take(wanted[0], found.java) | np.take(wanted[1], found.python)
    hopeful &= odds_with(hopeful) >= least["clone"]
    related = np.isin(found.java, found.java[hopeful]) | np.isin(found.python, found.python[hopeful])
    odds = odds_with(related & (screened >= least["rival"]))
    for row in np.flatnonzero(hopeful & (odds >= least["clone"])):
        one, other, unit, other_unit = (int(column[row]) for column in found[:4])
        places = java[one].units[unit], python[other].units[other_unit]
        named = all(place.name for place in places)
        functions = [] if named else _matching_functions(java[one], unit, python[other], other_unit)
        yield Pair(one, other, *places, probability(odds[row]), functions)


def _matching_functions(java: Embedding, unit: int, python: Embedding, other_unit: int) -> list[tuple[str, str]]:
    """The largest of those that are each other's best match, by tree and by name."""
    if not java.functions or not python.functions:
        return []
    ours, theirs = ([function.name.rpartition(".")[2] for function in side.functions] for side in (java, python))
    same_name = np.equal.outer(*(["".join(split_name(name)) for name in names] for names in (ours, theirs)))
    inside = np.outer(java.functions_in(unit), python.functions_in(other_unit))
    scores = (java.function_vectors @ python.function_vectors.T + 0.5 * same_name) * inside
    mutual = [
        (min(java.functions[one].logic, python.functions[other].logic), ours[one], theirs[other])
        for one, other in enumerate(scores.argmax(1).tolist())
        if scores[:, other].argmax() == one and scores[one, other] > 0.6
    ]
    return [(one, other) for _, one, other in sorted(mutual, reverse=True)[:_FUNCTIONS_NAMED]]


def _nearest(model: PublishedModel, java: Sequence[Embedding], python: Sequence[Embedding]) -> Iterator[Pair]:
    """The published recipe calls a good share of all pairs clones, so each Java file keeps only its nearest."""
    partners = vectors_of(python)
    for one, vector in enumerate(vectors_of(java)):
        (similarities,) = minus_distances(vector[None], partners)
        other = int(similarities.argmax())
        if (lead := float(similarities[other]) - model.pair_threshold) >= 0:
            confidence = round(0.5 + 0.5 * lead / max(-model.pair_threshold, 1e-9), 3)
            yield Pair(one, other, java[one].units[0], python[other].units[0], confidence)
