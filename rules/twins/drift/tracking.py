"""Finding again what a baseline recorded, after files and functions have been moved, renamed or edited."""

from collections import defaultdict
from collections.abc import Callable, Collection, Container, Hashable, Iterable, Mapping, Sequence
from functools import cache
from itertools import chain, islice
from operator import attrgetter
from pathlib import PurePosixPath

from clonelint.models.sides import SIDES, Files
from clonelint.models.twins.members import (
    BY_TOKENS,
    CLASS,
    ERROR,
    IMPORTS,
    NAMELESS,
    UNKNOWN,
    Member,
    Pair,
    Record,
    fingerprint,
)
from clonelint.rules.baseline import Baseline, Lookalike
from clonelint.rules.twins import costs
from clonelint.rules.twins.drift.fates import Aliases, Fate, Side, State, Watch
from clonelint.rules.twins.drift.moves import Elsewhere
from clonelint.rules.twins.drift.renames import aliases_in, code_under, has_recorded_code, names_itself
from clonelint.rules.twins.sources import Sources

_FRAMES = frozenset({CLASS, IMPORTS})  # their fingerprints say nothing
_TELLING = 12  # tokens: with fewer, equal code in another class is more likely chance than a move
_MOST_TRIED = 50  # members, for one that is missing
_ROUNDS = 4  # of following renames, since one may uncover the next


def follow(baseline: Baseline, sources: Sources) -> list[Watch]:
    ones, others = (_follow_side(baseline.pairs, side, sources, set(baseline.lookalikes)) for side in (0, 1))
    return [Watch(pair, (one, other)) for pair, one, other in zip(baseline.pairs, ones, others, strict=True)]


def follow_dependencies(baseline: Baseline, sources: Sources) -> dict[str, Side]:
    """By path: what became of the members in no pair that twins use. They are looked for in their own file alone."""
    members, sides = sources.members(filter(sources.exists, baseline.dependencies)), {}
    for path, records in baseline.dependencies.items():
        if path in members:
            sides[path] = Side(path, "same", [*members[path]], _fates(records, path, [*members[path]], {}), {})
            _mark_altered(sides[path].fates, sources)
        else:
            file = Fate("unknown" if sources.exists(path) else "deleted", path)
            sides[path] = Side(path, file.state, (), {one: file._replace(record=one) for one in records}, {})
    return sides


def watched(watches: Iterable[Watch]) -> set[Files]:
    """The accepted pairs as they are named now, and the files that their functions have moved to."""
    return {
        files
        for watch in watches
        for files in (watch.files, *(Files(java.path, python.path) for java, python in watch.links))
    }


def recorded(watches: Iterable[Watch]) -> set[tuple[str, str]]:
    """The path and symbol of each member that some record stands for."""
    return _claimed(side for watch in watches for side in watch.sides)


def is_stirred(side: Side) -> bool:
    return any(fate.state != "same" for fate in side.fates.values())


def new_members(side: Side, known: Container[tuple[str, str]]) -> list[Member]:
    """Those that aren't `known`. Beside code that stopped parsing, one that doesn't parse may be a piece of that."""
    is_spoilt = any(fate.state == "unknown" for fate in side.fates.values())
    return [
        member
        for member in side.members
        if (side.path, member.symbol) not in known and not (is_spoilt and member.fingerprint == UNKNOWN)
        if member.is_function or member.is_value or member.kind in ("body", "slot")
    ]


def _claimed(sides: Iterable[Side]) -> set[tuple[str, str]]:
    return {(fate.path, fate.member.symbol) for side in sides for fate in side.fates.values() if fate.member}


def _follow_side(pairs: Sequence[Pair], side: int, sources: Sources, lookalikes: Container[Lookalike]) -> list[Side]:
    records = [pair.records(side) for pair in pairs]
    by_path: dict[str, list[Record]] = defaultdict(list)
    for pair, own in zip(pairs, records, strict=True):
        by_path[pair.files[side]] += own
    paths: dict[str, str | None] = {path: path for path in by_path if sources.exists(path)}
    if missing := {path: list(dict.fromkeys(own)) for path, own in by_path.items() if path not in paths}:
        elsewhere, taken = Elsewhere(SIDES[side], chain(*missing.values()), sources, lookalikes), set(paths.values())
        for path, own in missing.items():
            paths[path] = _renamed(path, own, {one: elsewhere.members[one] for one in elsewhere.like(path, own, taken)})
            taken.add(paths[path])
    members = {path: list(own) for path, own in sources.members(filter(None, paths.values())).items()}
    symbols = {path: {record.symbol for record in own} for path, own in by_path.items()}

    def follow_all(aliases: Aliases) -> list[Side]:
        sides = []
        for pair, own in zip(pairs, records, strict=True):
            if (path := paths[pair.files[side]]) and path in members:
                # A module may be in several pairs, and what another one has recorded is not where this one's went.
                foreign = symbols[pair.files[side]].difference(record.symbol for record in own)
                open_to_it = [one for one in members[path] if one.symbol not in foreign or one.kind == "error"]
                sides.append(Side(path, "same", members[path], _fates(own, path, open_to_it, aliases), aliases))
            else:
                file = Fate("unknown" if path else "deleted", path or pair.files[side])
                sides.append(Side(file.path, file.state, (), {one: file._replace(record=one) for one in own}, aliases))
        links = ((found, link[side]) for pair, found in zip(pairs, sides, strict=True) for link in pair.links)
        if lost := [(found, record) for found, record in links if found.fates[record].state == "deleted"]:
            elsewhere = Elsewhere(SIDES[side], [record for _, record in lost], sources, lookalikes)
            claimed = _claimed(sides)
            free = cache(lambda name: [one for one in elsewhere.named(name) if (one[0], one[1].symbol) not in claimed])
            for found, record in lost:
                found.fates[record] = _moved(record, free(record.name), aliases) or found.fates[record]
        return sides

    aliases: Aliases = {}
    for _ in range(_ROUNDS):
        sides = follow_all(aliases)
        if aliases == (aliases := aliases_in(sides)):
            break
    for found in sides:
        _mark_altered(found.fates, sources)
    return sides


def _mark_altered(fates: dict[Record, Fate], sources: Sources) -> None:
    for record, fate in fates.items():
        if fate.state == "same" and fate.member and sources.is_altered(record, fate.path, fate.member):
            fates[record] = fate._replace(state="altered")


def _fates(records: Sequence[Record], path: str, members: Sequence[Member], aliases: Aliases) -> dict[Record, Fate]:
    """Within one file. The surest evidence is used up first."""
    fates = {}
    free = {member.symbol: member for member in members if member.kind != "error"}
    error = next((member for member in members if member.kind == "error"), None)
    for record in records:
        if record.symbol == ERROR:
            state: State = "deleted" if not error else "same" if error.record[:2] == record[:2] else "changed"
            fates[record] = Fate(state, path, record, error)
        elif (member := free.get(record.symbol)) and has_recorded_code(record, member, {}):
            fates[record] = Fate("same", path, record, free.pop(record.symbol))
    steps: list[tuple[Callable[[Record], Hashable], Callable[[Member], Hashable], bool]] = [
        (attrgetter("title"), attrgetter("title"), True),  # overloads that changed places or types
        (attrgetter("symbol"), attrgetter("symbol"), False),
        (attrgetter("name"), attrgetter("name"), True),  # moved to another class
        (attrgetter("title"), attrgetter("title"), False),
        (attrgetter("fingerprint"), lambda member: fingerprint(code_under(member, aliases)), True),  # renamed
        (lambda _: True, names_itself, True),  # and with it the name in its own code
        (attrgetter("name"), attrgetter("name"), False),
    ]
    for sought, key, needs_same_code in steps if len(fates) < len(records) else ():
        candidates: dict[Hashable, dict[str, Member]] = defaultdict(dict)
        for member in free.values():
            candidates[key(member)][member.symbol] = member
        for record in (record for record in records if record not in fates):
            for member in islice(candidates[sought(record)].values(), _MOST_TRIED):
                is_like = member.name == record.name or _FRAMES.isdisjoint((member.name, record.name))
                if is_like and (not needs_same_code or has_recorded_code(record, member, aliases)):
                    fates[record] = _fate(record, path, free.pop(member.symbol), aliases)
                    del candidates[sought(record)][member.symbol]
                    break
    rejected = set(error.code.split() if error else ())
    for record in records:
        if record not in fates:
            fates[record] = Fate("unknown" if _is_hidden(record, rejected) else "deleted", path, record)
    return fates


def _is_hidden(record: Record, rejected: Collection[str]) -> bool:
    """Without its bracket, a name runs into the first parameter."""
    return any(record.name.startswith("<") or word == NAMELESS or word.startswith(record.name) for word in rejected)


def _fate(record: Record, path: str, member: Member, aliases: Aliases) -> Fate:
    """Code that parsed when it was accepted, and no longer does, may only have been spoilt by an error nearby."""
    if member.fingerprint == UNKNOWN and not record.fingerprint.startswith(BY_TOKENS):
        return Fate("unknown", path, record, member)
    return Fate("same" if has_recorded_code(record, member, aliases) else "changed", path, record, member)


def _renamed(path: str, records: Sequence[Record], candidates: Mapping[str, Iterable[Member]]) -> str | None:
    """The file that holds most of what was recorded of a missing one.

    Sibling classes share much of their code, so a file with other classes must hold nearly all of it.
    """
    best, best_score = None, (0.0, False)
    records = [record for record in records if record.name not in _FRAMES] or records
    for other, members in candidates.items():
        has_its_name = PurePosixPath(other).name == PurePosixPath(path).name
        fates = [(record, fate) for record, fate in _fates(records, other, [*members], {}).items() if fate.member]
        same = sum(fate.state == "same" for _, fate in fates) / len(records)
        named = [record for record, fate in fates if fate.member and fate.member.title == record.title]
        in_class = sum(bool(record.owner) or has_its_name for record in named) / len(records)
        least = costs.SAME_FILE_BY_NAME if len(named) > costs.SAME_FILE_BY_NAME * len(records) else costs.SAME_FILE
        is_it = in_class > costs.SAME_FILE_BY_NAME or same >= least
        if is_it and (score := (same + in_class, has_its_name)) > best_score:
            best, best_score = other, score
    return best


def _moved(record: Record, namesakes: Sequence[tuple[str, Member]], aliases: Aliases) -> Fate | None:
    """To another file. A member that the baseline knows was there before, and is none of the namesakes."""
    fates = [(member, _fate(record, path, member, aliases)) for path, member in namesakes[:_MOST_TRIED]]
    for member, fate in fates:
        is_telling = member.title == record.title or member.is_value or member.code.count(" ") >= _TELLING
        if fate.state == "same" and is_telling:
            return fate
    # Once it is edited too, only its name is left to go by: that must be its class's as well, or long.
    is_telling = bool(record.owner) or "_" in record.name.strip("_")
    edited = [fate for member, fate in fates if member.symbol == record.symbol and is_telling]
    return edited[0] if len(edited) == 1 else None
