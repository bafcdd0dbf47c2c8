"""Which assignment each use of a variable gets its value from, so that a temporary can give way to that value."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from dataclasses import replace

from clonelint.models.twins.form import Term
from clonelint.rules.twins.flows.conditions import NEVER, Conditions
from clonelint.rules.twins.flows.steps import Step

_LARGEST_MOVED, _LARGEST_COPIED = 80, 16  # terms in a value that is used once, and more often
_MOST_SOURCES = 4  # of a variable that is used once
_MOST_PASSED = 16  # assignments that are weighed one by one on the way back from a use
_ANY = "*"  # among what a step writes: whatever a call may change
_PURE = frozenset({"abs", "min", "max", "int", "sqrt", "floor", "ceil", "round", "hash", "find", "strip"})


def assigned(step: Step) -> str:
    """The variable that it gives a value, if any."""
    term = step.term
    return term.parts[0].label if term.kind == "assign" and term.parts[0].kind == "variable" else ""


def inputs(step: Step) -> list[Term]:
    """All the terms that it evaluates."""
    term = step.term
    if term.kind == "assign" and not step.is_test:
        return [inner for part in (*term.parts[0].parts, term.parts[1]) for inner in part.walk()]
    return list(term.walk())


def reads(step: Step) -> set[str]:
    return {term.label for term in inputs(step) if term.kind in ("variable", "field")}


def consumed(step: Step) -> str:
    """The stream or queue that it takes a variable's value from, so that the next call gives another."""
    value = step.term.parts[1] if assigned(step) else step.term
    is_taken = value is not step.term and value.kind == "call" and value.label.startswith(("read", "next", "remove"))
    return value.parts[0].label or _ANY if is_taken else ""


def writes(step: Step) -> set[str]:
    """The variable or field that it sets, or that holds what it changes."""
    term = step.term
    if source := consumed(step):
        return {assigned(step), source}
    if step.is_test or term.kind not in ("assign", "call"):
        return set()
    changed = term.parts[0]
    while changed.kind in ("index", "slice"):
        changed = changed.parts[0]
    return {changed.label} if changed.kind in ("variable", "field") else {_ANY}


def acts(term: Term) -> bool:
    """Whether it may do more than give a value."""
    return term.kind in ("other", "yield") or (
        term.kind == "call" and term.note != "getter" and term.label not in _PURE
    )


def _unread(step: Step) -> Step | None:
    """What is left of an assignment that nothing reads."""
    value = step.term.parts[1]
    if step.term.note == "in place":  # the caller may hold the same list or builder
        return step
    # An object's own `getToken()` may well move on to the next.
    has_effect = any(map(acts, value.walk())) or (value.note == "getter" and value.parts[0].kind == "nothing")
    return replace(step, term=value) if has_effect else None


class Variables:
    def __init__(self, steps: list[Step], conditions: Conditions, parameters: list[str], is_exact: bool) -> None:
        self._steps, self._logic, self._parameters, self._is_exact = steps, conditions, parameters, is_exact
        self._ends = {loop: at for at, step in enumerate(steps) for loop in step.loops}
        self._starts = {loop: at for at, step in reversed(list(enumerate(steps))) for loop in step.loops}
        # Those that other code may read or set: a closure, or an assignment that is no step of its own.
        terms = [term for step in steps for part in step.term.parts for term in part.walk()]
        self._pinned = {term.label for term in terms if term.kind == "variable" and term.note == "shared"}
        self._pinned |= {one.label for t in terms if t.kind in ("assign", "each") for one in t.parts[0].walk()}

    def simplified(self) -> list[Step]:
        """With a name of its own for each run of a variable's life, and without temporaries."""
        self._separate()
        steps = self._steps
        setters, users = defaultdict(list), defaultdict(list)
        for at, step in enumerate(steps):
            setters[assigned(step)].append(at)
            for term in inputs(step):
                if term.kind == "variable":
                    users[term.label].append(at)
        forms = [[step] for step in steps]  # what has become of each
        for name, places in sorted(setters.items(), key=lambda one: one[1][-1]):
            if "#" not in name:
                continue
            uses = users[name]
            sources = [(at, one) for at in places for one in forms[at]]
            if not uses:
                for at in places:
                    forms[at] = [left for one in forms[at] if (left := _unread(one))]
            elif places[-1] < uses[0] and self._can_move(name, sources, uses, forms):
                for at in dict.fromkeys(uses):
                    forms[at] = [one for user in forms[at] for one in self._fed(user, name, sources)]
                for at in places:
                    forms[at] = []
        return [step for steps in forms for step in steps]

    def _separate(self) -> None:
        """Assignments that reach one use are of one variable. A parameter's keeps its name."""
        steps, setters = self._steps, defaultdict(list)
        for at, step in enumerate(steps):
            setters[assigned(step)].append(at)
        leaders: dict[tuple[str, int], int] = {}

        def leader(name: str, at: int) -> int:
            while (name, at) in leaders:
                at = leaders[name, at]
            return at

        reaching = {}
        for at, step in enumerate(steps):
            for name in {term.label for term in inputs(step) if term.kind == "variable"} - self._pinned:
                first, *others = sorted({leader(name, one) for one in self._reaching(at, name, setters[name])})
                leaders.update(((name, other), first) for other in others)
                reaching[at, name] = first

        def named(variable: Term, source: int) -> Term:
            source = leader(variable.label, source)
            return variable if source < 0 else variable._replace(label=f"{variable.label}'#{source}")

        def renamed(term: Term, at: int) -> Term:
            if term.kind == "variable":
                return named(term, reaching.get((at, term.label), -1))
            return term.having([renamed(part, at) for part in term.parts]) if term.parts else term

        for at, step in enumerate(steps):
            if (name := assigned(step)) and name not in self._pinned:
                step.term = step.term.having((named(step.term.parts[0], at), renamed(step.term.parts[1], at)))
            else:
                step.term = renamed(step.term, at)

    def _reaching(self, use: int, name: str, setters: list[int]) -> list[int]:
        """The assignments whose value a step may see. -1 stands for none yet."""
        steps, user = self._steps, self._steps[use]
        found, open_, loops = [], user.guard, list(user.loops)
        for passed, at in enumerate([*reversed(setters[: bisect_left(setters, use)]), -1]):
            if passed == _MOST_PASSED:  # then any of the others may reach it
                end = self._ends[loops[0]] if loops else at
                found += [*setters[: bisect_right(setters, end)], -1]
                break
            while loops and at < self._starts[loops[-1]]:  # then an earlier round may have set it
                end = self._ends[loops.pop()]
                found += [one for one in setters if at < one <= end]
            # In a loop that is over, a test may have gone either way.
            is_sure = at >= 0 and set(steps[at].regions) <= set(user.regions)
            if not is_sure or self._logic.both(open_, steps[at].guard) != NEVER:
                found.append(at)
            if is_sure and (open_ := self._logic.unless(open_, steps[at].guard)) == NEVER:
                break
        return found if name in self._parameters else [at for at in found if at >= 0] or found

    def _can_move(self, name: str, sources: list[tuple[int, Step]], uses: list[int], forms: list[list[Step]]) -> bool:
        users = [one for at in uses for one in forms[at]]
        if len(sources) > 1 and (len(users) != 1 or users[0].is_test or len(sources) > _MOST_SOURCES):
            return False
        for at, source in sources:
            terms = inputs(source)
            is_active = any(map(acts, terms))
            is_new = source.term.parts[1].kind == "list" and source.term.parts[1].label != "tuple"
            if consumed(source) and any(map(consumed, self._steps[max(0, at - 1) : at] + self._steps[at + 1 : at + 2])):
                return False  # their order is all that tells them apart
            if len(terms) > (_LARGEST_COPIED if len(uses) > 1 else _LARGEST_MOVED) or name in reads(source):
                return False
            if (is_active or is_new) and (len(uses) > 1 or any(one.loops != source.loops for one in users)):
                return False
            if not all(one.loops[: len(source.loops)] == source.loops for one in users):
                return False
            if is_active and self._is_exact and any(not self._runs_with(source, one) for one in users):
                return False
            if self._is_disturbed(at, source, terms, uses, forms):
                return False
        return True

    def _runs_with(self, source: Step, user: Step) -> bool:
        return source.regions == user.regions and self._logic.unless(source.guard, user.guard) == NEVER

    def _is_disturbed(self, at: int, source: Step, terms: list[Term], uses: list[int], forms: list[list[Step]]) -> bool:
        """Whether a step on the way to a use may change what the value would be."""
        read, is_active = reads(source), any(map(acts, terms))
        is_exposed = is_active or any(term.kind in ("field", "index", "length", "call") for term in terms)
        entered = [loop for use in uses for loop in self._steps[use].loops if loop not in source.loops]
        last = max([uses[-1] - 1, *(self._ends[loop] for loop in entered)])
        for step in (one for steps in forms[at + 1 : last + 1] for one in steps):
            written = writes(step)
            if self._is_exact:
                clashes = is_exposed and (any(map(acts, inputs(step))) or bool(written and not assigned(step)))
            else:
                clashes = is_active and step.term.kind == "call" and not step.is_test
            together = self._logic.both(step.guard, source.guard) if clashes or written & read else NEVER
            if together and (entered or any(self._logic.both(together, self._steps[use].guard) for use in uses)):
                return True
        return False

    def _fed(self, user: Step, name: str, sources: list[tuple[int, Step]]) -> list[Step]:
        """The step with the value in the variable's place. With several values, it stands once for each."""

        def fed(term: Term, value: Term) -> Term:
            if term.kind == "variable":
                return value if term.label == name else term
            return term.having([fed(part, value) for part in term.parts]) if term.parts else term

        if len(sources) == 1:
            return [replace(user, term=fed(user.term, sources[0][1].term.parts[1]))]
        steps, open_ = [], user.guard
        for _, source in reversed(sources):
            guard, open_ = self._logic.both(open_, source.guard), self._logic.unless(open_, source.guard)
            steps.append(replace(user, term=fed(user.term, source.term.parts[1]), guard=guard))
        return steps[::-1]
