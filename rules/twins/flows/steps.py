"""Statements as a flat list of steps, each with the condition under which it runs."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from clonelint.models.twins.form import Span, Term
from clonelint.rules.twins.flows.conditions import ALWAYS, NEVER, Condition, Conditions, TooLargeError
from clonelint.rules.twins.flows.idioms import is_boolean, is_constant

MOST_STEPS, MOST_TESTS = 1500, 300
_MOST_CHOICES = 2  # in one step, which stands once for each outcome


@dataclass(eq=False)
class Step:
    """A test, or what is done: an assignment, a call, a `return`, `throw`, `yield` or `break`."""

    term: Term
    guard: Condition
    regions: tuple[int, ...] = ()  # the loops around it, and as negative numbers the blocks that an error can end
    roles: frozenset[str] = frozenset()  # "assert", "counter", "handler", "helper" or "start", for what it is part of
    test: int = -1  # its number in conditions, if it is one
    whole: Span = (0, 0)  # of the condition that a test is part of

    @property
    def is_test(self) -> bool:
        return self.test >= 0

    @property
    def shown(self) -> Term:
        """Its term, which for a test spans the whole condition."""
        return self.term._replace(span=self.whole) if self.is_test else self.term

    @property
    def loops(self) -> tuple[int, ...]:
        return tuple(region for region in self.regions if region > 0)


@dataclass
class Steps:
    """They are added in the source's order, under whatever `reach`, `regions` and `roles` are at the time."""

    is_exact: bool
    conditions: Conditions = field(default_factory=Conditions)
    done: list[Step] = field(default_factory=list)
    reach: Condition = ALWAYS
    regions: tuple[int, ...] = ()
    roles: frozenset[str] = frozenset()
    _tests: int = 0

    def prepared(self, term: Term) -> Term:
        """What is left of an expression after the steps that must come before it."""
        return term

    def add(self, term: Term, test: int = -1, whole: Span = (0, 0)) -> None:
        if len(self.done) >= MOST_STEPS:
            raise TooLargeError
        if self.reach != NEVER:
            self.done.append(Step(term, self.reach, self.regions, self.roles, test, whole))

    def test(self, term: Term, whole: Span) -> Condition:
        self._tests += 1
        if self._tests > MOST_TESTS:
            raise TooLargeError
        self.add(term, self._tests, whole)
        return self.conditions.test(self._tests)

    def decide(self, term: Term, whole: Span | None = None) -> Condition:
        """When it holds. Each test in it becomes a step."""
        logic, whole = self.conditions, whole or term.span
        if term.kind in ("not", "bool"):
            inner = self.decide(term.parts[0], whole)
            return inner if term.kind == "bool" else logic.opposite(inner)
        if term.kind in ("and", "or"):
            undecided = ALWAYS
            for part in term.parts:
                with self.under(undecided):
                    holds = self.decide(part, whole)
                undecided = logic.both(undecided, holds) if term.kind == "and" else logic.unless(undecided, holds)
            return undecided if term.kind == "and" else logic.opposite(undecided)
        if is_constant(term, "true", "false") or (term.kind, term.label) == ("number", "1"):
            return NEVER if term.label == "false" else ALWAYS
        if (term.kind, term.label) == ("assign", "binds"):
            self.add(term._replace(label=""))
            return ALWAYS
        if split := _split(term):
            when = self.decide(split[0], whole)
            with self.under(when):
                then = self.decide(split[1], whole)
            with self.under(logic.opposite(when)):
                return logic.choice(when, then, self.decide(split[2], whole))
        return self.test(self.prepared(term), whole)

    def branching(self, term: Term, do: Callable[[Term], None]) -> None:
        """`do` it once for each way that the choices in it can go, as if they were written with `if`."""
        split = _split(term)
        if term.kind == "return" and term.parts and self._is_decision(value := term.parts[0]):
            yes, no = (term.having([Term("constant", one, (), value.span)]) for one in ("true", "false"))
            split = value, yes, no
        if not split:
            do(term)
            return
        when = self.decide(split[0])
        for condition, outcome in ((when, split[1]), (self.conditions.opposite(when), split[2])):
            with self.under(condition):
                self.branching(outcome, do)

    def _is_decision(self, value: Term) -> bool:
        is_likely = value.kind in ("and", "or") and not self.is_exact and value.parts[-1].kind in ("call", "field")
        return value.kind != "constant" and (is_likely or is_boolean(value) or _has_test(value, self.is_exact))

    @contextmanager
    def under(self, condition: Condition) -> Iterator[None]:
        before, self.reach = self.reach, self.conditions.both(self.reach, condition)
        yield
        self.reach = before

    @contextmanager
    def playing(self, role: str) -> Iterator[None]:
        before, self.roles = self.roles, self.roles | {role}
        yield
        self.roles = before


def _has_test(value: Term, is_exact: bool) -> bool:
    return value.kind in ("and", "or") and not is_exact and any(map(is_boolean, value.parts))


def _split(term: Term) -> tuple[Term, Term, Term] | None:
    """The condition of its first choice, and the term as it is for each outcome."""
    choices, stack = [], [term]
    while stack:
        if (inner := stack.pop()).kind == "choice":
            choices.append(inner)
        elif inner.kind not in ("lambda", "collect", "and", "or", "then"):
            stack += inner.parts[::-1]
    if not 0 < len(choices) <= _MOST_CHOICES:
        return None
    chosen = choices[0]

    def taking(part: Term, outcome: Term) -> Term:
        return outcome if part is chosen else part.having([taking(one, outcome) for one in part.parts])

    return chosen.parts[0], taking(term, chosen.parts[1]), taking(term, chosen.parts[2])
