"""Each suspected name's case: its rivals, and the evidence for them. The rule and its calibration share these steps."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from clonelint.models.names.contrasts import Contrasts
from clonelint.models.names.predictor import Predictor
from clonelint.models.syntax.outline import Function, Module
from clonelint.rules.names.evidence import clues, excuse, scores, swaps, views_of
from clonelint.rules.names.exemptions import exemption
from clonelint.rules.names.rivals import Member, Rival, Suspicion, families_of


class Case(NamedTuple):
    member: Member
    rivals: list[Rival]
    evidence: list[tuple[float, ...]]  # for each rival, the judge's features
    remark: str = ""  # why it has no rivals, or one fewer
    judged: bool = True


def cases(
    module: Module, suspicions: Mapping[Function, Sequence[Suspicion]], predictor: Predictor, contrasts: Contrasts
) -> Iterator[Case]:
    """Of the functions that `suspicions` has."""
    if not suspicions:
        return
    bases = {declared.name: declared.bases for declared in module.classes}
    for owner, family in families_of(module, {function.owner for function in suspicions}).items():
        for member in (member for member in family.members if member.function in suspicions):
            if reason := exemption(member.function, module.language, bases.get(owner, ())):
                yield Case(member, [], [], reason, judged=False)
                continue
            found = [family.rival(member, suspicion) for suspicion in suspicions[member.function]]
            excuses = {rival: excuse(member, rival) for rival in found}
            rivals = [rival for rival, excused in excuses.items() if not excused]
            views = views_of(member.context) if rivals else (member.context,)
            distinct = list(dict.fromkeys(views))
            if not (reading := predictor.read(distinct, [member.name, *(rival.name for rival in rivals)])):
                yield Case(member, [], [], "the model can't spell its name", judged=False)
                continue
            rows: list[tuple[float, ...]] = []
            if rivals:
                seen = clues(member, family, reading, rivals, contrasts, bool(bases.get(owner)))
                weighed = scores([reading.scores[distinct.index(view)] for view in views])
                rows = [(*one, *scored, *swaps(one, scored)) for one, scored in zip(seen, weighed, strict=True)]
            yield Case(member, rivals, rows, next(filter(None, excuses.values()), ""))
