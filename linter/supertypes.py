"""The part of the name rule that depends on other files: names that a supertype imposes."""

from clonelint import analysis
from clonelint.project import Project
from clonelint.reading import language_of
from clonelint.rules.hierarchy import Hierarchy


class Supertypes:
    """The rest of the project is looked at only for a class that has bases."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self._hierarchies: dict[str, Hierarchy] = {}

    def impose(self, path: str, owner: str, name: str) -> bool:
        if not owner:
            return False
        (own,) = self._project.derive_all([analysis.classes([path])])
        if not any(one.bases for one in analysis.read_classes(own.get(path, b"[]")) if one.name == owner):
            return False
        if (language := language_of(path)) not in self._hierarchies:
            kin = (other for other in self._project.files if language_of(other) == language)
            (stored,) = self._project.derive_all([analysis.classes(kin)])
            self._hierarchies[language] = Hierarchy({p: analysis.read_classes(found) for p, found in stored.items()})
        return self._hierarchies[language].imposes(path, owner, name)
