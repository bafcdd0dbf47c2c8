"""The two versions that an edit is judged by: each watched file as it was accepted, and as it is now."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, partial

from clonelint.models.sides import SIDES
from clonelint.models.twins.form import Term
from clonelint.rules.twins.differ.marks import Page
from clonelint.rules.twins.flows.flow import Flow
from clonelint.rules.twins.flows.idioms import key
from clonelint.rules.twins.flows.versions import Version, words_of
from clonelint.rules.twins.forms import Forms
from clonelint.rules.twins.judging.outcomes import Effect
from clonelint.rules.twins.judging.sameness import is_same
from clonelint.rules.twins.judging.traits import trait_effects
from clonelint.rules.twins.sources import Sources
from clonelint.rules.twins.tracking import Fate, Watch


@dataclass(frozen=True, eq=False)
class Subject:
    """A member then and now, as far as it was or is there."""

    side: int
    fate: Fate
    then: Version
    now: Version

    @property
    def symbols(self) -> tuple[str, str]:
        return self.fate.record.symbol if self.fate.record else "", self.fate.member.symbol if self.fate.member else ""

    @property
    def old(self) -> Term | None:
        return self.then.form(self.symbols[0]) if self.fate.record else None

    @property
    def new(self) -> Term | None:
        return self.now.form(self.symbols[1]) if self.fate.member else None

    @property
    def is_known(self) -> bool:
        """Whether it has a form at both times."""
        return bool(self.old and self.new)

    def flows(self, is_exact: bool = False) -> tuple[Flow, Flow]:
        """Raises TooLargeError, as does all that needs them."""
        return self.then.flow(self.symbols[0], is_exact), self.now.flow(self.symbols[1], is_exact)

    def is_rewritten(self) -> bool:
        """Whether its steps, or those of the helpers among them, may now do something else."""
        return not is_same(*self.flows(is_exact=True))

    def reach(self) -> set[str]:
        """Its symbol, and those of the members whose code is in its flow."""
        self.now.flow(self.symbols[1], is_exact=True)
        return {self.symbols[1], *self.now.followed[self.symbols[1]]}


class History:
    """Nothing is unpacked or parsed before it is asked for."""

    def __init__(self, watches: Sequence[Watch], sources: Sources) -> None:
        self._watches, self._sources = watches, sources
        self._twinned: dict[str, set[str]] = defaultdict(set)  # symbols by path, as they are now
        for watch in watches:
            for fate in (fate for link in watch.links for fate in link):
                self._twinned[fate.path].add(fate.member.symbol if fate.member else "")
        self.now, self.page, self.renamed = cache(self._now), cache(self._page), cache(self._renamed)
        self._then, self._words, self._forms = cache(self._accepted), cache(self._words_of), Forms(watches, sources)

    def subject(self, watch: Watch, side: int, fate: Fate) -> Subject:
        return Subject(side, fate, self._then(watch.sides[side].path), self.now(side, fate.path))

    def traits(self, watch: Watch, subject: Subject) -> list[Effect]:
        side, old, new = subject.side, subject.old, subject.new
        assert old and new
        is_ordered = not self._words(subject.fate.path).keys().isdisjoint(("ordinal", "values", "compareto", "auto"))
        twin = self._words(watch.sides[1 - side].path)
        return list(trait_effects(side, old, new, self.renamed(side), twin, is_ordered))

    def _page(self, path: str) -> Page:
        return Page(self._sources.text(path))

    def _words_of(self, path: str) -> Counter[str]:
        members = self._sources.members([path]).get(path, {})
        headers = (self._forms.now(path, member.symbol) for member in members if member.kind == "class")
        names = [term.label.rpartition(".")[2] for header in headers if header for term in header.walk()]
        return words_of(members) + Counter(map(key, names))

    def _now(self, side: int, path: str) -> Version:
        symbols = [member.symbol for member in self._sources.members([path]).get(path, ())]
        has_twin = self._twinned[path].__contains__
        return Version(symbols, partial(self._forms.now, path), has_twin, self._words(path), self.renamed(side))

    def _accepted(self, path: str) -> Version:
        """A twin that is gone counts as a helper, in case its code went into its callers."""
        fates = self._forms.fates(path)

        def has_twin(symbol: str) -> bool:
            fate = fates[symbol]
            return bool(fate.member and fate.member.symbol in self._twinned[fate.path])

        return Version(fates, partial(self._forms.then, path), has_twin, self._words(path))

    def _renamed(self, side: int) -> Mapping[str, str]:
        """From new names to the accepted ones: those that tracking found, and those that the edits' forms show."""
        sides = [watch.sides[side] for watch in self._watches]
        renamed = dict(sides[0].aliases)
        swaps: dict[tuple[str, str], str] = {}
        for own in sides:
            for fate in own.fates.values():
                if fate.state in ("changed", "altered") and fate.record and fate.member:
                    old, new = (
                        self._forms.then(own.path, fate.record.symbol),
                        self._forms.now(fate.path, fate.member.symbol),
                    )
                    swaps.update(dict.fromkeys(_swaps(old, new), fate.path) if old and new else {})
                    if fate.record.name != fate.member.name:
                        renamed[fate.member.name] = fate.record.name
        for (old_name, new_name), path in swaps.items():
            if new_name not in renamed and self._is_rename(side, path, old_name, new_name):
                renamed[new_name] = old_name
        return renamed

    def _is_rename(self, side: int, path: str, old: str, new: str) -> bool:
        """Whether the new name is declared and the old one is gone: from the file if it is a field of that."""
        members = self._sources.members([path])[path]
        forms = [self._forms.now(path, member.symbol) for member in members if new in member.code]
        targets = (term.parts[0] for one in forms if one for term in one.walk() if term.kind == "assign")
        if any(one[:2] == ("field", new) and one.parts[0].kind == "self" for one in targets):
            then = self._then(path)
            was_there = any(term.label == new for one in map(then.form, then.symbols) if one for term in one.walk())
            return not was_there and all(old not in member.code.split(" ") for member in members)
        if self._sources.mentioning(SIDES[side], [old]):
            return False
        homes = self._sources.members(self._sources.mentioning(SIDES[side], [new])).values()
        is_declared = any(new in (member.name, member.owner) for members in homes for member in members)
        return is_declared and all(
            new not in (one.name, one.owner) for watch in self._watches for one in watch.sides[side].fates
        )


def _swaps(old: Term, new: Term) -> list[tuple[str, str]]:
    """The names that are gone from a form, each with the one that took its place."""
    before, after = (
        dict.fromkeys(term.label.rpartition(".")[2] for term in one.walk() if term.kind in ("field", "call", "module"))
        for one in (old, new)
    )
    gone, fresh = [name for name in before if name not in after], [name for name in after if name not in before]
    swaps = zip(gone, fresh, strict=True) if len(gone) == len(fresh) else ()
    return [(one, other) for one, other in swaps if one.isupper() == other.isupper()]
