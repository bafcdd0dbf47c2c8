"""Verdicts: the best of a function's proposals, once the project index has been asked for their repairs."""

from collections.abc import Iterable
from math import exp
from typing import NamedTuple

from clonelint.models.names.slips import Judge
from clonelint.rules.finding import Fix
from clonelint.rules.index import Index
from clonelint.rules.names.slips.judging import is_refuted, lookup_without_index, needs_lookup, odds_of, passes
from clonelint.rules.names.slips.lookup import Function, look_up
from clonelint.rules.names.slips.proposals import Proposal, Wording
from clonelint.rules.names.slips.repairs import Lookup

# A finding that names a token, and one with a repair, say more than others: each is worth this much in log-odds.
_WORTH_OF_DETAIL = 1.5


class Verdict(NamedTuple):
    message: str
    confidence: float
    line: int  # of the token
    column: int
    fix: Fix | None
    is_firm: bool


def repair_of(wording: Wording, function: Function, index: Index) -> tuple[str | None, Lookup]:
    if wording.site and needs_lookup(wording):
        repair, lookup = look_up(wording.site, function, index)
        return repair if wording.offers_repair else None, lookup
    return wording.repair, lookup_without_index(wording)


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
            weighed.append((odds_of(proposal, lookup, judge), proposal, repair))
            is_passed |= passes(proposal, lookup, judge, sensitivity)
    if not is_passed:
        return None
    best = max(odds for odds, _, _ in weighed)
    _, proposal, repair = max(weighed, key=lambda one: one[0] + _WORTH_OF_DETAIL * _detail(*one[1:]))
    return _verdict(proposal, repair, round(1 / (1 + exp(-best)), 3))


def _detail(proposal: Proposal, repair: str | None) -> int:
    return proposal.wording.offers_repair + (repair is not None)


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
