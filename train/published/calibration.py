"""The one threshold of the published Siamese network."""

from pathlib import Path

from clonelint.models.clones.model import load_clone_model
from clonelint.models.folders import THRESHOLDS, write_part
from clonelint.train.clones.comparing import compared, comparing_with
from clonelint.train.clones.metrics import best_threshold
from clonelint.train.data.contest import read_programs, split_path


def calibrate(folder: Path, data: Path) -> None:
    """The threshold with the highest balanced F1 on the validation problems."""
    judged = compared(read_programs(split_path(data, "valid")), comparing_with(load_clone_model(folder)))
    write_part(folder, THRESHOLDS, {"pair_threshold": best_threshold(*judged)})
