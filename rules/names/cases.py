"""Each suspected name's case: its rivals, and the evidence for them. The rule and its calibration share these steps."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from clonelint.models.names.contrasts import Contrasts
from clonelint.models.names.predictor import Predictor
from clonelint.models.syntax.outline import Function, Module
from clonelint.rules.names.evidence import Clues, clues, excuse, scores, swaps
from clonelint.rules.names.exemptions import exemption
from clonelint.rules.names.rivals import Member, Rival, Suspicion, families_of


class Case(NamedTuple):
    member: Member
    rivals: list[Rival]
    clues: list[Clues]
    remark: str = ""  # why it has no rivals, or one fewer
    judged: bool = True


def cases(
    module: Module, suspicions: Mapping[Function, Sequence[Suspicion]], predictor: Predictor, contrasts: Contrasts
) -> Iterator[Case]:
    """Of the functions that `suspicions` has. Those of one file are read together, so no verdict depends on another."""
    if not suspicions:
        return
    families, bases = families_of(module), {declared.name: declared.bases for declared in module.classes}
    members = []
    for member in (member for family in families.values() for member in family.members):
        if member.function not in suspicions:
            continue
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
        found = [families[owner].rival(member, suspicion) for suspicion in suspicions[member.function]]
        excuses = {rival: excuse(member, rival) for rival in found}
        rivals = [rival for rival, excused in excuses.items() if not excused]
        seen = clues(member, families[owner], reading, rivals, contrasts, bool(bases.get(owner))) if rivals else []
        yield Case(member, rivals, seen, next(filter(None, excuses.values()), ""))


def evidence(case: Case, predictor: Predictor) -> list[tuple[float, ...]]:
    """For each rival, the judge's features."""
    weighed = scores(case.member, case.rivals, predictor)
    return [(*found, *scored, *swaps(found, scored)) for found, scored in zip(case.clues, weighed, strict=True)]
