"""The clones among some files of a project. numpy and the model load only if there are files on both sides."""

from collections.abc import Container, Iterable, Iterator, Sequence
from functools import lru_cache, partial
from operator import attrgetter
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from clonelint.models.analysis import Analysis, Codec, Source
from clonelint.models.folders import stamp_of
from clonelint.models.sides import SIDES
from clonelint.rules.finding import Location
from clonelint.rules.rule import Project

if TYPE_CHECKING:
    from clonelint.models.clones.embedding import Embedding
    from clonelint.models.clones.model import CloneModel


class Clone(NamedTuple):
    places: tuple[Location, Location]
    confidence: float
    functions: Sequence[tuple[str, str]]  # the names of some that match, where a place has no name of its own


def mixed_islands(project: Project) -> list[Sequence[str]]:
    """The groups of files in which a named one may have a clone."""
    return [paths for paths in project.islands() if all(side in map(project.language_of, paths) for side in SIDES)]


def embeddings(project: Project) -> Analysis["Embedding"]:
    from clonelint.models.clones.embedding import Embedding

    model = project.settings.clone_model
    stamp = project.once(stamp_of, model)
    return Analysis(f"embedding {stamp}", partial(_embedding, model, stamp), Codec(attrgetter("stored"), Embedding))


def clones_among(project: Project, paths: Iterable[str], wanted: Container[str]) -> Iterator[Clone]:
    """Those with a wanted file on either side."""
    from clonelint.rules.clones.pairs import pairs

    found, model = project.results(embeddings(project), paths), project.settings.clone_model
    left, right = (sorted(path for path in found if project.language_of(path) == side) for side in SIDES)
    if not left or not right:
        return
    chosen = [path in wanted for path in left], [path in wanted for path in right]
    sides = [found[path] for path in left], [found[path] for path in right]
    for pair in pairs(_loaded(model, project.once(stamp_of, model)), *sides, chosen):
        ends = (left[pair.java], pair.java_place), (right[pair.python], pair.python_place)
        here, there = (Location(path, place.line, place.column, place.name) for path, place in ends)
        yield Clone((here, there), pair.confidence, pair.functions)


def _embedding(model: Path, stamp: str, source: Source) -> "Embedding":
    return _loaded(model, stamp).embed(source.tree)


@lru_cache(maxsize=1)
def _loaded(model: Path, stamp: str) -> "CloneModel":
    """Once a process. The stamp is there for a long-lived one whose model is trained anew."""
    from clonelint.models.clones.model import load_clone_model

    return load_clone_model(model)
