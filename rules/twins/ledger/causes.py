"""The commits that made a change, found by walking back to the code that was accepted."""

from clonelint.rules.finding import Commit
from clonelint.rules.rule import Project
from clonelint.rules.twins.drift.change import Change
from clonelint.rules.twins.drift.fates import Fate
from clonelint.rules.twins.sources import MEMBERS

_MOST_EDITS = 5  # of one change; a deleted file has one for each member


def commits_behind(change: Change, project: Project) -> tuple[Commit, ...]:
    """The oldest first. There are none where git's history doesn't reach that far, as in a shallow clone."""
    found = {commit: None for fate in change.edits[:_MOST_EDITS] for commit in reversed(_commits(fate, project))}
    return tuple(sorted(found, key=lambda commit: commit.date))


def _commits(fate: Fate, project: Project) -> list[Commit]:
    symbols = {named.symbol for named in (fate.member, fate.record) if named}
    accepted = fate.record.fingerprint if fate.record else None
    found: list[Commit] = []
    newer: tuple[Commit, str | None] | None = None
    for commit, members in project.history(MEMBERS, fate.path) if symbols else ():
        code = next((one.record.fingerprint for one in dict(members or ()) if one.symbol in symbols), None)
        if newer and newer[1] != code:
            found.append(newer[0])
        if code == accepted:
            return found
        newer = commit, code
    return []
