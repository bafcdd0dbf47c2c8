"""Compare the twins of a large port in workers, each of which takes a share of the pairs of files."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import partial
from itertools import chain

from clonelint.models.sides import Files
from clonelint.models.twins.members import Match
from clonelint.rules.twins.diff.twins import Twins, compared
from clonelint.rules.twins.sources import Sources
from clonelint.run import Run
from clonelint.session import Session

CODE_A_WORKER = (
    100_000  # characters of the twins' tokens. A worker takes a third as long to start as it needs for them.
)

Matches = Mapping[Files, Sequence[Match]]


def compared_on_all_cores(run: Run, matches: Matches) -> Iterable[Twins]:
    """As `compared` gives them, but with the pairs in any order."""
    sizes = {
        files: sum(len(member.code) for one in found for member in one.members) for files, found in matches.items()
    }
    count = min(run.cores, len(matches), sum(sizes.values()) // CODE_A_WORKER)
    if count < 2 or not run.session.reopen:
        return compared(matches, run.once(Sources, run))
    from clonelint.project.results.workers import mapped

    shares: list[list[Files]] = [[] for _ in range(count)]
    loads = [0] * count
    for files in sorted(sizes, key=sizes.__getitem__, reverse=True):
        lightest = loads.index(min(loads))
        shares[lightest].append(files)
        loads[lightest] += sizes[files]
    finished = mapped(partial(_of_share, run.session.reopen, matches), shares, count, chain.from_iterable)
    return [twins for _, found in finished for twins in found]


def _of_share(reopen: Callable[[], Session], matches: Matches, share: Collection[Files]) -> list[Twins]:
    """It is given all the matches, since a helper is inlined only if it has no twin."""
    members = {match.members[0] for files in share for match in matches[files]}
    return [twins for twins in compared(matches, Sources(Run(reopen())), members) if twins.paths in share]
