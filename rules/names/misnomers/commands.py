"""The facts against a name that promises a deed, as `set`, `sort` and `validate` do."""

import re

from clonelint.models.names.misnomers import Lexicon
from clonelint.models.names.usage import Result, Usage
from clonelint.models.words import split_name
from clonelint.rules.names.misnomers.deeds import (
    CONTAINER_METHODS,
    Deed,
    effects_of,
    only_computes,
    promised_by,
    shows_verb,
    sole_effect,
)
from clonelint.rules.names.misnomers.expressions import LAST_CALL
from clonelint.rules.names.misnomers.queries import takes_a_sink
from clonelint.rules.names.misnomers.subjects import Action, Subject
from clonelint.rules.names.misnomers.traits import tokens_of

_READING = ("get", "find", "read", "load", "fetch", "first", "sum", "len", "size", "sorted", "contains")
_LOOKUP = re.compile(r"[\w.]+(?:\[]|\.get\(\)|\.size\(\))?|len\(\)")
_FIELD = re.compile(r"(?:self|this)\.\w+(?:\[])?")
_ASSIGNMENT_TO_A_PART = re.compile(r"(?:]|\.\w+) ?[-+|]?= ")
_COMPOSITES = (Result.TUPLE, Result.MAPPING, Result.MANY)
_FEW_STATEMENTS, _FEW_CALLS = 3, 3
# How often the verb model takes a verb for an effect's own, against chance. Between the two, this body decides.
_ALIEN, _UNRELATED = 0.35, 0.7
_UNLIKELY = 0.37  # how often it gives the verb to this body, against chance
_SELDOM = 0.25  # of the functions with a verb, those that return nothing


def other_deed(subject: Subject, lexicon: Lexicon) -> Deed | None:
    """All that it does, if that is the opposite of its verb, or if the corpus never does it under such a verb."""
    verb = subject.name[0]
    if subject.result is not Result.NOTHING and not promised_by(verb):
        return None
    if not (sole := sole_effect(subject)) or shows_verb(subject):
        return None
    deed, promised = sole[0], promised_by(verb)
    is_opposite = promised and (
        promised.opposite == deed.verb or (deed.opposite == promised.verb and subject.lines == 1 and subject.parameters)
    )
    if is_opposite and subject.identifiers.isdisjoint(("if", "if(")):
        return deed
    if not _is_all_it_does(subject, *sole, usage := lexicon.usages[verb]) or not (usage.is_verb or verb == "count"):
        return None
    model = lexicon.verbs
    own, done = model.numbers.get(verb), model.numbers.get(deed.verb)
    if not (own and done) or model.affinity[own, done] > _UNRELATED:
        return None
    if model.affinity[own, done] < _ALIEN:
        return deed
    return deed if model([tokens_of(subject)])[0][own] < _UNLIKELY * model.prior[own] else None


def _is_all_it_does(subject: Subject, deed: Deed, action: Action, verb: Usage) -> bool:
    """And no mere means: nearly any command may set or register something, or put something out."""
    calls = len(subject.callees)
    if not subject.is_simple or calls > _FEW_CALLS or not subject.identifiers.isdisjoint(("if", "if(", "null", "None")):
        return False
    if any(other is not deed for other, _ in effects_of(subject)):
        return False
    if deed.verb == "add":
        is_one_call = action.method in CONTAINER_METHODS and subject.lines == calls == 1
        return is_one_call and bool(subject.parameters) and not takes_a_sink(subject)
    if deed.verb in ("write", "print", "send"):
        promised = promised_by(subject.name[0])
        if promised and promised.verb in ("sort", "check"):
            return promised.verb == "sort" or action.method.startswith("save")  # a check may well report
        return verb.as_verb[Result.NOTHING] < _SELDOM and not action.method.startswith("write")
    return deed.verb not in ("set", "open")


def is_one_lookup(subject: Subject) -> bool:
    value = "".join(subject.values)
    if subject.function.statements > 1 or not _LOOKUP.fullmatch(value):
        return False
    return value[-1] in ")]" or split_name(value.rpartition(".")[2]) == subject.name[1:]


def only_reads(subject: Subject) -> bool:
    if subject.result in (Result.NOTHING, Result.ITSELF) or len(subject.name) == 1 or subject.is_property:
        return False
    if shows_verb(subject) or not subject.changes_nothing or _ASSIGNMENT_TO_A_PART.search(subject.code):
        return False
    return bool(subject.values) and all(_is_looked_up(value, subject) for value in subject.values)


def _is_looked_up(value: str, subject: Subject) -> bool:
    """A function that takes something may return it changed, as `remove_prefix(text)` does."""
    if subject.result is Result.TRUTH and not value.endswith(".contains()"):
        return False  # it tells whether to do it, as `boolean saveHeaders()` does
    if subject.name[0] == "print" and subject.result is Result.TEXT:
        return False  # it prints to a string
    if call := LAST_CALL.search(value):
        may_change_argument = subject.parameters and (subject.function.statements > 2 or " " in value)
        return call[1].lstrip("_").startswith(_READING) and not may_change_argument
    if value in ("true", "false", "True", "False", "cls", "self"):
        return False
    if promised_by(subject.name[0]) is promised_by("write") and subject.result in _COMPOSITES:
        return False  # a snapshot, as `save_state` and `dump_table` give
    return not subject.parameters or _FIELD.fullmatch(value) is not None


def only_derives(subject: Subject) -> bool:
    """Its one statement returns something that it works out from what it is given."""
    if subject.function.statements > 1 or not subject.parameters or subject.result is Result.ITSELF:
        return False
    is_call = LAST_CALL.search("".join(subject.values)) is not None
    return is_call and len(subject.name) > 1 and only_computes(subject) and not shows_verb(subject)


def only_searches(subject: Subject) -> bool:
    """It calls nothing, and returns the variable of a loop."""
    if "for" not in subject.code or len(subject.values) != 1 or " = " in subject.code or shows_verb(subject):
        return False
    is_found = f"for {subject.values[0]} in " in subject.code or f" {subject.values[0]} : " in subject.code
    return is_found and only_computes(subject)


def only_loads(subject: Subject) -> bool:
    reads = not subject.callee_verbs.isdisjoint(("read", "reader", "readlines", "load", "loads"))
    return reads and subject.is_simple and bool(subject.values) and subject.changes_nothing and not shows_verb(subject)


def only_stores(subject: Subject) -> bool:
    if subject.function.statements > 1 or not subject.writes or "] = " not in subject.code:
        return False
    return subject.writes[0].change.lstrip("= ") in subject.parameters and not shows_verb(subject)


def accepts_everything(subject: Subject) -> bool:
    is_idle = subject.function.statements <= _FEW_STATEMENTS and not subject.actions and " = " not in subject.code
    is_default = bool(subject.family.bases)  # a hook, for subclasses to override
    return is_idle and subject.values in (["True"], ["true"]) and not is_default and not shows_verb(subject)


def only_rewrites(subject: Subject) -> bool:
    """It returns its argument, tidied."""
    is_text = subject.result is Result.TEXT and subject.function.statements == 1 and bool(subject.values)
    is_own = is_text and subject.values[0].partition(".")[0] in subject.parameters
    return is_own and only_computes(subject) and not shows_verb(subject)
