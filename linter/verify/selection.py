"""Which twins to run: the watched ones, or those that some edited lines can affect."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence

from clonelint.compare.comparison import Comparison, compare
from clonelint.languages import language_of
from clonelint.models.errors import ClonelintError
from clonelint.models.twins.members import Member
from clonelint.rules.twins.ledger.watching import watching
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


class Users:
    """Which code mentions which, in the twins' files and some others."""

    def __init__(self, session: Session, twins: Collection[Twin], others: Iterable[str]) -> None:
        run, self._twins = Run(session), twins
        sources: dict[_Place, str] = {}
        paths = sorted({*others, *(path for twin in twins for path in twin.files)})
        for path, members in watching(run).sources.members(paths).items():
            lines = run.text(path).split("\n")
            own = (
                one
                for one in members
                if one.kind not in ("class", "error") and (one.kind != "imports" or _imports(lines, one))
            )
            sources.update(((path, one), "\n".join(lines[one.first_line - 1 : one.last_line])) for one in own)
        self._places = list(sources)
        self._run_directly = {
            place
            for twin in twins
            if twin.members[0].is_function and not _is_private(sources.get((twin.files[0], twin.members[0]), ""))
            for place in zip(*twin, strict=True)
        }
        self._users: dict[tuple[str, str], list[_Place]] = defaultdict(list)  # by a language and a name
        for place, text in sources.items():
            for name in set(re.findall(r"\w+", text)) if place[1].kind != "imports" else ():
                self._users[language_of(place[0]), name].append(place)

    def affected(self, edited: Mapping[str, Collection[int]]) -> list[Twin]:
        """The twins that hold an edited line, and those that use an edited helper or constant, directly or not."""
        touched = [place for place in self._places if _is_edited(place[1], edited.get(place[0], ()))]
        whole_files = {path for path, member in touched if member.kind in ("imports", "body")}
        reached = {*touched, *(place for place in self._places if place[0] in whole_files)}
        for path, member in touched:
            if (path, member) not in self._run_directly:
                touched += (new := [one for one in self._users[language_of(path), member.name] if one not in reached])
                reached.update(new)
        return [twin for twin in self._twins if not reached.isdisjoint(zip(*twin, strict=True))]


def _imports(lines: Sequence[str], imports: Member) -> bool:
    """A file without imports has that member too."""
    return any("import" in line for line in lines[imports.first_line - 1 : imports.last_line])


def _is_edited(member: Member, lines: Collection[int]) -> bool:
    return any(line in lines for line in range(member.first_line, member.last_line + 1))


def _is_private(java: str) -> bool:
    return bool(re.search(r"\bprivate\b", java.partition("{")[0]))
