"""A project's files, as the rules about twins ask for them. Nothing is parsed or imported before it is needed."""

from collections.abc import Collection, Iterable, Sequence
from typing import Any

from clonelint.models.analysis import Analysis, Codec, Source, as_json
from clonelint.models.sides import Files
from clonelint.models.syntax.outline import LanguageName
from clonelint.models.twins.members import Match, Member, Profile, Value
from clonelint.rules.rule import Project


def _members(source: Source) -> Sequence[Member]:
    return list(source.members)


def _profiles(source: Source) -> Sequence[Profile]:
    from clonelint.models.twins.profiles import profiles

    return profiles(source)


def _revived(rows: Any) -> Sequence[Profile]:
    return [Profile(Member(*member), tuple(map(Value._make, values)), *rest) for member, values, *rest in rows]


# A watched file stays watched, whatever its header comes to say.
_MEMBER_CODEC: Codec[Sequence[Member]] = as_json(lambda rows: [*map(Member._make, rows)])
MEMBERS = Analysis("members", _members, _MEMBER_CODEC, of_generated=True)
PROFILES = Analysis("profiles", _profiles, as_json(_revived), of_generated=True)


class Sources:
    def __init__(self, project: Project) -> None:
        self._project, self.exists = project, project.exists

    def members(self, paths: Iterable[str]) -> dict[str, Sequence[Member]]:
        """Files that can't be read are left out."""
        return self._project.results(MEMBERS, paths)

    def profiles(self, paths: Iterable[str]) -> dict[str, Sequence[Profile]]:
        return self._project.results(PROFILES, paths)

    def mentioning(self, language: LanguageName, names: Collection[str], fewest: int) -> list[str]:
        """The files whose text holds at least so many of the names."""
        project = self._project
        paths = (path for path in project.files if project.language_of(path) == language)
        return [path for path in paths if sum(map(project.once(project.text, path).__contains__, names)) >= fewest]

    def aligned(self, files: Files, known: Iterable[tuple[str, str]], by_names: bool) -> Sequence[Match]:
        """The twins in two files, given the symbols of some."""
        from clonelint.rules.twins.alignment import align

        profiles = self.profiles(files)
        return align(profiles.get(files.java, ()), profiles.get(files.python, ()), known, by_names)
