"""Edits to one statement of a twin, and idioms that only look like differences."""

import json

import pytest
from twin_commands import accept, codes, replace_once

JAVA = """
class Route {
    Stop first;
    int fare(Stop stop, int zones) {
        Zone zone = stop.getStation().getZone();
        int base = zone.price(zones);
        if (zones > 2) {
            record(zone);
        }
        return base + zone.surcharge(base);
    }
    String label(String name, int count) {
        if (count < 0) throw new IllegalArgumentException("negative");
        System.out.println("labelling " + name);
        return String.join("->", name.split(","));
    }
}
"""
PYTHON = """
class Route:
    def fare(self, stop, zones):
        zone = stop.get_station().get_zone()
        base = zone.price(zones)
        if zones > 2:
            self.record(zone)
        return base + zone.surcharge(base)

    def label(self, name, count):
        if count < 0:
            raise ValueError("a count is at least 0")
        return "->".join(name.split(","))
"""
PRICE, TEST = "        base = zone.price(zones)\n", "        if zones > 2:\n            self.record(zone)\n"


@pytest.fixture
def route(workspace):
    accept(workspace.write({"Route.java": JAVA, "route.py": PYTHON}), "--pair", "Route.java", "route.py")
    return workspace


@pytest.mark.parametrize(
    ("path", "old", "new"),
    [
        ("route.py", "stop.get_station()", "stop.get_zone()"),
        ("Route.java", "zone.price(zones)", "zone.surcharge(zones)"),
        ("route.py", '"->"', '"=>"'),
        ("route.py", "zone.surcharge(base)", "zone.surcharge((base, stop.delay))"),
        ("route.py", PRICE, ""),
        ("route.py", PRICE + TEST, TEST + "    " + PRICE),
        (
            "route.py",
            "        zone = stop.get_station().get_zone()\n" + PRICE,
            PRICE + "        zone = stop.get_station().get_zone()\n",
        ),
    ],
    ids=["getter", "callee", "string", "extended", "dropped", "indented", "read before it is set"],
)
def test_a_slip_is_drift(route, path, old, new):
    replace_once(route, path, old, new)
    assert codes(route, "--select", "CLN202,CLN203") == ["CLN202"]


@pytest.mark.parametrize(
    ("path", "old", "new"),
    [("Route.java", '"labelling "', '"naming "'), ("route.py", "a count is at least 0", "no count is below 0")],
    ids=["log line", "message"],
)
def test_wording_that_the_twin_lacks_is_no_slip(route, path, old, new):
    replace_once(route, path, old, new)
    assert codes(route, "--select", "CLN202,CLN203") == []


def compared(workspace, java, python):
    workspace.write({"A.java": f"import java.util.*;\nclass A {{ {java} }}", "a.py": python})
    (pair,) = json.loads(workspace.run("compare", "A.java", "a.py", "--format", "json").out)["pairs"]
    (twin,) = (one for one in pair["twins"] if one["java"]["name"] in ("f", "A"))
    return twin["differences"]["java"] + twin["differences"]["python"]


@pytest.mark.parametrize(
    ("java", "python"),
    [
        ("int f(int n) { return n * (n + 1) / 2; }", "def f(n):\n    return n * (n + 1) / 2"),
        (
            "int f(int a, int b, int c) { return Math.max(a, Math.max(b, c)); }",
            "def f(a, b, c):\n    return max(a, b, c)",
        ),
        (
            "int f(int n) { if ((n & 1) == 1) return 3; return 4; }",
            "def f(n):\n    if n & 1:\n        return 3\n    return 4",
        ),
        ('String f(String s) { return s.split("\\\\.", -1)[1]; }', 'def f(s):\n    return s.split(".", -1)[1]'),
        ("int f(int[] a) { return a.length - 1; }", "from elsewhere import *\ndef f(a):\n    return len(a) - 1"),
        (
            "int f(int n) { int sum = 0; for (int i = 2; i <= Math.sqrt(n); i++) sum += i; return sum; }",
            "import math\nrange = xrange\ndef f(n):\n    sum = 0\n"
            "    for i in range(2, int(math.sqrt(n)) + 1):\n        sum += i\n    return sum",
        ),
        (
            "int f(int n) { return n + 1; }",
            "import logging\n_LOGGER = logging.getLogger()\ndef f(n):\n    _LOGGER.error('up')\n    return n + 1",
        ),
        (
            "int year; A(int year) { check(year); this.year = year; }",
            "class Unit:\n    def __init__(self, year):\n        self.year = year\n"
            "class A(Unit):\n    def __init__(self, year):\n        check(year)\n        super().__init__(year)",
        ),
        (
            "List<Integer> f(int n) { List<Integer> all = new ArrayList<>(); all.add(n); fill(all); return all; }",
            "def f(n):\n    all = [n]\n    fill(all)\n    return all",
        ),
        (
            'int f(int n) { Preconditions.checkArgument(n > 2, "small"); return n + 1; }',
            "def f(n):\n    if n <= 2:\n        raise ValueError('small')\n    return n + 1",
        ),
    ],
    ids=["division", "max", "bit test", "split", "star import", "root", "logger", "base", "first item", "check"],
)
def test_an_idiom_is_no_difference(workspace, java, python):
    assert compared(workspace, java, python) == []


@pytest.mark.parametrize(
    ("java", "python", "words"),
    [
        (
            "long f(double x) { return Math.round(x); }",
            "def f(x):\n    return round(x)",
            "Java rounds 2.5 to 3, and Python to 2",
        ),
        (
            "void f(StringBuilder out, String name) { out.append(name); }",
            "def f(out, name):\n    out += name",
            "Java adds to the caller's text, and Python makes a new one",
        ),
        (
            "int f(String s) { if (s == null) return 3; return 4; }",
            "def f(s):\n    if s == '':\n        return 3\n    return 4",
            "Java tests for null, and Python for what is empty",
        ),
    ],
)
def test_a_trap_is_explained(workspace, java, python, words):
    assert compared(workspace, java, python)
    assert words in " ".join(workspace.run("compare", "A.java", "a.py").out.split())


def test_a_guard_that_one_overload_gains_is_ported_by_the_function_that_stands_for_all(workspace):
    java = "class A {\n int year;\n A(int year, String name) { this.year = year; }\n"
    java += " A(int year, int index) { this.year = year + index / 72; }\n}"
    python = "class A:\n    def __init__(self, year, key):\n        if isinstance(key, int):\n"
    python += "            self.year = year + key // 72\n        else:\n            self.year = year\n"
    accept(workspace.write({"A.java": java, "a.py": python}), "--pair", "A.java", "a.py")
    replace_once(workspace, "A.java", "name) {", "name) { if (year > 9999) throw new IllegalArgumentException();")
    assert codes(workspace, "--select", "CLN202,CLN203") == ["CLN202"]
    replace_once(workspace, "a.py", "key):\n", "key):\n        if year > 9999:\n            raise ValueError\n")
    assert codes(workspace, "--select", "CLN202,CLN203") == []


def test_a_statement_that_moves_after_a_ported_fix_is_not_passed_in_silence(route):
    replace_once(route, "Route.java", "zones) {", "zones) { if (zones > 99) throw new IllegalArgumentException();")
    replace_once(route, "route.py", "zones):\n", "zones):\n        if zones > 99:\n            raise ValueError\n")
    assert codes(route, "--select", "CLN202,CLN203") == []
    replace_once(route, "route.py", PRICE + TEST, TEST + "    " + PRICE)
    assert codes(route, "--select", "CLN202,CLN203") == ["CLN203"]


@pytest.mark.parametrize(("old", "new"), [("if loud:", "if zones:"), ("print(base)", "print(zone)")])
def test_another_variable_in_logging_is_not_hidden_by_a_ported_fix(workspace, old, new):
    logging = "        loud = stop.is_loud\n        if loud:\n            print(base)\n"
    workspace.write({"Route.java": JAVA, "route.py": PYTHON.replace(TEST, TEST + logging)})
    accept(workspace, "--pair", "Route.java", "route.py")
    replace_once(workspace, "Route.java", "zones) {", "zones) { if (zones > 99) throw new IllegalArgumentException();")
    replace_once(workspace, "route.py", "zones):\n", "zones):\n        if zones > 99:\n            raise ValueError\n")
    assert json.loads(workspace.run("status", "--format", "json").out)["unreviewed"] == []
    replace_once(workspace, "route.py", old, new)
    assert len(json.loads(workspace.run("status", "--format", "json").out)["unreviewed"]) == 1


def test_another_value_is_no_late_port_for_differing_less_from_the_twin(workspace):
    java = "class A { Node start(Node p) { return make(p, Context.INSTANCE); } }"
    python = "class A:\n    def start(self, p):\n        return self.make(p, Context.EMPTY)\n"
    others = {
        "A.java": " Object a() { return Context.EMPTY; } }",
        "a.py": "    def a(self):\n        return Context.INSTANCE\n",
    }
    workspace.write({"A.java": java[:-1] + others["A.java"], "a.py": python + others["a.py"]})
    accept(workspace, "--pair", "A.java", "a.py")
    replace_once(workspace, "A.java", "Context.INSTANCE", "p")
    assert [one["symbol"] for one in json.loads(workspace.run("status", "--format", "json").out)["unreviewed"]] == [
        "A.start"
    ]
