"""Opposites: a word of the name, where the function as a whole speaks for one that contrasts with it."""

import math
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from clonelint.models.names.contrasts import Contrasts
from clonelint.models.names.lexicon import Lexicon
from clonelint.models.words import Name, split_name
from clonelint.rules.names.slips.candidates.profiles import STANDS_IN, Profile, signature_trait, verb_key
from clonelint.rules.names.slips.reading.bodies import Body, Siblings, nearest
from clonelint.rules.names.slips.reading.tokens import Lexeme, stem, stems

_LEAST_LEAD = 1.5  # nats by which the signature must suit the other word, if nothing else does


class Opposite(NamedTuple):
    place: int  # in the name
    word: str  # that may belong there
    slots: list[Lexeme]  # that have it

    def name_for(self, name: Name) -> Name:
        return *name[: self.place], self.word, *name[self.place + 1 :]


class Traces(NamedTuple):
    """Where one of the two words occurs."""

    lexemes: int
    variables: int
    calls: int
    own_calls: int
    strings: int
    times: int
    in_parameters: bool
    in_types: bool
    in_doc: bool
    opens_doc: bool
    in_class: bool
    in_names: int  # of other functions nearby
    has_name: bool  # a lexeme or a variable is spelled as the name with this word
    has_field: bool
    partners: int  # functions with that name but for the verb
    echo: float


class Rivalry(NamedTuple):
    is_verb: bool
    is_last: bool
    rank: int
    rank_back: int
    strong_ways: int  # in how many directions it is among the strongest of all contrasts
    contrast: float
    parallel_contrast: float
    contrast_share: float
    stands_in: float
    stands_in_share: float
    signature_lead: float
    words_lead: float  # how much likelier the body's other words are where the rival is missing than where its own is
    slot_fit: float  # the greatest share of a slot's other words that the name has
    slot_words: int
    has_sibling: bool
    sibling_likeness: float
    is_local: bool  # only variables have the rival


FEATURES = (
    *Profile._fields,
    *Rivalry._fields,
    *(f"{side}_{name}" for side in ("own", "rival") for name in Traces._fields),
)


def opposites(
    body: Body, siblings: Siblings, lexicon: Lexicon, contrasts: Contrasts
) -> Iterator[tuple[Opposite, tuple[float, ...]]]:
    """The function's opposites, each with all of FEATURES but the profile."""
    for place, word in enumerate(body.name):
        for rank, rival in enumerate(lexicon.rivals.get(word, ())):
            is_present = (other := stem(rival)) in body.all_stems
            if other in body.name_stems or (not is_present and (place or rank)):
                continue
            own, lead = stem(word), _signature_lead(body, other, lexicon) if place == 0 and rank < 2 else 0.0
            if not is_present and lead < _LEAST_LEAD:
                continue
            lexemes = [*body.lexemes.values(), *body.variables.values()]
            slots = [lexeme for lexeme in lexemes if other in lexeme.stems and own not in lexeme.stems]
            users = sum(own in lexeme.stems for lexeme in lexemes)
            if (users >= len(slots) and lead < _LEAST_LEAD) or (rank > 1 and users):
                continue
            if _builds_on(other, body) or _is_false_contrast(rival, slots, body):
                continue
            opposite = Opposite(place, rival, slots)
            namesakes = nearest(siblings.by_subject.get(opposite.name_for(body.name), ()), body)
            sibling = next((one for one in namesakes if len(one.name) == len(body.name)), None)
            if sibling and own in sibling.stems and other not in sibling.stems and not body.is_static:
                continue  # each has the other's word, as in a reversed view
            contrast, back = contrasts.between(word, rival), lexicon.rivals.get(rival, ())
            rivalry = Rivalry(
                is_verb=place == 0,
                is_last=place == len(body.name) - 1,
                rank=rank,
                rank_back=back.index(word) if word in back else 9,
                strong_ways=contrasts.strong_ways(word, rival),
                contrast=contrast.together,
                parallel_contrast=contrast.parallel,
                contrast_share=2 * contrast.together - contrast.first - contrast.second,
                stands_in=lexicon.count(own, STANDS_IN + other),
                stands_in_share=lexicon.share(own, STANDS_IN + other),
                signature_lead=lead,
                words_lead=_words_lead(body, own, other, lexicon),
                slot_fit=max(
                    (len(one.stems & body.name_stems) / max(1, len(one.stems) - 1) for one in slots), default=-1
                ),
                slot_words=min((len(one.words) for one in slots), default=0),
                has_sibling=sibling is not None,
                sibling_likeness=body.likeness(sibling) if sibling else -1,
                is_local=other not in body.stems,
            )
            traces = (
                _traces(name, place, body, siblings, lexicon) for name in (body.name, opposite.name_for(body.name))
            )
            yield opposite, (*rivalry, *(number for side in traces for number in side))


def documented(body: Body, lexicon: Lexicon, contrasts: Contrasts) -> Iterator[Opposite]:
    """Where the docstring has the plain opposite of a word, and nothing but the name has the word."""
    for place, word in enumerate(body.name):
        if stem(word) in body.missing and body.function.doc:
            for rival in lexicon.rivals.get(word, ())[:2]:
                is_plain = contrasts.strong_ways(word, rival) == 2 and stem(rival) not in body.name_stems
                is_plain = is_plain and not _is_false_contrast(rival, [], body)
                if is_plain and stem(rival) in body.doc and stem(word) not in (*body.doc, *body.all_stems):
                    lexemes = (*body.lexemes.values(), *body.variables.values())
                    yield Opposite(place, rival, [lexeme for lexeme in lexemes if stem(rival) in lexeme.stems])


def _builds_on(word: str, body: Body) -> bool:
    """Whether it negates the opposite, as `isOpen` does with `isClosed`."""
    if body.function.statements == 1 and (body.negations or "!=" in body.tokens):
        return True
    calls = (lexeme for lexeme in body.lexemes.values() if lexeme.kind == "call")
    return bool(body.negations) and body.function.statements == 2 and any(word in call.stems for call in calls)


def _is_false_contrast(rival: str, slots: list[Lexeme], body: Body) -> bool:
    is_split = rival in map("".join, pairwise(body.name))  # as in `unRegister`
    is_closure = body.function.local and body.name[0] in ("new", "old")  # it replaces a function, and is named so
    return is_split or is_closure or any(is_class_name(slot, body) for slot in slots)


def is_class_name(slot: Lexeme, body: Body) -> bool:
    """Whether it gives the name of a class, which serves as an id, a key or a label."""
    if stem("name") not in slot.stems:
        return False
    return not {"getClass(", ".getClass(", ".class"}.isdisjoint(body.tokens[: body.first(slot)][-2:])


def _signature_lead(body: Body, other: str, lexicon: Lexicon) -> float:
    trait = signature_trait(body)
    return math.log(lexicon.share(f"^{other}", trait, 0.2) / lexicon.share(verb_key(body), trait, 0.2))


def _words_lead(body: Body, own: str, other: str, lexicon: Lexicon) -> float:
    traits = [STANDS_IN + word for word in sorted(body.stems - body.name_stems - {other})[:12]]
    return math.fsum(
        math.log((lexicon.share(other, one) + 0.004) / (lexicon.share(own, one) + 0.004)) for one in traits
    )


def _traces(name: Name, place: int, body: Body, siblings: Siblings, lexicon: Lexicon) -> Traces:
    function, word = body.function, stem(name[place])
    lexemes = [lexeme for lexeme in body.lexemes.values() if word in lexeme.stems]
    variables = [lexeme for lexeme in body.variables.values() if word in lexeme.stems]
    subject = name[1:] if place else name
    return Traces(
        lexemes=len(lexemes),
        variables=len(variables),
        calls=sum(lexeme.kind == "call" for lexeme in lexemes),
        own_calls=sum(lexeme.kind == "call" and lexeme.prefix != "." for lexeme in lexemes),
        strings=sum(lexeme.kind == "string" for lexeme in lexemes),
        times=function.body.lower().count(word),
        in_parameters=word in stems(split_name(" ".join(function.parameters))),
        in_types=word in stems(split_name(" ".join([function.returns, *function.parameter_types]))),
        in_doc=word in body.doc,
        opens_doc=word in body.doc[:2],
        in_class=word in siblings.title_stems,
        in_names=sum(word in other.name_stems for other in nearest(siblings.bodies, body)),
        has_name=any(lexeme.words in (name, subject) for lexeme in (*lexemes, *variables)),
        has_field=subject in siblings.fields_named,
        partners=sum(other.name != body.name for other in nearest(siblings.by_subject.get(subject, ()), body)),
        echo=lexicon.echo(word),
    )
