"""What the edits to two twins did: brought them closer, set them apart, or neither for all that can be told.

Each part is judged by itself, so a fix that was ported has no bearing on a later slip. But code that was written anew,
or after the twin's model, seldom matches step for step. There only the clearest parts count as drift.
"""

from collections import Counter
from collections.abc import Callable, Sequence

from clonelint.models.code import nodes as n
from clonelint.rules.twins import costs
from clonelint.rules.twins.diff.diff import Diff
from clonelint.rules.twins.diff.difference import Difference
from clonelint.rules.twins.diff.marks import outline
from clonelint.rules.twins.drift.judging.parts import Edit, words
from clonelint.rules.twins.drift.judging.verdict import Verdict
from clonelint.rules.twins.normalise.loose.flow import Flow
from clonelint.rules.twins.normalise.loose.steps import Step

_LEAST_REWRITTEN = 3  # steps, both before and after
_SLIGHT = ((0, 0), (1, 1))  # nodes that are taken out and put in: code was moved, or one token was changed
_LEAST_REPLACED = 4  # nodes of the code that it takes out, and that it puts in


def of_edits(before: Sequence[Flow], after: Sequence[Flow]) -> list[Verdict]:
    """A side that wasn't edited has the very same flow in both. Raises TooLargeError."""
    diffs = [None if old is new else Diff(old, new, is_edit=True) for old, new in zip(before, after, strict=True)]
    was, now = Diff(before[0], before[1]), Diff(after[0], after[1])
    edits = [diff and Edit(at, diff, diffs[1 - at], was, now) for at, diff in enumerate(diffs)]
    sides = [_of_side(edit) if edit else [] for edit in edits]
    if not edits[0] or not edits[1]:
        return [*sides[0], *sides[1]]
    if any(edits[0].exchanged) and edits[0].exchanged == edits[1].exchanged:
        sides = [_only(own, _is_placed_otherwise) for own in sides]
    return [_answered(one, edit, sides[1 - edit.side]) for edit in (edits[0], edits[1]) for one in sides[edit.side]]


def _of_side(edit: Edit) -> list[Verdict]:
    found = list(edit.verdicts())
    unported = [one for one in found if one.outcome != "harmless"]
    if _is_rewrite(edit, unported):
        return _only(found, lambda one: _is_slip(one, edit))
    if _is_repair(edit):
        return _only(found, lambda one: one.breaks and not one.is_in_helper and _is_sharp(one))
    if _is_catching_up(edit, unported):
        return _only(found, lambda one: (one.breaks and all(one.steps)) or _is_slip(one, edit))
    return found


def _is_placed_otherwise(verdict: Verdict) -> bool:
    """Whether it can still set apart twins that exchanged the very same tokens."""
    kind = verdict.difference and verdict.difference.kind
    return not all(verdict.steps) or _is_sharp(verdict) or kind in ("variable", "order", "sequence", "condition")


def _only(found: list[Verdict], counts: Callable[[Verdict], bool]) -> list[Verdict]:
    return [one if one.outcome != "drift" or counts(one) else _excused(one) for one in found]


def _excused(verdict: Verdict) -> Verdict:
    return verdict._replace(outcome="unreviewed", is_excused=True)


def _answered(verdict: Verdict, edit: Edit, theirs: Sequence[Verdict]) -> Verdict:
    """Where the other side did something at the same place that has no match, the two may be one thing."""
    if verdict.outcome != "drift" and not verdict.is_excused:
        return verdict
    is_old = verdict.difference and _outline(verdict.difference) in map(_outline, edit.was.differences)
    is_unsure = not verdict.breaks or (verdict.difference and verdict.difference.weight < costs.LISTED)
    if is_unsure and (is_old or any(one.cause == verdict.cause for one in theirs)):
        return verdict._replace(outcome="unreviewed", is_excused=False)
    if _is_sharp(verdict) and verdict.outcome == "drift":
        return verdict
    answers = [one for one in theirs if one.outcome != "harmless" and not _is_aside(one)]
    own = _new_tokens(verdict, edit.diff)
    assert edit.twins_diff
    if any(own & _new_tokens(one, edit.twins_diff) or _drop_alike(verdict, one) for one in answers):
        return verdict._replace(outcome="unreviewed", is_excused=False)
    is_clear = verdict.breaks and verdict.difference and verdict.difference.weight >= costs.OTHER_MEANING
    if not (is_clear and edit.was.agreement >= costs.CLOSE) and any(_are_near(verdict, one, edit) for one in answers):
        return _excused(verdict)
    return verdict


def _outline(difference: Difference) -> tuple[str, ...]:
    return difference.kind, *map(outline, difference.nodes)


def _is_aside(verdict: Verdict) -> bool:
    """An assert is no port."""
    return all("assert" in step.roles for step in verdict.steps if step)


def _tokens(step: Step | None) -> set[object]:
    """The names and the telling values in a step."""
    literals = step.node.all(n.Literal) if step else ()
    return {*words([step] if step else []), *(one.value for one in literals if one.value not in (None, 0, 1, -1, ""))}


def _new_tokens(verdict: Verdict, edit: Diff) -> set[object]:
    """Those that a part brought in, with the steps that depend on it or the test that it depends on."""
    old, new = verdict.steps
    flow = edit.flows[1]
    around = (
        []
        if not new
        else flow.governed[new.test]
        if new.is_test
        else [flow.tests.get(flow.conditions.nodes[new.guard][0])]
    )
    steps = [new, *(step for step in around if step not in edit.twins[1])]
    return set().union(*map(_tokens, steps)) - _tokens(old)


def _drop_alike(ours: Verdict, theirs: Verdict) -> bool:
    dropped = [_tokens(one.steps[0]) - _tokens(one.steps[1]) for one in (ours, theirs)]
    return bool(dropped[0] & dropped[1])


def _are_near(ours: Verdict, theirs: Verdict, edit: Edit) -> bool:
    """Whether two parts of the same sort lie between the same steps that the twins share."""
    for time, twins in enumerate((edit.was, edit.now)):
        own, other = ours.steps[time], theirs.steps[time]
        if own and other and _stretch(twins, edit.side, own) & _stretch(twins, 1 - edit.side, other):
            return True
    return False


def _stretch(twins: Diff, side: int, step: Step) -> set[Step | None]:
    """The first side's steps of the matches at a step: its own, or else those just before and after it."""
    if match := twins.twins[side].get(step):
        return {match.steps[0]}
    steps = twins.flows[side].steps
    around = (reversed(steps[: steps.index(step)]), steps[steps.index(step) :])
    return {next((twins.twins[side][one].steps[0] for one in way if one in twins.twins[side]), None) for way in around}


def _is_sharp(verdict: Verdict) -> bool:
    shown = verdict.difference
    return bool(shown and all(shown.nodes) and shown.weight >= (costs.LISTED if shown.kind == "trap" else costs.SHARP))


def _is_slip(verdict: Verdict, edit: Edit) -> bool:
    """Whether it is all that keeps a step from being its twin."""
    step = verdict.difference.steps[edit.side] if verdict.difference else None
    match = edit.now.twins[edit.side].get(step) if step else None
    is_lone = match and len(match.differences) <= 1 and all(one.kind != "variable" for one in match.differences)
    return bool(is_lone and _is_sharp(verdict) and edit.now.agreement >= costs.CLOSE)


def _is_repair(edit: Edit) -> bool:
    """Whether a new helper takes over a library call that was a trap."""
    traps = (one.nodes[edit.side] for one in edit.was.differences if one.kind == "trap")
    operations = {node.operation for trap in traps if trap for node in trap.all(n.Builtin)[:1]}
    steps = (step for step in edit.diff.flows[1].steps if "helper" in step.roles)
    is_new = bool(edit.diff.flows[1].inlined - edit.diff.flows[0].inlined)
    return is_new and any(node.operation in operations for step in steps for node in step.node.all(n.Builtin))


def _is_catching_up(edit: Edit, unported: Sequence[Verdict]) -> bool:
    """Whether it takes over more from the twin than it adds of its own, in steps or in words."""
    if not edit.twins_diff and _only_nears_twin(edit):
        return True
    if edit.replaced in _SLIGHT or _brings_new_constant(edit):
        return False
    drifts = sum(one.outcome == "drift" for one in unported)
    if not edit.twins_diff and _shared(edit.now) - _shared(edit.was) >= max(1, drifts) / 2:
        return True
    considered = [step for one in unported if (step := one.steps[1])] if edit.twins_diff else edit.diff.flows[1].steps
    fresh = words(considered) - words(edit.diff.flows[0].steps)
    own, twin = edit.diff.flows[0], edit.now.flows[1 - edit.side]
    taken = (fresh & words(twin.steps)) | {word for word in fresh if twin.knows(word) and not own.knows(word)}
    is_mostly_taken = 2 * len(taken) > len(fresh) or (bool(taken) and edit.was.agreement < costs.FAR)
    return is_mostly_taken and (len(unported) > 1 or any(not one.steps[0] for one in unported))


def _only_nears_twin(edit: Edit) -> bool:
    """Whether each operation, name or value whose count it changes is now as frequent as in the twin."""
    flows = (*edit.diff.flows, edit.now.flows[1 - edit.side])
    old, new, twin = (Counter(one.head for one in flow.nodes if not isinstance(one, n.Variable)) for flow in flows)
    changed = [head for head in old | new if old[head] != new[head]]
    return any(twin[head] for head in changed) and all(new[head] == twin[head] for head in changed)


def _brings_new_constant(edit: Edit) -> bool:
    """One for which the twin has neither the name nor the value."""
    own, twin = edit.diff.flows[0], edit.now.flows[1 - edit.side]
    known = {one.head for flow in (own, twin) for one in flow.nodes if isinstance(one, n.Literal)}
    constants = (one for one in edit.diff.flows[1].nodes if isinstance(one, n.Literal) and one.constant)
    outer = {one.name for one in edit.diff.flows[1].nodes if isinstance(one, n.Field) and one.is_outer} - own.names
    names = outer | {one.constant for one in constants if one.head not in known}
    return not all(map(twin.knows, names))


def _shared(twins: Diff) -> float:
    return sum(1 / (1 + sum(one.weight >= costs.NOTICEABLE for one in match.differences)) for match in twins.matches)


def _is_rewrite(edit: Edit, unported: Sequence[Verdict]) -> bool:
    """Whether it swaps one way of working for another, and does nothing new that a caller could see."""
    if min(edit.replaced) < _LEAST_REPLACED:
        return False
    kept = {match.steps[0] for match in edit.diff.matches if not match.differences}
    reworded = [one for one in unported if not all(one.steps) or one.steps[0] not in kept]
    touched = [{one.steps[time] for one in reworded} - {None} for time in (0, 1)]
    if min(map(len, touched)) < _LEAST_REWRITTEN or not all(touched[at] - edit.diff.twins[at].keys() for at in (0, 1)):
        return False
    old = {_outward(step) for step in edit.diff.flows[0].steps}
    return {_outward(step) for step in touched[1] if step} <= old | {""}


def _outward(step: Step) -> str:
    """What it does that a caller could see, if anything."""
    match step.node:
        case n.Throw() if "handler" not in step.roles:
            return "throw"
        case n.Assign(n.Field(_, name)):
            return name
    return ""
