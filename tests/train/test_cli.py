import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from clonelint.train.data import smoke
from clonelint.train.data.corpus import read_examples

EXAMPLES = Path(__file__).parents[2] / "examples"
WITHOUT_THE_EXTRA = """
import sys
sys.modules.update(dict.fromkeys(["torch", "transformers", "matplotlib", "sklearn", "scipy"]))
from clonelint.cli import main
sys.exit(main(sys.argv[1:]))
"""


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    folder = tmp_path_factory.mktemp("data")
    smoke.write_data(folder)
    return folder


def without_the_extra(*arguments):
    command = [sys.executable, "-c", WITHOUT_THE_EXTRA, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def test_smoke_trains_every_model_and_each_scans_without_torch_and_calibrates(workspace):
    run = workspace.run("train", "smoke", "--out", "smoke")
    assert run.code == 0, run.err
    shutil.copytree(EXAMPLES, "code")
    expected = workspace.report("code", "--select=CLN901")["summary"]["files"]
    for clones in ("smoke/clones", "smoke/published"):
        scan = without_the_extra("scan", "code", "--name-model=smoke/names", "--clone-model", clones, "--format=json")
        assert scan.returncode in (0, 1), scan.stderr
        assert json.loads(scan.stdout)["summary"]["files"] == expected > 0

    for model in ("smoke/names", "smoke/clones"):
        thresholds = Path(model, "thresholds.json")
        before = thresholds.read_text()
        thresholds.unlink()
        assert workspace.run("train", "calibrate", model, "--data=smoke/data").code == 0
        assert thresholds.read_text() == before


def test_smoke_overwrites_no_real_data(workspace):
    run = workspace.write({"data/contest/train.jsonl.xz": "hours of work"}).run("train", "smoke", "--out=.")
    assert (run.code, "data is not from a smoke run" in run.err) == (2, True)
    assert workspace.read("data/contest/train.jsonl.xz") == "hours of work"


def test_help_needs_no_torch():
    done = without_the_extra("train", "--help")
    assert done.returncode == 0
    assert all(f"\n  {name} " in done.stdout for name in ("data", "names", "clones", "evaluate", "published", "smoke"))


def test_training_without_the_extra_gives_the_install_command(tmp_path):
    done = without_the_extra("train", "smoke", "--out", tmp_path / "out")
    assert (done.returncode, "pip install '.[train]'" in done.stderr, "Traceback" in done.stderr) == (2, True, False)
    assert not (tmp_path / "out").exists()


def test_a_hugging_face_model_without_the_extra_gives_the_install_command(workspace):
    workspace.write({"model/config.json": "{}", "box.py": "def get_width(box):\n    return box.height\n"})
    done = without_the_extra("scan", "--name-model=model")
    assert (done.returncode, "pip install '.[train]'" in done.stderr, "Traceback" in done.stderr) == (2, True, False)


def test_the_shipped_clone_model_is_evaluated_without_torch(data):
    done = without_the_extra("train", "evaluate", "clones", "--data", data / "contest" / "train.jsonl.xz", "--json")
    figures = json.loads(done.stdout)
    assert (figures["python"], figures["java"]) == (12, 12)
    assert figures["map"] > 0.6  # chance is about 0.3
    assert 0 < figures["f1"] <= 1


def test_the_shipped_name_model_is_evaluated_with_plots(workspace, data):
    figures = json.loads(workspace.run("train", "evaluate", "names", "--data", data, "--json", "--plots=plots").out)
    for language in ("java", "python"):
        assert (figures[language]["functions"], figures[language]["f1"] > 0.5) == (5, True)
    assert (figures["patterns"]["functions"], figures["patterns"]["beams"]) == (10, 100)
    assert figures["curves"]["epicure"][0]["regex_acc"] > 0.3
    assert Path("plots/epicure.png").read_bytes().startswith(b"\x89PNG")


def test_a_limit_takes_the_same_sample_every_time(workspace, data):
    first, second = (workspace.run("train", "evaluate", "names", "--data", data, "--limit=3") for _ in range(2))
    assert first == second
    assert "patterns.functions: 3\n" in first.out


@pytest.fixture
def manifest(workspace):
    """Of two projects, with a folder that stands in for GitHub."""
    shared = "def get_size(self):\n    return self.size\n"
    rows = ["repo\tcommit\tlanguage\tsplit"]
    for split in ("train", "test"):
        workspace.write({"library.py": f"{shared}def only_in_{split}():\n    return '{split}'\n"})
        workspace.git("init", "--quiet")
        workspace.git("add", "library.py")
        workspace.git("commit", "--quiet", "--message=A change")
        workspace.git("clone", "--quiet", "--bare", ".", f"host/some/{split}")
        rows.append(f"some/{split}\t{workspace.git('rev-parse', 'HEAD').strip()}\tpython\t{split}")
    workspace.write({"manifest.tsv": "\n".join(rows)})
    return "--manifest=manifest.tsv"


def test_data_clones_a_manifest_and_takes_the_clones_again(workspace, manifest, monkeypatch):
    monkeypatch.setenv("GIT_CONFIG_COUNT", "1")
    monkeypatch.setenv("GIT_CONFIG_KEY_0", f"url.{(workspace.root / 'host').as_uri()}.insteadOf")
    monkeypatch.setenv("GIT_CONFIG_VALUE_0", "https://github.com")
    monkeypatch.setenv("GIT_ALLOW_PROTOCOL", "file")
    assert workspace.run("train", "data", "--only=corpus", manifest, "--out=data").code == 0
    again = without_the_extra("train", "data", "--only=corpus", manifest, "--clones=data/clones", "--out=again")
    assert again.returncode == 0, again.stderr
    for folder in (Path("data"), Path("again")):
        assert [example.spelling for example in read_examples(folder, "train")] == ["only_in_train"]
        assert [example.spelling for example in read_examples(folder, "test")] == ["get_size", "only_in_test"]


def test_a_missing_clone_is_named(workspace, manifest):
    run = workspace.run("train", "data", "--only=corpus", manifest, "--clones=host", "--out=data")
    assert (run.code, "no clone of some/train" in run.err) == (2, True)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("data --out=out --clones=empty --manifest=nothing.txt", "nothing.txt: the manifest lists no project"),
        ("published --data=empty --out=out", "train.jsonl.xz: can't be read"),
        ("huggingface empty --data=nothing.txt --out=out", "nothing.txt: no Java or Python function"),
        ("calibrate empty --data=empty", "model.json: can't read this part of a model"),
        ("evaluate clones --data=missing.jsonl", "'missing.jsonl' does not exist"),
        ("evaluate clones --data=nothing.txt", "nothing.txt: no problem here"),
        ("evaluate names --data=empty", "empty: no Java or Python function"),
        ("evaluate published empty --data=empty", "results.json: can't read"),
    ],
)
def test_a_missing_or_empty_input_is_named(workspace, arguments, cause):
    Path("empty").mkdir()
    run = workspace.write({"nothing.txt": ""}).run("train", *arguments.split())
    assert (run.code, cause in run.err, run.out) == (2, True, ""), run.err
    assert not Path("out").exists()
