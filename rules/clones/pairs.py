"""Choosing the pairs that are clones."""

from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence

import numpy as np

from clonelint.models.analysis import Excerpt
from clonelint.models.clones.embedding import Embedding, Place, vectors_of
from clonelint.models.clones.model import CloneModel, PublishedModel, TwoChannelModel, minus_distances
from clonelint.models.scorer import Scorer, probability
from clonelint.models.words import split_name
from clonelint.rules.clones.clone import Clone
from clonelint.rules.clones.evidence import (
    EVIDENCE,
    PARTICULARS,
    STANDING,
    Table,
    are_tiny,
    particulars,
    rivalries,
    standings,
)
from clonelint.rules.clones.search import Candidates, Search
from clonelint.rules.finding import Location

_FUNCTIONS_NAMED = 2


class Pool:
    """Files among which clones are looked for. Only those of the candidates are read beyond their sketches."""

    def __init__(
        self,
        paths: Sequence[Sequence[str]],
        sketches: Mapping[str, Excerpt],
        read: Callable[[Iterable[str]], Mapping[str, Embedding]],
        cores: int = 1,
    ) -> None:
        """`paths` has each side's."""
        self.paths, self.read = paths, read
        self.search = Search([[sketches[path] for path in side] for side in paths], cores)
        self._particulars: dict[tuple[str, str], list[float]] = {}

    def pairs(self, found: Candidates) -> list[tuple[str, str]]:
        return [(self.paths[0][one], self.paths[1][other]) for one, other in found.files.tolist()]

    def standings(self, found: Candidates) -> Table:
        return standings(found, list(map(len, self.paths)))

    def particulars(self, found: Candidates) -> Table:
        known, pairs = self._particulars, self.pairs(found)
        embeddings = self.read({path for pair in pairs for path in pair})
        for pair, units in zip(pairs, found.units.tolist(), strict=True):
            known[pair] = known.get(pair) or particulars([embeddings[path] for path in pair], units)
        return np.array([known[pair] for pair in pairs], float).reshape(-1, len(PARTICULARS))


def clones(model: CloneModel, pool: Pool, wanted: Container[str]) -> Iterator[Clone]:
    """Those with a wanted file on either side. No verdict depends on which files are wanted."""
    if isinstance(model, PublishedModel):
        return (clone for clone in _nearest(model, pool) if any(place.path in wanted for place in clone.places))
    return _judged(model, pool, wanted)


def _judged(model: TwoChannelModel, pool: Pool, wanted: Container[str]) -> Iterator[Clone]:
    stored, least = model.thresholds, model.thresholds["log_odds"]
    screen, affinity = Scorer(stored["screen"], STANDING), Scorer(stored["affinity"], PARTICULARS)
    judge = Scorer(stored["judge"], EVIDENCE)

    def favoured(found: Candidates, bar: float) -> tuple[Candidates, Table]:
        """With their log-odds. The rivals are those that pass the screen at this bar."""
        found = found.only(screen(pool.standings(found)) >= bar)
        exact = pool.particulars(found)
        odds = judge(np.hstack([pool.standings(found), exact, rivalries(found, affinity(exact))]))
        if "second_look" in stored:  # a model from 0.1.0 has none
            odds[are_tiny(exact) & (Scorer(stored["second_look"], PARTICULARS)(exact) < 0)] = -np.inf
        return found.only(odds >= least["clone"]), odds[odds >= least["clone"]]

    # Particulars are costly. A rival can only lower a pair's odds, so only the hopeful pairs' rivals are looked at.
    files = [[number for number, path in enumerate(side) if path in wanted] for side in pool.paths]
    hopeful, _ = favoured(pool.search.candidates(files), max(least["contender"], least["rival"]))
    found, odds = favoured(pool.search.candidates(list(hopeful.files.T)), least["rival"])
    contenders = set(pool.pairs(hopeful))
    for pair, units, own in zip(pool.pairs(found), found.units.tolist(), odds, strict=True):
        if pair in contenders:
            sides = [pool.read([path])[path] for path in pair]
            places = [side.units[unit].place for side, unit in zip(sides, units, strict=True)]
            functions = [] if all(place.name for place in places) else _matching_functions(sides, places)
            yield Clone(_located(pair, places), probability(own), functions)


def _matching_functions(sides: Sequence[Embedding], units: Sequence[Place]) -> list[tuple[str, str]]:
    """The largest of those that are each other's best match, by tree and by name."""
    left, right = functions = [side.functions for side in sides]
    if not left or not right:
        return []
    ours, theirs = ([function.name.rpartition(".")[2] for function in side] for side in functions)
    same_name = np.equal.outer(*(["".join(split_name(name)) for name in names] for names in (ours, theirs)))
    rows, columns = ([f.start in range(*at.span) for f in side] for side, at in zip(functions, units, strict=True))
    scores = (sides[0].function_cosines(sides[1]) + 0.5 * same_name) * np.outer(rows, columns)
    mutual = [
        (min(left[one].logic, right[other].logic), ours[one], theirs[other])
        for one, other in enumerate(scores.argmax(1).tolist())
        if scores[:, other].argmax() == one and scores[one, other] > 0.6
    ]
    return [(one, other) for _, one, other in sorted(mutual, reverse=True)[:_FUNCTIONS_NAMED]]


def _nearest(model: PublishedModel, pool: Pool) -> Iterator[Clone]:
    """The published recipe calls a good share of all pairs clones, so each Java file keeps only its nearest."""
    embeddings = pool.read([*pool.paths[0], *pool.paths[1]])
    vectors, partners = (vectors_of([embeddings[path] for path in side]).astype(float) for side in pool.paths)
    for path, vector in zip(pool.paths[0], vectors, strict=True):
        (similarities,) = minus_distances(vector[None], partners)
        if (lead := float(similarities.max()) - model.pair_threshold) >= 0:
            pair = path, pool.paths[1][similarities.argmax()]
            confidence = round(0.5 + 0.5 * lead / max(-model.pair_threshold, 1e-9), 3)
            yield Clone(_located(pair, [embeddings[path].units[0].place for path in pair]), confidence)


def _located(pair: tuple[str, str], places: Sequence[Place]) -> tuple[Location, Location]:
    here, there = (Location(path, at.line, at.column, at.name) for path, at in zip(pair, places, strict=True))
    return here, there
