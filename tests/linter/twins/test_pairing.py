"""Which files, classes and members are paired, and that every command pairs alike."""

import json
import random

import pytest

from tests.samples import PAIR

SEASON = {
    "java/calendar/Season.java": """
        public class Season {
            public static final String[] NAMES = {"spring", "summer", "autumn", "winter"};
            private final int index;
            public Season(int index) { this.index = index; }
            public int getIndex() { return index; }
        }
    """,
    "python/season.py": """
        class Season:
            NAMES = ["spring", "summer", "autumn", "winter"]

            def __init__(self, index):
                self._index = index

            def get_index(self):
                return self._index
    """,
}


def pairs(workspace, *paths):
    run = workspace.run("compare", *(paths or ("java", "python")), "--format", "json")
    assert run.code == 0, run.err
    return json.loads(run.out)["pairs"]


def twins(workspace, *paths):
    return {
        twin["java"]["symbol"]: twin["python"]["symbol"] for pair in pairs(workspace, *paths) for twin in pair["twins"]
    }


def reported(workspace, *arguments):
    findings = workspace.findings("--select", "CLN201", *arguments)
    return {tuple(sorted((finding["path"], finding["related"][0]["path"]))) for finding in findings}


@pytest.fixture
def port(workspace):
    """A pair that the model is sure of, and one with too little logic for it."""
    return workspace.write(PAIR | SEASON).commit()


def test_scan_accept_and_compare_pair_alike(port):
    both = {("java/TokenBucket.java", "python/rate_limit.py"), tuple(SEASON)}
    assert reported(port) == both
    assert {(pair["java"], pair["python"]) for pair in pairs(port)} == both
    assert "2 watched pairs" in port.run("accept").err
    assert not reported(port)


@pytest.mark.parametrize("path", SEASON)
def test_a_pair_of_namesakes_is_found_from_either_file_alone(port, path):
    assert reported(port, path) == {tuple(SEASON)}


def test_namesakes_with_little_logic_are_no_pair_outside_a_port(port):
    port.write({f"other/{path}": text.replace("Season", "Quarter") for path, text in SEASON.items()})
    assert not any(java.startswith("other/") for java, _ in reported(port))


def test_a_watched_pair_makes_its_trees_a_port(workspace):
    workspace.write(SEASON).write(
        {path.replace("eason", "ide"): text.replace("eason", "ide") for path, text in SEASON.items()}
    )
    assert not reported(workspace)
    workspace.run("accept", "--pair", *SEASON)
    assert reported(workspace) == {("java/calendar/Side.java", "python/side.py")}


def test_a_name_alone_pairs_nothing(port):
    port.write({"python/season.py": "class Season:\n    def episodes(self):\n        return self.show.list()\n"})
    assert reported(port) == {("java/TokenBucket.java", "python/rate_limit.py")}


def test_a_test_is_no_twin_of_library_code(port):
    (port.root / "python/tests").mkdir()
    port.git("mv", "python/rate_limit.py", "python/tests/rate_limit.py")
    assert not reported(port)
    (port.root / "java/test").mkdir()
    port.git("mv", "java/TokenBucket.java", "java/test/TokenBucket.java")
    assert ("java/test/TokenBucket.java", "python/tests/rate_limit.py") in reported(port)


def test_a_library_class_may_be_named_test(port):
    port.git("mv", "java/TokenBucket.java", "java/BucketTest.java")
    assert ("java/BucketTest.java", "python/rate_limit.py") in reported(port)


SHAPES = {
    "java/G2Span.java": """
        public class G2Span {
            private double lo, hi;
            public G2Span(double lo, double hi) { this.lo = lo; this.hi = hi; }
            public G2Span(G2Point point) { this(point.x, point.x); }
            public static G2Span empty() { return new G2Span(1, 0); }
            public double getLo() { return lo; }
            public void setLo(double lo) { this.lo = lo; }
            public double getHi() { return hi; }
            public double length() { return hi - lo; }
            public boolean contains(double x) { return lo <= x && x <= hi; }
            public boolean contains(G2Span other) { return other.lo >= lo && other.hi <= hi; }
            public G2Span grown(double by) { return new G2Span(lo - by, hi + by); }
            public String toString() { return lo + ".." + hi; }
        }
    """,
    "python/shapes.py": """
        class Disc:
            def __init__(self, centre, radius):
                self.centre, self.radius = centre, radius

            def __repr__(self):
                return f"{self.centre}+{self.radius}"

            @classmethod
            def empty(cls):
                return cls(0, -1)

            def contains(self, x):
                return abs(x - self.centre) <= self.radius

            def area(self):
                return 3.14 * self.radius**2


        class Range:
            def length(self):
                return self._hi - self._lo


        class Span(Range):
            def __init__(self, lo, hi):
                self._lo, self._hi = lo, hi

            @classmethod
            def from_point(cls, point):
                return cls(point.x, point.x)

            @property
            def lo(self):
                return self._lo

            @lo.setter
            def lo(self, lo):
                self._lo = lo

            def get_kind(self):
                return self._kind

            def contains(self, x):
                return self._lo <= x <= self._hi

            def grown(self, by):
                return Span(self._lo - by, self._hi + by)
    """,
}


def test_members_pair_only_within_paired_classes(workspace):
    assert twins(workspace.write(SHAPES), *SHAPES) == {
        "G2Span.G2Span(double, double)": "Span.__init__",
        "G2Span.G2Span(G2Point)": "Span.from_point",
        "G2Span.getLo()": "Span.lo",
        "G2Span.setLo(double)": "Span.lo#2",
        "G2Span.length()": "Range.length",
        "G2Span.contains(double)": "Span.contains",
        "G2Span.contains(G2Span)": "Span.contains",
        "G2Span.grown(double)": "Span.grown",
    }


def test_an_overload_that_was_not_compared_is_not_passed(workspace):
    (pair,) = pairs(workspace.write(SHAPES), *SHAPES)
    assert [twin["java"]["symbol"] for twin in pair["twins"] if not twin["compared"]] == ["G2Span.contains(G2Span)"]
    (row,) = (line for line in workspace.run("compare", *SHAPES).out.splitlines() if "contains(G2Span)" in line)
    assert row.endswith("not compared")
    assert workspace.run("compare", *SHAPES, "--format", "html").out.count('data-status="unread"') == 1


TABLES = {
    "java/Units.java": """
        import java.util.*;

        public class Units {
            static final Map<String, Integer> SIZES;
            static int calls;
            static {
                SIZES = new HashMap<>();
                SIZES.put("kB", 1000);
            }
            enum Kind { DECIMAL, BINARY, MIXED; static final int COUNT = 3; }
            static int sizeOf(String unit) { return SIZES.get(unit); }
        }
    """,
    "python/units.py": """
        from enum import Enum

        SIZES = {"kB": 1000}
        calls = 0


        class Kind(Enum):
            DECIMAL = 0
            BINARY = 1
            OCTAL = 2


        def size_of(unit):
            return SIZES[unit]
    """,
}


def test_a_table_that_a_static_block_fills_has_a_twin(workspace):
    found = twins(workspace.write(TABLES), *TABLES)
    assert found["Units.SIZES"] == "SIZES"
    assert "Units.calls" not in found
    workspace.run("accept", "--pair", *TABLES)
    workspace.edit("python/units.py", "1000", "1024")
    assert ("CLN202", "python/units.py") in workspace.found("--select", "CLN202")


def test_an_enum_member_without_a_twin_is_listed(workspace):
    (pair,) = pairs(workspace.write(TABLES), *TABLES)
    assert twins(workspace, *TABLES)["Units.Kind.BINARY"] == "Kind.BINARY"
    assert [[member["name"] for member in pair[key]] for key in ("java_only", "python_only")] == [["MIXED"], ["OCTAL"]]


def test_a_difference_that_repeats_is_one_entry(workspace):
    limits = {"Up": 10, "Down": 10, "Left": 10, "Right": 12}
    java = "".join(f"int step{way}(int n) {{ return move{way}(n, 9); }}\n" for way in limits)
    python = "".join(f"def step{way}(n):\n    return move{way}(n, {limit})\n" for way, limit in limits.items())
    workspace.write({"Walk.java": f"class Walk {{\n{java}}}", "walk.py": python})
    table = workspace.run("compare", "Walk.java", "walk.py").out
    assert "the same in 2 more: Walk.stepDown, Walk.stepLeft\n" in table
    assert sorted(table.count(f"differs: see {rank}") for rank in (1, 2, 3)) == [0, 1, 3]
    assert "Twins that differ: 4" in table
    assert workspace.run("compare", "Walk.java", "walk.py", "--format", "html").out.count("the same in") == 1


CLOCK = {
    "Clock.java": """
        public class Clock {
            private final int hour, minute;
            Clock(int hour, int minute) { this.hour = hour; this.minute = minute; }
            Clock(Stamp stamp) {
                int minutes = stamp.seconds / 60 % 1440;
                this.hour = minutes / 60;
                this.minute = minutes % 60;
            }
            static Clock fromStamp(Stamp stamp) { return new Clock(stamp); }
            int ahead(int by) { return hour + by; }
        }
    """,
    "clock.py": """
        class Clock:
            def __init__(self, hour, minute):
                self.hour = hour
                self.minute = minute

            @classmethod
            def from_stamp(cls, stamp):
                minutes = stamp.seconds // 60 % 1440
                return cls(minutes // 60, minutes % 60)

            def ahead(self, by):
                return self.hour + by
    """,
}


def test_a_factory_that_does_a_constructors_work_is_its_twin(workspace):
    found = twins(workspace.write(CLOCK), *CLOCK)
    assert found["Clock.Clock(Stamp)"] == found["Clock.fromStamp(Stamp)"] == "Clock.from_stamp"
    assert found["Clock.Clock(int, int)"] == "Clock.__init__"


def test_a_twin_whose_parameters_change_stays_paired_while_its_port_is_owed(workspace):
    workspace.write(CLOCK).run("accept", "--pair", *CLOCK)
    workspace.edit("Clock.java", "(int by) { return hour + by;", "(int by, int zone) { return hour + by - zone;")
    for command in ("defer", "accept"):
        assert workspace.run(command).code == 0
    assert "Owed: 1" in workspace.run("status").out
    workspace.edit(
        "clock.py", "by):\n        return self.hour + by", "by, zone):\n        return self.hour + by - zone"
    )
    assert workspace.run("status", "--check").code == 0
    workspace.run("accept")
    assert twins(workspace, *CLOCK)["Clock.ahead(int, int)"] == "Clock.ahead"


def test_a_method_that_both_sides_drop_is_not_found_in_another_class_of_the_module(workspace):
    java = "class %s {\n    int getYear() { return year; }\n    int next(int n) { return index + n; }\n}\n"
    getter = "    def get_year(self):\n        return self.year\n"
    python = "class %s:\n%s    def next(self, n):\n        return self.index + n\n"
    workspace.write({"Day.java": java % "Day", "Term.java": java % "Term"})
    workspace.write({"solar.py": python % ("Day", getter) + python % ("Term", getter)})
    workspace.run("accept", "--pair", "Day.java", "solar.py", "--pair", "Term.java", "solar.py")
    workspace.edit("Day.java", "    int getYear() { return year; }\n", "")
    workspace.write({"solar.py": python % ("Day", "") + python % ("Term", getter)})
    assert not workspace.found("--select", "CLN202,CLN203")


@pytest.mark.parametrize("seed", range(3))
def test_classes_with_the_same_methods_keep_to_their_own_twins(workspace, seed):
    chance = random.Random(seed)
    names = ["size", "clear", "first", "last", "total", "reset"]
    classes = {name: chance.sample(names, 4) for name in ("Heap", "Ring", "Stack", "Queue")}
    java = {name: "".join(f"int {one}() {{ return count + 1; }}\n" for one in own) for name, own in classes.items()}
    workspace.write({f"java/{name}Impl.java": f"class {name}Impl {{\n{body}}}" for name, body in java.items()})
    method = "    def %s(self):\n        return self.count + 1\n"
    python = [
        f"class {name}:\n" + "".join(method % one for one in chance.sample(own, 3)) for name, own in classes.items()
    ]
    workspace.write({"python/boxes.py": "".join(chance.sample(python, len(python)))})
    for name in classes:
        found = twins(workspace, f"java/{name}Impl.java", "python/boxes.py")
        assert len(found) == 3
        assert all(ours == theirs.replace(".", "Impl.") + "()" for ours, theirs in found.items())
