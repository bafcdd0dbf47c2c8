"""The twins of the member at a place in a file."""

from collections import defaultdict
from collections.abc import Iterable

from clonelint.models.sides import SIDES, Files
from clonelint.models.twins.members import Match
from clonelint.rules.rule import Project
from clonelint.rules.twins.diff.twins import Twins, compared
from clonelint.rules.twins.ledger.watching import watching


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
    return [one for one in compared(links, state.sources, {member}) if one.members[side] == member]
