"""From a function's case to an alarm, or to the reason for none."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from clonelint.models.names.model import NameModel
from clonelint.models.scorer import Scorer, probability
from clonelint.models.syntax.outline import Function, Module
from clonelint.models.words import Name, spell
from clonelint.rules.names.cases import Case, cases, evidence, screened
from clonelint.rules.names.epicure.failures import UNRELATED_PATTERN_COST, Failure, failure_beside, published_failure
from clonelint.rules.names.evidence import JUDGE_FEATURES, SCREEN_FEATURES


class Verdict(NamedTuple):
    function: Function
    reason: str  # the finding's message, or why there is none
    confidence: float | None = None  # None without a finding


def verdicts(module: Module, model: NameModel, sensitivity: str) -> Iterator[Verdict]:
    screen = Scorer(model.thresholds["screen"], SCREEN_FEATURES)
    judges = {kind: Scorer(stored, JUDGE_FEATURES) for kind, stored in model.thresholds["judges"].items()}
    least = model.thresholds["log_odds"]
    for case in cases(module, model.predictor, model.contrasts):
        if not case.judged:
            yield Verdict(case.member.function, f"not judged: {case.remark}")
        elif sensitivity == "published":
            yield _as_published(case, model)
        else:
            yield _weighed(screened(case, screen, least["screen"]), model, judges, least[sensitivity])


def _as_published(case: Case, model: NameModel) -> Verdict:
    member = case.member
    if failure := published_failure(member.name, member.context, model.predictor):
        return Verdict(member.function, _message(case, failure), round(failure.probability, 3))
    return Verdict(member.function, "it matches every selected pattern")


def _weighed(case: Case, model: NameModel, judges: Mapping[str, Scorer], least: Mapping[str, float]) -> Verdict:
    """Finding a pattern is the costly step, so it comes last."""
    member = case.member
    if not case.rivals:
        return Verdict(member.function, case.remark or "no rival name is a likely mix-up")
    rows = evidence(case, model.predictor)
    judged = [
        (judges[kind](rows[at])[0], least[kind], at) for at, rival in enumerate(case.rivals) for kind in rival.kinds
    ]
    odds, bar, best = max(judged, key=lambda entry: entry[0] - entry[1])
    rival = case.rivals[best]
    too_weak = Verdict(member.function, f"the evidence for `{_spelled(rival.name, case)}` is too weak")
    if odds < bar:
        return too_weak
    if not (failure := failure_beside(rival.name, member.name, member.context, model.predictor)):
        return Verdict(member.function, f"`{_spelled(rival.name, case)}` fits better, but no pattern is likely enough")
    if (final := odds - UNRELATED_PATTERN_COST * (not failure.fits_suggestion)) < bar:
        return too_weak
    pasted = ", whose body it repeats" if case.clues[best].sibling_same_body else ""
    return Verdict(member.function, _message(case, failure, pasted), probability(final))


def _message(case: Case, failure: Failure, remark: str = "") -> str:
    suggestion, pattern = _spelled(failure.suggestion, case), _spelled(failure.pattern, case)
    expected = "expected" if failure.fits_suggestion else "it also misses the expected"
    return f"`{case.member.function.name}` looks like `{suggestion}`{remark} ({expected} `{pattern}`)"


def _spelled(words: Name, case: Case) -> str:
    """A sibling keeps its own spelling."""
    siblings = (rival.sibling.function.name for rival in case.rivals if rival.sibling and rival.name == words)
    return next(siblings, spell(words, case.member.function.name, camel=case.member.context.is_camel_case()))
