"""The folder that judges misnomers: the usage of words, the verb model, and a judge for each kind of doubt."""

from collections.abc import Callable, Mapping
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from clonelint.models.folders import DESCRIPTION, SHIPPED_NAME_MODEL, THRESHOLDS, read_part
from clonelint.models.layers import Layers
from clonelint.models.names.contrasts import Contrasts, read_contrasts
from clonelint.models.names.usage import Usages
from clonelint.models.names.verbs import WEIGHT_NAMES, VerbModel

USAGE = "usage.json"

_LEAST_LIKENESS, _LEAST_AFFINITY = 0.3, 4.0  # either makes two verbs synonyms


class Lexicon:
    """All that is known about words. Most files need only `usages`, so the rest loads when it is asked for."""

    def __init__(self, usages: Usages, verbs: Callable[[], VerbModel]) -> None:
        self.usages, self._verbs = usages, verbs

    @cached_property
    def verbs(self) -> VerbModel:
        return self._verbs()

    @cached_property
    def contrasts(self) -> Contrasts:
        return read_contrasts(SHIPPED_NAME_MODEL)

    @cached_property
    def are_verbs(self) -> NDArray[np.bool_]:
        """(verbs,): the model also knows first words such as `size` and `default`."""
        return np.array([self.usages[word].is_verb for word in self.verbs.verbs])

    @cached_property
    def synonyms(self) -> NDArray[np.bool_]:
        """(verbs, verbs). Opposites are used alike too, but they are what tells two siblings apart."""
        numbers = self.verbs.numbers
        synonyms = (self.verbs.likeness >= _LEAST_LIKENESS) | (self.verbs.affinity >= _LEAST_AFFINITY)
        for verb, number in numbers.items():
            for other in self.contrasts.partners.get(verb, ()):
                if other in numbers and self.contrasts.strong_ways(verb, other) == 2:
                    synonyms[number, numbers[other]] = False
        return synonyms

    def are_synonyms(self, one: str, other: str) -> bool:
        numbers = self.verbs.numbers
        return one == other or (one in numbers and other in numbers and self.synonyms[numbers[one], numbers[other]])


class MisnomerModel:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.thresholds = read_part(folder, THRESHOLDS, "log_odds", "confidence.offset")
        self.lexicon = Lexicon(Usages(read_part(folder, USAGE, "words")["words"]), self._verb_model)

    @property
    def judges(self) -> Mapping[str, Mapping[str, Any]]:
        """By kind of doubt, a stored Forest."""
        judges: Mapping[str, Mapping[str, Any]] = self._description["judges"]
        return judges

    @cached_property
    def _description(self) -> dict[str, Any]:
        return read_part(self._folder, DESCRIPTION, "terms", "verbs", "judges")

    def _verb_model(self) -> VerbModel:
        layers, description = Layers(self._folder), self._description
        return VerbModel(description["terms"], description["verbs"], {name: layers[name] for name in WEIGHT_NAMES})
