"""Doubts about a name's object: a noun that the code never has, while it plainly deals with another."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import takewhile
from operator import eq
from typing import NamedTuple

from clonelint.models.names.misnomers import Lexicon
from clonelint.models.names.usage import Result
from clonelint.models.words import Name, split_name, split_text
from clonelint.rules.names.misnomers.callers import Calls, calls_of
from clonelint.rules.names.misnomers.doubts import Doubt, Setting, setting
from clonelint.rules.names.misnomers.inflection import plural, singular
from clonelint.rules.names.misnomers.results import unwrapped
from clonelint.rules.names.misnomers.subjects import PREPOSITIONS, Subject

_OFTEN_ECHOED = 0.45  # a noun such as `info` is missing from many sound bodies, and is never in doubt
_KNOWN = 0.05  # the share of projects that have a word, for it to be a rival
_AROUND_A_NAME = re.compile(r"^new |(?:\.get)?\(\)$|\[]$")
# These say how a thing is held, and not what it is.
_BARE = frozenset(
    {"list", "set", "map", "dict", "array", "collection", "iterator", "tuple", "object", "obj", "self", "this"}
    | {"string", "str", "int", "integer", "long", "byte", "bool", "boolean", "true", "false", "len", "size"}
    | {"value", "val", "key", "item", "element", "entry", "result", "res", "ret", "data", "info"}
)


class Evidence(NamedTuple):
    rival_is_type: bool
    rival_is_value: bool
    rival_is_parameter: bool
    rival_is_callers: bool  # a caller keeps the result under that name
    rival_in_phrase: bool  # the code has it beside a neighbour of the noun
    phrase_words: int  # of the name, that it has there
    phrase_share: float  # of that identifier's other words
    noun_echoed: float
    rival_echoed: float
    noun_projects: float
    rival_projects: float
    contrast: float
    parallel_contrast: float
    noun_result_share: float  # of the functions that have this noun, those that return what this one does
    rival_result_share: float
    verb_gives_nothing: float
    is_last: bool
    is_head: bool
    noun_in_code: bool
    rival_count: int
    rival_share: float  # of the identifiers
    rival_after_noun: bool  # as in `user_name`
    rival_called: bool  # the code calls something that starts and ends as the better name does
    noun_in_title: bool
    rival_in_title: bool
    noun_in_fields: bool
    rival_in_fields: bool
    noun_in_file: int
    rival_in_file: int
    noun_in_siblings: int
    rival_in_siblings: int
    calls_naming_noun: int
    has_doc: bool
    noun_in_doc: bool
    rival_in_doc: bool
    noun_abbreviated: bool  # a word of the code starts as it does


FEATURES = (*Setting._fields, *Evidence._fields)


def object_doubts(subject: Subject, lexicon: Lexicon) -> Iterator[Doubt]:
    name, usages = subject.name, lexicon.usages
    for place in range(usages[name[0]].may_lead, len(name) if len(name) > 1 else 0):
        noun, usage = singular(name[place]), usages[name[place]]
        if len(noun) < 3 or (usage.projects and usage.echoed < _OFTEN_ECHOED) or noun in PREPOSITIONS:
            continue
        if not mentions(subject, noun):
            yield from _doubts_at(subject, place, lexicon, is_mentioned=False)
        elif place == subject.head and _gives_something_else(subject, noun, lexicon):
            yield from _doubts_at(subject, place, lexicon, is_mentioned=True)


def mentions(subject: Subject, noun: str) -> bool:
    function = subject.function
    return noun in function.body.lower() or noun in function.signature.lower() or noun in subject.body_words


def _gives_something_else(subject: Subject, noun: str, lexicon: Lexicon) -> bool:
    """Its verb says that the noun is its result, and neither the result's type nor its expression has that noun."""
    if subject.result in (Result.NOTHING, Result.TRUTH, Result.ITSELF) or not subject.values:
        return False
    given = " ".join((subject.function.returns, *(value.rpartition(".")[2] for value in subject.values))).lower()
    return lexicon.usages[subject.name[0]].promises_a_value and noun[:-1] not in given


def _doubts_at(subject: Subject, place: int, lexicon: Lexicon, is_mentioned: bool) -> Iterator[Doubt]:
    name, usages, family = subject.name, lexicon.usages, subject.family
    noun, usage, calls = singular(name[place]), usages[name[place]], calls_of(subject)
    texts = sorted({*subject.identifiers, *subject.parameters, *subject.function.parameter_types})
    identifiers = [words for one in texts if (words := split_name(one))]
    counts = Counter(singular(words[-1]) for words in identifiers)
    shared, phrase_word, phrase = _in_phrase(name, place, texts)
    sources = [*_sources(subject, calls), (phrase_word, phrase)]
    if is_mentioned and sources[0][0] != sources[1][0]:
        return  # only its type and its value together outweigh that
    offered = sources[:1] if is_mentioned else sources if place == subject.head else sources[-1:]
    for word in dict.fromkeys(found for found, _ in offered):
        if word in map(singular, name) or usages[word].projects < _KNOWN or usages[word].is_verb:
            continue
        if word in _BARE or word in PREPOSITIONS or _abbreviates(word, noun) or _abbreviates(noun, word):
            continue
        rival = word if noun == name[place] else plural(word)
        ends = [words for words in identifiers if singular(words[-1]) == word]
        is_type, is_value, is_parameter, is_callers, is_in_phrase = (found == word for found, _ in sources)
        contrast = lexicon.contrasts.between(name[place], rival)
        evidence = Evidence(
            is_type,
            is_value,
            is_parameter,
            is_callers,
            is_in_phrase,
            shared * is_in_phrase,
            shared / (len(split_name(phrase)) - 1) if is_in_phrase else 0,
            usage.echoed,
            usages[rival].echoed,
            usage.projects,
            usages[rival].projects,
            contrast.together,
            contrast.parallel,
            noun_result_share=usage.as_noun[subject.result],
            rival_result_share=usages[rival].as_noun[subject.result],
            verb_gives_nothing=usages[name[0]].as_verb[Result.NOTHING],
            is_last=place == len(name) - 1,
            is_head=place == subject.head,
            noun_in_code=is_mentioned,
            rival_count=counts[word],
            rival_share=counts[word] / (len(identifiers) or 1),
            rival_after_noun=any(noun in map(singular, words[:-1]) for words in ends),
            rival_called=any(words[0] == name[0] for words in ends),
            noun_in_title=noun in family.title_words,
            rival_in_title=word in family.title_words,
            noun_in_fields=noun in family.field_words,
            rival_in_fields=word in family.field_words,
            noun_in_file=family.uses_in_file(noun),
            rival_in_file=family.uses_in_file(word),
            noun_in_siblings=family.name_words[name[place]] - 1,
            rival_in_siblings=family.name_words[rival],
            calls_naming_noun=calls.naming(name[place]),
            has_doc=bool(subject.doc_words),
            noun_in_doc=noun in subject.doc_words,
            rival_in_doc=word in subject.doc_words,
            noun_abbreviated=any(one[:3] == noun[:3] for one in subject.body_words - {noun}),
        )
        witness = next(text for found, text in sources if found == word)
        yield Doubt("object", place, rival, (*setting(subject, place, rival), *evidence), witness=witness)


def _abbreviates(short: str, word: str) -> bool:
    """As `buf` and `src` do, or as `expression` ends `subexpression`."""
    letters = iter(word)
    return short in word or (short[0] == word[0] and all(letter in letters for letter in short))


def _in_phrase(name: Name, place: int, identifiers: Sequence[str]) -> tuple[int, str, str]:
    """The most of the name's other words that an identifier has around that place, its own word there, and itself."""
    best = 0, "", ""
    for identifier in identifiers:
        words = split_name(identifier)
        for at, word in enumerate(words if len(words) > 1 else ()):
            before = _common_start(words[:at][::-1], name[min(place, 1) : place][::-1])
            shared = before + _common_start(words[at + 1 :], name[place + 1 :])
            if shared > best[0] and word not in name:
                best = shared, singular(word), identifier.removesuffix("(")
    return best


def _common_start(one: Name, other: Name) -> int:
    return sum(takewhile(bool, map(eq, one, other)))


def _sources(subject: Subject, calls: Calls) -> list[tuple[str, str]]:
    """The last word and the text of its result's type and value, its first parameter, and a caller's variable."""
    has_telling_type = subject.result in (Result.OBJECT, Result.MANY, Result.MAPPING)
    written = unwrapped(subject.function.returns) if has_telling_type else ""
    if subject.result is not Result.MANY or singular(subject.name[subject.head]) == subject.name[subject.head]:
        written = written.partition("<")[0].partition("[")[0]  # a plural would speak of the elements
    value = _AROUND_A_NAME.sub("", subject.values[-1]) if subject.values else ""
    given = "" if " " in value else value.rpartition(".")[2]
    texts = written, given, "".join(subject.parameters[:1]), "".join(calls.variables[:1])
    return [(singular("".join(split_text(text)[-1:])), text) for text in texts]
