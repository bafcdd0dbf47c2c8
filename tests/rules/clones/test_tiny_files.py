"""In a few lines, one name or one guard is much of all that there is. It makes no clone, but the same logic does."""

import pytest

from clonelint.models.folders import SHIPPED_CLONE_MODEL, THRESHOLDS, read_part

UNRELATED = {
    "a name": (
        "class Scale { static int convert(int value) { return value * 1000; } }",
        'def convert(value):\n    return value.lower() == "true"\n',
    ),
    "a long name": (
        "class Urls { static String normalizeUserName(String userName) { return userName.trim().toLowerCase(); } }",
        'def normalize_user_name(user_name):\n    return user_name[:8] + "@" + DOMAIN\n',
    ),
    "the names of the class and its method": (
        "class Parser { int parse(String text) { return Integer.parseInt(text.trim()); } }",
        """
        class Parser:
            def parse(self, text):
                return [line.split(",") for line in text.splitlines()]
        """,
    ),
    "every name": (
        "class Door { void open() { lock.release(); } void close() { lock.acquire(); } }",
        """
        class Door:
            def open(self):
                self.angle += 90
            def close(self):
                print("shut", self.angle)
        """,
    ),
    "a guard": (
        """class Age { static boolean isAdult(int age) { if (age < 0) {
           throw new IllegalArgumentException("negative"); } return age >= 18; } }""",
        'def root(x):\n    if x < 0:\n        raise ValueError("negative")\n    return x ** 0.5\n',
    ),
    "a guard with its message": (
        """class Stats { static int first(List<Integer> values) { if (values.size() == 0) {
           throw new IllegalArgumentException("must not be empty"); } return values.get(0); } }""",
        """
        def mean(values):
            if len(values) == 0:
                raise ValueError("must not be empty")
            return sum(values) / len(values)
        """,
    ),
    "a long guard": (
        """class Grade { static char letter(int score) { if (score < 0 || score > 100) {
           throw new IllegalArgumentException("out of range"); } return score >= 50 ? 'P' : 'F'; } }""",
        """
        def dim(level):
            if level < 0 or level > 100:
                raise ValueError("out of range")
            lamp.send(level * 255 // 100)
        """,
    ),
    "a name and a guard": (
        """class Shop { static int price(int count) { if (count <= 0) {
           throw new IllegalArgumentException("count must be positive"); } return count * 250 + 99; } }""",
        """
        def price(count):
            if count <= 0:
                raise ValueError("count must be positive")
            return lookup(count).amount
        """,
    ),
}
PORTS = {
    "a loop": (
        "class Gcd { static int gcd(int a, int b) { while (b != 0) { int t = a % b; a = b; b = t; } return a; } }",
        "def gcd(a, b):\n    while b != 0:\n        t = a % b\n        a = b\n        b = t\n    return a\n",
    ),
    "a formula": (
        "class Heat { static double toFahrenheit(double celsius) { return celsius * 9 / 5 + 32; } }",
        "def to_fahrenheit(celsius):\n    return celsius * 9 / 5 + 32\n",
    ),
    "library calls": (
        """class Ranges { static int clamp(int value, int low, int high) { return Math.max(low, Math.min(high,
           value)); } }""",
        "def clamp(value, low, high):\n    return max(low, min(high, value))\n",
    ),
    "a guard and a test": (
        """class Age { static boolean isAdult(int age) { if (age < 0) {
           throw new IllegalArgumentException("negative"); } return age >= 18; } }""",
        'def is_adult(age):\n    if age < 0:\n        raise ValueError("negative")\n    return age >= 18\n',
    ),
    "a guard and a loop": (
        """class Maths { static long factorial(int n) {
           if (n < 0) throw new IllegalArgumentException("negative"); long result = 1; for (int i = 2; i <= n;
           i++) result *= i; return result; } }""",
        """
        def factorial(n):
            if n < 0:
                raise ValueError("negative")
            result = 1
            for i in range(2, n + 1):
                result *= i
            return result
        """,
    ),
    "one that has drifted": (
        "class Fee { static int fee(int amount) { if (amount > 500) { return amount * 2 / 100; } return 5; } }",
        "def fee(amount):\n    if amount >= 500:\n        return amount * 3 // 100\n    return 5\n",
    ),
    "another library": (
        """class Slugs { static String slugify(String title) {
           return title.trim().toLowerCase().replaceAll("[^a-z0-9]+", "-"); } }""",
        'def slugify(title):\n    return re.sub("[^a-z0-9]+", "-", title.strip().lower())\n',
    ),
}


@pytest.mark.parametrize(("java", "python"), UNRELATED.values(), ids=UNRELATED)
def test_tiny_files_that_share_little_are_no_clones(workspace, java, python):
    assert workspace.write({"One.java": java, "other.py": python}).found("--select=CLN201") == []


@pytest.mark.parametrize(("java", "python"), PORTS.values(), ids=PORTS)
def test_a_tiny_port_is_a_clone(workspace, java, python):
    assert workspace.write({"One.java": java, "other.py": python}).found("--select=CLN201") == [("CLN201", "One.java")]


def test_the_order_of_two_functions_is_no_evidence():
    assert "tree_order" not in read_part(SHIPPED_CLONE_MODEL, THRESHOLDS)["second_look"]["direct"]
