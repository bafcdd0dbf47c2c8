"""A word of the name, where the function as a whole speaks for one that contrasts with it."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from clonelint.models.names.contrasts import Contrasts
from clonelint.models.names.lexicon import Lexicon
from clonelint.models.words import Name, split_name
from clonelint.rules.names.slips.bodies import Body, Family, nearest
from clonelint.rules.names.slips.profiles import STANDS_IN, Profile, signature_trait, verb_key
from clonelint.rules.names.slips.tokens import Atom, stem, stems

_LEAST_LEAD = 1.5  # nats by which the signature must suit the other word, if nothing else does


class Doubt(NamedTuple):
    place: int  # in the name
    word: str  # that may belong there
    slots: list[Atom]  # that have it

    def name_for(self, name: Name) -> Name:
        return *name[: self.place], self.word, *name[self.place + 1 :]


class Traces(NamedTuple):
    """Of one of the two words."""

    atoms: int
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
    has_name: bool  # an atom or a variable is spelled as the name with this word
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


def doubts(
    body: Body, family: Family, lexicon: Lexicon, contrasts: Contrasts
) -> Iterator[tuple[Doubt, tuple[float, ...]]]:
    """Each with all of FEATURES but the profile."""
    for place, word in enumerate(body.name):
        for rank, rival in enumerate(lexicon.rivals.get(word, ())):
            is_present = (other := stem(rival)) in body.all_stems
            if other in body.name_stems or (not is_present and (place or rank)):
                continue
            own, lead = stem(word), _signature_lead(body, other, lexicon) if place == 0 and rank < 2 else 0.0
            if not is_present and lead < _LEAST_LEAD:
                continue
            atoms = [*body.atoms.values(), *body.variables.values()]
            slots = [atom for atom in atoms if other in atom.stems and own not in atom.stems]
            users = sum(own in atom.stems for atom in atoms)
            if (users >= len(slots) and lead < _LEAST_LEAD) or (rank > 1 and users):
                continue
            if body.negations and body.function.statements <= 2 and _calls(body, other):
                continue  # it builds on the opposite, as `isOpen` does on `isClosed`
            doubt = Doubt(place, rival, slots)
            siblings = nearest(family.by_subject.get(doubt.name_for(body.name), ()), body)
            sibling = next((one for one in siblings if len(one.name) == len(body.name)), None)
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
            traces = (_traces(name, place, body, family, lexicon) for name in (body.name, doubt.name_for(body.name)))
            yield doubt, (*rivalry, *(number for side in traces for number in side))


def documented(body: Body, lexicon: Lexicon, contrasts: Contrasts) -> Iterator[Doubt]:
    """Where the docstring has the plain opposite of a word, and nothing but the name has the word."""
    for place, word in enumerate(body.name):
        if stem(word) in body.missing and body.function.doc:
            for rival in lexicon.rivals.get(word, ())[:2]:
                is_plain = contrasts.strong_ways(word, rival) == 2 and stem(rival) not in body.name_stems
                if is_plain and stem(rival) in body.doc and stem(word) not in (*body.doc, *body.all_stems):
                    atoms = (*body.atoms.values(), *body.variables.values())
                    yield Doubt(place, rival, [atom for atom in atoms if stem(rival) in atom.stems])


def _calls(body: Body, word: str) -> bool:
    return any(atom.kind == "call" and word in atom.stems for atom in body.atoms.values())


def _signature_lead(body: Body, other: str, lexicon: Lexicon) -> float:
    trait = signature_trait(body)
    return math.log(lexicon.share(f"^{other}", trait, 0.2) / lexicon.share(verb_key(body), trait, 0.2))


def _words_lead(body: Body, own: str, other: str, lexicon: Lexicon) -> float:
    traits = [STANDS_IN + word for word in sorted(body.stems - body.name_stems - {other})[:12]]
    return math.fsum(
        math.log((lexicon.share(other, one) + 0.004) / (lexicon.share(own, one) + 0.004)) for one in traits
    )


def _traces(name: Name, place: int, body: Body, family: Family, lexicon: Lexicon) -> Traces:
    function, word = body.function, stem(name[place])
    atoms = [atom for atom in body.atoms.values() if word in atom.stems]
    variables = [atom for atom in body.variables.values() if word in atom.stems]
    subject = name[1:] if place else name
    return Traces(
        atoms=len(atoms),
        variables=len(variables),
        calls=sum(atom.kind == "call" for atom in atoms),
        own_calls=sum(atom.kind == "call" and atom.prefix != "." for atom in atoms),
        strings=sum(atom.kind == "string" for atom in atoms),
        times=function.body.lower().count(word),
        in_parameters=word in stems(split_name(" ".join(function.parameters))),
        in_types=word in stems(split_name(" ".join([function.returns, *function.parameter_types]))),
        in_doc=word in body.doc,
        opens_doc=word in body.doc[:2],
        in_class=word in family.title_stems,
        in_names=sum(word in other.name_stems for other in nearest(family.bodies, body)),
        has_name=any(atom.words in (name, subject) for atom in (*atoms, *variables)),
        has_field=subject in family.fields_named,
        partners=sum(other.name != body.name for other in nearest(family.by_subject.get(subject, ()), body)),
        echo=lexicon.echo(word),
    )
