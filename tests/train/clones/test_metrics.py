import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn import metrics

from clonelint.train.clones.metrics import (
    balanced_scores,
    best_threshold,
    mean_average_precision,
    same_problem,
)

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=25)
TRUTH = same_problem(["a", "a", "b", "only python"], ["b", "a", "only java", "b", "b"])
matrices = st.lists(st.integers(0, 5), min_size=20, max_size=20).map(lambda cells: np.reshape(cells, (4, 5)) / 5)


def test_programs_of_one_problem_are_the_true_pairs():
    assert np.argwhere(TRUTH).tolist() == [[0, 1], [1, 1], [2, 0], [2, 3], [2, 4]]


@seeded
@given(matrices)
def test_balanced_scores_are_those_of_weighted_pairs(similarities):
    truth, called = TRUTH.ravel(), similarities.ravel() >= 0.6
    weights = np.where(truth, 1 / truth.sum(), 1 / (~truth).sum())
    expected = metrics.precision_recall_fscore_support(
        truth, called, sample_weight=weights, average="binary", zero_division=0
    )
    accuracy = metrics.balanced_accuracy_score(truth, called)
    assert balanced_scores(similarities, TRUTH, 0.6) == pytest.approx((*expected[:3], accuracy))


@seeded
@given(matrices)
def test_no_threshold_beats_the_best(similarities):
    best = balanced_scores(similarities, TRUTH, best_threshold(similarities, TRUTH)).f1
    assert best == pytest.approx(max(balanced_scores(similarities, TRUTH, value).f1 for value in similarities.ravel()))


@seeded
@given(matrices)
def test_map_leaves_out_queries_without_a_clone_and_gives_ties_no_credit(similarities):
    expected = np.mean([metrics.average_precision_score(TRUTH[row], similarities[row]) for row in range(3)])
    assert mean_average_precision(similarities, TRUTH) == pytest.approx(expected)
