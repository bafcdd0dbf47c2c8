"""The parts of a file that are compared on their own."""

import numpy as np
from numpy.typing import NDArray

from clonelint.models.clones.embedding import Place
from clonelint.models.syntax.tree import KINDS, Tree

LEAST_LOGIC = 1  # node; code with less holds only data

_SMALLEST = {"class": 12, "function": 50}  # nodes, for a unit
_MOST_UNITS, _MOST_FUNCTIONS = 48, 400  # a file; the largest are kept
_NEARLY_ALL = 0.9  # a part that is this much of its file is the file

_DATA = (
    *("file", "class", "function", "parameter", "other", "return", "assign", "name", "field", "list", "map"),
    *("number", "string", "true", "false", "null", "negate"),
)
_IS_LOGIC = ~np.isin(KINDS, _DATA)
_BUILDS_VALUES = np.isin(KINDS, ("call", "index", "+", "*", "**", "<<", "|"))
_DECIDES = np.isin(KINDS, ("if", "for", "while", "switch", "try", "choice", "comprehension", "lambda"))
_BOILERPLATE = frozenset(["equals", "hashCode", "toString", "__eq__", "__ne__", "__hash__", "__repr__", "__str__"])
_CONSTRUCTORS = frozenset({"__init__", "__new__"})


def parts_of(tree: Tree) -> tuple[list[Place], list[Place]]:
    """The units, which are the file, its classes and its large functions outside classes; and all its functions."""
    size = len(tree.kinds)
    logic = np.concatenate([[0], np.cumsum(_is_logic(tree))]).tolist()
    whole = Place("", *(tree.scopes[0][2:4] if tree.scopes else (1, 1)), 0, size, logic[size])
    units, functions = [], []
    around: list[tuple[int, str, bool]] = []  # each open scope's end, qualified name, and whether it is in a function
    for kind, name, line, column, start, stop in tree.scopes:
        while around and around[-1][0] <= start:
            around.pop()
        _, owner, local = around[-1] if around else (0, "", False)
        place = Place(
            f"{owner}.{name}" if owner else name, line, column, start, stop - start, logic[stop] - logic[start]
        )
        around.append((stop, place.name, local or kind == "function"))
        if local:
            continue
        if kind == "function":
            functions.append(place)
        if kind == "class" or not owner:
            if place.nodes >= _NEARLY_ALL * (size - 1):
                whole = whole if whole.name else whole._replace(name=place.name, line=line, column=column)
            elif place.nodes >= _SMALLEST[kind] and place.logic >= LEAST_LOGIC:
                units.append(place)
    return [whole, *_largest(units, _MOST_UNITS)], _largest(functions, _MOST_FUNCTIONS)


def _is_logic(tree: Tree) -> NDArray[np.bool_]:
    """Not what every data holder has, nor calls and sums that only build constants or fill fields."""
    kinds = np.frombuffer(bytes(tree.kinds), np.uint8).astype(np.intp)
    in_method, boilerplate = np.zeros((2, len(kinds)), bool)
    constructors = _CONSTRUCTORS.union(scope.name for scope in tree.scopes if scope.kind == "class")
    for kind, name, _, _, start, stop in tree.scopes:
        if name in _BOILERPLATE:
            boilerplate[start:stop] = True
        elif kind == "function" and name not in constructors:
            in_method[start:stop] = True
    is_script = (_DECIDES[kinds] & ~in_method & ~boilerplate).sum() > 1
    logic: NDArray[np.bool_] = _IS_LOGIC[kinds] & ~boilerplate & (in_method | is_script | ~_BUILDS_VALUES[kinds])
    return logic


def _largest(parts: list[Place], most: int) -> list[Place]:
    return sorted(sorted(parts, key=lambda part: -part.nodes)[:most], key=lambda part: part.span)
