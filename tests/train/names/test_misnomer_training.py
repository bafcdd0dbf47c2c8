import csv

import misnomer_samples
from samples import REPOSITORY

from clonelint.languages.outlining import outline
from clonelint.languages.syntax import parse
from clonelint.models.folders import SHIPPED_MISNOMER_MODEL
from clonelint.models.names.misnomers import MisnomerModel
from clonelint.rules.names.misnomers.subjects import subjects_of
from clonelint.train.data.repositories import MANIFESTS
from clonelint.train.names.misnomers.trials import planted, project_of, renamed

LEXICON = MisnomerModel(SHIPPED_MISNOMER_MODEL).lexicon
MODULE = outline(parse(misnomer_samples.JAVA, "java"))


def repositories(path, split=None):
    rows = csv.DictReader(path.read_text(encoding="utf-8").splitlines(), delimiter="\t")
    return {row["repo"] for row in rows if split in (None, row.get("split"))}


def test_nothing_is_learned_from_a_project_that_the_rule_is_measured_on():
    projects = repositories(MANIFESTS / "misnomers.tsv")
    measured = repositories(REPOSITORY / "benchmarks" / "misnamed.tsv") | repositories(MANIFESTS / "corpus.tsv", "test")
    assert repositories(MANIFESTS / "misnomer_alarms.tsv") <= projects
    learned = projects | repositories(MANIFESTS / "renames.tsv")
    assert learned <= repositories(MANIFESTS / "corpus.tsv") and learned.isdisjoint(measured)


def test_synonyms_are_learned_and_opposites_are_none():
    assert LEXICON.are_synonyms("remove", "delete") and LEXICON.are_synonyms("check", "validate")
    assert not LEXICON.are_synonyms("enable", "disable") and not LEXICON.are_synonyms("get", "remove")


def test_a_rename_bears_out_only_the_doubt_about_the_word_that_it_changed():
    (subject,) = (one for one in subjects_of(MODULE) if one.function.name == "getOrder")
    assert [trial.doubt.kind for trial in renamed(subject, "cancelOrder", LEXICON)] == ["verb"]
    assert list(renamed(subject, "getPurchase", LEXICON)) == list(renamed(subject, "retrieveOrder", LEXICON)) == []


def test_a_planted_name_leaves_no_trace_of_the_true_one():
    trials = list(planted(project_of({"shop/OrderService.java": MODULE}), LEXICON, 40))
    true_names = {function.line: function.name for function in MODULE.functions}
    assert {"verb", "number"} <= {trial.doubt.kind for trial in trials}
    for trial in trials:
        siblings = {function.name for function in trial.subject.family.functions}
        assert true_names[trial.subject.function.line] not in siblings
