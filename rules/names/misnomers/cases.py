"""Every doubt about a name, with its evidence. The rule and the training of its judges share this."""

from collections.abc import Iterator, Sequence
from enum import Enum, auto

from clonelint.models.names.misnomers import Lexicon
from clonelint.models.names.usage import Result
from clonelint.rules.names.misnomers import numbers, objects, verbs
from clonelint.rules.names.misnomers.aggregates import aggregate_doubt
from clonelint.rules.names.misnomers.containers import container_doubt
from clonelint.rules.names.misnomers.contracts import breach_of
from clonelint.rules.names.misnomers.doubts import Doubt
from clonelint.rules.names.misnomers.habits import Naming
from clonelint.rules.names.misnomers.hints import HINTS, hint_of
from clonelint.rules.names.misnomers.placeholders import placeholder_doubt
from clonelint.rules.names.misnomers.polarity import direction_doubt, polarity_doubt
from clonelint.rules.names.misnomers.subjects import Subject
from clonelint.rules.names.misnomers.traits import tokens_of

FEATURES = {"verb": verbs.FEATURES, "number": numbers.FEATURES, "object": objects.FEATURES}  # each has its own judge
KINDS = (*FEATURES, "container", "polarity", "direction", "aggregate", "placeholder")
GROUNDS = ("odds", "breach", "plain", *KINDS)

_AT_ONCE = 256
# A long function has more ways to be an exception to these contracts, so a judge weighs it.
_OFTEN_BROKEN, _SHORT = ("truth", "value", "effect", "number", "container"), 5  # lines


class Standing(Enum):
    """What becomes of a doubt."""

    UNHEARD = auto()
    JUDGED = auto()  # it is reported if its judge's odds pass the bar
    CERTAIN = auto()


def doubts_about(
    subjects: Sequence[Subject], lexicon: Lexicon, only_plain: bool = False
) -> Iterator[tuple[Subject, Doubt]]:
    """With `only_plain`, those that rest on a broken contract. That spares nearly every function the verb model."""
    breaches = {subject: breach_of(subject, lexicon) for subject in subjects}
    if not only_plain:
        breaches = {subject: breach or hint_of(subject, lexicon) for subject, breach in breaches.items()}
    asked = [subject for subject in subjects if breaches[subject] or not only_plain]
    for first in range(0, len(asked), _AT_ONCE):
        batch = asked[first : first + _AT_ONCE]
        for subject, predicted in zip(batch, lexicon.verbs([tokens_of(one) for one in batch]), strict=True):
            if doubt := verbs.verb_doubt(subject, predicted, breaches[subject], lexicon):
                yield subject, doubt
    for subject in subjects:
        if (doubt := numbers.number_doubt(subject, lexicon, only_plain)) and (doubt.breach or not only_plain):
            yield subject, doubt
        doubt = container_doubt(subject) or polarity_doubt(subject) or direction_doubt(subject)
        if doubt := doubt or aggregate_doubt(subject) or placeholder_doubt(subject):
            yield subject, doubt
        if not only_plain:
            yield from ((subject, doubt) for doubt in objects.object_doubts(subject, lexicon))


def is_plain(doubt: Doubt) -> bool:
    return bool(doubt.breach) and doubt.breach not in HINTS


def standing(subject: Subject, doubt: Doubt, sensitivity: str) -> Standing:
    if sensitivity == "audit":
        return Standing.CERTAIN if doubt.breach else Standing.JUDGED
    if not is_plain(doubt):
        return Standing.UNHEARD
    return Standing.JUDGED if subject.lines > _SHORT and doubt.breach in _OFTEN_BROKEN else Standing.CERTAIN


def grounds(doubt: Doubt, odds: float) -> list[float]:
    """The GROUNDS of a finding's confidence."""
    return [odds, bool(doubt.breach), is_plain(doubt), *(doubt.kind == kind for kind in KINDS)]


def naming_of(subject: Subject, doubt: Doubt, lexicon: Lexicon) -> Naming:
    word = subject.name[doubt.place]
    if doubt.kind == "verb":
        breaks_its_result = doubt.breach in ("truth", "value", "count", "effect")
        is_about_result = breaks_its_result or verbs.is_unusual(subject.result, word, lexicon)
    else:
        is_about_result = doubt.kind == "number" and not doubt.witness and subject.result is not Result.UNKNOWN
    return Naming(subject.function.name, subject.result, word if is_about_result else "")
