"""A watched file as it was accepted: from the baseline's sources, or from an upstream's own git objects."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple, Protocol

from clonelint.models.analysis import Analysis
from clonelint.models.twins import stored
from clonelint.models.twins.members import CLASS, IMPORTS, MARK, Member, Record
from clonelint.rules.rule import Project

Rows = Sequence[tuple[Member, str]]  # a file's members, each with its stored word
_Version = Mapping[str, tuple[Member, str]]  # the same, by symbol


class Tracked(Protocol):
    """A record, and the member that it is now."""

    @property
    def is_edited(self) -> bool: ...

    @property
    def path(self) -> str: ...

    @property
    def record(self) -> Record | None: ...

    @property
    def member(self) -> Member | None: ...


class AcceptedText(NamedTuple):
    text: str
    symbols: frozenset[str]  # of the records whose source is in it. Of any other, only the fingerprint is known.


class Accepted:
    def __init__(self, project: Project, members: Analysis[Rows]) -> None:
        self._project, self._members = project, members
        self._now, self._at, self._history = cache(self._version_now), cache(self._version_at), cache(self._versions)

    def text(self, path: str, fates: Iterable[Tracked]) -> AcceptedText:
        """Where two pairs hold different records of one member, the edited one counts."""
        sources: dict[str, str] = {}
        lines: dict[str, int] = {}
        imports: list[str] = []  # those of the upstream's versions that edited members come from
        now = self._now(path)
        for fate in sorted(fates, key=lambda fate: fate.is_edited):
            if not (record := fate.record):
                continue
            if record.name == IMPORTS or (fate.member and not now):  # the file may have been renamed
                now = self._now(fate.path)
            if not (source := record.source) and fate.member and not fate.is_edited:
                source = self._unedited(record, fate.path, fate.member)
            elif not source and self._project.is_upstream(path) and (version := self._find(path, record)):
                source = stored.source_in(version[record.symbol][1])
                imports.append(stored.source_in(version[IMPORTS][1]))
            sources[record.symbol], lines[record.symbol] = source, fate.member.line if fate.member else 0
        # A baseline before version 3 lacks some frames, and then today's are the best guess.
        owners = {Record(symbol, "").owner for symbol in sources}
        frames = {
            symbol: stored.source_in(word)
            for symbol, (member, word) in now.items()
            if not sources.get(symbol) and (symbol == IMPORTS or (member.name == CLASS and member.owner in owners))
        }
        known = _in_order({symbol: source for symbol, source in sources.items() if source}, lines)
        parts = known | {symbol: source for symbol, source in frames.items() if source}
        parts[IMPORTS] = joined_imports([*imports, parts.get(IMPORTS, "")])
        return AcceptedText(self._project.assembled(path, parts), frozenset(known))

    def digest_in_history(self, path: str, record: Record, unlike: str) -> str:
        """For an upstream's record from before version 3: that of the newest version that fits, and isn't `unlike`."""
        digests = (_digest_in(version, record) for version in self._history(path))
        return next((digest for digest in digests if digest not in ("", unlike)), stored.LOST_DIGEST)

    def _unedited(self, record: Record, path: str, member: Member) -> str:
        """Its source of today, under the names that it had."""
        source = stored.source_in(self._now(path)[member.symbol][1])
        return renamed(source, new_names(member.record, record))

    def _find(self, path: str, record: Record) -> _Version | None:
        """The version of an upstream's file that has the recorded code. It may have been committed only later."""

        def versions() -> Iterator[_Version]:
            yield self._at(path, record.revision) if record.revision else {}
            yield from self._history(path) if not record.form else ()

        fitting = (one for one in versions() if (digest := _digest_in(one, record)) and record.digest in ("", digest))
        return next(fitting, None)

    def _version_now(self, path: str) -> _Version:
        is_there = self._project.exists(path)
        return _by_symbol(self._project.results(self._members, [path]).get(path) if is_there else None)

    def _version_at(self, path: str, revision: stored.Revision) -> _Version:
        return _by_symbol(self._project.result_at(self._members, path, revision))

    def _versions(self, path: str) -> list[_Version]:
        return [_by_symbol(rows) for _, rows in self._project.history(self._members, path)]


def new_names(old: Record, new: Record) -> dict[str, str]:
    """Those of a member and of its class, by their old ones."""
    pairs = (old.name, new.name), (old.owner.rpartition(".")[2], new.owner.rpartition(".")[2])
    return {one: other for one, other in pairs if one and other and one != other}


def renamed(source: str, names: Mapping[str, str]) -> str:
    """With other names for some of its own. Strings stay as they are."""
    if not names:
        return source
    return re.sub(rf"""{MARK}\w+|(["'])(?:\\.|(?!\1)[^\\\n])*\1|[\w$]+""", lambda t: names.get(t[0], t[0]), source)


def joined_imports(sources: Iterable[str]) -> str:
    """The sources of several `<imports>` as one. A name is bound as in the first that binds it."""
    bindings: dict[str, str] = {}
    for source in sources:
        for binding in re.split(rf"\n(?={MARK})", source):
            bindings.setdefault(binding.partition("\n")[0], binding)
    return "\n".join(filter(None, bindings.values()))


def _by_symbol(rows: Rows | None) -> _Version:
    return {member.symbol: (member, word) for member, word in rows or ()}


def _digest_in(version: _Version, record: Record) -> str:
    """Empty unless that version has the member with the recorded fingerprint."""
    member, word = version.get(record.symbol, (None, ""))
    return stored.digest_in(word) if member and member.record[:2] == record[:2] else ""


def _in_order(sources: Mapping[str, str], lines: Mapping[str, int]) -> dict[str, str]:
    """As in today's file, but with repeats in the order of their numbers. One that follows a gap is left out."""
    repeats: dict[str, int] = defaultdict(int)
    ordered = {}
    for symbol in sorted(sources, key=lambda symbol: (not lines[symbol], lines[symbol], symbol)):
        first = symbol.partition("#")[0]
        repeats[first] += 1
        if (due := f"{first}#{repeats[first]}".removesuffix("#1")) in sources:
            ordered[due] = sources[due]
        else:
            repeats[first] -= 1
    return ordered
