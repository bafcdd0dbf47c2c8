"""Objects, blame, conventions and the kinds of value, in one project."""

import pytest
from port_samples import METER


def meter(name, *edits):
    """A copy of the meter under another name, with edits to its port."""
    java, python = (text.replace("Meter", name) for text in METER.values())
    for old, new in edits:
        assert old in python
        python = python.replace(old, new)
    return {f"java/{name}.java": java, f"python/{name.lower()}.py": python}


FAITHFUL_KINDS = "price larger dueDate expiry square initials entries first isGreeting count half span peek order"
PROJECT = {
    **METER,
    **meter("Gauge", ("self._used + units", "units"), ("-(-amount // people)", "amount // people")),
    **meter("Quota", ("if limit < 1", "if False")),
    "java/Kinds.java": """
        import java.math.*;
        import java.time.*;
        import java.util.*;

        public class Kinds {
            public enum Size { SMALL, LARGE }

            public static int price(Size size) { return size == Size.SMALL ? 3 : 5; }
            public static Size larger(Size size) { return Size.LARGE; }
            public static LocalDate dueDate(LocalDate day) { return day.plusDays(30); }
            public static int weekday(LocalDate day) { return day.getDayOfWeek().getValue(); }
            public static Instant expiry(Instant start, Duration life) { return start.plus(life); }
            public static BigDecimal cents(BigDecimal amount) { return amount.setScale(2, RoundingMode.HALF_UP); }
            public static BigInteger square(BigInteger number) { return number.multiply(number); }
            public static Set<String> initials(List<String> names) {
                Set<String> found = new HashSet<>();
                for (String name : names) if (name.startsWith("a")) found.add(name);
                return found;
            }
            public static int entries(Map<String, Integer> stock) { return stock.size(); }
            public static Optional<String> first(List<String> names) { return names.stream().findFirst(); }
            public static boolean isGreeting(char[] letters) { return new String(letters).startsWith("a"); }
            public static int count(String... names) { return names.length; }
            public static float half(float number) { return number / 2; }
            public static int span(int low, int high) { return low < high ? 1 : 0; }
            public static int peek(java.io.InputStream bytes) throws Exception { return bytes.read(); }
            public static void show(java.io.PrintWriter out, String name) { out.print("a " + name); }
            public static void order(int[] items) { Arrays.sort(items); }
            public static void flip(int[] items) { for (int at = 0; at < items.length; at++) items[at] ^= 1; }
        }
    """,
    "python/kinds.py": """
        import datetime
        import decimal
        import enum


        class Size(enum.Enum):
            SMALL = "s"
            LARGE = "l"


        def price(size): return 3 if size is Size.SMALL else 5
        def larger(size): return Size.LARGE
        def due_date(day): return day + datetime.timedelta(days=30)
        def weekday(day): return day.weekday()
        def expiry(start, life): return start + life
        def cents(amount): return amount.quantize(decimal.Decimal("0.01"))
        def square(number): return number * number
        def initials(names): return {name for name in names if name.startswith("a")}
        def entries(stock): return len(stock.keys())
        def first(names): return names[0] if names else None
        def is_greeting(letters): return letters.startswith("a")
        def count(*names): return len(names)
        def half(number): return number / 2
        def span(high, low): return int(low < high)
        def peek(bytes): return (bytes.read(1) or [-1])[0]
        def show(out, name): out.write("A " + name)
        def order(items): items.sort()
        def flip(items): items = [item ^ 1 for item in items]
    """,
    "java/Habits.java": """
        public class Habits {
            public static int find(int digit) { return java.util.List.of(3, 5, 3).indexOf(digit); }
            public static int findLast(int digit) { return java.util.List.of(3, 5, 3).lastIndexOf(digit); }
            public static int factorial(int n) { return n < 2 ? 1 : n * factorial(n - 1); }
            public static int face(int side) { return side & 7; }
            public enum Mood { CALM, LOUD }
            public static int volume(Mood mood) { return mood == Mood.LOUD ? 9 : 0; }
            public static int greet(String name) { return name.length(); }
            public static double jitter() { return Math.random(); }
            public static boolean toss(int round) { return Math.random() < 0.5; }
            public static long now() { return System.nanoTime(); }
            public static int spin(int n) { while (true) { } }
            public static int quit(int n) { System.exit(3); return n; }
            public static int nap(int n) throws Exception { Thread.sleep(600_000); return n; }
            public static int stuck(int n) { return n; }
            public static int ticket(String code) { return code.length() > 200 ? secret(code) : 0; }
            public static int fee(int units) { return units < 0 ? 0 : rate(units & 63); }
            public static int toll(int units) { return units < 0 ? 0 : band(units & 63); }
            public static int yearKind(int year) { return year < 50 ? 0 : 1; }
            public static int discount(int total) { return total < 50000 ? 0 : 5; }

            private static int secret(String code) { return 1; }
            private static int rate(int units) { return units / 2 + 1; }
            private static int band(int units) { return units / 10; }
        }
    """,
    "python/habits.py": """
        import os
        import random
        import time


        def find(digit): return {3: 0, 5: 1}.get(digit)
        def find_last(digit): return {3: 2, 5: 1}.get(digit)
        def factorial(n): return 1 if n < 2 else n * factorial(n - 1)
        def volume(mood): return 9 if mood == "loud" else 0
        def greet(name): return lenght(name)
        def jitter(): return random.random()
        def toss(round): return random.random() < 0.5
        def now(): return time.time_ns()
        def spin(n): return max(iter(int, 1))
        def quit(n): os._exit(3)
        def nap(n): time.sleep(600)
        def fee(units): return 0 if units < 0 else _rate(units & 63)
        def toll(units): return 0 if units < 0 else _band(units & 63)
        def _rate(units): return units // 2
        def _band(units): return units // 10
        def year_kind(year): return 1
        def discount(total): return 0 if total <= 50000 else 5


        def face(side):
            assert 0 <= side < 6
            return side


        def stuck(n):
            while True:
                pass


        def ticket(code):
            if len(code) > 200:
                code = code.strip()
                code = code.lower()
                return 1
            return 0
    """,
    "python/tests/test_habits.py": """
        import habits


        def test_them():
            assert habits.year_kind(2024) == habits.year_kind(1999)
            assert habits.discount(49999) < habits.discount(80000)
    """,
    "java/Basket.java": """
        public class Basket {
            private final java.util.List<String> items = new java.util.ArrayList<>();
            private final String owner;

            public Basket(String owner) { this.owner = owner; }
            public void add(String item) { items.add(item); }
            public int size() { return items.size(); }
        }
    """,
    "python/basket.py": """
        class Basket:
            items = []

            def __init__(self, owner):
                self.owner = owner

            def add(self, item):
                self.items.append(item)

            def __len__(self):
                return len(self.items)
    """,
    "java/Latch.java": """
        public class Latch {
            public static int pass(boolean isAllowed) {
                if (!isAllowed) throw new IllegalStateException();
                return 1;
            }

            public static int enter(boolean isAllowed) { return pass(true) + 1; }
        }
    """,
    "python/latch.py": """
        import threading

        _LOCK = threading.Lock()


        def pass_(is_allowed):
            _LOCK.acquire()
            if not is_allowed:
                raise RuntimeError
            _LOCK.release()
            return 1


        def enter(is_allowed):
            return pass_(True) + 1
    """,
    "java/Stamp.java": """
        public class Stamp {
            private final long created = System.nanoTime();
            private final int angle;
            private String cache;

            public Stamp(int angle) { this.angle = angle & 255; }
            public int getAngle() { cache = "read"; return angle; }
            public Stamp next() { return new Stamp(angle + 1); }
            public int hashCode() { return angle * 31; }
        }
    """,
    "python/stamp.py": """
        import time


        class Stamp:
            def __init__(self, angle):
                self._created = time.time_ns()
                self._angle = (angle & 255) * 60
                self._cache = None

            def get_angle(self):
                return self._angle // 60

            def next(self):
                return Stamp(self._angle // 60 + 1)

            def __hash__(self):
                return self._angle
    """,
}


@pytest.fixture(scope="module")
def found(verify):
    return verify(PROJECT)


def test_twins_that_are_written_differently_agree(found):
    assert found.verdict("Meter.remaining") == found.verdict("Meter.label") == "agrees"
    assert not [name for name in found.with_verdict("differs") if name.startswith("Meter.")]


def test_a_fault_that_needs_two_calls_is_blamed_on_the_one_that_changes_the_state(found):
    assert [name for name in found.with_verdict("differs") if name.startswith("Gauge.")] == [
        "Gauge.share",
        "Gauge.spend",
    ]
    java_call, java_outcome, python_call, python_outcome = found.witness("Gauge.spend")
    assert java_call.startswith("var gauge = new Gauge(") and java_call.count("gauge.spend(") == 2
    assert python_call.endswith("; gauge.remaining") and int(java_outcome) < int(python_outcome)


def test_one_fault_is_one_finding(found):
    assert found.verdict("Gauge.shareWithTip") == "inherited"
    assert found.twins["Gauge.shareWithTip"]["cause"] == "Gauge.share(int, int)"
    assert found.twins["Gauge.shareWithTip"]["witness"] is None


def test_a_missing_check_differs(found):
    assert found.verdict("Quota.Quota") == "differs"
    assert found.witness("Quota.Quota")[:3] == ("new Quota(0)", "throws IllegalArgumentException: limit", "Quota(0)")


@pytest.mark.parametrize("name", FAITHFUL_KINDS.split())
def test_each_kind_of_value_reaches_both_sides(found, name):
    assert found.verdict(f"Kinds.{name}") == "agrees"


@pytest.mark.parametrize(
    ("name", "java", "python"),
    [
        ("weekday", "LocalDate.parse(", "datetime.date("),
        ("cents", "new BigDecimal(", "decimal.Decimal("),
        ("show", "new PrintWriter(", "io.StringIO()"),
        ("flip", "new int[] {1}", "[1]"),
    ],
)
def test_a_fault_shows_in_each_kind_of_value(found, name, java, python):
    java_call, _, python_call, _ = found.witness(f"Kinds.{name}")
    assert found.verdict(f"Kinds.{name}") == "differs" and java in java_call and python in python_call


def test_a_convention_fails_nothing(found):
    conventions = [found.twins[f"Habits.{name}"]["convention"] for name in ("find", "findLast", "factorial")]
    assert "null or None" in conventions[0] and conventions[0] == conventions[1] and "overflows" in conventions[2]
    assert {found.verdict(f"Habits.{name}") for name in ("find", "findLast", "factorial")} == {"edge"}


def test_an_enum_without_a_twin_makes_no_finding(found):
    assert found.verdict("Habits.volume") in ("unknown", "suspect")
    assert "have no twins" in found.twins["Habits.volume"]["why"]


def test_an_assertion_is_a_precondition(found):
    assert found.verdict("Habits.face") == "agrees"


def test_a_twin_that_always_crashes_differs(found):
    assert found.verdict("Habits.greet") == "differs"
    assert found.witness("Habits.greet")[3] == "raises NameError: name 'lenght' is not defined"


@pytest.mark.parametrize("name", ["jitter", "toss", "now"])
def test_chance_and_the_clock_are_no_difference(found, name):
    assert found.verdict(f"Habits.{name}") == "unknown"
    assert "vary from run to run" in found.twins[f"Habits.{name}"]["why"]


@pytest.mark.parametrize(
    ("name", "why"), [("spin", "too many steps"), ("quit", "ends Java's"), ("nap", "doesn't return")]
)
def test_a_twin_that_hangs_or_exits_costs_only_itself(found, name, why):
    assert found.verdict(f"Habits.{name}") == "unknown" and why in found.twins[f"Habits.{name}"]["why"]


def test_a_port_that_never_returns_differs(found):
    assert found.verdict("Habits.stuck") == "differs" and "doesn't return" in found.witness("Habits.stuck")[3]


def test_twins_agree_only_if_most_of_the_port_ran(found):
    twin = found.twins["Habits.ticket"]
    assert (
        twin["verdict"] in ("unknown", "suspect") and twin["why"] == "too little of it ran" and twin["coverage"] < 0.5
    )


def test_a_private_helper_is_reached_through_its_callers(found):
    assert [found.verdict(f"Habits.{name}") for name in ("rate", "fee", "band")] == ["differs", "inherited", "agrees"]
    assert found.witness("Habits.rate") == ("Habits.fee(1)", "1", "fee(1)", "0")


def test_the_projects_tests_say_what_is_ordinary(found):
    assert found.verdict("Habits.yearKind") == "edge"
    assert (found.verdict("Habits.discount"), found.witness("Habits.discount")[2]) == ("differs", "discount(50000)")


def test_state_that_is_kept_another_way_is_no_difference(found):
    assert {found.verdict(f"Stamp.{name}") for name in ("Stamp", "getAngle", "next")} == {"agrees"}
    assert found.twins["Stamp.hashCode"]["why"] == "hash codes needn't agree"


def test_a_list_that_all_of_pythons_objects_share_is_one_finding(found):
    assert [found.verdict(f"Basket.{name}") for name in ("Basket", "add", "size")] == ["differs", "agrees", "agrees"]
    assert found.witness("Basket.Basket")[1:] == ("0", 'Basket("a").add("a"); len(Basket("a"))', "1")


def test_a_lock_that_one_call_leaves_held_spoils_no_other(found):
    assert found.verdict("Latch.enter") == "agrees"


def test_two_runs_give_one_report(verify):
    files = meter("Gauge", ("self._used + units", "units"), ("-(-amount // people)", "amount // people"))
    first, second = (verify(files, environment={"PYTHONHASHSEED": seed}) for seed in "12")
    assert first.report == second.report and first.err == second.err
