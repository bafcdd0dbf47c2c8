"""The baseline's pairs as they are now. A run works this out once, for all who ask."""

from functools import cached_property

from clonelint.rules.rule import Project
from clonelint.rules.twins.changes import Change, changes
from clonelint.rules.twins.sources import Sources
from clonelint.rules.twins.tracking import follow


class Watching:
    def __init__(self, project: Project) -> None:
        self._project, self.sources = project, Sources(project)
        self.watches = follow(project.baseline.pairs, self.sources)

    @cached_property
    def changes(self) -> list[Change]:
        return changes(self.watches, self.sources)

    def reported(self) -> list[Change]:
        return [change for change in self.changes if not any(map(self._project.is_excluded, change.files))]


def watching(project: Project) -> Watching:
    return project.once(Watching, project)
