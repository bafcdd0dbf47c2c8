"""A baseline that git could not merge, merged fact by fact from the three versions in git's index."""

from collections import Counter
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TypeVar

from clonelint.baseline import file
from clonelint.models.errors import ClonelintError
from clonelint.models.twins.members import Pair, Record
from clonelint.project import git
from clonelint.rules.baseline import Baseline, Note

K = TypeVar("K")
V = TypeVar("V")


def resolved(path: Path, shown: str) -> Baseline:
    path, versions = path.resolve(), {}
    listing = git.run(path.parent, "ls-files", "-z", "--unmerged", "--", f":(literal){path.name}", is_top=False)
    for _, blob, stage in (entry.partition(b"\t")[0].decode().split() for entry in listing.split(b"\0")[:-1]):
        versions[stage] = file.parse(git.run(path.parent, "cat-file", "blob", blob, is_top=False), shown)
    if not versions:
        raise ClonelintError("git has no unmerged versions of it")
    return merged(*(versions.get(stage, Baseline()) for stage in "123"))


def merged(base: Baseline, ours: Baseline, theirs: Baseline) -> Baseline:
    """What either side added is kept. What one side removed goes, unless the other changed it."""
    versions = base, ours, theirs
    findings = _merged([Counter(one.findings) for one in versions], lambda _, mine, other: max(mine, other))
    dismissed = _merged([dict.fromkeys(one.dismissed, True) for one in versions])
    pairs = _merged([{pair.files: pair for pair in one.pairs} for one in versions], _pair)
    ended = dismissed.keys() & {pair.files for pair in base.pairs}  # by an explicit request, unlike a new pair
    unpaired = _merged([dict.fromkeys(one.unpaired or (), True) for one in versions])
    return Baseline(
        tuple(Counter(findings).elements()),
        tuple(pair for files, pair in pairs.items() if files not in ended),
        tuple(files for files in dismissed if files in ended or files not in pairs),
        tuple(_merged([dict.fromkeys(one.lookalikes, True) for one in versions])),
        tuple(_merged([{note[:2]: note for note in one.owed} for one in versions], _note).values()),
        tuple(_merged([{note[:2]: note for note in one.intended} for one in versions], _note).values()),
        _merged([one.dependencies for one in versions], _records),
        None if ours.unpaired is None and theirs.unpaired is None else frozenset(unpaired),
    )


def _merged(
    versions: list[Mapping[K, V]], both: Callable[[V | None, V, V], V] = lambda _, mine, __: mine
) -> dict[K, V]:
    """`both` settles a value that each side changed in its own way."""
    base, ours, theirs = versions
    result = {}
    for key in {**ours, **theirs}:
        old, mine, other = base.get(key), ours.get(key), theirs.get(key)
        if old in (mine, other):
            value = other if mine == old else mine
        else:
            value = other if mine is None else mine if other is None else both(old, mine, other)
        if value is not None:
            result[key] = value
    return result


def _pair(base: Pair | None, ours: Pair, theirs: Pair) -> Pair:
    """Of a member that both sides accepted anew, ours is kept: if the merged code is not that, a scan says so."""
    versions = base or Pair(ours.files, (), ((), ())), ours, theirs
    records: list[dict[str, Record]] = [
        _merged([{record.symbol: record for record in pair.records(side)} for pair in versions], _record)
        for side in (0, 1)
    ]
    twins = _merged([{one.symbol: other.symbol for one, other in pair.links} for pair in versions])
    for pair in (ours, theirs):  # a member that one side changed keeps the twin that the other side deleted
        for link in pair.links:
            if any(link[side] not in versions[0].records(side) for side in (0, 1)):
                twins.setdefault(link[0].symbol, link[1].symbol)
                for side in (0, 1):
                    records[side].setdefault(link[side].symbol, link[side])
    links = tuple((records[0][a], records[1][b]) for a, b in twins.items() if a in records[0] and b in records[1])
    left, right = (tuple(sorted({*records[side].values()} - {link[side] for link in links})) for side in (0, 1))
    return Pair(ours.files, links, (left, right))


def _record(base: Record | None, ours: Record, theirs: Record) -> Record:
    """Ours, unless all that we did was to bring it into today's format."""
    is_only_upgraded = base and not base.digest and ours[:2] == base[:2] != theirs[:2]
    return theirs if is_only_upgraded else ours


def _records(
    base: tuple[Record, ...] | None, ours: tuple[Record, ...], theirs: tuple[Record, ...]
) -> tuple[Record, ...]:
    return tuple(
        _merged([{record.symbol: record for record in own} for own in (base or (), ours, theirs)], _record).values()
    )


def _note(_: Note | None, ours: Note, theirs: Note) -> Note:
    return ours._replace(
        date=min(ours.date, theirs.date),
        reason="; ".join(dict.fromkeys(filter(None, (ours.reason, theirs.reason)))),
        edits=tuple(sorted({*ours.edits, *theirs.edits})),
        differences=tuple(sorted({*ours.differences, *theirs.differences})),
        revision=max(ours.revision, theirs.revision, key=lambda written: int(written.partition(".")[2] or 0)),
    )
