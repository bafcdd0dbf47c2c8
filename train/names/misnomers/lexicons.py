"""Learning the verb model and the usage of words, once from all projects and once without each fold of them."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from clonelint.models.names.misnomers import Lexicon
from clonelint.models.names.verbs import VerbModel
from clonelint.rules.names.misnomers.subjects import Subject
from clonelint.rules.names.misnomers.traits import tokens_of
from clonelint.train.names.misnomers.usage import count_usages
from clonelint.train.names.misnomers.verbs import Examples, fit_verbs, typical_predictions, vocabularies
from clonelint.train.progress import progress

FOLDS = 3  # a project's is its number modulo this


@dataclass(frozen=True)
class Settings:
    terms: int
    verbs: int
    width: int
    epochs: int
    functions: int  # the most of one project that the verb model learns from
    fewest_projects: int  # that use a word, for its usage to be kept
    plants: int  # functions of each project
    trees: int


def learn_lexicons(projects: Sequence[Sequence[Subject]], settings: Settings) -> tuple[Lexicon, list[Lexicon]]:
    """The one to ship, and one for each fold that never saw it. Which verbs are alike is found on unseen projects."""
    rng = random.Random(0)
    samples = [rng.sample(subjects, min(len(subjects), settings.functions)) for subjects in projects]
    tokens = [[tokens_of(subject) for subject in sample] for sample in samples]
    first_words = [[subject.name[0] for subject in sample] for sample in samples]
    terms, verbs = vocabularies(tokens, first_words, settings.terms, settings.verbs)
    examples = Examples.of(
        [one for part in tokens for one in part], [one for part in first_words for one in part], terms, verbs
    )
    folds = np.repeat(np.arange(len(projects)) % FOLDS, list(map(len, samples)))
    left_out = [*range(FOLDS), None]
    weights = [
        fit_verbs(examples.only(folds != fold), len(terms), len(verbs), settings.width, settings.epochs)
        for fold in progress(left_out, "Fitting the verb model")
    ]
    typical = typical_predictions([(weights[fold], examples.only(folds == fold)) for fold in range(FOLDS)])
    *blind, whole = (
        Lexicon(
            count_usages([one for at, one in enumerate(projects) if at % FOLDS != fold], settings.fewest_projects),
            partial(VerbModel, terms, verbs, learned | {"typical": typical}),
        )
        for fold, learned in zip(left_out, weights, strict=True)
    )
    return whole, blind
