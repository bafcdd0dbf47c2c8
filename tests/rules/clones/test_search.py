from unittest import mock

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from clonelint.models.clones.embedding import BLIND_WIDTH, NAMED_WIDTH, Embedding, widened
from clonelint.rules.clones import search as clone_search

UNITS = st.lists(st.integers(0, 3), max_size=12)  # a file with none holds only data


@settings(max_examples=60, derandomize=True, deadline=None)
@given(UNITS, UNITS, st.integers(1, 40), st.integers(0, 1000))
def test_a_search_in_blocks_of_any_size_equals_one_on_the_whole_matrix(java_units, python_units, rows, seed):
    rng = np.random.default_rng(seed)
    java, python = (
        [rng.integers(0, 60, (units, NAMED_WIDTH + BLIND_WIDTH), np.int8) for units in side]
        for side in (java_units, python_units)
    )
    with mock.patch.multiple(clone_search, _BLOCK=0, _FEWEST_ROWS=rows):
        found = clone_search.search(*([Embedding.pack(s, [], []) for s in side] for side in (java, python)))

    expected = set()
    for view in (slice(NAMED_WIDTH), slice(NAMED_WIDTH, None)):
        scores = {
            (one, other): (ours[:, view].astype(int) @ theirs[:, view].astype(int).T).max()
            for one, ours in enumerate(java)
            for other, theirs in enumerate(python)
            if len(ours) and len(theirs)
        }
        for (one, other), score in scores.items():
            better_partners = sum(rival > score for pair, rival in scores.items() if pair[0] == one)
            is_best = all(rival <= score for pair, rival in scores.items() if pair[1] == other)
            if better_partners < clone_search.PARTNERS or is_best:
                expected.add((one, other))
    assert sorted(zip(found.java, found.python, strict=True)) == sorted(expected)
    for one, other, unit, other_unit, pair_scores, *_ in zip(*found, strict=True):
        totals = widened(java[one]) @ widened(python[other]).T
        np.testing.assert_allclose([totals[unit, other_unit], pair_scores.sum()], totals.max(), rtol=1e-5)
