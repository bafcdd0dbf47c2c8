"""Which assignment each use of a variable gets its value from, so that a temporary can give way to that value."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from dataclasses import replace
from typing import Any, cast

from clonelint.models.code import nodes as n
from clonelint.models.code.tree import Expr, Node
from clonelint.rules.twins.normalise.conditions import NEVER, Conditions
from clonelint.rules.twins.normalise.loose.effects import acts, assigned, consumed, inputs, is_command, reads, writes
from clonelint.rules.twins.normalise.loose.steps import Step

_LARGEST_MOVED, _LARGEST_COPIED = 80, 16  # nodes in a value that is used once, and more often
_MOST_SOURCES = 4  # of a variable that is used once
_MOST_PASSED = 16  # assignments that are weighed one by one on the way back from a use
LOCAL = "'#"  # in the name of a variable that is no parameter, before the number of its first assignment


def _value(step: Step) -> Expr:
    return cast(n.Assign, step.node).value


def _unread(step: Step) -> Step | None:
    """What is left of an assignment that nothing reads."""
    if cast(n.Assign, step.node).mode == "update" and not _value(step).type.is_number:
        return step  # the caller may hold the same list or builder
    value = _value(step)
    # An object's own `getToken()` may well move on to the next.
    is_own_getter = isinstance(value, n.Field) and value.is_getter and not value.owner
    return replace(step, node=value) if is_own_getter or any(map(acts, value.walk())) else None


class Variables:
    def __init__(self, steps: list[Step], conditions: Conditions, parameters: list[str]) -> None:
        self._steps, self._logic, self._parameters = steps, conditions, parameters
        self._ends = {loop: at for at, step in enumerate(steps) for loop in step.loops}
        self._starts = {loop: at for at, step in reversed(list(enumerate(steps))) for loop in step.loops}
        # Those that other code may read or set: a closure, or an assignment that is no step of its own.
        inner = [node for step in steps for node in step.node.walk()[1:]]
        targets = (node.target for node in inner if isinstance(node, n.Assign | n.ForEach))
        self._pinned = {node.name for node in inner if isinstance(node, n.Variable) and node.is_shared}
        self._pinned |= {variable.name for target in targets for variable in target.all(n.Variable)}

    def simplified(self) -> list[Step]:
        """The steps with a name of its own for each run of a variable's life, and without temporaries."""
        self._separate()
        steps = self._steps
        setters, users = defaultdict(list), defaultdict(list)
        for at, step in enumerate(steps):
            setters[assigned(step)].append(at)
            for node in inputs(step):
                if isinstance(node, n.Variable):
                    users[node.name].append(at)
        current = [[step] for step in steps]  # what has become of each
        for name, places in sorted(setters.items(), key=lambda one: one[1][-1]):
            if LOCAL not in name:
                continue
            uses = users[name]
            sources = [(at, one) for at in places for one in current[at]]
            if not uses:
                for at in places:
                    current[at] = [left for one in current[at] if (left := _unread(one))]
            elif places[-1] < uses[0] and self._can_move(name, sources, uses, current):
                for at in dict.fromkeys(uses):
                    current[at] = [one for user in current[at] for one in self._substituted(user, name, sources)]
                for at in places:
                    current[at] = []
        return [step for steps in current for step in steps]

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
            for name in {node.name for node in inputs(step) if isinstance(node, n.Variable)} - self._pinned:
                first, *others = sorted({leader(name, one) for one in self._reaching(at, name, setters[name])})
                leaders.update(((name, other), first) for other in others)
                reaching[at, name] = first

        def named(variable: n.Variable, source: int) -> n.Variable:
            source = leader(variable.name, source)
            return variable if source < 0 else variable.named(f"{variable.name}{LOCAL}{source}")

        def renamed(node: Node, at: int) -> Any:
            def own(one: Node) -> Node:
                return named(one, reaching.get((at, one.name), -1)) if type(one) is n.Variable else one

            return node.rewrite(own) if n.Variable in map(type, node.walk()) else node

        for at, step in enumerate(steps):
            if isinstance(node := step.node, n.Assign) and (name := assigned(step)) and name not in self._pinned:
                target, value = named(cast(n.Variable, node.target), at), renamed(node.value, at)
                step.node = n.Assign(target, value, node.mode, span=node.span)
            else:
                step.node = renamed(step.node, at)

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

    def _can_move(self, name: str, sources: list[tuple[int, Step]], uses: list[int], current: list[list[Step]]) -> bool:
        users = [one for at in uses for one in current[at]]
        if len(sources) > 1 and (len(users) != 1 or users[0].is_test or len(sources) > _MOST_SOURCES):
            return False
        for at, source in sources:
            nodes = inputs(source)
            if consumed(source) and any(map(consumed, self._steps[max(0, at - 1) : at] + self._steps[at + 1 : at + 2])):
                return False  # their order is all that tells them apart
            if len(nodes) > (_LARGEST_COPIED if len(uses) > 1 else _LARGEST_MOVED) or name in reads(source):
                return False
            is_made = isinstance(_value(source), n.Collection | n.Builtin | n.Slice)
            if is_made and any(name in writes(one) for one in users):  # it names the object that is changed
                return False
            runs_once = any(map(acts, nodes)) or _is_new_object(_value(source))
            if runs_once and (len(uses) > 1 or any(one.loops != source.loops for one in users)):
                return False
            if not all(one.loops[: len(source.loops)] == source.loops for one in users):
                return False
            if self._is_disturbed(at, source, uses, current):
                return False
        return True

    def _is_disturbed(self, at: int, source: Step, uses: list[int], current: list[list[Step]]) -> bool:
        """Whether a step on the way to a use may change what the value would be."""
        read, is_active = reads(source), any(map(acts, inputs(source)))
        entered = [loop for use in uses for loop in self._steps[use].loops if loop not in source.loops]
        last = max([uses[-1] - 1, *(self._ends[loop] for loop in entered)])
        for step in (one for steps in current[at + 1 : last + 1] for one in steps):
            clashes = (is_active and is_command(step)) or (writes(step) & read and not _keeps_length(step, source))
            together = self._logic.both(step.guard, source.guard) if clashes else NEVER
            if together and (entered or any(self._logic.both(together, self._steps[use].guard) for use in uses)):
                return True
        return False

    def _substituted(self, user: Step, name: str, sources: list[tuple[int, Step]]) -> list[Step]:
        """The step with the value in the variable's place. With several values, it stands once for each."""

        def holding(value: Expr) -> Node:
            def substituted(node: Node) -> Node:
                if not isinstance(node, n.Variable) or node.name != name:
                    return node
                return value.typed(node.type) if value.type.kind == "unknown" else value

            return cast(Node, user.node.rewrite(substituted))

        if len(sources) == 1:
            return [replace(user, node=holding(_value(sources[0][1])))]
        steps, open_ = [], user.guard
        for _, source in reversed(sources):
            guard, open_ = self._logic.both(open_, source.guard), self._logic.unless(open_, source.guard)
            steps.append(replace(user, node=holding(_value(source)), guard=guard))
        return steps[::-1]


def _keeps_length(step: Step, source: Step) -> bool:
    """Whether it only stores an item in a list of which `source` reads nothing but the length."""
    match step.node, _value(source):
        case n.Assign(n.Index(whole)), n.Length(n.Variable() | n.Field() as measured):
            return whole.shape == measured.shape and whole.type.kind != "map"
    return False


def _is_new_object(value: Expr) -> bool:
    match value:
        case n.Collection("list" | "set" | "map") | n.Builtin("copy" | "deep_copy" | "filled" | "shared_rows"):
            return True
    return isinstance(value, n.Builtin) and value.operation in ("heap_by", "to_set", "sorted", "matcher")
