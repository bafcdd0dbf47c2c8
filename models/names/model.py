"""A name predictor with what calibration learned about it. Each kind's libraries load only when it is asked for."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from clonelint.models.errors import ClonelintError
from clonelint.models.folders import DESCRIPTION, SHIPPED_NAME_MODEL, THRESHOLDS, read_part
from clonelint.models.names.contrasts import Contrasts, read_contrasts
from clonelint.models.names.predictor import Predictor


class NameModel(NamedTuple):
    predictor: Predictor
    contrasts: Contrasts
    thresholds: Mapping[str, Any]  # the "judges", and the least "log_odds" that pass, each under the key "word"


def load_predictor(name_or_dir: str | Path) -> Predictor:
    folder = Path(name_or_dir)
    is_foreign = not folder.is_dir() or ((folder / "config.json").exists() and not (folder / DESCRIPTION).exists())
    kind = "huggingface" if is_foreign else read_part(folder, DESCRIPTION, "kind")["kind"]
    if kind == "copynet":
        from clonelint.models.names.small import SmallPredictor

        return SmallPredictor(folder)
    if kind != "huggingface":
        raise ClonelintError(f"{folder}: a model of the kind {kind!r} predicts no names")
    from clonelint.models.names.huggingface.predictor import HuggingFacePredictor

    return HuggingFacePredictor(name_or_dir)


def load_name_model(name_or_dir: str | Path) -> NameModel:
    """A model that was never calibrated is judged as the shipped one is."""
    predictor = load_predictor(name_or_dir)
    calibrated = Path(name_or_dir) if Path(name_or_dir, THRESHOLDS).exists() else SHIPPED_NAME_MODEL
    numbers = ("judges.word.offset", "log_odds.quiet.word", "log_odds.audit.word")
    return NameModel(predictor, read_contrasts(calibrated), read_part(calibrated, THRESHOLDS, *numbers))
