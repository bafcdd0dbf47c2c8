"""Where the judges are overruled: textbook slips, and idioms too rare in training for them to have learned."""

from itertools import pairwise
from math import inf

from clonelint.rules.names.slips.bodies import Body
from clonelint.rules.names.slips.cases import FEATURES, Count
from clonelint.rules.names.slips.operators import Flip
from clonelint.rules.names.slips.opposites import Doubt
from clonelint.rules.names.slips.repairs import Repair
from clonelint.rules.names.slips.tokens import Atom, atom_of, stem, stems

_PLAIN = {  # the least and the most of each feature
    # A sibling's body, edited in some places, that still writes the sibling's field.
    "word": (
        *(("same_shape", 1, 1), ("edited", 1, inf), ("added", 0, 0), ("has_slot", 1, 1)),
        *(("written", 1, 1), ("rival_rank", 0, 0), ("donor_uses_own", 0, 0)),
    ),
    # Nothing but a call of the opposite verb, on another object and with an argument.
    "opposite": (
        *(("statements", 1, 1), ("atoms", 0, 3), ("parameters", 1, inf), ("is_verb", 1, 1), ("strong_ways", 2, 2)),
        *(("rank", 0, 0), ("own_times", 0, 0), ("rival_calls", 1, 1), ("rival_own_calls", 0, 0)),
    ),
}
_GETTERS = frozenset({"get", "is"})


def is_plain(count: Count) -> bool:
    """Sound code all but never imitates these, so they need only pass the audit's bar."""
    seen = dict(zip(FEATURES[count.kind], count.evidence, strict=True))
    return count.kind in _PLAIN and all(least <= seen[name] <= most for name, least, most in _PLAIN[count.kind])


def is_idiom(count: Count, body: Body) -> bool:
    slip, seen = count.slip, dict(zip(FEATURES[count.kind], count.evidence, strict=True))
    if isinstance(slip, Flip):  # a copy under an unrelated name, or a negation that a call spells out
        return not seen["donor_contrast"] if slip.donor else "not" in body.stems and "not" in body.name
    if isinstance(slip, Doubt):
        is_negated = body.function.statements == 1 and (bool(body.negations) or "!=" in body.tokens)
        is_split = slip.word in map("".join, pairwise(body.name))  # as in `unRegister`
        is_closure = body.function.local and body.name[0] in ("new", "old")  # it replaces a function, and is named so
        return is_negated or is_split or is_closure or any(_is_class_name(slot, body) for slot in slip.slots)
    if not isinstance(slip, Repair):
        return False
    if slip.donor and (slip.donor.name_stems == body.name_stems or (seen["deprecated"] and not seen["name_shared"])):
        return True  # an overload in the plural, or an old name for the sibling
    is_getter = {*slip.gained, *slip.lost} == _GETTERS
    return is_getter or bool(seen["receiver_gained"] and seen["gained_verb"]) or _leads_on(slip, body)


def _is_class_name(slot: Atom, body: Body) -> bool:
    """It serves as an id, a key or a label."""
    at = body.first(slot)
    return stem("name") in slot.stems and not {"getClass(", ".getClass(", ".class"}.isdisjoint(body.tokens[:at][-2:])


def _leads_on(repair: Repair, body: Body) -> bool:
    """`writeLock().unlock()` gets to its own word one call later."""
    at = body.first(repair.slot)
    following = [atom_of(token) for token in body.tokens[at + 2 : at + 3] if body.tokens[at + 1] == ")"]
    return any(atom and atom.prefix == "." and atom.stems & stems(repair.gained) for atom in following)
