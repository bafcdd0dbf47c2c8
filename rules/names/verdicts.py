"""From a suspected name's case to an alarm, or to the reason for none."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from clonelint.models.names.model import NameModel
from clonelint.models.scorer import Scorer, probability
from clonelint.models.syntax.outline import Function, Module
from clonelint.models.words import Name, spell
from clonelint.rules.names.cases import Case, cases
from clonelint.rules.names.epicure.failures import Failure, failure_beside, published_failure
from clonelint.rules.names.evidence import JUDGE_FEATURES
from clonelint.rules.names.rivals import Suspicion
from clonelint.rules.names.slips.proposals import Wording


class Verdict(NamedTuple):
    function: Function
    reason: str  # the finding's message, or why there is none
    confidence: float | None = None  # None without a finding
    remark: Wording | None = None  # if the finding is one of a wrong word


def verdicts(
    module: Module, suspicions: Mapping[Function, Sequence[Suspicion]], model: NameModel, sensitivity: str
) -> Iterator[Verdict]:
    for case in cases(module, suspicions, model.predictor, model.contrasts):
        if not case.judged:
            yield Verdict(case.member.function, f"not judged: {case.remark}")
        elif sensitivity == "published":
            yield _as_published(case, model)
        else:
            yield _weighed(case, model, model.thresholds["log_odds"][sensitivity]["word"])


def _as_published(case: Case, model: NameModel) -> Verdict:
    member = case.member
    if failure := published_failure(member.name, member.context, model.predictor):
        return Verdict(member.function, _message(case, failure), round(failure.probability, 3))
    return Verdict(member.function, "it matches every selected pattern")


def _weighed(case: Case, model: NameModel, bar: float) -> Verdict:
    """Finding a pattern is the costly step, so it comes last."""
    member = case.member
    if not case.rivals:
        return Verdict(member.function, case.remark or "no fact speaks against its name")
    odds = Scorer(model.thresholds["judges"]["word"], JUDGE_FEATURES)(case.evidence)
    rival = case.rivals[odds.argmax()]
    if odds.max() < bar:
        return Verdict(member.function, f"the evidence for `{_spelled(rival.name, case)}` is too weak")
    if rival.remark:
        return Verdict(member.function, rival.remark.claim, probability(odds.max()), rival.remark)
    if not (failure := failure_beside(rival.name, member.name, member.context, model.predictor)):
        return Verdict(member.function, f"`{_spelled(rival.name, case)}` fits better, but no pattern is likely enough")
    return Verdict(member.function, _message(case, failure, f", since {rival.reason}"), probability(odds.max()))


def _message(case: Case, failure: Failure, remark: str = "") -> str:
    suggestion, pattern = _spelled(failure.suggestion, case), _spelled(failure.pattern, case)
    return f"`{case.member.function.name}` looks like `{suggestion}`{remark} (expected `{pattern}`)"


def _spelled(words: Name, case: Case) -> str:
    """A sibling keeps its own spelling."""
    siblings = (rival.sibling.function.name for rival in case.rivals if rival.sibling and rival.name == words)
    return next(siblings, spell(words, case.member.function.name, camel=case.member.context.is_camel_case()))
