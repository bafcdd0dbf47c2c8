"""The forms of the watched members, now and as they were accepted."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache

from clonelint.models.twins import form
from clonelint.models.twins.form import Term
from clonelint.models.twins.members import IMPORTS
from clonelint.rules.twins.sources import Sources
from clonelint.rules.twins.tracking import Fate, Watch

_OF_IMPORTS = Term("class")  # a change to them is judged in the members that use them


class Forms:
    """Paths are the files' present ones. Nothing is parsed before it is asked for."""

    def __init__(self, watches: Sequence[Watch], sources: Sources) -> None:
        self._sources, self._recorded = sources, dict[str, str]()
        self._fates: dict[str, list[Fate]] = defaultdict(list)
        for watch in watches:
            for side, path in zip(watch.sides, watch.pair.files, strict=True):
                self._fates[side.path] += side.fates.values()
                self._recorded[side.path] = path
        self.fates, self._accepted, self.then = cache(self._by_symbol), cache(self._accepted_forms), cache(self._then)

    def now(self, path: str, symbol: str) -> Term | None:
        return _OF_IMPORTS if symbol == IMPORTS else self._sources.forms([path]).get(path, {}).get(symbol)

    def _then(self, path: str, symbol: str) -> Term | None:
        fate = self.fates(path)[symbol]
        if fate.member and (fate.state == "same" or symbol == IMPORTS):
            return self.now(fate.path, fate.member.symbol)
        if fate.record and fate.record.form:
            return form.unpack(fate.record.form)
        return self._accepted(path).get(symbol)

    def _by_symbol(self, path: str) -> dict[str, Fate]:
        fates = sorted(self._fates[path], key=lambda fate: fate.is_edited)
        by_symbol = {fate.record.symbol: fate for fate in fates if fate.record}
        return {fate.record.symbol: by_symbol[fate.record.symbol] for fate in self._fates[path] if fate.record}

    def _accepted_forms(self, path: str) -> Mapping[str, Term]:
        text, symbols = self._sources.accepted_text(self._recorded[path], self._fates[path])
        return {
            symbol: _placeless(one) for symbol, one in self._sources.forms_in(path, text).items() if symbol in symbols
        }


def _placeless(term: Term) -> Term:
    """Its spans are in a text that the user never sees."""
    return Term(term.kind, term.label, tuple(map(_placeless, term.parts)), note=term.note)
