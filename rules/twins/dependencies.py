"""The members that twins use in files that are in no pair."""

from collections.abc import Sequence

from clonelint.models.twins.members import Pair
from clonelint.rules.rule import Project


def dependencies(project: Project, pairs: Sequence[Pair]) -> set[tuple[str, str]]:
    """Their paths and symbols. Edits are judged within one file, so there are none."""
    return set()
