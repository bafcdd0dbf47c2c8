"""Properties of the parts that need no JVM."""

import ast
import copy
import json
import re
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from clonelint.verify import patterns, python_source
from clonelint.verify.domains import Domain
from clonelint.verify.harness.snapshot import take
from clonelint.verify.scalars import Scalars
from clonelint.verify.snapshots import Matcher, shown
from clonelint.verify.types import INTEGER_BITS, Type

quickly = settings(max_examples=60, derandomize=True, database=None, deadline=None)
scalars = st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5)
values = st.recursive(
    scalars
    | st.binary(max_size=3)
    | st.dates()
    | st.decimals(allow_nan=False)
    | st.frozensets(st.integers(), max_size=3),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=2), inner, max_size=3),
    max_leaves=6,
)


def mismatches(java, python):
    matcher = Matcher(set())
    matcher.match(*json.loads(json.dumps([take(java), take(python)])))
    return matcher.mismatches


@quickly
@given(values)
def test_a_value_matches_its_copy(value):
    assert not mismatches(value, copy.deepcopy(value))


@quickly
@given(values, values)
def test_any_two_values_can_be_compared_and_shown(java, python):
    assert all(shown(one.java, 0) and shown(one.python, 1) for one in mismatches(java, python))


@quickly
@given(st.lists(st.integers(), min_size=1, max_size=20), st.data())
def test_one_changed_item_is_found_where_it_is(items, data):
    at = data.draw(st.integers(0, len(items) - 1))
    (found,) = mismatches({"key": items}, {"key": [*items[:at], items[at] + 1, *items[at + 1 :]]})
    assert found.place.python == f'["key"][{at}]' and not found.convention


@pytest.mark.parametrize("kind", ["map", "set", "list"])
def test_where_a_snapshot_was_cut_makes_no_difference(kind):
    items = [["list", 2, [name, 1]] for name in "abc"]
    for cut in range(len(items)):
        matcher = Matcher(set())
        matcher.match([kind, 3, items], [kind, 3, [*items[:cut], *[["cut"]] * (3 - cut)]])
        assert not matcher.mismatches


def test_a_record_is_compared_with_a_tuple_item_by_item():
    def found(second):
        matcher = Matcher(set())
        java = ["object", "Pair", {"a": ["object", "Box", {"x": 1, "y": 2}], "b": "text"}]
        matcher.match(java, ["list", 2, [["object", "Box", {"y": 2, "x": 1}], second]])
        return [one.place.python for one in matcher.mismatches]

    assert (found("text"), found("other")) == ([], ["[1]"])


@quickly
@given(st.text() | st.integers() | st.floats(allow_nan=False, allow_infinity=False))
def test_a_literal_reads_back_as_it_was(value):
    assert ast.literal_eval(python_source.literal(value)) == value


@pytest.mark.parametrize("kind", INTEGER_BITS)
def test_drawn_numbers_fit_their_type(kind):
    type, domain = Type(kind, kind, kind), Domain(literals=[2**70, -1.5, "text"])
    drawn = [Scalars(Random(seed), domain, True, [2**40], False).draw(type).value for seed in range(200)]
    assert all(map(type.holds, drawn)) and min(drawn) < 0 < max(drawn)


@pytest.mark.parametrize("pattern", [r"[A-Z]{2}\d{4}", r"(ab|c)+-?\w*", r"^\s*[^,]+,[0-9a-f]{2,}$"])
def test_drawn_text_matches_its_pattern(pattern):
    assert all(re.fullmatch(pattern, patterns.matching(patterns.parsed(pattern), Random(seed))) for seed in range(50))
