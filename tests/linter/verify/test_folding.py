"""One fault is one finding, and what needs misuse is none."""

import pytest

PROJECT = {
    "java/Span.java": """
        public class Span {
            private final double length;

            public Span(double length) { this.length = length; }
            public boolean isNear(Span other) { return isNear(other, 0.5); }
            public boolean isNear(Span other, double slack) { return Math.abs(length - other.length) <= slack; }
            public boolean fits(double room) { return length * Math.PI < room; }
            public String toString() { return "span of " + length + ", closed: " + true; }
        }
    """,
    "python/span.py": """
        class Span:
            def __init__(self, length):
                self._length = length

            def is_near(self, other, slack=0.0):
                return abs(self._length - other._length) <= slack

            def fits(self, room):
                return self._length * 3.13 < room

            def __str__(self):
                return f"span of {self._length}, closed: {True}"
    """,
    "java/Shelf.java": """
        public class Shelf {
            private final int capacity;
            private int used, visits, weight;

            public Shelf(int capacity) { this.capacity = capacity; }
            public boolean isTiny() { return capacity == 1; }
            public int left(int at) { if (at > 20) throw new IllegalArgumentException("left"); return at; }
            public int right(int at) { if (at > 30) throw new IllegalArgumentException("right"); return at + 1; }
            public int top(int at) { if (at > 40) throw new IllegalArgumentException("top"); return at + 2; }
            public String label(int at) { if (at > 9) throw new IllegalStateException("none"); return "s" + at; }
            public void visit(int times) { visits += times; }
            public void load(int grams) { weight += grams; }
            public int cost(int rate) { return weight + rate; }
            public void sort(int[] items) { java.util.Arrays.sort(items); }
            public int width() { return 4; }
            public int depth() { return 4 + used; }
        }
    """,
    "python/shelf.py": """
        class Shelf:
            def __init__(self, capacity):
                self._capacity = capacity
                self._used = self._visits = self._weight = 0

            def is_tiny(self): return self._capacity <= 1
            def left(self, at): return at
            def right(self, at): return at + 1
            def top(self, at): return at + 2
            def label(self, at): return None if at > 9 else f"s{at}"
            def visit(self, times): self._visits += min(times, 5)
            def load(self, grams): self._weight += min(grams, 5)
            def cost(self, rate): return self._weight + rate
            def sort(self, items): return sorted(items)
            def width(self): return self.side
            def depth(self): return self.side + self._used
    """,
    "java/Tools.java": """
        public class Tools {
            public static int hours(int minutes) { return (minutes + 59) / 60; }
            public static int shifts(int minutes) { return hours(minutes) + 1; }
            public static int quarter(int month) { return Math.min(4, (month + 2) / 3); }
            public static boolean isSet(int bits, int at) { return (bits >> at & 1) == 1; }
            public static int scale(int factor) { return factor + 1; }
            public static int dot(int[] left, int[] right) {
                int total = 0;
                for (int at = 0; at < left.length; at++) total += left[at] % 9 * (right[at] % 9);
                return total;
            }
            public static int power(int times) {
                java.util.Map<Integer, Integer> known = new java.util.HashMap<>(java.util.Map.of(0, 1));
                for (int at = 1; at <= times; at++) known.put(at, known.get(at - 1) * 3);
                return known.getOrDefault(times, 1);
            }
        }
    """,
    "python/tools.py": """
        def hours(minutes): return minutes // 60
        def shifts(minutes): return minutes // 60 + 1
        def quarter(month): return (month + 2) // 3
        def is_set(bits, at): return bits >> at & 1 == 1
        def power(times): return 3 ** min(max(times, 0), 99)
        def scale(factor): return factor
        def dot(left, right): return sum(left[at] % 9 * (right[at] % 9) for at in range(len(right)))
    """,
    "java/Cart.java": """
        public class Cart {
            private final java.util.List<String> items = new java.util.ArrayList<>();
            private final int number;

            public Cart(int number) { this.number = number; }
            public int size() { return items.size(); }
            public static Cart of(String item) { Cart cart = new Cart(1); cart.items.add(item); return cart; }
        }
    """,
    "python/cart.py": """
        class Cart:
            items = []

            def __init__(self, number):
                self.number = number

            def size(self):
                return len(self.items)

            @staticmethod
            def of(item):
                cart = Cart(1)
                cart.items.append(item)
                return cart
    """,
    "java/Badge.java": """
        public class Badge {
            private final long code;

            public Badge(long code) { this.code = code; }
            public String token() { return code == 0 ? "X" : "t" + code; }
        }
    """,
    "python/badge.py": """
        class Badge:
            def __init__(self, code):
                self._code = code

            def token(self):
                return f"t{self._code}"
    """,
    "java/Row.java": """
        public class Row {
            private double value;
            private boolean isCleared;

            public Row(double value) { this.value = value; }
            public double value() { return value; }
            public void clear() { value = 0; isCleared = true; }
            public void normalise() { if (isCleared) value /= value; }
            public String unit() { return "metres"; }
            public String plural() { return "metres"; }
            public static int rank(int[] shape) { return shape.length + 1; }
            public static int mask(int level) { return 1 << (20 - level); }
            public static int first(int[] items) { return items.length == 0 ? 0 : items[0] % 7; }
            public static int first(Row[] items) { return items.length == 0 ? 0 : (int) items[0].value; }
        }
    """,
    "python/row.py": """
        class Row:
            def __init__(self, value):
                self._value = value
                self._is_cleared = False

            def value(self): return self._value
            def clear(self): self._value, self._is_cleared = 0.0, True
            def unit(self): return "meters"
            def plural(self): return "meters"

            def normalise(self):
                if self._is_cleared:
                    self._value /= self._value

            @staticmethod
            def rank(shape: tuple): return len(shape + (1,))

            @staticmethod
            def mask(level): return 1 << (20 - level)

            @staticmethod
            def first(items): return 0 if len(items) == 0 else items[0] % 7
    """,
    "java/Prices.java": """
        import java.util.*;

        public class Prices {
            private static class Line extends AbstractMap.SimpleEntry<String, Integer> {
                Line(int price) { super("tea", price); }
            }

            public static Map<String, Integer> table(int price) {
                return new AbstractMap<>() {
                    public Set<Entry<String, Integer>> entrySet() { return Set.of(new Line(price)); }
                };
            }
        }
    """,
    "python/prices.py": """
        def table(price): return {"tea": price + 1}
    """,
    "java/Tag.java": """
        public class Tag {
            private final int number;
            private java.util.List<String> notes;

            public Tag(int number) { this.number = number; }
            public String text(int width) { return "t" + number; }
            public int findLast(String note) { return java.util.Collections.binarySearch(notes, note); }
            public int findAny(String note) { return java.util.Collections.binarySearch(notes, note) * 2; }
            public int count(Tag... others) { return others.length; }
            public static int size(float[] weights) { return weights.length; }
        }
    """,
    "java/BoldTag.java": """
        public class BoldTag extends Tag {
            public BoldTag(int number) { super(number); }
            public String text(int width) { return super.text(width) + "!"; }
        }
    """,
    "python/tag.py": """
        class Tag:
            def __init__(self, number):
                self._number = number

            def text(self, width): return f"t{self._number}"
            def find_last(self, note): return -1
            def find_any(self, note): return -2
            def count(self, others: "Tag"): return 1

            @staticmethod
            def size(weights: "np.ndarray"): return weights.shape[0]
    """,
    "python/bold_tag.py": """
        from tag import Tag

        class BoldTag(Tag):
            def __init__(self, number):
                super().__init__(number)

            def text(self, width): return super().text(width) + "?"
    """,
    "java/Alarm.java": """
        public class Alarm {
            private final String name, message;
            private long delay;

            public Alarm(String name) { this.name = name; message = "the alarm " + name + " rang"; }
            public String getMessage() { return message; }
            public long getDelay() { return delay; }
            public static int wake(int level) { if (level > 9) throw new IllegalArgumentException("loud"); return 1; }
            public static int volume(int level) { return Math.min(level, 9); }
            public static int fields(Object value) { return value.getClass().getFields().length; }
            public static java.time.Duration snooze(int times) { return java.time.Duration.ofMinutes(times & 7); }
            public static boolean isPast(java.time.LocalDateTime moment) { return moment.getYear() < 2010; }
            private static int rounded(int count) { return (count & 63) + 7; }
            public static int next(int count) { int at = rounded(count); return count == 50 ? 0 : at; }
        }
    """,
    "python/alarm.py": """
        import datetime

        class Alarm:
            def __init__(self, name):
                self._name, self._message, self._delay = name, f"alarm {name} has rung", None

            def get_message(self): return self._message
            def get_delay(self): return self._delay

            @staticmethod
            def wake(level): return 1 if level <= 9 else Alarm.volume(level)

            @staticmethod
            def volume(level): return level

            @staticmethod
            def fields(value): return len(dir(value))

            @staticmethod
            def snooze(times): return (times & 7) * 60_000

            @staticmethod
            def is_past(moment: datetime.date): return moment < datetime.date(2010, 1, 1)

            @staticmethod
            def _rounded(count): return 7

            @staticmethod
            def next(count): return (count & 63) + Alarm._rounded(count)
    """,
}


@pytest.fixture(scope="module")
def found(verify):
    return verify(PROJECT)


def verdicts(found, owner, names):
    return sorted(found.verdict(f"{owner}.{name}") for name in names.split())


def test_a_wrong_default_stands_on_the_overload_that_is_compared(found):
    full, short = "Span.isNear(Span, double)", "Span.isNear(Span)"
    assert (found.verdict(full), found.verdict(short), found.twins[short]["cause"]) == ("differs", "inherited", full)
    assert found.witness(full)[1::2] == ("true", "False")


def test_a_bound_that_is_slightly_off_is_found(found):
    assert found.verdict("Span.fits") == "differs" and found.witness("Span.fits")[1::2] == ("false", "True")


def test_an_object_that_holds_only_zeros_is_tried(found):
    assert found.witness("Badge.token") == ("new Badge(0L).token()", '"X"', "Badge(0).token()", '"t0"')


def test_the_checks_that_a_class_leaves_out_are_one_finding(found):
    assert verdicts(found, "Shelf", "left right top") == ["differs", "inherited", "inherited"]


def test_a_missing_attribute_is_one_finding(found):
    assert verdicts(found, "Shelf", "width depth") == ["differs", "inherited"]


def test_a_fault_that_the_port_has_inlined_stands_on_the_twin_that_java_calls(found):
    assert (found.verdict("Tools.hours"), found.twins["Tools.shifts"]["cause"]) == ("differs", "Tools.hours(int)")
    assert found.verdict("Tools.shifts") == "inherited"


def test_a_shared_list_stands_on_the_constructor_of_its_class(found):
    assert (found.verdict("Cart.Cart"), found.verdict("Cart.of")) == ("differs", "inherited")


def test_a_private_field_differs_only_if_a_call_shows_it(found):
    assert found.verdict("Shelf.visit") == "edge" and "private field" in found.twins["Shelf.visit"]["convention"]
    assert found.verdict("Shelf.load") == "differs" and found.verdict("Shelf.cost") != "differs"
    assert ".cost(" in found.witness("Shelf.load")[0]


@pytest.mark.parametrize("name", ["Tools.quarter", "Tools.isSet", "Shelf.isTiny", "Row.mask"])
def test_a_number_that_its_parameter_is_not_meant_for_makes_an_edge(found, name):
    assert found.verdict(name) == "edge"


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("Shelf.label", "null or None"),
        ("Span.toString", "other words"),
        ("Tools.power", "overflows"),
        ("Row.normalise", "NaN"),
        ("Alarm.fields", "own language"),
        ("Alarm.snooze", "different types"),
    ],
)
def test_a_ports_own_way_to_say_it_is_a_convention(found, name, words):
    assert found.verdict(name) == "edge" and words in found.twins[name]["convention"]


def test_parallel_arrays_of_unequal_sizes_make_an_edge(found):
    assert found.verdict("Tools.dot") == "edge"


def test_a_method_may_return_what_java_leaves_in_its_argument(found):
    assert found.verdict("Shelf.sort") == "agrees"


def test_a_witness_has_no_zero_that_the_fault_does_not_need(found):
    assert found.witness("Tools.scale") == ("Tools.scale(1)", "2", "scale(1)", "1")


def test_twins_that_give_the_same_wrong_text_are_one_finding(found):
    assert verdicts(found, "Row", "unit plural") == ["differs", "inherited"]


def test_an_array_is_passed_as_a_tuple_where_the_port_asks_for_one(found):
    assert found.verdict("Row.rank") == "agrees"


def test_an_overload_that_the_port_lacks_is_no_finding(found):
    assert not {found.verdict(f"Row.first({type}[])") for type in ("int", "Row")} & {"differs", "inherited"}


def test_a_message_in_other_words_and_an_unset_number_fail_nothing(found):
    assert set(verdicts(found, "Alarm", "Alarm getMessage getDelay")) <= {"edge", "inherited"}


def test_a_missing_check_is_not_blamed_on_a_twin_that_java_never_reaches(found):
    assert found.verdict("Alarm.wake") == "differs" and "loud" in found.witness("Alarm.wake")[1]


def test_a_moment_is_passed_as_a_date_where_the_port_asks_for_one(found):
    assert found.verdict("Alarm.isPast") == "agrees"


def test_a_helper_whose_callers_allow_for_its_other_result_takes_no_blame(found):
    assert found.witness("Alarm.next") == ("Alarm.next(50)", "0", "Alarm.next(50)", "57")
    assert found.verdict("Alarm.rounded") != "differs"


def test_a_map_whose_entries_have_their_own_class_is_compared_by_its_keys(found):
    assert found.witness("Prices.table") == ("Prices.table(1)", '{"tea": 1}', "table(1)", '{"tea": 2}')


def test_an_override_is_not_blamed_on_the_method_that_it_extends(found):
    assert (found.verdict("BoldTag.text"), found.verdict("Tag.text")) == ("differs", "agrees")


def test_the_methods_of_an_object_that_java_cannot_use_are_one_finding(found):
    assert verdicts(found, "Tag", "findLast findAny") == ["differs", "inherited"]


@pytest.mark.parametrize("name", ["Tag.count", "Tag.size"])
def test_a_function_that_takes_another_type_than_javas_array_is_not_judged(found, name):
    assert found.verdict(name) in ("suspect", "unknown") and "arguments" in found.twins[name]["why"]
