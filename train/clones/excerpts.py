"""Files of one function, cut out of real ones."""

import random
from collections.abc import Iterable

from clonelint.models.syntax.tree import KIND_IDS, Scope, Tree
from clonelint.models.words import Name, split_name
from clonelint.rules.clones.evidence import TINY

_TINY = range(6, TINY - 1)  # nodes


def excerpt(tree: Tree, scope: Scope) -> Tree:
    """Without its comments and types."""
    inside, size = slice(scope.start, scope.stop), scope.stop - scope.start + 1
    parents = [-1, *(max(parent - scope.start + 1, 0) for parent in tree.parents[inside])]
    kinds, tokens = [KIND_IDS["file"], *tree.kinds[inside]], ["", *tree.tokens[inside]]
    return Tree(tree.language, kinds, tokens, parents, [scope._replace(start=1, stop=size)], [])


def namesakes(*sides: Iterable[Tree]) -> list[tuple[Tree, Tree]]:
    """Tiny functions of one name. They are twins if their files are, and else they are taken to be unrelated."""
    ours, theirs = map(_tiny_functions, sides)
    return [(tree, theirs[name]) for name, tree in ours.items() if name in theirs]


def look_alikes(*sides: Iterable[Tree]) -> list[tuple[Tree, Tree]]:
    """Tiny functions that are no twins, one of which was given the other's name, or first statement, or both."""
    (ours, theirs), rng, found = map(_tiny_functions, sides), random.Random(0), []
    others = list(theirs.items())
    for name, model in ours.items() if others else ():
        other_name, other = rng.choice(others)
        statements, body = _statements(model), _statements(other)
        if name != other_name and statements and body:
            guarded = len(statements) > 1 and rng.random() < 0.8
            head = model.head(statements[guarded])
            if guarded and rng.random() < 0.7:
                head.tokens[1] = other.tokens[1]
            shift = len(head.kinds) - body[0]
            kinds, tokens = head.kinds + other.kinds[body[0] :], head.tokens + other.tokens[body[0] :]
            parents = head.parents + [parent + shift * (parent > 1) for parent in other.parents[body[0] :]]
            scopes = [other.scopes[0]._replace(stop=len(kinds))]
            found.append((model, Tree(other.language, kinds, tokens, parents, scopes, [])))
    return found


def _tiny_functions(trees: Iterable[Tree]) -> dict[Name, Tree]:
    return {
        split_name(scope.name): excerpt(tree, scope)
        for tree in trees
        for scope in tree.scopes
        if scope.kind == "function" and scope.stop - scope.start in _TINY
    }


def _statements(function: Tree) -> list[int]:
    below = (node for node, parent in enumerate(function.parents) if parent == 1)
    return [node for node in below if function.kinds[node] != KIND_IDS["parameter"]]
