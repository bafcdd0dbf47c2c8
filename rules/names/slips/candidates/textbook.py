"""Textbook slips: eight shapes that sound code all but never has, so that they need no sibling and no learned bar.

They are too rare among real fixes for a forest to learn. An excuse still clears them, and a wrong word that no
sibling explains counts only if the index finds its repair.
"""

from collections.abc import Mapping

from clonelint.models.names.lexicon import Lexicon
from clonelint.rules.names.slips.candidates.copies import CopiedBody
from clonelint.rules.names.slips.candidates.gathering import FEATURES, Candidate
from clonelint.rules.names.slips.candidates.operators import WrongOperator
from clonelint.rules.names.slips.candidates.opposites import Opposite
from clonelint.rules.names.slips.candidates.words import (
    WrongWord,
    differing_words,
    is_one_word_off,
    is_plain_accessor,
    is_tiny,
)
from clonelint.rules.names.slips.messages import phrasing_of
from clonelint.rules.names.slips.reading.bodies import SELF_NAMES, Body
from clonelint.rules.names.slips.reading.sites import forwards_parameters

_ACCESSORS = ("get", "set")
_ARITHMETIC = frozenset("+-*/")


def is_textbook(candidate: Candidate, body: Body, lexicon: Lexicon) -> bool:
    slip = candidate.slip
    if is_half_edited(candidate) or (isinstance(slip, WrongWord) and _reports_siblings_failure(slip, body)):
        return True
    if not (is_tiny(body) if isinstance(slip, WrongWord) else body.function.statements <= 1):
        return False
    known = dict(zip(FEATURES[candidate.kind], candidate.evidence, strict=True))
    if isinstance(slip, WrongWord):
        return any(shape(slip, body, known) for shape in (_is_wrong_delegate, _ignores_own_field, _refuses_another))
    if isinstance(slip, Opposite):
        return _calls_opposite(slip, body, known)
    if isinstance(slip, WrongOperator):
        return _has_siblings_arithmetic(slip, known)
    return _repeats_rival_getter(slip, body, lexicon)


def is_half_edited(candidate: Candidate) -> bool:
    """A sibling's body, edited in some places, that still writes the sibling's field or calls its namesake."""
    if not isinstance(candidate.slip, WrongWord) or not candidate.slip.donor:
        return False
    known = dict(zip(FEATURES[candidate.kind], candidate.evidence, strict=True))
    is_stale_call = known["statements"] == 1 and known["is_own_name"] and known["in_body"]
    is_stale_call = is_stale_call and known["dotted"]  # on the current object it would call itself
    has_all = all(known[name] for name in ("same_shape", "edited", "has_slot")) and bool(
        known["written"] or is_stale_call
    )
    return has_all and not any(known[name] for name in ("added", "rival_rank", "donor_uses_own"))


def _reports_siblings_failure(slip: WrongWord, body: Body) -> bool:
    """It has a sibling's very message of failure, which names that one: "Failed to load users" in `loadGroups`."""
    donor, slot = slip.donor, slip.slot
    if slot.kind != "string" or not donor or not donor.uses(slot.text) or body.function.local:
        return False
    own, theirs = body.name_stems - donor.name_stems, donor.name_stems - body.name_stems
    phrasing = phrasing_of(slip, body)
    is_about_other = donor.name[0] == body.name[0] and theirs <= slot.stems and bool(own) and not phrasing.own_told
    return phrasing.tells_failure and not phrasing.gives_advice and (phrasing.quotes_donor or is_about_other)


def _is_wrong_delegate(slip: WrongWord, body: Body, known: Mapping[str, float]) -> bool:
    """It passes its parameters on to its own name but for one word: `script_abort` to `engine.script_flush`."""
    is_delegate = known["gets_parameters"] and (known["on_super"] or _is_whole_body(body, body.first(slip.slot)))
    is_namesake = known["dotted"] and known["is_own_name"] and known["gained_absent"]
    is_plain_access = slip.lost[:1] == slip.slot.words[:1] and slip.slot.words[0] in _ACCESSORS  # `apply` may `set`
    return bool(is_delegate and is_namesake and not is_plain_access and is_one_word_off(slip.slot, body))


def _ignores_own_field(slip: WrongWord, body: Body, known: Mapping[str, float]) -> bool:
    """A getter or setter that touches nothing but another field than the one of its name."""
    is_accessor = slip.slot.kind == "variable" and is_plain_accessor(body)
    is_agreed = known["override"] or known["partners_use_slot"]  # a supertype names it, or the setter does the same
    return bool(is_accessor and known["is_namesake"] and known["gained_missing"] and not is_agreed)


def _refuses_another(slip: WrongWord, body: Body, known: Mapping[str, float]) -> bool:
    """It only raises the very error of its opposite, which names that one: "Cannot add" in `remove`."""
    is_copy = slip.slot.kind == "string" and body.function.stub and known["same_tokens"] > 0
    return bool(is_copy and known["rival_rank"] == 0 and known["gained_verb"] and known["gained_absent"])


def _calls_opposite(slip: Opposite, body: Body, known: Mapping[str, float]) -> bool:
    """Nothing but a call of the plain opposite of its verb, on another object and with its parameters."""
    if len(slip.slots) != 1 or slip.slots[0].prefix != "." or not body.passed or body.name[0] in _ACCESSORS:
        return False
    if len(slip.slots[0].stems - body.name_stems) > 1:  # then it is about something else
        return False
    at, is_plain = body.first(slip.slots[0]), known["is_verb"] and known["strong_ways"] == 2 and not known["rank"]
    return bool(is_plain and not known["own_times"] and forwards_parameters(body, at) and _is_whole_body(body, at))


def _has_siblings_arithmetic(slip: WrongOperator, known: Mapping[str, float]) -> bool:
    """`add` returns the very difference that `subtract` does."""
    is_whole = bool(known["returned"]) and known["choices"] == 1
    return slip.text in _ARITHMETIC and slip.donor is not None and is_whole and known["verb_lead"] > 0


def _repeats_rival_getter(slip: CopiedBody, body: Body, lexicon: Lexicon) -> bool:
    """`getLatitude` returns the very field that `getLongitude`, above it, does."""
    own, theirs = differing_words(body.name, slip.donor.name)
    are_rivals = len(own) == len(theirs) == 1 and theirs[0] in lexicon.rivals.get(own[0], ())[:1]
    is_getter = body.name[0] == "get" and all(one.kind in ("variable", "keyword") for one in body.lexemes.values())
    is_later = slip.donor.place < body.place and slip.has_token_to_change
    return are_rivals and is_getter and is_later and body.missing.issuperset(body.name_stems - slip.donor.name_stems)


def _is_whole_body(body: Body, at: int) -> bool:
    """Whether the call at that token is on a plain receiver, and nothing follows it."""
    receiver = [token for token in body.tokens[:at] if token not in ("return", "await", *SELF_NAMES)]
    return len(receiver) == 1 and body.tokens[at:].count(")") == 1 and ")" in body.tokens[-2:]
