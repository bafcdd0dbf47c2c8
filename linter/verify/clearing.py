"""`accept --verified`: which changes to watched twins leave them in agreement."""

from collections.abc import Iterator, Mapping, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from clonelint.baseline.targets import Target
from clonelint.compare.verdicts import Verdict
from clonelint.models.errors import ClonelintError
from clonelint.models.sides import SIDES
from clonelint.reports.escaping import printable
from clonelint.rules.twins.drift.change import Change
from clonelint.rules.twins.drift.fates import Fate
from clonelint.rules.twins.ledger.watching import watching
from clonelint.rules.twins.sources import MEMBERS
from clonelint.run import Run
from clonelint.verify import selection
from clonelint.verify.calls import Twin
from clonelint.verify.runtimes import Options
from clonelint.verify.summary import obstacles
from clonelint.verify.trials import OVERFLOW
from clonelint.verify.verification import Verification, twins_of, verify


class Clearing(NamedTuple):
    cleared: list[Change]
    told: str  # what was cleared, what wasn't, and why


def clear(run: Run, targets: Sequence[Target], options: Options) -> Clearing:
    """A change is cleared if every twin that it can affect agrees, and every line that it edited ran in those calls."""
    session, state = run.session, watching(run)
    if not session.baseline.pairs:
        raise ClonelintError("--verified is for watched twins, and there are none: start with `clonelint accept`")
    for target in (one for one in targets if one.name):
        target.member(state.watches, state.changes)  # which refuses an unknown name
    changes = [
        change
        for change in state.changes
        if (change.outcome != "harmless" or state.debts.open(change)) and state.is_in_view(change.files)
        if any(target.is_about(change) for target in targets)
    ]
    if not changes:
        return Clearing([], "No drift, debt or unreviewed edit to verify.\n")
    rows = twins_of(selection.watched_comparison(session))
    users = selection.Users(session, rows, {fate.path for change in changes for fate in change.edits})
    affected = [users.affected(_spans(change)) for change in changes]
    wanted = list(dict.fromkeys(twin for twins in affected for twin in twins))
    edited = {fate.path for change in changes for fate in change.edits if fate.member}
    verification = verify(session, rows, wanted, options, traced=sorted(edited))
    cleared, lines = [], []
    for change, twins in zip(changes, affected, strict=True):
        cause = _objection(run, change, twins, verification)
        cleared += [change] * (not cause)
        lines.append(f"Not verified: {_named(run, change)}: {cause}" if cause else f"Verified: {_named(run, change)}")
    return Clearing(cleared, obstacles(verification) + "".join(f"{printable(line)}\n" for line in lines))


def _named(run: Run, change: Change) -> str:
    fate = next(iter(change.edits), change.sides[1][0])
    named = fate.member or fate.record
    return run.shown(fate.path) + (f"::{named.title}" if named else "")


def _spans(change: Change) -> Mapping[str, set[int]]:
    """The lines of all its members, edited or not."""
    lines: dict[str, set[int]] = {}
    for fate in (fate for sides in (change.sides, *change.users) for fates in sides for fate in fates):
        if fate.member:
            lines.setdefault(fate.path, set()).update(range(fate.member.first_line, fate.member.last_line + 1))
    return lines


def _objection(run: Run, change: Change, twins: Sequence[Twin], verification: Verification) -> str:
    """Empty if there is none."""
    if change.unparsed or not twins or any(fates[0].state == "deleted" for fates in change.sides):
        return "there are no twins to run"
    for twin in twins:
        verdict = verification.verdicts[twin]
        is_run_in_others = not twin.members[0].is_function and not verdict.witness and len(twins) > 1
        if not _agrees(verdict) and not is_run_in_others:
            return _described(twin, verdict)
    for fate in (one for one in change.edits if one.member and one.member.is_function):
        ran = verification.lines.get(fate.path, {})
        for line in _edited_code(run, fate, ran):
            if not ran.get(line):
                side = SIDES[fate.path.endswith(".py")].title()
                return f"{side}'s line {line} was edited, and didn't run"
    return ""


def _agrees(verdict: Verdict) -> bool:
    """Nearly all arithmetic overflows on some input, so that alone is no disagreement."""
    return verdict.name == "agrees" or (verdict.convention == OVERFLOW and not (verdict.witness and verdict.cause))


def _described(twin: Twin, verdict: Verdict) -> str:
    name = f"`{twin.members[1].title}`"
    if verdict.witness:
        java, python = verdict.witness
        return f"`{python.call}` -> {python.outcome}, and in Java {java.outcome}"
    return f"{name} parts through `{verdict.cause}`" if verdict.cause else f"{name} wasn't judged: {verdict.why}"


def _edited_code(run: Run, fate: Fate, code: Mapping[int, bool]) -> Iterator[int]:
    """The lines on which the edited statements begin. For a deletion, the statement after it."""
    member = fate.member
    assert member
    starts = sorted(line for line in code if member.first_line <= line <= member.last_line)
    if not starts:
        yield member.line
        return
    now = [line.strip() for line in run.text(fate.path).split("\n")[member.first_line - 1 : member.last_line]]
    for operation, _, _, start, stop in SequenceMatcher(None, _accepted_lines(run, fate), now).get_opcodes():
        first = member.first_line + start
        if operation == "delete":
            yield next((one for one in starts if one >= first), starts[-1])
        elif operation != "equal":
            for line in range(first, member.first_line + stop):
                yield max((one for one in starts if one <= line), default=starts[0])


def _accepted_lines(run: Run, fate: Fate) -> list[str]:
    """None for a new member, or one whose accepted source isn't known: all of it then counts as edited."""
    state = watching(run)
    for watch in state.watches if fate.record else ():
        for side, recorded in zip(watch.sides, watch.pair.files, strict=True):
            if fate.record and side.fates.get(fate.record) == fate:
                text, symbols = state.sources.accepted_text(recorded, side.fates.values())
                for member, _ in run.result_for_text(MEMBERS, recorded, text) or ():
                    if member.symbol == fate.record.symbol and member.symbol in symbols:
                        return [line.strip() for line in text.split("\n")[member.first_line - 1 : member.last_line]]
    return []
