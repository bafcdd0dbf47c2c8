"""Doubts about a noun's number: a singular for a function that returns or takes many, or a plural for one."""

import re
from typing import NamedTuple

from clonelint.models.names.misnomers import Lexicon
from clonelint.models.names.usage import Result, Usage
from clonelint.models.words import split_name, split_text
from clonelint.rules.names.misnomers.deeds import promised_by
from clonelint.rules.names.misnomers.doubts import Doubt, Setting, setting
from clonelint.rules.names.misnomers.inflection import plural, singular
from clonelint.rules.names.misnomers.results import result_of_type, unwrapped
from clonelint.rules.names.misnomers.subjects import Subject

_ONE = (Result.OBJECT, Result.TEXT, Result.UNKNOWN)
_PRODUCING = 0.25  # a verb whose functions return nothing more seldom than this is about its result
_USUALLY_MANY = 0.5
_COLLECTIVE = 0.3  # a singular such as `list` or `path` stands for many more often than this
_UNCOUNTABLE = frozenset({"data", "info", "metadata", "content", "input", "output", "text", "code", "context", "state"})
_FILTER = re.compile(r"(?:\[(\w+) for \1 in |(?:list|sorted)\()([\w.]+?)(?:\.values\(\))?[ )\]]")  # of what
_ELEMENT = re.compile(r"next\(\)|[\w.]*(?:\[]|\.(?:get|pop|first|next|poll|peek)\(\))")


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
    if place == 0 or len(noun) < 3:
        return None
    wants_plural = singular(noun) == noun
    rival = plural(noun) if wants_plural else singular(noun)
    thing = _many(subject, noun) if wants_plural else _one(subject, rival)
    if not (thing := thing or (None if only_plain else _mentioned(subject, noun, rival, lexicon))):
        return None
    if not usages[rival].projects and rival not in subject.function.body.lower() + thing.type.lower():
        return None
    type_words, code, doc = (
        split_text(thing.type),
        set(split_text(subject.code)),
        split_text(subject.function.doc[:300]),
    )
    value_words = {word for value in thing.values for word in split_text(value)[-1:]}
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
    )
    witness = thing.values[0] if thing.is_parameter or thing.is_guessed else ""
    is_plain = not thing.is_guessed and _is_plain(subject, evidence, usages[name[0]])
    return Doubt(
        "number", place, rival, (*setting(subject, place, rival), *evidence, is_plain), "number" * is_plain, witness
    )


def _is_plain(subject: Subject, found: Evidence, verb: Usage) -> bool:
    """The noun must be about the very thing that is returned or taken, and not about what that is made from."""
    if found.other_plural or found.type_has_noun or subject.is_called_by_a_framework or not verb.is_verb:
        return False
    if found.by_parameter:
        is_simple = subject.function.statements == 1 and not found.loops
        # In `can_ban_users(user)`, the parameter is who acts.
        deed = promised_by(subject.name[0])
        is_about_members = subject.name[0] in ("is", "contains") or (
            deed is not None and deed.verb in ("add", "remove")
        )
        return is_simple and is_about_members and found.is_last and not found.says_all and not found.wants_plural
    noun, function = subject.name[subject.head], subject.function
    takes_it = any(split_name(one)[-1:] == (noun,) for one in (*subject.parameters, *function.parameter_types))
    if takes_it or verb.as_verb[Result.NOTHING] > _PRODUCING:
        return False
    if found.wants_plural:
        is_countable = found.noun_gives_many < _COLLECTIVE and found.rival_gives_many > found.noun_gives_many
        return (
            is_countable
            and noun not in _UNCOUNTABLE
            and not found.value_has_noun
            and (found.value_has_rival or found.type_has_rival)
        )
    types = function.parameter_types  # two of a kind are many too, as in `join_paths(first, second)`
    takes_many = any(result_of_type(one) is Result.MANY for one in types) or len(set(types)) < len(subject.parameters)
    return not (takes_many or found.value_has_noun) and (found.type_has_rival or found.picks_one)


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
    """The code has the noun in the other number alone, or returns something that is named as a collection is."""
    users = {split_name(one)[-1:]: one.removesuffix("(") for one in (*sorted(subject.identifiers), *subject.parameters)}
    if (rival,) in users and (noun,) not in users:
        return _Thing("", [users[rival,]], users[rival,] in subject.parameters, is_guessed=True)
    if subject.result is Result.UNKNOWN and rival == plural(noun) and subject.values:
        last = split_text(subject.values[-1])[-1:]
        if last and singular(last[0]) != last[0] and lexicon.usages[last[0]].as_noun[Result.MANY] > _USUALLY_MANY:
            return _Thing("", [subject.values[-1].removesuffix("()").rpartition(".")[2]], False, is_guessed=True)
    return None


def _parameter_called(subject: Subject, word: str) -> _Thing | None:
    """The only parameter of a function that acts on it or tests it."""
    if subject.result in (Result.NOTHING, Result.TRUTH) and len(subject.parameters) == 1:
        function = subject.function
        is_variadic = "..." in function.signature or "*" in function.signature
        if split_name(function.parameters[-1])[-1:] == (word,) and not is_variadic:
            return _Thing(function.parameter_types[-1], [function.parameters[-1]], True)
    return None


def _picks_one(subject: Subject, plural_noun: str) -> bool:
    """Whether it returns a loop's variable, or an element of something that is named as the function is."""
    return any(
        f"for {value} in " in subject.code
        or f" {value} : " in subject.code
        or (_ELEMENT.fullmatch(value) is not None and plural_noun in split_text(value)[-2:])
        for value, whole in zip(subject.values, subject.returned, strict=True)
        if not whole.endswith(".get()")  # that unwraps a reference
    )
