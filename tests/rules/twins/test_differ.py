"""The differ on pairs of small functions, without the command line's cost for each."""

import pytest
from forms_in_memory import Side

from clonelint.rules.twins.diff.suspicion import compare


def compared(java, python):
    sides = Side("A.java", f"class A {{ {java} }}"), Side("a.py", python)
    return compare([side.flows for side in sides], [side.function for side in sides])


# Java, a faithful port, and a slip in that port with its kind.
PORTS = {
    "an inclusive range": (
        "void f(int n) { for (int i = 1; i <= n; i++) g(i); }",
        "def f(n):\n for k in range(1, n + 1): g(k)",
        ("n + 1", "n", "bound"),
    ),
    "a count down": (
        "void f(int[] a) { for (int i = a.length - 1; i >= 0; i--) g(a[i]); }",
        "def f(a):\n for x in reversed(a): g(x)",
        ("g(x)", "g(-x)", "operator"),
    ),
    "a while for a for": (
        "void f(int n) { for (int i = 0; i < n; i += 2) g(i); }",
        "def f(n):\n i = 0\n while i < n:\n  g(i)\n  i += 2",
        ("+= 2", "+= 1", "value"),
    ),
    "a switch": (
        "int f(int k) { switch (k) { case 1: case 2: return 5; case 3: return 6; default: return 7; } }",
        "def f(k):\n if k == 3: return 6\n elif k in (1, 2): return 5\n return 7",
        ("k == 3", "k != 3", "condition"),
    ),
    "a match for a switch that yields": (
        "int f(int k) { return switch (k) { case 1, 2 -> 5; default -> 7; }; }",
        "def f(k):\n match k:\n  case 1 | 2: return 5\n  case _: return 7",
        ("return 7", "return 8", "value"),
    ),
    "nested tests": (
        "void f(int a, int b) { if (a > 0) { if (!(b < a)) g(); } }",
        "def f(a, b):\n if a <= 0 or b < a: return\n g()",
        (" or ", " and ", "condition"),
    ),
    "a stream": (
        "int f(List<Integer> xs) { return xs.stream().filter(x -> x > 2).mapToInt(x -> x * x).sum(); }",
        "def f(xs): return sum(x * x for x in xs if x > 2)",
        ("x > 2", "x >= 2", "bound"),
    ),
    "a search": (
        "boolean f(List<Item> xs) { for (Item x : xs) if (x.getSize() == 3) return true; return false; }",
        "def f(xs): return any(x.size == 3 for x in xs)",
        ("== 3", "== 4", "value"),
    ),
    "a field that may be missing": (
        "String f(Call c) { if (c.hasLabel()) return c.getLabel(); return c.getOwner(); }",
        "def f(c):\n if c.label is not None: return c.label\n return c.owner",
        ("is not None", "is None", "condition"),
    ),
    "a default that the other side's getter has": (
        "int f(Call c) { String s = c.getLabel(); return s.length() > 0 ? g(s) : 7; }",
        'def f(c):\n s = c.label or ""\n return g(s) if len(s) > 0 else 7',
        ("> 0", "== 0", "condition"),
    ),
    "a null that goes without saying": (
        "Item f(int n) { if (n > 0) return take(n); return null; }",
        "def f(n):\n if n > 0: return take(n)",
        ("n > 0", "n > 1", "value"),
    ),
    "a builder": (
        'String f(int n) { StringBuilder b = new StringBuilder(); b.append("#").append(n); return b.toString(); }',
        'def f(n): return f"#{n}"',
        ("#", "@", "value"),
    ),
    "equal formulas": (
        "int f(int a, int b) { return a + (b - a) / 2; }",
        "def f(a, b): return (b + a - 2 * a) // 2 + a",
        ("// 2", "// 3", "value"),
    ),
    "brackets": (
        "int f(int a, int b, int c) { return (a + b) * c; }",
        "def f(a, b, c): return c * (b + a)",
        ("c * (b + a)", "c * b + a", "grouping"),
    ),
    "a swap": (
        "void f(int[] a, int i, int j) { int t = a[i]; a[i] = a[j]; a[j] = t; }",
        "def f(a, i, j): a[i], a[j] = a[j], a[i]",
        ("= a[j], a[i]", "= a[j], a[i] + 1", "operator"),
    ),
    "an update within a statement": (
        "void f(int[] a, int n) { int k = 0; while (k < n) a[k++] = n; }",
        "def f(a, n):\n k = 0\n while k < n:\n  a[k] = n\n  k += 1",
        ("  a[k] = n\n  k += 1", "  k += 1\n  a[k] = n", "sequence"),
    ),
    "a helper and a constant": (
        "static final int CAP = 9; int f(int n) { return h(n) + 1; } int h(int n) { return Math.min(n, CAP); }",
        "def f(n): return min(n, 9) + 1",
        ("min", "max", "name"),
    ),
    "parameters in another order": (
        "void f(int x) { tally(x, 1); } void tally(int key, int count) { m[key] += count; tally(key, count); }",
        "def f(x): tally(1, x)\ndef tally(count, key):\n m[key] += count\n tally(count, key)",
        ("tally(1, x)", "tally(x, 1)", "order"),
    ),
    "an iterator": (
        "void f(List<Item> xs) { Iterator<Item> it = xs.iterator(); while (it.hasNext()) g(it.next(), 1); }",
        "def f(xs):\n for x in xs: g(x, 1)",
        ("x, 1", "x, 2", "value"),
    ),
    "a method reference": (
        "int f(List<Integer> xs) { return xs.stream().mapToInt(Integer::intValue).max().getAsInt() + 1; }",
        "def f(xs): return max(xs) + 1",
        ("+ 1", "+ 2", "value"),
    ),
    "a joining collector": (
        'String f(List<String> xs) { return xs.stream().collect(Collectors.joining(", ", "[", "]")); }',
        'def f(xs): return "[" + ", ".join(xs) + "]"',
        ('", "', '"; "', "value"),
    ),
    "a look at the top before a pop": (
        "int f(Stack<Integer> xs) { int top = xs.peek(); xs.pop(); return top * top + 1; }",
        "def f(xs: list):\n top = xs.pop()\n return top * top + 1",
        ("+ 1", "+ 2", "value"),
    ),
    "a tally": (
        "void f(Map<String, Integer> m, String k) { if (m.containsKey(k)) m.put(k, m.get(k) + 2); else m.put(k, 2); }",
        "def f(m: dict, k: str): m[k] = m.get(k, 0) + 2",
        ("+ 2", "+ 3", "value"),
    ),
    "a loop that clears a new array": (
        "int[] f(int n) { int[] a = new int[n]; for (int i = 0; i < n; i++) a[i] = 0; a[0] = 1; return a; }",
        "def f(n):\n a = [0] * n\n a[0] = 1\n return a",
        ("= 1", "= 2", "value"),
    ),
    "room that is set aside": (
        "void f(ArrayList<Integer> xs, int n) { xs.ensureCapacity(n); xs.add(n + 1); }",
        "def f(xs: list, n): xs.append(n + 1)",
        ("+ 1", "+ 2", "value"),
    ),
    "a check for null that gives its argument": (
        "void f(Item x) { g(Objects.requireNonNull(x), 1); }",
        "def f(x): g(x, 1)",
        ("x, 1", "x, 2", "value"),
    ),
    "logging and a missing throw": (
        'void f(int n) { LOG.debug("n"); if (n < 0) throw new IllegalArgumentException("no"); size = n; }',
        'def f(n):\n if n < 0: raise ValueError("negative")\n A.size = n',
        (' if n < 0: raise ValueError("negative")\n', "", "branch"),
    ),
}


@pytest.mark.parametrize(("java", "python", "slip"), PORTS.values(), ids=PORTS)
def test_idioms_coincide_and_a_slip_shows(java, python, slip):
    old, new, kind = slip
    assert compared(java, python).differences == ()
    found = compared(java, python.replace(old, new)).differences
    assert [one.kind for one in found[:1]] == [kind]


def test_one_slip_ranks_above_a_rewrite():
    java = "void f(int n) { " + "".join(f"if (n > {k}) step{k}(n);" for k in range(20)) + " }"
    faithful = "def f(n):\n" + "".join(f" if n > {k}: step{k}(n)\n" for k in range(20))
    slip, rewrite = compared(java, faithful.replace("> 7", ">= 7")), compared(java, "def f(n): TABLE[n].run()")
    assert ([one.kind for one in slip.differences], [one.kind for one in rewrite.differences]) == (
        ["bound"],
        ["rewrite"],
    )
    assert slip.suspicion > 0.8 > 0.1 > rewrite.suspicion


@pytest.mark.parametrize(
    "body",
    [
        " g()\n" * 2000,
        "".join(f" if x == {k}: return {k}\n" for k in range(400)),
        " return " + "-(" * 90 + "x" + ")" * 90,
    ],
    ids=["steps", "tests", "depth"],
)
def test_past_a_limit_twins_are_not_compared(body):
    assert not compared("void f(int x) { g(); }", f"def f(x):\n{body}").is_compared


def test_a_long_table_is_compared():
    items = ", ".join(map(str, range(3000)))
    found = compared(
        f"int[] f() {{ return new int[] {{{items}}}; }}", f"def f(): return [{items}]".replace(" 77,", " 7,")
    )
    assert [one.kind for one in found.differences] == ["value"]
