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
from clonelint.models.names.slips import load_slip_model
from clonelint.rules.names.slips.bodies import Scope
from clonelint.train.data.fixes import Fix
from clonelint.train.data.repositories import MANIFESTS
from clonelint.train.names.slips.fitting import Recipe, Table, fit_forest
from clonelint.train.names.slips.lexicon import Tally, habits_of
from clonelint.train.names.slips.plants import Planter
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


def test_a_real_fix_marks_its_own_token_and_its_repair_as_true():
    slipped = PANEL.replace("this.height =", "this.width =")
    before, after = fix_trials(Fix("a+b", "java", slipped, PANEL, 12, 12), LEXICON, CONTRASTS)
    true = [count.slip for count, truth in before.fault.labels(before.case.counts) if truth and count.kind == "word"]
    assert [(slip.slot.text, slip.text) for slip in true] == [("width", "height")]
    assert (before.origin, after.origin, after.fault) == ("real", "fixed", None)


def test_a_plant_changes_the_functions_that_it_reports_and_no_others():
    scope, kinds = scope_of(PANEL), set()
    for seed in range(60):
        module, faults = Planter(scope, LEXICON, CONTRASTS, random.Random(seed)).plant()
        pairs = enumerate(zip(scope.module.functions, module.functions, strict=True))
        assert {at for at, (old, new) in pairs if old != new} == faults.keys()
        kinds |= {fault.kind for fault in faults.values()}
    assert {"borrowed", "pasted", "opposed"} <= kinds


def test_no_judge_learns_from_a_repository_that_it_is_measured_on():
    learned = {row["repo"] for row in rows(MANIFESTS / "fixes.tsv")}
    tested = {row["repo"] for row in rows(MANIFESTS / "corpus.tsv") if row["split"] == "test"}
    measured = {row["repo"] for row in rows(REPOSITORY / "benchmarks" / "name_bugs.tsv")}
    latent = {row["repo"] for row in rows(MANIFESTS / "slips.tsv")}
    assert learned and learned.isdisjoint(tested | measured) and latent.isdisjoint(tested | measured)


def test_training_without_the_fixes_says_how_to_get_them(workspace):
    run = workspace.write({"data/notes.txt": ""}).run("train", "slips", "--data=data", "--out=model")
    assert run.code == 2 and "--only fixes" in run.err
