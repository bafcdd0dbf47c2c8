"""Building the small name model from the corpus, and adapting one to a repository."""

import shutil
from collections.abc import Iterator
from pathlib import Path

from clonelint.languages import language_of
from clonelint.languages.outlining import outline
from clonelint.languages.syntax import parse
from clonelint.models.errors import ClonelintError
from clonelint.models.folders import THRESHOLDS
from clonelint.models.names.contrasts import CONTRASTS
from clonelint.session import Session
from clonelint.silencing import FACTS
from clonelint.train.data.corpus import Example, examples_in, read_examples, read_projects
from clonelint.train.names import calibration as name_calibration
from clonelint.train.names import folder as name_export
from clonelint.train.names.batches import EncodedCorpus, build_vocabulary
from clonelint.train.names.copynet import CopyNet, Shape
from clonelint.train.names.fitting import NameSettings, fit
from clonelint.train.progress import console
from clonelint.train.runs import Checkpoint, begin, load_preset, publishing


def train(data: Path, out: Path, preset: str = "default") -> None:
    settings = load_preset(NameSettings, "names", preset)
    next(read_projects(data, "valid"))  # calibration needs them, and an hour from now is too late to say so
    vocabulary = build_vocabulary(read_examples(data, "train"), settings.words, settings.writable, settings.separators)
    corpus = _not_empty(EncodedCorpus(read_examples(data, "train"), vocabulary), data / "names" / "train")
    device = begin(settings.seed)
    sizes = len(vocabulary.words), vocabulary.writable, len(vocabulary.separators)
    network = CopyNet(
        Shape(*sizes, settings.width, settings.layers, settings.decoder_width, settings.hops, settings.heads)
    )
    checkpoint = Checkpoint(out, settings, corpus.digest())
    with publishing(out) as folder:
        fit(network.to(device), corpus, settings, checkpoint)
        name_export.save(network, vocabulary, folder)
        name_calibration.calibrate(folder, data)
    checkpoint.discard()


def fine_tune(base: Path, repository: Path, out: Path, preset: str, data: Path | None) -> None:
    """The vocabulary stays. So does the calibration, unless there is `data` to calibrate on."""
    settings = load_preset(NameSettings, "names", preset).for_fine_tuning()
    device = begin(settings.seed)
    network, vocabulary = name_export.load(base)
    corpus = _not_empty(EncodedCorpus(_examples_of(repository), vocabulary), repository)
    checkpoint = Checkpoint(out, settings, [corpus.digest(), str(base.resolve())])
    with publishing(out) as folder:
        fit(network.to(device), corpus, settings, checkpoint)
        name_export.save(network, vocabulary, folder)
        if data:
            name_calibration.calibrate(folder, data)
        elif (base / THRESHOLDS).exists():
            for part in (THRESHOLDS, CONTRASTS):
                shutil.copyfile(base / part, folder / part)
    checkpoint.discard()


def _examples_of(repository: Path) -> Iterator[Example]:
    """Of the files that a scan would check."""
    session = Session([repository], cache=False, jobs=1)
    for path in session.store.results(FACTS, sorted(session.named)):
        yield from examples_in(path, outline(parse(session.text(path), language_of(path))))


def _not_empty(corpus: EncodedCorpus, source: Path) -> EncodedCorpus:
    if not len(corpus):
        raise ClonelintError(f"{source}: no function to learn from")
    console.print(f"Training on {len(corpus)} functions")
    return corpus
