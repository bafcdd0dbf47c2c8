import pytest

from clonelint.train.names.epicure import Point, curves, headline, regex_acc, word_f1


def words(text):
    return tuple(text.split())


@pytest.mark.parametrize(
    ("patterns", "expected"),
    [
        (["load * msgpack *"], 0.4),  # the paper's two examples
        (["load * messages *"], 0),
        (["load *", "* l gz"], 0.4),
        (["load * msgpack *", "save *"], 0),
        ([], 0),
    ],
)
def test_regex_acc(patterns, expected):
    assert regex_acc([words(pattern) for pattern in patterns], words("load all msgpack l gz")) == expected


def test_word_f1_sums_counts_over_functions():
    names = [words("get user name"), words("close"), words("run")]
    beams = [[(words("get name"), 0.5), (words("get user name"), 0.4)], [(words("close all"), 0.9)], []]
    assert word_f1(names, beams) == 2 * 3 / (4 + 5)


def test_patterns_match_names_that_the_top_suggestion_misses():
    sure = [(words("close"), 0.95)]
    torn = [(words("get width"), 0.45), (words("get height"), 0.4)]
    scattered = [(words("open"), 0.4), (words("start"), 0.4)]
    cases = [(words("close"), sure), (words("get size"), torn), (words("size"), scattered)]
    by_method = curves(cases)
    assert by_method["epicure"][0] == Point(0.5, (1 + 0.5) / 3, 1, 2 / 3)
    assert by_method["baseline"][0] == Point(0, 1 / 3, 1 / 3, 1 / 3)
    assert by_method["baseline"][-1] == Point(0.995, 0, None, 0)
    assert headline(by_method)["gain"] == 1


def test_there_is_no_headline_for_a_model_that_is_always_wrong():
    by_method = curves([(words("open"), [(words("close"), 0.9)])])
    assert headline(by_method) == {"epicure": None, "baseline": None, "gain": None}
