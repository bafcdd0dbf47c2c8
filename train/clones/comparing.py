"""Any clone detector on a set of contest programs."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from clonelint.train.clones.metrics import Similarities, Truth, balanced_scores, mean_average_precision, same_problem
from clonelint.train.data.contest import Program, by_language
from clonelint.train.progress import progress

if TYPE_CHECKING:
    from clonelint.models.clones.embedding import Embedding
    from clonelint.models.clones.model import CloneModel

Compare = Callable[[Sequence[Program], Sequence[Program]], Similarities]  # Python programs, then Java programs


def comparing_with(model: "CloneModel") -> Compare:
    """A model's similarities as a scan computes them."""

    def embedded(programs: Sequence[Program]) -> list["Embedding"]:
        return [model.embed(program.tree()) for program in progress(programs, "Embedding")]

    return lambda python, java: model.similarities(embedded(python), embedded(java))


def compared(programs: Sequence[Program], compare: Compare) -> tuple[Similarities, Truth]:
    python, java = by_language(programs)
    return compare(python, java), same_problem([p.problem for p in python], [p.problem for p in java])


def figures(programs: Sequence[Program], compare: Compare, threshold: float) -> dict[str, float]:
    similarities, truth = compared(programs, compare)
    scores = balanced_scores(similarities, truth, threshold)
    return scores._asdict() | {"map": mean_average_precision(similarities, truth)}
