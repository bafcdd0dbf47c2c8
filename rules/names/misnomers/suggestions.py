"""The better name that a finding offers, and the pattern that it matches and the name fails."""

import math
from typing import NamedTuple

import numpy as np

from clonelint.models.names.context import Context
from clonelint.models.names.misnomers import Lexicon
from clonelint.models.names.predictor import ANY_WORDS, Predictor
from clonelint.models.words import Name
from clonelint.rules.names.epicure.failures import whole_names
from clonelint.rules.names.epicure.patterns import Pattern
from clonelint.rules.names.misnomers.deeds import promised_by, shows
from clonelint.rules.names.misnomers.doubts import Doubt
from clonelint.rules.names.misnomers.inflection import singular
from clonelint.rules.names.misnomers.subjects import Subject
from clonelint.rules.names.misnomers.traits import tokens_of

_BEAMS, _VERBS = 5, 6
_KNOWN, _USUAL = 0.3, 0.02  # a verb's share of the projects, and the result's share of its functions
_OWN_WORDS_ODDS = 2.0  # log-odds in favour of a name that keeps the author's other words
_TAKEN_ODDS = -3.0  # and against one that a sibling has


class Suggestion(NamedTuple):
    name: Name
    pattern: Pattern


def suggestion_for(
    subject: Subject, doubt: Doubt, context: Context, predictor: Predictor, lexicon: Lexicon
) -> Suggestion:
    if doubt.kind in ("verb", "placeholder"):
        name = _with_another_verb(subject, doubt, context.code_only(), predictor, lexicon)
        return Suggestion(name, (name[0], ANY_WORDS))
    if doubt.kind == "polarity":
        negated = subject.name[0], doubt.word
        return Suggestion((*negated, *subject.name[1:]), (*negated, ANY_WORDS))
    rest = (ANY_WORDS,) if doubt.place < len(subject.name) - 1 else ()
    start = (ANY_WORDS,) if doubt.place else ()
    return Suggestion(doubt.name_for(subject.name), (*start, doubt.word, *rest))


def _with_another_verb(
    subject: Subject, doubt: Doubt, context: Context, predictor: Predictor, lexicon: Lexicon
) -> Name:
    """The name model knows the better objects, and the verb model the better verbs, so both vote."""
    own, model = subject.name, lexicon.verbs
    (predicted,) = model([tokens_of(subject)])
    written = [name for name, _ in whole_names(predictor.beam(context, _BEAMS)) if name != own]
    if doubt.kind == "placeholder" and len(own) > 1 and own[0] in model.numbers and own[0] != "do":
        written = [name for name in written if name[0] == own[0]] or written
    likeliest = [model.verbs[number] for number in np.argsort(-predicted * lexicon.are_verbs)[:_VERBS]]
    rest = own[1:] if doubt.kind == "verb" else ()
    swapped = [(verb, *rest) for verb in dict.fromkeys(filter(None, (doubt.word, *likeliest)))]
    names = [name for name in dict.fromkeys((*swapped, *written)) if _may_replace(name, subject, doubt, lexicon)]

    is_object_right = bool(rest) and subject.body_words.issuperset(map(singular, rest))
    names = [name for name in names if is_object_right and name[1:] == rest] or names

    def odds(name: Name, score: float) -> float:
        verb_odds = math.log(predicted[model.numbers.get(name[0], 0)] + 1e-7)
        keeps_words = bool(rest) and name[1:] == rest
        return score + verb_odds + _OWN_WORDS_ODDS * keeps_words + _TAKEN_ODDS * (name in subject.family.names)

    scored = zip(names, predictor.scores([context], names)[0], strict=True) if names else ()
    return max(scored, key=lambda one: (len(one[0]) > 1, odds(*one)), default=(swapped[0], 0.0))[0]


def _may_replace(name: Name, subject: Subject, doubt: Doubt, lexicon: Lexicon) -> bool:
    """Its verb must suit the result, and must not promise a deed that the body doesn't do."""
    verb, usage, deed = name[0], lexicon.usages[name[0]], promised_by(name[0])
    if name == subject.name or (deed and deed.is_effect and not (shows(subject, deed) or subject.writes)):
        return False
    if doubt.breach in ("deed", "query"):
        return deed is promised_by(doubt.word)
    is_other = verb != "do" if doubt.kind == "placeholder" else not lexicon.are_synonyms(subject.name[0], verb)
    return is_other and usage.is_verb and usage.projects > _KNOWN and usage.as_verb[subject.result] > _USUAL
