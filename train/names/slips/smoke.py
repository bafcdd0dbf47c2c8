"""Training the slip model on the few files of a smoke run, which has no clones."""

from pathlib import Path

from clonelint.train.data.corpus import read_projects
from clonelint.train.names.slips import training
from clonelint.train.names.slips.material import Material, file_of, fix_of
from clonelint.train.names.slips.snapshots import Snapshot
from clonelint.train.runs import load_preset

_RIGHT, _WRONG = "return self.height\n", "return self.width\n"


def train(data: Path, out: Path, preset: str) -> None:
    material = []
    for path, _, text in (file for files in read_projects(data, "train") for file in files):
        line, slipped = text.partition(_RIGHT)[0].count("\n") + 1, text.replace(_RIGHT, _WRONG, 1)
        fixes = [fix_of(Snapshot({path: slipped}), path, text, line, line)] if slipped != text else []
        material.append(Material(path, [file_of(Snapshot({path: text}), path)], fixes))
    training.train(material, out, load_preset(training.SlipSettings, "slips", preset))
