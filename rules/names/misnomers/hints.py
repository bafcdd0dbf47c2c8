"""Looser contracts, for `audit`: a check or a `get` that changes something, and a command that changes nothing."""

import re

from clonelint.models.names.misnomers import Lexicon
from clonelint.models.names.usage import Result
from clonelint.rules.names.misnomers.contracts import Breach, says_more
from clonelint.rules.names.misnomers.deeds import effects_of, promised_by, shows_verb
from clonelint.rules.names.misnomers.subjects import Subject

HINTS = ("silent_check", "producing_check", "changing_query", "idle_command")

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
_COMMON, _MOSTLY = 0.5, 0.5  # the share of projects that have a verb, and of its functions that return nothing
_PREFIXES = ("do", "maybe", "try", "pre", "post", "process", "handle")  # they promise nothing
_ANSWERS = (Result.TRUTH, Result.TEXT, Result.MANY, Result.MAPPING, Result.TUPLE)
_THINGS = (Result.OBJECT, Result.MANY, Result.MAPPING, Result.UNKNOWN)


def hint_of(subject: Subject, lexicon: Lexicon) -> Breach | None:
    verb = subject.name[0]
    if len(subject.name) == 1 or says_more(subject) or subject.is_called_by_a_framework or subject.is_property:
        return None
    if verb == "get":
        return Breach("changing_query") if _counts_on(subject) else None
    if verb not in ("check", "validate", "verify"):
        usage = lexicon.usages[verb]
        if usage.is_verb and usage.projects > _COMMON and verb not in _PREFIXES and not shows_verb(subject):
            if usage.as_verb[Result.NOTHING] > _MOSTLY and _only_answers(subject):
                return Breach("idle_command")
            if usage.as_verb[Result.MANY] > 0.3 and subject.result is Result.TRUTH and _only_answers(subject):
                return Breach("idle_command")
        return None
    if _changes_without_complaint(subject):
        return Breach("silent_check")
    return Breach("producing_check") if verb == "check" and _produces(subject) else None


def _only_answers(subject: Subject) -> bool:
    """It returns a truth value, text or a collection, and neither it nor anything that it calls seems to act."""
    if subject.result not in _ANSWERS or not subject.changes_nothing or subject.follows_its_class:
        return False
    if subject.parameters and subject.result in (Result.TEXT, Result.MANY):
        return False  # it may return its argument changed, as `add_quotes(text)` does
    return not any(map(promised_by, subject.callee_verbs - {"append", "add", "extend", "put"}))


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
