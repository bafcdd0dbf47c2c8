"""How twins differ as they stand, whatever was accepted."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from clonelint.models.sides import SIDES, Files
from clonelint.models.twins.members import Match, Member, Record
from clonelint.rules.rule import Project
from clonelint.rules.twins.differ.marks import Marked, Page, marked
from clonelint.rules.twins.differ.suspicion import Contrast, contrast
from clonelint.rules.twins.flows.idioms import key
from clonelint.rules.twins.flows.versions import Version, forwarding, signatures_of, words_of
from clonelint.rules.twins.sources import Sources
from clonelint.rules.twins.watching import watching


class Twins(NamedTuple):
    """Each field with two parts holds them in the order of `SIDES`."""

    paths: Files
    members: tuple[Member, Member]
    confidence: float  # that they are twins
    differences: Sequence[Marked] = ()  # the weightiest first
    suspicion: float = 0  # that they behave differently, from 0 to 1
    is_compared: bool = True  # if not, one doesn't parse or is past the differ's limits


def twins_at(project: Project, path: str, line: int, unwatched: Iterable[Files] = ()) -> list[Twins]:
    """The twins of the innermost member on that line, in the watched pairs and these, each with how the two differ."""
    state, side = watching(project), SIDES.index(project.language_of(path))
    links: dict[Files, list[Match]] = defaultdict(list)
    for one, other in (link for watch in state.watches for link in watch.links):
        if one.member and other.member and (one, other)[side].path == path:
            links[Files(one.path, other.path)].append(Match((one.member, other.member), 1))
    links.update((files, list(state.sources.aligned(files, (), by_names=True))) for files in unwatched)
    around = [match.members[side] for matches in links.values() for match in matches]
    around = [member for member in around if member.first_line <= line <= member.last_line]
    member = max(around, key=lambda member: member.first_line, default=None)
    return [one for one in contrasted(links, state.sources, {member}) if one.members[side] == member]


def contrasted(
    matches: Mapping[Files, Sequence[Match]], sources: Sources, only: Collection[Member | None] | None = None
) -> Iterator[Twins]:
    """Of a function with several overloads for twins, the one that is most like it has the differences."""
    twinned = defaultdict(set)
    for files, found in matches.items():
        for path, member in (end for match in found for end in zip(files, match.members, strict=True)):
            twinned[path].add(member.symbol)
    forms, members = sources.forms(twinned), sources.members(twinned)
    words = {path: words_of(members[path]) for path in twinned}
    signatures = [
        signatures_of(
            one for path in sorted({files[at] for files in matches} & forms.keys()) for one in forms[path].items()
        )
        for at in (0, 1)
    ]

    def version(files: Files, side: int) -> Version:
        """A helper stays a call if the other side has its name too, from a base class or another file."""
        path, partner = files[side], files[1 - side]

        def has_twin(symbol: str) -> bool:
            return symbol in twinned[path] or key(Record(symbol, "").name) in words[partner]

        return Version(forms[path], forms[path].get, has_twin, words[path], signatures=signatures[side])

    for files, found in (one for one in matches.items() if one[1]):
        overloads = defaultdict(list)
        for match in found:
            overloads[match.members[1]].append(match)
        versions, pages = [version(files, side) for side in (0, 1)], [Page(sources.text(path)) for path in files]
        for group in overloads.values():
            if only is None or any(member in only for match in group for member in match.members):
                closest, its = _closest(group, versions)
                yield from (Twins(files, *match, is_compared=False) for match in group if match is not closest)
                differences = [marked(one, pages) for one in its.differences]
                yield Twins(files, closest.members, closest.confidence, differences, its.suspicion, its.is_compared)


def _closest(overloads: Sequence[Match], versions: Sequence[Version]) -> tuple[Match, Contrast]:
    def is_forwarding(member: Member) -> bool:
        return bool(forwarding(member.record, versions[0].form(member.symbol)))

    working = [match for match in overloads if not is_forwarding(match.members[0])] or overloads[:1]
    found = [(match, contrast(versions, [member.symbol for member in match.members])) for match in working]
    return max(found, key=lambda one: one[1].agreement)
