"""CLN202 stands on each one-sided change of behaviour, and on nothing else."""

import pytest

JAVA, PYTHON = "Calc.java", "calc.py"


def watch(workspace, java, python):
    """`java` is the body of the class Calc, unless it declares that class."""
    workspace.write({JAVA: java if "class Calc" in java else f"class Calc {{\n{java}\n}}\n", PYTHON: python})
    workspace.git("init", "--quiet")
    accept(workspace, "--pair", JAVA, PYTHON)


def accept(workspace, *arguments):
    assert workspace.run("accept", *arguments).code == 0


def edit(workspace, path, edits):
    for old, new in edits.items():
        assert old in workspace.read(path)
        workspace.write({path: workspace.read(path).replace(old, new, 1).encode()})


def drifted(workspace):
    return [finding["path"] for finding in workspace.findings("--select", "CLN202")]


# The Java side, the Python side, the side to edit, and the edits.
CHANGES = {
    "parentheses removed around xor": (
        "static int mix(int a, int b) { return (a ^ b) & 255; }",
        "def mix(a, b): return (a ^ b) & 255",
        PYTHON,
        {"(a ^ b)": "a ^ b"},
    ),
    "parentheses added around xor": (
        "static int mix(int a, int b, int c) { return a & b ^ c; }",
        "def mix(a, b, c): return a & b ^ c",
        PYTHON,
        {"b ^ c": "(b ^ c)"},
    ),
    "parentheses added around a walrus": (
        "static int pick(int a, int b) { int x = b > 0 ? a : 9; return x + x; }",
        "def pick(a, b): return (x := a if b > 0 else 9) + x",
        PYTHON,
        {"x := a": "(x := a)"},
    ),
    "a field from long to int": (
        "long total; long add(int n) { total += n; return total; }",
        "class Calc:\n  total = 0\n  def add(self, n):\n    self.total += n\n    return self.total",
        JAVA,
        {"long total": "int total"},
    ),
    "a boxed parameter from Double to Integer": (
        "static double half(Double n) { return n / 2; }",
        "def half(n): return n / 2",
        JAVA,
        {"Double n": "Integer n"},
    ),
    "a field becomes static": (
        "int count = 0; int next() { return ++count; }",
        "class Calc:\n  count = 0\n  def next(self):\n    self.count += 1\n    return self.count",
        JAVA,
        {"int count": "static int count"},
    ),
    "a field loses its initial value": (
        "int step = 5; int next(int n) { return n + step; }",
        "class Calc:\n  def __init__(self): self.step = 5\n  def next(self, n): return n + self.step",
        JAVA,
        {"step = 5": "step"},
    ),
    "a field gains an initial value": (
        "int count; int next() { return ++count; }",
        "class Calc:\n  count = 0\n  def next(self):\n    self.count += 1\n    return self.count",
        JAVA,
        {"int count": "int count = 1"},
    ),
    "a table that a static initialiser fills": (
        "static final int[] RATES; static { RATES = new int[] {5, 7}; } static int rate(int i) { return RATES[i]; }",
        "RATES = [5, 7]\ndef rate(i): return RATES[i]",
        JAVA,
        {"5, 7": "5, 8"},
    ),
    "the condition that chooses a constant": (
        "static final int LIMIT = Env.DEBUG ? 1 : 9; static int cap(int n) { return Math.min(n, LIMIT); }",
        "if env.DEBUG:\n  LIMIT = 1\nelse:\n  LIMIT = 9\ndef cap(n): return min(n, LIMIT)",
        PYTHON,
        {"if env": "if not env"},
    ),
    "an import that binds a name to another function": (
        "static double whole(double x) { return Math.floor(x); }",
        "from math import floor as rounded\ndef whole(x): return rounded(x)",
        PYTHON,
        {"floor": "ceil"},
    ),
    "a Java base class": (
        "class Calc extends Metric { int size(int n) { return n * unit(); } }",
        "class Calc(Metric):\n  def size(self, n): return n * self.unit()",
        JAVA,
        {"Metric": "Imperial"},
    ),
    "a Python base class": (
        "class Calc extends Metric { int size(int n) { return n * unit(); } }",
        "class Calc(Metric):\n  def size(self, n): return n * self.unit()",
        PYTHON,
        {"Metric": "Imperial"},
    ),
    "a class decorator": (
        "int total = 0; void add(int n) { total += n; }",
        "@dataclass\nclass Calc:\n  total: int = 0\n  def add(self, n): self.total += n",
        PYTHON,
        {"@dataclass": "@dataclass(frozen=True)"},
    ),
    "the order of a record's components": (
        "record Span(int start, int end) { int length() { return end - start; } }",
        "@dataclass\nclass Span:\n  start: int\n  end: int\n  def length(self): return self.end - self.start",
        JAVA,
        {"int start, int end": "int end, int start"},
    ),
    "the order of an enum whose ordinal is used": (
        "enum Level { LOW, HIGH; int weight() { return ordinal() * 10; } }",
        "class Level(Enum):\n  LOW = 0\n  HIGH = 1\n  def weight(self): return self.value * 10",
        JAVA,
        {"LOW, HIGH": "HIGH, LOW"},
    ),
    "a link more in a chain of fields": (
        "Node head; int first() { if (head == null) return 0; return head.next.value + 1; }",
        "class Calc:\n  def first(self):\n    if self.head is None: return 0\n    return self.head.next.value + 1",
        PYTHON,
        {"head is": "head.next is"},
    ),
    "a base's constructor that is no longer called": (
        "class Base { int size = 4; } class Calc extends Base { int step; Calc(int n) { step = n + 1; } }",
        "class Base:\n  def __init__(self): self.size = 4\n"
        "class Calc(Base):\n  def __init__(self, n):\n    super().__init__()\n    self.step = n + 1",
        PYTHON,
        {"    super().__init__()\n": ""},
    ),
    "a temporary that is indented into a branch": (
        "static int area(int a, int b) { if (a < 0) a = -a; return a * b + 1; }",
        "def area(a, b):\n  if a < 0:\n    a = -a\n  size = a * b\n  return size + 1",
        PYTHON,
        {"  size =": "    size ="},
    ),
    "a reversed test that the twin leaves to a comparator": (
        "int rank(Item a, Item b) { if (!Comparer.INSTANCE.equals(a.key, b.key)) return 0; return a.size + 1; }",
        "def rank(a, b):\n  if not a.key == b.key: return 0\n  return a.size + 1",
        PYTHON,
        {"not ": ""},
    ),
    "another class's instance": (
        "static Type kind(int n) { return n > 9 ? DateType.get() : null; }",
        "def kind(n): return DateType.get() if n > 9 else None",
        PYTHON,
        {"DateType": "IntegerType"},
    ),
    "the last call of a shared callee, dropped": (
        "static String tag(String s) { String t = Text.escape(s); return Text.wrap(t, 2) + t; }",
        "def tag(s): return wrap(escape(s), 2)",
        PYTHON,
        {"escape(s)": "s"},
    ),
    "a format in a constant": (
        'static final String TAG = "%s-%s"; static String tag(String a, String b) { return String.format(TAG, a, b); }',
        'TAG = "{}-{}"\ndef tag(a, b): return TAG.format(a, b)',
        PYTHON,
        {"{}-{}": "{1}-{0}"},
    ),
    "a version in files that hold only constants": (
        'static final String NAME = "calc"; static final String LIBRARY_VERSION = "1.2.0";',
        'NAME = "calc"\n__version__ = "1.2.0"',
        JAVA,
        {"1.2.0": "1.3.0"},
    ),
}


@pytest.mark.parametrize(("java", "python", "path", "edits"), CHANGES.values(), ids=CHANGES)
def test_a_change_of_behaviour_is_drift(workspace, java, python, path, edits):
    watch(workspace, java, python)
    edit(workspace, path, edits)
    assert drifted(workspace) != []


# As above, and then a slip in the rewritten code, which must still be seen.
REWRITES = {
    "parentheses that spell out the precedence of xor": (
        "static int mix(int a, int b, int c) { return a ^ b & c; }",
        "def mix(a, b, c): return a ^ b & c",
        PYTHON,
        {"b & c": "(b & c)"},
        {"a ^ (b & c)": "(a ^ b) & c"},
    ),
    "renaming a comprehension's variable that hid its source": (
        "static int norm(int[] v) { return Arrays.stream(v).map(x -> x * x).sum(); }",
        "def norm(v): return sum(v * v for v in v)",
        PYTHON,
        {"v * v for v": "x * x for x"},
        {"x * x": "x * v"},
    ),
    "renaming what a keyword pattern captures": (
        "static int width(Object o) { return o instanceof Box b ? b.width : 0; }",
        "def width(o):\n  match o:\n    case Box(width=w): return w\n  return 0",
        PYTHON,
        {"=w): return w": "=size): return size"},
        {"Box(width": "Box(height"},
    ),
    "renaming a walrus in a comprehension": (
        "static int first(int[] xs) { for (int x : xs) if (x * 2 > 9) return x * 2; return 0; }",
        "def first(xs): return y if any((y := x * 2) > 9 for x in xs) else 0",
        PYTHON,
        {"return y": "return big", "(y :=": "(big :="},
        {"return big": "return xs"},
    ),
    "renaming a loop's label": (
        "static int find(int n) { outer: for (;;) { while (n < 9) if (++n >= 5) break outer; } return n; }",
        "def find(n):\n  while True:\n    while n < 9:\n      n += 1\n      if n >= 5: return n",
        JAVA,
        {"outer:": "search:", "break outer": "break search"},
        {">= 5": ">= 6"},
    ),
    "renaming a Java field": (
        "private int total; int add(int n) { total += n; return total; }",
        "class Calc:\n  _total = 0\n  def add(self, n):\n    self._total += n\n    return self._total",
        JAVA,
        {"int total": "int sum", "total += n; return total": "sum += n; return sum"},
        {"return sum": "return n"},
    ),
    "renaming a Python attribute": (
        "private final int step; Calc(int n) { step = n; } int next(int n) { return n + step; }",
        "class Calc:\n  def __init__(self, n): self._step = n\n  def next(self, n): return n + self._step",
        PYTHON,
        {"_step = n": "_stride = n", "+ self._step": "+ self._stride"},
        {"+ self._stride": "+ self._step"},
    ),
    "an f-string for format": (
        'static String label(int n) { return "item " + n; }',
        'def label(n): return "item {}".format(n)',
        PYTHON,
        {'"item {}".format(n)': 'f"item {n}"'},
        {"{n}": "{n:02}"},
    ),
    "an f-string for percent": (
        'static String label(int a, int b) { return a + " of " + b; }',
        'def label(a, b): return "%s of %s" % (a, b)',
        PYTHON,
        {'"%s of %s" % (a, b)': 'f"{a} of {b}"'},
        {"{a} of {b}": "{b} of {a}"},
    ),
    "super without arguments": (
        "class Calc extends Base { int size() { return super.size() + 1; } }",
        "class Calc(Base):\n  def size(self): return super(Calc, self).size() + 1",
        PYTHON,
        {"super(Calc, self)": "super()"},
        {"super()": "super(Base, self)"},
    ),
    "not in": (
        "static boolean lacks(Set<String> s, String x) { return !s.contains(x); }",
        "def lacks(s, x): return not x in s",
        PYTHON,
        {"not x in s": "x not in s"},
        {"not in": "in"},
    ),
    "a comprehension for a list of a generator": (
        "static List<Integer> doubled(List<Integer> xs) { return xs.stream().map(x -> x * 2).toList(); }",
        "def doubled(xs): return list(x * 2 for x in xs)",
        PYTHON,
        {"list(x * 2 for x in xs)": "[x * 2 for x in xs]"},
        {"[": "{", "]": "}"},
    ),
    "no else after return": (
        "static int sign(int n) { return n < 0 ? -1 : 1; }",
        "def sign(n):\n  if n < 0:\n    return -1\n  else:\n    return 1",
        PYTHON,
        {"  else:\n    return 1": "  return 1"},
        {"  return 1": "    return 1"},
    ),
    "for-each for an index loop": (
        "static int total(int[] xs) { int s = 0; for (int i = 0; i < xs.length; i++) s += xs[i]; return s; }",
        "def total(xs):\n  s = 0\n  for x in xs: s += x\n  return s",
        JAVA,
        {"(int i = 0; i < xs.length; i++) s += xs[i]": "(int x : xs) s += x"},
        {"(int x : xs) s += x": "(int i = 1; i < xs.length; i++) s += xs[i]"},
    ),
    "a lambda for an anonymous class": (
        "static Runnable task(Job j) { return new Runnable() { public void run() { j.start(); } }; }",
        "def task(j): return lambda: j.start()",
        JAVA,
        {"new Runnable() { public void run() { j.start(); } }": "() -> j.start()"},
        {"start": "stop"},
    ),
    "isEmpty for a size of zero": (
        "static int first(List<Integer> xs) { return xs.size() == 0 ? -1 : xs.get(0); }",
        "def first(xs): return -1 if len(xs) == 0 else xs[0]",
        JAVA,
        {"xs.size() == 0": "xs.isEmpty()"},
        {"xs.isEmpty()": "!xs.isEmpty()"},
    ),
    "var for the type of the initialiser": (
        "static double half(int n) { int s = 1; s += n; return s / 2; }",
        "def half(n):\n  s = 1\n  s += n\n  return s // 2",
        JAVA,
        {"int s": "var s"},
        {"var s": "double s"},
    ),
    "an import for a qualified Java name": (
        "static int[] grow(int[] xs) { return java.util.Arrays.copyOf(xs, xs.length * 2); }",
        "def grow(xs): return xs + [0] * len(xs)",
        JAVA,
        {"java.util.Arrays": "Arrays", "class Calc": "import java.util.Arrays;\nclass Calc"},
        {"* 2": "* 3"},
    ),
    "an import for a qualified Python name": (
        "static double side(double area) { return Math.sqrt(area); }",
        "import math\ndef side(area): return math.sqrt(area)",
        PYTHON,
        {"import math": "from math import sqrt", "math.sqrt": "sqrt"},
        {"from math": "from cmath"},
    ),
    "a value moved to a static initialiser": (
        "static final int LIMIT = 9; static int cap(int n) { return Math.min(n, LIMIT); }",
        "LIMIT = 9\ndef cap(n): return min(n, LIMIT)",
        JAVA,
        {"LIMIT = 9;": "LIMIT; static { LIMIT = 9; }"},
        {"9": "8"},
    ),
    "an extracted Java helper": (
        "static int price(int n) { return n * 5 + (n > 9 ? 0 : 3); }",
        "def price(n): return n * 5 + (0 if n > 9 else 3)",
        JAVA,
        {"(n > 9 ? 0 : 3); }": "postage(n); } private static int postage(int n) { return n > 9 ? 0 : 3; }"},
        {"n > 9": "n >= 9"},
    ),
    "a format that moves into a constant": (
        'static String tag(String a, String b) { return a + "-" + b; }',
        'def tag(a, b): return f"{a}-{b}"',
        PYTHON,
        {"def tag": '_TAG = "{}-{}"\ndef tag', 'f"{a}-{b}"': "_TAG.format(a, b)"},
        {"format(a, b)": "format(b, a)"},
    ),
    "a resource that is closed at the end": (
        "static int size(Source s) { return s.read(4) + 1; }",
        "def size(s): return s.read(4) + 1",
        JAVA,
        {"return s.read(4) + 1;": "try { return s.read(4) + 1; } finally { s.close(); }"},
        {"read(4)": "read(8)"},
    ),
    "an option whose default is what was used before": (
        "static int size(Source s) { return s.read(new Buffer(4)) + 1; }",
        "def size(s):\n  return s.read(Buffer(4)) + 1",
        PYTHON,
        {"(s):": "(s, buffer=None):\n  if buffer is None:\n    buffer = Buffer(4)", "read(Buffer(4))": "read(buffer)"},
        {"+ 1": "- 1"},
    ),
    "a default for a parameter that had none": (
        "static int pad(int n) { return pad(n, 2); } static int pad(int n, int width) { return n * width + 1; }",
        "def pad(n, width): return n * width + 1",
        PYTHON,
        {"width)": "width=4)"},
        {"+ 1": "- 1"},
    ),
    "a length that is read earlier, of an array whose items change": (
        "static void fill(int[] a, int[] b) { if (a.length != b.length) throw new IllegalArgumentException();"
        " int n = a.length; for (int i = 0; i < n; i++) a[i] = b[i] * n; }",
        "def fill(a, b):\n  for i in range(len(a)): a[i] = b[i] * len(a)",
        JAVA,
        {" int n = a.length;": "", "if (a.length": "int n = a.length; if (n"},
        {"* n": "+ n"},
    ),
    "a helper that gives way to hypot": (
        "static double span(Point a, Point b) { return a.distance(b) / 2 + 1; }",
        "import math\ndef span(a, b): return _distance(a.x - b.x, a.y - b.y) / 2 + 1\n"
        "def _distance(x, y): return math.sqrt(x * x + y * y)",
        PYTHON,
        {"def _distance(x, y): return math.sqrt(x * x + y * y)": "", "_distance": "math.hypot"},
        {"/ 2": "/ 3"},
    ),
    "a maximum where the twin has one": (
        "static int mid(Point a, int b, int c) { return Math.min(a.x, b) + Math.max(Math.min(a.x, b), c); }",
        "def mid(a, b, c): return min(a[0], b) + max(a[0], b, c)",
        JAVA,
        {"max(Math.min": "max(Math.max"},
        {") + Math": ") - Math"},
    ),
    "an extracted Python helper": (
        "static int price(int n) { return n * 5 + (n > 9 ? 0 : 3); }",
        "def price(n): return n * 5 + (0 if n > 9 else 3)",
        PYTHON,
        {"(0 if n > 9 else 3)": "_postage(n)\ndef _postage(n): return 0 if n > 9 else 3"},
        {"n > 9": "n >= 9"},
    ),
}


@pytest.mark.parametrize(("java", "python", "path", "edits", "slip"), REWRITES.values(), ids=REWRITES)
def test_a_rewrite_that_keeps_the_behaviour_is_no_drift(workspace, java, python, path, edits, slip):
    watch(workspace, java, python)
    edit(workspace, path, edits)
    assert drifted(workspace) == []
    edit(workspace, path, slip)
    assert drifted(workspace) != []


@pytest.mark.parametrize(
    ("java", "python", "java_edit", "python_edit"),
    [
        (
            "static void run(Env env) { env.start(); }",
            "def run(env): env.start()",
            {"}": "}\nstatic void run(Env env, String name) { env.start(name); }"},
            {"run(env)": "run(env, name=None)", "start()": "start(name=name)"},
        ),
        (
            "static String bare(String s) { return s.trim(); }",
            "import re\ndef bare(s): return s.strip()",
            {"s.trim()": 's.trim().replaceAll("<(.*)>", "$1")'},
            {"s.strip()": r're.sub("<(.*)>", r"\1", s.strip())'},
        ),
    ],
    ids=["an overload for an option", "a group in a replacement"],
)
def test_one_change_in_each_language_s_way_is_no_drift(workspace, java, python, java_edit, python_edit):
    watch(workspace, java, python)
    edit(workspace, PYTHON, python_edit)
    assert drifted(workspace) == [PYTHON]
    edit(workspace, JAVA, java_edit)
    assert workspace.findings("--select", "CLN202,CLN203") == []


FITS = "static boolean fits(int n) { return n < 9; }"


def test_a_constant_that_moves_to_another_class_is_no_drift_of_its_users(workspace):
    constant = "static final int LIMIT = 9;"
    watch(
        workspace,
        constant + "int cap(int n) { return Math.min(n, LIMIT); } boolean fits(int n) { return n <= LIMIT; }",
        "LIMIT = 9\ndef cap(n): return min(n, LIMIT)\ndef fits(n): return n <= LIMIT",
    )
    workspace.write({"Limits.java": f"class Limits {{ {constant} }}"})
    edit(workspace, JAVA, {constant: "", ", LIMIT": ", Limits.LIMIT", "<= LIMIT": "<= Limits.LIMIT"})
    assert drifted(workspace) == []


def test_a_port_that_catches_up_with_an_accepted_change_is_no_drift(workspace):
    watch(workspace, FITS, "def fits(n): return n < 9")
    workspace.edit(JAVA, "n < 9", "n <= 9")
    accept(workspace, "--select", "CLN202", "--pair", JAVA, PYTHON)
    workspace.edit(PYTHON, "n < 9", "n <= 9")
    assert drifted(workspace) == []
    workspace.edit(PYTHON, "n <= 9", "n > 9")
    assert drifted(workspace) == [PYTHON]


def test_a_port_that_catches_up_with_an_accepted_function_is_no_drift(workspace):
    watch(workspace, FITS, "def fits(n): return n < 9")
    edit(workspace, JAVA, {"static": "static int spare(int n) { return 9 - n; } static"})
    accept(workspace, "--select", "CLN202", "--pair", JAVA, PYTHON)
    workspace.edit(PYTHON, "def", "def spare(n): return 9 - n\ndef")
    assert drifted(workspace) == []


# A deletion is reported on the twin that is left. The look-alikes below were there before the pair was accepted.


def test_a_deleted_function_is_not_blamed_on_an_unrelated_namesake(workspace):
    function = "def to_text(n): return '#' + str(n)"
    workspace.write({"report.py": "def to_text(rows): return ', '.join(sorted(rows))"})
    watch(workspace, FITS + 'static String toText(int n) { return "#" + n; }', f"def fits(n): return n < 9\n{function}")
    workspace.edit(PYTHON, function, "")
    assert drifted(workspace) == [JAVA]


def test_a_deleted_method_is_not_hidden_by_a_copy_in_a_sibling_class(workspace):
    method = "boolean isFull(int n) { return n >= size() * 2 && n > 0; }"
    workspace.write({"Other.java": f"class Other {{ {method} }}"})
    watch(workspace, FITS + method, "def fits(n): return n < 9\ndef is_full(n): return n >= size() * 2 and n > 0")
    workspace.edit(JAVA, method, "")
    assert drifted(workspace) == [PYTHON]


@pytest.mark.parametrize("limit", ["9", "5"], ids=["the same code", "similar code"])
def test_a_deleted_file_is_not_mistaken_for_a_sibling(workspace, limit):
    python = "def fits(n): return n < 9\ndef spare(n): return 9 - n"
    workspace.write({"old/calc.py": python.replace("9", limit)})
    watch(workspace, FITS + "static int spare(int n) { return 9 - n; }", python)
    (workspace.root / PYTHON).unlink()
    assert drifted(workspace) == [JAVA]
