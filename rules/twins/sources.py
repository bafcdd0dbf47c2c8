"""A project's files, as the rules about twins ask for them. Nothing is parsed or imported before it is needed."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any

from clonelint.models.analysis import Analysis, Source, as_json
from clonelint.models.sides import Files
from clonelint.models.syntax.outline import LanguageName
from clonelint.models.twins import form
from clonelint.models.twins.members import Match, Member, Profile, Record, Value
from clonelint.rules.rule import Project

Packed = Mapping[Member, str]  # a file's members, each with its packed form if it has one


def _packed(source: Source) -> Sequence[tuple[Member, str]]:
    return [(member, form.pack(term) if term else "") for member, term in source.forms.items()]


def _forms(source: Source) -> Mapping[str, form.Term]:
    return {member.symbol: term for member, term in source.forms.items() if term}


def _profiles(source: Source) -> Sequence[Profile]:
    from clonelint.models.twins.profiles import profiles

    return profiles(source)


def _revived_members(rows: Any) -> Sequence[tuple[Member, str]]:
    return [(Member._make(member), packed) for member, packed in rows]


def _revived_forms(rows: Any) -> Mapping[str, form.Term]:
    return {symbol: form.revived(row) for symbol, row in rows.items()}


def _revived_profiles(rows: Any) -> Sequence[Profile]:
    return [Profile(Member(*member), tuple(map(Value._make, values)), *rest) for member, values, *rest in rows]


# A watched file stays watched, whatever its header comes to say.
MEMBERS = Analysis("members", _packed, as_json(_revived_members), of_generated=True)
FORMS = Analysis("forms", _forms, as_json(_revived_forms), of_generated=True)
PROFILES = Analysis("profiles", _profiles, as_json(_revived_profiles), of_generated=True)


class Sources:
    def __init__(self, project: Project) -> None:
        self._project, self.exists = project, project.exists
        self._members: dict[str, Packed] = {}
        self._words: dict[str, frozenset[str]] = {}

    def members(self, paths: Iterable[str]) -> dict[str, Packed]:
        """Files that can't be read are left out."""
        paths = list(paths)
        new = self._project.results(MEMBERS, [path for path in paths if path not in self._members])
        self._members.update({path: dict(rows) for path, rows in new.items()})
        return {path: self._members[path] for path in paths if path in self._members}

    def record(self, path: str, member: Member) -> Record:
        """What a baseline keeps of it."""
        return member.record._replace(form=self._members[path][member])

    def forms(self, paths: Iterable[str]) -> dict[str, Mapping[str, form.Term]]:
        """By symbol. Unlike packed ones, these know their places in the text."""
        return self._project.results(FORMS, paths)

    def profiles(self, paths: Iterable[str]) -> dict[str, Sequence[Profile]]:
        return self._project.results(PROFILES, paths)

    def text(self, path: str) -> str:
        return self._project.once(self._project.text, path)

    def mentioning(self, language: LanguageName, names: Collection[str]) -> list[str]:
        """The files whose text holds any of the names."""
        project = self._project
        paths = [path for path in project.files if project.language_of(path) == language] if names else []
        if len(names) < 20:
            paths = [path for path in paths if any(map(self.text(path).__contains__, names))]
        for path in paths:
            if path not in self._words:
                self._words[path] = frozenset(re.findall(r"[\w$]+", self.text(path)))
        wanted = names if isinstance(names, set) else set(names)
        return [path for path in paths if not self._words[path].isdisjoint(wanted)]

    def aligned(self, files: Files, known: Iterable[tuple[str, str]], by_names: bool) -> Sequence[Match]:
        """The twins in two files, given the symbols of some."""
        from clonelint.rules.twins.alignment import align

        profiles = self.profiles(files)
        return align(profiles.get(files[0], ()), profiles.get(files[1], ()), known, by_names)
