import itertools
import math
import random
import re

from hypothesis import given, settings
from hypothesis import strategies as st

from clonelint.rules.names.epicure.lattice import build, covers, probability, select
from clonelint.rules.names.epicure.patterns import join, subsumes

seeded = settings(derandomize=True, deadline=None, database=None)
thresholds = st.floats(0.5, 1, exclude_min=True)
BEAM = [(("get", "width"), 0.4), (("get", "max", "width"), 0.2), (("get", "size"), 0.15), (("width",), 0.1)]


@st.composite
def beams(draw):
    name = st.tuples(st.lists(st.sampled_from("abcd"), min_size=1, max_size=4), st.sampled_from(["", "", "*"]))
    weights = draw(st.dictionaries(name.map(lambda n: (*n[0], *n[1])), st.integers(1, 20), min_size=1, max_size=6))
    total = sum(weights.values()) + draw(st.integers(0, 5))
    return [(name, weight / total) for name, weight in weights.items()]


def includes(general, specific):
    return re.fullmatch("".join(general).replace("*", ".*"), "".join(specific))


def brute_force(beam, threshold):
    closure = {name for name, _ in beam}
    while new := {join(a, b) for a, b in itertools.combinations(closure, 2)} - closure:
        closure |= new
    likely = {p for p in closure if math.fsum(share for name, share in beam if includes(p, name)) > threshold}
    return {p for p in likely if not any(includes(p, other) for other in likely - {p})}


def test_a_higher_threshold_selects_more_general_patterns():
    lattice = build(BEAM)
    assert select(lattice, 0.55) == [("get", "*", "width")]
    assert select(lattice, 0.65) == [("get", "*"), ("*", "width")]
    assert select(lattice, 0.8) == [("*",)]
    assert select(lattice, 0.9) == []


def test_a_dropped_prefix_counts_only_for_patterns_that_subsume_it():
    beam = [(("get", "width"), 0.5), (("get", "*"), 0.25)]
    assert probability(("get", "*"), beam) == 0.75
    assert probability(("*", "width"), beam) == 0.5


def test_an_empty_beam_selects_nothing():
    assert select(build([]), 0.5) == []


def test_covers_skips_no_level():
    below = covers(build(BEAM))
    assert below[("*",)] == [("get", "*"), ("*", "width")]
    assert below[("get", "*")] == [("get", "*", "width"), ("get", "size")]
    assert below[("width",)] == []


@seeded
@given(beams())
def test_probability_never_falls_as_a_pattern_gets_more_general(beam):
    lattice = build(beam)
    assert lattice == {pattern: probability(pattern, beam) for pattern in lattice}
    for general, specific in itertools.product(lattice, repeat=2):
        assert not subsumes(general, specific) or lattice[general] >= lattice[specific]


@seeded
@given(beams(), thresholds)
def test_selection_equals_brute_force_on_small_beams(beam, threshold):
    assert set(select(build(beam), threshold)) == brute_force(beam, threshold)


def test_the_bound_holds_a_closure_that_explodes_and_keeps_its_likely_patterns():
    rng = random.Random(0)
    names = {("get", *rng.sample("abcdefghij", 5), "id") for _ in range(40)}
    beam = [(name, 1 / len(names)) for name in sorted(names)]
    few, more = build(beam, expansions=4), build(beam, expansions=200)
    assert few.keys() < more.keys()
    assert select(few, 0.9) == select(more, 0.9) == [("get", "*", "id")]
