"""What a name's first word promises, and the plain facts that break the promise."""

import re
from typing import NamedTuple

from clonelint.models.names.usage import Result, Usage
from clonelint.models.words import split_text
from clonelint.rules.names.misnomers.deeds import Deed, clashing_effect, effects_of, promised_by, shows
from clonelint.rules.names.misnomers.results import result_of_type
from clonelint.rules.names.misnomers.subjects import Subject

_ASSERTING = ("assert", "assertion", "validate", "validator", "precondition")  # their `isX` refuses all else
_COMMANDS = ("set", "add", "remove", "send", "write", "print", "update")
_READING = ("get", "find", "read", "load", "fetch", "first", "sum", "len")
_BRANCHES = ("if", "if(", "for", "for(", "while", "while(", "try")
_DESTRUCTIVE = re.compile(r"del|remove|clear|unlink|rmtree")
_TALLY = re.compile(r"\+= ?\w|\+\+|\[0|[Cc]ount|len\(|size\(")  # it returns several counts
_LAST_CALL = re.compile(r"(\w+)\(\)$")
_FIELD = re.compile(r"(?:self|this)\.\w+(?:\[])?")
_ASSIGNMENT_TO_A_PART = re.compile(r"(?:]|\.\w+) ?[-+|]?= ")
_FEW_STATEMENTS = 3
_COMMON, _VERY_COMMON = 0.3, 0.75  # the share of projects that use a word, for it to promise anything, or a value
_JOINING = frozenset({"and", "or", "then", "into"})
_SINKS = frozenset(
    {"consumer", "callback", "handler", "listener", "builder", "buffer", "buf", "out", "output", "writer"}
)


class Breach(NamedTuple):
    contract: str  # one of CONTRACTS, or of the looser HINTS
    verb: str = ""  # that would be true, where the fact alone tells


CONTRACTS = (
    "truth",  # `is` and `has` return a truth value
    "count",  # `count` returns a number
    "value",  # `get` and `to` return something
    "query",  # and remove nothing
    "effect",  # `set` and `add` change something
    "deed",  # `sort` and `load` don't just do something else
    "check",  # `validate` can fail
)


def breach_of(subject: Subject, usage: Usage) -> Breach | None:
    verb = subject.name[0]
    if usage.projects < _COMMON or says_more(subject):
        return None
    if usage.promises(Result.TRUTH) and _gives_no_truth_value(subject):
        return None if subject.follows_its_class else Breach("truth")
    if verb == "count" and subject.result is Result.MANY and not _TALLY.search(subject.code):
        return Breach("count")
    if usage.promises_a_value and usage.projects > _VERY_COMMON and (usage.is_verb or verb in ("to", "as")):
        if not usage.promises(Result.TRUTH) and _gives_nothing(subject):
            return None if subject.follows_its_class else Breach("value", _first_effect(subject))
        return Breach("query", "remove") if _always_removes(subject) else None
    if (promised := promised_by(verb)) is None or subject.is_called_by_a_framework:
        return None
    if promised.verb in _COMMANDS and _only_reads(subject, promised):
        return Breach("effect")
    if clash := clashing_effect(subject, promised):
        return Breach("deed", clash[0].verb)
    return Breach("check") if promised.verb == "check" and _accepts_everything(subject, promised) else None


def says_more(subject: Subject) -> bool:
    """Than its first word does, as `get_or_create` and `check_and_close` do."""
    return not _JOINING.isdisjoint(subject.name)


def _gives_no_truth_value(subject: Subject) -> bool:
    """An object may well stand for an answer, as a matcher or an enum does, unless it is what a search found."""
    if subject.result is Result.TRUTH or subject.is_called_by_a_framework or subject.is_property:
        return False
    if not subject.family.title_words.isdisjoint(_ASSERTING):
        return False
    if subject.result is Result.OBJECT or (subject.result is Result.UNKNOWN and "<" in subject.function.returns):
        return subject.may_return_null
    if subject.result is Result.NOTHING:
        return "NotImplementedError" not in subject.function.body and not _takes_a_sink(subject)
    return subject.result in (Result.TEXT, Result.NUMBER, Result.MANY, Result.MAPPING)


def _gives_nothing(subject: Subject) -> bool:
    """It doesn't hand its result over by a parameter either."""
    if subject.result is not Result.NOTHING or subject.is_called_by_a_framework or len(subject.name) == 1:
        return False
    only_refuses = subject.raises and not (subject.actions or subject.writes)
    is_export = subject.name[0] in ("to", "as") and bool(subject.parameters)  # as `to_csv(path)` is
    keeps_what_it_finds = subject.name[0] == "find" and (subject.stores or not any(effects_of(subject)))
    return not (_takes_a_sink(subject) or subject.fills_parameter or only_refuses or is_export or keeps_what_it_finds)


def _takes_a_sink(subject: Subject) -> bool:
    function = subject.function
    takes_a_container = any(
        result_of_type(one) in (Result.MANY, Result.MAPPING) or one.endswith("[]") for one in function.parameter_types
    )
    words = split_text(" ".join((*function.parameters, *function.parameter_types)))
    return takes_a_container or not _SINKS.isdisjoint(words)


def _always_removes(subject: Subject) -> bool:
    """Besides giving its answer, and with no word of that in its name."""
    if subject.function.statements > _FEW_STATEMENTS or not _DESTRUCTIVE.search(subject.function.body):
        return False
    is_announced = "next" in subject.name or any(map(promised_by, subject.name[1:]))
    if is_announced or subject.result is Result.NOTHING or not subject.identifiers.isdisjoint(_BRANCHES):
        return False
    targets = [action.receiver for deed, action in effects_of(subject) if deed.verb == "remove" and action.receiver]
    return not (all(map(subject.is_local, targets)) or subject.stores)


def _only_reads(subject: Subject, promised: Deed) -> bool:
    if subject.result in (Result.NOTHING, Result.ITSELF) or len(subject.name) == 1 or subject.is_property:
        return False
    if shows(subject, promised) or subject.writes or subject.raises or _ASSIGNMENT_TO_A_PART.search(subject.code):
        return False
    is_pure = all(subject.is_local(action.receiver) for action in subject.actions)
    return is_pure and bool(subject.values) and all(_is_looked_up(value, subject) for value in subject.values)


def _is_looked_up(value: str, subject: Subject) -> bool:
    """A function that takes something may return it changed, as `remove_prefix(text)` does."""
    if call := _LAST_CALL.search(value):
        return call[1].lstrip("_").startswith(_READING) and not (subject.parameters and subject.function.statements > 2)
    if value in ("true", "false", "True", "False", "cls", "self"):
        return False
    if promised_by(subject.name[0]) is promised_by("write") and subject.result in (Result.TUPLE, Result.MAPPING):
        return False  # a snapshot, as `save_state` and `dump_table` give
    return not subject.parameters or _FIELD.fullmatch(value) is not None


def _accepts_everything(subject: Subject, promised: Deed) -> bool:
    is_idle = subject.function.statements <= _FEW_STATEMENTS and not subject.actions and " = " not in subject.code
    is_default = bool(subject.family.bases)  # a hook, for subclasses to override
    return is_idle and subject.values in (["True"], ["true"]) and not is_default and not shows(subject, promised)


def _first_effect(subject: Subject) -> str:
    """Adding and setting are how a function keeps what it found, so they say little."""
    telling = (deed.verb for deed, _ in effects_of(subject) if deed.verb not in ("add", "set"))
    return next(telling, "") if subject.function.statements <= _FEW_STATEMENTS else ""
