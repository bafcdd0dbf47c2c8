"""Which parts of two terms stand for each other."""

from collections.abc import Iterator, Sequence

from clonelint.models.twins.form import Term
from clonelint.rules.twins.differ.naming import Naming

_NEAR = 20  # bytes
_MOST_WEIGHED = 40  # parts that are paired by likeness; of more, only equal ones are


def in_one_order(ours: Sequence[Term], theirs: Sequence[Term]) -> tuple[list[Term], list[Term], bool]:
    """Arguments without their keywords, those for one parameter in one place. And whether their order is still open."""
    names = [[one.label if one.kind == "keyword" else "" for one in side] for side in (ours, theirs)]
    is_open = any(one.kind == "keyword" and not one.note for one in (*ours, *theirs))
    if len(ours) == len(theirs) and all(names[0]) and all(names[1]) and (shared := {*names[0]} & {*names[1]}):
        by_name, rest = dict(zip(names[1], theirs, strict=True)), [one for one in theirs if one.label not in shared]
        if len(by_name) == len({*names[0]}) == len(ours):
            theirs, is_open = [by_name[name] if name in shared else rest.pop(0) for name in names[0]], False
    a, b = ([one.parts[0] if one.kind == "keyword" else one for one in side] for side in (ours, theirs))
    return a, b, is_open


def paired(ours: Sequence[Term], theirs: Sequence[Term], naming: Naming) -> Iterator[tuple[Term | None, Term | None]]:
    """The most alike first, and then the rest in order."""
    left, right = dict(enumerate(ours)), dict(enumerate(theirs))
    if max(len(ours), len(theirs)) <= _MOST_WEIGHED:
        scored = [(-naming.likeness(a, b), abs(i - j), i, j) for i, a in left.items() for j, b in right.items()]
        for against, _, i, j in sorted(scored):
            if -against > (0.5 if len(ours) != len(theirs) else 0) and i in left and j in right:
                yield left.pop(i), right.pop(j)
    else:
        places: dict[frozenset[str], list[int]] = {}
        for j in reversed(right):
            places.setdefault(naming.bag(right[j], 1), []).append(j)
        for i, a in enumerate(ours):
            if equal := places.get(naming.bag(a, 0)):
                yield left.pop(i), right.pop(equal.pop())
    for i, j in list(zip(left, right, strict=False)):
        yield left.pop(i), right.pop(j)
    yield from ((one, None) for one in left.values())
    yield from ((None, other) for other in right.values())


def swapped(
    ours: Sequence[Term], theirs: Sequence[Term], wrong: Sequence[int], naming: Naming
) -> tuple[Term, Term] | None:
    """If just two places are `wrong`, and each has the other's part: those two on each side."""
    if len(wrong) != 2 or any(naming.likeness(ours[i], theirs[j]) < 1 for i, j in (wrong, wrong[::-1])):
        return None

    def both(side: Sequence[Term]) -> Term:
        first, second = sorted((side[at] for at in wrong), key=lambda one: one.span)
        # Values that took the places of their variables may stand far apart. The whole step is marked then.
        is_near = second.span[0] - first.span[1] < _NEAR
        return Term("list", "", (first, second), (first.span[0], second.span[1]) if is_near else (0, 0))

    return both(ours), both(theirs)
