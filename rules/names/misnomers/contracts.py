"""What a name's first word promises, and which promise a function breaks."""

from typing import NamedTuple

from clonelint.models.names.misnomers import Lexicon
from clonelint.models.names.usage import Result, Usage
from clonelint.rules.names.misnomers import commands, queries
from clonelint.rules.names.misnomers.deeds import promised_by
from clonelint.rules.names.misnomers.subjects import Subject

_COMMANDS = ("set", "add", "remove", "send", "write", "print")
_OUTWARD = ("send", "publish", "save", "store", "upload")  # no mere change of a value is called so
_JOINING = frozenset({"and", "or", "then", "into"})
# The share of projects that use a word, for it to promise anything, a truth value, or a value.
_KNOWN, _COMMON, _VERY_COMMON = 0.1, 0.3, 0.75
# Of the functions with a verb, those that return nothing: `find` may keep what it finds, and `parse` often does.
_HARDLY_EVER, _SELDOM = 0.045, 0.2


class Breach(NamedTuple):
    contract: str  # one of CONTRACTS, or of the looser HINTS
    verb: str = ""  # that would be true, where the fact alone tells


CONTRACTS = (
    "truth",  # `is` and `has` return a truth value
    "count",  # `count` returns a number
    "list",  # `list` returns or shows several things
    "value",  # `get` and `to` return something
    "query",  # and remove nothing
    "effect",  # `set` and `add` change something
    "deed",  # `sort` and `load` don't just do something else
    "store",  # `delete` doesn't just keep what it is given
    "check",  # `validate` can fail
)


def breach_of(subject: Subject, lexicon: Lexicon) -> Breach | None:
    verb = subject.name[0]
    if (usage := lexicon.usages[verb]).projects < _KNOWN or says_more(subject):
        return None
    if usage.projects >= _COMMON and usage.promises(Result.TRUTH) and queries.gives_no_truth_value(subject):
        return None if subject.follows_its_class else Breach("truth")
    if verb in ("count", "num") and queries.gives_no_number(subject):
        return Breach("count")
    if verb in ("list", "sort", "filter") and queries.gives_no_list(subject):
        return Breach("list")
    if verb in ("peek", "get", "find", "contains", "has") and (change := queries.returned_change(subject)):
        return Breach("query", change)
    if usage.promises_a_value and usage.projects > _VERY_COMMON and (usage.is_verb or verb in ("to", "as")):
        if subject.result is not Result.NOTHING:
            return Breach("query", "remove") if queries.always_removes(subject) else None
        if usage.as_verb[Result.NOTHING] < _HARDLY_EVER:
            is_broken = not usage.promises(Result.TRUTH) and queries.gives_nothing(subject)
            return (
                Breach("value", queries.first_effect(subject)) if is_broken and not subject.follows_its_class else None
            )
        if verb == "find" and queries.only_acts(subject):
            return Breach("value", queries.first_effect(subject))
    mostly_gives = usage.is_verb and usage.projects > _COMMON and usage.as_verb[Result.NOTHING] < _SELDOM
    if mostly_gives and queries.only_logs(subject):
        return Breach("value", "log")
    return _of_command(subject, usage, lexicon) if usage.may_lead and not subject.is_called_by_a_framework else None


def _of_command(subject: Subject, usage: Usage, lexicon: Lexicon) -> Breach | None:
    verb = subject.name[0]
    promised = deed.verb if (deed := promised_by(verb)) else ""
    is_command = promised in _COMMANDS if promised else usage.promises_an_effect and commands.is_one_lookup(subject)
    if is_command and commands.only_reads(subject):
        return Breach("effect")
    if (verb in _OUTWARD and commands.only_derives(subject)) or (
        verb in ("write", "save") and commands.only_loads(subject)
    ):
        return Breach("effect")
    if usage.promises_an_effect and commands.only_searches(subject):
        return Breach("effect", "find")
    if done := commands.other_deed(subject, lexicon):
        return Breach("deed", done.verb)
    if promised == "remove" and commands.only_stores(subject):
        return Breach("store", "add")
    if promised == "check" and (commands.accepts_everything(subject) or commands.only_rewrites(subject)):
        return Breach("check")
    return None


def says_more(subject: Subject) -> bool:
    """Than its first word does, as `get_or_create` and `check_and_close` do."""
    return not _JOINING.isdisjoint(subject.name)
