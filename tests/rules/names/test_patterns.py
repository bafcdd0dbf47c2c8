import itertools
import re
from difflib import SequenceMatcher

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from clonelint.rules.names.epicure.patterns import join, matches, subsumes

seeded = settings(derandomize=True, deadline=None, database=None)
names = st.lists(st.sampled_from("abcd"), min_size=1, max_size=6).map(tuple)
patterns = st.lists(st.sampled_from("ab*"), min_size=1, max_size=4).map(tuple)
SHORT_NAMES = [name for size in range(5) for name in itertools.product("abz", repeat=size)]


def matched_by(pattern):
    expression = re.compile("".join(pattern).replace("*", ".*"))
    return {name for name in SHORT_NAMES if expression.fullmatch("".join(name))}


@pytest.mark.parametrize(
    ("a", "b", "expected"),
    [
        ("get width", "get height", "get *"),
        ("load all messages", "load messages", "load * messages"),
        ("load all msgpack l gz", "load msgpack", "load * msgpack *"),
        ("open", "close", "*"),
        ("get name", "get name", "get name"),
        ("get * name", "get user id", "get *"),
        ("* size", "size *", "* size *"),
    ],
)
def test_join(a, b, expected):
    assert " ".join(join(tuple(a.split()), tuple(b.split()))) == expected


@seeded
@given(patterns)
def test_matching_is_that_of_a_regular_expression(pattern):
    assert {name for name in SHORT_NAMES if matches(pattern, name)} == matched_by(pattern)


@seeded
@given(patterns, patterns)
def test_subsumption_is_inclusion_of_what_is_matched(general, specific):
    assert subsumes(general, specific) == (matched_by(specific) <= matched_by(general))


@seeded
@given(patterns | names, patterns | names)
def test_a_join_matches_all_that_its_inputs_match(a, b):
    joined = join(a, b)
    assert matched_by(a) | matched_by(b) <= matched_by(joined)
    assert subsumes(joined, a)
    assert subsumes(joined, b)
    assert joined == join(b, a)
    assert "**" not in "".join(joined)


@seeded
@given(names, names)
def test_a_join_of_names_is_the_one_that_the_paper_describes(a, b):
    def described(a, b):
        edits = SequenceMatcher(None, a, b).get_opcodes()
        return tuple(word for edit, start, stop, _, _ in edits for word in (a[start:stop] if edit == "equal" else "*"))

    assert join(a, b) in {described(a, b), described(b, a)}
