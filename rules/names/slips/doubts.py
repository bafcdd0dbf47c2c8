"""Doubts: the classes of proposal that are mostly harmless in real code, so that only `audit` reports them."""

from collections.abc import Mapping

from clonelint.rules.names.slips.candidates.copies import CopiedBody
from clonelint.rules.names.slips.candidates.operators import WrongOperator
from clonelint.rules.names.slips.candidates.words import WrongWord, is_promising
from clonelint.rules.names.slips.excuses import CLEAR_CONTRAST
from clonelint.rules.names.slips.reading.bodies import Body, Scope

_MOST_COPIES = 3  # of one body, beyond which it is the class's default
_ACCESSORS = frozenset({"get", "is"})
_PASTED_LIKENESS = 0.5  # to its donor, of a body whose string tells of no failure


def is_doubtful(
    slip: WrongWord | WrongOperator | CopiedBody, body: Body, scope: Scope, known: Mapping[str, float]
) -> bool:
    """`known` has the candidate's features."""
    if known["deprecated"]:
        return True
    if isinstance(slip, WrongOperator):
        return False
    if isinstance(slip, CopiedBody):
        is_original = body.name_stems <= body.all_stems and known["found_lead"] < 0  # the body suits this name alone
        return is_original or known["copies"] > _MOST_COPIES or _may_be_alias(slip, body)
    is_abbreviation = any(old.startswith(new) or new.startswith(old) for old in slip.lost for new in slip.gained)
    if is_abbreviation or not slip.gained or ("source" in known and not is_promising(slip, body)):
        return True
    if slip.slot.kind == "string":
        return body.function.local or _may_be_about_another(known)  # a nested function speaks for the outer one
    if slip.donor and slip.donor.tokens == body.tokens and scope.remarks_in(body) - scope.remarks_in(slip.donor):
        return True  # somebody thought about this copy
    if known.get("receiver_gained") and known.get("gained_verb"):  # as `remove` may call `toRemove.add`
        return True
    are_both_needed = known.get("in_body", 0) > 0 and known.get("donor_uses_own", 0) > 0  # in the donor too
    is_default = known["copies"] > _MOST_COPIES or known.get("peers_same", 0) > 1
    return are_both_needed or is_default or known.get("is_explained", 0) > 0


def rests_on_repair(slip: WrongWord | WrongOperator | CopiedBody, body: Body, known: Mapping[str, float]) -> bool:
    """Whether it is doubtful unless its receiver has a better member.

    That holds for a mere argument, for a token that only says less than the name or is not named like a sibling, and
    for a call of a library's method that an unrelated sibling is named after too.
    """
    if isinstance(slip, WrongOperator) or slip.slot.kind == "string":
        return False
    if "source" in known and (slip.slot.stems <= body.name_stems or not known["is_donors_name"]):
        return True
    donor, contrast = slip.donor, max(known.get("parallel_contrast", 0), known.get("names_contrast", 0))
    is_wrapper = donor and slip.slot.text == donor.function.name and body.name_stems & donor.name_stems <= _ACCESSORS
    is_synonym = is_wrapper and body.function.statements == 1 and contrast < CLEAR_CONTRAST
    return bool(is_synonym) or known.get("is_argument", 0) > 0


def _may_be_about_another(known: Mapping[str, float]) -> bool:
    """Whether a string need not describe its own function: it is a key, a query, advice or a mere remark."""
    if not known.get("is_argument", True) or (known["has_own_word"] and not known.get("is_report", True)):
        return True
    if known["quotes_donor"]:
        return False
    if "source" not in known:  # an opposite word
        return bool(known["gives_advice"])
    is_outcome = known["tells_failure"] or known["is_in_handler"]
    is_alike = known["likeness"] >= _PASTED_LIKENESS and (known["refuses"] or known["is_parallel"])
    return bool(known["gives_advice"] or known["own_told"] == 1) or not (is_outcome or is_alike)


def _may_be_alias(copy: CopiedBody, body: Body) -> bool:
    """Whether it is its donor but for a number, or is one statement with no token to change or with its own word."""
    own = body.name_stems - copy.donor.name_stems
    if all(map(str.isdigit, body.name_stems ^ copy.donor.name_stems)):
        return True
    is_suited = not own or not own.isdisjoint(body.all_stems)
    return body.function.statements == 1 and (is_suited or not copy.has_token_to_change)
