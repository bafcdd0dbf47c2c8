"""Pairs of a Python and a Java program, as positions in a list of programs."""

import random
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from clonelint.models.errors import ClonelintError
from clonelint.train.data.contest import Program

TRAINING_SHARE = 0.7


class Pair(NamedTuple):
    python: int
    java: int
    is_clone: bool


def clone_pairs(programs: Sequence[Program]) -> dict[tuple[str, int], Pair]:
    """Algorithm 1: number each problem's programs in each language, and join the two on problem and number."""
    indexed: dict[str, dict[tuple[str, int], int]] = {"python": {}, "java": {}}
    counts: Counter[tuple[str, str]] = Counter()
    for position, program in enumerate(programs):
        indexed[program.language][program.problem, counts[program.language, program.problem]] = position
        counts[program.language, program.problem] += 1
    python, java = indexed["python"], indexed["java"]
    return {key: Pair(python[key], java[key], True) for key in python if key in java}


def non_clone_pairs(clones: Sequence[tuple[tuple[str, int], Pair]]) -> list[Pair]:
    """The same join across problems: each Python program takes the next problem's Java program of its number."""
    by_number = defaultdict(list)
    for (_, number), pair in clones:
        by_number[number].append(pair)
    return [
        Pair(pair.python, following.java, False)
        for pairs in by_number.values()
        if len(pairs) > 1
        for pair, following in zip(pairs, [*pairs[1:], pairs[0]], strict=True)
    ]


def split_pairs(programs: Sequence[Program], seed: int) -> tuple[list[Pair], list[Pair]]:
    """The paper's 70/30 split. The two parts share their problems, but no program."""
    clones = list(clone_pairs(programs).items())
    random.Random(seed).shuffle(clones)
    cut = round(TRAINING_SHARE * len(clones))
    parts = []
    for part in (clones[:cut], clones[cut:]):
        if not (others := non_clone_pairs(part)):
            raise ClonelintError(f"the training programs give only {len(clones)} clone pairs, too few to split")
        parts.append([*(pair for _, pair in part), *others])
    return parts[0], parts[1]
