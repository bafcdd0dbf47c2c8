import json
import shutil

import numpy as np
import pytest
import torch
from safetensors.torch import load_file

from clonelint.models.clones.published import PublishedEncoder, nodes_of
from clonelint.models.errors import ClonelintError
from clonelint.models.syntax.tree import KIND_IDS, KINDS, Tree
from clonelint.train.data import smoke
from clonelint.train.data.contest import Program, read_programs, split_path
from clonelint.train.published import recipe
from clonelint.train.published.detector import DetectorSettings, Pairs
from clonelint.train.published.infercode import InferCode, Trained, forest_of, subtrees_of
from clonelint.train.published.pairs import clone_pairs, split_pairs
from clonelint.train.published.siamese import Siamese
from clonelint.train.runs import Checkpoint, load_preset

SETTINGS = load_preset(DetectorSettings, "detectors", "smoke")


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    folder = tmp_path_factory.mktemp("data")
    smoke.write_data(folder)
    return folder


@pytest.fixture(scope="module")
def run(data, tmp_path_factory):
    folder = tmp_path_factory.mktemp("runs") / "published"
    recipe.train(data, folder, "smoke")
    return folder


def results(folder):
    return json.loads((folder / "results.json").read_text())


def tree(parents, tokens=None):
    return Tree("python", list(range(len(parents))), tokens or [""] * len(parents), parents, [], [])


@torch.no_grad()
def test_infercode_computes_equations_1_to_3():
    network = InferCode(width=4, words=2, subtrees=1)
    nodes = nodes_of(tree([-1, 0, 1, 0, 0], ["", "", "maxWidth", "unheard", ""]), {"max": 0, "width": 1}, len(KINDS))
    x = network.kinds.weight[:5].clone()
    x[2] += network.words.weight.sum(0)
    top, left, right = network.convolution.weight.split(4, 1)
    windows = [top @ node + network.convolution.bias for node in x]
    windows[0] += left @ x[1] + (left + right) / 2 @ x[3] + right @ x[4]
    windows[1] += (left + right) / 2 @ x[2]
    states = torch.stack(windows).tanh()
    other = nodes_of(tree([-1, 0]), {}, len(KINDS))
    vectors = network(forest_of([other, nodes], torch.device("cpu")))
    assert torch.allclose(vectors[1], (states @ network.attention).softmax(0) @ states, atol=1e-5)


def test_labels_are_shapes_of_4_to_16_nodes_whatever_their_tokens():
    def labels(code):
        return subtrees_of(Program("", "python", "", code).tree())

    assert labels("x = a + b") == labels("y = c + d") != labels("x = a - b")
    assert sorted(len(kinds) for kinds, _ in subtrees_of(tree(list(range(-1, 30))))) == list(range(4, 17))


def test_a_kind_that_is_newer_than_the_model_reads_as_other():
    newest = Tree("java", [0, len(KINDS)], ["", ""], [-1, 0], [], [])
    assert nodes_of(newest, {}, len(KINDS)).kinds.tolist() == [0, KIND_IDS["other"]]


def test_algorithm_1_joins_on_problem_and_index():
    sides = ["a python", "a java", "a python", "b java", "a java", "a java", "b python", "c python"]
    programs = [Program(*side.split(), "", "") for side in sides]
    assert [pair[:2] for pair in clone_pairs(programs).values()] == [(0, 1), (2, 4), (6, 3)]


def test_pairs_are_split_70_to_30_with_as_many_non_clones_as_clones():
    languages = ("python", "java")
    programs = [Program(str(n % 50), language, str(n), "") for n in range(200) for language in languages]
    training, held_out = split_pairs(programs, seed=0)
    for part, clones in ((training, 140), (held_out, 60)):
        assert (len(part), sum(pair.is_clone for pair in part)) == (2 * clones, clones)
        for python, java, is_clone in part:
            assert (programs[python].language, programs[java].language) == languages
            assert (programs[python].problem == programs[java].problem) == is_clone
    assert {at for pair in training for at in pair[:2]}.isdisjoint(at for pair in held_out for at in pair[:2])


@pytest.mark.parametrize(("is_clone", "distance", "loss"), [(True, 3, 4.5), (False, 0.2, 0.32), (False, 3, 0)])
def test_the_contrastive_loss_pulls_clones_together_and_pushes_others_to_the_margin(is_clone, distance, loss):
    network = Siamese(2, SETTINGS)
    network.layers = torch.nn.ModuleList()
    pairs = Pairs(torch.zeros(1, 2), torch.tensor([[0.6, 0.8]]) * distance, torch.tensor([is_clone]))
    assert network.loss(pairs).item() == pytest.approx(loss, abs=1e-4)


def test_all_four_networks_learn_and_stop_early_or_at_epoch_25(run):
    curves = results(run)["curves"]
    assert list(curves) == ["CLCD-I", "Vanilla LSTM", "LSTM+BA", "LSTM+LA"]
    for history in curves.values():
        assert history["training_loss"][-1] < history["training_loss"][0]
        best = np.argmin(history["validation_loss"]) + 1
        assert len(history["validation_loss"]) == min(25, best + SETTINGS.patience)


@torch.no_grad()
def test_the_exported_encoder_agrees_with_torch(run, data):
    weights, words = load_file(run / "weights.safetensors"), json.loads((run / "model.json").read_text())["words"]
    subtrees, width = weights["infercode.subtrees.weight"].shape
    networks = torch.nn.ModuleDict(
        {"infercode": InferCode(width, len(words), subtrees), "siamese": Siamese(width, SETTINGS)}
    ).eval()
    assert not networks.load_state_dict(weights, strict=False).missing_keys
    programs = [*read_programs(split_path(data, "test")), Program("", "python", "", "")]
    trees = [program.tree() for program in programs]
    expected = networks.siamese(Trained(networks.infercode, {word: n for n, word in enumerate(words)}).embed(trees))
    encoder = PublishedEncoder(run)
    np.testing.assert_allclose([encoder.vector(tree) for tree in trees], expected, atol=1e-4)


@pytest.mark.parametrize("saves", [3, 12])  # in InferCode's training, and in the Siamese network's
def test_a_run_that_was_stopped_resumes_to_the_same_model(run, data, tmp_path, monkeypatch, capsys, saves):
    save, steps = Checkpoint.save, []

    def save_and_stop(self, step, *state):
        save(self, step, *state)
        steps.append(step)
        if len(steps) == saves:
            raise KeyboardInterrupt

    monkeypatch.setattr(Checkpoint, "save", save_and_stop)
    with pytest.raises(KeyboardInterrupt):
        recipe.train(data, tmp_path / "model", "smoke")
    assert not (tmp_path / "model").exists()
    recipe.train(data, tmp_path / "model", "smoke")
    assert f"Resuming after step {steps[saves - 1]} " in capsys.readouterr().err
    assert (tmp_path / "model" / "weights.safetensors").read_bytes() == (run / "weights.safetensors").read_bytes()
    assert [path.name for path in tmp_path.iterdir()] == ["model"]


def test_evaluating_the_exported_model_gives_its_row_of_the_table(workspace, run, data):
    done = workspace.run(
        "train", "evaluate", "clones", "--data", split_path(data, "test"), "--clone-model", run, "--json"
    )
    row = results(run)["rows"]["CLCD-I"]["unseen"]
    assert {figure: json.loads(done.out)[figure] for figure in row} == pytest.approx(row)


def test_calibration_finds_the_threshold_that_training_stored(workspace, run, data):
    stored = json.loads((run / "thresholds.json").read_text())
    shutil.copytree(run, "copy", ignore=shutil.ignore_patterns("thresholds.json"))
    assert workspace.run("train", "calibrate", "copy", "--data", data).code == 0
    assert json.loads(workspace.read("copy/thresholds.json")) == pytest.approx(stored, abs=1e-4)


def test_the_tables_set_our_figures_beside_the_papers(workspace, run, data):
    done = workspace.run("train", "evaluate", "published", run, "--data", data, "--plots", "plots")
    rows = [[cell.strip() for cell in line.split("|")[1:-1]] for line in done.out.splitlines() if line.startswith("|")]
    ours = results(run)["rows"]["CLCD-I"]
    assert [row[3] for row in rows if row[0] == "CLCD-I"][:2] == [f"{ours[t]['f1']:.2f} (0.78)" for t in ours]
    assert {"Vanilla LSTM", "LSTM+BA", "LSTM+LA", "TF-IDF", "clonelint", "CLCDSA"} <= {row[0] for row in rows}
    plots = sorted(path.name for path in (workspace.root / "plots").iterdir())
    assert plots == ["clcd-i-accuracy.png", "clcd-i-loss.png"]


def test_the_tables_refuse_other_data(workspace, run, data):
    shutil.copytree(data, "other")
    shutil.copy(split_path(data, "valid"), "other/contest/test.jsonl.xz")
    done = workspace.run("train", "evaluate", "published", run, "--data", "other")
    assert (done.code, "other: its contest programs are not the ones" in done.err) == (2, True)


@pytest.mark.parametrize(
    ("preset", "cause"),
    [
        ("detectors: {epoch: 3}", "unknown key detectors.epoch"),
        ("infercode: {width: 30}", "can't be cut into 4 time steps"),
        ("detectors: {siamese_rate: 1.0e+9}", "CLCD-I diverged"),
    ],
)
def test_a_run_that_fails_names_the_cause_and_keeps_the_good_model(workspace, run, data, preset, cause):
    shutil.copytree(run, "model")
    workspace.write({"preset.yaml": preset})
    done = workspace.run("train", "published", "--data", data, "--out=model", "--preset=preset.yaml")
    assert (done.code, cause in done.err) == (2, True), done.err
    assert all((workspace.root / "model" / file.name).read_bytes() == file.read_bytes() for file in run.iterdir())


def test_damaged_weights_are_named(run, tmp_path):
    shutil.copytree(run, tmp_path / "model")
    (tmp_path / "model" / "weights.safetensors").write_bytes(b"version https://git-lfs")
    with pytest.raises(ClonelintError, match="safetensors: can't load the weights"):
        PublishedEncoder(tmp_path / "model")
