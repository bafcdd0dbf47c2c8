"""A session as the rules see it."""

import os
import re
import shlex
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from copy import copy
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from clonelint.languages import LANGUAGES, language_of
from clonelint.models.analysis import Analysis, Codec, Excerpt, Need
from clonelint.models.sides import Files
from clonelint.models.twins.stored import Revision
from clonelint.project.reading import UnreadableError, encode
from clonelint.project.upstreams import name_of
from clonelint.rules.baseline import Baseline
from clonelint.rules.finding import Commit, Finding, Location
from clonelint.rules.rule import Project
from clonelint.session import Session
from clonelint.settings.values import Settings
from clonelint.silencing import Silencer

if TYPE_CHECKING:
    from clonelint.models.code.library import Library

T = TypeVar("T")

_OPTION = re.compile(r"--[a-z-]+")  # any other word that starts with a dash is a path


class Run:
    """It meets `Project`, and holds for as long as nothing in the session changes."""

    language_of = staticmethod(language_of)
    explains = is_focused = False

    def __init__(
        self,
        session: Session,
        named: frozenset[str] | None = None,
        baseline: bool = True,
        silencer: Silencer | None = None,
    ) -> None:
        self.session, self.named = session, session.named if named is None else named
        self.files: Sequence[str] = session.modules
        self.is_whole, self.settings, self.cores = session.is_whole, session.settings, session.jobs
        self.baseline = session.baseline if baseline else Baseline()
        self.silencer = silencer or Silencer(session)
        self.checked: dict[str, frozenset[str]] = {}  # by code: the files on which a rule has shown all it would find
        self._known: dict[Hashable, Any] = {}

    def selecting(self, code: str) -> "Run":
        """Named are only the files whose settings select that rule."""
        scopes = self.session.scopes
        if all(code in scope.codes for scope in scopes.known()):
            return self
        narrower = copy(self)
        narrower.named = frozenset(path for path in self.named if code in scopes.of(path).codes)
        return narrower

    @property
    def reachable(self) -> Sequence[str]:
        return self.session.reachable

    def settings_of(self, path: str) -> Settings:
        return self.session.scopes.of(path).settings

    def islands(self) -> list[list[str]]:
        return [paths for paths in self.session.islands.values() if not self.named.isdisjoint(paths)]

    def library(self, language: str) -> "Library":
        return LANGUAGES[language].library

    def exists(self, path: str) -> bool:
        return self.session.exists(path) or self.once(self.session.absence, path) is not None

    def obstacle(self, path: str) -> str | None:
        absence = None if self.session.exists(path) else self.once(self.session.absence, path)
        return absence or self.session.store.refusal(path)

    def is_excluded(self, path: str) -> bool:
        return path not in self.session.named and self.session.scopes.excludes(path)

    def is_upstream(self, path: str) -> bool:
        return bool(name_of(path))

    def command(self, *words: str) -> str:
        words = tuple(f"./{word}" if word[:1] == "-" and not _OPTION.fullmatch(word) else word for word in words)
        words = ("clonelint", *words, *(word for flag in self.session.roots.flags for word in ("--upstream", flag)))
        if os.name == "nt":
            return " ".join(word if word == shlex.quote(word) else f'"{word}"' for word in words)
        return shlex.join(words)

    def shown(self, path: str) -> str:
        return self.session.shown(path)

    def text(self, path: str) -> str:
        with suppress(UnreadableError):
            return self.session.text(path)
        return ""

    def results(self, analysis: Analysis[T], paths: Iterable[str]) -> dict[str, T]:
        return self.session.store.results(analysis, paths)

    def prepare(self, paths: Sequence[str], *analyses: Analysis[Any]) -> None:
        self.session.store.prepare(Need(analysis, paths) for analysis in analyses)

    def expect_excerpts(self, analysis: Analysis[T]) -> None:
        self.session.store.expect_excerpts(analysis)

    def excerpts(self, analysis: Analysis[T], part: Callable[[T], bytes], paths: Iterable[str]) -> dict[str, Excerpt]:
        return self.session.store.excerpts(analysis, part, list(paths))

    def remembered(
        self, name: str, paths: Sequence[str], given: object, compute: Callable[[], T], codec: Codec[T]
    ) -> T:
        return self.session.store.remembered(name, paths, given, compute, codec)

    def stamp(self, model: Path | str) -> str:
        return self.once(self.session.store.stamp, model)

    def history(self, analysis: Analysis[T], path: str) -> Iterator[tuple[Commit, T | None]]:
        from clonelint.project.history import versions

        for commit, content in versions(Path(self.session.roots.absolute(path))):
            yield commit, None if content is None else self.session.store.of_version(analysis, path, content)

    def result_for_text(self, analysis: Analysis[T], path: str, text: str) -> T | None:
        return self.session.store.of_version(analysis, path, encode(text))

    def assembled(self, path: str, sources: Mapping[str, str]) -> str:
        from clonelint.languages.assembling import assembled

        return assembled(sources, LANGUAGES[language_of(path)])

    def result_at(self, analysis: Analysis[T], path: str, revision: Revision) -> T | None:
        from clonelint.project.history import content_at

        content = content_at(Path(self.session.roots.absolute(path)), revision.commit)
        return None if content is None else self.session.store.of_version(analysis, path, content)

    def revision(self, path: str) -> Revision | None:
        from clonelint.project.history import head

        upstream = self.session.roots.upstreams.get(name_of(path))
        return self.once(head, upstream.top) if upstream else None

    def is_behind(self, path: str, revision: Revision) -> bool:
        from clonelint.project.history import is_behind

        upstream, now = self.session.roots.upstreams.get(name_of(path)), self.revision(path)
        return bool(upstream and now and now != revision and self.once(is_behind, upstream.top, now, revision))

    def once(self, compute: Callable[..., T], *arguments: object) -> T:
        if (key := (compute, arguments)) not in self._known:
            self._known[key] = compute(*arguments)
        known: T = self._known[key]
        return known

    def is_silenced(self, finding: Finding) -> bool:
        return not self.silencer.remaining([finding])

    def settled_pairs(self) -> set[Files]:
        return self.once(_settled_pairs, self)

    def unreadable(self) -> dict[str, str]:
        causes = self.session.store.unreadable
        return {**self.session.unlisted, **{path: cause for path, cause in causes.items() if path in self.named}}

    def idle_suppressions(self) -> Iterator[tuple[Location, str]]:
        return self.silencer.idle(self.named, self.conclusive_on)

    def conclusive_on(self, path: str) -> set[str]:
        return {code for code, paths in self.checked.items() if path in paths}


def _settled_pairs(project: Project) -> set[Files]:
    if not project.baseline.pairs:
        return set(project.baseline.dismissed)
    from clonelint.rules.twins.drift.tracking import watched
    from clonelint.rules.twins.ledger.watching import watching

    return {*project.baseline.dismissed, *watched(watching(project).watches)}
