"""The small name model's folder: writing it for the linter, and reading it back for more training."""

import dataclasses
from pathlib import Path

from safetensors import SafetensorError
from safetensors.torch import load_file

from clonelint.models.errors import ClonelintError
from clonelint.models.folders import DESCRIPTION, WEIGHTS, read_part, write_part
from clonelint.models.names.input import Vocabulary
from clonelint.train.names.copynet import CopyNet, Shape
from clonelint.train.runs import save_weights


def save(network: CopyNet, vocabulary: Vocabulary, folder: Path) -> None:
    save_weights(network, folder)
    description = {"kind": "copynet", "shape": dataclasses.asdict(network.shape)}
    write_part(folder, DESCRIPTION, description | {"words": vocabulary.words, "separators": vocabulary.separators})


def load(folder: Path) -> tuple[CopyNet, Vocabulary]:
    description = read_part(folder, DESCRIPTION, "words", "separators", "shape")
    try:
        network = CopyNet(Shape(**description["shape"]))
        network.load_state_dict(load_file(folder / WEIGHTS))
    except (OSError, SafetensorError, RuntimeError, TypeError) as error:
        raise ClonelintError(f"{folder / WEIGHTS}: can't load the weights: {error}") from error
    return network, Vocabulary(description["words"], description["separators"], network.shape.writable)
