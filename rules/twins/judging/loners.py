"""Judging what was added or deleted, and the edits to code that neither has nor serves a twin."""

from collections.abc import Sequence

from clonelint.models.twins.form import Term
from clonelint.rules.twins.differ.differences import Diff
from clonelint.rules.twins.differ.gaps import SHARP
from clonelint.rules.twins.differ.suspicion import contrast
from clonelint.rules.twins.judging.history import History, Subject
from clonelint.rules.twins.judging.outcomes import DRIFT, HARMLESS, UNREVIEWED, Effect
from clonelint.rules.twins.judging.sameness import is_same
from clonelint.rules.twins.tracking import Watch

_SUSPECT = 0.3  # the suspicion at which new twins are drift
_ALIKE = 0.9  # and the agreement at which they need no review
_TELLING = 3  # characters of a number or a string: shorter ones are equal by chance
# What Java asks of a class, whatever its twin does. Python's have two underscores.
_CUSTOMARY = frozenset({"toString", "hashCode", "equals", "clone", "close", "finalize", "iterator", "main"})


def of_addition(added: Subject, firsts: Sequence[Subject]) -> Effect:
    """`firsts` has it and its twin, or the file where it has none."""
    member, form = added.fate.member, added.new
    assert member
    if all(one.fate.member for one in firsts):
        found = contrast([one.now for one in firsts], [one.symbols[1] for one in firsts])
        is_both = all(one.fate.state == "added" for one in firsts)
        if found.suspicion >= _SUSPECT and (found.differences[0].weight >= SHARP or is_both):
            return Effect("drift", added.side, found.differences[0])
        return HARMLESS if found.agreement >= _ALIKE and not found.differences else UNREVIEWED
    if added.now.is_followed(member.symbol):
        return HARMLESS  # it was judged in the place of its calls
    if member.kind == "body":
        return UNREVIEWED if not form or form.parts[1].parts else HARMLESS
    is_customary = member.name in _CUSTOMARY or member.name[:2] == "__" == member.name[-2:]
    if is_customary or member.kind == "constructor" or _is_trivial(form):
        return UNREVIEWED
    return Effect("drift", added.side, cause="added")


def of_deletion(deleted: Subject, twin: Subject) -> Effect:
    form, is_inlined = deleted.old, deleted.then.is_followed(deleted.symbols[0])
    is_function = bool(form and form.kind == "function" and form.parts[1].parts)
    if not twin.fate.member and not twin.fate.record:
        return UNREVIEWED if is_function and not is_inlined else HARMLESS
    is_accessor = is_function and _is_trivial(form)
    return UNREVIEWED if is_inlined or is_accessor else Effect("drift", deleted.side, cause="deleted")


def _is_trivial(form: Term | None) -> bool:
    """A stub, or a getter or setter, for which the other language may have an attribute."""
    if not form or form.kind != "function" or len(body := form.parts[1].parts) > 1:
        return False
    if not body or body[0].kind == "throw":
        return True
    kinds = [body[0].kind, *(part.kind for part in body[0].parts)]
    is_accessor = kinds in (["return", "field"], ["assign", "field", "variable"])
    return is_accessor and body[0].parts[0].parts[0].kind == "self"


def of_edit(history: History, watch: Watch, edited: Subject) -> Effect:
    """Where nothing in a pair aligns, its files are watched as wholes. Raises TooLargeError."""
    other = watch.sides[1 - edited.side]
    is_whole = not watch.links and not any(fate.is_edited for fate in other.fates.values())
    if not edited.old or not edited.new or not edited.is_known:
        return DRIFT if is_whole else UNREVIEWED
    if not edited.is_rewritten():
        return UNREVIEWED if history.traits(watch, edited) else HARMLESS
    if edited.old.kind == edited.new.kind == "value":
        # Constants that hold the same are twins, whatever their names.
        old, now = edited.old.parts[0], history.now(1 - edited.side, other.path)
        values = {form.parts[0].shape() for form in map(now.form, now.symbols) if form and form.kind == "value"}
        is_telling = old.kind in ("string", "number") and len(old.label) >= _TELLING
        if is_telling and old.shape() in values and edited.new.parts[0].shape() not in values:
            return DRIFT
    if is_whole:
        differences = Diff(*edited.flows(is_exact=True), is_edit=True).differences
        if not is_same(*edited.flows()) or any(one.weight >= SHARP for one in differences):
            return DRIFT
    return UNREVIEWED
