"""A Java file and a Python file hold the same logic.

Such twins must be changed together, and nothing in either language says so. A fix that reaches one side leaves the
bug in the other.

    java/Trie.java:12:14: CLN201 `Trie` has the same logic as `Trie` in py/trie.py:3

If they are meant to stay in step, run `clonelint accept`: the pair is then watched, and reported again only when it
drifts. `clonelint compare` shows them side by side.

A Siamese model compares every file, class and large function by its syntax tree and by its words and literals, so it
also finds a class that became part of a module, a port with new names, and some independent versions of an
algorithm. The other side is searched for in the whole project, whichever paths were named. Licence headers, data
holders and tables of constants are not clones.
"""

from collections.abc import Container, Mapping
from typing import TYPE_CHECKING

from clonelint.rules.catalog import CROSS_LANGUAGE_CLONE
from clonelint.rules.finding import Finding, Location

if TYPE_CHECKING:
    from clonelint.models.clone_model import CloneModel

_MATCHING = " (matching: "


def findings(
    model: "CloneModel", java: Mapping[str, bytes], python: Mapping[str, bytes], named: Container[str] | None = None
) -> list[Finding]:
    """One for each pair with a named file, or for all, standing on the Java file.

    The mappings hold the whole project's embeddings, by path.
    """
    from clonelint.rules.clone_pairs import pairs  # it needs numpy, which a project in one language doesn't

    if not java or not python:
        return []
    java_paths, python_paths = sorted(java), sorted(python)
    java_named, python_named = ([named is None or p in named for p in paths] for paths in (java_paths, python_paths))
    found = []
    for pair in pairs(
        model, [java[path] for path in java_paths], [python[path] for path in python_paths], (java_named, python_named)
    ):
        here, there = (
            Location(path, place.line, place.column, place.name)
            for path, place in (
                (java_paths[pair.java], pair.java_place),
                (python_paths[pair.python], pair.python_place),
            )
        )
        found.append(_finding(here, there, pair.confidence))
        if pair.functions:
            matching = ", ".join(f"`{ours}` and `{theirs}`" for ours, theirs in pair.functions)
            found[-1] = found[-1]._replace(message=f"{found[-1].message}{_MATCHING}{matching})")
    return found


def from_other_side(finding: Finding) -> Finding:
    here = Location(finding.path, finding.line, finding.column, finding.symbol)
    turned = _finding(finding.related[0], here, finding.confidence)
    return turned._replace(message=turned.message + "".join(finding.message.partition(_MATCHING)[1:]))


def _finding(here: Location, there: Location, confidence: float) -> Finding:
    own = f"`{here.symbol}`" if here.symbol else "This file"
    other = f"`{there.symbol}` in {there.path}:{there.line}" if there.symbol else there.path
    message = f"{own} has the same logic as {other}"
    return Finding(here.path, here.line, here.column, CROSS_LANGUAGE_CLONE, message, confidence, (there,), here.symbol)
