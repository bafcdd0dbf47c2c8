"""What happened to accepted pairs: which members were edited, added or deleted, each with its twin."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain
from typing import TYPE_CHECKING, Literal, NamedTuple

from clonelint.models.sides import Files
from clonelint.models.twins.form import Term
from clonelint.models.twins.members import UNKNOWN, Member, Record
from clonelint.rules.twins.forms import Forms
from clonelint.rules.twins.helpers import Users
from clonelint.rules.twins.sources import Sources
from clonelint.rules.twins.tracking import Fate, Side, Watch, recorded

if TYPE_CHECKING:
    from clonelint.rules.twins.differ.marks import Marked

_SURE = 0.9
_FEWEST_TERMS, _MOST_HEIRS = 8, 2500  # that tell a function by its code, and pairs of functions that are tried

Spot = tuple[str, str]  # a path and a symbol
Sides = tuple[Sequence[Fate], Sequence[Fate]]


class Change(NamedTuple):
    """What happened to one function or value and its twin. It can be accepted, or held back, by itself."""

    files: Files
    sides: Sides  # the members that it is about, or a whole file. The first of each side is the one to show.
    # If what changed has no twin: the members that use it and have one, with their twins.
    users: Sequence[Sides] = ()
    unparsed: Sequence[Fate] = ()  # if the change is that code no longer parses: all that this touches
    outcome: Literal["harmless", "unreviewed", "drift"] = "drift"  # until it is judged
    differences: Sequence["Marked"] = ()  # that it made, the weightiest first
    unmatched: Sequence["Marked"] = ()  # differences that are no drift, and that no edit of the twin can stand for
    causes: frozenset[str] = frozenset()  # changes with the same causes are the same edit, in several functions
    is_explained: bool = False  # whether those differences are all of its drift
    culprits: frozenset[int] = frozenset((0, 1))  # the sides whose edits may be what makes it drift

    @property
    def edits(self) -> list[Fate]:
        return [*self.unparsed] or [fate for fates in self.sides for fate in fates if fate.is_edited]

    @property
    def is_one_sided(self) -> bool:
        """A deletion counts as that, whatever became of the twin, unless that is gone too."""
        is_gone = [fates[0].state == "deleted" for fates in self.sides]
        is_edited = [any(fate.is_edited for fate in fates) for fates in self.sides]
        return bool(self.unparsed) or is_gone[0] != is_gone[1] or not all(is_edited)


def changes(watches: Sequence[Watch], sources: Sources) -> Iterator[tuple[Watch, Change]]:
    """A member that was renamed and edited at once shows only now, so its fate in `watches` is corrected."""
    known = recorded(watches)
    for watch in watches:
        _replace(watch, known, sources)
    proposals = [_propose(watch, known, sources) for watch in watches]
    linked = defaultdict(set)
    for path, symbol in (spot(fate) for watch in watches for link in watch.links for fate in link):
        linked[path].add(symbol)
    found: list[tuple[Watch, Change]] = []
    for watch, proposed in zip(watches, proposals, strict=True):
        if any(side.state == "deleted" and _is_lost(watch, at) for at, side in enumerate(watch.sides)):
            if any(side.state != "deleted" for side in watch.sides):
                one, other = ([side.file, *_deleted(side)] for side in watch.sides)
                found.append((watch, Change(watch.files, (one, other))))
        elif proposed or any(_is_stirred(side) for side in watch.sides):
            users = [Users(side.members, linked[side.path]) for side in watch.sides]
            found += ((watch, one) for one in (*_edits(watch, proposed, linked, users), *_unparsed(watch, users)))
    yield from found
    yield from _additions(watches, proposals, known | {spot(fate) for _, one in found for fate in one.edits})


def spot(fate: Fate) -> Spot:
    return fate.path, fate.member.symbol if fate.member else ""


def _is_stirred(side: Side) -> bool:
    return any(fate.state != "same" for fate in side.fates.values())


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
        if member.is_function or member.is_value or member.kind == "body"
    ]


def _replace(watch: Watch, known: set[Spot], sources: Sources) -> None:
    """A new function that is much like a deleted one, or like its twin, is the deleted one, renamed and changed."""
    for at, side in enumerate(watch.sides):
        gone = {link[1 - at].member: link[at].record for link in watch.links if link[at].state == "deleted"}
        if gone and (new := _new(side, known)):
            free = set(new)
            for twin, member in chain(_heirs(gone, new, side, Forms([watch], sources)), _new_twins(watch, at, sources)):
                if member in free and (record := gone.pop(twin, None)):
                    side.fates[record] = Fate("changed", side.path, record, member)
                    known.add((side.path, member.symbol))
                    free.remove(member)
                    if not gone or not free:
                        break


def _heirs(
    gone: Mapping[Member | None, Record | None], new: Sequence[Member], side: Side, forms: Forms
) -> list[tuple[Member | None, Member]]:
    """The twins of deleted functions, each with a new one that has nearly all of the deleted one's terms."""

    def terms(form: Term | None) -> Counter[tuple[str, str]]:
        return (
            Counter(term[:2] for term in form.walk() if term.label and term.kind != "variable") if form else Counter()
        )

    if len(gone) * len(new) > _MOST_HEIRS:
        return []
    olds = {twin: terms(forms.then(side.path, record.symbol)) for twin, record in gone.items() if record}
    news = {member: terms(forms.now(side.path, member.symbol)) for member in new}
    return [
        (twin, member)
        for twin, old in olds.items()
        for member, own in news.items()
        if (old & own).total() >= max(_FEWEST_TERMS, _SURE * (old | own).total())
    ]


def _new_twins(watch: Watch, side: int, sources: Sources) -> Iterator[tuple[Member | None, Member]]:
    for match in sources.aligned(watch.files, watch.known(), by_names=False):
        if match.confidence >= _SURE:
            yield match.members[1 - side], match.members[side]


def _propose(watch: Watch, known: set[Spot], sources: Sources) -> list[tuple[Fate, Fate]]:
    """Twins for the new members."""
    if not any(_new(side, known) for side in watch.sides):
        return []
    proposed = []
    for match in sources.aligned(watch.files, watch.known(), by_names=True):
        one, other = (
            Fate("same" if (side.path, member.symbol) in known else "added", side.path, None, member)
            for side, member in zip(watch.sides, match.members, strict=True)
        )
        if "added" in (one.state, other.state) and all(member.fingerprint != UNKNOWN for member in match.members):
            proposed.append((one, other))
    return proposed


def _edits(
    watch: Watch, proposed: list[tuple[Fate, Fate]], linked: dict[str, set[str]], users: Sequence[Users]
) -> Iterator[Change]:
    groups = _groups(watch, proposed)
    by_spot = {spot(fate): group for group in groups for fates in group for fate in fates}
    helpers: dict[int, tuple[list[Fate], list[Fate]]] = defaultdict(lambda: ([], []))  # by the id of a group
    alone = []
    for at, side in enumerate(watch.sides):
        for fate in (side.fates[record] for record in watch.pair.alone[at]):
            if (
                fate.is_edited
                and fate.record
                and fate.record.name != "<error>"
                and spot(fate)[1] not in linked[fate.path] - {""}
            ):
                using = users[at].of(fate.member) if fate.member else ()
                served = [group for user in using if (group := by_spot.get((side.path, user.symbol)))]
                served = [group for group in served if group[1 - at][0].state != "deleted"]
                if served or not using:  # or else it serves the twins of another pair
                    alone.append((at, fate, served))
                for group in served:
                    helpers[id(group)][at].append(fate)
    covered: set[Fate] = set()
    found: list[Change] = []
    for group in groups:
        is_gone = [all(fate.state == "deleted" for fate in fates) for fates in group]
        edited = [[fate for fate in fates if fate.is_edited] for fates in group]
        used = helpers[id(group)]
        if is_gone[0] != is_gone[1]:
            at = is_gone.index(True)
            yield Change(watch.files, placed(at, edited[at], [fate._replace(state="same") for fate in group[1 - at]]))
        elif any(edited) or (all(used) and not covered.issuperset((*used[0], *used[1]))):
            one, other = ([*own, *used[at]] or [*group[at]] for at, own in enumerate(edited))
            covered.update(*used)
            found.append(Change(watch.files, (one, other), [group]))
    # A helper is judged with the first edited twins that use it, and in the unedited ones too.
    places = {fate: place for place, one in reversed(list(enumerate(found))) for fate in one.edits}
    judged = {id(one.users[0]) for one in found}
    for at, fate, served in alone:
        if fate in covered:
            change, others = found[places[fate]], [group for group in served if id(group) not in judged]
            found[places[fate]] = change._replace(users=[*change.users, *others])
            judged.update(map(id, others))
        else:
            twin = served[0][1 - at][0] if served else watch.sides[1 - at].file
            shown = twin._replace(state="same") if twin.is_edited else twin
            found.append(Change(watch.files, placed(at, [fate], [shown]), served))
    yield from found


def placed(at: int, own: Sequence[Fate], others: Sequence[Fate]) -> Sides:
    return (others, own) if at else (own, others)


def _groups(watch: Watch, proposed: list[tuple[Fate, Fate]]) -> list[tuple[list[Fate], list[Fate]]]:
    """Each member of the second side, with its twin or that twin's overloads."""
    groups: dict[Fate, tuple[list[Fate], list[Fate]]] = {}
    for one, other in watch.links:
        groups.setdefault(other, ([], [other]))[0].append(one)
    by_spot = {spot(other): group for other, group in groups.items()}
    for one, other in proposed:
        if one.state == "added" and spot(other) in by_spot:  # one more overload
            by_spot[spot(other)][0].append(one)
    return list(groups.values())


def _unparsed(watch: Watch, users: Sequence[Users]) -> Iterator[Change]:
    """One for each side whose watched code has stopped parsing, or changed where the parser finds no member."""
    for at, side in enumerate(watch.sides):
        if not (error := next((member for member in side.members if member.kind == "error"), None)):
            continue
        twins = {link[at]: link[1 - at] for link in watch.links}
        spoilt = [
            fate
            for record, fate in side.fates.items()
            if fate.state == "unknown" and record.fingerprint != UNKNOWN
            if fate in twins or not twins or (fate.member and users[at].of(fate.member))
        ]
        rest = next((one for one in side.fates.values() if one.member == error), Fate("added", side.path, None, error))
        if rest.state == "changed" or any(fate.member or rest.state == "added" for fate in spoilt):
            shown = next((fate for fate in spoilt if fate.member), side.file)
            twin = twins.get(shown, watch.sides[1 - at].file)
            yield Change(watch.files, placed(at, [shown], [twin]), unparsed=[shown, rest, *spoilt])


def _additions(
    watches: Sequence[Watch], proposals: Sequence[list[tuple[Fate, Fate]]], done: set[Spot]
) -> Iterator[tuple[Watch, Change]]:
    """A new function is reported once, however many partners its file has."""
    known = recorded(watches)
    for watch, proposed in zip(watches, proposals, strict=True):
        both = defaultdict(list)
        for one, other in proposed:
            if one.state == other.state == "added" and spot(one) not in known and spot(other) not in known:
                both[other].append(one)
        for other, overloads in both.items():
            done.update(map(spot, (other, *overloads)))
            yield watch, Change(watch.files, (overloads, [other]))

    homes: dict[str, list[tuple[Watch, int, dict[Member | None, Fate]]]] = defaultdict(list)
    for watch, proposed in zip(watches, proposals, strict=True):
        for at, side in enumerate(watch.sides):
            if watch.sides[1 - at].state != "deleted" and _new(side, done):
                homes[side.path].append((watch, at, {match[at].member: match[1 - at] for match in reversed(proposed)}))
    for path, candidates in homes.items():
        first, at, _ = candidates[0]
        old_classes = {member.owner for member in first.sides[at].members if (path, member.symbol) in known}
        weights = [
            Counter((link[at].member or old[at]).owner for link, old in zip(w.links, w.pair.links, strict=True))
            for w, *_ in candidates
        ]
        for member in _new(first.sides[at], done):
            weight, (watch, _, twins) = max(zip(weights, candidates, strict=True), key=lambda c: c[0][member.owner])
            # A class that was there, and has no twin, may grow freely. A closure is an edit of its function.
            is_ported = not member.owner or member.owner not in old_classes or weight[member.owner] or not weight
            if (member.kind in ("function", "constructor", "body") or member in twins) and is_ported:
                twin = twins.get(member, watch.sides[1 - at].file)
                yield watch, Change(watch.files, placed(at, [Fate("added", path, None, member)], [twin]))
