"""The facts against a name that promises an answer, as `is`, `count` and `get` do."""

import re

from clonelint.models.names.usage import Result
from clonelint.models.words import split_name, split_text
from clonelint.rules.names.misnomers.deeds import done_by, effects_of, only_computes, promised_by, shows_verb
from clonelint.rules.names.misnomers.expressions import skeleton
from clonelint.rules.names.misnomers.inflection import singular
from clonelint.rules.names.misnomers.results import result_of_type
from clonelint.rules.names.misnomers.subjects import Subject

_ASSERTING = ("assert", "assertion", "validate", "validator", "precondition")  # their `isX` refuses all else
_BRANCHES = ("if", "if(", "for", "for(", "while", "while(", "try")
_DESTRUCTIVE = re.compile(r"del|remove|clear|unlink|rmtree")
_CHANGE = re.compile(r"[\w.]+\.(pop|poll|remove|add)\(\)(?: != null)?")
_ELEMENT = re.compile(r"(?:this\.|self\.)?\w+s(?:\.get\(\)|\[])")
_LOG_CALL = re.compile(r"(?:\w+\.)?_?(?:log|logger|logging)\.\w+\(\);?", re.IGNORECASE)
_TALLY = re.compile(r"\+= ?\w|\+\+|\[0|[Cc]ount|len\(|size\(")  # it returns several counts
_MOST_STATEMENTS = 4  # of a function whose removal is plainly its purpose
_SINKS = frozenset(
    {"consumer", "callback", "handler", "listener", "builder", "buffer", "buf", "out", "output", "writer"}
)


def gives_no_truth_value(subject: Subject) -> bool:
    """An object may well stand for an answer, as a matcher or an enum does, unless it is what a search found."""
    if subject.result is Result.TRUTH or subject.is_called_by_a_framework or subject.is_property:
        return False
    if len(subject.name) == 1 or not subject.family.title_words.isdisjoint(_ASSERTING):
        return False  # a bare `matches` or `contains` is a word of some fluent interface, or a plural
    if subject.result is Result.OBJECT or (subject.result is Result.UNKNOWN and "<" in subject.function.returns):
        return subject.may_return_null or _ELEMENT.fullmatch("".join(subject.values)) is not None
    if subject.result is Result.NOTHING:
        is_assertion = "fail" in subject.callee_verbs
        return not (is_assertion or "NotImplementedError" in subject.function.body or takes_a_sink(subject))
    return subject.result in (Result.TEXT, Result.NUMBER, Result.MANY, Result.MAPPING)


def gives_no_number(subject: Subject) -> bool:
    if subject.result in (Result.TRUTH, Result.TEXT):
        return subject.is_simple and _has_plural_object(subject) and not _TALLY.search(subject.code)
    return subject.result is Result.MANY and "to" not in subject.name and not _TALLY.search(subject.code)


def gives_no_list(subject: Subject) -> bool:
    """A command that shows a list may return its exit status."""
    is_one = subject.result is Result.NUMBER and subject.function.statements == 1
    return is_one and _has_plural_object(subject) and only_computes(subject)


def _has_plural_object(subject: Subject) -> bool:
    """So that its first word is a verb, unlike that of `list_size` or `count_is_valid`."""
    noun = subject.name[-1]
    return len(subject.name) == 2 and singular(noun) != noun


def gives_nothing(subject: Subject) -> bool:
    """It doesn't hand its result over by a parameter either."""
    if subject.result is not Result.NOTHING or subject.is_called_by_a_framework or len(subject.name) == 1:
        return False
    only_refuses = subject.raises and not (subject.actions or subject.writes)
    is_export = subject.name[0] in ("to", "as") and bool(subject.parameters)  # as `to_csv(path)` is
    return not (takes_a_sink(subject) or subject.fills_parameter or only_refuses or is_export)


def only_acts(subject: Subject) -> bool:
    """It looks nothing up, since each of its calls has a known effect."""
    if not (subject.is_simple and subject.identifiers.isdisjoint(_BRANCHES) and gives_nothing(subject)):
        return False
    return bool(subject.callees) and all(map(done_by, subject.callees)) and not shows_verb(subject)


def only_logs(subject: Subject) -> bool:
    is_one_call = subject.result is Result.NOTHING and subject.function.statements == 1 and not subject.family.bases
    return is_one_call and len(subject.name) > 1 and _LOG_CALL.fullmatch(skeleton(subject.code.strip())) is not None


def takes_a_sink(subject: Subject) -> bool:
    function = subject.function
    takes_a_container = any(
        result_of_type(one) in (Result.MANY, Result.MAPPING) or one.endswith("[]") for one in function.parameter_types
    )
    words = split_text(" ".join((*function.parameters, *function.parameter_types)))
    return takes_a_container or not _SINKS.isdisjoint(words)


def always_removes(subject: Subject) -> bool:
    """Besides giving its answer, and with no word of that in its name."""
    if subject.function.statements > _MOST_STATEMENTS or not _DESTRUCTIVE.search(subject.function.body):
        return False
    if _announces_a_change(subject) or not subject.identifiers.isdisjoint(_BRANCHES):
        return False
    removals = (action for deed, action in effects_of(subject) if deed.verb == "remove" and action.receiver)
    own_words = {"by", "id", "all", *map(singular, subject.name)}  # `removeHeader` is about something else
    targets = [one.receiver for one in removals if own_words.issuperset(map(singular, split_name(one.method)[1:]))]
    is_reused = set(targets) == set(subject.values)  # a buffer, which is emptied and handed out
    return not (all(map(subject.is_local, targets)) or subject.stores or is_reused)


def returned_change(subject: Subject) -> str:
    """The method of a container that its one statement returns the result of, if that changes the container."""
    if subject.function.statements > 1 or not (found := _CHANGE.fullmatch("".join(subject.values))):
        return ""
    if subject.name[0] in ("get", "find"):  # one may get from a queue, and `add` may be arithmetic
        return "remove" if found[1] == "remove" and not _announces_a_change(subject) else ""
    return found[1]


def _announces_a_change(subject: Subject) -> bool:
    return "next" in subject.name or any(map(promised_by, subject.name[1:]))


def first_effect(subject: Subject) -> str:
    """Adding and setting are how a function keeps what it found, so they say little."""
    telling = (deed.verb for deed, _ in effects_of(subject) if deed.verb not in ("add", "set"))
    return next(telling, "") if subject.function.statements < _MOST_STATEMENTS else ""
