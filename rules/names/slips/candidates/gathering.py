"""All the candidates of one function, each with its features. The rule and its training share this."""

from collections.abc import Iterator
from typing import NamedTuple

from clonelint.models.names.contrasts import Contrasts
from clonelint.models.names.lexicon import Lexicon
from clonelint.rules.names.exemptions import is_test
from clonelint.rules.names.slips.candidates import copies, operators, opposites, word_features
from clonelint.rules.names.slips.candidates.profiles import profile
from clonelint.rules.names.slips.candidates.word_evidence import WordEvidence
from clonelint.rules.names.slips.candidates.words import LONGEST, Search, WrongWord, is_promising
from clonelint.rules.names.slips.reading.bodies import Body, Scope

FEATURES = {
    "word": word_features.FEATURES,
    "opposite": opposites.FEATURES,
    "operator": operators.FEATURES,
    "copy": copies.FEATURES,
}

Slip = WrongWord | opposites.Opposite | operators.WrongOperator | copies.CopiedBody


class Candidate(NamedTuple):
    kind: str
    slip: Slip
    evidence: tuple[float, ...]  # the kind's FEATURES


def judged(scope: Scope) -> Iterator[Body]:
    """The functions that the rule looks at."""
    for siblings in scope.siblings.values():
        yield from (body for body in siblings.bodies if not body.function.broken and not is_test(body.function))


def candidates_of(
    body: Body, scope: Scope, lexicon: Lexicon, contrasts: Contrasts, *, is_thorough: bool = True
) -> list[Candidate]:
    """Unless it is thorough, it leaves out the wrong words that only `audit` could report."""
    siblings = scope.siblings[body.function.owner]
    found: list[Candidate] = []
    if len(body.tokens) <= LONGEST:
        search = Search(body, siblings, scope, lexicon)
        words = search.wrong_words() if is_thorough or search.may_be_promising() else []
        if wanted := [one for one in words if is_thorough or is_promising(one, body)]:
            evidence = WordEvidence(body, siblings, scope, lexicon, contrasts)
            found += [Candidate("word", one, evidence.of(one, len(words))) for one in wanted]
        found += [Candidate("opposite", *one) for one in opposites.opposites(body, siblings, lexicon, contrasts)]
        found += [Candidate("operator", *one) for one in operators.wrong_operators(body, siblings, lexicon, contrasts)]
    if len(siblings.copies(body)) > 1:
        found += [Candidate("copy", *one) for one in copies.copies(body, siblings, scope, lexicon, contrasts)]
    return _with_profile(body, found, scope, lexicon)


def opposites_of(body: Body, scope: Scope, lexicon: Lexicon, contrasts: Contrasts) -> list[Candidate]:
    """Its candidates of that one kind."""
    siblings = scope.siblings[body.function.owner]
    found = opposites.opposites(body, siblings, lexicon, contrasts) if len(body.tokens) <= LONGEST else ()
    return _with_profile(body, [Candidate("opposite", *one) for one in found], scope, lexicon)


def _with_profile(body: Body, found: list[Candidate], scope: Scope, lexicon: Lexicon) -> list[Candidate]:
    own = profile(body, scope.siblings[body.function.owner], scope, lexicon) if found else ()
    return [Candidate(kind, slip, (*own, *evidence)) for kind, slip, evidence in found]
