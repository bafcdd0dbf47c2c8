"""Judging the edits to twins, and to the helpers that they use."""

from collections.abc import Iterator, Sequence
from itertools import product

from clonelint.models.code import nodes as n
from clonelint.rules.twins.diff.diff import Diff
from clonelint.rules.twins.diff.difference import in_order
from clonelint.rules.twins.drift.history import Version
from clonelint.rules.twins.drift.judging.breakages import of_breakage
from clonelint.rules.twins.drift.judging.coverage import is_covered
from clonelint.rules.twins.drift.judging.edits import of_edits
from clonelint.rules.twins.drift.judging.slips import of_slip
from clonelint.rules.twins.drift.judging.verdict import HARMLESS, UNREVIEWED, Verdict, worst
from clonelint.rules.twins.normalise.loose.flow import Flow
from clonelint.rules.twins.normalise.loose.members import names_in
from clonelint.rules.twins.normalise.program import Ref, key

Group = Sequence[Sequence[Version]]  # twins: each side's members, which may be several overloads


class Twins:
    """Judges one change in the twins that it bears on. Its methods raise TooLargeError."""

    def __init__(self, groups: Sequence[Group], rewritten: Sequence[Version]) -> None:
        """`rewritten` are the change's edits that aren't proven harmless."""
        self._groups, self._rewritten = groups, rewritten
        self.inlined: set[Ref] = set()  # the members whose code was judged in the place of their uses

    def verdicts(self) -> list[Verdict]:
        paired: list[Verdict] = []
        judged: set[Version] = set()
        for group in self._groups:
            for pair in product(*(self._standing(own, group[1 - at][0]) for at, own in enumerate(group))):
                before, after = self._flows(pair)
                touched = [self._rewritten_in(one, before[at], after[at]) for at, one in enumerate(pair)]
                self.inlined.update(*(flow.inlined for flow in (*before, *after)))
                if any(touched):
                    paired += of_edits([before[at] if touched[at] else after[at] for at in (0, 1)], after)
                    judged.update(*touched)
        ported = {_place(one) for one in paired if one.outcome == "harmless" and any(one.steps)}
        # A function that stands for several overloads may have followed just one.
        paired = [
            UNREVIEWED._replace(side=one.side) if _is_addition(one) and _place(one) in ported else one for one in paired
        ]
        found = [self._of_remainder(one, paired) for one in self._rewritten if one in judged]
        for helper in (one for one in self._rewritten if one not in judged):
            found += self._of_helper(helper)
            # What the other side alone seems to do may be in here, and it was just held against that.
            paired = [UNREVIEWED if one.side != helper.side and _may_be_in(helper, one) else one for one in paired]
        return [*paired, *found]

    def _standing(self, overloads: Sequence[Version], twin: Version) -> Sequence[Version]:
        """The overloads to judge by: the edited ones, and the one that was most like the twin."""

        def agreement(overload: Version) -> float:
            (first, second), _ = self._flows(in_order(overload.side, overload, twin))
            return Diff(first, second).agreement

        likest = max(overloads, key=agreement) if len(overloads) > 1 else overloads[0]
        return [one for one in overloads if one.fate.is_edited or one is likest]

    def _flows(self, pair: Sequence[Version]) -> tuple[list[Flow], list[Flow]]:
        """The flows of two members, before and after."""
        names = [self._called_by(pair[1 - at], one) for at, one in enumerate(pair)]
        before = [one.history.then.of(one.old_ref, names[at]) for at, one in enumerate(pair)]
        return before, [one.history.now.of(one.new_ref, names[at]) for at, one in enumerate(pair)]

    def _called_by(self, twin: Version, own: Version) -> frozenset[str]:
        """The names that stay calls in `own`: those that its twin uses too, and those of the edited twins.

        An edited helper is inlined on both sides, so that its edit shows. A deleted one is inlined where it was used.
        """
        history = own.history
        twinned = (
            fate.record.name
            for fate in history.edited
            if fate.record and history.version(fate).new_ref in history.twinned
        )
        helpers = [one.old_ref.name for one in self._rewritten if one.new_ref not in one.history.twinned]
        helpers += (fate.record.name for fate in history.edited if fate.record and fate.state == "deleted")
        shared = names_in(
            *(one.rewrite(twin.history.now.program.under_old_names) for one in (twin.old, twin.new) if one)
        )
        return (shared - {*map(key, helpers)}) | {*map(key, twinned)}

    def _rewritten_in(self, member: Version, before: Flow, after: Flow) -> list[Version]:
        """The edits whose code is in a member's flows."""
        own = (one for one in self._rewritten if one.side == member.side)
        return [one for one in own if one is member or one.old_ref in before.inlined or one.new_ref in after.inlined]

    def _of_remainder(self, edit: Version, verdicts: Sequence[Verdict]) -> Verdict:
        """What an edit did besides its steps' verdicts."""
        own = [one for one in verdicts if one.side == edit.side]
        if not edit.old or not edit.new or worst(own) == "drift":
            return UNREVIEWED
        theirs = [one for one in verdicts if one.side != edit.side]
        twins = [one.new for group in self._groups for one in group[1 - edit.side] if one.new]
        if breakage := of_breakage(edit, twins[0]) if twins else None:
            return breakage
        if own and worst(own) == "harmless" and is_covered(edit.old, edit.new, own):
            # Between twins that are far apart, what one side takes over from the other may be there by chance.
            return UNREVIEWED if any(one.leaves_them_apart for one in own) else HARMLESS
        if worst(theirs) != "harmless" or (not theirs and any(one.outcome == "harmless" for one in own)):
            return UNREVIEWED  # the two sides may have done one thing in two ways, or this is the rest of a late port
        return of_slip(edit.side, (edit.old, edit.new), own, twins) or UNREVIEWED

    def _of_helper(self, helper: Version) -> list[Verdict]:
        """One whose code can't take the place of its use. It is held against all that its users' twins do."""
        if isinstance(helper.new, n.Header) or self._is_set_by_constructor(helper):
            return [UNREVIEWED]
        is_function = helper.fate.member is not None and helper.fate.member.kind in ("function", "closure")
        twins = [group[1 - helper.side][0] for group in self._groups]
        names = names_in(*(form for twin in twins for form in (twin.old, twin.new)))
        old, new = helper.history.then.of(helper.old_ref, names), helper.history.now.of(helper.new_ref, names)
        references = [
            flows for twin in twins for flows in _references(twin, names_in(helper.old, helper.new), not is_function)
        ]
        values = {value for _, present in references for value in _values(present)}
        if not is_function and _values(new) <= values and not _values(old) <= values:
            return [HARMLESS if len(self._rewritten) > 1 else UNREVIEWED]
        is_one_sided = all(one.side == helper.side for one in self._rewritten)
        drift: list[Verdict] = []
        for past, present in references:
            pairs = [(old, new), (present if is_one_sided else past, present)][:: -1 if helper.side else 1]
            found = of_edits(*zip(*pairs, strict=True))
            if found and worst(found) == "harmless" and _values(new) - _values(old):
                return [UNREVIEWED]
            drift = drift or (found if worst(found) == "drift" else [])
        return drift or [UNREVIEWED]

    def _is_set_by_constructor(self, field: Version) -> bool:
        """Whether its value may have moved to an edited constructor, which is judged with the class's fields."""
        others = (one.new for one in self._rewritten if one.side == field.side)
        is_slot = field.fate.member is not None and field.fate.member.kind == "slot"
        return is_slot and any(isinstance(one, n.Function) and one.is_constructor for one in others)


def _is_addition(verdict: Verdict) -> bool:
    return verdict.outcome == "drift" and not verdict.steps[0]


def _place(verdict: Verdict) -> tuple[object, ...]:
    return verdict.side, *(step and step.span for step in verdict.steps)


def _may_be_in(helper: Version, verdict: Verdict) -> bool:
    """Whether it is a whole step that the twin lacks, and the helper is a function or has the step's new value."""
    if not verdict.difference or not verdict.difference.is_one_sided:
        return False
    value, step = helper.new.value if isinstance(helper.new, n.Value) else None, verdict.steps[1]
    has_value = value and step and any(one.shape == value.shape for one in step.node.children())
    return isinstance(helper.new, n.Function) or bool(has_value)


def _references(twin: Version, names: frozenset[str], with_start: bool) -> Iterator[tuple[Flow, Flow]]:
    """A twin's flow then and now, and before that those that set up its class."""
    then, now, old, new = twin.history.then, twin.history.now, twin.old_ref, twin.new_ref
    if with_start:
        yield then.of_new_object(old.path, old.owner, names), now.of_new_object(new.path, new.owner, names)
    yield then.of(old, names), now.of(new, names)


def _values(flow: Flow) -> set[object]:
    return {node.head for node in flow.nodes if isinstance(node, n.Literal)}
