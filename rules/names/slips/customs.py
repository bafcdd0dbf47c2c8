"""Customs: what the rest of a file does with the two words of a candidate. Too slow for any but a proposal."""

from typing import NamedTuple

from clonelint.rules.names.slips.candidates.copies import CopiedBody
from clonelint.rules.names.slips.candidates.word_evidence import is_report
from clonelint.rules.names.slips.candidates.words import WrongWord
from clonelint.rules.names.slips.reading.bodies import Body, Scope, nearest
from clonelint.rules.names.slips.reading.tokens import Lexeme, stems

_NEIGHBOURS = 40  # on either side


class Customs(NamedTuple):
    """The foreign words are the slot's that the name lacks, and the own ones are those that should stand there."""

    foreign_strangers: int  # functions that have the foreign words, though their name doesn't
    own_strangers: int  # functions that lack the own words, though their name has them
    self_naming: float  # the share of the other messages that have a word of their function's name
    donor_spelled: float  # the share of the donor's name that the slot has


def customs_of(slip: WrongWord | CopiedBody, body: Body, scope: Scope) -> Customs:
    slot, donor = slip.slot, slip.donor
    if isinstance(slip, WrongWord):
        own, foreign = stems(slip.gained) & body.name_stems, stems(slip.lost)
    else:
        own, foreign = body.name_stems - slip.donor.name_stems, (slip.donor.name_stems - body.name_stems) & slot.stems
    others = [one for one in nearest(scope.bodies, body, _NEIGHBOURS) if one.tokens and one.name != body.name]
    having = [one for one in others if foreign and foreign <= one.all_stems]
    named = [one for one in others if own and own <= one.name_stems]
    messages = [(one, message) for one in others if one is not donor for message in _messages(one)]
    return Customs(
        foreign_strangers=sum(foreign.isdisjoint(one.name_stems) for one in having),
        own_strangers=sum(own.isdisjoint(one.all_stems) for one in named),
        self_naming=sum(bool(text.stems & one.name_stems) for one, text in messages) / (len(messages) + 1),
        donor_spelled=len(donor.name_stems & slot.stems) / len(donor.name_stems) if donor else -1,
    )


def _messages(body: Body) -> list[Lexeme]:
    strings = (one for one in body.lexemes.values() if one.kind == "string" and " " in one.text)
    return [one for one in strings if is_report(body, body.first(one))]
