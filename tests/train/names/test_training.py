import dataclasses
from pathlib import Path

import pytest
import torch

from clonelint.languages.outlining import outline
from clonelint.languages.syntax import parse
from clonelint.models.folders import SHIPPED_NAME_MODEL
from clonelint.models.names.context import contexts_of
from clonelint.models.names.model import load_predictor
from clonelint.train.data import smoke
from clonelint.train.data.corpus import examples_in, read_examples
from clonelint.train.data.records import write_records
from clonelint.train.names import fitting as name_fitting
from clonelint.train.names.batches import EncodedCorpus, build_vocabulary
from clonelint.train.names.contrasts import learn_contrasts
from clonelint.train.names.copynet import CopyNet, Shape
from clonelint.train.runs import Checkpoint, begin, load_preset

NOUNS = ["name", "size", "color", "owner", "title", "price", "weight", "label", "depth", "speed"]


def getters(nouns, verb):
    return "class Thing:\n" + "".join(f"    def {verb}_{noun}(self):\n        return self._{noun}\n" for noun in nouns)


def examples(path, code):
    return examples_in(path, outline(parse(code, "python")))


def test_fine_tuning_learns_a_house_style_and_keeps_the_calibration(workspace):
    workspace.write({"repo/thing.py": getters(NOUNS, "peek"), "long.yaml": "names: {fine_tuning_epochs: 90.0}"})
    run = workspace.run("train", "names", "--from=repo", "--out=tuned", "--preset=long.yaml")
    assert run.code == 0, run.err
    (context,) = contexts_of(outline(parse(getters(["volume"], "peek"), "python")))
    before, after = (
        load_predictor(model).scores([context], [("peek", "volume")])[0][0] for model in (SHIPPED_NAME_MODEL, "tuned")
    )
    assert after > before + 3
    assert Path("tuned/thresholds.json").read_bytes() == (SHIPPED_NAME_MODEL / "thresholds.json").read_bytes()
    assert workspace.run("scan", "repo", "--name-model=tuned").code == 0


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["names", "--from=empty"], "empty: no function to learn from"),
        (["names", "--data=empty"], "no data here"),
        (["clones", "--data=empty"], "no data here"),
        (["names", "--data=empty", "--preset=bad.yaml"], "unknown key names.epoch"),
        (["names"], "--data"),
    ],
)
def test_bad_input_is_named_and_leaves_the_old_model(workspace, arguments, said):
    workspace.write({"empty/notes.txt": "", "model/model.json": "good", "bad.yaml": "names: {epoch: 1}"})
    run = workspace.run("train", *arguments, "--out=model")
    assert (run.code, said in run.err, workspace.read("model/model.json")) == (2, True, "good"), run.err


def test_a_resumed_run_ends_as_an_unbroken_one(tmp_path, monkeypatch):
    smoke.write_data(tmp_path)
    vocabulary = build_vocabulary(read_examples(tmp_path, "train"), 200, 100, 30)
    corpus = EncodedCorpus(read_examples(tmp_path, "train"), vocabulary)
    settings = load_preset(name_fitting.NameSettings, "names", "smoke")
    settings = dataclasses.replace(settings, batch=2, epochs=110 * 2 / len(corpus))
    checkpoint = Checkpoint(tmp_path / "model", settings, corpus.digest())

    def trained():
        begin(0)
        network = CopyNet(
            Shape(len(vocabulary.words), vocabulary.writable, len(vocabulary.separators), 20, 1, 20, 1, 1)
        )
        name_fitting.fit(network, corpus, settings, checkpoint)
        return network.state_dict()

    unbroken, steps = trained(), []  # it leaves its checkpoint of step 100
    monkeypatch.setattr(name_fitting, "progress", lambda items, _: steps.extend(items) or items)
    torch.testing.assert_close(trained(), unbroken)
    assert steps[0] == 100


def test_copies_of_held_out_functions_are_not_trained_on(tmp_path):
    long = "def {}(rows):\n    return " + " + ".join(f"rows[{index}].weight" for index in range(12)) + "\n"
    parts = {"test": long.format("total") + getters(["name"], "get"), "valid": getters(["size"], "get")}
    parts["train"] = long.format("renamed") + getters(["name", "size", "color", "color"], "get")
    for split, code in parts.items():
        write_records(tmp_path / "names" / split / "a.jsonl.gz", (e.record() for e in examples("a/a.py", code)))
    assert [example.spelling for example in read_examples(tmp_path, "train")] == ["get_color"]


def test_contrasts_are_words_that_tell_siblings_apart_in_several_projects():
    projects = [getters(["host", "port"], "get"), getters(["host", "port", "path"], "get"), getters(["host"], "fetch")]
    found = learn_contrasts([e for n, code in enumerate(projects) for e in examples(f"{n}/a.py", code)], 2)
    assert list(found.pairs) == ["host port"]
