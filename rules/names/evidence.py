"""What speaks for a rival name, as numbers for the calibrated judge."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from clonelint.models.names.context import Context
from clonelint.models.names.contrasts import Contrasts
from clonelint.models.names.predictor import END_OF_NAME, Reading
from clonelint.models.words import Name, split_name, split_text
from clonelint.rules.names.rivals import Family, Member, Rival

_FLOOR = -25.0  # below this, a log-probability says no more


class Clues(NamedTuple):
    """Known after the model has read the function once. "Own" and "rival" words are those that the other name lacks."""

    own_score: float
    worst_step: float
    lead: float  # of the rival's word over the name's, where they first differ
    rival_step: float
    guessed: bool  # the rival's word is among the model's first guesses
    later_steps: float
    contrast: float
    parallel_contrast: float
    own_contrasts: float
    rival_contrasts: float
    one_word: bool
    differing_words: int
    same_stem: bool
    first_word: bool
    name_words: int
    own_in_body: float
    rival_in_body: float
    own_in_doc: float
    rival_in_doc: float
    own_in_signature: float
    rival_in_signature: float
    shared_in_body: float
    body_has_name: bool
    body_has_rival: bool
    has_doc: bool
    body_size: float
    one_statement: bool
    returns: bool
    java: bool
    decorated: bool
    local: bool
    has_bases: bool
    overloaded: bool
    sibling: bool
    sibling_likeness: float
    sibling_same_body: bool
    same_body_size: float
    sibling_same_signature: bool
    sibling_same_doc: bool
    sibling_uses_name: bool
    equal_bodies: float
    left_over: float  # in a body much like the sibling's, the share of the sibling's own word that is still there
    half_edited: bool
    suspicion: float  # the log-odds by counting words


class Scores(NamedTuple):
    """The log-probabilities of both names, as the model is shown more or less of the context."""

    rival_in_full: float
    lead_in_full: float
    own_by_code: float
    rival_by_code: float
    lead_by_code: float
    lead_without_siblings: float
    best_lead: float
    own_without_body: float
    lead_without_body: float


class Swaps(NamedTuple):
    """The plainest sign: the body has the rival's word, and not the name's. A small judge can't learn such products."""

    swapped_contrast: float
    swapped_lead: float
    swapped_accessor: float  # the one statement uses a variable or method named as the rival is
    swapped_surely: float  # there is one statement, and by it alone the rival is the likeliest name by far


JUDGE_FEATURES = (*Clues._fields, *Scores._fields, *Swaps._fields)


def swaps(found: Clues, scored: Scores) -> Swaps:
    swapped = found.one_word and found.rival_in_body == 1 and found.own_in_body == 0 and scored.lead_by_code > 2
    contrast = swapped * found.contrast
    accessor = found.one_statement and found.body_has_rival and found.shared_in_body < 1
    surely = found.one_statement and scored.rival_by_code > -1 and scored.lead_by_code > 4
    return Swaps(contrast, contrast * min(scored.lead_by_code, 6), contrast * accessor, contrast * surely)


def excuse(member: Member, rival: Rival) -> str | None:
    """Why the body may look like the rival's on purpose."""
    rival_words = _lacking(rival.name, member.name)
    if all(any(_same_stem(own, other) for other in rival_words) for own in _lacking(member.name, rival.name)):
        return "a rival name only says more, or says the same another way"
    # Not a method of some other object, which is just what a wrong delegation calls.
    for called in member.own_calls:
        if (words := split_name(called)) != member.name and (
            words == rival.name
            or (len(rival.name) > 2 and words[1:] == rival.name[1:] and not _lacking(rival_words, words))
        ):
            return f"it builds on `{called}`"
    return None


def clues(
    member: Member, family: Family, reading: Reading, rivals: Sequence[Rival], contrasts: Contrasts, has_bases: bool
) -> list[Clues]:
    name, function, context, steps = member.name, member.function, member.context, reading.log_probabilities
    in_body = {word for identifier in member.identifiers for word in identifier}
    in_doc, in_signature = set(split_text(context.doc)), set(split_text(context.signature))
    equal_bodies, size = family.with_body_of(member), math.log1p(len(member.tokens))

    def about(rival: Rival) -> Clues:
        own_words, rival_words = _lacking(name, rival.name), _lacking(rival.name, name)
        own_word, rival_word = (words[-1] if words else "" for words in (own_words, rival_words))
        place, sibling = rival.place, rival.sibling
        guess = dict(reading.alternatives[place]).get((*rival.name, END_OF_NAME)[place])
        rival_step = -6.0 if guess is None else guess
        same_body = sibling is not None and family.with_body_of(sibling) is equal_bodies
        left_over = 0.0 if same_body or not sibling else _left_over(member, sibling, own_word, rival_word)
        return Clues(
            max(sum(steps), _FLOOR),
            max(min(steps), _FLOOR),
            rival_step - max(steps[place], _FLOOR),
            rival_step,
            guess is not None,
            max(sum(steps[place + 1 :]), _FLOOR),
            *contrasts.between(own_word, rival_word),
            one_word=len(own_words) == len(rival_words) == 1,
            differing_words=len(own_words) + len(rival_words),
            same_stem=bool(own_word and rival_word) and own_word[:4].startswith(rival_word[: min(4, len(own_word))]),
            first_word=place == 0,
            name_words=len(name),
            own_in_body=_share(own_words, in_body),
            rival_in_body=_share(rival_words, in_body),
            own_in_doc=_share(own_words, in_doc),
            rival_in_doc=_share(rival_words, in_doc),
            own_in_signature=_share(own_words, in_signature),
            rival_in_signature=_share(rival_words, in_signature),
            shared_in_body=_share(_lacking(name, own_words), in_body),
            body_has_name=not member.identifiers.isdisjoint((name, name[1:])),
            body_has_rival=not member.identifiers.isdisjoint((rival.name, rival.name[1:])),
            has_doc=bool(in_doc),
            body_size=size,
            one_statement=function.statements == 1,
            returns="return" in in_body,
            java=context.language == "java",
            decorated=bool(function.decorators),
            local=function.local,
            has_bases=has_bases,
            overloaded=len(family.named(name)) > 1,
            sibling=sibling is not None,
            sibling_likeness=member.likeness(sibling) if sibling else 0,
            sibling_same_body=same_body,
            same_body_size=size * same_body,
            sibling_same_signature=sibling is not None and sibling.context.signature == context.signature,
            sibling_same_doc=sibling is not None and bool(context.doc) and sibling.context.doc == context.doc,
            sibling_uses_name=sibling is not None and sibling.calls(member),
            equal_bodies=math.log(min(len(equal_bodies), 8)),
            left_over=left_over,
            half_edited=0 < left_over < 1 and own_word in in_body,
            suspicion=rival.odds,
        )

    return [about(rival) for rival in rivals]


def views_of(context: Context) -> tuple[Context, ...]:
    """In which the model scores a name and its rivals. Some may be equal."""
    return context, context.code_only(), context.without_siblings(), context.without_body()


def scores(scored: Sequence[Sequence[float]]) -> list[Scores]:
    """For each rival, from each view's scores of the name and then of the rivals."""
    full, code, _, bodiless = by_view = [[max(score, _FLOOR) for score in view] for view in scored]

    def about(at: int) -> Scores:
        leads = [found[at] - found[0] for found in by_view]
        return Scores(full[at], leads[0], code[0], code[at], leads[1], leads[2], max(leads[:3]), bodiless[0], leads[3])

    return [about(at) for at in range(1, len(full))]


def _same_stem(one: str, other: str) -> bool:
    """As `item` and `items`, or `init` and `initialize`."""
    shared = min(4, len(one), len(other))
    return shared >= 3 and one[:shared] == other[:shared]


def _left_over(member: Member, sibling: Member, own_word: str, rival_word: str) -> float:
    """Siblings that are alike on purpose swap the two words, or each uses both. After a paste, only one is mixed."""
    if member.likeness(sibling) < 0.5:
        return 0.0
    own, theirs = split_text(member.context.body), split_text(sibling.context.body)
    if own_word in theirs or rival_word not in theirs:
        return 0.0
    return min(1.0, own.count(rival_word) / theirs.count(rival_word))


def _lacking(name: Sequence[str], other: Sequence[str]) -> Name:
    return tuple(word for word in name if word not in other)


def _share(words: Name, among: set[str]) -> float:
    return sum(word in among for word in words) / len(words) if words else 0.5
