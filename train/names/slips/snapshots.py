"""A project at one commit, for the index to look into. A file is read and parsed when a name leads to it."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any, TypeVar

from clonelint.languages import language_of
from clonelint.languages.source import ParsedSource
from clonelint.languages.syntax import parse
from clonelint.models.analysis import Analysis, Batched
from clonelint.rules.index import Index
from clonelint.train.data.corpus import LARGEST_FILE

T = TypeVar("T")


class Snapshot:
    def __init__(self, texts: Mapping[str, str]) -> None:
        """`texts` are by path, and may be read lazily."""
        self.texts = texts
        self._known: dict[Hashable, Any] = {}

    @cached_property
    def reachable(self) -> Sequence[str]:
        return sorted(self.texts)

    @cached_property
    def index(self) -> Index:
        return Index(self)

    def source(self, path: str) -> ParsedSource:
        return ParsedSource(parse(self.texts[path], language_of(path)))

    def results(self, analysis: Analysis[T], paths: Iterable[str]) -> dict[str, T]:
        assert not isinstance(analysis.compute, Batched)
        readable = (path for path in paths if 0 < len(self.texts.get(path, "")) <= LARGEST_FILE)
        return {path: analysis.compute(self.source(path)) for path in readable}

    def once(self, compute: Callable[..., T], *arguments: object) -> T:
        if (key := (compute, arguments)) not in self._known:
            self._known[key] = compute(*arguments)
        known: T = self._known[key]
        return known
