import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from clonelint.baseline import file as baseline
from clonelint.languages.members import members
from clonelint.languages.syntax import parse
from clonelint.models.sides import Files
from clonelint.models.twins.members import Pair, Record


def prints(text, language):
    return {member.symbol: member.fingerprint for member in members(parse(text, language))}


def of_python(code):
    return list(prints(code if code.startswith(("def", "@")) else f"def f(a, b):\n    {code}\n", "python").values())


def of_java(code):
    return list(
        prints(
            f"class A {{ {code if code.startswith('/*m*/') else f'int f(int a, int b) {{ {code} }}'} }}", "java"
        ).values()
    )


GOLDEN_PYTHON = r'''
LIMIT, RATE = 0x10, -1.5e3
class Queue(Base):
    NAMES = {"a": (1,), b"b": [None, True]}
    @retry(times=3)
    async def drain(self, *rest, limit: int = 5, **more) -> int:
        """Doc."""
        global total
        def keep(item): return item[1:, 0] in rest
        with open(f"{self.path!r:>{limit}}.log\n") as log:
            for at, item in enumerate(x ** 2 for x in await self.items() if not keep(x)):
                try: total += (size := len(item)) // 2 if at else -at
                except (KeyError, OSError) as error: raise Stop(key=lambda y: y.z) from error
        match more:
            case {"k": [first, *_]} | Point(x=first): yield first
        while limit > 0: del rest[limit]
    @property
    def size(self): ...
    @size.setter
    def size(self, value): pass
register(Queue)
if __name__ == "__main__": print(Queue())
'''
GOLDEN_JAVA = r'''
class Queue<T> extends Base {
    static final long LIMIT = 0x10L, OTHER = -017;
    private List<T> items = new ArrayList<>();
    static { NAMES.put('a', new int[] {1, 2}); }
    Queue(int... sizes) { super(sizes); }
    @Override public synchronized int drain(Map<String, T> from, byte[] rest) throws IOException {
        float total = 1.5f;
        try (var log = open("a" + "b\n" + this.path)) {
            for (int at = 0; at < rest.length; at++) total += (double) rest[at] >>> 2;
            for (T item : items) if (item instanceof Box box && !box.empty) continue; else break;
        } catch (IOException | Stop error) { throw new Stop(x -> x.y, Queue::new); }
        return switch (from.size()) { case 0 -> 1; default -> total > 0 ? 2 : """
            text""".length(); };
    }
    enum Mode { FAST(1), SLOW; }
}
'''


def test_fingerprints_never_change():
    """Users store them. If this fails, every baseline shows drift: mend the code, or add a baseline version."""
    assert prints(GOLDEN_PYTHON, "python") == {
        "LIMIT": "b1ed4748b60d",
        "RATE": "815bfa483d20",
        "Queue.NAMES": "34df22d12086",
        "Queue.drain": "e2ae42870b3e",
        "Queue.keep(in drain)": "2714b693adfb",
        "Queue.size": "1a5febcf547d",
        "Queue.size#2": "685349a40a42",
        "<body>": "c5af8c570775",
        "<main>": "9e1664cef98f",
    }
    assert prints(GOLDEN_JAVA, "java") == {
        "Queue.LIMIT": "b5b4cf97690e",
        "Queue.OTHER": "dfe89f9f80d5",
        "Queue.items": "2df0a3f04d4a",
        "Queue.<body>": "ac78e24606b7",
        "Queue.Queue(int...)": "802c5907b9d3",
        "Queue.drain(Map, byte[])": "019f5a0b1d18",
        "Queue.Mode.FAST": "c3154deed8ec",
        "Queue.Mode.SLOW": "e3b0c44298fc",
    }


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("return 'it\\'s'", 'return "it\'s"'),
        ("return u'a' 'b'", 'return ("ab")'),
        ("return r'\\d\\n'", 'return "\\\\d\\\\n"'),
        ("return '\\xAB\\N{BULLET}'", 'return "\\xab\\u2022"'),
        ("return f'{a+1}' ' {x}'", 'return F"{a + 1} {{x}}"'),
        ("return 0XFF + 1E3 + 1_000 + .5", "return 0xff + 1e3 + 1000 + 0.50"),
        ("return (a), (b)", "return (a, b,)"),
        ("return g(a, b)[a, b]", "return g(\n a,  # first\n b,\n)[(a, b)]"),
        ("return a + \\\n b", "return (a\n + b)"),
        ("return -a ** 2", "return -(a**2)"),
        ("for (x, y) in a: g(x); g(y)", "for p, q in (a):\n        g(p)\n        g(q)"),
        ("with a as x, b as y: return x", "with (a as u, b as v,): return u"),
        ("return sum(x for x in a)", "return sum((y for y in a))"),
        ("x = [i for i in a]; return [i for i in x]", "y = [i for i in a]; return [j for j in y]"),
        ("'''Doc.'''\n    return a", "return a"),
        ("pass", "'''Doc.'''"),
        ("x: int\n    x = 1", "x: 'Count' = 1"),
        ("def f(a, *b, c=1): return a.a", "@override\ndef f(x: int, *y: str, z: T = 1) -> U: return x.a"),
        ("def f(a, b):\n def g(): return a\n return g", "def f(x, y):\n def g(): return x\n return g"),
        ("try: g()\n    except E as e: h(e)", "try: g()\n    except (E) as error: h(error)"),
    ],
)
def test_python_that_is_the_same(one, other):
    assert of_python(one) == of_python(other) != ["?"]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("if (a > b) return (a);", "if (a>b) {\n return a; // note\n }"),
        ("int[] x = {1, 2,};", "final int y[] = { 1, 2 };"),
        ('g(a + "one two");', 'g(a\n + "one"\n + " two");'),
        ('g("one two");', 'g("one " + "two");'),
        ('g("""\n    a\n     b\n    """);', 'g("a\\n b\\n");'),
        ("return 0XFFl + 1_000 + 1.0d + 010;", "return 0xffL + 1000 + 1.0 + 8;"),
        ("List<String> x = new ArrayList<String>();", "var y = new ArrayList<>();"),
        ("for (int i : a) g(i); for (int i : b) g(i);", "for (int i : a) g(i); for (int j : b) g(j);"),
        ("g((x) -> x.x, (int p, int q) -> q);", "g(y -> y.x, (u, v) -> v);"),
        (
            "/*m*/ void f(int size) { this.size = size; }",
            "/*m*/ /** Doc. */ @Override public void f(int n) { size = n; }",
        ),
        (
            "/*m*/ void f() { try (A x = g()) {} catch (E e) { g(e); } }",
            "/*m*/ void f() throws E { try (A y = g()) {} catch (E z) { g(z); } }",
        ),
    ],
)
def test_java_that_is_the_same(one, other):
    assert of_java(one) == of_java(other) != ["?"]


def test_python_that_differs():
    bodies = [
        *("return a / b", "return a // b", "return b / a", "return a / (b / 2)", "return a / b / 2", "return a / c"),
        *(
            "return 1",
            "return 1.0",
            "return -1",
            "return '1'",
            "return b'1'",
            "return (1,)",
            "return [1]",
            "return {1}",
        ),
        *(
            "return a[1:]",
            "return a[:1]",
            "return a[1]",
            "return a[1,]",
            "return a",
            "return a()",
            "return a.b",
            "a",
            "return lambda: a",
        ),
        *("return g(a, b)", "return g((a, b))", "return g(a=b)", "return g(c=b)", "return g(*a)", "return g(**a)"),
        *("return f'{a}'", "return '{a}'", "return f'{a:.2f}'", "return f'{a:.3f}'", "return f'{a!r}'", "return 'a b'"),
        *("return 'a  b'", "return r'\\n'", "return '\\n'", "return r'\\\\'", "return a is b", "return a is not b"),
        *("if a: g()\n    h()", "if a: g(); h()", "global x; x = 1", "global y; y = 1", "x = 1"),
        *("type(a).x = 1", "type(a).x = 2", "g()\n    def g(): return a - b", "g()\n    def g(): return b - a"),
        *("def f(a, b=1): pass", "def f(a, b=2): pass", "def f(a, *, b=2): pass", "@cache\ndef f(a, b=1): pass"),
    ]
    assert len({tuple(of_python(body)) for body in bodies}) == len(bodies)


def test_java_that_differs():
    bodies = [
        *("return a >> b;", "return a >>> b;", "return b >> a;", "return (long) a >> b;", "return this.a >> b;"),
        *("return a + b + 1;", "return a + (b + 1);", "return a + 'b';", 'return a + "b";', 'return "b" + a;'),
        *("return 1;", "return 1L;", "return 1.0;", "return 1.0f;", "return a++;", "return ++a;", "return a.b;"),
        *("return a.b();", "int x = a;", "long x = a;", "double x = a;", "while (g()); h();", "while (g()) h();"),
        *(
            "if (a) { if (b) g(); } else h();",
            "if (a) { if (b) g(); else h(); }",
            "g(new int[2]);",
            "g(new int[] {2});",
        ),
        *("try {} catch (A e) {}", "try {} catch (B e) {}", "g(x); int x = 1;", "g(y); int y = 1;"),
    ]
    assert len({tuple(of_java(body)) for body in bodies}) == len(bodies)


@pytest.mark.parametrize("code", ["+".join(["a"] * 5000), "(" * 3000 + "a" + ")" * 3000, "9" * 5000, "0x" + "f" * 5000])
def test_extreme_code_has_a_fingerprint(code):
    assert "?" not in of_python(f"return {code}") + of_java(f"return {code};")


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.text(max_size=12), st.integers(0, 12))
def test_a_string_counts_by_its_value_however_it_is_written(text, cut):
    assert of_python(f"return {text!r}") == of_python(f"return ({text[:cut]!a}\n{text[cut:]!a})")
    assert of_python(f"return {text!r}") != of_python(f"return {text + ' '!r}")


@settings(max_examples=200, derandomize=True, deadline=None)
@given(
    st.sampled_from(["python", "java"]),
    st.integers(0, 900),
    st.integers(0, 30),
    st.text("(){}[]\"'\\:;=@# \n", max_size=3),
)
def test_damaged_source_gives_members_that_a_baseline_can_hold(tmp_path_factory, language, at, length, noise):
    text = GOLDEN_PYTHON if language == "python" else GOLDEN_JAVA
    found = members(parse(text[:at] + noise + text[at + length :], language))
    records = tuple(Record(member.symbol, member.fingerprint) for member in found)
    path = tmp_path_factory.getbasetemp() / "baseline.yaml"
    path.write_text(
        baseline.render(baseline.Baseline(pairs=(Pair(Files("A.java", "a.py"), (), (records, ())),))), "utf-8"
    )
    assert sorted(baseline.read(path, "").pairs[0].alone[0]) == sorted(records)
    assert [record.title for record in records] == [member.title for member in found]


def test_an_error_changes_no_later_java_method():
    text = "class A {\n  int key;\n  List<T> all() {\n    List<T> x = new ArrayList<>();\n    return x;\n  }\n}"
    sound, damaged = (prints(source, "java") for source in (text, text.replace("key", 'key"')))
    assert damaged["A.all()"] in (sound["A.all()"], "?")
