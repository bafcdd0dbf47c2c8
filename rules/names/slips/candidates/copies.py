"""Copies: a body that is, token for token, a sibling's. It may be a paste that was never edited, or an alias."""

import math
from collections.abc import Iterator
from collections.abc import Set as AbstractSet
from typing import NamedTuple

from clonelint.models.names.contrasts import Contrasts
from clonelint.models.names.lexicon import ECHOED, USED, Lexicon
from clonelint.models.words import split_name
from clonelint.rules.names.slips.candidates.profiles import STANDS_IN, Profile, profile
from clonelint.rules.names.slips.reading.bodies import Body, Scope, Siblings, nearest
from clonelint.rules.names.slips.reading.tokens import Lexeme, stem, stems


class CopiedBody(NamedTuple):
    slot: Lexeme  # that best suits the sibling's name
    donor: Body
    has_token_to_change: bool


class Side(NamedTuple):
    """How well the body suits one of the two functions. Its "own" words are those that the other name lacks."""

    own_words: int
    own_in_body: float
    own_found: int
    own_worth: float  # how seldom a body has those that were found by chance
    own_in_class: float
    own_in_file: int  # names, unused by this body, that have one of the others
    own_in_signature: bool
    doc_in_body: float
    doc_found: int  # words of the body that only this docstring has
    callers: int
    partners_agree: float  # the greatest share of the body's lexemes that an overload or a setter has too


class Pair(NamedTuple):
    shared_words: int
    same_verb: bool
    contrast: float
    parallel_contrast: float
    stands_in: float
    same_doc: bool
    same_signature: bool
    same_decorators: bool
    distance: int
    class_copies: int  # functions of the class that repeat a body
    found_lead: int
    worth_lead: float
    surprise_lead: float
    doc_lead: int
    slot_words: int
    slot_is_namesake: bool
    is_telling: bool  # the slot has a word that only the sibling's name has
    names_donor: bool  # the docstring does
    has_own_comment: bool  # that the sibling lacks
    doc_overlap: float
    theirs_in_doc: float  # the share of the sibling's own words that this docstring has
    own_in_donor_doc: float
    is_contained: bool  # one name has all the other's words
    name_overlap: float
    name_lead: float  # how much more of the sibling's name the body has


FEATURES = (
    *(*Profile._fields, *Side._fields, *Pair._fields),
    *(f"donor_{name}" for name in (*Profile._fields, *Side._fields)),
)


def copies(
    body: Body, siblings: Siblings, scope: Scope, lexicon: Lexicon, contrasts: Contrasts
) -> Iterator[tuple[CopiedBody, tuple[float, ...]]]:
    """The siblings that a body repeats, each with all of FEATURES but the function's own profile."""
    lexemes = [lexeme for lexeme in (*body.lexemes.values(), *body.variables.values()) if lexeme.kind != "keyword"]
    others = [other for other in nearest(siblings.copies(body), body, 2) if other.name_stems != body.name_stems]
    for donor in others[:3] if lexemes else ():
        one, other, theirs = body.function, donor.function, donor.name_stems - body.name_stems
        slot = max(
            lexemes,
            key=lambda lexeme: (len(lexeme.stems & theirs), lexeme.kind != "string", lexeme.text in body.lexemes),
        )
        sides = _side(body, donor, siblings, scope, lexicon), _side(donor, body, siblings, scope, lexicon)
        pairs = [(a, b) for a in body.name if a not in donor.name for b in donor.name if b not in body.name][:16]
        contrast = max(contrasts.between(*pair) for pair in pairs or [("", "")])
        profiles = [profile(each, siblings, scope, lexicon) for each in (body, donor)]
        pair = Pair(
            shared_words=len(body.name_stems & donor.name_stems),
            same_verb=body.name[0] == donor.name[0],
            contrast=contrast.together,
            parallel_contrast=contrast.parallel,
            stands_in=max((lexicon.share(stem(a), STANDS_IN + stem(b)) for a, b in pairs), default=-1),
            same_doc=bool(one.doc) and one.doc.split() == other.doc.split(),
            same_signature=(one.returns, one.parameters) == (other.returns, other.parameters),
            same_decorators=one.decorators == other.decorators,
            distance=abs(donor.place - body.place),
            class_copies=len(siblings.bodies) - len(siblings.by_tokens),
            found_lead=sides[1].own_found - sides[0].own_found,
            worth_lead=sides[1].own_worth - sides[0].own_worth,
            surprise_lead=profiles[0].absent_surprise - profiles[1].absent_surprise,
            doc_lead=sides[1].doc_found - sides[0].doc_found,
            slot_words=len(slot.words),
            slot_is_namesake=slot.words in (donor.name, donor.name[1:]),
            is_telling=not slot.stems.isdisjoint(theirs),
            names_donor=other.name in one.doc or one.name in other.doc,
            has_own_comment=bool(scope.remarks_in(body) - scope.remarks_in(donor)),
            doc_overlap=_overlap(set(body.doc), set(donor.doc)),
            theirs_in_doc=_share(theirs, set(body.doc)),
            own_in_donor_doc=_share(body.name_stems - donor.name_stems, set(donor.doc)),
            is_contained=body.name_stems <= donor.name_stems or not theirs,
            name_overlap=_overlap(body.name_stems, donor.name_stems),
            name_lead=_share(donor.name_stems, body.all_stems) - _share(body.name_stems, body.all_stems),
        )
        are_rivals = any(b in lexicon.rivals.get(a, ()) for a, b in pairs)
        has_alternative = are_rivals and any(peer.tokens != body.tokens for peer in siblings.peers(body))
        yield CopiedBody(slot, donor, pair.is_telling or has_alternative), (*sides[0], *pair, *profiles[1], *sides[1])


def _share(words: AbstractSet[str], among: AbstractSet[str]) -> float:
    return len(words & among) / len(words) if words and among else -1


def _overlap(one: AbstractSet[str], other: AbstractSet[str]) -> float:
    return len(one & other) / len(one | other) if one and other else -1


def _side(body: Body, other: Body, siblings: Siblings, scope: Scope, lexicon: Lexicon) -> Side:
    function, own, doc = body.function, body.name_stems - other.name_stems, set(body.doc)
    found, names = own & body.all_stems, {text for text, lexeme in body.lexemes.items() if lexeme.kind != "keyword"}
    unused = (
        lexeme
        for word in own - found
        for lexeme in scope.having.get(word, ())[:20]
        if lexeme.text not in siblings.named
    )
    partners = (one for one in siblings.partners(body) if one.tokens != body.tokens)
    return Side(
        own_words=len(own),
        own_in_body=len(found) / len(own) if own else -1,
        own_found=len(found),
        own_worth=math.fsum((lexicon.count(one, ECHOED) + 0.5) / (lexicon.count(one, USED) + 1) for one in found),
        own_in_class=len(own & siblings.title_stems) / (len(own) or 1),
        own_in_file=sum(not body.uses(lexeme.text) for lexeme in unused),
        own_in_signature=not own.isdisjoint(stems(split_name(function.signature))),
        doc_in_body=len(doc & body.all_stems) / len(doc) if doc else -1,
        doc_found=len((doc - set(other.doc)) & body.all_stems),
        callers=scope.users[function.name],
        partners_agree=max((len(names & one.lexemes.keys()) / (len(names) or 1) for one in partners), default=-1),
    )
