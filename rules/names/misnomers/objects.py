"""Doubts about a name's object: a noun that the code never has, while it plainly deals with another."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from clonelint.models.names.misnomers import Lexicon
from clonelint.models.names.usage import Result
from clonelint.models.words import split_name, split_text
from clonelint.rules.names.misnomers.doubts import Doubt, Setting, setting
from clonelint.rules.names.misnomers.inflection import plural, singular
from clonelint.rules.names.misnomers.results import unwrapped
from clonelint.rules.names.misnomers.subjects import Subject

USUALLY_ECHOED = 0.6  # a noun such as `info` is missing from many sound bodies, and is never in doubt
_KNOWN = 0.05  # the share of projects that have a word, for it to be a rival


class Evidence(NamedTuple):
    noun_echoed: float
    rival_echoed: float
    noun_projects: float
    rival_projects: float
    contrast: float
    parallel_contrast: float
    noun_result_share: float  # of the functions that have this noun, those that return what this one does
    rival_result_share: float
    is_last: bool
    rival_is_type: bool
    rival_is_value: bool
    rival_is_parameter: bool
    rival_is_commonest: bool
    rival_count: int
    rival_share: float  # of the identifiers
    rival_in_phrase: bool  # the code has it after the word that stands before the noun
    rival_called: bool  # the code calls something that starts and ends as the better name does
    noun_in_title: bool
    rival_in_title: bool
    noun_in_fields: bool
    rival_in_fields: bool
    noun_in_siblings: int
    rival_in_siblings: int
    noun_in_doc: bool
    rival_in_doc: bool
    noun_abbreviated: bool  # a word of the code starts as it does


FEATURES = (*Setting._fields, *Evidence._fields)


def object_doubts(subject: Subject, lexicon: Lexicon) -> Iterator[Doubt]:
    name, place, usages, family = subject.name, subject.head, lexicon.usages, subject.family
    noun, function = singular(name[place]), subject.function
    usage = usages[name[place]]
    if place == 0 or usage.echoed < USUALLY_ECHOED or not usages[name[0]].is_verb:
        return
    if noun in function.body.lower() or noun in function.signature.lower() or noun in subject.body_words:
        return
    identifiers = [words for one in (*subject.identifiers, *subject.parameters) if (words := split_name(one))]
    counts = Counter(singular(words[-1]) for words in identifiers)
    sources = _sources(subject, counts)
    for word in dict.fromkeys(found for found, _ in sources):
        if word in map(singular, name) or usages[word].projects < _KNOWN or usages[word].is_verb:
            continue
        rival = word if noun == name[place] else plural(word)
        ends = [words for words in identifiers if singular(words[-1]) == word]
        is_type, is_value, is_parameter, is_commonest = (found == word for found, _ in sources)
        evidence = Evidence(
            usage.echoed,
            usages[rival].echoed,
            usage.projects,
            usages[rival].projects,
            *lexicon.contrasts.between(name[place], rival)[:2],
            noun_result_share=usage.as_noun[subject.result],
            rival_result_share=usages[rival].as_noun[subject.result],
            is_last=place == len(name) - 1,
            rival_is_type=is_type,
            rival_is_value=is_value,
            rival_is_parameter=is_parameter,
            rival_is_commonest=is_commonest,
            rival_count=counts[word],
            rival_share=counts[word] / (len(identifiers) or 1),
            rival_in_phrase=any(words[-2:-1] == name[place - 1 : place] for words in ends),
            rival_called=any(words[0] == name[0] for words in ends),
            noun_in_title=noun in family.title_words,
            rival_in_title=word in family.title_words,
            noun_in_fields=noun in family.field_words,
            rival_in_fields=word in family.field_words,
            noun_in_siblings=family.name_words[name[place]] - 1,
            rival_in_siblings=family.name_words[rival],
            noun_in_doc=noun in subject.doc_words,
            rival_in_doc=word in subject.doc_words,
            noun_abbreviated=any(one[:3] == noun[:3] for one in subject.body_words),
        )
        witness = next(text for found, text in sources if found == word)
        yield Doubt("object", place, rival, (*setting(subject, place, rival), *evidence), witness=witness)


def _sources(subject: Subject, counts: Counter[str]) -> list[tuple[str, str]]:
    """The last word and the text of its result's type, what it returns, its first parameter and its commonest noun."""
    has_telling_type = subject.result in (Result.OBJECT, Result.MANY, Result.MAPPING)
    written = unwrapped(subject.function.returns) if has_telling_type else ""
    if subject.result is not Result.MANY or singular(subject.name[subject.head]) == subject.name[subject.head]:
        written = written.partition("<")[0].partition("[")[0]  # a plural would speak of the elements
    value = subject.values[-1].removeprefix("new ").removesuffix("()") if subject.values else ""
    commonest = min(counts, key=lambda word: (-counts[word], word), default="")
    users = sorted(one for one in subject.identifiers if commonest in map(singular, split_name(one)[-1:]))
    user = users[0].removesuffix("(") if users and counts[commonest] > 1 else ""
    texts = written, "" if " " in value else value.rpartition(".")[2], "".join(subject.parameters[:1]), user
    return [(singular("".join(split_text(text)[-1:])), text) for text in texts]
