import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from clonelint.models.words import spell, split_name


@pytest.mark.parametrize(
    ("identifier", "words"),
    [
        ("parseHTTPHeader2", "parse http header 2"),
        ("__get_x__", "get x"),
        ("MAX_SIZE", "max size"),
        ("取得_名前", "取得 名前"),
    ],
)
def test_splitting(identifier, words):
    assert split_name(identifier) == tuple(words.split())


@pytest.mark.parametrize(
    ("words", "like", "camel", "spelled"),
    [
        ("get height", "_get_width", False, "_get_height"),
        ("* height", "_get_width", False, "*_height"),
        ("set url port", "getURLHost", False, "setURLPort"),
        ("* port", "getHost", True, "*Port"),
        ("get port", "GetHost", False, "GetPort"),
        ("max size", "size", True, "maxSize"),
        ("max size", "size", False, "max_size"),
    ],
)
def test_spelling_follows_the_name(words, like, camel, spelled):
    assert spell(tuple(words.split()), like, camel=camel) == spelled


@settings(derandomize=True)
@given(st.lists(st.text("abcxyz", min_size=2), min_size=1), st.sampled_from(["get_x", "getX", "GetX", "GET_X", "_x"]))
def test_a_spelled_name_splits_into_its_words(words, like):
    assert split_name(spell(tuple(words), like, camel=False)) == tuple(words)
