"""From a file to its misnomers."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from clonelint.models.names.context import Context, context_maker
from clonelint.models.names.forest import Forest
from clonelint.models.names.misnomers import MisnomerModel
from clonelint.models.names.predictor import Predictor
from clonelint.models.scorer import probability
from clonelint.models.syntax.outline import Function, Module
from clonelint.models.words import spell
from clonelint.rules.names.misnomers.cases import (
    FEATURES,
    GROUNDS,
    Standing,
    doubts_about,
    grounds,
    is_plain,
    naming_of,
    standing,
)
from clonelint.rules.names.misnomers.doubts import Doubt
from clonelint.rules.names.misnomers.facts import fact_for
from clonelint.rules.names.misnomers.habits import Naming
from clonelint.rules.names.misnomers.subjects import Subject, subjects_of
from clonelint.rules.names.misnomers.suggestions import suggestion_for


class Misnomer(NamedTuple):
    function: Function
    message: str
    confidence: float
    naming: Naming  # which may yet turn out to be a habit of the project


class _Charge(NamedTuple):
    """They sort with the best last. A broken contract makes the clearer finding."""

    is_plain: bool
    confidence: float
    doubt: Doubt


class MisnomerJudge:
    def __init__(self, model: MisnomerModel) -> None:
        self._model, self._lexicon = model, model.lexicon
        self._weights = np.array([model.thresholds["confidence"][ground] for ground in (*GROUNDS, "offset")])
        self._forests: dict[str, Forest] = {}

    def __call__(
        self, modules: Sequence[Module], predictor: Callable[[], Predictor], sensitivity: str
    ) -> list[list[Misnomer]]:
        """For each module. The name model is asked only about a name that is to be reported."""
        subjects = [list(subjects_of(module)) for module in modules]
        charges = self._charges([subject for listed in subjects for subject in listed], sensitivity)
        found: list[list[Misnomer]] = [[] for _ in modules]
        for module, listed, misnomers in zip(modules, subjects, found, strict=True):
            if charged := [subject for subject in listed if subject in charges]:
                context_of = context_maker(module)
                misnomers += [
                    self._worded(one, max(charges[one]), context_of(one.function), predictor()) for one in charged
                ]
        return found

    def _charges(self, subjects: Sequence[Subject], sensitivity: str) -> dict[Subject, list[_Charge]]:
        by_kind, charges = defaultdict(list), defaultdict(list)
        for subject, doubt in doubts_about(subjects, self._lexicon, only_plain=sensitivity == "quiet"):
            by_kind[doubt.kind].append((subject, doubt))
        for kind, doubts in by_kind.items():
            bar = self._model.thresholds["log_odds"][sensitivity].get(kind, np.inf)
            for (subject, doubt), odds in zip(doubts, self._odds(kind, [one for _, one in doubts]), strict=True):
                if odds > bar or standing(subject, doubt, sensitivity) is Standing.CERTAIN:
                    confidence = probability(float(self._weights @ [*grounds(doubt, odds), 1]))
                    charges[subject].append(_Charge(is_plain(doubt), confidence, doubt))
        return charges

    def _odds(self, kind: str, doubts: Sequence[Doubt]) -> NDArray[np.float64]:
        """Zeros for a kind that has no judge."""
        if kind not in FEATURES:
            return np.zeros(len(doubts))
        if kind not in self._forests:
            self._forests[kind] = Forest(self._model.judges[kind], FEATURES[kind])
        return self._forests[kind]([doubt.evidence for doubt in doubts])

    def _worded(self, subject: Subject, charge: _Charge, context: Context, predictor: Predictor) -> Misnomer:
        function, doubt = subject.function, charge.doubt
        better = suggestion_for(subject, doubt, context, predictor, self._lexicon)
        name, pattern = (spell(words, function.name, camel=context.is_camel_case()) for words in better)
        message = (
            f"`{function.name}` {fact_for(subject, doubt, better.name[0])}; expected `{pattern}`, such as `{name}`"
        )
        return Misnomer(function, message, charge.confidence, naming_of(subject, doubt, self._lexicon))
