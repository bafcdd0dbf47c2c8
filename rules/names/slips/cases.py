"""All that may be wrong with one function, and the evidence. The rule and the training of its judges share this."""

from collections.abc import Iterator
from typing import NamedTuple

from clonelint.models.names.contrasts import Contrasts
from clonelint.models.names.lexicon import Lexicon
from clonelint.rules.names.exemptions import is_test
from clonelint.rules.names.slips import copies, operators, opposites, words
from clonelint.rules.names.slips.bodies import Body, Scope
from clonelint.rules.names.slips.profiles import profile
from clonelint.rules.names.slips.repairs import LONGEST, Repair, Search
from clonelint.rules.names.slips.weighing import Weighing

# Each kind of slip has a judge of its own.
FEATURES = {
    "word": words.FEATURES,
    "opposite": opposites.FEATURES,
    "operator": operators.FEATURES,
    "copy": copies.FEATURES,
}

Slip = Repair | opposites.Doubt | operators.Flip | copies.Copy


class Count(NamedTuple):
    """One thing that may be wrong."""

    kind: str
    slip: Slip
    evidence: tuple[float, ...]  # the kind's FEATURES


class Case(NamedTuple):
    body: Body
    counts: list[Count]


def judged(scope: Scope) -> Iterator[Body]:
    for family in scope.families.values():
        yield from (body for body in family.bodies if not body.function.broken and not is_test(body.function))


def case_of(body: Body, scope: Scope, lexicon: Lexicon, contrasts: Contrasts) -> Case:
    family = scope.families[body.function.owner]
    found: list[Count] = []
    if len(body.tokens) <= LONGEST:
        if repairs := Search(body, family, scope, lexicon).repairs():
            weighing = Weighing(body, family, scope, lexicon, contrasts)
            found += [Count("word", one, weighing.evidence(one, len(repairs))) for one in repairs]
        found += [Count("opposite", *one) for one in opposites.doubts(body, family, lexicon, contrasts)]
        found += [Count("operator", *one) for one in operators.flips(body, family, scope.is_java, lexicon, contrasts)]
    if len(family.copies(body)) > 1:
        found += [Count("copy", *one) for one in copies.copies(body, family, scope, lexicon, contrasts)]
    return _with_profile(body, found, scope, lexicon)


def opposites_of(body: Body, scope: Scope, lexicon: Lexicon, contrasts: Contrasts) -> Case:
    """That part of its case alone."""
    family = scope.families[body.function.owner]
    doubts = opposites.doubts(body, family, lexicon, contrasts) if len(body.tokens) <= LONGEST else ()
    return _with_profile(body, [Count("opposite", *one) for one in doubts], scope, lexicon)


def _with_profile(body: Body, counts: list[Count], scope: Scope, lexicon: Lexicon) -> Case:
    own = profile(body, scope.families[body.function.owner], scope, lexicon) if counts else ()
    return Case(body, [Count(kind, slip, (*own, *evidence)) for kind, slip, evidence in counts])
