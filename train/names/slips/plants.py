"""Planting slips of the kinds that real fixes mend, since there are too few of those to learn from alone."""

import random
from collections.abc import Callable, Mapping
from typing import NamedTuple

from clonelint.models.names.contrasts import Contrasts
from clonelint.models.names.lexicon import NAMED, Lexicon
from clonelint.models.syntax.outline import Function, Module
from clonelint.models.words import spell
from clonelint.rules.names.slips.candidates.copies import CopiedBody
from clonelint.rules.names.slips.candidates.gathering import Candidate, judged
from clonelint.rules.names.slips.candidates.operators import WrongOperator, choices, keys_of, leads_of
from clonelint.rules.names.slips.candidates.opposites import Opposite
from clonelint.rules.names.slips.candidates.words import LONGEST
from clonelint.rules.names.slips.reading.bodies import Body, Scope, Siblings, nearest
from clonelint.rules.names.slips.reading.tokens import TOKEN, Lexeme, respelled, stem

_SHARE = 5  # one function in so many gets a slip, at most
_ORPHANED = 0.25  # the share of borrowed tokens whose donor is taken out, since many real slips have none


class Fault(NamedTuple):
    kind: str
    wrong: frozenset[str] = frozenset()  # the texts of the lexemes that are wrong
    right: str = ""  # what one of them should be, if that is known
    at: int = -1  # the index of a wrong operator
    true_word: str = ""  # that the name should have

    def is_found_by(self, candidate: Candidate) -> bool:
        if isinstance(slip := candidate.slip, WrongOperator):
            return slip.at == self.at
        if isinstance(slip, Opposite):
            return slip.word == self.true_word or any(slot.text in self.wrong for slot in slip.slots)
        return isinstance(slip, CopiedBody) or slip.slot.text in self.wrong


Plant = tuple[Function, Fault]
Way = Callable[[Body, Siblings], Plant | None]


class Planter:
    """For one file. A sibling that a slip was taken from stays as it is."""

    def __init__(self, scope: Scope, lexicon: Lexicon, contrasts: Contrasts, rng: random.Random) -> None:
        self._scope, self._lexicon, self._contrasts, self._rng = scope, lexicon, contrasts, rng
        self._taken: set[Body] = set()
        self._swapped: dict[int, Function] = {}

    def plant(self) -> tuple[Module, Mapping[int, Fault]]:
        """The faults are by their function's place in the file."""
        return self._plant({self._borrowed: 4, self._pasted: 2, self._opposed: 2, self._flipped: 3}, inverting=0.6)

    def flip(self) -> tuple[Module, Mapping[int, Fault]]:
        """Wrong names alone."""
        return self._plant({self._flipped: 1}, inverting=0)

    def paste(self) -> tuple[Module, Mapping[int, Fault]]:
        """Whole bodies alone."""
        return self._plant({self._pasted: 1}, inverting=0)

    def _plant(self, ways: Mapping[Way, int], inverting: float) -> tuple[Module, Mapping[int, Fault]]:
        """Few functions have an operator to invert, so that is tried first, and at this rate."""
        bodies = [body for body in judged(self._scope) if len(body.tokens) <= LONGEST]
        functions, faults = list(self._scope.module.functions), dict[int, Fault]()
        room = 1 + min(len(bodies) // _SHARE, 5)
        for body in self._rng.sample(bodies, len(bodies)):
            if body in self._taken:
                continue
            siblings = self._scope.siblings[body.function.owner]
            planted = self._inverted(body, siblings) if self._rng.random() < inverting else None
            if not planted and room:
                planted = self._rng.choices(list(ways), list(ways.values()))[0](body, siblings)
                room -= bool(planted)
            if planted:
                self._taken.add(body)
                functions[body.place], faults[body.place] = planted
        for place, function in self._swapped.items():
            functions[place] = function
        return self._scope.module._replace(functions=tuple(functions)), faults

    def _borrowed(self, body: Body, siblings: Siblings) -> Plant | None:
        """A sibling's token, in the place of the one that has this function's own word."""
        donors = [one for one in nearest(siblings.bodies, body) if one.name != body.name and one not in self._taken]
        if not donors:
            return None
        (donor,) = self._rng.choices(donors, [0.02 + body.likeness(one) ** 2 for one in donors])
        own, theirs = body.name_stems - donor.name_stems, donor.name_stems - body.name_stems
        pairs = [
            (right, wrong)
            for right in body.lexemes.values()
            if right.kind != "keyword" and right.stems & own and not right.stems & theirs
            for wrong in donor.lexemes.values()
            if wrong.stems & theirs and not wrong.stems & own and self._may_replace(wrong, right, body)
        ]
        if not pairs:
            return None
        (pair,) = self._rng.choices(pairs, [4.0 ** -len(a.stems - own ^ b.stems - theirs) for a, b in pairs])
        right, wrong = pair
        self._taken.add(donor)
        if (body.is_static or right.kind != "call") and donor.shape == body.shape and self._rng.random() < 0.1:
            self._swapped[donor.place] = _replaced(donor, donor.places(wrong), wrong.text, right.text)
        elif self._rng.random() < _ORPHANED:
            self._swapped[donor.place] = donor.function._replace(body="")
        return self._exchanged(body, right, wrong.text, "borrowed")

    def _may_replace(self, wrong: Lexeme, right: Lexeme, body: Body) -> bool:
        """As far as a compiler would let it."""
        types = {field.type for one in (wrong, right) if (field := self._scope.fields.get(one.text))}
        is_alike = wrong.kind == right.kind and (wrong.prefix == ".") == (right.prefix == ".")
        return is_alike and len(types) < 2 and not body.uses(wrong.text)

    def _opposed(self, body: Body, _: Siblings) -> Plant | None:
        """A word of the name, in a token of the body, becomes one that it contrasts with."""
        places = [
            (lexeme, at, other)
            for lexeme in body.lexemes.values()
            for at, word in enumerate(lexeme.words)
            if word in body.name and lexeme.kind != "keyword"
            for other in self._lexicon.rivals.get(word, ())[:1]
            if other not in body.name and other not in lexeme.words
        ]
        if not places:
            return None
        lexeme, at, other = self._rng.choice(places)
        wrong = respelled(lexeme, at, at + 1, (other,))
        if not self._is_telling(lexeme.words[at], other) or (lexeme.prefix != "." and not self._scope.users[wrong]):
            return None
        return self._exchanged(body, lexeme, wrong, "opposed")

    def _exchanged(self, body: Body, right: Lexeme, wrong: str, kind: str) -> Plant:
        places = body.places(right)
        chosen = places if self._rng.random() < 0.5 else [self._rng.choice(places)]
        return _replaced(body, chosen, right.text, wrong), Fault(kind, frozenset({wrong}), right.text)

    def _pasted(self, body: Body, siblings: Siblings) -> Plant | None:
        """The whole body of a sibling that takes and gives the same."""
        donors = [
            one
            for one in nearest(siblings.bodies, body, 12)
            if _signature(one.function) == _signature(body.function) and one not in self._taken
            if one.name_stems != body.name_stems and one.tokens != body.tokens and not one.function.stub
        ]
        if not donors or body.function.stub or (donor := self._rng.choice(donors)).uses(body.function.name):
            return None
        self._taken.add(donor)
        theirs = donor.name_stems - body.name_stems
        wrong = frozenset(
            text for text, lexeme in donor.lexemes.items() if lexeme.stems & theirs and not body.uses(text)
        )
        pasted = body.function._replace(body=donor.function.body, statements=donor.function.statements)
        return pasted, Fault("pasted", wrong)

    def _flipped(self, body: Body, siblings: Siblings) -> Plant | None:
        """A word of the name becomes one that it contrasts with."""
        at = self._rng.randrange(len(body.name))
        word, rivals = body.name[at], self._lexicon.rivals.get(body.name[at], ())
        other = rivals[len(rivals) > 1 and self._rng.random() < 0.25] if rivals else word
        if other in body.name or not self._is_telling(word, other) or body.function.name.endswith("__"):
            return None
        name = spell((*body.name[:at], other, *body.name[at + 1 :]), body.function.name, camel=self._scope.is_java)
        if name in siblings.named:
            return None
        return body.function._replace(name=name), Fault("flipped", true_word=word)

    def _is_telling(self, word: str, other: str) -> bool:
        """A weak contrast may be no fault at all, and the commonest words would be most plants: both pass seldom."""
        is_mutual = word in self._lexicon.rivals.get(other, ())[:2]
        chance = 1.0 if self._contrasts.strong_ways(word, other) == 2 else 0.15 * is_mutual
        return self._rng.random() < chance * min(1, 350 / (1 + self._lexicon.count(stem(word), NAMED)))

    def _inverted(self, body: Body, siblings: Siblings) -> Plant | None:
        """An operator that the name speaks for, or that alone tells it from a sibling, becomes another."""
        if not 0 < len(found := list(choices(body))) <= 2:
            return None
        at, trait, others, _ = self._rng.choice(found)
        text, tokens = self._rng.choice(list(others)[:2]), body.tokens
        leads = leads_of(keys_of(body), others[text], trait, self._lexicon)
        is_telling = len(found) == 1 and body.function.statements == 1 and min(leads) > -0.2 and max(leads) > 1.5
        is_opposed = min(leads) > -0.2 and any(
            other.name != body.name for other in siblings.by_tokens.get((*tokens[:at], text, *tokens[at + 1 :]), ())[:9]
        )
        if not (is_opposed or is_telling) or (trait[0] == "?" and self._rng.random() < 0.8):  # those are many
            return None
        return _replaced(body, [at], tokens[at], text), Fault("inverted", at=at)


def _signature(function: Function) -> tuple[object, ...]:
    return function.returns, function.parameters, function.parameter_types


def _replaced(body: Body, places: list[int], old: str, new: str) -> Function:
    text = body.function.body
    matches = list(TOKEN.finditer(text))
    for at in reversed(places):
        before, _, after = matches[at][1].rpartition(old)
        text = text[: matches[at].start(1)] + before + new + after + text[matches[at].end() :]
    return body.function._replace(body=text)
