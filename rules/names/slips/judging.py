"""Judging: whether a proposal is reported, given what is known of its repair."""

from math import inf

from clonelint.models.names.slips import KINDS, Judge
from clonelint.rules.names.slips.proposals import FILE_FEATURES, Proposal, Wording
from clonelint.rules.names.slips.repairs import BEST_LOOKUP, Lookup, Presence


def may_pass(proposal: Proposal, judge: Judge, sensitivity: str) -> bool:
    """Whether any outcome of a lookup could get it past the judge. The rest never cost a look at another file."""
    best = BEST_LOOKUP if needs_lookup(proposal.wording) else lookup_without_index(proposal.wording)
    return not proposal.evidence or passes(proposal, best, judge, sensitivity)


def needs_lookup(wording: Wording) -> bool:
    return wording.site is not None and wording.repair is None


def lookup_without_index(wording: Wording) -> Lookup:
    """A parameter is a repair that is known to exist."""
    return Lookup(Presence.DECLARED if wording.site else Presence.UNKNOWN)


def is_refuted(proposal: Proposal, lookup: Lookup) -> bool:
    """A member is not wrong if its receiver has no better one.

    But an opposite word may still mean a wrong name, and a copy of several statements is about more than a member.
    """
    kind, statements = kind_of(proposal), proposal.evidence[FILE_FEATURES.index("statements")]
    is_about_more = kind == "opposite" or (kind == "copy" and statements > 1)
    return lookup.presence in (Presence.ABSENT, Presence.UNSEEN) and not is_about_more


def is_sure(proposal: Proposal, lookup: Lookup) -> bool:
    """Whether it is a textbook slip, and has the repair that its shape needs."""
    is_like_for_like = lookup.presence == Presence.DECLARED and lookup.is_guess > 0 and lookup.like_slot > 0
    return proposal.is_textbook and (is_like_for_like or not proposal.needs_repair)


def is_for_audit(proposal: Proposal, lookup: Lookup) -> bool:
    is_unfit = lookup.presence == Presence.UNFIT and kind_of(proposal) == "word"
    return proposal.is_doubtful or is_unfit or (proposal.rests_on_repair and lookup.presence < Presence.SEEN)


def passes(proposal: Proposal, lookup: Lookup, judge: Judge, sensitivity: str) -> bool:
    if is_sure(proposal, lookup):
        return True
    if sensitivity != "audit" and is_for_audit(proposal, lookup):
        return False
    return paste_odds(proposal) > judge.paste_odds[sensitivity] or (
        odds_of(proposal, lookup, judge) > judge.log_odds[sensitivity]
    )


def paste_odds(proposal: Proposal) -> float:
    """The screen's word on a copy. A whole paste seldom lasts until a fix, so the judge has seen too few of them."""
    return proposal.evidence[FILE_FEATURES.index("screen")] if kind_of(proposal) == "copy" else -inf


def kind_of(proposal: Proposal) -> str:
    return KINDS[int(proposal.evidence[FILE_FEATURES.index("kind")])]


def odds_of(proposal: Proposal, lookup: Lookup, judge: Judge) -> float:
    return judge(dict(zip(FILE_FEATURES, proposal.evidence, strict=True)) | lookup._asdict())
