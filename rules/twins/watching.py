"""The baseline's pairs as they are now. A run works this out once, for all who ask."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property

from clonelint.models.twins.members import ERROR, HIDES_CODE, UNKNOWN
from clonelint.rules.finding import Finding, Location, Remark
from clonelint.rules.rule import Project
from clonelint.rules.twins import twin_drift, wording
from clonelint.rules.twins.changes import Change, changes
from clonelint.rules.twins.sources import Sources
from clonelint.rules.twins.tracking import Side, Watch, follow


class Watching:
    def __init__(self, project: Project) -> None:
        self._project, self.sources = project, Sources(project)
        self.watches = follow(project.baseline, self.sources)

    @cached_property
    def changes(self) -> list[Change]:
        if not (found := list(changes(self.watches, self.sources))):
            return []
        from clonelint.rules.twins.judging.verdicts import judged

        return judged(found, self.watches, self.sources, is_strict=self._project.settings.drift == "any")

    def reported(self, code: str, is_one_sided: bool) -> Iterator[Finding | Remark]:
        """All that a rule about drift has to say."""
        project = self._project
        yield from self.unchecked()
        own = [change for change in self.changes if not any(map(project.is_excluded, change.files))]
        yield from (wording.unreviewed(change, project.shown) for change in own if change.outcome == "unreviewed")
        causes: dict[object, list[Change]] = defaultdict(list)
        for change in (one for one in own if one.outcome == "drift" and one.is_one_sided == is_one_sided):
            is_alone = not change.causes or project.is_silenced(wording.finding(code, [change], project.shown))
            causes[id(change) if is_alone else (change.files, change.causes)].append(change)
        yield from (wording.finding(code, same, project.shown) for same in causes.values())

    def unchecked(self) -> Iterator[Remark]:
        """Whatever the baseline watches, and this run can't vouch for."""
        project, shown = self._project, self._project.shown
        told = {(change.files, change.unparsed[0].path) for change in self.changes if change.unparsed}
        for watch in self.watches:
            files = " and ".join(map(shown, watch.files))
            if all(side.state == "deleted" for side in watch.sides):
                ending = f"; to end the pair, run: {wording.command(twin_drift.RULE.code, watch.files, shown)}"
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
