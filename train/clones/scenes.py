"""Projects to calibrate the clone rule on: real ports, the same in disguise, slices of them, and unrelated code."""

import random
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from clonelint.languages.lowering import lower
from clonelint.languages.syntax import parse
from clonelint.models.clones.embedding import Embedding
from clonelint.models.clones.nodes import nodes_of
from clonelint.models.syntax.tree import KIND_IDS, Aside, Tree
from clonelint.project.reading import is_generated
from clonelint.train.data.corpus import LARGEST_FILE, SourceFile, read_projects
from clonelint.train.data.suites import read_suites
from clonelint.train.progress import progress

_UNRELATED_FILES = 60  # a valid project
_SLICES = 24  # a suite, at most
_IDENTIFIER = re.compile(r"[^\W\d]\w*")


class Scene(NamedTuple):
    kind: str  # "plain", "disguised", "doubled", "small" or "unrelated"
    suite: str
    java: Mapping[str, Embedding]
    python: Mapping[str, Embedding]
    pairs: set[tuple[str, str]]
    unsure: set[tuple[str, str]]
    independent: bool = False


def scenes(data: Path, embed: Callable[[Tree], Embedding]) -> Iterator[Scene]:
    rng = random.Random(0)

    def embedded(trees: Mapping[str, Tree]) -> dict[str, Embedding]:
        return {path: embed(tree) for path, tree in trees.items()}

    for suite in progress(list(read_suites(data)), "Reading the ports"):
        python = _trees(suite.sides[1])
        sides = embedded(_trees(suite.sides[0])), embedded(python)
        plain = Scene("plain", suite.name, *sides, suite.pairs, suite.unsure, suite.independent)
        renamed = {path: disguised(tree, rng) for path, tree in python.items()}
        in_disguise = plain._replace(kind="disguised", python=embedded(renamed))
        for scene in (plain, in_disguise):
            yield scene
            yield from _slices(scene, rng)
        yield _doubled(plain, in_disguise)

    files = [file for project in read_projects(data, "valid") for file in project[:_UNRELATED_FILES]]
    java, python = (_trees([file for file in files if file.language == language]) for language in ("java", "python"))
    unrelated = Scene("unrelated", "unrelated", embedded(java), embedded(python), set(), set())
    yield unrelated
    yield from _slices(unrelated, rng)


def disguised(tree: Tree, rng: random.Random) -> Tree:
    """Without comments, and with a meaningless name for each that the file declares."""
    declared = sorted(name for name in nodes_of(tree).declared if not name.endswith("__"))
    letters, numbered = "abcdefghijklmnopqrstuvwxyz", rng.random() < 0.5
    prefix = rng.choice(letters)
    aliases = {
        name: f"{prefix}{number}" if numbered else "".join(rng.choices(letters, k=rng.randint(2, 6)))
        for number, name in enumerate(declared)
    }
    tokens = [
        token if kind == KIND_IDS["string"] else aliases.get(token, token)
        for kind, token in zip(tree.kinds, tree.tokens, strict=True)
    ]
    asides = [
        Aside(kind, _IDENTIFIER.sub(lambda found: aliases.get(found[0], found[0]), text), node)
        for kind, text, node in tree.asides
        if kind != "comment"
    ]
    return tree._replace(tokens=tokens, asides=asides)


def _trees(files: Sequence[SourceFile]) -> dict[str, Tree]:
    return {
        file.path: lower(parse(file.text, file.language))
        for file in files
        if len(file.text) <= LARGEST_FILE and not is_generated(file.text.encode(errors="replace"), file.language)
    }


def _doubled(plain: Scene, in_disguise: Scene) -> Scene:
    """Each ported Java file has two true partners, one much plainer than the other."""

    def with_copies(pairs: set[tuple[str, str]]) -> set[tuple[str, str]]:
        return pairs | {(java, f"copy/{python}") for java, python in pairs}

    python = {**plain.python, **{f"copy/{path}": embedding for path, embedding in in_disguise.python.items()}}
    return Scene("doubled", plain.suite, plain.java, python, with_copies(plain.pairs), with_copies(plain.unsure))


def _slices(scene: Scene, rng: random.Random) -> Iterator[Scene]:
    """Projects of a few files, where no rivals show up a poor match. Half of them hold a true pair."""
    if not scene.java or not scene.python:
        return
    true = sorted((java, python) for java, python in scene.pairs if java in scene.java and python in scene.python)
    for number in range(min(_SLICES, 2 * len(true)) or 8 * _SLICES):
        count = rng.choice((1, 1, 2, 4, 10))
        java, python = (rng.choices(sorted(side), k=count) for side in (scene.java, scene.python))
        if true and number % 2:
            java[0], python[0] = rng.choice(true)
        yield scene._replace(
            kind="small",
            java={path: scene.java[path] for path in java},
            python={path: scene.python[path] for path in python},
            pairs={pair for pair in true if pair[0] in java and pair[1] in python},
        )
