"""Each function's case: its rival names, and the evidence for them. The rule and its calibration share these steps."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from clonelint.models.names.contrasts import Contrasts
from clonelint.models.names.predictor import Predictor
from clonelint.models.scorer import Scorer
from clonelint.models.syntax.outline import Function, Module
from clonelint.rules.names.evidence import Clues, clues, excuse, scores, swaps
from clonelint.rules.names.exemptions import exemption
from clonelint.rules.names.rivals import Member, Rival, families_of

_MOST_RIVALS = 3  # that are weighed in full


class Case(NamedTuple):
    member: Member
    rivals: list[Rival]
    clues: list[Clues]
    remark: str = ""  # why it has no rivals, or one fewer
    judged: bool = True


def cases(
    module: Module, predictor: Predictor, contrasts: Contrasts, wanted: Callable[[Function], bool] = lambda _: True
) -> Iterator[Case]:
    """The model reads one file's functions together, so that no verdict depends on another file."""
    families, bases = families_of(module), {declared.name: declared.bases for declared in module.classes}
    members = []
    for member in (member for family in families.values() for member in family.members if wanted(member.function)):
        if reason := exemption(member.function, module.language, bases.get(member.function.owner, ())):
            yield Case(member, [], [], reason, judged=False)
        else:
            members.append(member)
    readings = predictor.read([member.context for member in members], [member.name for member in members])
    for member, reading in zip(members, readings, strict=True):
        if not reading:
            yield Case(member, [], [], "the model can't spell its name", judged=False)
            continue
        owner = member.function.owner
        excuses = {rival: excuse(member, rival) for rival in families[owner].rivals(member, reading, contrasts)}
        rivals = [rival for rival, excused in excuses.items() if not excused]
        found = clues(member, families[owner], reading, rivals, contrasts, bool(bases.get(owner))) if rivals else []
        yield Case(member, rivals, found, next(filter(None, excuses.values()), ""))


def screened(case: Case, screen: Scorer, least: float) -> Case:
    """With only the rivals that deserve the cost of `evidence`."""
    if not case.rivals:
        return case
    odds = screen(case.clues)
    kept = [at for at in np.argsort(-odds, kind="stable")[:_MOST_RIVALS] if odds[at] >= least]
    return case._replace(rivals=[case.rivals[at] for at in kept], clues=[case.clues[at] for at in kept])


def evidence(case: Case, predictor: Predictor) -> list[tuple[float, ...]]:
    """For each rival, the judge's features."""
    weighed = scores(case.member, case.rivals, predictor)
    return [(*found, *scored, *swaps(found, scored)) for found, scored in zip(case.clues, weighed, strict=True)]
