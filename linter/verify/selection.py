"""Which twins to run: the watched ones, or those that some edited lines can affect."""

import re
from collections.abc import Collection, Mapping

from clonelint.compare.comparison import Comparison, compare
from clonelint.models.errors import ClonelintError
from clonelint.models.twins.members import Member
from clonelint.rules.twins.watching import watching
from clonelint.run import Run
from clonelint.session import Session
from clonelint.verify.calls import Twin

_Place = tuple[str, Member]


def watched_comparison(session: Session) -> Comparison:
    """Of the pairs in the baseline that can be checked here."""
    run = Run(session)
    if not session.baseline.pairs:
        raise ClonelintError("no twins are watched: give JAVA and PYTHON, or start watching with `clonelint accept`")
    state = watching(run)
    pairs = {one.files for one in state.watches if state.is_in_view(one.files) and all(map(session.exists, one.files))}
    if not pairs:
        raise ClonelintError("none of the watched pairs can be checked here: see `clonelint status`")
    comparison = compare(session, *(sorted({files[side] for files in pairs}) for side in (0, 1)))
    return comparison._replace(sections=[one for one in comparison.sections if one.paths in pairs or None in one.paths])


def affected(session: Session, twins: Collection[Twin], edited: Mapping[str, Collection[int]]) -> list[Twin]:
    """The twins that hold an edited line, and those that use an edited helper or constant, directly or not."""
    run = Run(session)
    paths = sorted({*edited, *(path for twin in twins for path in twin.files)})
    sources: dict[_Place, str] = {}
    for path, members in watching(run).sources.members(paths).items():
        lines = run.text(path).split("\n")
        sources.update(((path, one), "\n".join(lines[one.first_line - 1 : one.last_line])) for one in members)
    run_directly = {
        place
        for twin in twins
        if twin.members[0].is_function and not _is_private(sources.get((twin.files[0], twin.members[0]), ""))
        for place in zip(*twin, strict=True)
    }
    touched = [place for place in sources if _is_edited(place[1], edited.get(place[0], ()))]
    whole_files = {path for path, member in touched if member.kind in ("imports", "body")}
    touched += [place for place in sources if place[0] in whole_files and place not in touched]

    mentions = {place: set(re.findall(r"\w+", text)) for place, text in sources.items() if place not in touched}
    for path, member in touched:
        if (path, member) not in run_directly:
            users = [one for one, names in mentions.items() if member.name in names and one[0][-3:] == path[-3:]]
            touched += users
            for user in users:
                del mentions[user]
    reached = set(touched)
    return [twin for twin in twins if not reached.isdisjoint(zip(*twin, strict=True))]


def _is_edited(member: Member, lines: Collection[int]) -> bool:
    return any(line in lines for line in range(member.first_line, member.last_line + 1))


def _is_private(java: str) -> bool:
    return bool(re.search(r"\bprivate\b", java.partition("{")[0]))
