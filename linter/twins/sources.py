"""A project's files, as the rules about twins ask for them. Nothing is parsed or imported before it is needed."""

import json
import os
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from clonelint.models.source import Language
from clonelint.models.twins import Files, Match, Member, Profile, Value
from clonelint.project import Project
from clonelint.reading import UnreadableError, language_of

if TYPE_CHECKING:
    from clonelint.parsing import Syntax


class ProjectSources:
    def __init__(self, project: Project) -> None:
        self._project = project
        self._members: dict[str, list[Member]] = {}
        self._profiles: dict[str, list[Profile]] = {}
        self._texts: dict[str, str] = {}

    def exists(self, path: str) -> bool:
        return os.path.lexists(f"{self._project.root}/{path}")

    def members(self, paths: Iterable[str]) -> dict[str, Sequence[Member]]:
        paths = list(paths)
        stored = self._project.derived("members", [p for p in paths if p not in self._members], _packed_members)
        self._members.update((path, list(map(Member._make, json.loads(rows)))) for path, rows in stored.items())
        return {path: self._members[path] for path in paths if path in self._members}

    def profiles(self, paths: Iterable[str]) -> dict[str, Sequence[Profile]]:
        paths = list(paths)
        stored = self._project.derived("profiles", [p for p in paths if p not in self._profiles], _packed_profiles)
        for path, rows in stored.items():
            self._profiles[path] = [
                Profile(Member(*member), tuple(map(Value._make, values)), *rest)
                for member, values, *rest in json.loads(rows)
            ]
        return {path: self._profiles[path] for path in paths if path in self._profiles}

    def mentioning(self, language: Language, names: Collection[str], fewest: int) -> list[str]:
        paths = (path for path in self._project.files if language_of(path) == language)
        return [path for path in paths if sum(map(self._text(path).__contains__, names)) >= fewest]

    def aligned(self, files: Files, known: Iterable[tuple[str, str]], by_names: bool) -> Sequence[Match]:
        from clonelint.rules.alignment import align

        profiles = self.profiles(files)
        return align(profiles.get(files.java, ()), profiles.get(files.python, ()), known, by_names)

    def _text(self, path: str) -> str:
        if path not in self._texts:
            self._texts[path] = ""
            with suppress(UnreadableError):
                self._texts[path] = self._project.text(path)
        return self._texts[path]


def _packed_members(syntax: "Syntax") -> bytes:
    from clonelint.twins.members import members

    return json.dumps(list(members(syntax))).encode()


def _packed_profiles(syntax: "Syntax") -> bytes:
    from clonelint.twins.profiles import profiles

    return json.dumps(profiles(syntax)).encode()
