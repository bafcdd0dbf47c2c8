"""The pairs of the next baseline.

A refreshed pair keeps its links, follows its members to their new names and files, and gains links for new members.
A pending change keeps its old records, so that the next scan reports it again. Every other pair stays as it is.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence

from clonelint.baseline import records
from clonelint.models.sides import Files
from clonelint.models.twins.members import HIDES_CODE, IMPORTS, Match, Pair, Record
from clonelint.rules.twins.drift.fates import Fate, Watch
from clonelint.rules.twins.drift.tracking import recorded
from clonelint.rules.twins.pairing.alignment import without_rivals
from clonelint.rules.twins.sources import MEMBERS, PROFILES, Sources

_Key = tuple[str, str]  # of a member: its path and its symbol


class _PairBuilder:
    """A pair whose records and links are being collected. Each field holds Java's part first."""

    def __init__(self) -> None:
        self.links: list[tuple[str, str]] = []  # of symbols
        self.records: tuple[dict[str, Record], dict[str, Record]] = ({}, {})  # by symbol
        # Two unedited members that had no twins are never linked, so that a link which the user removed stays away.
        self.unlinkable: tuple[set[str], set[str]] = (set(), set())

    def link(self, java: Record, python: Record) -> None:
        self.records[0][java.symbol], self.records[1][python.symbol] = java, python
        self.links.append((java.symbol, python.symbol))

    def include(self, pair: Pair) -> None:
        """Add all of a stored pair. Its records win, and its links come first."""
        self.links[:0] = [(java.symbol, python.symbol) for java, python in pair.links]
        for side in (0, 1):
            self.records[side].update((record.symbol, record) for record in pair.records(side))

    def link_matches(self, matches: Sequence[Match], java_symbols: Collection[str]) -> None:
        """Link the members that are free. One isn't if its Java twin doesn't parse, or its deletion is pending."""
        linked = {java for java, _ in self.links}
        reserved = {python for java, python in self.links if java not in java_symbols}
        for java, python in ((match.members[0].symbol, match.members[1].symbol) for match in matches):
            is_unlinkable = java in self.unlinkable[0] and python in self.unlinkable[1]
            if not is_unlinkable and java not in linked and python not in reserved:
                self.links.append((java, python))

    def build(self, files: Files) -> Pair:
        links = tuple((self.records[0][java], self.records[1][python]) for java, python in dict.fromkeys(self.links))
        java, python = (set(self.records[side].values()) - {link[side] for link in links} for side in (0, 1))
        return Pair(files, links, (tuple(sorted(java)), tuple(sorted(python))))


_Builders = dict[Files, _PairBuilder]


def next_pairs(
    refreshed: Sequence[Watch],
    untouched: Sequence[Watch],
    ended: Sequence[Watch],
    added: Collection[Files],
    pending_edits: Mapping[Files, Collection[Fate]],
    sources: Sources,
) -> list[Pair]:
    kept, known = list(untouched), recorded((*refreshed, *untouched))
    builders: _Builders = defaultdict(_PairBuilder, {files: _PairBuilder() for files in added})
    for watch in refreshed:
        if any(side.state == "deleted" for side in watch.sides) and pending_edits[watch.files]:
            kept.append(watch)
        else:
            _refresh(watch, pending_edits[watch.files], known, builders, sources)
    kept_pairs = _kept_pairs(kept, builders)

    # A pending addition must stay unrecorded. So must a member that moved out of a kept pair: once the baseline knew it
    # in its new place, it would no longer be taken for the one that went missing.
    # The same goes for a member whose pending record keeps an older symbol, as when its parameters have changed.
    edits = [fate for fates in pending_edits.values() for fate in fates]
    outgrown = [one for one in edits if one.record and one.member and records.held(one, {}).symbol != one.member.symbol]
    unrecorded = [*outgrown, *(fate for fate in edits if fate.state == "added")]
    unrecorded += [
        one for watch in kept for side in watch.sides for one in side.fates.values() if one.path != side.path
    ]
    _add_new_members(builders, kept, {(fate.path, fate.member.symbol) for fate in unrecorded if fate.member}, sources)

    built = [builder.build(files) for files, builder in builders.items()]
    linked = {key for pair in (*kept_pairs, *built) for key in _linked_members(pair)}
    pairs = [*kept_pairs, *(_without(pair, linked) for pair in built)]
    return _with_orphans(pairs, (*refreshed, *ended), outgrown, sources)


def _refresh(
    watch: Watch, pending: Collection[Fate], known: Collection[_Key], builders: _Builders, sources: Sources
) -> None:
    """Give the builders a pair's next records and its links. Twins that moved to other files make a pair of those."""
    new_names = {
        fate.path: {old: new for new, old in side.aliases.items()}
        for side in watch.sides
        for fate in side.fates.values()
        if fate in pending
    }
    pending_paths = {fate.path for fate in pending}
    # No record is left of an accepted deletion, so that of the imports tells at which commit of an upstream it was.
    with_deletions = {
        fate.path
        for side in watch.sides
        for fate in side.fates.values()
        if fate.state == "deleted" and fate not in pending
    }

    def next_record(fate: Fate) -> Record | None:
        if fate.record and (fate in pending or (fate.state == "unknown" and not fate.member)):
            return records.held(fate, new_names.get(fate.path, {}))
        if fate.record and fate.record.revision and fate.record.symbol == IMPORTS and fate.path in with_deletions:
            fate = fate._replace(record=None)
        return records.accepted(fate, sources, fate.path in pending_paths)

    if all(side.state != "deleted" for side in watch.sides):
        builder = builders[watch.files]
        for at, side in enumerate(watch.sides):
            twinless, own = set(watch.pair.alone[at]), {fate.member for fate in side.fates.values()}
            of_other_pairs = (one for one in side.members if one not in own and (side.path, one.symbol) in known)
            builder.unlinkable[at].update(member.symbol for member in of_other_pairs)
            for fate in side.fates.values():
                if fate.path == side.path and fate.record and (record := next_record(fate)):
                    builder.records[at].setdefault(record.symbol, record)
                    if (fate.record in twinless and record[:2] == fate.record[:2]) or fate in pending:
                        builder.unlinkable[at].add(record.symbol)
    for java, python in watch.links:
        if (one := next_record(java)) and (other := next_record(python)):
            builders[Files(java.path, python.path)].link(one, other)


def _kept_pairs(kept: Iterable[Watch], builders: _Builders) -> list[Pair]:
    """The pairs that stay as they are, but for two things.

    They take the new name of a file that a built pair has too, since they could no longer find it by its members. And
    they take in the twins that moved into their files, whose builder is then removed.
    """
    rebuilt_paths, pairs = {path for files in builders for path in files}, {}
    for watch in kept:
        names = zip(watch.files, watch.pair.files, strict=True)
        pair = watch.pair._replace(files=Files(*(new if new in rebuilt_paths else old for new, old in names)))
        if builder := builders.pop(pair.files, None):
            builder.include(pair)
            pair = builder.build(pair.files)
        pairs[pair.files] = pair
    return list(pairs.values())


def _add_new_members(
    builders: Mapping[Files, _PairBuilder], kept: Sequence[Watch], unrecorded: Collection[_Key], sources: Sources
) -> None:
    """Record the members that have no record yet, and find twins for them."""
    paths = [path for files in builders for path in files]
    sources.project.prepare(paths, MEMBERS, PROFILES)
    members = sources.members(paths)
    matches = {
        watch.files: [
            Match((java.member, python.member), 1) for java, python in watch.links if java.member and python.member
        ]
        for watch in kept
    }
    for files, builder in builders.items():
        for own, path in zip(builder.records, files, strict=True):
            present = [one for one in members.get(path, ()) if (path, one.symbol) not in unrecorded]
            has_hidden_members = not own.keys() <= {member.symbol for member in present}
            for member in present:
                if member.kind != "error" or has_hidden_members or HIDES_CODE in member.code:
                    own.setdefault(member.symbol, sources.record(path, member))
        matches[files] = sources.aligned(files, builder.links, by_names=True, left_out=unrecorded)
    for files, found in without_rivals(matches).items():
        if files in builders:
            builders[files].link_matches(found, {member.symbol for member in members.get(files[0], ())})


def _linked_members(pair: Pair) -> Iterable[_Key]:
    return ((path, record.symbol) for link in pair.links for path, record in zip(pair.files, link, strict=True))


def _without(pair: Pair, linked: Collection[_Key]) -> Pair:
    """Where a file is in several pairs, a member with a twin in one of them is not listed as twinless in the others."""
    java, python = (
        tuple(record for record in twinless if (path, record.symbol) not in linked)
        for path, twinless in zip(pair.files, pair.alone, strict=True)
    )
    return pair._replace(alone=(java, python))


def _with_orphans(pairs: list[Pair], former: Iterable[Watch], held: Iterable[Fate], sources: Sources) -> list[Pair]:
    """When a pair ends, its files' other pairs take over the members that only it knew, or they would seem new."""
    known = {(path, one.symbol) for pair in pairs for at, path in enumerate(pair.files) for one in pair.records(at)}
    known.update((fate.path, fate.member.symbol) for fate in held if fate.member)
    pair_of = {path: number for number, pair in enumerate(pairs) for path in pair.files}
    for at, side in ((at, side) for watch in former for at, side in enumerate(watch.sides)):
        for fate in side.fates.values():
            if fate.member and fate.path in pair_of and (fate.path, fate.member.symbol) not in known:
                known.add((fate.path, fate.member.symbol))
                heir = pairs[pair_of[fate.path]]
                twinless = [*heir.alone]
                twinless[at] += (sources.record(fate.path, fate.member),)
                pairs[pair_of[fate.path]] = heir._replace(alone=(twinless[0], twinless[1]))
    return pairs
