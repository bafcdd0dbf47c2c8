"""What happened to accepted pairs: which members were edited, added or deleted, each with its twin."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from clonelint.models.code.nodes import Form
from clonelint.models.twins.members import UNKNOWN, Member
from clonelint.rules.twins.drift.change import Change, Spot, placed, spot
from clonelint.rules.twins.drift.dependencies import users_elsewhere
from clonelint.rules.twins.drift.fates import Fate, Side, Watch
from clonelint.rules.twins.drift.history import History
from clonelint.rules.twins.drift.renames import successors
from clonelint.rules.twins.drift.tracking import is_stirred, new_members, recorded
from clonelint.rules.twins.drift.users import Users
from clonelint.rules.twins.sources import Sources

_Group = tuple[list[Fate], list[Fate]]  # twins: the overloads of the first side, and a member of the second


def follow_successors(watches: Sequence[Watch], sources: Sources) -> None:
    """A member that was renamed and edited at once shows only now, so its fate in `watches` is corrected."""
    known = recorded(watches)
    for watch, at in ((watch, at) for watch in watches for at in (0, 1)):
        side = watch.sides[at]
        if any(fate.state == "deleted" for fate in side.fates.values()) and (new := new_members(side, known)):
            history = History(at, [watch], (), sources)

            def form_of(fate: Fate, history: History = history) -> Form | None:
                return history.old_form(fate) or history.new_form(fate)

            for fate in list(successors(watch, at, new, form_of, sources)):
                assert fate.record
                side.fates[fate.record] = fate
                known.add(spot(fate))


def changes(watches: Sequence[Watch], histories: Sequence[History], sources: Sources) -> Iterator[tuple[Watch, Change]]:
    known = recorded(watches)
    proposals = [_propose(watch, known, sources) for watch in watches]
    linked = defaultdict(set)
    for path, symbol in (spot(fate) for watch in watches for link in watch.links for fate in link):
        linked[path].add(symbol)
    foreign = [users_elsewhere(history) for history in histories]
    found: list[tuple[Watch, Change]] = []
    for watch, proposed in zip(watches, proposals, strict=True):
        used = [helpers.get(side.path, {}) for helpers, side in zip(foreign, watch.sides, strict=True)]
        if any(side.state == "deleted" and _is_lost(watch, at) for at, side in enumerate(watch.sides)):
            if any(side.state != "deleted" for side in watch.sides):
                one, other = ([side.file, *_deleted(side)] for side in watch.sides)
                found.append((watch, Change(watch.files, (one, other))))
        elif proposed or any(used) or any(map(is_stirred, watch.sides)):
            users = [Users(side.members, linked[side.path]) for side in watch.sides]
            helpers = [*_own_helpers(watch, linked, users), *((at, *one) for at in (0, 1) for one in used[at].items())]
            found += ((watch, one) for one in (*_edits(watch, proposed, helpers), *_unparsed(watch, users)))
    served = {fate for _, change in found if change.users for fate in change.edits}
    yield from (one for one in found if one[1].users or one[1].unparsed or served.isdisjoint(one[1].edits))
    yield from _additions(watches, proposals, known | {spot(fate) for _, one in found for fate in one.edits})


def _deleted(side: Side) -> list[Fate]:
    return [fate for fate in side.fates.values() if fate.state == "deleted" and side.state == "deleted"]


def _is_lost(watch: Watch, side: int) -> bool:
    """Whether a missing file was deleted, rather than split up or merged into another."""
    return 2 * sum(link[side].state == "deleted" for link in watch.links) >= len(watch.links)


def _propose(watch: Watch, known: set[Spot], sources: Sources) -> list[tuple[Fate, Fate]]:
    """Twins for the new members."""
    if not any(new_members(side, known) for side in watch.sides):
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


def _own_helpers(
    watch: Watch, linked: Mapping[str, set[str]], users: Sequence[Users]
) -> Iterator[tuple[int, Fate, list[Member]]]:
    """The pair's edited members that have no twin, each with its side and the twins that use it."""
    for at, side in enumerate(watch.sides):
        for fate in (side.fates[record] for record in watch.pair.alone[at]):
            is_code = fate.record and fate.record.name != "<error>"
            if fate.is_edited and is_code and spot(fate)[1] not in linked[fate.path] - {""}:
                yield at, fate, users[at].of(fate.member) if fate.member else []


def _edits(
    watch: Watch, proposed: list[tuple[Fate, Fate]], edited_helpers: Iterable[tuple[int, Fate, list[Member]]]
) -> Iterator[Change]:
    groups = _groups(watch, proposed)
    by_spot = {spot(fate): group for group in groups for fates in group for fate in fates}
    helpers: dict[int, _Group] = defaultdict(lambda: ([], []))  # by the id of a group
    alone = []
    for at, fate, using in edited_helpers:
        served = [group for user in using if (group := by_spot.get((watch.sides[at].path, user.symbol)))]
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


def _groups(watch: Watch, proposed: list[tuple[Fate, Fate]]) -> list[_Group]:
    """Each member of the second side, with its twin or that twin's overloads."""
    groups: dict[Fate, _Group] = {}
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
            if watch.sides[1 - at].state != "deleted" and new_members(side, done):
                homes[side.path].append((watch, at, {match[at].member: match[1 - at] for match in reversed(proposed)}))
    for path, candidates in homes.items():
        first, at, _ = candidates[0]
        old_classes = {member.owner for member in first.sides[at].members if (path, member.symbol) in known}
        weights = [
            Counter((link[at].member or old[at]).owner for link, old in zip(w.links, w.pair.links, strict=True))
            for w, *_ in candidates
        ]
        for member in new_members(first.sides[at], done):
            weight, (watch, _, twins) = max(zip(weights, candidates, strict=True), key=lambda c: c[0][member.owner])
            # A class that was there, and has no twin, may grow freely. A closure is an edit of its function.
            is_ported = not member.owner or member.owner not in old_classes or weight[member.owner] or not weight
            if member.kind != "closure" or (member in twins and is_ported):
                sides = placed(at, [Fate("added", path, None, member)], [twins.get(member, watch.sides[1 - at].file)])
                yield watch, Change(watch.files, sides, needs_twin=bool(is_ported))
