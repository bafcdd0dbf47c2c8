"""Verdicts: the judge weighs each proposal with what the project index says of its repair."""

from collections.abc import Iterable
from math import exp
from typing import NamedTuple

from clonelint.models.names.slips import KINDS, Judge
from clonelint.rules.finding import Fix
from clonelint.rules.index import Index
from clonelint.rules.names.slips.lookup import BEST_LOOKUP, Function, Lookup, Presence, look_up
from clonelint.rules.names.slips.proposals import FILE_FEATURES, Proposal, Wording

# A finding that names a token, and one with a repair, say more than others: each is worth this much in log-odds.
_WORTH_OF_DETAIL = 1.5


class Verdict(NamedTuple):
    message: str
    confidence: float
    line: int  # of the token
    column: int
    fix: Fix | None
    is_firm: bool


def may_pass(proposal: Proposal, judge: Judge, sensitivity: str) -> bool:
    """Whether any outcome of a lookup could get it past the judge. The rest never cost a look at another file."""
    best = BEST_LOOKUP if needs_lookup(proposal.wording) else lookup_without_index(proposal.wording)
    return not proposal.evidence or _passes(proposal, best, judge, sensitivity)


def needs_lookup(wording: Wording) -> bool:
    return wording.site is not None and wording.repair is None


def lookup_without_index(wording: Wording) -> Lookup:
    """A parameter is a repair that is known to exist."""
    return Lookup(Presence.DECLARED if wording.site else Presence.UNKNOWN)


def repair_of(wording: Wording, function: Function, index: Index) -> tuple[str | None, Lookup]:
    if wording.site and needs_lookup(wording):
        repair, lookup = look_up(wording.site, function, index)
        return repair if wording.offers_repair else None, lookup
    return wording.repair, lookup_without_index(wording)


def is_refuted(proposal: Proposal, lookup: Lookup) -> bool:
    """A member is not wrong if its receiver has no better one. But an opposite word may still mean a wrong name."""
    return lookup.presence in (Presence.ABSENT, Presence.UNSEEN) and _kind(proposal) != "opposite"


def verdict_on(
    proposals: Iterable[Proposal], function: Function, index: Index, judge: Judge, sensitivity: str
) -> Verdict | None:
    """The best of a function's proposals, if any passes. One that needs no judge has a confidence of 1."""
    weighed, is_passed = [], False
    for proposal in proposals:
        repair, lookup = repair_of(proposal.wording, function, index)
        if not proposal.evidence:
            return _verdict(proposal, repair, 1.0)
        if not is_refuted(proposal, lookup):
            weighed.append((_odds(proposal, lookup, judge), proposal, repair))
            is_passed |= _passes(proposal, lookup, judge, sensitivity)
    if not is_passed:
        return None
    best = max(odds for odds, _, _ in weighed)
    _, proposal, repair = max(weighed, key=lambda one: one[0] + _WORTH_OF_DETAIL * _detail(*one[1:]))
    return _verdict(proposal, repair, round(1 / (1 + exp(-best)), 3))


def _passes(proposal: Proposal, lookup: Lookup, judge: Judge, sensitivity: str) -> bool:
    is_like_for_like = lookup.presence == Presence.DECLARED and lookup.is_guess > 0 and lookup.like_slot > 0
    if proposal.is_textbook and (is_like_for_like or not proposal.needs_repair):
        return True
    return _odds(proposal, lookup, judge) > judge.log_odds[sensitivity]


def _kind(proposal: Proposal) -> str:
    return KINDS[int(proposal.evidence[FILE_FEATURES.index("kind")])]


def _detail(proposal: Proposal, repair: str | None) -> int:
    return proposal.wording.offers_repair + (repair is not None)


def _odds(proposal: Proposal, lookup: Lookup, judge: Judge) -> float:
    return judge(dict(zip(FILE_FEATURES, proposal.evidence, strict=True)) | lookup._asdict())


def _verdict(proposal: Proposal, repair: str | None, confidence: float) -> Verdict:
    wording, (line, column), fix = proposal.wording, proposal.position, None
    message, reasons = wording.claim + wording.contrast, wording.reasons
    if repair is not None:
        message = f"{wording.claim}; {wording.question or f'did you mean `{repair}`?'}"
        reasons += wording.guess_reasons if wording.site and repair == wording.site.guess else ()
        if wording.width:
            fix = Fix(line, column, column + wording.width, repair.join(["", *wording.between, ""]))
    message += f" ({', and '.join(reasons)})" * bool(reasons)
    return Verdict(message, confidence, line, column, fix, proposal.is_firm or repair is not None)
