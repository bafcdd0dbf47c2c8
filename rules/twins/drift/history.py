"""The two versions that an edit is judged by: the code as it was accepted, and as it is now."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property

from clonelint.models.code import nodes as n
from clonelint.models.code.packed import unpacked
from clonelint.models.sides import SIDES
from clonelint.models.syntax.declarations import Declarations
from clonelint.rules.index import DECLARATIONS, Index
from clonelint.rules.twins.accepted import AcceptedText
from clonelint.rules.twins.diff.marks import Page
from clonelint.rules.twins.drift.fates import Fate, Side, Watch
from clonelint.rules.twins.drift.renames import old_names
from clonelint.rules.twins.normalise.inlining import Inliner
from clonelint.rules.twins.normalise.loose.members import Flows, present_flows
from clonelint.rules.twins.normalise.program import Program, Ref
from clonelint.rules.twins.normalise.proof import is_equivalent
from clonelint.rules.twins.normalise.resolving import Names
from clonelint.rules.twins.sources import Sources


class History:
    """Of one side. Paths are the files' present ones. Nothing is parsed before it is asked for."""

    def __init__(
        self,
        side: int,
        watches: Sequence[Watch],
        dependencies: Iterable[Side],
        sources: Sources,
        asked: Sequence[Watch] | None = None,
    ) -> None:
        """Only the pairs that are `asked` about, by default all, have their twins' edits searched for renames."""
        self.side, self.sources = side, sources
        self._asked = {watch.sides[side].path for watch in (watches if asked is None else asked)}
        self.sides = [watch.sides[side] for watch in watches]
        self.links = [link[side] for watch in watches for link in watch.links]
        self._recorded = {watch.sides[side].path: watch.pair.files[side] for watch in watches}
        self._fates: dict[str, dict[str, Fate]] = defaultdict(dict)  # by the file that had the record, and its symbol
        self._homes: dict[Fate, str] = {}
        for one in (*self.sides, *dependencies):
            for record, fate in one.fates.items():
                self._homes[fate] = one.path
                if fate.is_edited or record.symbol not in self._fates[one.path]:
                    self._fates[one.path][record.symbol] = fate
        self.page, self._text = cache(lambda path: Page(sources.text(path))), cache(self._accepted_text)
        self.version, self._old_form = cache(self._version), cache(self._accepted_form)

    @cached_property
    def twinned(self) -> set[Ref]:
        return {Ref(fate.path, fate.member.symbol) for fate in self.links if fate.member}

    @cached_property
    def edited(self) -> list[Fate]:
        return [fate for fate in self._homes if fate.is_edited]

    @cached_property
    def now(self) -> Flows:
        unread = {fate for fate in self.links if self._homes[fate] not in self._asked}
        edits = (
            (fate, None, None) if fate in unread else (fate, self.old_form(fate), self.new_form(fate))
            for fate in self.edited
        )
        renamed = old_names(self.side, self.sides, edits, self.sources)
        return present_flows(self.sources, self.side, self.twinned.__contains__, renamed)

    @cached_property
    def then(self) -> Flows:
        """A twin that is gone counts as a helper, in case its code went into its callers."""

        def has_twin(member: Ref) -> bool:
            fate = self._fates[member.path].get(member.symbol)
            return bool(fate and fate.member and Ref(fate.path, fate.member.symbol) in self.twinned)

        names = Names(Index(self.sources.project, self.old_declarations), self.now.program.library)
        return Flows(Program(names, self._old_symbols, self._old_form, has_twin), self.now.vocabulary)

    def old_form(self, fate: Fate) -> n.Form | None:
        return self._old_form(Ref(self._homes[fate], fate.record.symbol)) if fate.record else None

    def new_form(self, fate: Fate) -> n.Form | None:
        return self.sources.forms_of(fate.path).get(fate.member.symbol) if fate.member else None

    def old_declarations(self, path: str) -> Declarations | None:
        """None where today's will do: the file is unedited, or too little of it was stored."""
        fates = self._fates[path].values() if path in self._recorded else ()
        edited = {fate.record.symbol for fate in fates if fate.record and fate.is_edited}
        if not edited or not edited <= self._text(path).symbols:
            return None
        return self.sources.project.result_for_text(DECLARATIONS, path, self._text(path).text)

    def names_leading_to(self, names: set[str]) -> set[str]:
        """These names, and those of the recorded members without a twin that mention them, directly or not."""
        helpers = [
            fate.member
            for fate in self._homes
            if fate.member and Ref(fate.path, fate.member.symbol) not in self.twinned
        ]
        found, new = set(names), names
        while new:
            new = {member.name for member in helpers if not new.isdisjoint(member.code.split(" "))} - found
            found |= new
        return found

    def is_new_or_gone(self, member: Ref, program: Program) -> bool:
        """Whether a member of one of the two versions is missing from the other."""
        if program is self.then.program:
            fate = self._fates[member.path].get(member.symbol)
            return bool(fate and fate.state == "deleted")
        return member.path in self._recorded and member not in self._known

    @cached_property
    def _known(self) -> set[Ref]:
        return {Ref(fate.path, fate.member.symbol) for fate in self._homes if fate.member}

    def _version(self, fate: Fate) -> "Version":
        old = Ref(self._homes.get(fate, fate.path), fate.record.symbol if fate.record else "")
        return Version(self, fate, old, Ref(fate.path, fate.member.symbol if fate.member else ""))

    def _old_symbols(self, path: str) -> Collection[str]:
        if path in self._recorded:
            return self._fates[path]
        return {*self._fates[path], *self.sources.forms_of(path)}

    def _accepted_text(self, path: str) -> AcceptedText:
        return self.sources.accepted_text(self._recorded.get(path, path), self._fates[path].values())

    def _accepted_form(self, member: Ref) -> n.Form | None:
        if not (fate := self._fates[member.path].get(member.symbol)) or not fate.record:
            return self.sources.forms_of(member.path).get(member.symbol)
        if fate.state == "same" and fate.member and fate.member.symbol == member.symbol:
            return self.new_form(fate)
        if fate.record.form:
            is_typed = self.sources.project.library(SIDES[self.side]).enforces_types
            return unpacked(fate.record.form, self.new_form(fate), is_typed)
        text, symbols = self._text(member.path)
        return self._old_forms(member.path, text).get(member.symbol) if member.symbol in symbols else None

    def _old_forms(self, path: str, text: str) -> Mapping[str, n.Form]:
        return self.sources.project.once(self.sources.forms_in, path, text)


@dataclass(frozen=True, eq=False)
class Version:
    """A member then and now, as far as it was or is there."""

    history: History
    fate: Fate
    old_ref: Ref
    new_ref: Ref

    @property
    def side(self) -> int:
        return self.history.side

    @property
    def old(self) -> n.Form | None:
        return self.history.then.program.resolved(self.old_ref) if self.fate.record else None

    @property
    def new(self) -> n.Form | None:
        return self.history.now.program.resolved(self.new_ref) if self.fate.member else None

    @property
    def is_known(self) -> bool:
        """Whether it has a form at both times."""
        return bool(self.old and self.new)

    @cached_property
    def exact(self) -> tuple[n.Form, n.Form]:
        """Its forms, with the code of the helpers that only one version has. It must be known."""

        def inlined(program: Program, member: Ref, form: n.Form | None) -> n.Form:
            def is_wanted(helper: Ref, code: n.Form) -> bool:
                return isinstance(code, n.Function) and self.history.is_new_or_gone(helper, program)

            assert form
            return Inliner(program, member, is_wanted).inline(form)

        then, now = self.history.then.program, self.history.now.program
        return inlined(then, self.old_ref, self.old), inlined(now, self.new_ref, self.new)

    @cached_property
    def is_equivalent(self) -> bool:
        """Whether it is proven to behave as it did."""
        return self.is_known and is_equivalent(*self.exact, self.history.now.program.library.enforces_types)
