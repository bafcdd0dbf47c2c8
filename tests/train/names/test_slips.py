import csv
import random

import numpy as np
import slip_samples
from samples import REPOSITORY

from clonelint.languages import language_of
from clonelint.languages.outlining import outline
from clonelint.languages.syntax import parse
from clonelint.models.folders import SHIPPED_NAME_MODEL, SHIPPED_SLIP_MODEL
from clonelint.models.names.contrasts import read_contrasts
from clonelint.models.names.forest import Forest
from clonelint.models.names.slips import Judge, load_slip_model
from clonelint.rules.index import Place
from clonelint.rules.names.slips.candidates.gathering import candidates_of
from clonelint.rules.names.slips.reading.bodies import Scope
from clonelint.train.data.repositories import MANIFESTS, Project, Texts
from clonelint.train.names.slips.fitting import Recipe, Table, fit_forest
from clonelint.train.names.slips.lexicon import Tally, habits_of
from clonelint.train.names.slips.material import fix_of
from clonelint.train.names.slips.plants import Planter
from clonelint.train.names.slips.snapshots import Snapshot
from clonelint.train.names.slips.trials import fix_trials

CONTRASTS, LEXICON = read_contrasts(SHIPPED_NAME_MODEL), load_slip_model(SHIPPED_SLIP_MODEL).lexicon
((_, PANEL),) = slip_samples.PANEL.items()


def scope_of(text, path="Panel.java"):
    return Scope(outline(parse(text, language_of(path))))


def rows(path):
    return list(csv.DictReader(path.read_text(encoding="utf-8").splitlines(), delimiter="\t"))


def test_a_stored_forest_gives_the_odds_of_what_it_learned():
    evidence = np.random.default_rng(0).random((4000, 3), np.float32)
    truth = (evidence[:, 0] > 0.5) & (evidence[:, 2] < 0.3)
    stored = fit_forest(Table(evidence, truth, np.ones(4000), np.zeros(4000, int)), Recipe(["a", "b", "c"], 150))
    odds = Forest(stored, ["c", "new", "b", "a"])([[0.1, 0, 0.5, 0.9], [0.1, 0, 0.5, 0.2], [0.8, 0, 0.5, 0.9]])
    assert odds[0] > 3 and max(odds[1:]) < -3


def test_a_project_is_left_out_of_the_lexicon_that_it_is_judged_by():
    habits, other = habits_of([scope_of(PANEL)]), habits_of([scope_of(PANEL.replace("Height", "Depth"))])
    four = {"a": habits, "b": habits, "c": habits, "d": other}
    without, others = Tally(four, CONTRASTS).without("a"), Tally({key: four[key] for key in "bcd"}, CONTRASTS).whole
    assert Tally(four, CONTRASTS).whole.count("height", "#") > 0 == without.count("height", "#")
    assert without.count("width", "=") == others.count("width", "=") > 0


def test_the_judge_gives_the_odds_of_its_forest_without_numpy():
    evidence = np.random.default_rng(1).random((500, 2), np.float32)
    stored = fit_forest(Table(evidence, evidence.sum(1) > 1, np.ones(500), np.zeros(500, int)), Recipe(["a", "b"], 20))
    plain = [Judge(stored, {}, {})({"a": a, "b": b}) for a, b in evidence.tolist()]
    assert np.allclose(plain, Forest(stored, ["a", "b"])(evidence), atol=1e-4)


def test_a_real_fix_marks_its_own_token_as_true():
    slipped = Snapshot({"Panel.java": PANEL.replace("this.height =", "this.width =")})
    (before, scope), (after, _) = fix_trials(fix_of(slipped, "Panel.java", PANEL, 12, 12))
    found = candidates_of(scope.bodies[before.place], scope, LEXICON, CONTRASTS)
    true = [one.slip for one in found if one.kind == "word" and before.fault.is_found_by(one)]
    assert [(slip.slot.text, slip.text) for slip in true] == [("width", "height")]
    assert (before.origin, after.origin, after.fault) == ("real", "fixed", None)


def test_a_snapshot_of_a_clone_resolves_names_in_other_files(workspace):
    workspace.write({"p/A.java": "package p; class A extends B {}", "p/B.java": "package p;\r\nclass B { int x; }"})
    commit = workspace.commit().git("rev-parse", "HEAD").strip()
    (workspace.root.parent / "a+b").symlink_to(workspace.root)
    texts = Texts(Project("a/b", commit, "java"), workspace.root.parent)
    assert texts.read("p/B.java") == texts["p/B.java"] == "package p;\nclass B { int x; }"
    assert Snapshot(texts).index.resolve("x", Place("p/A.java", "A")).found[0].path == "p/B.java"


def test_a_plant_changes_the_functions_that_it_reports_and_no_others_but_their_donors():
    scope, kinds = scope_of(PANEL), set()
    for seed in range(60):
        module, faults = Planter(scope, LEXICON, CONTRASTS, random.Random(seed)).plant()
        pairs = enumerate(zip(scope.module.functions, module.functions, strict=True))
        changed = {at for at, (old, new) in pairs if old != new}
        borrowed = sum(fault.kind == "borrowed" for fault in faults.values())
        assert changed >= faults.keys() and len(changed - faults.keys()) <= borrowed
        kinds |= {fault.kind for fault in faults.values()}
    assert {"borrowed", "pasted", "opposed"} <= kinds


def test_no_judge_learns_from_a_repository_that_it_is_measured_on():
    learned = {row["repo"] for row in rows(MANIFESTS / "fixes.tsv")}
    tested = {row["repo"] for row in rows(MANIFESTS / "corpus.tsv") if row["split"] == "test"}
    measured = {row["repo"] for row in rows(REPOSITORY / "benchmarks" / "name_bugs.tsv")}
    latent = {row["repo"] for row in rows(MANIFESTS / "slips.tsv")}
    assert learned and learned.isdisjoint(tested | measured) and latent.isdisjoint(tested | measured)


def test_training_without_the_clones_says_how_to_get_them(workspace):
    run = workspace.write({"data/notes.txt": ""}).run("train", "slips", "--data=data", "--out=model")
    assert run.code == 2 and "--only fixes" in run.err
