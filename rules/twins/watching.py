"""The baseline's pairs as they are now. A run works this out once, for all who ask."""

from collections.abc import Iterator
from functools import cached_property

from clonelint.models.twins.members import ERROR, HIDES_CODE, UNKNOWN
from clonelint.rules.finding import Location, Remark
from clonelint.rules.rule import Project
from clonelint.rules.twins import twin_drift
from clonelint.rules.twins.changes import Change, changes
from clonelint.rules.twins.sources import Sources
from clonelint.rules.twins.tracking import Side, Watch, follow
from clonelint.rules.twins.wording import command


class Watching:
    def __init__(self, project: Project) -> None:
        self._project, self.sources = project, Sources(project)
        self.watches = follow(project.baseline.pairs, self.sources)

    @cached_property
    def changes(self) -> list[Change]:
        return changes(self.watches, self.sources)

    def reported(self) -> list[Change]:
        return [change for change in self.changes if not any(map(self._project.is_excluded, change.files))]

    def unchecked(self) -> Iterator[Remark]:
        """Whatever the baseline watches, and this run can't vouch for."""
        project, shown = self._project, self._project.shown
        told = {(change.files, change.unparsed[0].path) for change in self.changes if change.unparsed}
        for watch in self.watches:
            files = " and ".join(map(shown, watch.files))
            if all(side.state == "deleted" for side in watch.sides):
                ending = f"; to end the pair, run: {command(twin_drift.RULE.code, watch.files, shown)}"
                yield Remark("unchecked", _places(watch, 0), f"{files} are both gone{ending}")
                continue
            for at, side in enumerate(watch.sides):
                if project.is_excluded(side.path):
                    cause = "it is excluded"
                elif side.state == "unknown":
                    cause = project.obstacle(side.path) or "it can't be read"
                elif (watch.files, side.path) not in told and (what := _unwatched(side)):
                    cause = f"{what} doesn't parse; `clonelint accept` has it watched by its tokens"
                else:
                    continue
                twin = shown(watch.files[1 - at])
                yield Remark("unchecked", _places(watch, at), f"{shown(side.path)}, the twin of {twin}: {cause}")
                break


def _places(watch: Watch, first: int) -> tuple[Location, ...]:
    return Location(watch.files[first], 1), Location(watch.files[1 - first], 1)


def _unwatched(side: Side) -> str:
    """The code that neither parses nor has its tokens on record."""
    names = [f"`{r.title}`" for r, fate in side.fates.items() if fate.state == "unknown" and r.fingerprint == UNKNOWN]
    is_hidden = any(member.kind == "error" and HIDES_CODE in member.code for member in side.members)
    return ", ".join(names) or "some of its code" * (is_hidden and all(one.symbol != ERROR for one in side.fates))


def watching(project: Project) -> Watching:
    return project.once(Watching, project)
