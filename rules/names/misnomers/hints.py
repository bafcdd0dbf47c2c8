"""Looser contracts, for `audit`: a check that changes or produces something, and a `get` that moves a counter on."""

import re

from clonelint.models.names.usage import Result
from clonelint.rules.names.misnomers.contracts import Breach, says_more
from clonelint.rules.names.misnomers.deeds import effects_of
from clonelint.rules.names.misnomers.subjects import Subject

HINTS = ("silent_check", "producing_check", "changing_query")

_COMPLAINTS = frozenset(
    [
        "check",
        "validate",
        "verify",
        "assert",
        "raise",
        "throw",
        "require",
        "ensure",
        "valid",
        "invalid",
        "fail",
        "error",
        "warn",
        "warning",
        "report",
        "exception",
        "validation",
        "conflict",
        "message",
        "problem",
        "violation",
        "issue",
        "exit",
        "abort",
    ]
)
_COUNTING = re.compile(r"\w(?:\+\+|--)|\w [-+]= ")
_THINGS = (Result.OBJECT, Result.MANY, Result.MAPPING, Result.UNKNOWN)


def hint_of(subject: Subject) -> Breach | None:
    verb = subject.name[0]
    if len(subject.name) == 1 or says_more(subject) or subject.is_called_by_a_framework or subject.is_property:
        return None
    if verb == "get":
        return Breach("changing_query") if _counts_on(subject) else None
    if verb not in ("check", "validate", "verify"):
        return None
    if _changes_without_complaint(subject):
        return Breach("silent_check")
    return Breach("producing_check") if verb == "check" and _produces(subject) else None


def _counts_on(subject: Subject) -> bool:
    """Each call moves a field on, so that no two give the same."""
    if subject.result is Result.NOTHING or "next" in subject.name or not _COUNTING.search(subject.code):
        return False
    fields = [f"self.{write.variable}" for write in subject.writes] + list(subject.family.fields)
    moved = (field for field in fields if f"{field}++" in subject.code or f"{field} += 1" in subject.code)
    return any(field in " ".join(subject.values) or f"= {field}" in subject.code for field in moved)


def _changes_without_complaint(subject: Subject) -> bool:
    if subject.result is not Result.NOTHING or not _COMPLAINTS.isdisjoint(subject.body_words):
        return False
    changes = (deed for deed, _ in effects_of(subject) if deed.verb in ("set", "remove"))
    return any(changes) or any(action.method.startswith(("create", "mkdir", "makedirs")) for action in subject.actions)


def _produces(subject: Subject) -> bool:
    """It returns something that is neither a verdict nor what it was given."""
    if (
        subject.result not in _THINGS
        or "def " in subject.function.body
        or set(subject.values) & set(subject.parameters)
    ):
        return False
    said = subject.signature_words.union(*(value.lower().replace("_", " ").split() for value in subject.values))
    is_verdict = not _COMPLAINTS.isdisjoint(
        said | subject.body_words - {"raise", "throw", "error", "exception", "message"}
    )
    return not is_verdict and not (subject.result is Result.UNKNOWN and any("(" in value for value in subject.values))
