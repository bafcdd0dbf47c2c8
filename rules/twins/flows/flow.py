"""A form as the differ compares it: steps under conditions, without temporaries, helpers or repeats."""

from collections import ChainMap, Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property, partial

from clonelint.models.twins.form import Span, Term, renamed
from clonelint.rules.twins.flows import idioms
from clonelint.rules.twins.flows.conditions import NEVER, Condition, Conditions, TooLargeError
from clonelint.rules.twins.flows.shapes import with_plain_returns
from clonelint.rules.twins.flows.statements import Statements
from clonelint.rules.twins.flows.steps import Step, Steps
from clonelint.rules.twins.flows.variables import Variables, acts, assigned, inputs, reads, writes


@dataclass(frozen=True)
class Context:
    """What the rest of its file means to a form."""

    constant: Callable[[str], Term | None] = lambda _name: None  # a number or string, whose note may keep its name
    helper: Callable[[Term], Term | None] = lambda _call: None  # the function to follow in the place of a call
    renamed: Mapping[str, str] = field(default_factory=dict)  # from a name to the one that it is compared under
    words: Counter[str] = field(default_factory=Counter)  # how many of the file's members use each name, by its key
    parameters: Callable[[Term], Sequence[str]] = lambda _call: ()  # of what a call goes to, if that is known
    is_constructor: bool = False


@dataclass(eq=False)
class Flow:
    steps: list[Step]
    conditions: Conditions
    parameters: list[str]
    words: Mapping[str, int]
    optional: frozenset[str]  # the parameters whose default is null
    is_constructor: bool

    @cached_property
    def tests(self) -> dict[int, Step]:
        return {step.test: step for step in self.steps if step.is_test}

    @cached_property
    def governed(self) -> dict[int, list[Step]]:
        """By test: the steps, other than tests, that depend on it."""
        found, tests = defaultdict(list), cache(self.conditions.tests)
        for step in self.steps:
            for test in () if step.is_test else tests(step.guard):
                found[test].append(step)
        return found

    @cached_property
    def values(self) -> dict[str, Step]:
        """The assignments of the variables that have just one."""
        found: dict[str, Step | None] = {}
        for step in self.steps:
            if "#" in (name := assigned(step)):
                found[name] = None if name in found else step
        return {name: step for name, step in found.items() if step}


def flow_of(form: Term, context: Context, is_exact: bool = False, start: Sequence[Term] = ()) -> Flow:
    """Of a function, after the statements of `start`. Raises TooLargeError."""
    try:
        return _flow(form, context, is_exact, start)
    except RecursionError as error:  # helpers and temporaries add to a form's own depth
        raise TooLargeError from error


def _flow(form: Term, context: Context, is_exact: bool, start: Sequence[Term]) -> Flow:
    def helper(call: Term) -> Term | None:
        found = context.helper(call) if call.parts[0].kind in ("self", "nothing") else None
        return found and resolved(found, context, is_exact)

    parameters, body, *_ = resolved(form, context, is_exact).parts
    statements, names = Statements(is_exact, helper), [one.parts[0].label for one in parameters.parts]
    with statements.playing("start"):
        for parameter in parameters.parts:
            if len(parameter.parts) > 1:
                statements.add(parameter._replace(kind="default", label=""))
        for statement in start:
            statements.run(resolved(statement, context, is_exact))
    statements.run(with_plain_returns(body, form.span))
    steps, logic = statements.done, statements.conditions
    if not is_exact:
        steps = [
            replace(step, term=_rewritten(step.term, partial(_named, context)))
            for step in _without_idle_tests(steps, logic)
        ]
    settled = _Settled(Variables(steps, logic, names, is_exact).simplified(), logic, is_exact)
    steps = settled.done if is_exact else _without_idle_tests(settled.done, settled.conditions)
    own = {
        term.label: context.words[term.label] or 1
        for step in steps
        for term in step.term.walk()
        if term.kind in ("field", "call")
    }
    optional = frozenset(one.parts[0].label for one in parameters.parts if one.parts[-1][:2] == ("constant", "null"))
    return Flow(steps, settled.conditions, names, ChainMap(own, context.words), optional, context.is_constructor)


def _named(context: Context, term: Term) -> Term:
    """An argument notes its parameter, since twins may take theirs in different orders."""
    names = context.parameters(term) if term.kind == "call" and len(term.parts) > 2 else ()
    if names:
        keyed = (
            one if one.kind == "keyword" else Term("keyword", idioms.key(name), (one,), one.span, "placed")
            for one, name in zip(term.parts[1:], names, strict=False)
        )
        term = term.having((term.parts[0], *keyed))
    return idioms.named(term)


def _rewritten(term: Term, rewrite: Callable[[Term], Term]) -> Term:
    return rewrite(term.having([_rewritten(part, rewrite) for part in term.parts]) if term.parts else term)


def resolved(form: Term, context: Context, is_exact: bool) -> Term:
    """With its idioms made plain, and constants as their values."""
    assignments = [term.parts for term in form.walk() if term.kind == "assign"]
    texts = {target.label for target, value in assignments if value[:2] == ("call", "StringIO")}
    targets = {target.label for target, _ in assignments if target.kind == "field"}

    def rewrite(term: Term) -> Term:
        if term.kind == "variable" and term.label in texts:
            return term._replace(note="text")
        is_own = term.kind == "field" and term.parts[0].kind in ("self", "nothing") and term.label not in targets
        if is_own and (constant := context.constant(term.label)):
            return _rewritten(constant, lambda inner: inner._replace(span=term.span))
        if context.renamed and term.kind in ("field", "call", "module"):
            term = term._replace(label=renamed(term._replace(parts=()), context.renamed).label)
        return idioms.exact(term) if is_exact else idioms.loose(term)

    return _rewritten(form, rewrite)


def _without_idle_tests(steps: list[Step], logic: Conditions) -> list[Step]:
    """Such as those around logging."""
    needed = logic.tests(*(step.guard for step in steps if not step.is_test))
    return [step for step in steps if not step.is_test or step.test in needed]


class _Settled(Steps):
    """Steps once more, now that tests and choices have come out of their temporaries. What is repeated stands once."""

    def __init__(self, steps: Sequence[Step], logic: Conditions, is_exact: bool) -> None:
        super().__init__(is_exact)
        self._latest: dict[tuple[bool, str], Step] = {}  # by whether it is a test, and its shape
        outcomes: dict[int, Condition] = {}
        translated = logic.translator(lambda test, holds, fails: self._joined(outcomes.get(test), holds, fails))
        for step in steps:
            self.reach, self.regions, self.roles = translated(step.guard), step.regions, step.roles
            term = _rewritten(step.term, idioms.exact if is_exact else idioms.settled)
            if step.is_test:
                outcomes[step.test] = self.decide(term, step.whole)
            elif self.reach != NEVER:
                self.branching(term, self._do)

    def _joined(self, outcome: Condition | None, holds: Condition, fails: Condition) -> Condition:
        return (
            self.conditions.either(holds, fails) if outcome is None else self.conditions.choice(outcome, holds, fails)
        )

    def test(self, term: Term, whole: Span) -> Condition:
        is_bare = not self.is_exact and not idioms.is_boolean(term) and term.kind != "catch"
        if is_bare:
            term = idioms.absence(term)
        if (earlier := self._latest.get((True, term.shape()))) and self._still_holds(earlier):
            earlier.guard = self.conditions.either(earlier.guard, self.reach)
            holds = self.conditions.test(earlier.test)
        else:
            holds = super().test(term, whole)
        return self.conditions.opposite(holds) if is_bare else holds

    def _do(self, term: Term) -> None:
        if term.kind == "assign" and term.parts[0].shape() == term.parts[1].shape():
            return
        if term.kind == "field" and term.note in ("getter", "has"):
            term = term._replace(kind="call", note="")
        logic, earlier = self.conditions, self._latest.get((False, term.shape()))
        if not earlier or earlier.regions != self.regions or logic.both(earlier.guard, self.reach) != NEVER:
            self.add(term)
            return
        if term.kind in ("return", "throw", "break"):  # nothing follows the earlier one, so it can wait until here
            self.done.append(self.done.pop(self.done.index(earlier)))
        if all(step.is_test for step in self._since(earlier)):
            earlier.guard, earlier.roles = logic.either(earlier.guard, self.reach), earlier.roles & self.roles
        else:
            self.add(term)

    def add(self, term: Term, test: int = -1, whole: Span = (0, 0)) -> None:
        super().add(term, test, whole)
        if self.reach != NEVER:
            self._latest[test >= 0, term.shape()] = self.done[-1]

    def _since(self, earlier: Step) -> list[Step]:
        """The steps after it that may run on the way here."""
        later = self.done[self.done.index(earlier) + 1 :]
        return [step for step in later if self.conditions.both(step.guard, self.reach) != NEVER]

    def _still_holds(self, test: Step) -> bool:
        terms, read = inputs(test), reads(test)
        if test.regions != self.regions or test.term.kind == "catch" or any(map(acts, terms)):
            return False
        is_exposed = self.is_exact and any(term.kind in ("field", "index", "length") for term in terms)
        return not any(writes(one) & read or (is_exposed and any(map(acts, inputs(one)))) for one in self._since(test))
