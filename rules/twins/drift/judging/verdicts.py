"""Each change with its outcome, and with the differences that it made."""

from collections.abc import Container, Mapping, Sequence

from clonelint.models.code import nodes as n
from clonelint.models.sides import Files
from clonelint.models.twins.members import IMPORTS, fingerprint
from clonelint.rules.twins import costs
from clonelint.rules.twins.diff.marks import marked
from clonelint.rules.twins.drift.change import Change, Unported
from clonelint.rules.twins.drift.changes import changes, follow_successors
from clonelint.rules.twins.drift.fates import Side, Watch
from clonelint.rules.twins.drift.history import History, Version
from clonelint.rules.twins.drift.judging import declarations, unpaired
from clonelint.rules.twins.drift.judging.twins import Twins
from clonelint.rules.twins.drift.judging.verdict import DRIFT, HARMLESS, UNREVIEWED, Verdict, worst
from clonelint.rules.twins.normalise.conditions import TooLargeError
from clonelint.rules.twins.normalise.loose.members import forwarded_call, names_in
from clonelint.rules.twins.normalise.program import Ref, key
from clonelint.rules.twins.sources import Sources


def judged(
    watches: Sequence[Watch],
    asked: Sequence[Watch],
    dependencies: Sequence[Sequence[Side]],
    sources: Sources,
    strict: Container[Files],
) -> list[Change]:
    """The changes of the pairs that are `asked` about. `dependencies` has each side's.

    In the `strict` pairs, every edit to code that has or serves a twin is drift.
    """
    follow_successors(asked, sources)
    judge = _Judge([History(side, watches, dependencies[side], sources, asked) for side in (0, 1)])
    found: list[Change] = []
    helpers: dict[int, set[str]] = {}  # of the changes that drift through their helpers alone, by their place
    # Edits to twins come first, since they show which new and deleted functions are only helpers of theirs.
    for watch, change in sorted(changes(asked, judge.histories, sources), key=lambda one: not one[1].users):
        verdicts, is_strict = judge.verdicts(watch, change), watch.files in strict
        outcome, blamed = worst(verdicts), [one for one in verdicts if one.outcome == "drift"]
        is_rewritten = outcome != "harmless" or any(fate.state != "altered" for fate in change.edits)
        if is_strict and is_rewritten and _is_watched(watch, change):
            outcome = "drift"
        if blamed and not is_strict and change.users and judge.is_all_in_helpers(change, blamed):
            helpers[len(found)] = judge.edited_helpers
        causes = frozenset(f"{watch.files[one.side]} {one.cause}" for one in blamed if one.cause)
        found.append(change._replace(outcome=outcome, unported=judge.unported(verdicts, change), causes=causes))
    for place, joint in _joined(helpers).items():
        found[place] = found[place]._replace(causes=frozenset(joint))
    return found


class _Judge:
    def __init__(self, histories: Sequence[History]) -> None:
        self.histories = histories
        self._inlined: set[Ref] = set()  # the members whose code has been judged in the place of their uses
        self.edited_helpers: set[str] = set()  # the new and the edited ones in the last change, each with its file

    def verdicts(self, watch: Watch, change: Change) -> list[Verdict]:
        if change.unparsed or any(not (fate.member or fate.record) for fate in change.edits):
            return [DRIFT]  # there is no code to judge, or a whole file is gone
        sides = [list(map(history.version, fates)) for history, fates in zip(self.histories, change.sides, strict=True)]
        edits = [one for versions in sides for one in versions if one.fate.is_edited]
        try:
            if change.users:
                return self._of_twins(watch, change, edits)
            if all(one.fate.state == "added" for one in edits):
                firsts = [versions[0] for versions in sides]
                if all(one.fate.member for one in firsts) and change.needs_twin:
                    return [unpaired.of_new_twins(edits[0], firsts)]
                side = 1 - edits[0].side
                is_there = key(edits[0].new_ref.name) in self.histories[side].now.vocabulary(watch.sides[side].path)
                return [unpaired.of_addition(edits[0], self._inlined, change.needs_twin, is_there)]
            if all(one.fate.state == "deleted" for one in edits):
                return [unpaired.of_deletion(one, sides[1 - one.side][0], self._inlined) for one in edits]
            return [verdict for one in edits for verdict in self._of_lone_edit(watch, one)]
        except (TooLargeError, RecursionError):
            return [DRIFT]

    def _of_twins(self, watch: Watch, change: Change, edits: Sequence[Version]) -> list[Verdict]:
        groups = [
            [list(map(history.version, fates)) for history, fates in zip(self.histories, group, strict=True)]
            for group in change.users
        ]
        self.edited_helpers = set()
        if all(one.fate.state == "deleted" for versions in groups[0] for one in versions):
            return []
        kept = [one for one in edits if one.fate.state not in ("added", "deleted")]
        if not all(one.is_known for one in kept):  # without its accepted source, the fingerprint alone tells
            return [UNREVIEWED if all(one.fate.state == "altered" for one in edits) else DRIFT]
        found = [_of_overload(one, change) for one in edits if one not in kept]
        found += [verdict for one in kept for verdict in self._of_declaration(watch, one)]
        rewritten = [one for one in kept if not _is_harmless(one)]
        known = [[[one for one in versions if one.is_known] for versions in group] for group in groups]
        if not all(map(all, known)):
            return [DRIFT] if rewritten else found
        twins = Twins(known, rewritten)
        gaining = {one.side for one in edits if one.fate.state == "added" and _is_twin(one, change)}
        found += [UNREVIEWED if 1 - one.side in gaining and _is_passed_on(one) else one for one in twins.verdicts()]
        self._inlined |= twins.inlined
        for history in self.histories:
            edited = {history.version(fate).new_ref for fate in history.edited}
            helpers = (
                one for one in twins.inlined if one in edited or history.is_new_or_gone(one, history.now.program)
            )
            self.edited_helpers.update(" ".join(one) for one in helpers)
        return found

    def _of_declaration(self, watch: Watch, version: Version) -> list[Verdict]:
        other, path = self.histories[1 - version.side], watch.sides[1 - version.side].path
        words = set(other.now.vocabulary(path))
        if isinstance(version.new, n.Header):  # a class's bases are no tokens of any member
            headers = [
                form
                for symbol in other.sources.forms_of(path)
                if symbol.endswith("<class>") and (form := other.sources.forms_of(path)[symbol])
            ]
            words |= names_in(*headers) | {
                key(one.name.rpartition(".")[2]) for form in headers for one in form.all(n.Namespace)
            }
        return list(declarations.of_declaration(version, words))

    def _of_lone_edit(self, watch: Watch, edit: Version) -> list[Verdict]:
        if edit.new_ref.symbol == IMPORTS:
            return [declarations.of_imports(edit.history, edit.old_ref.path)]
        is_declared_anew = edit.is_known and worst(self._of_declaration(watch, edit)) != "harmless"
        if edit.is_known and _is_harmless(edit):
            return [UNREVIEWED if is_declared_anew else HARMLESS]
        return [unpaired.of_lone_edit(edit, watch, self.histories[1 - edit.side])]

    def is_all_in_helpers(self, change: Change, blamed: Sequence[Verdict]) -> bool:
        own = {fate for group in change.users for fates in group for fate in fates}
        return own.isdisjoint(change.edits) or all(one.is_in_helper for one in blamed)

    def unported(self, verdicts: Sequence[Verdict], change: Change) -> list[Unported]:
        """The function's own differences come before its helpers', and then the weightiest. Mere wording comes last."""

        def rank(verdict: Verdict) -> tuple[bool, bool, float]:
            weight = verdict.difference.weight if verdict.difference else 0
            return weight < costs.NOTICEABLE, verdict.is_in_helper, -weight

        parts = sorted((one for one in verdicts if one.outcome == "drift" or one.is_excused), key=rank)
        pages = (
            [history.page(path) for history, path in zip(self.histories, change.quoted, strict=True)] if parts else []
        )
        return [
            Unported(
                one.side,
                fingerprint(one.cause),
                one.outcome == "drift",
                one.difference and marked(one.difference, pages),
            )
            for one in parts
        ]


def _is_harmless(edit: Version) -> bool:
    return declarations.is_same_header(edit) if isinstance(edit.new, n.Header) else edit.is_equivalent


def _of_overload(overload: Version, change: Change) -> Verdict:
    """One that came or went, beside others that stay."""
    is_lost = overload.fate.record and not forwarded_call(overload.old_ref, overload.old)
    is_drift = is_lost and _is_twin(overload, change) and change.is_one_sided
    return Verdict("drift", overload.side, cause="deleted") if is_drift else UNREVIEWED


def _is_twin(member: Version, change: Change) -> bool:
    return any(member.fate in fates for group in change.users for fates in group)


def _is_passed_on(verdict: Verdict) -> bool:
    """Whether it is drift for one more argument, which the twin's new overload may pass too."""
    return verdict.outcome == "drift" and bool(verdict.difference and verdict.difference.kind == "argument")


def _joined(helpers: Mapping[int, set[str]]) -> dict[int, set[str]]:
    """Each with the helpers of all that share one with it, directly or not."""
    joint: dict[str, set[str]] = {}
    for own in helpers.values():
        merged = own.union(*(joint.get(helper, ()) for helper in own))
        joint.update(dict.fromkeys(merged, merged))
    return {place: joint[min(own)] for place, own in helpers.items() if own}


def _is_watched(watch: Watch, change: Change) -> bool:
    """Whether it has a twin, serves one, or is a new function that may need one."""
    if change.is_one_sided and all(fate.state == "added" for fate in change.edits):
        return change.needs_twin and any(fate.member and fate.member.is_function for fate in change.edits)
    has_twin = all(fates[0].member or fates[0].record for fates in change.sides)
    return has_twin or (not watch.links and any(fate.member and fate.member.kind != "imports" for fate in change.edits))
