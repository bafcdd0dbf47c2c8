"""The pairs of the next baseline: those that the user accepts are brought up to date, and the rest stay as they are."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence

from clonelint.baseline import records
from clonelint.models.sides import Files
from clonelint.models.twins.members import HIDES_CODE, Match, Pair, Record
from clonelint.rules.twins.alignment import align, without_rivals
from clonelint.rules.twins.changes import Change
from clonelint.rules.twins.sources import Sources
from clonelint.rules.twins.tracking import Fate, Watch, recorded


class _Draft:
    """A pair in the making. Each field holds Java's part first."""

    def __init__(self) -> None:
        self.links: list[tuple[str, str]] = []
        self.records: tuple[dict[str, Record], dict[str, Record]] = ({}, {})
        # Two members that were alone and are unedited stay alone, so that a link which the user removed stays away.
        self.settled: tuple[set[str], set[str]] = (set(), set())

    def link(self, java: Record, python: Record) -> None:
        self.records[0][java.symbol], self.records[1][python.symbol] = java, python
        self.links.append((java.symbol, python.symbol))

    def extend(self, matches: Sequence[Match], present: Collection[str]) -> None:
        """A twin that isn't `present` in Java, because it doesn't parse or its deletion is pending, keeps its place."""
        taken = {java for java, _ in self.links}
        waiting = {python for java, python in self.links if java not in present}
        for java, python in ((match.members[0].symbol, match.members[1].symbol) for match in matches):
            is_settled = java in self.settled[0] and python in self.settled[1]
            if not is_settled and java not in taken and python not in waiting:
                self.links.append((java, python))

    def pair(self, files: Files) -> Pair:
        links = tuple((self.records[0][java], self.records[1][python]) for java, python in dict.fromkeys(self.links))
        java, python = (set(self.records[side].values()) - {link[side] for link in links} for side in (0, 1))
        return Pair(files, links, (tuple(sorted(java)), tuple(sorted(python))))


def next_pairs(
    chosen: Sequence[Watch],
    others: Sequence[Watch],
    dismissed: Sequence[Watch],
    new: Collection[Files],
    pending: Sequence[Change],
    sources: Sources,
) -> list[Pair]:
    """`pending` are the changes that the user did not accept: they must still be reported afterwards."""
    held: dict[Files, set[Fate]] = defaultdict(set)
    for change in pending:
        held[change.files].update(change.edits)
    staying, known = list(others), recorded((*chosen, *others))
    drafts: dict[Files, _Draft] = defaultdict(_Draft, {files: _Draft() for files in new})
    for watch in chosen:
        if any(side.state == "deleted" for side in watch.sides) and held[watch.files]:
            staying.append(watch)
        else:
            _carry_over(watch, held[watch.files], known, drafts, sources)

    # What the baseline knows under its new name can't be what went missing. So the pairs that stay learn the new
    # name of a file that they share with the others, and their functions that moved are left unrecorded.
    rewritten = {path for files in drafts for path in files}
    untouched = {}
    withheld = [fate for fates in held.values() for fate in fates if fate.state == "added"]
    for watch in staying:
        paths = zip(watch.files, watch.pair.files, strict=True)
        pair = watch.pair._replace(files=Files(*(now if now in rewritten else then for now, then in paths)))
        if draft := drafts.pop(pair.files, None):  # functions moved into it
            draft.links[:0] = [(java.symbol, python.symbol) for java, python in pair.links]
            for side in (0, 1):
                draft.records[side].update((record.symbol, record) for record in pair.records(side))
            pair = draft.pair(pair.files)
        untouched[pair.files] = pair
        withheld += [fate for side in watch.sides for fate in side.fates.values() if fate.path != side.path]

    _complete(drafts, staying, {(fate.path, fate.member.symbol) for fate in withheld if fate.member}, sources)
    drafted = [draft.pair(files) for files, draft in drafts.items()]
    # Where a file has several partners, a member with a twin in one pair isn't listed as alone in the others.
    linked = {spot for pair in (*untouched.values(), *drafted) for link in pair.links for spot in _spots(pair, link)}
    pairs = [*untouched.values()]
    for pair in drafted:
        java, python = (
            tuple(record for record in alone if (path, record.symbol) not in linked)
            for path, alone in zip(pair.files, pair.alone, strict=True)
        )
        pairs.append(pair._replace(alone=(java, python)))
    return _with_bequests(pairs, (*chosen, *dismissed), sources)


def _spots(pair: Pair, link: tuple[Record, Record]) -> list[tuple[str, str]]:
    return [(path, record.symbol) for path, record in zip(pair.files, link, strict=True)]


def _with_bequests(pairs: list[Pair], former: Iterable[Watch], sources: Sources) -> list[Pair]:
    """When a pair ends, its files' other pairs take over the members that only it knew, or they would seem new."""
    known = {
        (path, record.symbol) for pair in pairs for at, path in enumerate(pair.files) for record in pair.records(at)
    }
    homes = {path: number for number, pair in enumerate(pairs) for path in pair.files}
    for at, side in ((at, side) for watch in former for at, side in enumerate(watch.sides)):
        for fate in side.fates.values():
            if fate.member and fate.path in homes and (fate.path, fate.member.symbol) not in known:
                known.add((fate.path, fate.member.symbol))
                heir = pairs[homes[fate.path]]
                alone = [*heir.alone]
                alone[at] += (sources.record(fate.path, fate.member),)
                pairs[homes[fate.path]] = heir._replace(alone=(alone[0], alone[1]))
    return pairs


def _carry_over(
    watch: Watch,
    held: Collection[Fate],
    known: Collection[tuple[str, str]],
    drafts: dict[Files, _Draft],
    sources: Sources,
) -> None:
    """Twins that moved to other files make a pair of those files."""
    new_names = {
        fate.path: {old: new for new, old in side.aliases.items()}
        for side in watch.sides
        for fate in side.fates.values()
        if fate in held
    }

    held_paths = {fate.path for fate in held}

    def renewed(fate: Fate) -> Record | None:
        if fate.record and (fate in held or (fate.state == "unknown" and not fate.member)):
            return records.held(fate, new_names.get(fate.path, {}))
        return records.accepted(fate, sources, fate.path in held_paths)

    if all(side.state != "deleted" for side in watch.sides):
        draft = drafts[watch.files]
        for at, side in enumerate(watch.sides):
            alone = set(watch.pair.alone[at])
            ours = {fate.member for fate in side.fates.values()}
            draft.settled[at].update(m.symbol for m in side.members if m not in ours and (side.path, m.symbol) in known)
            for fate in side.fates.values():
                if fate.path == side.path and fate.record and (record := renewed(fate)):
                    draft.records[at].setdefault(record.symbol, record)
                    if (fate.record in alone and record[:2] == fate.record[:2]) or fate in held:
                        draft.settled[at].add(record.symbol)
    for java, python in watch.links:
        if (one := renewed(java)) and (other := renewed(python)):
            drafts[Files(java.path, python.path)].link(one, other)


def _complete(
    drafts: Mapping[Files, _Draft],
    others: Sequence[Watch],
    withheld: Collection[tuple[str, str]],
    sources: Sources,
) -> None:
    """Record the members that are new, and find twins for them."""
    profiles = sources.profiles(path for files in drafts for path in files)
    matches = {
        watch.files: [
            Match((java.member, python.member), 1) for java, python in watch.links if java.member and python.member
        ]
        for watch in others
    }
    for files, draft in drafts.items():
        sides = [[one for one in profiles.get(path, ()) if (path, one.member.symbol) not in withheld] for path in files]
        for own, path in zip(draft.records, files, strict=True):
            members = [one for one in sources.members([path]).get(path, ()) if (path, one.symbol) not in withheld]
            is_hidden = not own.keys() <= {member.symbol for member in members}
            for member in members:
                if member.kind != "error" or is_hidden or HIDES_CODE in member.code:
                    own.setdefault(member.symbol, sources.record(path, member))
        java, python = ([profile for profile in side if profile.member.kind != "error"] for side in sides)
        matches[files] = align(java, python, draft.links)
    for files, found in without_rivals(matches).items():
        if files in drafts:
            drafts[files].extend(found, {profile.member.symbol for profile in profiles.get(files[0], ())})
