"""A project's files, as the rules about twins ask for them. Nothing is parsed or imported before it is needed."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from clonelint.models.analysis import Analysis, Codec, Source, as_json
from clonelint.models.folders import SHIPPED_TWIN_MODEL
from clonelint.models.sides import Files
from clonelint.models.syntax.outline import LanguageName
from clonelint.models.twins import stored
from clonelint.models.twins.members import BY_TOKENS, Match, Member, Profile, Record, Value
from clonelint.rules.rule import Project
from clonelint.rules.twins.accepted import Accepted, AcceptedText, Tracked

if TYPE_CHECKING:
    from clonelint.models.code.nodes import Form

Forms = Mapping[str, "Form"]  # by symbol
Words = Mapping[Member, str]  # a file's members and frames, each with the word that a baseline stores its source in


def _words(source: Source) -> Sequence[tuple[Member, str]]:
    return [(member, stored.with_source(*quote)) for member, quote in source.quotes.items()]


def _forms(source: Source) -> Forms:
    return source.forms


def _stored_forms(forms: Forms) -> bytes:
    from clonelint.models.code.storage import encode

    return encode(forms)


def _profiles(source: Source) -> Sequence[Profile]:
    from clonelint.models.twins.profiles import profiles

    return profiles(source)


def _revived_members(rows: Any) -> Sequence[tuple[Member, str]]:
    return [(Member._make(member), word) for member, word in rows]


def _revived_forms(stored: bytes) -> Forms:
    from clonelint.models.code.storage import StoredForms

    return StoredForms(stored)


def _revived_profiles(rows: Any) -> Sequence[Profile]:
    return [Profile(Member(*member), tuple(map(Value._make, values)), *rest) for member, values, *rest in rows]


# A watched file stays watched, whatever its header comes to say.
MEMBERS = Analysis("members", _words, as_json(_revived_members), of_generated=True)
FORMS = Analysis("forms", _forms, Codec(_stored_forms, _revived_forms), of_generated=True)
PROFILES = Analysis("profiles", _profiles, as_json(_revived_profiles), of_generated=True)


class Sources:
    def __init__(self, project: Project) -> None:
        self.project, self.exists = project, project.exists
        self._members: dict[str, Words] = {}
        self._forms: dict[str, Forms] = {}
        self._words: dict[str, frozenset[str]] = {}
        self.accepted = Accepted(project, MEMBERS)

    def members(self, paths: Iterable[str]) -> dict[str, Words]:
        """Files that can't be read are left out."""
        paths = list(paths)
        new = self.project.results(MEMBERS, [path for path in paths if path not in self._members])
        self._members.update({path: dict(rows) for path, rows in new.items()})
        return {path: self._members[path] for path in paths if path in self._members}

    def record(self, path: str, member: Member) -> Record:
        """What a baseline keeps of it. Of an upstream's member, that is no code."""
        word = self._members[path][member]
        if self.project.is_upstream(path):
            word = stored.without_source(stored.digest_in(word), self.project.revision(path))
        return member.record._replace(word=word)

    def digest(self, path: str, member: Member) -> str:
        return stored.digest_in(self._members[path][member])

    def is_altered(self, record: Record, path: str, member: Member) -> bool:
        """Whether a member that has the recorded fingerprint has another source, comments and layout aside."""
        if record.form:  # version 2 stored no digest
            from clonelint.models.code.packed import has_other_declaration
            from clonelint.rules.index import DECLARATIONS

            project, form = self.project, self.forms_of(path).get(member.symbol)
            imports = (one for found in project.results(DECLARATIONS, [path]).values() for one in found.imports)
            imported = {one.alias: f"{one.source}.{one.name}".strip(".") for one in imports if not one.level}
            is_typed = project.library(project.language_of(path)).enforces_types
            return has_other_declaration(record.form, form, is_typed, imported)
        return record.digest not in ("", self.digest(path, member)) and not record.fingerprint.startswith(BY_TOKENS)

    def accepted_text(self, path: str, fates: Iterable[Tracked]) -> AcceptedText:
        """A watched file as it was accepted. `path` is the recorded one, and `fates` are those of its records."""
        return self.accepted.text(path, fates)

    def forms_of(self, path: str) -> Forms:
        if path not in self._forms:
            self.prepare([path])
        return self._forms[path]

    def prepare(self, paths: Collection[str]) -> None:
        """Have the forms of these files at hand."""
        found = self.project.results(FORMS, paths)
        self._forms.update({path: found.get(path, {}) for path in paths})

    def forms_in(self, path: str, text: str) -> Forms:
        return self.project.result_for_text(FORMS, path, text) or {}

    def profiles(self, paths: Iterable[str]) -> dict[str, Sequence[Profile]]:
        """Of the members, and of the fields without a value, which a `static` block may fill."""
        self.project.prepare(paths := list(paths), PROFILES, MEMBERS)
        members = self.members(paths)
        return {
            path: [*own, *(Profile(member, (), {}) for member in members[path] if member.kind == "slot")]
            for path, own in self.project.results(PROFILES, paths).items()
        }

    def text(self, path: str) -> str:
        return self.project.once(self.project.text, path)

    def mentioning(self, language: LanguageName, names: Collection[str]) -> list[str]:
        """The files whose text holds any of the names."""
        project = self.project
        paths = [path for path in project.files if project.language_of(path) == language] if names else []
        if len(names) < 20:
            paths = [path for path in paths if any(map(self.text(path).__contains__, names))]
        for path in paths:
            if path not in self._words:
                self._words[path] = frozenset(re.findall(r"[\w$]+", self.text(path)))
        wanted = names if isinstance(names, set) else set(names)
        return [path for path in paths if not self._words[path].isdisjoint(wanted)]

    def aligned(
        self, files: Files, known: Iterable[tuple[str, str]], by_names: bool, left_out: Collection[tuple[str, str]] = ()
    ) -> list[Match]:
        """The twins in two files, given the symbols of some. `left_out` are paths and symbols. It is cached."""
        known, members = list(known), self.members(files)
        java, python = (
            {
                one.symbol: one
                for one in members.get(path, ())
                if one.kind != "error" and (path, one.symbol) not in left_out
            }
            for path in files
        )

        def compute() -> list[tuple[str, str, float]]:
            from clonelint.rules.twins.pairing.alignment import align

            profiles = self.profiles(files)
            ours, theirs = (
                [one for one in profiles.get(path, ()) if one.member.symbol in wanted]
                for path, wanted in zip(files, (java, python), strict=True)
            )
            return [(one.symbol, other.symbol, odds) for (one, other), odds in align(ours, theirs, known, by_names)]

        given = [self.project.stamp(SHIPPED_TWIN_MODEL), known, list(java), list(python)]
        found = self.project.remembered(f"alignment {files!a} {by_names}", files, given, compute, as_json(list))
        return [Match((java[one], python[other]), confidence) for one, other, confidence in found]
