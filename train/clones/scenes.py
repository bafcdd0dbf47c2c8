"""Projects to calibrate the clone rule on: real ports, the same in disguise, slices of them, and unrelated code."""

import random
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from clonelint.languages.lowering import lower
from clonelint.languages.syntax import parse
from clonelint.models.clones.embedding import Embedding
from clonelint.models.clones.nodes import nodes_of
from clonelint.models.sides import SIDES
from clonelint.models.syntax.tree import KIND_IDS, Aside, Tree
from clonelint.project.reading import is_generated
from clonelint.train.clones import excerpts
from clonelint.train.data.corpus import LARGEST_FILE, SourceFile, read_projects
from clonelint.train.data.suites import read_suites
from clonelint.train.progress import progress

_UNRELATED_FILES = 60  # a valid project
_SLICES, _TINY = 24, 80  # scenes of a suite, at most
_IDENTIFIER = re.compile(r"[^\W\d]\w*")


class Scene(NamedTuple):
    kind: str  # "plain", "disguised", "doubled", "small", "tiny" or "unrelated"
    suite: str
    sides: Sequence[Mapping[str, Embedding]]
    pairs: set[tuple[str, str]]
    unsure: set[tuple[str, str]]
    independent: bool = False


def scenes(data: Path, embed: Callable[[Tree], Embedding]) -> Iterator[Scene]:
    rng = random.Random(0)

    def embedded(*sides: Mapping[str, Tree]) -> list[dict[str, Embedding]]:
        return [{path: embed(tree) for path, tree in trees.items()} for trees in sides]

    def tiny(suite: str, pairs: Sequence[tuple[Tree, Tree]], are_true: bool, most: int) -> Iterator[Scene]:
        for pair in random.Random(0).sample(pairs, min(most, len(pairs))):
            sides = embedded(*({side: tree} for side, tree in zip(SIDES, pair, strict=True)))
            yield Scene("tiny", suite, sides, {SIDES} if are_true else set(), set())

    for suite in progress(list(read_suites(data)), "Reading the ports"):
        trees = [_trees(side) for side in suite.sides]
        plain = Scene("plain", suite.name, embedded(*trees), suite.pairs, suite.unsure, suite.independent)
        renamed = {path: disguised(tree, rng) for path, tree in trees[1].items()}
        in_disguise = plain._replace(kind="disguised", sides=[plain.sides[0], *embedded(renamed)])
        for scene in (plain, in_disguise):
            yield scene
            yield from _slices(scene, rng)
        yield _doubled(plain, in_disguise)
        twins = [pair for one, other in _true(plain) for pair in excerpts.namesakes([trees[0][one]], [trees[1][other]])]
        yield from tiny(suite.name, twins, True, _TINY)
        yield from tiny(suite.name, excerpts.look_alikes(*(side.values() for side in trees)), False, _TINY)

    files = [file for project in read_projects(data, "valid") for file in project[:_UNRELATED_FILES]]
    trees = [_trees(file for file in files if file.language == side) for side in SIDES]
    unrelated = Scene("unrelated", "unrelated", embedded(*trees), set(), set())
    yield unrelated
    yield from _slices(unrelated, rng)
    yield from tiny("unrelated", excerpts.namesakes(*(side.values() for side in trees)), False, 4 * _TINY)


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


def _trees(files: Iterable[SourceFile]) -> dict[str, Tree]:
    return {
        file.path: lower(parse(file.text, file.language))
        for file in files
        if len(file.text) <= LARGEST_FILE and not is_generated(file.text.encode(errors="replace"), file.language)
    }


def _true(scene: Scene) -> list[tuple[str, str]]:
    return sorted(pair for pair in scene.pairs if pair[0] in scene.sides[0] and pair[1] in scene.sides[1])


def _doubled(plain: Scene, in_disguise: Scene) -> Scene:
    """Each ported Java file has two true partners, one much plainer than the other."""
    pairs, unsure = (own | {(one, f"copy/{other}") for one, other in own} for own in (plain.pairs, plain.unsure))
    copies = {f"copy/{path}": embedding for path, embedding in in_disguise.sides[1].items()}
    return Scene("doubled", plain.suite, [plain.sides[0], {**plain.sides[1], **copies}], pairs, unsure)


def _slices(scene: Scene, rng: random.Random) -> Iterator[Scene]:
    """Projects of a few files, where no rivals show up a poor match. Half of them hold a true pair."""
    true = _true(scene)
    for number in range(min(_SLICES, 2 * len(true)) or 8 * _SLICES) if all(scene.sides) else ():
        count = rng.choice((1, 1, 2, 4, 10))
        left, right = chosen = [rng.choices(sorted(side), k=count) for side in scene.sides]
        if true and number % 2:
            left[0], right[0] = rng.choice(true)
        sides = [{path: side[path] for path in paths} for side, paths in zip(scene.sides, chosen, strict=True)]
        yield scene._replace(
            kind="small", sides=sides, pairs={pair for pair in true if pair[0] in left and pair[1] in right}
        )
