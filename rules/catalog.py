"""Every rule's code and name, and how users choose among them."""

from collections.abc import Iterable
from importlib import import_module
from typing import NamedTuple

MISLEADING_NAME = "CLN101"
CROSS_LANGUAGE_CLONE = "CLN201"
TWIN_DRIFT = "CLN202"
TWINS_CHANGED = "CLN203"
UNREADABLE_FILE = "CLN901"
UNUSED_SUPPRESSION = "CLN902"


class Rule(NamedTuple):
    code: str
    name: str
    summary: str

    def explanation(self) -> str:
        """The docstring of the rule's module."""
        return (import_module(f"clonelint.rules.{self.name.replace('-', '_')}").__doc__ or self.summary).strip()


RULES = {
    rule.code: rule
    for rule in (
        Rule(MISLEADING_NAME, "misleading-name", "A function's name contradicts its body."),
        Rule(CROSS_LANGUAGE_CLONE, "cross-language-clone", "A Java file and a Python file hold the same logic."),
        Rule(TWIN_DRIFT, "twin-drift", "One side of an accepted pair changed and the other did not."),
        Rule(TWINS_CHANGED, "twins-changed", "Both sides of an accepted pair changed."),
        Rule(UNREADABLE_FILE, "unreadable-file", "A file could not be checked."),
        Rule(UNUSED_SUPPRESSION, "unused-suppression", "An ignore comment silences nothing."),
    )
}


def codes_of(selector: str) -> frozenset[str]:
    """What a code, the start of one (`CLN2`), a rule's name or `ALL` stands for. Empty if it is none of these."""
    prefix = "CLN" if selector.upper() == "ALL" else selector.upper()
    return frozenset(
        code
        for code, rule in RULES.items()
        if rule.name == selector.lower() or (prefix.startswith("CLN") and code.startswith(prefix))
    )


def chosen(select: Iterable[str], ignore: Iterable[str]) -> frozenset[str]:
    """As in flake8, the narrower selector wins, and `ignore` wins a tie."""
    verdicts = [*((codes_of(s), True) for s in select), *((codes_of(s), False) for s in ignore)]
    codes: frozenset[str] = frozenset()
    for covered, wanted in sorted(verdicts, key=lambda verdict: -len(verdict[0])):
        codes = codes | covered if wanted else codes - covered
    return codes
