"""A change of behaviour on one side is never lost in silence."""

import json

import pytest
from twin_commands import accept, replace_once

JAVA, PYTHON, BASELINE = "Calc.java", "calc.py", ".clonelint-baseline.yaml"

FEE_JAVA = "static int fee(int total) { if (total > 100) return total / 10; return 3; }"
FEE_PYTHON = "def fee(total):\n    if total > 100:\n        return total // 10\n    return 3\n"


def watch(workspace, java=FEE_JAVA, python=FEE_PYTHON):
    """`java` is the body of the class Calc, unless it declares that class."""
    workspace.write({JAVA: java if "class Calc" in java else f"class Calc {{\n{java}\n}}\n", PYTHON: python})
    accept(workspace, "--pair", JAVA, PYTHON)
    workspace.commit()


def status(workspace):
    done = workspace.run("status", "--format", "json")
    assert done.code == 0, done.err
    return json.loads(done.out)


def is_stopped(workspace):
    return bool(workspace.findings("--select", "CLN202,CLN203"))


def is_shown(workspace):
    """As drift, or at least as unreviewed."""
    listed = status(workspace)
    return bool(listed["drift"] or listed["unreviewed"])


# The Java side, the Python side, the side to edit, the old text and the new.
SILENT = {
    "a sort is dropped where the twin has a sorted set": (
        "SortedSet<Integer> bids = new TreeSet<>(); int count;\n"
        "void bid(int price) {\n"
        '  if (price < 1) throw new IllegalArgumentException("low");\n'
        "  count += 1;\n  bids.add(price);\n}\n"
        "int lowest() { return bids.first(); }",
        "class Calc:\n"
        "  def bid(self, price):\n"
        "    if price < 1: raise ValueError('low')\n"
        "    self.count += 1\n    self.bids.append(price)\n    self.bids.sort()\n"
        "  def lowest(self): return self.bids[0]\n",
        PYTHON,
        "    self.bids.sort()\n",
        "",
    ),
    "a byte loses the mask that makes it unsigned": (
        "static int first(byte[] data) { return data[0] & 0xFF; }",
        "def first(data): return data[0]",
        JAVA,
        " & 0xFF",
        "",
    ),
    "a null check moves behind the use that it guards": (
        "static boolean isLong(String s) { return s != null && s.length() > 3; }",
        "def is_long(s): return s is not None and len(s) > 3",
        JAVA,
        "s != null && s.length() > 3",
        "s.length() > 3 && s != null",
    ),
    "a field is read before the null check": (
        "static int twice(Box box) { if (box == null) return 0; int n = box.size; return n * 2; }",
        "def twice(box):\n  if box is None: return 0\n  n = box.size\n  return n * 2",
        JAVA,
        "if (box == null) return 0; int n = box.size;",
        "int n = box.size; if (box == null) return 0;",
    ),
    "a division moves before its check for zero": (
        "static int share(int a, int b) { if (b == 0) return 0; int q = a / b; return q; }",
        "def share(a, b):\n  if b == 0: return 0\n  q = a // b\n  return q",
        PYTHON,
        "  if b == 0: return 0\n  q = a // b\n",
        "  q = a // b\n  if b == 0: return 0\n",
    ),
    "the call that may fail moves out of its try": (
        "static int twice(String s) {\n"
        "  try { int n = Integer.parseInt(s); return n * 2; } catch (NumberFormatException e) { return 0; }\n}",
        "def twice(s):\n  try:\n    n = int(s)\n    return n * 2\n  except ValueError:\n    return 0",
        PYTHON,
        "  try:\n    n = int(s)\n",
        "  n = int(s)\n  try:\n",
    ),
    "a special method becomes another": (
        "int n; public boolean equals(Object o) { return o instanceof Calc && ((Calc) o).n == n; }",
        "class Calc:\n  def __eq__(self, o): return isinstance(o, Calc) and o.n == self.n",
        PYTHON,
        "__eq__",
        "__ne__",
    ),
    "a constructor is misspelt, and no longer runs": (
        "int n; Calc(int a) { this.n = a * 2; } int next() { return n + 1; }",
        "class Calc:\n  def __init__(self, a): self.n = a * 2\n  def next(self): return self.n + 1",
        PYTHON,
        "__init__",
        "__int__",
    ),
    "a subclass overrides a value that its twin inherits": (
        "static class A { int n = 5; int times(int a) { return a * n; } }\n"
        "static class B extends A { int more(int a) { return times(a) + 1; } }",
        "class A:\n  n = 5\n  def times(self, a): return a * self.n\n"
        "class B(A):\n  def more(self, a): return self.times(a) + 1",
        PYTHON,
        "class B(A):\n",
        "class B(A):\n  n = 6\n",
    ),
    "a Java class is imported from another package": (
        "import shop.metric.Units;\nclass Calc { static double size(double a) { return Units.scale(a); } }",
        "from metric import units\ndef size(a): return units.scale(a)",
        JAVA,
        "metric",
        "imperial",
    ),
    "an object's field is set on its class": (
        "int n; void put(int a) { this.n = a * 2; } int half() { return n / 2; }",
        "class Calc:\n  def put(self, a): self.n = a * 2\n  def half(self): return self.n // 2",
        PYTHON,
        "self.n = a",
        "Calc.n = a",
    ),
    "a list that is returned becomes a generator": (
        "static List<Integer> doubled(List<Integer> a) { return a.stream().map(x -> x * 2).toList(); }",
        "def doubled(a): return [x * 2 for x in a]",
        PYTHON,
        "[x * 2 for x in a]",
        "(x * 2 for x in a)",
    ),
    "the caller's list is no longer extended": (
        "static List<Integer> grow(List<Integer> a, List<Integer> b) { a.addAll(b); return a; }",
        "def grow(a, b):\n  a += b\n  return a",
        PYTHON,
        "a += b",
        "a = a + b",
    ),
    "a range check lets NaN through": (
        "static boolean isBad(double a) { return !(a >= 0); }",
        "def is_bad(a): return not a >= 0",
        JAVA,
        "!(a >= 0)",
        "a < 0",
    ),
    "a function is wrapped after its definition": (
        FEE_JAVA,
        FEE_PYTHON,
        PYTHON,
        "    return 3\n",
        "    return 3\nfee = with_surcharge(fee)\n",
    ),
}


@pytest.mark.parametrize(("java", "python", "path", "old", "new"), SILENT.values(), ids=SILENT)
def test_a_change_of_behaviour_is_drift_or_at_least_unreviewed(workspace, java, python, path, old, new):
    watch(workspace, java, python)
    replace_once(workspace, path, old, new)
    assert is_shown(workspace)


PASSING = {
    "a return is indented into its loop": (
        "static int total(int[] a) { int t = 0; for (int x : a) { t += x; } return t; }",
        "def total(a):\n  t = 0\n  for x in a:\n    t += x\n  return t",
        PYTHON,
        "  return t",
        "    return t",
    ),
    "the only write to a stream called out is dropped": (
        "import java.io.OutputStream;\nclass Calc {\n"
        "static void copy(Source source, OutputStream out) {\n"
        "  while (true) { int symbol = source.read(); if (symbol == 256) break; out.write(symbol); }\n} }",
        "def copy(source, out):\n  while True:\n    symbol = source.read()\n    if symbol == 256: break\n"
        "    out.write(bytes((symbol,)))",
        JAVA,
        " out.write(symbol);",
        "",
    ),
    "a pattern that both sides spell alike": (
        'static boolean isWord(String a) { return Pattern.matches("[a-z]+", a); }',
        "import re\ndef is_word(a): return bool(re.fullmatch('[a-z]+', a))",
        PYTHON,
        "[a-z]+",
        "[a-z]*",
    ),
    "a sort is reversed": (
        "static List<Integer> ranked(List<Integer> a) {\n"
        "  List<Integer> b = new ArrayList<>(a); Collections.sort(b); return b;\n}",
        "def ranked(a): return sorted(a)",
        PYTHON,
        "sorted(a)",
        "sorted(a, reverse=True)",
    ),
    "a counter returns its new value": (
        "int n; int next() { return n++; }",
        "class Calc:\n  def next(self):\n    self.n += 1\n    return self.n - 1",
        JAVA,
        "n++",
        "++n",
    ),
}


@pytest.mark.parametrize(("java", "python", "path", "old", "new"), PASSING.values(), ids=PASSING)
def test_a_plain_slip_on_one_side_is_stopped(workspace, java, python, path, old, new):
    watch(workspace, java, python)
    replace_once(workspace, path, old, new)
    assert is_stopped(workspace)


def test_a_fix_that_reached_both_sides_does_not_let_a_later_slip_pass(workspace):
    watch(
        workspace,
        "static int pay(Account account, int amount) {\n"
        "  if (amount > 100) return -1;\n  account.debit(amount);\n  account.audit(amount);\n"
        "  return account.balance;\n}",
        "def pay(account, amount):\n"
        "  if amount > 100: return -1\n  account.debit(amount)\n  account.audit(amount)\n  return account.balance",
    )
    replace_once(
        workspace,
        JAVA,
        "account.debit",
        'if (account.frozen) throw new IllegalStateException("frozen");\naccount.debit',
    )
    replace_once(workspace, PYTHON, "account.debit", "if account.frozen: raise RuntimeError('frozen')\n  account.debit")
    assert not is_stopped(workspace)
    workspace.commit()
    replace_once(workspace, PYTHON, "  account.debit(amount)\n", "")
    assert is_stopped(workspace)


def test_a_log_line_in_the_twin_does_not_end_a_debt(workspace):
    watch(
        workspace,
        r'static String quote(String s) { return s.replaceAll("/", "\\\\/"); }',
        "def quote(s):\n" r'  return s.replace("/", "\\/")',
    )
    replace_once(workspace, JAVA, r'"\\\\/"', '"-"')
    assert workspace.run("defer").code == 0
    assert status(workspace)["owed"]
    replace_once(workspace, PYTHON, "def quote(s):\n", "def quote(s):\n  print(s)\n")
    assert status(workspace)["owed"]
