"""What users stored with a released version opens whole. The files are in released/."""

import json
import shutil

import pytest
from samples import REPOSITORY

from clonelint.languages.lowering import lower
from clonelint.languages.outlining import outline
from clonelint.languages.syntax import parse
from clonelint.models.clones.model import load_clone_model
from clonelint.models.names.context import contexts_of
from clonelint.models.names.model import load_predictor
from clonelint.models.words import split_name

RELEASED = REPOSITORY / "tests" / "released"
OUTPUTS = json.loads((RELEASED / "outputs.json").read_bytes())
BASELINE = ".clonelint-baseline.yaml"


@pytest.fixture
def stored(workspace):
    shutil.copytree(RELEASED / "project", workspace.root, dirs_exist_ok=True)
    shutil.copytree(RELEASED / "models", workspace.root.parent / "models")
    return workspace


def parsed(path):
    return parse((RELEASED / "project" / path).read_text(encoding="utf-8"), path.partition("/")[0])


def test_the_baseline_accepts_all_that_it_did_and_a_scan_leaves_it_alone(stored):
    before = stored.read(BASELINE)
    assert stored.findings("--select", "ALL") == []
    assert stored.read(BASELINE) == before


def test_the_settings_hold(stored):
    assert [(code[:5], path) for code, path in stored.found("--no-baseline")] == [
        ("CLN20", "java/Copy.java"),
        ("CLN20", "java/Ledger.java"),
        ("CLN10", "java/Ledger.java"),
        ("CLN20", "java/TokenBucket.java"),
        ("CLN90", "python/idle.py"),
        ("CLN90", "python/odd.py"),
        ("CLN10", "python/thumbnail.py"),
    ]


@pytest.mark.parametrize(
    ("path", "old", "new"),
    [
        ("java/Ledger.java", "i <= last", "i < last"),
        ("java/Ledger.java", "LIMIT = 1_000", "LIMIT = 2_000"),
        ("python/ledger.py", "digest << 5", "digest << 6"),
        ("python/ledger.py", "by**2", "by**3"),
    ],
)
def test_the_pairs_are_still_watched(stored, path, old, new):
    stored.edit(path, old, new)
    assert stored.found("--select", "CLN202") == [("CLN202", path)]


@pytest.mark.parametrize("flags", [[], ["--clone-model", "../models/published"]])
def test_the_model_folders_scan(stored, flags):
    assert stored.report("--config", "settings.toml", "--no-baseline", *flags)["summary"]["functions"] == 61


def test_the_name_model_computes_what_it_did():
    predictor, module = load_predictor(RELEASED / "models" / "names"), outline(parsed("python/thumbnail.py"))
    scores = [
        predictor.scores([context], [split_name(function.name)])[0][0]
        for function, context in zip(module.functions, contexts_of(module), strict=True)
    ]
    assert scores == pytest.approx(OUTPUTS["names"], abs=2e-3)


@pytest.mark.parametrize("kind", ["clones", "published"])
def test_the_clone_models_compute_what_they_did(kind):
    model = load_clone_model(RELEASED / "models" / kind)
    sides = ("python/ledger.py", "python/rate_limit.py"), ("java/Ledger.java", "java/TokenBucket.java")
    similarities = model.similarities(*([lower(parsed(path)) for path in side] for side in sides))
    assert similarities.ravel().tolist() == pytest.approx(OUTPUTS[kind], abs=2e-2)
