"""What the shipped clone model learns from: groups of trees, in both languages, that do the same thing."""

import random
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from clonelint.languages.lowering import lower
from clonelint.languages.syntax import parse
from clonelint.models.clones.nodes import Nodes, nodes_of
from clonelint.models.syntax.outline import LanguageName
from clonelint.models.syntax.tree import KIND_IDS, Scope, Tree
from clonelint.models.words import split_name
from clonelint.train.data.corpus import read_projects

LARGEST_TREE = 900  # nodes; larger contest programs are mostly unused templates
SMALLEST_FUNCTION = 25


class Group(NamedTuple):
    java: list[Nodes]
    python: list[Nodes]


class Groups:
    """Collects trees by a key that they share, such as their problem."""

    def __init__(self) -> None:
        self._by_key: defaultdict[object, dict[LanguageName, list[Nodes]]] = defaultdict(lambda: defaultdict(list))

    def add(self, key: object, language: LanguageName, nodes: Nodes) -> None:
        if len(nodes.labels) <= LARGEST_TREE:
            self._by_key[key][language].append(nodes._replace(declared=frozenset()))

    def in_both_languages(self) -> list[Group]:
        return [Group(found["java"], found["python"]) for found in self._by_key.values() if len(found) == 2]


def library_trees(data: Path, files_a_project: int) -> Iterator[Tree]:
    for project in read_projects(data, "train"):
        for file in random.Random(0).sample(project, min(files_a_project, len(project))):
            yield lower(parse(file.text, file.language))


def named_functions(tree: Tree) -> Iterable[tuple[object, Nodes]]:
    """Functions of two projects that share a name of several words, such as `to_camel_case`, often do alike."""
    for scope in tree.scopes:
        name = split_name(scope.name)
        if scope.kind == "function" and len(name) > 1 and SMALLEST_FUNCTION <= scope.stop - scope.start < LARGEST_TREE:
            yield name, nodes_of(_excerpt(tree, scope))


def _excerpt(tree: Tree, scope: Scope) -> Tree:
    """A file that holds one function."""
    inside = slice(scope.start, scope.stop)
    parents = [max(parent - scope.start + 1, 0) for parent in tree.parents[inside]]
    return Tree(
        tree.language, [KIND_IDS["file"], *tree.kinds[inside]], ["", *tree.tokens[inside]], [-1, *parents], [], []
    )
