"""Doubts about a noun's number: a singular for a function that returns or takes many, or a plural for one."""

import re
from typing import NamedTuple

from clonelint.models.names.misnomers import Lexicon
from clonelint.models.names.usage import Result, Usage
from clonelint.models.words import split_name, split_text
from clonelint.rules.names.misnomers.callers import calls_of
from clonelint.rules.names.misnomers.deeds import promised_by
from clonelint.rules.names.misnomers.doubts import Doubt, Setting, setting
from clonelint.rules.names.misnomers.inflection import plural, singular
from clonelint.rules.names.misnomers.results import result_of_type, unwrapped
from clonelint.rules.names.misnomers.subjects import Subject

_ONE = (Result.OBJECT, Result.TEXT, Result.UNKNOWN)
# A verb whose functions return nothing more seldom than this is about its result, in any function and in a simple one.
_PRODUCING, _OFTEN_PRODUCING = 0.25, 0.4
_USUALLY_MANY = 0.5
_COLLECTIVE = 0.3  # a singular such as `list` or `path` stands for many more often than this
_UNCOUNTABLE = frozenset({"data", "info", "metadata", "content", "input", "output", "text", "code", "context", "state"})
_FILTER = re.compile(r"(?:\[(\w+) for \1 in |(?:list|sorted)\()([\w.]+?)(?:\.values\(\))?[ )\]]")  # of what
_FIRST = re.compile(r"next\(\(?(\w+) for \1 in (?P<container>[\w.]+?)(?:\.values\(\))?[ )]")
_CONSTRUCTION = re.compile(r"(?:new )?(?:\w+\.)*[A-Z][\w<>]*\(\)")
_ELEMENT = re.compile(r"(?P<container>[\w.]*)(?:\[]|\.(?:get|pop|first|next|poll|peek)\(\))")


class Evidence(NamedTuple):
    """The rival is the noun in the other number."""

    wants_plural: bool
    by_parameter: bool
    by_words: bool
    loops: bool
    says_all: bool
    noun_gives_many: float  # of the functions that have this noun, those that return many
    rival_gives_many: float
    noun_projects: float
    rival_projects: float
    last_word_gives_many: float
    verb_gives_many: float
    verb_leading: float
    is_last: bool
    other_plural: bool  # in the name
    type_has_rival: bool  # as its last word, or as that of its elements' type
    type_has_noun: bool
    is_array: bool
    is_generator: bool
    value_has_rival: bool  # what is returned or taken is named so
    value_has_noun: bool
    picks_one: bool
    noun_in_code: bool
    rival_in_code: bool
    noun_in_doc: bool
    rival_in_doc: bool
    noun_in_siblings: int
    rival_in_siblings: int
    calls_looping: int  # over its result, in its file
    calls_naming_noun: int
    calls_naming_rival: int


FEATURES = (*Setting._fields, *Evidence._fields, "breaks_any")


class _Thing(NamedTuple):
    """What the noun may speak of."""

    type: str
    values: list[str]
    is_parameter: bool
    is_guessed: bool = False  # only words tell its number


def number_doubt(subject: Subject, lexicon: Lexicon, only_plain: bool) -> Doubt | None:
    name, place, usages = subject.name, subject.head, lexicon.usages
    noun = name[place]
    if len(noun) < 3 or (place == 0 and (only_plain or usages[noun].may_lead or not usages[noun].projects)):
        return None
    wants_plural = singular(noun) == noun
    rival = plural(noun) if wants_plural else singular(noun)
    thing = _many(subject, noun) if wants_plural else _one(subject, rival)
    if not (thing := thing or (None if only_plain else _mentioned(subject, noun, rival, lexicon))):
        return None
    if len(rival) < 3 or not (usages[rival].projects or rival in f"{subject.function.body} {thing.type}".lower()):
        return None
    type_words, code, doc = (
        split_text(thing.type),
        set(split_text(subject.code)),
        split_text(subject.function.doc[:300]),
    )
    value_words = {word for value in thing.values for word in split_text(value)[-1:]}
    calls = calls_of(subject)
    evidence = Evidence(
        wants_plural,
        thing.is_parameter,
        thing.is_guessed,
        not subject.identifiers.isdisjoint(("for", "for(", "while", "while(", "forEach(", "stream(")),
        not {"all", "every"}.isdisjoint(name),
        usages[noun].as_noun[Result.MANY],
        usages[rival].as_noun[Result.MANY],
        usages[noun].projects,
        usages[rival].projects,
        usages[name[-1]].as_noun[Result.MANY],
        usages[name[0]].as_verb[Result.MANY],
        usages[name[0]].leading,
        is_last=place == len(name) - 1,
        other_plural=any(singular(word) != word for word in name[1:] if word != noun),
        type_has_rival=type_words[-1:] == [singular(noun)],
        type_has_noun=noun in type_words[: -1 if wants_plural else None],
        is_array=thing.type.endswith("[]"),
        is_generator="yield" in subject.identifiers,
        value_has_rival=rival in value_words,
        value_has_noun=noun in value_words,
        picks_one=not wants_plural and _picks_one(subject, noun),
        noun_in_code=noun in code,
        rival_in_code=rival in code,
        noun_in_doc=noun in doc,
        rival_in_doc=rival in doc,
        noun_in_siblings=subject.family.name_words[noun] - 1,
        rival_in_siblings=subject.family.name_words[rival],
        calls_looping=calls.looped,
        calls_naming_noun=calls.naming(noun),
        calls_naming_rival=calls.naming(rival),
    )
    witness = thing.values[0] if thing.is_parameter or thing.is_guessed else ""
    is_plain = not thing.is_guessed and _is_plain(subject, evidence, usages[name[0]])
    return Doubt(
        "number", place, rival, (*setting(subject, place, rival), *evidence, is_plain), "number" * is_plain, witness
    )


def _is_plain(subject: Subject, found: Evidence, verb: Usage) -> bool:
    """The noun must be about the very thing that is returned or taken, and not about what that is made from."""
    if (
        found.other_plural
        or found.type_has_noun
        or subject.is_called_by_a_framework
        or not (verb.is_verb or subject.name[0] == "list")
    ):
        return False
    if found.by_parameter:
        is_simple = subject.is_simple and not found.loops
        # In `can_ban_users(user)`, the parameter is who acts.
        deed = promised_by(subject.name[0])
        is_about_members = subject.name[0] in ("is", "contains") or (
            deed is not None and deed.verb in ("add", "remove")
        )
        if found.wants_plural:
            is_source = not (
                found.noun_in_code or subject.fills_parameter or f"{subject.parameters[0]}." in subject.code
            )
            return is_about_members and is_source and found.is_last and _is_countable(subject, found)
        return is_simple and is_about_members and found.is_last and not found.says_all
    noun, function = subject.name[subject.head], subject.function
    takes_it = any(split_name(one)[-1:] == (noun,) for one in (*subject.parameters, *function.parameter_types))
    if takes_it or verb.as_verb[Result.NOTHING] > (_OFTEN_PRODUCING if subject.is_simple else _PRODUCING):
        return False
    if found.wants_plural:
        is_named_so = found.value_has_rival or found.type_has_rival or _gathers(subject, noun)
        return _is_countable(subject, found) and not found.value_has_noun and is_named_so
    types = function.parameter_types  # two of a kind are many too, as in `join_paths(first, second)`
    takes_many = any(result_of_type(one) is Result.MANY for one in types) or len(set(types)) < len(subject.parameters)
    # Text may list many, and so may an object that it builds.
    may_join = not subject.is_simple or any(map(_CONSTRUCTION.fullmatch, subject.values))
    is_one = subject.result is not Result.TEXT and (found.picks_one or (found.type_has_rival and not may_join))
    return is_one and not (takes_many or found.value_has_noun)


def _is_countable(subject: Subject, found: Evidence) -> bool:
    is_single = found.noun_gives_many < _COLLECTIVE and found.rival_gives_many >= found.noun_gives_many
    return is_single and subject.name[subject.head] not in _UNCOUNTABLE


def _many(subject: Subject, noun: str) -> _Thing | None:
    if subject.result is Result.MANY:
        filtered = [found[2] for value in subject.returned if (found := _FILTER.match(value))]
        return _Thing(unwrapped(subject.function.returns), [*subject.values, *filtered], False)
    taken = _parameter_called(subject, plural(noun))
    return taken if taken and result_of_type(taken.type) in (Result.MANY, Result.UNKNOWN) else None


def _one(subject: Subject, noun: str) -> _Thing | None:
    if subject.result in _ONE:
        written = unwrapped(subject.function.returns)
        if subject.result is Result.UNKNOWN and written:
            return None
        is_named_so = any(split_text(text)[-1:] == [noun] for text in (written, *subject.values))
        if is_named_so or _picks_one(subject, plural(noun)):
            return _Thing(written, subject.values, False)
    taken = _parameter_called(subject, noun)
    return taken if taken and result_of_type(taken.type) is not Result.MANY else None


def _mentioned(subject: Subject, noun: str, rival: str, lexicon: Lexicon) -> _Thing | None:
    """It takes the noun in the other number alone, or returns something that is named as a collection is."""
    taken = [one for one in subject.parameters if split_name(one.removesuffix("_id"))[-1:] == (rival,)]
    if not taken and rival == plural(noun):
        taken = [one for one in subject.parameters if split_name(one)[-2:] == (noun, "ids")]
    if taken and all(split_name(one)[-1:] != (noun,) for one in subject.parameters):
        return _Thing("", taken[:1], True, is_guessed=True)
    if subject.result is Result.UNKNOWN and rival == plural(noun) and subject.values:
        last = split_text(subject.values[-1])[-1:]
        if last and singular(last[0]) != last[0] and lexicon.usages[last[0]].as_noun[Result.MANY] > _USUALLY_MANY:
            return _Thing("", [subject.values[-1].removesuffix("()").rpartition(".")[2]], False, is_guessed=True)
    return None


def _parameter_called(subject: Subject, word: str) -> _Thing | None:
    """The only parameter of a function that acts on it or tests it."""
    if subject.result in (Result.NOTHING, Result.TRUTH, Result.ITSELF) and len(subject.parameters) == 1:
        function = subject.function
        is_variadic = "..." in function.signature or "*" in function.signature
        if split_name(function.parameters[-1])[-1:] == (word,) and not is_variadic:
            return _Thing(function.parameter_types[-1], [function.parameters[-1]], True)
    return None


def _gathers(subject: Subject, noun: str) -> bool:
    """Whether it returns a list to which it appends variables of that very name."""
    return any(f"{value}.append({noun})" in subject.code for value in subject.values)


def _picks_one(subject: Subject, plural_noun: str) -> bool:
    """Whether it returns a loop's variable, or an element of something that is named as the function is."""
    return any(
        f"for {value} in " in subject.code
        or f" {value} : " in subject.code
        or split_text(_container_of(value, whole))[-1:] == [plural_noun]
        for value, whole in zip(subject.values, subject.returned, strict=True)
        if not whole.endswith(".get()")  # that unwraps a reference
    )


def _container_of(skeleton: str, expression: str) -> str:
    """The one whose element the expression is, or ""."""
    found = _ELEMENT.fullmatch(skeleton) or _FIRST.match(expression)
    return found["container"] if found else ""
