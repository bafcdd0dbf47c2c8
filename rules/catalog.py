"""Every rule, and how users choose among them."""

from collections.abc import Iterable
from functools import cache

from clonelint.rules import unreadable_file, unused_suppression
from clonelint.rules.names import misleading_name, wrong_word
from clonelint.rules.twins import cross_language_clone, twin_drift, twins_changed, twins_disagree

# They run in this order. Every run imports them all, so a rule's module imports what is heavy only where it is used.
RULES = {
    rule.code: rule
    for rule in (
        misleading_name.RULE,
        wrong_word.RULE,
        cross_language_clone.RULE,
        twin_drift.RULE,
        twins_changed.RULE,
        twins_disagree.RULE,
        unreadable_file.RULE,
        unused_suppression.RULE,
    )
}


@cache
def codes_of(selector: str) -> frozenset[str]:
    """What a code, the start of one (`CLN2`), a rule's name or `ALL` stands for. Empty if it is none of these."""
    prefix = "CLN" if selector.upper() == "ALL" else selector.upper()
    return frozenset(
        code
        for code, rule in RULES.items()
        if rule.name == selector.lower() or (prefix.startswith("CLN") and code.startswith(prefix))
    )


def trunk_of(code: str) -> str:
    """One code for a rule and its branches, which silence and accept each other's findings."""
    return (RULES[code].branch_of if code in RULES else None) or code


@cache
def covered_by(selector: str) -> frozenset[str]:
    """What it silences."""
    trunks = set(map(trunk_of, codes_of(selector)))
    return frozenset(code for code in RULES if trunk_of(code) in trunks)


def chosen(select: Iterable[str], ignore: Iterable[str]) -> frozenset[str]:
    """As in flake8, the narrower selector wins, and `ignore` wins a tie."""
    selectors = [*((codes_of(s), True) for s in select), *((codes_of(s), False) for s in ignore)]
    codes: frozenset[str] = frozenset()
    for named, wanted in sorted(selectors, key=lambda selector: -len(selector[0])):
        codes = codes | named if wanted else codes - named
    return codes
