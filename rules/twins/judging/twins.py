"""Judging the edits to twins, and to the helpers that they use."""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import product

from clonelint.rules.twins.changes import Change
from clonelint.rules.twins.differ.differences import Diff, Difference
from clonelint.rules.twins.differ.gaps import NOTICEABLE
from clonelint.rules.twins.flows.flow import Flow
from clonelint.rules.twins.flows.versions import forwarding
from clonelint.rules.twins.judging.edit import CLOSE
from clonelint.rules.twins.judging.effects import effects
from clonelint.rules.twins.judging.history import History, Subject
from clonelint.rules.twins.judging.outcomes import DRIFT, HARMLESS, UNREVIEWED, Effect, worst
from clonelint.rules.twins.judging.sameness import is_same
from clonelint.rules.twins.tracking import Watch

_LONGEST_TEXT = 500  # characters that are compared, which takes quadratic time


def effects_of(history: History, watch: Watch, change: Change, edits: Sequence[Subject]) -> list[Effect]:
    """Raises TooLargeError."""
    groups = [
        [[history.subject(watch, at, fate) for fate in fates] for at, fates in enumerate(group)]
        for group in change.users
    ]
    if all(subject.fate.state == "deleted" for subjects in groups[0] for subject in subjects):
        return []
    kept = [subject for subject in edits if subject.fate.state not in ("added", "deleted")]
    if not all(subject.is_known for subject in kept):
        is_only_altered = all(subject.fate.state == "altered" for subject in edits)
        return [UNREVIEWED if is_only_altered else DRIFT]  # without its accepted source, the fingerprint alone tells
    found = [_of_overload(subject, change) for subject in edits if subject not in kept]
    followed: set[tuple[int, str]] = set()
    paired: list[Effect] = []
    for group in groups:
        known = [[subject for subject in subjects if subject.is_known] for subjects in group]
        if not all(known):
            is_unknown = any(subject.is_rewritten() or history.traits(watch, subject) for subject in kept)
            return [DRIFT] if is_unknown else [*paired, *found]
        for pair in product(*(_standing(own, known[1 - at][0]) for at, own in enumerate(known))):
            paired += _of_pair(pair, [any(one.side == at for one in edits) for at in (0, 1)])
            followed.update((one.side, symbol) for one in pair for symbol in one.reach())
    for subject in kept:
        found += history.traits(watch, subject)
        if _is_set_by_constructor(subject, kept):
            found.append(UNREVIEWED)
        elif (subject.side, subject.symbols[1]) not in followed and subject.is_rewritten():
            found += _of_helper(subject, [group[1 - subject.side][0] for group in groups], change.is_one_sided)
            if subject.fate.member and subject.fate.member.is_function:
                # What the other side alone seems to do may be in here, and it was just held against that.
                paired = [UNREVIEWED if one.side != subject.side and _is_lone(one) else one for one in paired]
    return [*paired, *found]


def _is_lone(effect: Effect) -> bool:
    return bool(effect.difference and effect.difference.is_one_sided)


def _standing(overloads: Sequence[Subject], twin: Subject) -> Sequence[Subject]:
    """The edited ones, and the one that was most like the twin."""
    likest = overloads[0]
    if len(overloads) > 1:
        likest = max(overloads, key=lambda one: Diff(one.flows()[0], twin.flows()[0]).agreement)
    return [one for one in overloads if one.fate.is_edited or one is likest]


def edited_helpers(history: History, watch: Watch, change: Change) -> set[str]:
    """The new and the edited ones whose code is in the flows of a judged change, each with its file."""
    found: set[str] = set()
    for at in change.culprits:
        same = {one.member.symbol for one in watch.sides[at].fates.values() if one.member and not one.is_edited}
        for user in (history.subject(watch, at, fate) for group in change.users for fate in group[at]):
            reached = user.reach() - same - {user.symbols[1]} if user.is_known else ()
            found.update(f"{user.fate.path} {symbol}" for symbol in reached)
    return found


def _is_set_by_constructor(field: Subject, edits: Sequence[Subject]) -> bool:
    """Whether its value may have moved to an edited constructor, which is judged with the class's fields."""
    member = field.fate.member
    others = (one.fate.member for one in edits if one.side == field.side)
    return bool(member and member.kind == "slot") and any(one and one.kind == "constructor" for one in others)


def _of_overload(subject: Subject, change: Change) -> Effect:
    """One that came or went, beside others that stay."""
    is_lost = subject.fate.record and not forwarding(subject.fate.record, subject.old)
    return DRIFT if is_lost and change.is_one_sided else UNREVIEWED


def _of_pair(pair: Sequence[Subject], is_touched: Sequence[bool]) -> list[Effect]:
    rewritten = [one for one in pair if is_touched[one.side] and one.is_rewritten()]
    if not rewritten:
        return []
    after = [subject.flows()[1] for subject in pair]
    found = effects([one.flows()[0] if one in rewritten else after[one.side] for one in pair], after)
    if worst(found) == "unreviewed" and len(rewritten) == 1 and _is_reworded(rewritten[0], after):
        one, other = (flow.steps[-1] for flow in after)
        difference = Difference("value", NOTICEABLE, (one.term.parts[-1], other.term.parts[-1]), (one, other))
        return [Effect("drift", rewritten[0].side, difference)]
    # The flows that twins are compared by leave out casts and logging, so an edit may be wider than they show.
    is_hidden = any(
        is_same(*one.flows()) or _casts(one.flows(True)[0]) != _casts(one.flows(True)[1]) for one in rewritten
    )
    return [*found, UNREVIEWED] if is_hidden or not found else found


def _is_reworded(subject: Subject, after: Sequence[Flow]) -> bool:
    """Whether a text that is all that it holds or returns, such as a pattern, moved away from its twin's."""
    kinds = [[step.term.kind for step in flow.steps] for flow in after]
    is_function = bool(subject.fate.member and subject.fate.member.is_function)
    if kinds != [["return" if is_function else "assign"]] * 2:
        return False
    old, new, twins = map(_text, (*subject.flows(), after[1 - subject.side]))
    was, now = (SequenceMatcher(None, one, twins, autojunk=False).ratio() for one in (old, new))
    return bool(old and new) and was >= CLOSE and now < was


def _text(flow: Flow) -> str:
    strings = (term.label for step in flow.steps for term in step.term.walk() if term.kind == "string")
    return "".join(strings)[:_LONGEST_TEXT]


def _casts(flow: Flow) -> list[str]:
    return sorted(term.label for step in flow.steps for term in step.term.walk() if term.kind == "cast")


def _of_helper(helper: Subject, twins: Sequence[Subject], is_one_sided: bool) -> list[Effect]:
    """One whose code can't take the place of its use. It is held against all that its users' twins do."""
    assert helper.fate.member
    (old, new), member = helper.flows(), helper.fate.member
    references = [flows for twin in twins for flows in _references(twin, member.kind != "function")]
    values = {value for _, present in references for value in _values(present)}
    if not member.is_function and _values(new) <= values and not _values(old) <= values:
        return [HARMLESS]
    verdicts: dict[str, list[Effect]] = {}
    for past, present in references:
        pairs = [(old, new), (present if is_one_sided else past, present)][:: -1 if helper.side else 1]
        found = effects(*zip(*pairs, strict=True)) or [UNREVIEWED]
        if worst(found) == "harmless" and _values(new) - _values(old):
            return found
        verdicts.setdefault(worst(found), found)
    return verdicts.get("drift", [UNREVIEWED])


def _references(twin: Subject, with_start: bool) -> Iterator[tuple[Flow, Flow]]:
    """Its flow then and now, and before that those that set up its class."""
    if twin.fate.record and twin.fate.member and twin.is_known:
        if with_start:
            yield twin.then.start(twin.fate.record.owner), twin.now.start(twin.fate.member.owner)
        yield twin.flows()


def _values(flow: Flow) -> set[str]:
    terms = (term for step in flow.steps for term in step.term.walk())
    return {term.label for term in terms if term.kind in ("number", "string", "constant")}
