"""Constants, factories, helpers and bases in other files stand for what they are."""

import json

import pytest
from twin_commands import accept, codes, replace_once


def compared(workspace):
    done = workspace.run("compare", "java", "python", "--format", "json")
    assert done.code == 0, done.err
    return json.loads(done.out)["pairs"]


def twins(workspace):
    return {twin["java"]["symbol"]: twin for pair in compared(workspace) for twin in pair["twins"]}


def is_marked(twin):
    return any(twin["differences"].values())


SEASONS = {
    "java/Season.java": """
        public class Season {
            private final int index;
            public Season(int index) { this.index = Math.floorMod(index, 4); }
            public static Season fromIndex(int index) { return new Season(index); }
            public int getIndex() { return index; }
        }
    """,
    "java/Limits.java": "public class Limits { public static final int LAST_MONTH = 12; }",
    "java/Month.java": """
        public class Month {
            private final int number;
            public Month(int number) {
                if (number < 1 || number > Limits.LAST_MONTH) throw new IllegalArgumentException("no such month");
                this.number = number;
            }
            public Season getSeason() { return Season.fromIndex((number - 1) / 3); }
            public int daysBefore(int[] lengths) {
                int days = 0;
                for (int i = 1; i < number; i++) days += lengths[i - 1];
                return days;
            }
        }
    """,
    "python/season.py": """
        class Season:
            def __init__(self, index):
                self._index = index % 4

            def get_index(self):
                return self._index
    """,
    "python/month.py": """
        from season import Season


        class Month:
            def __init__(self, number):
                if number < 1 or number > 12:
                    raise ValueError("no such month")
                self._number = number

            def get_season(self):
                return Season((self._number - 1) // 3)

            def days_before(self, lengths):
                days = 0
                for i in range(1, self._number):
                    days += lengths[i - 1]
                return days
    """,
}


@pytest.fixture
def seasons(workspace):
    workspace.write(SEASONS).commit()
    return workspace


def test_a_factory_in_another_file_is_its_constructor(seasons):
    assert not is_marked(twins(seasons)["Month.getSeason()"])


def test_a_constant_in_another_file_is_its_value(seasons):
    assert not is_marked(twins(seasons)["Month.Month(int)"])
    replace_once(seasons, "java/Limits.java", "12", "13")
    assert is_marked(twins(seasons)["Month.Month(int)"])


@pytest.mark.parametrize("arguments", [(), ("--hook", "java/Limits.java")], ids=["scan", "hook"])
def test_a_constant_that_changes_in_an_unpaired_file_is_drift(seasons, arguments):
    accept(seasons, "--pair", "java/Month.java", "python/month.py")
    replace_once(seasons, "java/Limits.java", "12", "13")
    assert codes(seasons, "--select", "CLN202", *arguments) == ["CLN202"]
