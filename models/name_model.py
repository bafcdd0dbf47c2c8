"""A name predictor with what calibration learned about it."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from clonelint.models.contrasts import Contrasts
from clonelint.models.predictor import Predictor


class NameModel(NamedTuple):
    predictor: Predictor
    contrasts: Contrasts
    thresholds: Mapping[str, Any]  # the "screen", "judges" by kind of rival, and the least "log_odds" that pass
