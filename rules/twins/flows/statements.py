"""Following a function's statements, and those of the helpers that it calls, to its steps."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from itertools import count

from clonelint.models.twins.form import NOTHING, Span, Term, number
from clonelint.rules.twins.flows.conditions import NEVER, Condition
from clonelint.rules.twins.flows.loops import collecting, counting, is_collecting, without_early_returns
from clonelint.rules.twins.flows.steps import Steps

Helpers = Callable[[Term], Term | None]  # the function that a call stands for, if it is to be followed

_DEEPEST_HELPER = 2


class _Frame:
    """A function that is being followed."""

    def __init__(self, giving: Callable[[Term], Term] | None) -> None:
        self.giving = giving  # for a helper: the statement that takes its result
        self.open: list[tuple[str, bool]] = []  # what `break` can leave, and whether it is a loop
        self.left: dict[tuple[str, str], Condition] = defaultdict(int)  # when each jump is taken


class Statements(Steps):
    def __init__(self, is_exact: bool, helpers: Helpers) -> None:
        super().__init__(is_exact)
        self._helpers, self._numbers, self._frames = helpers, count(1), [_Frame(None)]
        self._following: list[str] = []

    def run(self, term: Term) -> None:
        if self.reach != NEVER:
            getattr(self, f"_on_{term.kind}", self._on_expression)(term)

    def _on_block(self, term: Term) -> None:
        for part in without_early_returns(term).parts:
            self.run(part)

    _on_nothing = _on_block

    def _on_counter(self, term: Term) -> None:
        with self.playing("counter"):
            self._on_block(term)

    def _on_if(self, term: Term) -> None:
        logic, out = self.conditions, NEVER
        for condition, body in zip(term.parts[::2], term.parts[1::2], strict=False):
            holds = self.decide(condition)
            with self.under(holds):
                self.run(body)
                out = logic.either(out, self.reach)
            self.reach = logic.unless(self.reach, holds)
        self.run(term.parts[-1])
        self.reach = logic.either(out, self.reach)

    def _on_switch(self, term: Term) -> None:
        logic, entries = self.conditions, list[Condition | None]()
        for condition in term.parts[::2]:
            holds = NEVER if condition.kind == "nothing" else self.decide(condition)
            entries.append(None if condition.kind == "nothing" else logic.both(self.reach, holds))
            self.reach = logic.unless(self.reach, holds)
        unmatched, self.reach = self.reach, NEVER
        with self._leavable(term.label):
            for entry, body in zip(entries, term.parts[1::2], strict=True):
                self.reach = logic.either(self.reach, unmatched if entry is None else entry)
                self.run(body)
            self.reach = logic.either(self.reach, NEVER if None in entries else unmatched)

    def _on_scope(self, term: Term) -> None:
        with self._leavable(term.label):
            self._on_block(term)

    @contextmanager
    def _leavable(self, label: str) -> Iterator[None]:
        frame = self._frames[-1]
        frame.open.append((label, False))
        yield
        frame.open.pop()
        self.reach = self.conditions.either(self.reach, frame.left.pop(("break", label), NEVER))

    def _on_each(self, term: Term) -> None:
        self.run(counting(term._replace(label=term.label or f"each {next(self._numbers)}"), self._fresh))

    def _on_loop(self, term: Term) -> None:
        """What follows it runs unless a jump went past: no condition can say how many rounds came first."""
        condition, body, update, otherwise = term.parts
        logic, frame, entry = self.conditions, self._frames[-1], self.reach
        frame.open.append((term.label, True))
        with self._region(next(self._numbers)):
            with self.playing("counter"):
                goes_on = self.decide(condition)
                with self.under(logic.opposite(goes_on)):
                    self.add(Term("break", "", (), term.span))
            self.reach = logic.both(entry, goes_on)
            self.run(body)
            self.reach = logic.either(self.reach, frame.left.pop(("continue", term.label), NEVER))
            with self.playing("counter"):
                self.run(update)
        frame.open.pop()
        ends = logic.either(self.reach, frame.left.pop(("break", term.label), NEVER))
        self.reach = logic.unless(entry, goes_on)
        self.run(otherwise)
        self.reach = logic.either(self.reach, ends)

    def _on_break(self, term: Term) -> None:
        frame = self._frames[-1]
        labels = [label for label, _ in frame.open]
        ended = frame.open[labels.index(term.label) + (term.kind == "continue") if term.label in labels else 0 :]
        if any(is_loop for _, is_loop in ended):
            self.add(Term("break", "", (), term.span))
        self._leave(term.kind, term.label)

    _on_continue = _on_break

    def _leave(self, kind: str, label: str) -> None:
        left = self._frames[-1].left
        left[kind, label], self.reach = self.conditions.either(left[kind, label], self.reach), NEVER

    def _on_return(self, term: Term) -> None:
        value, giving = [*term.parts, NOTHING][0], self._frames[-1].giving
        if giving:
            self.run(giving(value))
        elif value.kind != "nothing":
            self.branching(term, self._returning)
        if giving or value.kind == "nothing":
            self._on_break(Term("break", "return", (), term.span))
        self.reach = NEVER

    def _returning(self, term: Term) -> None:
        (value,) = term.parts
        if is_collecting(value) and value.label in ("any", "all"):
            self.run(collecting(value, NOTHING))
        elif not self._follow(value, None):
            self.add(self.prepared(term))

    def _on_throw(self, term: Term) -> None:
        self.branching(term, lambda one: self.add(self.prepared(one)))
        self.reach = NEVER

    def _on_assert(self, term: Term) -> None:
        with self.playing("assert"):
            failure = Term("throw", "assert", term.parts[1:], term.span)
            self._on_if(Term("if", "", (term.parts[0], NOTHING, failure)))

    def _on_try(self, term: Term) -> None:
        body, unharmed, always, *handlers = term.parts
        logic, entry, out, caught = self.conditions, self.reach, NEVER, NEVER
        with self._region(-next(self._numbers)):
            self.run(body)
        self.run(unharmed)
        passed = self.reach
        for catch, handler in zip(handlers[::2], handlers[1::2], strict=True):
            with self.playing("handler"):
                self.reach = logic.unless(entry, caught)
                holds = self.test(catch, catch.span)
                self.reach, caught = logic.both(self.reach, holds), logic.either(caught, holds)
                self.run(handler)
            out = logic.either(out, self.reach)
        self.reach = entry
        with self._region(-next(self._numbers)):
            self.run(always)
        self.reach = logic.both(self.reach, logic.either(out, logic.unless(passed, caught)))

    def _on_with(self, term: Term) -> None:
        with self._region(-next(self._numbers)) if self.is_exact else nullcontext():
            with self.playing("handler"):
                self.run(term.parts[0])
            self.run(term.parts[1])

    @contextmanager
    def _region(self, number: int) -> Iterator[None]:
        self.regions += (number,)
        yield
        self.regions = self.regions[:-1]

    def _on_assign(self, term: Term) -> None:
        target, value = term.parts
        if target.kind != "list":
            self._then_updating(term, self._assigning)
            return
        is_listed = value.kind == "list" and len(value.parts) == len(target.parts)
        held = [self._fresh()._replace(span=one.span) for one in (value.parts if is_listed else [value])]
        for one, source in zip(held, value.parts if is_listed else [value], strict=True):
            self.run(term.having((one, source)))
        for at, part in enumerate(target.parts):
            item = held[at] if is_listed else Term("index", "", (held[0], number(at, part.span)), part.span)
            self.run(term.having((part, item)))

    def _assigning(self, term: Term) -> None:
        target, value = term.parts
        if is_collecting(value) and all(part[:2] != target[:2] for part in value.walk()):
            self.run(collecting(value, target))
        elif not self._follow(value, lambda result: term.having((target, result))):
            self.add(term.having(map(self.prepared, term.parts))._replace(label=""))

    def _on_expression(self, term: Term) -> None:
        def doing(one: Term) -> None:
            if not self._follow(one, lambda result: result) and not self._is_idle(one := self.prepared(one)):
                self.add(one)

        if term.kind not in ("constant", "number", "string"):
            self._then_updating(term, doing)

    def _then_updating(self, term: Term, do: Callable[[Term], None]) -> None:
        """The update of an `i++` can wait until after a statement that has no other `i`, which is how Python has it."""
        inner = [one for part in term.parts for one in part.walk()]
        updates = [one for one in inner if one[:2] == ("assign", "after") and one.parts[0].kind == "variable"]
        is_plain = bool(updates) and all(one.kind not in ("and", "or", "choice", "lambda") for one in inner)
        updates = [one for one in updates if is_plain and sum(other[:2] == one.parts[0][:2] for other in inner) == 2]

        def without(part: Term) -> Term:
            return part.parts[0] if part in updates else part.having(map(without, part.parts))

        self.branching(without(term) if updates else term, do)
        for update in updates:
            self.add(update._replace(label=""))

    def test(self, term: Term, whole: Span) -> Condition:
        """A Java set's `add` and `remove` say whether they did anything, where Python must ask first."""
        if self.is_exact or term.kind != "call" or term.label not in ("add", "remove") or len(term.parts) != 2:
            return super().test(term, whole)
        has = super().test(Term("in", "", term.parts[::-1], term.span), whole)
        changes = has if term.label == "remove" else self.conditions.opposite(has)
        with self.under(changes):
            self.add(term)
        return changes

    def _is_idle(self, statement: Term) -> bool:
        return statement.kind == "variable" or (statement.kind in ("field", "self") and not self.is_exact)

    def prepared(self, term: Term) -> Term:
        if term.kind in ("lambda", "and", "or", "choice") or not term.parts:
            return term
        if term.kind == "then":
            self.run(term.parts[0])
            return term.parts[1]
        if term.kind == "assign" and term.label != "after":
            self.run(term)
            return term.parts[0]
        if term.kind == "assign" or is_collecting(term) or self._helper(term):
            held, is_update = self._fresh()._replace(span=term.span), term.kind == "assign"
            self.run(Term("assign", "", (held, term.parts[0] if is_update else term), term.span))
            self.run(term if is_update else NOTHING)
            return held
        return term.having([self.prepared(part) for part in term.parts])

    def _helper(self, call: Term) -> Term | None:
        is_open = call.kind == "call" and len(self._following) < _DEEPEST_HELPER and call.label not in self._following
        return self._helpers(call) if is_open else None

    def _follow(self, call: Term, giving: Callable[[Term], Term] | None) -> bool:
        """Runs a helper in the place of its call, if it is one. Without `giving`, its result is returned."""
        if not (helper := self._helper(call)):
            return False
        mark = f"'{next(self._numbers)}"
        given = {one.label: one.parts[0] for one in call.parts[1:] if one.kind == "keyword"}
        placed = [one for one in call.parts[1:] if one.kind != "keyword"]

        def own(term: Term) -> Term:
            if term.kind == "variable":
                return term if term.note == "shared" else term._replace(label=term.label + mark)
            return term.having(map(own, term.parts))

        for at, (variable, *default) in enumerate(one.parts for one in helper.parts[0].parts):
            value = placed[at] if at < len(placed) else given.get(variable.label, [*default, NOTHING][0])
            self.run(Term("assign", "", (own(variable), value), call.span))
        self._following.append(call.label)
        self._frames.append(frame := _Frame(giving))
        with self.playing("helper"):
            self.run(own(helper.parts[1]))
        self._frames.pop()
        self._following.pop()
        self.reach = self.conditions.either(self.reach, frame.left["break", "return"])
        return True

    def _fresh(self) -> Term:
        return Term("variable", f"'{next(self._numbers)}")
