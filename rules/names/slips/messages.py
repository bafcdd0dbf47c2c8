"""Messages: how a string uses the word that may be wrong. "Failed to add" tells what the function does, and "Add a
user first" doesn't."""

import re
from typing import NamedTuple

from clonelint.models.words import split_text
from clonelint.rules.names.slips.candidates.words import WrongWord
from clonelint.rules.names.slips.reading.bodies import Body
from clonelint.rules.names.slips.reading.tokens import stem, stems

_LONGEST = 300  # characters that are read
_FAILURES = stems(split_text("failed failure unable cannot can couldn could error exception problem trying attempt"))
_LINKS = stems(split_text("to t not while in on during when for the a an occurred occured of with"))
_ADVICE = stems(split_text("use call instead see before after first already yet deprecated please"))
_REFUSALS = stems(split_text("supported unsupported implemented unimplemented must should argument null"))


class Phrasing(NamedTuple):
    tells_failure: bool = False  # "Failed to add", "Error while adding" or "add failed"
    gives_advice: bool = False  # it points to another function, or to the state that one leaves
    refuses: bool = False  # it says that something is not supported, or what a value must be
    quotes_donor: bool = False  # it has the sibling's name, spelled as code
    has_donors_verb: bool = False  # the word that may be wrong opens the sibling's name
    donor_told: float = 0  # the share of the sibling's name that it has
    own_told: float = 0  # the share of the words that only this function's name has


def phrasing_of(slip: WrongWord, body: Body) -> Phrasing:
    text, donor, lost = slip.slot.text[:_LONGEST], slip.donor, stems(slip.lost)
    words = [stem(word) for word in slip.slot.words]
    found = Phrasing(_tells_failure(words, lost), not _ADVICE.isdisjoint(words), not _REFUSALS.isdisjoint(words))
    if not donor:
        return found
    name, own = re.escape(donor.function.name.strip("_")), body.name_stems - donor.name_stems
    as_code = rf"\b{name}\b" if len(donor.name) > 1 else rf"\b{name}\(|[`'\".#]{name}[`'\"]"
    return found._replace(
        quotes_donor=re.search(as_code, text) is not None,
        has_donors_verb=stem(donor.name[0]) in lost,
        donor_told=len(donor.name_stems.intersection(words)) / len(donor.name_stems),
        own_told=len(own.intersection(words)) / (len(own) or 1),
    )


def _tells_failure(words: list[str], lost: frozenset[str]) -> bool:
    """Whether the word is the deed that failed, or that deed's object."""
    told = [word for word in words if word not in _LINKS]
    places = (at for at, word in enumerate(told) if word in lost)
    return any(not _FAILURES.isdisjoint(told[max(0, at - 3) : at + 3]) for at in places)
