from itertools import product
from unittest import mock

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from clonelint.models.clones.embedding import NAMED_WIDTH, SCALE, SKETCH_WIDTH
from clonelint.rules.clones import search

UNITS = st.lists(st.integers(0, 3), min_size=1, max_size=12)  # a file with none holds only data
VIEWS = slice(NAMED_WIDTH), slice(NAMED_WIDTH, None)
seeded = settings(max_examples=40, derandomize=True, deadline=None, database=None)


def sides_of(sizes, seed, kinds):
    """Each unit has one of so many sketches, so that there are ties."""
    rng = np.random.default_rng(seed)
    stock = rng.integers(-40, 60, (kinds, SKETCH_WIDTH), np.int8)
    return [[stock[rng.integers(kinds, size=units)] for units in side] for side in sizes]


def candidates(sides, files):
    found = search.Search([[file.tobytes() for file in side] for side in sides]).candidates(files)
    return {tuple(pair): rest for pair, *rest in zip(*(column.tolist() for column in found), strict=True)}


def ranking(sketch, files, view):
    """(score, file, unit) for the best unit of each of the best files."""
    scores = ((number, file[:, view].astype(int) @ sketch[view]) for number, file in enumerate(files) if len(file))
    best = [(own.max(), number, own.argmax()) for number, own in scores if own.max() > 0]
    return sorted(best, key=lambda row: -row[0])[: search.RANKS]


@seeded
@given(UNITS, UNITS, st.integers(1, 40), st.integers(0, 1000), st.sampled_from([2, 100]))
def test_candidates_are_the_best_units_that_rank_each_other_whatever_the_blocks(left, right, block, seed, kinds):
    sides = sides_of([left, right], seed, kinds)
    with mock.patch.multiple(search, _ROWS=block, _COLUMNS=block):
        found = candidates(sides, [range(len(left)), []])

    def ranked(side, file, unit):
        return [ranking(sides[side][file][unit], sides[1 - side], view) for view in VIEWS]

    expected = {}
    for one, unit in ((one, unit) for one, size in enumerate(left) for unit in range(size)):
        for _, other, other_unit in (row for rows in ranked(0, one, unit) for row in rows):
            if any(row[1:] == (one, unit) for rows in ranked(1, other, other_unit) for row in rows):
                total = sides[0][one][unit].astype(int) @ sides[1][other][other_unit]
                expected[one, other] = max(expected.get((one, other), total), total)
    assert {pair: round(sum(scores) * SCALE**2) for pair, (_, scores, _) in found.items()} == expected
    for (pair, (units, _, rankings)), side in product(found.items(), (0, 1)):
        scores = [[row[0] for row in rows] for rows in ranked(side, pair[side], units[side])]
        assert [[round(score * SCALE**2) for score in view if score] for view in rankings[side]] == scores


@seeded
@given(UNITS, UNITS, st.integers(0, 1000), st.sampled_from([2, 100]))
def test_a_file_has_the_same_candidates_by_itself_as_among_all(left, right, seed, kinds):
    sides = sides_of([left, right], seed, kinds)
    whole = candidates(sides, [range(len(left)), range(len(right))])
    for side, file in ((at, file) for at, own in enumerate(sides) for file in range(len(own))):
        alone = candidates(sides, [[file] * (side == 0), [file] * (side == 1)])
        assert alone == {pair: rest for pair, rest in whole.items() if pair[side] == file}


def test_files_that_are_all_alike_make_few_candidates():
    sides = sides_of([[1] * 300] * 2, seed=0, kinds=1)
    assert len(candidates(sides, [range(300), range(300)])) == search.RANKS**2
