"""The record that the next baseline holds of one member: the old one, a new one, or the old one in today's format."""

from collections.abc import Collection, Iterable, Mapping

from clonelint.models.code import packed
from clonelint.models.twins import stored
from clonelint.models.twins.members import IMPORTS, Pair, Record
from clonelint.rules.baseline import Baseline
from clonelint.rules.rule import Project
from clonelint.rules.twins.accepted import joined_imports, new_names, renamed
from clonelint.rules.twins.drift.fates import Fate, Side, Watch
from clonelint.rules.twins.sources import Sources


def accepted(fate: Fate, sources: Sources, is_beside_pending: bool = False) -> Record | None:
    """For the member as it is now. The old record stays if it says the same, so that a review shows only changes.

    The sources of pending members are read with the imports that they had, so those stay while there are any.
    """
    if not fate.member:
        return None
    old, new = fate.record, sources.record(fate.path, fate.member)
    if old and new.symbol == IMPORTS and old.source:
        source = joined_imports([old.source] * is_beside_pending + [new.source])
        is_same = old.digest == new.digest and sorted(old.source.split("\n")) == sorted(source.split("\n"))
        return old if is_same else new._replace(word=stored.with_source(new.digest, source))
    is_same = bool(old and old[:2] == new[:2] and old.digest == new.digest)
    return old if old and is_same and _is_as_complete(old, new) else new


def _is_as_complete(old: Record, new: Record) -> bool:
    """Not if its source is damaged, or if its upstream had no commit then."""
    return old.word == new.word or (bool(old.source), bool(old.revision)) == (bool(new.source), bool(new.revision))


def held(fate: Fate, names: Mapping[str, str]) -> Record:
    """For a change that is still pending: the accepted code, under the names of today.

    `names` are the new ones by the old, of what was renamed meanwhile. The next baseline no longer knows the old ones.
    """
    old, member = fate.record, fate.member
    assert old
    symbol = member.symbol if member else old.symbol
    if old.form:
        return Record(symbol, old.fingerprint, packed.renamed(old.form, names))
    if not (source := old.source):  # an upstream's commit has it under its old symbol
        return old if old.revision else old._replace(symbol=symbol)
    if member and member.kind != "closure" and "(" in old.symbol:  # its source has the old parameters
        symbol = member.title + old.symbol.removeprefix(old.title)
    source_now = renamed(source, {**names, **new_names(old, Record(symbol, ""))})
    return Record(
        symbol, old.fingerprint, old.word if source_now == source else stored.with_source(old.digest, source_now)
    )


def next_dependencies(
    wanted: Iterable[tuple[str, str]], old: Mapping[str, Side], pending: Collection[Fate], sources: Sources
) -> dict[str, tuple[Record, ...]]:
    """The records of the `wanted` members, which are paths and symbols, with their files' imports and classes.

    A member whose change is pending, or whose file can't be read, keeps its old record.
    """
    symbols: dict[str, set[str]] = {}
    for path, symbol in wanted:
        symbols.setdefault(path, set()).add(symbol)
    members, dependencies = sources.members(filter(sources.exists, {*symbols, *old})), {}
    for path in symbols.keys() | old.keys():
        fates = old[path].fates.values() if path in old else ()
        staying = [fate for fate in fates if fate in pending or fate.state == "unknown"]
        records = {fate.record.symbol: fate.record for fate in staying if fate.record}
        owners = {f"{Record(symbol, '').owner}." for symbol in (*symbols.get(path, ()), *records)}
        known = {fate.member: fate for fate in fates}
        for member in members.get(path, ()) if path in symbols or staying else ():
            is_frame = member.kind == "imports" or (
                member.kind == "class" and any(owner.startswith(f"{member.owner}.") for owner in owners)
            )
            fate = known.get(member, Fate("added", path, None, member))
            is_wanted = is_frame or member.symbol in symbols.get(path, ())
            if is_wanted and fate not in staying and (record := accepted(fate, sources, bool(staying))):
                records.setdefault(record.symbol, record)
        if records:
            dependencies[path] = tuple(sorted(records.values()))
    return dependencies


def upgraded(baseline: Baseline, watches: Iterable[Watch], sources: Sources, project: Project) -> Baseline:
    """With the records of versions 1 and 2 in today's format, as far as their sources can be had."""
    fates = {  # by the path and symbol that the baseline had, and by those that it may have now
        (path, named.symbol, record.fingerprint): (recorded, fate)
        for watch in watches
        for side, recorded in zip(watch.sides, watch.pair.files, strict=True)
        for record, fate in side.fates.items()
        if not record.digest
        for path, named in ((recorded, record), (side.path, record), (fate.path, fate.member or record))
    }

    def of_record(path: str, record: Record) -> Record:
        if record.digest:
            return record
        recorded, fate = fates.get((path, *record[:2]), (path, Fate("unknown", path, record)))
        if fate.state == "same" and fate.member:
            if (now := sources.record(fate.path, fate.member))[:2] == record[:2]:
                return now
        elif project.is_upstream(path) and fate.is_edited and fate.record:
            unlike = sources.digest(fate.path, fate.member) if fate.member and fate.state == "altered" else ""
            digest = sources.accepted.digest_in_history(recorded, fate.record, unlike)
            return record._replace(word=stored.without_source(digest))
        return record._replace(word="") if project.is_upstream(path) else record

    def of_pair(pair: Pair) -> Pair:
        links = tuple((of_record(pair.files[0], java), of_record(pair.files[1], python)) for java, python in pair.links)
        java, python = (
            tuple({*(of_record(path, record) for record in alone), *_missing_imports(path, alone, sources)})
            for path, alone in zip(pair.files, pair.alone, strict=True)
        )
        return Pair(pair.files, links, (java, python))

    return baseline._replace(pairs=tuple(map(of_pair, baseline.pairs)))


def _missing_imports(path: str, records: Iterable[Record], sources: Sources) -> list[Record]:
    if any(record.symbol == IMPORTS for record in records) or not sources.exists(path):
        return []
    return [sources.record(path, one) for one in sources.members([path]).get(path, ()) if one.kind == "imports"]
