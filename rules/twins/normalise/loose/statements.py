"""Laying a function's statements out as steps, with those of its inlined helpers."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from itertools import count
from typing import cast

from clonelint.models.code import nodes as n
from clonelint.models.code.operations import OPERATIONS
from clonelint.models.code.tree import Expr, Node, Span
from clonelint.rules.twins.normalise.conditions import NEVER, Condition
from clonelint.rules.twins.normalise.loose.idioms import is_operation
from clonelint.rules.twins.normalise.loose.loops import collecting, counting, is_collecting, without_early_returns
from clonelint.rules.twins.normalise.loose.steps import Steps

_RELEASING = ("close", "unlock", "release")
_LEFT_AS_THEY_ARE = (n.Literal, n.Variable, n.This, n.Lambda, n.Logical, n.Choice)
_RETURN = "return"  # the label that a `return` breaks out of


class _Frame:
    """The function itself, or a helper in it."""

    def __init__(self, giving: Callable[[Expr], Node] | None) -> None:
        self.giving = giving  # for a helper: the statement that takes its result
        self.open: list[tuple[str, bool]] = []  # what `break` can leave, and whether it is a loop
        self.jumps: dict[tuple[str, str], Condition] = defaultdict(lambda: NEVER)  # when each is taken


class Statements(Steps):
    def __init__(self) -> None:
        super().__init__()
        self._numbers, self._frames = count(1), [_Frame(None)]

    def run(self, node: Node) -> None:
        if self.reach != NEVER:
            getattr(self, f"_on_{type(node).__name__}", self._on_expression)(node)

    def _on_Block(self, node: n.Block) -> None:
        for statement in _with_first_items(without_early_returns(node).statements):
            self.run(statement)

    def _on_Counting(self, node: n.Counting) -> None:
        with self.playing("counter"):
            self.run(node.body)

    def _on_Default(self, node: n.Default) -> None:
        self.add(node)

    def _on_If(self, node: n.If) -> None:
        logic, out = self.conditions, NEVER
        for arm in node.arms:
            holds = self.decide(cast(Expr, arm.test))
            with self.under(holds):
                self.run(arm.body)
                out = logic.either(out, self.reach)
            self.reach = logic.unless(self.reach, holds)
        self.run(node.otherwise)
        self.reach = logic.either(out, self.reach)

    def _on_Switch(self, node: n.Switch) -> None:
        logic, entries = self.conditions, list[Condition | None]()
        for arm in node.arms:
            holds = self.decide(arm.test) if arm.test else NEVER
            entries.append(logic.both(self.reach, holds) if arm.test else None)
            self.reach = logic.unless(self.reach, holds)
        unmatched, self.reach = self.reach, NEVER
        with self._leavable(node.label):
            for entry, arm in zip(entries, node.arms, strict=True):
                self.reach = logic.either(self.reach, unmatched if entry is None else entry)
                self.run(arm.body)
            self.reach = logic.either(self.reach, NEVER if None in entries else unmatched)

    def _on_Scope(self, node: n.Scope) -> None:
        with self._leavable(node.label):
            self.run(node.body)

    @contextmanager
    def _leavable(self, label: str) -> Iterator[None]:
        frame = self._frames[-1]
        frame.open.append((label, False))
        yield
        frame.open.pop()
        self.reach = self.conditions.either(self.reach, frame.jumps.pop(("break", label), NEVER))

    def _on_ForEach(self, node: n.ForEach) -> None:
        self.run(counting(replace(node, label=node.label or f"each {next(self._numbers)}"), self._fresh))

    def _on_While(self, node: n.While) -> None:
        """What follows it runs unless a jump went past: no condition can say how many rounds came first."""
        logic, frame, entry = self.conditions, self._frames[-1], self.reach
        frame.open.append((node.label, True))
        with self._region(next(self._numbers)):
            with self.playing("counter"):
                goes_on = self.decide(node.test)
                with self.under(logic.opposite(goes_on)):
                    self.add(n.Jump("break", span=node.span))
            self.reach = logic.both(entry, goes_on)
            self.run(node.body)
            self.reach = logic.either(self.reach, frame.jumps.pop(("continue", node.label), NEVER))
            with self.playing("counter"):
                self.run(node.update)
        frame.open.pop()
        ends = logic.either(self.reach, frame.jumps.pop(("break", node.label), NEVER))
        self.reach = logic.unless(entry, goes_on)
        self.run(node.otherwise)
        self.reach = logic.either(self.reach, ends)

    def _on_Jump(self, node: n.Jump) -> None:
        frame = self._frames[-1]
        labels = [label for label, _ in frame.open]
        ended = frame.open[labels.index(node.label) + (node.kind == "continue") if node.label in labels else 0 :]
        if any(is_loop for _, is_loop in ended):
            self.add(n.Jump("break", span=node.span))
        jump = node.kind, node.label
        frame.jumps[jump], self.reach = self.conditions.either(frame.jumps[jump], self.reach), NEVER

    def _on_Return(self, node: n.Return) -> None:
        giving = self._frames[-1].giving
        if giving:
            self.run(giving(node.value or n.literal(None, node.span)))
        elif node.value:
            self._then_updating(node, self._returning)
        if giving or not node.value:
            self._on_Jump(n.Jump("break", _RETURN, span=node.span))
        self.reach = NEVER

    def _returning(self, node: Node) -> None:
        value = cast(Expr, cast(n.Return, node).value)
        if is_collecting(value) and is_operation(value, "any", "all"):
            self.run(collecting(value, None))
        elif isinstance(value, n.Inlined):
            self._enter(value, None)
        else:
            self.add(node.map(self.prepared))

    def _on_Throw(self, node: n.Throw) -> None:
        self.branching(node, lambda one: self.add(one.map(self.prepared)))
        self.reach = NEVER

    def _on_Assert(self, node: n.Assert) -> None:
        with self.playing("assert"):
            self.run(n.when(node.test, (), [n.Throw(None, node.details, span=node.span)]))

    def _on_Try(self, node: n.Try) -> None:
        logic, entry, out, caught = self.conditions, self.reach, NEVER, NEVER
        with self._region(-next(self._numbers)):
            self.run(node.body)
        self.run(node.otherwise)
        passed = self.reach
        for handler in node.handlers:
            catch = replace(cast(n.Catch, handler.test), variable=None)
            with self.playing("handler"):
                self.reach = logic.unless(entry, caught)
                holds = self.test(catch, catch.span)
                self.reach, caught = logic.both(self.reach, holds), logic.either(caught, holds)
                self.run(handler.body)
            out = logic.either(out, self.reach)
        self.reach = entry
        with self._region(-next(self._numbers)):
            for statement in node.always.statements:
                with self.playing("handler") if _releases(statement) else nullcontext():
                    self.run(statement)
        self.reach = logic.both(self.reach, logic.either(out, logic.unless(passed, caught)))

    def _on_With(self, node: n.With) -> None:
        with self.playing("handler"):
            self.run(node.resources)
        self.run(node.body)

    @contextmanager
    def _region(self, number: int) -> Iterator[None]:
        self.regions += (number,)
        yield
        self.regions = self.regions[:-1]

    def _on_Assign(self, node: n.Assign) -> None:
        targets, value, where = node.target, node.value, node.span
        if not isinstance(targets, n.Collection):
            self._then_updating(node, self._assigning)
            return
        is_listed = isinstance(value, n.Collection) and len(value.items) == len(targets.items)
        sources = value.items if is_listed and isinstance(value, n.Collection) else (value,)
        held = [self._fresh().at(one.span) for one in sources]
        for one, source in zip(held, sources, strict=True):
            self.run(n.Assign(one, source, span=where))
        for at, target in enumerate(targets.items):
            item = held[at] if is_listed else n.Index(held[0], n.literal(at, target.span), span=target.span)
            self.run(n.Assign(target, item, span=where))

    def _assigning(self, node: Node) -> None:
        assert isinstance(node, n.Assign)
        target, value = node.target, node.value
        if is_collecting(value) and all(part.shape != target.shape for part in value.walk()):
            self.run(collecting(value, target))
        elif isinstance(value, n.Inlined):
            self._enter(value, lambda result: n.Assign(target, result, span=node.span))
        else:
            prepared = node.map(self.prepared)
            self.add(replace(prepared, mode="") if node.mode == "after" else prepared)

    def _on_expression(self, node: Node) -> None:
        def doing(one: Node) -> None:
            if isinstance(one, n.Inlined):
                self._enter(one, lambda result: result)
            elif not _is_idle(prepared := self.prepared(cast(Expr, one))):
                self.add(prepared)

        self._then_updating(node, doing)

    def _then_updating(self, node: Node, do: Callable[[Node], None]) -> None:
        """The update of an `i++` can wait until after a statement that has no other `i`, which is how Python has it."""
        inner = node.walk()[1:]
        updates = [
            one for one in inner if type(one) is n.Assign and one.mode == "after" and type(one.target) is n.Variable
        ]
        if updates and not any(isinstance(one, n.Logical | n.Choice | n.Lambda) for one in inner):
            updates = [one for one in updates if sum(other.shape == one.target.shape for other in inner) == 2]
            node = node.rewrite(lambda part: part.target if isinstance(part, n.Assign) and part in updates else part)
        else:
            updates = []
        self.branching(node, do)
        for update in updates if not isinstance(node, n.Return) else ():
            self.add(replace(update, mode=""))

    def test(self, node: Expr, whole: Span) -> Condition:
        """One language's set says whether `add` or `remove` did anything, where another must ask first."""
        match node:
            case n.Builtin("add" | "remove_value" as operation, (items, item)):
                has = super().test(n.Compare("in", item, items, span=node.span), whole)
                changes = self.conditions.opposite(has) if operation == "add" else has
                with self.under(changes):
                    self.add(node)
                return changes
        return super().test(node, whole)

    def prepared(self, node: Expr) -> Expr:
        if isinstance(node, _LEFT_AS_THEY_ARE) or not isinstance(node, Expr):
            return node
        if isinstance(node, n.Sequence):
            self.run(node.first)
            return node.result
        if isinstance(node, n.Assign) and node.mode != "after":
            self.run(node)
            return node.target
        if isinstance(node, n.Assign | n.Inlined) or is_collecting(node):
            held = self._fresh().at(node.span).typed(node.type)
            self.run(n.Assign(held, node.target if isinstance(node, n.Assign) else node, span=node.span))
            if isinstance(node, n.Assign):
                self.run(node)
            return held
        return node.map(self.prepared)

    def _enter(self, helper: n.Inlined, giving: Callable[[Expr], Node] | None) -> None:
        """Run a helper. Without `giving`, its result is returned."""
        for binding in helper.bindings:
            self.run(binding)
        self._frames.append(frame := _Frame(giving))
        with self.playing("helper"):
            self.run(helper.body)
        self._frames.pop()
        self.reach = self.conditions.either(self.reach, frame.jumps["break", _RETURN])

    def _fresh(self) -> n.Variable:
        return n.Variable(f"'{next(self._numbers)}")


def _with_first_items(statements: Iterable[Node]) -> list[Node]:
    """A list's literal takes in the items that are added right after it."""
    done: list[Node] = []
    for statement in statements:
        match done[-1:], statement:
            case [n.Assign(n.Variable(name), n.Collection("list") as made) as start], n.Builtin(
                "add", (n.Variable(to), item)
            ) if to == name and all(one.name != name for one in item.all(n.Variable)):
                done[-1] = replace(start, value=replace(made, items=(*made.items, item)))
            case _:
                done.append(statement)
    return done


def _releases(statement: Node) -> bool:
    """Whether it gives up a resource, which the other language may do by `with`, or leave to its collector."""
    return isinstance(statement, n.Call) and statement.name in _RELEASING


def _is_idle(statement: Expr) -> bool:
    """Whether it only gives a value, which nothing takes."""
    if isinstance(statement, n.Builtin):
        return OPERATIONS[statement.operation] in ("computes", "copies") and not statement.all(n.Call)
    return isinstance(statement, n.Variable | n.Field | n.This | n.Literal)
