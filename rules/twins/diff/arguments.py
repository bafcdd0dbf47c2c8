"""Which arguments, operands or items of two nodes stand for each other."""

from collections.abc import Iterator, Sequence

from clonelint.models.code import nodes as n
from clonelint.models.code.tree import NOWHERE, Node
from clonelint.rules.twins import costs
from clonelint.rules.twins.diff.naming import Bag, Naming

_NEAR = 20  # bytes
_MOST_WEIGHED = 40  # parts that are paired by likeness; of more, only equal ones are


def in_one_order(ours: Sequence[Node], theirs: Sequence[Node]) -> tuple[list[Node], list[Node], bool]:
    """Arguments without their keywords, those for one parameter in one place. And whether their order is still open."""
    names = [[one.name if isinstance(one, n.Keyword) else "" for one in side] for side in (ours, theirs)]
    is_open = any(isinstance(one, n.Keyword) and not one.is_implied for one in (*ours, *theirs))
    if len(ours) == len(theirs) and all(names[0]) and all(names[1]) and (shared := {*names[0]} & {*names[1]}):
        by_name = dict(zip(names[1], theirs, strict=True))
        rest = [one for name, one in by_name.items() if name not in shared]
        if len(by_name) == len({*names[0]}) == len(ours):
            theirs, is_open = [by_name[name] if name in shared else rest.pop(0) for name in names[0]], False
    a, b = ([one.value if isinstance(one, n.Keyword) else one for one in side] for side in (ours, theirs))
    return a, b, is_open


def paired(ours: Sequence[Node], theirs: Sequence[Node], naming: Naming) -> Iterator[tuple[Node | None, Node | None]]:
    """The most alike first, and then the rest in order."""
    left, right = dict(enumerate(ours)), dict(enumerate(theirs))
    if max(len(ours), len(theirs)) <= _MOST_WEIGHED:
        scored = [(-naming.likeness(a, b), abs(i - j), i, j) for i, a in left.items() for j, b in right.items()]
        for against, _, i, j in sorted(scored):
            if -against > (costs.HALF_ALIKE if len(ours) != len(theirs) else 0) and i in left and j in right:
                yield left.pop(i), right.pop(j)
    else:
        places: dict[Bag, list[int]] = {}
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
    ours: Sequence[Node], theirs: Sequence[Node], wrong: Sequence[int], naming: Naming
) -> tuple[Node, Node] | None:
    """If just two places are `wrong`, and each has the other's part: those two on each side."""
    if len(wrong) != 2 or any(naming.likeness(ours[i], theirs[j]) < 1 for i, j in (wrong, wrong[::-1])):
        return None

    def both(side: Sequence[Node]) -> Node:
        first, second = sorted((side[at] for at in wrong), key=lambda one: one.span)
        # Values that took the places of their variables may stand far apart. The whole step is marked then.
        is_near = second.span[0] - first.span[1] < _NEAR
        return n.Block((first, second), span=(first.span[0], second.span[1]) if is_near else NOWHERE)

    return both(ours), both(theirs)
