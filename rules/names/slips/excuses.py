"""Excuses: the ways in which the code around a candidate may explain it."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from clonelint.models.names.lexicon import Lexicon
from clonelint.models.words import split_name, split_text
from clonelint.rules.names.slips.candidates.copies import CopiedBody
from clonelint.rules.names.slips.candidates.operators import WrongOperator
from clonelint.rules.names.slips.candidates.words import WrongWord, differing_words, is_one_word_off
from clonelint.rules.names.slips.reading.bodies import Body, Scope
from clonelint.rules.names.slips.reading.sites import arguments_at
from clonelint.rules.names.slips.reading.tokens import Lexeme, stem, stems

_NEGATING_PREFIX = re.compile(r"un|de|dis|non|in|im|re")
_SMALL_WORDS = frozenset(split_text("a an and as at be by do for get has in is it not of on or the to with"))
_HANDLERS = frozenset({"catch (", "catch(", "except", "except (", "finally"})
_NEGATIONS = frozenset({"!", "not", "-", "~"})
_SWITCHES = frozenset(split_text("enable enabled on show visible active lock locked"))
_QUESTIONS = frozenset({"is", "has"})
_FILLERS = _QUESTIONS | {"get", "set", "with", "m"}
_EQUALITIES = frozenset({"==", "!=", "is", "is not", "in", "not in"})
_NOTHING = frozenset({"null", "none"})
CLEAR_CONTRAST = 1.5  # the log of the projects in which two words tell like functions apart
_USUAL_LEAD = 3  # from which functions of this very name all but always have the other operator


class Excuses(NamedTuple):
    """The excuses that real slips sometimes have too, so that the judge weighs them."""

    is_documented: bool = False  # it is deprecated, or a comment names the token or calls the function an alias
    has_own_word: bool = False  # another member or string of the body has the name's word
    is_mutual: bool = False  # the donor has both words too
    is_one_of_many: bool = False  # the token is passed on among others, as to a copy's constructor
    is_original: bool = False  # no sibling has this string
    is_alias: bool = False  # a copy whose name is no contrast to its donor's


class Signs(NamedTuple):
    """What speaks against all excuses."""

    is_one_word_off: bool = False  # the slot is the function's name but for one word
    is_stale_report: bool = False  # an error message has a sibling's word, and that sibling has the same message
    is_donors_name: bool = False  # the slot spells the donor's name, and has nothing of what tells this one from it
    is_parallel: bool = False  # the two names exchange some words, and the slot has the donor's
    is_edited: bool = False  # other tokens of the donor's body were changed to this function's word
    is_in_handler: bool = False  # it is a message about an exception, which is pasted most and read least


def is_cleared(slip: WrongWord | WrongOperator | CopiedBody, body: Body, known: Mapping[str, float]) -> bool:
    """Whether it has an excuse that real slips all but never have. `known` has the candidate's features."""
    if isinstance(slip, WrongOperator):
        return _is_turned_around(slip, body, known) or not _is_asked_by_name(slip, body, known)
    if slip.slot.kind != "string" and (known["reversed_class"] or _is_negated(slip.slot, body)):
        return True
    if isinstance(slip, CopiedBody):
        is_respelled = body.name_stems ^ slip.donor.name_stems == {"get", "is"}
        return is_respelled or _are_variants(*differing_words(body.name, slip.donor.name))
    if slip.slot.kind == "string":
        is_small = _SMALL_WORDS.issuperset(slip.lost) or any(map(str.isdigit, slip.lost))
        return not slip.gained or is_small or _are_variants(slip.gained, slip.lost) or _is_topic(known)
    is_clean_up = slip.slot.kind == "call" and not _HANDLERS.isdisjoint(body.tokens[: body.first(slip.slot)])
    is_custom = known.get("same_swaps", 0) > 1  # other siblings make the same exchange
    return is_clean_up or is_custom


def is_incidental(slip: WrongWord, body: Body) -> bool:
    """Whether the one token that has the opposite of a word of the name is no reason to ask the name model."""
    # A verb such as `get` is no small matter.
    is_slight = _SMALL_WORDS.issuperset(slip.gained) and slip.gained != body.name[:1]
    return is_slight or body.function.local or _is_negated(slip.slot, body)


def is_parallel_alias(body: Body, scope: Scope, lexicon: Lexicon) -> bool:
    """Whether it and its opposite each repeat another sibling, as longitude and latitude may repeat x and y."""
    siblings = scope.siblings[body.function.owner]
    for peer in siblings.peers(body) if len(siblings.copies(body)) > 1 else ():
        own, theirs = differing_words(body.name, peer.name)
        is_opposite = len(own) == len(theirs) == 1 and theirs[0] in lexicon.rivals.get(own[0], ())
        if is_opposite and peer.tokens != body.tokens and len(siblings.copies(peer)) > 1:
            return True
    return False


def excuses_for(slip: WrongWord | WrongOperator | CopiedBody, body: Body, known: Mapping[str, float]) -> Excuses:
    is_message = isinstance(slip, WrongWord) and slip.slot.kind == "string"  # "same as" explains none
    found = Excuses(not is_message and _has(known, "deprecated", "has_excuse", "is_explained", "names_donor"))
    if isinstance(slip, WrongOperator):
        return found
    if isinstance(slip, CopiedBody):
        return found._replace(has_own_word=_has(known, "own_found"), is_alias=not _has(known, "parallel_contrast"))
    slot, donor, gained = slip.slot, slip.donor, stems(slip.gained) & body.name_stems
    is_parameter = gained <= stems(split_name(" ".join(body.passed)))
    return found._replace(
        has_own_word=any(gained and gained <= one.stems for one in body.lexemes.values() if _is_peer(one, slot)),
        is_mutual=bool(donor and gained and gained <= donor.stems and gained <= body.all_stems),
        is_one_of_many=slot.kind != "string" and is_parameter and _is_one_of_many(body, body.first(slot)),
        is_original=slot.kind == "string" and not (donor and donor.uses(slot.text)) and slip.source != "mention",
    )


def signs_of(slip: WrongWord | WrongOperator | CopiedBody, body: Body, known: Mapping[str, float]) -> Signs:
    if isinstance(slip, WrongOperator):
        return Signs()
    slot, found = slip.slot, _signs_of_donor(slip.slot, body, slip.donor) if slip.donor else Signs()
    if isinstance(slip, CopiedBody):
        return found
    is_report = slot.kind == "string" and _has(known, "is_report")
    return found._replace(
        is_one_word_off=is_one_word_off(slot, body),
        is_stale_report=is_report and " " in slot.text and slip.donor is not None and slip.donor.uses(slot.text),
        is_edited=_has(known, "edited") and not _has(known, "in_body", "donor_uses_own"),
        is_in_handler=is_report and not _HANDLERS.isdisjoint(body.tokens[: body.first(slot)]),
    )


def _signs_of_donor(slot: Lexeme, body: Body, donor: Body) -> Signs:
    own, theirs = body.name_stems - donor.name_stems, donor.name_stems - body.name_stems
    if not (own and theirs and theirs <= slot.stems):
        return Signs()
    return Signs(
        is_donors_name=own.isdisjoint(slot.stems) and donor.name_stems - _FILLERS <= slot.stems,
        is_parallel=len(theirs) == len(own) < len(body.name_stems - _FILLERS),
    )


def _has(known: Mapping[str, float], *features: str) -> bool:
    return any(known.get(feature, 0) > 0 for feature in features)


def _is_topic(known: Mapping[str, float]) -> bool:
    """Whether a string's foreign word is also in the code, a comment, the class's name or an unpasted docstring."""
    is_in_doc = _has(known, "lost_in_doc", "lost_in_comment") and not _has(known, "same_doc")
    return is_in_doc or _has(known, "lost_in_code", "lost_in_class", "lost_in_parameters")


def _is_negation(slip: WrongOperator, body: Body) -> bool:
    return not slip.text or slip.text.removesuffix(body.tokens[slip.at]) in ("!", "not ")


def _is_turned_around(slip: WrongOperator, body: Body, known: Mapping[str, float]) -> bool:
    """Whether the class exists to invert, or the operator is negated again or has its operands the other way."""
    if _is_negation(slip, body):
        is_negative = _has(known, "name_negates") and "empty" in body.function.body.lower()  # `hasNoItems`
        return is_negative or _has(known, "reversed_class", "local") or body.uses("super")
    is_swapped = body.passed[:1] == body.tokens[slip.at - 1 : slip.at] and not slip.donor  # as in `other < self`
    return is_swapped or _has(known, "reversed_class", "name_negates") or body.tokens[1] in ("not", "not (", "!")


def _is_asked_by_name(slip: WrongOperator, body: Body, known: Mapping[str, float]) -> bool:
    """Whether the name says what this very operator should be. Most serve any name, if turned around."""
    is_about_operand = known["operand_shared"] == 1
    if slip.donor:
        return known["donor_contrast"] >= CLEAR_CONTRAST
    if _is_negation(slip, body):
        return is_about_operand or known["whole_lead"] >= _USUAL_LEAD
    if not known["with_constant"]:
        return body.tokens[slip.at] in _EQUALITIES and known["whole_lead"] >= _USUAL_LEAD
    is_question = body.name[0] in _QUESTIONS and is_about_operand and known["verb_lead"] > 0
    if body.tokens[slip.at + 1].lower() in _NOTHING:  # any state may be kept as the absence of some value
        return is_question or body.name[-1] in _NOTHING
    return is_question or (len(body.name) > 1 and max(known["whole_lead"], known["last_lead"]) >= _USUAL_LEAD / 2)


def _is_peer(other: Lexeme, slot: Lexeme) -> bool:
    """Whether it plays the slot's part. A setter that names its field in a message may still write the wrong one."""
    return other != slot and other.kind != "keyword" and (other.kind == "string") == (slot.kind == "string")


def _is_negated(slot: Lexeme, body: Body) -> bool:
    """Whether its sense is turned around: `!isOpen()`, `enable(item, false)`, `remove(PAUSED)` or `(x & OFF) == 0`."""
    tokens, at = body.tokens, body.first(slot)
    before = tokens[:at][-2:]
    if slot.kind == "call":
        is_switch = not _SWITCHES.isdisjoint(slot.words) and arguments_at(body, at)[-1:] in ([["false"]], [["False"]])
        return is_switch or not _NEGATIONS.isdisjoint(before)
    is_removed = stem("remove") not in body.name_stems and any(token.lstrip(".") == "remove(" for token in before)
    return is_removed or (before[-1:] == ["&"] and tokens[at + 1 : at + 4] == [")", "==", "0"])


def _is_one_of_many(body: Body, at: int) -> bool:
    return body.tokens[max(0, at - 4) : at + 5].count(",") >= 2


def _are_variants(gained: tuple[str, ...], lost: tuple[str, ...]) -> bool:
    for shorter, longer in (sorted((one, other), key=len) for one in stems(gained) for other in stems(lost)):
        if len(shorter) > 2 and shorter in longer and not _NEGATING_PREFIX.fullmatch(longer.removesuffix(shorter)):
            return True
    return False
