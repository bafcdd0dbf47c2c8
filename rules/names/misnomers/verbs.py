"""Doubts about a name's verb: `get` for a function that removes, or `is` for one that returns no truth value."""

import math
from typing import NamedTuple

import numpy as np

from clonelint.models.layers import Floats
from clonelint.models.names.misnomers import Lexicon
from clonelint.models.names.usage import Result
from clonelint.rules.names.misnomers.callers import calls_of
from clonelint.rules.names.misnomers.contracts import CONTRACTS, Breach
from clonelint.rules.names.misnomers.doubts import Doubt, Setting, setting
from clonelint.rules.names.misnomers.hints import HINTS
from clonelint.rules.names.misnomers.subjects import Subject

# A verb is in doubt if the model finds it this unlikely, or if so few functions of its name return what this one does.
UNLIKELY, RARE_RESULT = 0.02, 0.1
_LOW_LIFT = 0.7  # and finds it less likely for this function than for most


class Evidence(NamedTuple):
    """The rival is the likeliest verb that is no synonym of the name's own."""

    own_odds: float
    own_lift: float  # over the verb's share of all functions
    own_fit: float
    synonyms_odds: float
    own_prior: float
    own_leading: float
    own_distinct: float  # how well the model knows this verb's functions: `remove` is distinct, `process` is not
    rival_share: float
    rival_synonyms_share: float
    rival_prior: float
    rival_fit: float
    likeness: float
    affinity: float
    parallel_contrast: float
    mistaken_for_rival: float  # how likely the rival is for sound functions with this verb
    mistaken_for_own: float
    result_share: float  # of the verb's functions, those that return what this one does
    verb_gives_nothing: float
    verb_gives_truth: float
    rival_result_share: float
    last_word_result_share: float  # a later word may name the result, as in `get_file_exists`
    later_verb_odds: float  # or the deed, as in `try_close`
    own_in_code: bool
    own_called: bool
    likest_callee: float
    rival_called: bool
    rival_acts: bool
    rival_in_name: bool
    own_in_title: bool
    own_in_signature: bool
    writes: bool
    fills_parameter: bool
    raises: bool
    branches: bool
    siblings_with_verb: int
    own_in_doc: bool
    rival_in_doc: bool
    doc_verb_likeness: float  # to the name's verb, or -1 if the docstring starts with none
    doc_verb_odds: float
    certainty: float  # the share of the likeliest verb
    own_rank: float
    changes_nothing: bool
    callee_lift: float  # how usual the verbs that it calls are, as first words, for functions with this verb
    calls: int  # in its file
    calls_dropping: int
    calls_testing: int


_BREACHES = (*CONTRACTS, *HINTS)
FEATURES = (*Setting._fields, *Evidence._fields, *(f"breaks_{contract}" for contract in _BREACHES), "breaks_any")


def verb_doubt(subject: Subject, predicted: Floats, breach: Breach | None, lexicon: Lexicon) -> Doubt | None:
    model, verb = lexicon.verbs, subject.name[0]
    own, usage = model.numbers.get(verb), lexicon.usages[verb]
    if own is None or not (breach or _is_unlikely(subject, predicted[own], model.prior[own], lexicon)):
        return None
    rival = model.numbers.get(breach.verb, 0) if breach else 0
    rival = rival or int((predicted * (lexicon.are_verbs & ~lexicon.synonyms[own])).argmax())
    contract = breach.contract if breach else ""
    word, likeness, later = model.verbs[rival], model.likeness[own], subject.name[1:]
    calls, doc_verb = calls_of(subject), model.numbers.get("".join(subject.doc_words[:1]), 0)
    evidence = Evidence(
        _log(predicted[own]),
        _log(predicted[own] / model.prior[own]),
        _log(predicted @ likeness**2),
        _log(predicted @ lexicon.synonyms[own]),
        _log(model.prior[own]),
        usage.leading,
        _log(model.typical[own, own]),
        predicted[rival],
        predicted @ lexicon.synonyms[rival],
        _log(model.prior[rival]),
        predicted @ model.likeness[rival] ** 2,
        likeness[rival],
        _log(model.affinity[own, rival]),
        lexicon.contrasts.between(verb, word).parallel,
        _log(model.typical[own, rival]),
        _log(model.typical[rival, own]),
        _log(usage.as_verb[subject.result]),
        usage.as_verb[Result.NOTHING],
        usage.as_verb[Result.TRUTH],
        lexicon.usages[word].as_verb[subject.result],
        lexicon.usages[subject.name[-1]].as_noun[subject.result],
        _log(max((predicted[model.numbers[one]] for one in later if one in model.numbers), default=0)),
        own_in_code=any(one.startswith(verb.removesuffix("e")) for one in subject.body_words),
        own_called=verb in subject.callee_verbs,
        likest_callee=max((model.affinity[own, model.numbers.get(one, 0)] for one in subject.callee_verbs), default=0),
        rival_called=word in subject.callee_verbs,
        rival_acts=any(action.method.lstrip("_").startswith(word) for action in subject.actions),
        rival_in_name=word in later,
        own_in_title=any(one.startswith(verb.removesuffix("e")) for one in subject.family.title_words),
        own_in_signature=verb in subject.signature_words,
        writes=bool(subject.writes),
        fills_parameter=subject.fills_parameter,
        raises=subject.raises,
        branches=not subject.identifiers.isdisjoint(("if", "if(")),
        siblings_with_verb=subject.family.name_words[verb] - 1,
        own_in_doc=verb in subject.doc_words[:12],
        rival_in_doc=word in subject.doc_words[:3],
        doc_verb_likeness=likeness[doc_verb] if doc_verb else -1,
        doc_verb_odds=_log(predicted[doc_verb]) if doc_verb else 1,
        certainty=predicted[1:].max(),
        own_rank=math.log1p((predicted > predicted[own]).sum()),
        changes_nothing=subject.changes_nothing,
        callee_lift=max((likeness[model.numbers.get(one, 0)] for one in subject.callee_verbs), default=0),
        calls=calls.total,
        calls_dropping=calls.dropped,
        calls_testing=calls.tested,
    )
    return Doubt(
        "verb",
        0,
        word,
        (*setting(subject, 0, word), *evidence, *(contract == one for one in _BREACHES), contract in CONTRACTS),
        contract,
    )


def _is_unlikely(subject: Subject, share: float, prior: float, lexicon: Lexicon) -> bool:
    usage = lexicon.usages[subject.name[0]]
    is_verb = usage.is_verb or (usage.may_lead and len(subject.name) > 1)
    return is_verb and (
        share < min(UNLIKELY, _LOW_LIFT * prior) or is_unusual(subject.result, subject.name[0], lexicon)
    )


def is_unusual(result: Result, verb: str, lexicon: Lexicon) -> bool:
    """Numbers, texts and the like count together, since no verb promises much about which it is."""
    shares = lexicon.usages[verb].as_verb
    if result in (Result.NOTHING, Result.TRUTH):
        return shares[result] < (RARE_RESULT if result is Result.NOTHING else RARE_RESULT / 4)
    values = 1 - shares[Result.NOTHING] - shares[Result.TRUTH] - shares[Result.ITSELF] - shares[Result.UNKNOWN]
    return result not in (Result.UNKNOWN, Result.ITSELF) and (values < RARE_RESULT or shares[result] < RARE_RESULT / 4)


def _log(share: float | np.float32) -> float:
    return math.log(share + 1e-7)
