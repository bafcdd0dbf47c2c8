"""Textbook slips: six shapes that sound code all but never has, so that they need no sibling and no learned bar.

They are too rare among real fixes for a forest to learn. An excuse still clears them, and a wrong word that no
sibling explains counts only if the index finds its repair.
"""

from collections.abc import Mapping

from clonelint.models.names.lexicon import Lexicon
from clonelint.rules.names.slips.candidates.copies import CopiedBody
from clonelint.rules.names.slips.candidates.gathering import FEATURES, Candidate
from clonelint.rules.names.slips.candidates.operators import WrongOperator
from clonelint.rules.names.slips.candidates.opposites import Opposite
from clonelint.rules.names.slips.candidates.words import WrongWord, differing_words
from clonelint.rules.names.slips.reading.bodies import SELF_NAMES, Body
from clonelint.rules.names.slips.reading.sites import forwards_parameters

_ACCESSORS = ("get", "set")
_ARITHMETIC = frozenset("+-*/")
_AROUND_A_FIELD = frozenset({"return", "=", ";"})


def is_textbook(candidate: Candidate, body: Body, lexicon: Lexicon) -> bool:
    slip = candidate.slip
    if is_half_edited(candidate):
        return True
    if body.function.statements > 1 and not (isinstance(slip, WrongWord) and body.uses("super")):
        return False
    known = dict(zip(FEATURES[candidate.kind], candidate.evidence, strict=True))
    if isinstance(slip, WrongWord):
        return _is_wrong_delegate(slip, body, known) or _ignores_own_field(slip, body, known)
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
    has_all = all(known[name] for name in ("same_shape", "edited", "has_slot")) and bool(
        known["written"] or is_stale_call
    )
    return has_all and not any(known[name] for name in ("added", "rival_rank", "donor_uses_own"))


def _is_wrong_delegate(slip: WrongWord, body: Body, known: Mapping[str, float]) -> bool:
    """It passes its parameters on to its own name but for one word: `script_abort` to `engine.script_flush`."""
    own, theirs = differing_words(body.name, slip.slot.words)
    is_one_word_off = len(own) == len(theirs) == 1 < len(body.name) - (body.name[0] in _ACCESSORS)
    is_delegate = known["gets_parameters"] and (known["on_super"] or _is_whole_body(body, body.first(slip.slot)))
    return bool(is_one_word_off and is_delegate and known["dotted"] and known["is_own_name"] and known["gained_absent"])


def _ignores_own_field(slip: WrongWord, body: Body, known: Mapping[str, float]) -> bool:
    """A getter or setter that touches nothing but another field than the one of its name."""
    others = set(body.tokens) - _AROUND_A_FIELD - set(body.passed)
    is_accessor = body.name[0] in _ACCESSORS and slip.slot.kind == "variable" and len(others) == 1
    is_agreed = known["override"] or known["partners_use_slot"]  # a supertype names it, or the setter does the same
    return bool(is_accessor and known["is_namesake"] and known["gained_missing"] and not is_agreed)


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
