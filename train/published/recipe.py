"""The paper's whole experiment: InferCode, then the four networks on its vectors, then their rows of the tables."""

import dataclasses
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path

import numpy as np
import torch
from safetensors.torch import save_file
from sklearn.feature_extraction.text import TfidfVectorizer
from torch import Tensor

from clonelint.models.clones.published import KIND
from clonelint.models.folders import DESCRIPTION, THRESHOLDS, WEIGHTS, write_part
from clonelint.models.words import split_text
from clonelint.train.clones.comparing import Compare
from clonelint.train.clones.metrics import Similarities
from clonelint.train.data.contest import Program
from clonelint.train.progress import progress
from clonelint.train.published import infercode
from clonelint.train.published.autoencoders import Bahdanau, Luong, Vanilla
from clonelint.train.published.detector import Detector, DetectorSettings, Pairs, fit
from clonelint.train.published.pairs import Pair
from clonelint.train.published.siamese import Siamese
from clonelint.train.published.tables import CLCD_I, RESULTS
from clonelint.train.published.trials import Trials
from clonelint.train.runs import Checkpoint, begin, load_preset, publishing

# By their names in the paper. Each one's weights are stored under its class's name in lower case.
NETWORKS: dict[str, Callable[[int, DetectorSettings], Detector]] = {
    CLCD_I: Siamese,
    "Vanilla LSTM": Vanilla,
    "LSTM+BA": Bahdanau,
    "LSTM+LA": Luong,
}


def train(data: Path, out: Path, preset: str = "default") -> None:
    encoding = load_preset(infercode.InferCodeSettings, "infercode", preset)
    settings = load_preset(DetectorSettings, "detectors", preset)
    device = begin(settings.seed)
    networks = {name: make(encoding.width, settings).to(device) for name, make in NETWORKS.items()}
    parts = {name: type(network).__name__.lower() for name, network in networks.items()}
    trials = Trials(data, settings.seed)
    checkpoints = {"infercode": Checkpoint(Path(f"{out.absolute()}.infercode"), encoding, trials.key)} | {
        part: Checkpoint(Path(f"{out.absolute()}.{part}"), settings, [trials.key, dataclasses.asdict(encoding)])
        for part in parts.values()
    }
    with publishing(out) as folder:
        encoder, vectors = _encode(trials, encoding, checkpoints["infercode"], device)
        training, held_out = (_pairs(p, trials.train, vectors) for p in (trials.training_pairs, trials.held_out_pairs))
        curves = {
            name: fit(name, network, training, held_out, settings, checkpoints[parts[name]])
            for name, network in networks.items()
        }
        compares: dict[str, Compare] = {name: partial(_compare, network, vectors) for name, network in networks.items()}
        compares["TF-IDF"] = _tf_idf(trials.train)
        thresholds = {name: trials.threshold(compare) for name, compare in compares.items()}
        rows = {name: trials.row(compare, thresholds[name]) for name, compare in compares.items()}

        stored = torch.nn.ModuleDict({"infercode": encoder.network} | {parts[name]: networks[name] for name in parts})
        save_file({name: tensor.cpu().clone() for name, tensor in stored.state_dict().items()}, folder / WEIGHTS)
        description = {"kind": KIND, "tower_layers": settings.siamese_layers, "words": list(encoder.word_ids)}
        presets = {"infercode": dataclasses.asdict(encoding), "detectors": dataclasses.asdict(settings)}
        write_part(folder, DESCRIPTION, description | presets)
        write_part(folder, THRESHOLDS, {"pair_threshold": thresholds[CLCD_I]})
        run = {"seed": settings.seed, "data": trials.key, "sizes": trials.sizes()}
        write_part(folder, RESULTS, run | {"rows": rows, "curves": curves})
    for checkpoint in checkpoints.values():
        checkpoint.discard()


def _encode(
    trials: Trials, settings: infercode.InferCodeSettings, checkpoint: Checkpoint, device: torch.device
) -> tuple[infercode.Trained, dict[Program, Tensor]]:
    """InferCode learns from the training problems alone, and then embeds every program."""
    trees = [program.tree() for program in progress(trials.train, "Parsing")]
    encoder = infercode.train(trees, settings, checkpoint, device)
    others = [*trials.valid, *trials.test]
    vectors = [*encoder.embed(trees), *encoder.embed(program.tree() for program in progress(others, "Embedding"))]
    return encoder, dict(zip([*trials.train, *others], vectors, strict=True))


def _pairs(pairs: Sequence[Pair], programs: Sequence[Program], vectors: Mapping[Program, Tensor]) -> Pairs:
    python = torch.stack([vectors[programs[pair.python]] for pair in pairs])
    java = torch.stack([vectors[programs[pair.java]] for pair in pairs])
    return Pairs(python, java, torch.tensor([pair.is_clone for pair in pairs], device=python.device))


def _compare(
    network: Detector, vectors: Mapping[Program, Tensor], python: Sequence[Program], java: Sequence[Program]
) -> Similarities:
    return network.similarities(*(torch.stack([vectors[program] for program in side]) for side in (python, java)))


def _tf_idf(training: Sequence[Program]) -> Compare:
    """The baseline: cosine similarity of all the words in the text, weighted by the training programs."""
    vectorizer = TfidfVectorizer(analyzer=lambda program: split_text(program.code), sublinear_tf=True, dtype=np.float32)
    vectorizer.fit(training)
    return lambda python, java: (vectorizer.transform(python) @ vectorizer.transform(java).T).toarray()
