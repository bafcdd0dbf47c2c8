"""Each change with its outcome, and with the differences that it made."""

from collections.abc import Container, Mapping, Sequence

from clonelint.models.sides import Files
from clonelint.rules.twins.changes import Change
from clonelint.rules.twins.differ.gaps import NOTICEABLE
from clonelint.rules.twins.differ.marks import Marked, marked
from clonelint.rules.twins.flows.conditions import TooLargeError
from clonelint.rules.twins.judging import loners, twins
from clonelint.rules.twins.judging.history import History
from clonelint.rules.twins.judging.outcomes import DRIFT, Effect, worst
from clonelint.rules.twins.sources import Sources
from clonelint.rules.twins.tracking import Watch


def judged(
    changes: Sequence[tuple[Watch, Change]], watches: Sequence[Watch], sources: Sources, strict: Container[Files]
) -> list[Change]:
    """In the `strict` pairs, every edit to code that has or serves a twin is drift."""
    history, found = History(watches, sources), list[Change]()
    helpers: dict[int, set[str]] = {}  # of the changes that drift through their helpers alone, by their place
    # Edits to twins come first, since they show which new and deleted functions are only helpers of theirs.
    for watch, change in sorted(changes, key=lambda one: not one[1].users):
        effects, is_strict = _effects(history, watch, change), watch.files in strict
        outcome = worst(effects)
        is_rewritten = outcome != "harmless" or any(fate.state != "altered" for fate in change.edits)
        if is_strict and is_rewritten and _is_watched(watch, change):
            outcome = "drift"
        causes = frozenset(f"{one.side} {one.cause}" for one in effects if one.cause)
        blamed = [one for one in effects if one.outcome == "drift"]
        if blamed and not is_strict and all(one.difference for one in blamed):
            change = change._replace(culprits=frozenset(one.side for one in blamed), is_explained=True)
            if change.users and all(one.is_in_helper for one in blamed):
                helpers[len(found)] = twins.edited_helpers(history, watch, change)
        differences = _shown(effects, change, history)
        unmatched = _shown([one._replace(difference=one.excused) for one in effects], change, history)
        found.append(change._replace(outcome=outcome, differences=differences, unmatched=unmatched, causes=causes))
    for place, joint in _joined(helpers).items():
        found[place] = found[place]._replace(causes=frozenset(joint))
    return found


def _shown(effects: Sequence[Effect], change: Change, history: History) -> tuple[Marked, ...]:
    """The function's own differences come before its helpers', and then the weightiest. Mere wording comes last."""
    ranked = (
        ((one.difference.weight < NOTICEABLE, one.is_in_helper), one.difference) for one in effects if one.difference
    )
    shown = [difference for _, difference in sorted(ranked, key=lambda one: (one[0], -one[1].weight))]
    pages = [history.page(fates[0].path) for fates in change.sides] if shown else []
    return tuple({(one := marked(difference, pages)).marks: one for difference in shown}.values())


def _joined(helpers: Mapping[int, set[str]]) -> dict[int, set[str]]:
    """Each with the helpers of all that share one with it, directly or not."""
    joint: dict[str, set[str]] = {}
    for own in helpers.values():
        merged = own.union(*(joint.get(helper, ()) for helper in own))
        joint.update(dict.fromkeys(merged, merged))
    return {place: joint[min(own)] for place, own in helpers.items() if own}


def _effects(history: History, watch: Watch, change: Change) -> list[Effect]:
    if change.unparsed or any(not (fate.member or fate.record) for fate in change.edits):
        return [DRIFT]  # there is no code to judge, or a whole file is gone
    sides = [[history.subject(watch, at, fate) for fate in fates] for at, fates in enumerate(change.sides)]
    edits = [subject for subjects in sides for subject in subjects if subject.fate.is_edited]
    try:
        if change.users:
            return twins.effects_of(history, watch, change, edits)
        if all(subject.fate.state == "added" for subject in edits):
            return [loners.of_addition(edits[0], [subjects[0] for subjects in sides])]
        if all(subject.fate.state == "deleted" for subject in edits):
            return [loners.of_deletion(one, sides[1 - one.side][0]) for one in edits]
        return [loners.of_edit(history, watch, one) for one in edits]
    except TooLargeError:
        return [DRIFT]


def _is_watched(watch: Watch, change: Change) -> bool:
    """Whether it has a twin, serves one, or is a new function that may need one."""
    if change.is_one_sided and all(fate.state == "added" for fate in change.edits):
        return any(fate.member and fate.member.is_function for fate in change.edits)
    has_twin = all(fates[0].member or fates[0].record for fates in change.sides)
    return has_twin or (not watch.links and any(fate.member for fate in change.edits))
