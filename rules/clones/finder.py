"""The clones among some files of a project. numpy and the model load only if there are files on both sides."""

from collections.abc import Container, Iterable, Iterator, Sequence
from functools import lru_cache, partial
from operator import attrgetter, methodcaller
from pathlib import Path
from typing import TYPE_CHECKING

from clonelint.models.analysis import Analysis, Batched, Codec, Excerpt, Source
from clonelint.models.sides import SIDES
from clonelint.rules.clones.clone import Clone
from clonelint.rules.rule import Project

if TYPE_CHECKING:
    from clonelint.models.clones.embedding import Embedding
    from clonelint.models.clones.model import CloneModel


def mixed_islands(project: Project) -> list[Sequence[str]]:
    """The groups of files in which a named one may have a clone."""
    return [paths for paths in project.islands() if all(side in map(project.language_of, paths) for side in SIDES)]


def embeddings(project: Project) -> Analysis["Embedding"]:
    model = project.settings.clone_model
    stamp = project.stamp(model)
    codec = Codec(methodcaller("packed"), _unpacked)
    return Analysis(f"embedding {stamp}", Batched("tree", partial(_embeddings, model, stamp)), codec)


def sketches(project: Project, paths: Iterable[str]) -> dict[str, Excerpt]:
    return project.excerpts(embeddings(project), attrgetter("sketches"), paths)


def clones_among(project: Project, paths: Iterable[str], wanted: Container[str]) -> Iterator[Clone]:
    """Those with a wanted file on either side."""
    from clonelint.rules.clones.pairs import Pool, clones

    found, model = sketches(project, sorted(paths)), project.settings.clone_model
    sides: dict[str, list[str]] = {side: [] for side in SIDES}
    for path in found:
        sides[project.language_of(path)].append(path)
    if all(sides.values()):
        pool = Pool(list(sides.values()), found, partial(project.results, embeddings(project)), project.cores)
        yield from clones(_loaded(model, project.stamp(model)), pool, wanted)


def _unpacked(stored: bytes) -> "Embedding":
    from clonelint.models.clones.embedding import Embedding

    return Embedding.unpacked(stored)


def _embeddings(model: Path, stamp: str, sources: Sequence[Source]) -> list["Embedding"]:
    return _loaded(model, stamp).embed_all([source.tree for source in sources]) if sources else []


@lru_cache(maxsize=1)
def _loaded(model: Path, stamp: str) -> "CloneModel":
    """Once a process. The stamp is there for a long-lived one whose model is trained anew."""
    from clonelint.models.clones.model import load_clone_model

    return load_clone_model(model)
