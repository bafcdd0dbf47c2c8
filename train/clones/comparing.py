"""Any clone detector on a set of contest programs."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from clonelint.models.clones.model import CloneModel
from clonelint.models.syntax.tree import Tree
from clonelint.train.clones.metrics import Similarities, Truth, balanced_scores, mean_average_precision, same_problem
from clonelint.train.data.contest import Program, by_language
from clonelint.train.progress import progress

T = TypeVar("T")
Compare = Callable[[Sequence[Program], Sequence[Program]], Similarities]  # Python programs, then Java programs


def comparing_with(model: CloneModel) -> Compare:
    """A model's similarities as a scan computes them."""
    return lambda python, java: model.similarities(trees_of(python), trees_of(java))


def trees_of(programs: Sequence[Program]) -> Iterator[Tree]:
    return (program.tree() for program in progress(programs, "Embedding"))


def compared(programs: Sequence[Program], compare: Callable[[list[Program], list[Program]], T]) -> tuple[T, Truth]:
    python, java = by_language(programs)
    return compare(python, java), same_problem([p.problem for p in python], [p.problem for p in java])


def figures(programs: Sequence[Program], compare: Compare, threshold: float) -> dict[str, float]:
    similarities, truth = compared(programs, compare)
    scores = balanced_scores(similarities, truth, threshold)
    return scores._asdict() | {"map": mean_average_precision(similarities, truth)}
