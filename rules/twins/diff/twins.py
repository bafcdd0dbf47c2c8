"""How twins differ as they stand, whatever was accepted."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from itertools import chain
from typing import NamedTuple

from clonelint.models.sides import Files
from clonelint.models.twins.members import Match, Member
from clonelint.rules.twins.diff.marks import Marked, Page, marked
from clonelint.rules.twins.diff.suspicion import Comparison, compare
from clonelint.rules.twins.normalise.loose.members import Flows, forwarded_call, present_flows
from clonelint.rules.twins.normalise.program import Ref
from clonelint.rules.twins.sources import Sources


class Twins(NamedTuple):
    """Each field with two parts holds them in the order of `SIDES`."""

    paths: Files
    members: tuple[Member, Member]
    confidence: float  # that they are twins
    differences: Sequence[Marked] = ()  # the weightiest first
    suspicion: float = 0  # that they behave differently, from 0 to 1
    is_compared: bool = True  # if not, one doesn't parse or is past the differ's limits


def compared(
    matches: Mapping[Files, Sequence[Match]], sources: Sources, only: Collection[Member | None] | None = None
) -> Iterator[Twins]:
    return chain.from_iterable(map(comparer(matches, sources, only), matches))


def comparer(
    matches: Mapping[Files, Sequence[Match]], sources: Sources, only: Collection[Member | None] | None = None
) -> Callable[[Files], list[Twins]]:
    """A function that compares the twins of one pair. It has all the matches, since only untwinned helpers are inlined.

    Of a function with several overloads for twins, only the one that is most like it is compared.
    """
    twinned = {ref for files, found in matches.items() for match in found for ref in _refs(files, match)}
    flows = [present_flows(sources, side, twinned.__contains__) for side in (0, 1)]
    if only is None:  # so that all are parsed at once
        sources.prepare({path for path, _ in twinned})

    def twins_of(files: Files) -> Iterator[Twins]:
        overloads = defaultdict(list)
        for match in matches[files]:
            overloads[match.members[1]].append(match)
        pages = [Page(sources.text(path)) for path in files if overloads]
        for group in overloads.values():
            if only is None or any(member in only for match in group for member in match.members):
                closest, its = _closest(files, group, flows)
                others = (match for match in group if match is not closest)
                yield from (Twins(files, match.members, match.confidence, is_compared=False) for match in others)
                differences = [marked(one, pages) for one in its.differences]
                yield Twins(files, closest.members, closest.confidence, differences, its.suspicion, its.is_compared)

    return lambda files: list(twins_of(files))


def _refs(files: Files, match: Match) -> list[Ref]:
    return [Ref(path, member.symbol) for path, member in zip(files, match.members, strict=True)]


def _closest(files: Files, overloads: Sequence[Match], flows: Sequence[Flows]) -> tuple[Match, Comparison]:
    def only_forwards(match: Match) -> bool:
        overload = _refs(files, match)[0]
        return bool(forwarded_call(overload, flows[0].program.form(overload)))

    working = [match for match in overloads if not only_forwards(match)] or overloads[:1]
    return max(((match, compare(flows, _refs(files, match))) for match in working), key=lambda one: one[1].agreement)
