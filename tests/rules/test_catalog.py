import pytest

from clonelint.rules.catalog import chosen


@pytest.mark.parametrize(
    ("select", "ignore", "expected"),
    [
        ("ALL", "", "101 102 201 202 203 204 901 902"),
        ("CLN2", "CLN201", "202 203 204"),
        ("CLN201", "CLN2", "201"),
        ("CLN101", "CLN101", ""),
        ("CLN CLN202", "CLN2 CLN9", "101 102 202"),
        ("misleading-name cln901", "", "101 901"),
        ("CLN1", "CLN101", "102"),
        ("CLN101", "CLN1", "101"),
        ("CLN101", "CLN102", "101"),
        ("CLN102", "CLN101", "102"),
        ("C", "", ""),
    ],
)
def test_the_narrower_selector_wins(select, ignore, expected):
    assert chosen(select.split(), ignore.split()) == {f"CLN{number}" for number in expected.split()}
