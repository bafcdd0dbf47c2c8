"""Judging what was added or deleted, and the edits to code that neither has nor serves a twin."""

from collections.abc import Container, Sequence

from clonelint.models.code import nodes as n
from clonelint.rules.index import Place
from clonelint.rules.twins import costs
from clonelint.rules.twins.diff.diff import Diff
from clonelint.rules.twins.diff.suspicion import compare
from clonelint.rules.twins.drift.fates import Watch
from clonelint.rules.twins.drift.history import History, Version
from clonelint.rules.twins.drift.judging.declarations import is_inherited
from clonelint.rules.twins.drift.judging.verdict import HARMLESS, UNREVIEWED, Verdict
from clonelint.rules.twins.normalise.program import Ref

_TELLING = 3  # characters of a number or a string: shorter ones are equal by chance


def of_new_twins(added: Version, twins: Sequence[Version]) -> Verdict:
    """One of the twins is new, or both are."""
    found = compare([one.history.now for one in twins], [one.new_ref for one in twins])
    are_both_new = all(one.fate.state == "added" for one in twins)
    if found.suspicion >= costs.SUSPECT and (found.differences[0].weight >= costs.SHARP or are_both_new):
        return Verdict("drift", added.side, found.differences[0], "differs")
    is_alike = found.agreement >= costs.SAME_LOGIC or isinstance(added.new, n.Value)
    return HARMLESS if is_alike and not found.differences else UNREVIEWED


def of_addition(added: Version, inlined: Container[Ref], needs_twin: bool, is_twins_word: bool) -> Verdict:
    """`inlined` has the members that were judged in the place of their uses.

    A function under a name that the twin's file has already, say for a field, may be a late port.
    """
    member, form, library = added.fate.member, added.new, added.history.now.program.library
    assert member
    if member.kind == "body":
        return HARMLESS if isinstance(form, n.Function) and not form.body.statements else UNREVIEWED
    if needs_twin and not member.is_function and _is_enum_member(added):
        return Verdict("drift", added.side, cause="added")
    is_shadowing = _is_known_name(added, added.new_ref)
    if added.new_ref in inlined or not member.is_function:
        is_active = not member.is_function and (not form or any(not one.meaning for one in form.all(n.Call)))
        return UNREVIEWED if is_shadowing or is_active else HARMLESS
    is_customary = library.is_special(member.name) or member.kind == "constructor" or _is_accessor(form)
    if not needs_twin or is_customary or is_twins_word:
        return UNREVIEWED
    return Verdict("drift", added.side, cause="added")


def of_deletion(deleted: Version, twin: Version, inlined: Container[Ref]) -> Verdict:
    form, is_inlined = deleted.old, deleted.old_ref in inlined
    if twin.fate.member or twin.fate.record:
        passes = is_inlined or (isinstance(form, n.Function) and bool(form.body.statements) and _is_accessor(form))
        return UNREVIEWED if passes else Verdict("drift", deleted.side, cause="deleted")
    is_lost = not form or (isinstance(form, n.Function) and not is_inlined)
    return UNREVIEWED if is_lost or _is_known_name(deleted, deleted.old_ref) else HARMLESS


def _is_enum_member(added: Version) -> bool:
    cls = added.history.now.program.names.index.class_at(Place(added.new_ref.path, added.new_ref.owner))
    return bool(cls and cls.declaration.kind == "enum" and isinstance(added.new, n.Value) and not added.new.declared)


def _is_known_name(version: Version, member: Ref) -> bool:
    """Whether code that wasn't edited has, uses or inherits the name of a member that came or went."""
    history = version.history
    fates = (fate for side in history.sides if side.path == member.path for fate in side.fates.values())
    unedited = (fate.member for fate in fates if fate.member and not fate.is_edited)
    is_used = any(member.name == one.name or member.name in one.code.split(" ") for one in unedited)
    return not member.name.startswith("<") and (
        is_used or is_inherited(history, member.path, member.owner, member.name)
    )


def _is_accessor(form: n.Form | None) -> bool:
    """A stub, or a getter or setter, for which the other language may have an attribute."""
    match form:
        case n.Function(_, n.Block(() | (n.Throw(),) | (n.Return(n.Field(n.This())),))):
            return True
        case n.Function(_, n.Block((n.Assign(n.Field(n.This()), n.Variable()),))):
            return True
    return False


def of_lone_edit(edited: Version, watch: Watch, other: History) -> Verdict:
    """An edit that isn't proven harmless. Where nothing in a pair aligns, its files are watched as wholes."""
    theirs, drift = watch.sides[other.side], Verdict("drift", edited.side, cause=edited.new_ref.symbol)
    is_whole = not watch.links and not any(fate.is_edited for fate in theirs.fates.values())
    if not edited.is_known:
        return drift if is_whole else UNREVIEWED
    if isinstance(edited.old, n.Value) and isinstance(edited.new, n.Value):
        # Constants that hold the same are twins, whatever their names.
        forms = other.sources.forms_of(theirs.path).values()
        values = {form.value.shape for form in forms if isinstance(form, n.Value) and form.value}
        old, new = edited.old.value, edited.new.value
        is_telling = (
            isinstance(old, n.Literal)
            and isinstance(old.value, str | int | float)
            and len(old.head[1].strip("'").removeprefix("0x")) >= _TELLING
        )
        if is_telling and old and old.shape in values and not (new and new.shape in values):
            return drift
    if is_whole and not isinstance(edited.new, n.Header):
        flows = edited.history.then.of(edited.old_ref, frozenset()), edited.history.now.of(edited.new_ref, frozenset())
        old_values, new_values = ({one.head for one in form.all(n.Literal)} for form in edited.exact)
        if Diff(*flows, is_edit=True).differences or (old_values - new_values and new_values - old_values):
            return drift
    return UNREVIEWED
