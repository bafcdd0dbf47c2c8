"""What happened to accepted pairs: which twins changed on one side, and which on both."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from clonelint.models.sides import Files
from clonelint.models.twins.members import UNKNOWN, Member
from clonelint.rules.twins.helpers import users_of
from clonelint.rules.twins.sources import Sources
from clonelint.rules.twins.tracking import Fate, Side, Watch, recorded

_EDITS = ("changed", "added", "deleted")
_SURE = 0.9

Spot = tuple[str, str]  # a path and a symbol


class Change(NamedTuple):
    """One finding. The first fate of each side is the one to show."""

    is_one_sided: bool
    files: Files
    java: Sequence[Fate]
    python: Sequence[Fate]
    user: Fate | None = None  # if what changed has no twin: the function that uses it, and has one
    unparsed: Sequence[Fate] = ()  # if the change is that code no longer parses: all that this touches

    @property
    def edits(self) -> list[Fate]:
        return [*self.unparsed] or [fate for fate in (*self.java, *self.python) if fate.state in _EDITS]


class _Twins(NamedTuple):
    """A Python member with its Java overloads. Each field holds Java's part first."""

    own: tuple[list[Fate], list[Fate]]
    helpers: tuple[list[Fate], list[Fate]]  # the edited members without a twin that they use


def changes(watches: Sequence[Watch], sources: Sources) -> list[Change]:
    """A member that was renamed and edited at once shows only now, so its fate in `watches` is corrected."""
    known = recorded(watches)
    for watch in watches:
        _replace(watch, known, sources)
    proposals = [_propose(watch, known, sources) for watch in watches]
    linked = {_spot(fate) for watch in watches for link in watch.links for fate in link}
    found: list[Change] = []
    for watch, proposed in zip(watches, proposals, strict=True):
        if any(side.state == "deleted" and _is_lost(watch, at) for at, side in enumerate(watch.sides)):
            if any(side.state != "deleted" for side in watch.sides):
                java, python = ([side.file, *_deleted(side)] for side in watch.sides)
                found.append(Change(True, watch.files, java, python))
        else:
            found += [*_edits(watch, proposed, linked), *_unparsed(watch, linked)]
    return found + list(_additions(watches, proposals, found, known))


def _spot(fate: Fate) -> Spot:
    return fate.path, fate.member.symbol if fate.member else ""


def _deleted(side: Side) -> list[Fate]:
    return [fate for fate in side.fates.values() if fate.state == "deleted" and side.state == "deleted"]


def _is_lost(watch: Watch, side: int) -> bool:
    """Whether a missing file was deleted, rather than split up or merged into another."""
    return 2 * sum(link[side].state == "deleted" for link in watch.links) >= len(watch.links)


def _new(side: Side, known: set[Spot]) -> list[Member]:
    """Beside code that has stopped parsing, a member that doesn't parse may be a piece of that."""
    is_spoilt = any(fate.state == "unknown" for fate in side.fates.values())
    return [
        member
        for member in side.members
        if (side.path, member.symbol) not in known and not (is_spoilt and member.fingerprint == UNKNOWN)
        if member.is_function or member.is_value
    ]


def _replace(watch: Watch, known: set[Spot], sources: Sources) -> None:
    """A new function that is much like a deleted one's twin is the deleted one, renamed and changed."""
    for at, side in enumerate(watch.sides):
        gone = {link[1 - at].member: link[at] for link in watch.links if link[at].state == "deleted"}
        if gone and (new := _new(side, known)):
            for match in sources.aligned(watch.files, watch.known(), by_names=False):
                member, twin = (match.python, match.java) if at else (match.java, match.python)
                if member in new and twin in gone and match.confidence >= _SURE and (record := gone[twin].record):
                    side.fates[record] = Fate("changed", side.path, record, member)
                    known.add((side.path, member.symbol))
                    new.remove(member)
                    del gone[twin]


def _propose(watch: Watch, known: set[Spot], sources: Sources) -> list[tuple[Fate, Fate]]:
    """Twins for the new members."""
    if not any(_new(side, known) for side in watch.sides):
        return []
    proposed = []
    for match in sources.aligned(watch.files, watch.known(), by_names=True):
        java, python = (
            Fate("same" if (side.path, member.symbol) in known else "added", side.path, None, member)
            for side, member in zip(watch.sides, match[:2], strict=True)
        )
        if "added" in (java.state, python.state) and UNKNOWN not in (match.java.fingerprint, match.python.fingerprint):
            proposed.append((java, python))
    return proposed


def _edits(watch: Watch, proposed: list[tuple[Fate, Fate]], linked: set[Spot]) -> Iterator[Change]:
    if not proposed and all(fate.state == "same" for side in watch.sides for fate in side.fates.values()):
        return
    groups = _groups(watch, proposed, linked)
    confirmed: set[Fate] = set()
    for own, helpers in sorted(groups, key=lambda twins: not any(map(_edited, twins.own))):
        java, python = (_edited(own[side]) + helpers[side] for side in (0, 1))
        is_gone = [all(fate.state == "deleted" for fate in fates) for fates in own]
        if java and python and is_gone[0] == is_gone[1]:
            if not confirmed.issuperset((*java, *python)):
                confirmed.update(java, python)
                yield Change(False, watch.files, java, python)
            continue
        for side in [is_gone.index(True)] if any(is_gone) else (0, 1):
            for fate in _edited(own[side]):
                yield _drift(watch.files, side, fate, own[1 - side])
    for own, helpers in groups:
        for side in (0, 1):
            for fate in helpers[side]:
                if fate not in confirmed and own[1 - side][0].state != "deleted":
                    confirmed.add(fate)
                    yield _drift(watch.files, side, fate, own[1 - side][:1], own[side][0])


def _unparsed(watch: Watch, linked: set[Spot]) -> Iterator[Change]:
    """One for each side whose watched code has stopped parsing, or changed where the parser finds no member."""
    for at, side in enumerate(watch.sides):
        if not (error := next((member for member in side.members if member.kind == "error"), None)):
            continue
        twins = {link[at]: link[1 - at] for link in watch.links}
        has_twin = {symbol for path, symbol in linked if path == side.path}
        spoilt = [
            fate
            for record, fate in side.fates.items()
            if fate.state == "unknown" and record.fingerprint != UNKNOWN
            if fate in twins or not twins or (fate.member and users_of(fate.member, side.members, has_twin))
        ]
        rest = next((one for one in side.fates.values() if one.member == error), Fate("added", side.path, None, error))
        if rest.state == "changed" or any(fate.member or rest.state == "added" for fate in spoilt):
            shown = next((fate for fate in spoilt if fate.member), side.file)
            twin = twins.get(shown, watch.sides[1 - at].file)
            yield _drift(watch.files, at, shown, [twin])._replace(unparsed=[shown, rest, *spoilt])


def _edited(fates: Sequence[Fate]) -> list[Fate]:
    return [fate for fate in fates if fate.state in _EDITS]


def _drift(files: Files, side: int, fate: Fate, twins: Sequence[Fate], user: Fate | None = None) -> Change:
    return Change(True, files, twins if side else [fate], [fate] if side else twins, user)


def _groups(watch: Watch, proposed: list[tuple[Fate, Fate]], linked: set[Spot]) -> list[_Twins]:
    groups: dict[Fate, _Twins] = {}
    for java, python in watch.links:
        groups.setdefault(python, _Twins(([], [python]), ([], []))).own[0].append(java)
    by_spot = {_spot(fate): twins for twins in groups.values() for fates in twins.own for fate in fates}
    for java, python in proposed:
        if java.state == "added" and _spot(python) in by_spot:  # one more overload
            by_spot[_spot(python)].own[0].append(java)
    whole = _Twins(([watch.sides[0].file], [watch.sides[1].file]), ([], []))
    for at, side in enumerate(watch.sides):
        has_twin = {symbol for path, symbol in linked if path == side.path}
        for fate in (side.fates[record] for record in watch.pair.alone[at]):
            if fate.state == "changed" and fate.member and fate.member.kind != "error" and _spot(fate) not in linked:
                users = (
                    by_spot.get((side.path, user.symbol)) for user in users_of(fate.member, side.members, has_twin)
                )
                for twins in filter(None, users) if groups else [whole]:
                    twins.helpers[at].append(fate)
    return list(groups.values()) or [whole]


def _additions(
    watches: Sequence[Watch], proposals: Sequence[list[tuple[Fate, Fate]]], found: Sequence[Change], known: set[Spot]
) -> Iterator[Change]:
    """A new function is reported once, however many partners its file has."""
    done = known | {_spot(fate) for change in found for fate in change.edits}
    for watch, proposed in zip(watches, proposals, strict=True):
        both = defaultdict(list)
        for java, python in proposed:
            if java.state == python.state == "added" and _spot(java) not in known and _spot(python) not in known:
                both[python].append(java)
        for python, overloads in both.items():
            done.update(map(_spot, (python, *overloads)))
            yield Change(False, watch.files, overloads, [python])

    homes: dict[str, list[tuple[Watch, int, list[tuple[Fate, Fate]]]]] = defaultdict(list)
    for watch, proposed in zip(watches, proposals, strict=True):
        for at, side in enumerate(watch.sides):
            if watch.sides[1 - at].state != "deleted" and _new(side, done):
                homes[side.path].append((watch, at, proposed))
    for path, candidates in homes.items():
        first, at, _ = candidates[0]
        old_classes = {member.owner for member in first.sides[at].members if (path, member.symbol) in known}
        weights = [
            Counter((link[at].member or old[at]).owner for link, old in zip(w.links, w.pair.links, strict=True))
            for w, *_ in candidates
        ]
        for member in _new(first.sides[at], done):
            weight, (watch, _, proposed) = max(zip(weights, candidates, strict=True), key=lambda c: c[0][member.owner])
            # A class that was there, and has no twin, may grow freely. A closure is an edit of its function.
            is_ported = not member.owner or member.owner not in old_classes or weight[member.owner] or not weight
            if member.kind in ("function", "constructor") and is_ported:
                twins = [match[1 - at] for match in proposed if match[at].member == member]
                added = Fate("added", path, None, member)
                yield _drift(watch.files, at, added, twins[:1] or [watch.sides[1 - at].file])
