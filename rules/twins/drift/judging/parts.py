"""The parts of one side's edit, each held against how the twins differed before it and how they differ now."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cached_property
from itertools import pairwise

from clonelint.models.code import nodes as n
from clonelint.models.code.tree import Node
from clonelint.rules.twins import costs
from clonelint.rules.twins.diff.diff import Diff
from clonelint.rules.twins.diff.difference import Difference, Kind, are_light, in_order
from clonelint.rules.twins.diff.matching import Match
from clonelint.rules.twins.diff.unmatched import kind_of, own_weight, stands_for_overload
from clonelint.rules.twins.drift.change import Outcome
from clonelint.rules.twins.drift.judging.verdict import Verdict, cause
from clonelint.rules.twins.normalise.loose.effects import is_mutation
from clonelint.rules.twins.normalise.loose.flow import Flow
from clonelint.rules.twins.normalise.loose.spelling import spelled
from clonelint.rules.twins.normalise.loose.steps import Step

_WORDED = ("name", "throw", "value", "text", "collection")  # these weigh little between languages, and much within one
_PLACED = ("condition", "sequence")  # and these are about when a step runs
_LONGEST_TEXT = 500  # characters that are compared, which takes quadratic time


@dataclass
class Edit:
    side: int
    diff: Diff  # of this side before and after
    twins_diff: Diff | None  # and of the other, if that was edited too
    was: Diff  # of the twins
    now: Diff

    @cached_property
    def exchanged(self) -> tuple[Counter[object], Counter[object]]:
        """The nodes of the code that it takes out, and those that it puts in, spelled alike in both languages."""
        nodes = (
            [one for one in flow.function.walk() if not isinstance(one, n.Variable | n.Block)]
            for flow in self.diff.flows
        )
        old, new = (Counter[object](spelled(one).head for one in own) for own in nodes)
        return old - new, new - old

    @property
    def replaced(self) -> tuple[int, int]:
        return self.exchanged[0].total(), self.exchanged[1].total()

    def verdicts(self) -> Iterator[Verdict]:
        diff = self.diff
        changes = (*(one for match in diff.matches for one in match.differences), *diff.conditions, *diff.sequences)
        yield from map(self._change, changes)
        yield from (one for match in diff.matches for one in self._change_of_meaning(match))
        yield from map(self._addition, diff.unmatched(1))
        yield from map(self._removal, diff.unmatched(0))

    # A step that was added or dropped

    def _addition(self, step: Step) -> Verdict:
        now, steps = self.now, (None, step)
        shown = now.at(self.side, step)
        if now.is_expanded(self.side, step):
            return self._passing("harmless", steps)
        if self._relaxes_parameter(step):
            return self._passing("unreviewed", steps)
        if (match := now.twins[self.side].get(step)) and not self._is_borrowed(match):
            if sharp := [one for one in shown if _is_plain(one)]:
                return self._drift(sharp[0], None, step.node, steps)
            is_alike = are_light(match.differences) if self._is_followed(step) else not match.differences
            is_exact = is_alike and step not in now.misguarded and step not in now.disordered
            return self._passing("harmless" if is_exact else "unreviewed", steps)
        is_dispatch = stands_for_overload(step, now.flows[self.side], now.flows[1 - self.side])
        is_excepted = is_dispatch or any(
            check(step)
            for check in (
                self._is_in_own_feature,
                self._guards_late_port,
                self._guards_own_steps,
                self._fills_new_option,
            )
        )
        if is_excepted or _logic(step, self.diff.flows[1], is_new=True) < costs.LISTED:
            return self._passing("unreviewed", steps)
        shown = [one for one in shown if not match or one.weight >= costs.SHARP]  # a borrowed match explains nothing
        return self._drift([*shown, self._lone(step, costs.NOTICEABLE)][0], None, step.node, steps)

    def _relaxes_parameter(self, step: Step) -> bool:
        """Whether it gives a default to a parameter that each caller had to pass."""
        old = {one.variable.shape: one.default for one in self.diff.flows[0].function.parameters}
        is_relaxed = isinstance(step.node, n.Default) and old.get(step.node.variable.shape, step.node) is None
        return is_relaxed and not self._is_followed(step)

    def _guards_own_steps(self, test: Step) -> bool:
        """Whether it is a test that only narrows old steps, which a twin that is otherwise close lacks."""
        governed = (
            [self.diff.twins[1].get(one) for one in self.diff.flows[1].governed[test.test]] if test.is_test else []
        )
        is_own = all(one and one.steps[0] not in self.was.twins[self.side] for one in governed)
        return bool(governed) and is_own and self.was.agreement >= costs.CLOSE

    def _fills_new_option(self, step: Step) -> bool:
        """Whether it asks if a new optional parameter was left out, or gives it a value that was in use before."""
        old, new = self.diff.flows
        options = new.optional - {*old.parameters}
        match step.node:
            case n.Compare("==", n.Variable(name), n.Literal(None)) if step.is_test and name in options:
                return all(self._fills_new_option(one) for one in new.governed[step.test])
            case n.Assign(n.Variable(name), value) if name in options:
                return any(one.shape == value.shape for one in old.nodes)
        return False

    def _guards_late_port(self, test: Step) -> bool:
        """Whether it only chooses among steps of the twin, in an edit that takes over such a step and adds no other."""
        if not test.is_test or self.twins_diff:
            return False
        added = [one for one in self.diff.unmatched(1) if not one.is_test]
        twins = self.now.twins[self.side]
        is_port = all(one in twins and are_light(twins[one].differences) for one in added)
        is_shared = all(one in twins for one in self.diff.flows[1].governed[test.test])
        return is_port and is_shared and any(isinstance(one.node, n.Call) for one in added)

    def _is_in_own_feature(self, step: Step) -> bool:
        """Whether it is part of an old branch that the twin lacks, and whose subject the twin never names."""
        flow = self.diff.flows[1]
        dependents = flow.governed[step.test] if step.is_test else [step]
        tests = (flow.tests[one] for one in flow.conditions.tests(*(one.guard for one in dependents)))
        around = (self.diff.twins[1].get(one) for one in tests if {*dependents} <= {*flow.governed[one.test]})
        return any(self._is_own_branch(kept.steps[0]) for kept in around if kept)

    def _is_own_branch(self, test: Step) -> bool:
        """A guard that leaves the function is none: all that follows depends on it."""
        branch, twin = [test, *self.diff.flows[0].governed[test.test]], self.was.flows[1 - self.side]
        if "counter" in test.roles or any(isinstance(one.node, n.Return | n.Throw) for one in branch):
            return False
        strings = {one for one in map(n.string_of, test.node.walk()) if one and one.isidentifier()}
        is_foreign = not all(map(twin.knows, words([test]))) or strings - {*map(n.string_of, twin.nodes)}
        return bool(is_foreign and self.was.matches) and self.was.twins[self.side].keys().isdisjoint(branch)

    def _is_borrowed(self, match: Match) -> bool:
        """Whether a new step's match stood for another step, which is still there."""
        twin: Step | None = match.steps[1 - self.side]
        if self.twins_diff:
            twin = kept.steps[0] if (kept := self.twins_diff.twins[1].get(match.steps[1 - self.side])) else None
        former = self.was.twins[1 - self.side].get(twin) if twin else None
        return bool(former and not are_light(match.differences) and former.steps[self.side] in self.diff.twins[0])

    def _removal(self, step: Step) -> Verdict:
        twin, steps = self._former_twin(step), (step, None)
        if not twin:
            is_dropped_too = self.twins_diff and self.twins_diff.unmatched(0)
            return self._passing(
                "harmless" if is_dropped_too and self.was.agreement >= costs.CLOSE else "unreviewed", steps
            )
        if self.twins_diff:
            if not (kept := self.twins_diff.twins[0].get(twin)):
                return self._passing("harmless", steps)
            twin = kept.steps[1]
        heir = self.now.twins[1 - self.side].get(twin)
        is_replaced = heir and not is_untouched(heir.steps[self.side], self.diff)
        # Where both sides dropped a repeat of a test, the twin's flow may have held it just once.
        is_repeat = heir and are_light(heir.differences) and step.is_test and self.twins_diff
        is_default = "start" in step.roles and n.is_literal(step.node.children()[-1], 0, False, None)
        if is_repeat or is_default or _is_implied(step, self.diff):
            return self._passing("unreviewed", steps)
        lost = Difference(
            kind_of(twin), costs.LISTED, in_order(self.side, None, twin.shown), in_order(self.side, None, twin)
        )
        verdict = self._drift(lost, step.node, None, steps)._replace(breaks=True)
        return verdict if not is_replaced and self._is_missed(step, twin) else _faint(verdict)

    def _is_missed(self, dropped: Step, twin: Step) -> bool:
        """Whether a dropped step is logic: by its kind, or because the twin makes the very same call."""
        is_same_call = isinstance(dropped.node, n.Call) and _subject(dropped) == _subject(twin)
        is_plain = not dropped.roles & {"assert", "handler"} and not self.diff.unmatched(1)
        return _logic(dropped, self.diff.flows[0], is_new=False) >= costs.LISTED or (is_plain and is_same_call)

    def _former_twin(self, step: Step) -> Step | None:
        """Its match, or else a step of the twin that changes, calls or sets what only it did."""
        match, subject = self.was.twins[self.side].get(step), _subject(step)
        if match:
            twin = match.steps[1 - self.side]
            noticeable = sum(one.weight >= costs.NOTICEABLE for one in match.differences)
            if noticeable <= 1 or step.node.head == twin.node.head:
                return twin
        if is_mutation(step.node) and not match:
            own, theirs = (
                [one for one in self.was.unmatched(side) if one.node.head == step.node.head]
                for side in (self.side, 1 - self.side)
            )
            return theirs[own.index(step)] if len(own) == len(theirs) and step in own else None
        if not subject or subject in words(self.diff.flows[1].steps):
            return None
        return next((one for one in self.was.flows[1 - self.side].steps if subject in words([one])), None)

    # A step that was changed

    def _change(self, change: Difference) -> Verdict:
        (a, b), (old, new), kind = change.nodes, change.steps, change.kind
        assert old and new
        was_shared, is_shared = self._shares(self.was, old, a, kind), self._shares(self.now, new, b, kind)
        left = self._distance(self.now, new)
        is_closer = not was_shared if kind in _PLACED else self._distance(self.was, old) - left >= change.weight / 2
        if is_shared and (self._is_followed(new) or (is_closer and self._is_just_as_twin(new, b))):
            # Arguments that now stand as the twin's do may be wrong for a callee that takes them in another order.
            is_apart = not self._is_followed(new) and (kind == "order" or self.now.agreement < costs.SAME_LOGIC)
            return self._passing("harmless", change.steps)._replace(cause=cause(a, b), leaves_them_apart=is_apart)
        if is_shared and is_closer:
            return self._passing("unreviewed", change.steps)._replace(is_closer=True)
        if self._is_more_alike(change, was_shared):
            return self._passing("unreviewed", change.steps)._replace(is_closer=True)
        nearness = self._texts_nearness(old, new) if kind in ("value", "text") else 0
        if nearness > 0 or (is_shared and (not was_shared or self.twins_diff) and left < costs.NOTICEABLE):
            return self._passing("unreviewed", change.steps)._replace(is_closer=nearness > 0)
        is_worse = left - self._distance(self.was, old) >= costs.LISTED and any(
            map(_is_plain, self.now.at(self.side, new))
        )
        shown = sorted(self.now.at(self.side, new), key=lambda one: (one.is_one_sided, one.kind != kind))
        shown = [one for one in shown if not one.is_one_sided and (all(one.nodes) or not nearness)]
        shown = [one._replace(kind="value") if nearness else one for one in shown]
        verdict = self._drift([*shown, self._own(kind, new, b or new.shown)][0], a, b, change.steps)
        verdict = verdict._replace(breaks=was_shared)
        return verdict if nearness or is_worse or self._matters(change, was_shared, is_shared) else _faint(verdict)

    def _is_more_alike(self, change: Difference, was_shared: bool) -> bool:
        """Whether a step came nearer to its twin's place, or took over a variable of its twin for one of its own."""
        if change.kind == "sequence":
            return _crossings(self.now) < _crossings(self.was)
        was, now = (
            diff.twins[self.side].get(step)
            for diff, step in zip((self.was, self.now), change.steps, strict=True)
            if step
        )
        if change.kind != "variable" or was_shared or not was or not now:
            return False
        return self.now.likeness(*now.steps) > self.was.likeness(*was.steps)

    def _matters(self, change: Difference, was_shared: bool, is_shared: bool) -> bool:
        (a, b), (old, new), kind, weight = change.nodes, change.steps, change.kind, change.weight
        assert old and new
        if self._is_in_own_feature(new) or self._is_default_of(a, b):
            return False
        if "assert" in old.roles & new.roles:
            return weight >= costs.SHARP
        if self._is_extended(old, new) or self._loses_shared_call(old) or (was_shared and self._is_other_link(a, b)):
            return True
        if was_shared and not is_shared:
            match = self.was.twins[self.side].get(old)
            if (match and not are_light(match.differences)) or self.was.agreement < costs.CLOSE:
                return kind in _WORDED or weight >= costs.LISTED
            return kind in _WORDED or weight >= costs.NOTICEABLE or (isinstance(b, n.Variable) and kind != "variable")
        if kind in _PLACED:
            return weight >= (costs.WIDER_CONDITION if was_shared else costs.OTHER_CONDITION)
        has_strings = any(map(n.string_of, self.now.flows[1 - self.side].nodes))
        if not b or _is_library_setting(new, b) or (n.string_of(b) and not has_strings):
            return False
        is_passed_on = (
            kind == "argument" and not a and not isinstance(b, n.Literal) and not isinstance(new.node, n.Throw)
        )
        return is_passed_on or weight >= (costs.OTHER_MEANING if kind == "value" and not was_shared else costs.SHARP)

    def _is_other_link(self, old: Node | None, new: Node | None) -> bool:
        """Whether a chain of fields gains or loses a link that the twin uses too, and so is no mere wrapping."""
        known = self.now.flows[1 - self.side].names
        return any(
            isinstance(long, n.Field)
            and long.owner
            and short
            and long.owner.shape == short.shape
            and long.name in known
            for short, long in ((old, new), (new, old))
        )

    def _is_default_of(self, old: Node | None, new: Node | None) -> bool:
        """Whether a value gives way to a new optional parameter, which has that value when it is left out."""
        fillings = (one.node for one in self.diff.flows[1].steps if self._fills_new_option(one))
        shapes = ((one.value.shape, one.target.shape) for one in fillings if isinstance(one, n.Assign))
        return bool(old and new and (old.shape, new.shape) in shapes)

    def _is_just_as_twin(self, step: Step, part: Node | None) -> bool:
        """Whether not even a light difference touches this part of a step."""
        match = self.now.twins[self.side].get(step)
        differing = [own for one in (match.differences if match else ()) if (own := one.nodes[self.side])]
        return not any(not part or own in part.walk() or part in own.walk() for own in differing)

    def _is_extended(self, old: Step, new: Step) -> bool:
        """Whether a step that has a twin now also takes in a field or a callee that the twin doesn't."""
        match, before, after = self.was.twins[self.side].get(old), words([old]), words([new])
        is_new = bool(after - words(self.diff.flows[0].steps) - words(self.now.flows[1 - self.side].steps))
        return bool(match and (old.is_test or not match.differences) and before and before < after and is_new)

    def _loses_shared_call(self, old: Step) -> bool:
        """Whether a step drops the last use of a callee that the twin still calls, and nothing takes its place."""
        flows = (*self.diff.flows, self.now.flows[1 - self.side])
        before, after, theirs = (words(flow.steps) for flow in flows)
        callees = {one.name for one in old.node.all(n.Call) if one.arguments}
        return after <= before and not (callees & theirs & before) <= after

    def _change_of_meaning(self, match: Match) -> Iterator[Verdict]:
        """What may be the same within one language need not be so to the twin: a trap, or `is` for `==`."""
        old, new = match.steps
        was, now = self.was.twins[self.side].get(old), self.now.twins[self.side].get(new)
        if not was or not now or _spelling(old) == _spelling(new):
            return
        before, after = (
            [*diff.traps(one), *filter(_is_subtle, one.differences)] for diff, one in ((self.was, was), (self.now, now))
        )
        weights = [max((one.weight for one in found), default=0) for found in (before, after)]
        is_alone = old.node.head == new.node.head and not (self._is_followed(new) or self._is_reworded(now, was))
        if weights[1] > weights[0] and (weights[1] >= costs.LISTED or is_alone):
            heaviest = max(after, key=lambda one: one.weight)
            yield self._drift(heaviest, old.node, new.node, match.steps)._replace(breaks=True)
        elif weights[1] < weights[0] and not after and not match.differences:
            yield self._passing("harmless", match.steps)

    def _is_reworded(self, now: Match, was: Match) -> bool:
        """Whether the edit changed more of a step than its meaning on odd input."""
        is_completed = not now.differences and any(one.kind == "argument" for one in was.differences)
        differences = (*now.differences, *was.differences)
        return is_completed or any(one.kind != "trap" and one.weight >= costs.LISTED for one in differences)

    def _is_followed(self, step: Step) -> bool:
        """Whether the other side's step was edited too."""
        match = self.now.twins[self.side].get(step)
        return bool(self.twins_diff and match and not is_untouched(match.steps[1 - self.side], self.twins_diff))

    def _distance(self, diff: Diff, step: Step) -> float:
        match = diff.twins[self.side].get(step)
        return sum(one.weight for one in match.differences) + (step in diff.reversed) if match else math.inf

    def _texts_nearness(self, old: Step, new: Step) -> float:
        """How much nearer its strings came to the twin's, if they were or are near. The two may cut them otherwise."""
        was, now = self.was.twins[self.side].get(old), self.now.twins[self.side].get(new)
        if not was or not now or isinstance(new.node, n.Throw):
            return 0
        texts = [[_text(step) for step in match.steps] for match in (was, now)]
        before, after = (SequenceMatcher(None, one, other, autojunk=False).ratio() for one, other in texts)
        if [sorted(one) == sorted(other) for one, other in texts] == [False, True]:  # a table, in another order
            after = 1
        return after - before if all(map(all, texts)) and (after == 1 or before >= costs.CLOSE) else 0

    def _shares(self, diff: Diff, step: Step, part: Node | None, kind: str) -> bool:
        """Whether the twin has this part of the step too. Without a part: whether it has no more than the step."""
        match = diff.twins[self.side].get(step)
        if kind in _PLACED:
            return bool(match) and step not in (diff.misguarded if kind == "condition" else diff.disordered)
        if step in diff.reversed:
            return False
        if not part:
            return bool(match and all(one.nodes[self.side] and one.kind != "expression" for one in match.differences))
        is_text = n.string_of(part) is not None
        if match and (kind in ("name", "throw", "collection") or is_text):
            has_it = _label(part) in map(_label, match.steps[1 - self.side].node.walk())
            is_known = not any(one.nodes[self.side] is part for one in match.differences) and (
                isinstance(part, n.Builtin) or (diff is self.was and kind == "name" and not match.differences)
            )
            return is_known or (has_it and (not is_text or diff.agrees(self.side, step, part)))
        return diff.agrees(self.side, step, part)

    # Verdicts

    def _own(self, kind: Kind, step: Step, part: Node) -> Difference:
        if not (match := self.now.twins[self.side].get(step)):
            return self._lone(step, costs.LISTED)
        return Difference(kind, costs.LISTED, in_order(self.side, part, match.steps[1 - self.side].shown), match.steps)

    def _lone(self, step: Step, weight: float) -> Difference:
        return Difference(kind_of(step), weight, in_order(self.side, step.shown, None), in_order(self.side, step, None))

    def _passing(self, outcome: Outcome, steps: tuple[Step | None, Step | None]) -> Verdict:
        return Verdict(outcome, self.side, steps=steps)

    def _drift(
        self, shown: Difference, old: Node | None, new: Node | None, steps: tuple[Step | None, Step | None]
    ) -> Verdict:
        return Verdict("drift", self.side, shown, cause(old, new), steps)


def _crossings(twins: Diff) -> int:
    """How many matched steps come after one whose twin comes later."""
    places = {step: at for at, step in enumerate(twins.flows[1].steps)}
    return sum(places[one.steps[1]] > places[other.steps[1]] for one, other in pairwise(twins.matches))


def _faint(verdict: Verdict) -> Verdict:
    return verdict._replace(outcome="unreviewed", is_faint=True)


def words(steps: Iterable[Step]) -> set[str]:
    """The project's own constants, fields and callees that they name."""
    nodes = [node for step in steps for node in step.node.walk()]
    constants = {node.constant for node in nodes if isinstance(node, n.Literal) and node.constant}
    named = (node for node in nodes if isinstance(node, n.Field) or (isinstance(node, n.Call) and not node.is_library))
    return constants | {node.name for node in named}


def is_untouched(step: Step, edit: Diff) -> bool:
    match = edit.twins[1].get(step)
    return bool(match and not match.differences and step not in edit.misguarded and step not in edit.disordered)


def _is_plain(difference: Difference) -> bool:
    is_listed_trap = difference.kind == "trap" and difference.weight >= costs.LISTED
    return is_listed_trap or (difference.weight >= costs.SHARP and difference.kind != "variable")


def _is_subtle(difference: Difference) -> bool:
    return difference.kind == "trap" or (
        difference.kind in ("order", "operator") and difference.weight >= costs.OTHER_IDENTITY
    )


def _spelling(step: Step) -> list[object]:
    nodes = (one for one in step.node.walk() if not isinstance(one, n.Variable))
    return [(one.head, isinstance(one, n.Compare) and one.written) for one in nodes]


def _label(node: Node) -> object:
    match node:
        case n.Field(_, name) | n.Call(_, name) | n.Throw(n.Field(_, name)):
            return name
    return node.head


def _text(step: Step) -> str:
    return "".join(filter(None, map(n.string_of, step.node.walk())))[:_LONGEST_TEXT]


def _subject(step: Step) -> str:
    node = step.node.target if isinstance(step.node, n.Assign) else step.node
    return node.name if isinstance(node, n.Field | n.Call) else ""


def _is_implied(dropped: Step, edit: Diff) -> bool:
    """Whether it is a test for null or emptiness whose fellow on the same value became a bare test."""
    subject = _tested(dropped)
    pairs = (match.steps for match in edit.matches)
    return bool(subject) and any(_tested(old) == subject and isinstance(new.node, n.IsEmpty) for old, new in pairs)


def _tested(step: Step) -> str:
    """The shape of what it holds against null, or against a length of zero."""
    match step.node:
        case n.Compare("==", n.Length(subject), n.Literal(0)) | n.Compare("==", subject, n.Literal(None)):
            return subject.shape
    return ""


def _logic(step: Step, flow: Flow, is_new: bool) -> float:
    """How surely a twin would need this step too. A test counts for as much as what depends on it."""
    if "handler" in step.roles:  # unless an error becomes a result
        return costs.LISTED if isinstance(step.node, n.Return) else costs.INCIDENTAL
    if "assert" in step.roles:  # one language leaves them switched off, so to drop one changes little
        return own_weight(step, flow) if step.is_test and is_new else costs.INCIDENTAL
    if not step.is_test:
        return own_weight(step, flow)
    governed = flow.governed[step.test]
    return max(
        (max(_logic(one, flow, is_new), costs.LISTED * isinstance(one.node, n.Assign)) for one in governed), default=0
    )


def _is_library_setting(step: Step, part: Node) -> bool:
    """Whether it is a plain argument of a library call that the tables don't know, such as a buffer's size."""
    calls = (one for one in step.node.all(n.Call) if one.is_library)
    given = (one.value if isinstance(one, n.Keyword) else one for call in calls for one in call.arguments)
    return not isinstance(part, n.Arithmetic) and any(one is part for one in given)
