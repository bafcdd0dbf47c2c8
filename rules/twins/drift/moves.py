"""Where a file or a member may have gone, among the files that the baseline doesn't know.

Without history, a copy that was there all along looks just like a move. So `accept` records the look-alikes, and they
are no candidates.
"""

from collections import defaultdict
from collections.abc import Collection, Container, Iterable, Iterator, Sequence
from pathlib import PurePosixPath

from clonelint.models.sides import SIDES
from clonelint.models.syntax.outline import LanguageName
from clonelint.models.twins.members import Member, Pair, Record
from clonelint.rules.baseline import Lookalike
from clonelint.rules.twins.sources import Sources

_MOST_CANDIDATES = 5  # files that are tried for a missing one
_COMMON = 50  # files: what more of them hold says little of which it is


class Elsewhere:
    """The members of one language that have any of some names."""

    def __init__(self, language: LanguageName, records: Iterable[Record], sources: Sources, old: Container[Lookalike]):
        names = {record.name for record in records if not record.name.startswith("<")}
        self.members = sources.members(sources.mentioning(language, names))
        self._named: dict[str, list[tuple[str, Member]]] = defaultdict(list)
        self._holding: dict[tuple[str, str], list[str]] = defaultdict(list)
        for path, members in self.members.items():
            fresh = [member for member in members if member.name in names and (path, member.name) not in old]
            for member in fresh:
                self._named[member.name].append((path, member))
            if fresh:
                clues = {(kind, getattr(member, kind)) for member in fresh for kind in ("title", "fingerprint")}
                for clue in (*clues, ("file", PurePosixPath(path).name)):
                    self._holding[clue].append(path)

    def named(self, name: str) -> list[tuple[str, Member]]:
        return self._named.get(name, [])

    def like(self, path: str, records: Sequence[Record], taken: Container[str | None]) -> list[str]:
        """The files that share most with a missing one."""
        clues = [("file", PurePosixPath(path).name)]
        clues += [(kind, getattr(record, kind)) for record in records for kind in ("title", "fingerprint")]
        votes: dict[str, float] = defaultdict(float)
        for holders in (self._holding.get(clue, []) for clue in clues):
            for holder in (one for one in holders[:_COMMON] if one not in taken):
                votes[holder] += 1 / len(holders)
        return sorted(votes, key=lambda holder: -votes[holder])[:_MOST_CANDIDATES]


def lookalikes(pairs: Sequence[Pair], spared: Collection[tuple[str, str]], sources: Sources) -> Iterator[Lookalike]:
    """`spared` are the paths and symbols of the members that twins have moved to."""
    for side, language in enumerate(SIDES):
        records = {link[side] for pair in pairs for link in pair.links}
        watched = {pair.files[side] for pair in pairs}
        titles, codes = {one.title for one in records}, {(one.name, one.fingerprint) for one in records}
        for path, members in Elsewhere(language, records, sources, ()).members.items():
            for member in members if path not in watched else ():
                is_alike = member.title in titles or (member.name, member.fingerprint) in codes
                if is_alike and (path, member.symbol) not in spared:
                    yield Lookalike(path, member.name)
