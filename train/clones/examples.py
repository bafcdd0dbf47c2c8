"""What the shipped clone model learns from: groups of trees, in both languages, that do the same thing."""

import random
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from clonelint.languages.lowering import lower
from clonelint.languages.syntax import parse
from clonelint.models.clones.nodes import Nodes, nodes_of
from clonelint.models.sides import SIDES
from clonelint.models.syntax.outline import LanguageName
from clonelint.models.syntax.tree import Tree
from clonelint.models.words import split_name
from clonelint.train.clones.excerpts import excerpt
from clonelint.train.data.corpus import read_projects

LARGEST_TREE = 900  # nodes; larger contest programs are mostly unused templates
SMALLEST_FUNCTION = 25

Group = tuple[list[Nodes], list[Nodes]]  # each side's


class Groups:
    """Collects trees by a key that they share, such as their problem."""

    def __init__(self) -> None:
        self._by_key: defaultdict[object, Group] = defaultdict(lambda: ([], []))

    def add(self, key: object, language: LanguageName, nodes: Nodes) -> None:
        if len(nodes.labels) <= LARGEST_TREE:
            self._by_key[key][SIDES.index(language)].append(nodes._replace(declared=frozenset()))

    def in_both_languages(self) -> list[Group]:
        return list(filter(all, self._by_key.values()))


def library_trees(data: Path, files_a_project: int) -> Iterator[Tree]:
    for project in read_projects(data, "train"):
        for file in random.Random(0).sample(project, min(files_a_project, len(project))):
            yield lower(parse(file.text, file.language))


def named_functions(tree: Tree) -> Iterable[tuple[object, Nodes]]:
    """Functions of two projects that share a name of several words, such as `to_camel_case`, often do alike."""
    for scope in tree.scopes:
        name = split_name(scope.name)
        if scope.kind == "function" and len(name) > 1 and SMALLEST_FUNCTION <= scope.stop - scope.start < LARGEST_TREE:
            yield name, nodes_of(excerpt(tree, scope))
