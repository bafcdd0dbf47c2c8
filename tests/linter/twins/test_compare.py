import json
import re
from html.parser import HTMLParser

import pytest

J, P = "java/Inventory.java", "py/inventory.py"


def compared(workspace, *arguments):
    run = workspace.run("compare", *arguments, "--format", "json")
    assert run.code == 0, run.err
    return json.loads(run.out)


def twins(pair):
    return {twin["java"]["name"]: twin["python"]["name"] for twin in pair["twins"]}


def differences(workspace, java, python):
    workspace.write({"A.java": f"class A {{ {java} }}", "a.py": python})
    (twin,) = (one for one in compared(workspace, "A.java", "a.py")["pairs"][0]["twins"] if one["java"]["name"] == "f")
    return tuple([value["text"] for value in twin["differences"][side]] for side in ("java", "python"))


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, dict(attrs)))

    def handle_data(self, data):
        self.text += data


def test_two_files(shop):
    shop.edit(P, ">= 100", ">= 50")
    report = compared(shop, J, P)
    assert report == compared(shop, P, J)
    assert report["summary"] == {
        "java": {"files": 1, "functions": 8, "ported": 6, "share": 0.75},
        "python": {"files": 1, "functions": 7, "ported": 6, "share": 0.8571},
        "differing": 1,
    }
    (pair,) = report["pairs"]
    assert twins(pair) == {
        "REORDER_LEVEL": "REORDER_LEVEL",
        "BULK_DISCOUNT": "BULK_DISCOUNT",
        "receive": "receive",
        "availableUnits": "available_units",
        "reserve": "reserve",
        "needsReorder": "needs_reorder",
        "quotePrice": "quote_price",
        "discardExpired": "discard_expired",
    }
    assert [one["name"] for one in pair["java_only"] + pair["python_only"]] == ["roundToCents", "hashCode", "__init__"]
    (differing,) = (twin["differences"] for twin in pair["twins"] if any(twin["differences"].values()))
    assert differing == {
        "java": [{"text": "100", "line": 49, "column": 25, "end_line": 49, "end_column": 28, "kind": "value"}],
        "python": [{"text": "50", "line": 41, "column": 24, "end_line": 41, "end_column": 26, "kind": "value"}],
    }
    assert [twin["suspicion"] > 0.5 for twin in pair["twins"]] == [True, *[False] * 7]


def test_the_table(workspace, monkeypatch):
    monkeypatch.setenv("COLUMNS", "100")
    java = "class Scale {\n int up(int n) { return n * 2; }\n void log() { System.out.println(this); }\n}"
    workspace.write({"Scale.java": java, "scale.py": "def up(n): return n * 3"})
    lines = [" ".join(line.split()) for line in workspace.run("compare", "Scale.java", "scale.py").out.splitlines()]
    assert [line for line in lines if line.strip("-")] == [
        "Twins that differ, the most suspect first",
        "1. 0.49 Scale.up (Scale.java:2) <-> up (scale.py:1)",
        "the values differ: Java has `return n * 2` (line 2), Python `return n * 3` (line 1)",
        "Scale.java <-> scale.py",
        "Line Java Line Python Logic",
        "2 up 1 up differs: see 1",
        "3 log no counterpart",
        "Java: 1 of 2 functions have a twin (50%)",
        "Python: 1 of 1 functions have a twin (100%)",
        "Twins that differ: 1",
    ]


def test_the_table_needs_no_more_than_ascii(shop):
    shop.edit(P, ">= 100", ">= 50")
    assert shop.run("compare", J, P).out.isascii()


def test_functions_align_by_their_bodies_when_names_and_order_differ(shop):
    head, *methods = shop.read(P).split("    def ")
    renamed = [f"    def step_{'abcdefg'[at]}({method.partition('(')[2]}\n" for at, method in enumerate(methods)]
    shop.write({P: head + "".join(reversed(renamed))})
    found = twins(compared(shop, J, P)["pairs"][0])
    names = ["receive", "availableUnits", "reserve", "needsReorder", "quotePrice", "discardExpired"]
    assert [found.get(name) for name in names] == [f"step_{letter}" for letter in "bcdefg"]


def test_special_methods_and_classes_of_one_name(workspace):
    java = "class {0} {{ {0}() {{}} public String toString() {{ return name; }} int size() {{ return n; }} }}\n"
    python = "class {0}:\n def __len__(self): return self.n\n def __init__(self): pass\n"
    python += " def __str__(self): return self.name\n"
    workspace.write(
        {"A.java": java.format("Cat") + java.format("Dog"), "a.py": python.format("Dog") + python.format("Cat")}
    )
    found = compared(workspace, "A.java", "a.py")["pairs"][0]["twins"]
    assert [(twin["java"]["symbol"], twin["python"]["symbol"]) for twin in found] == [
        (f"{owner}.{one}()", f"{owner}.__{other}__")
        for owner in ("Cat", "Dog")
        for one, other in ((owner, "init"), ("toString", "str"), ("size", "len"))
    ]


@pytest.mark.parametrize(
    ("java", "python", "expected"),
    [
        ("int f() { return 0xFF + 2L * 1.0; }", "def f(): return 255 + 2 * 1", ([], [])),
        ("int f() { return -1; }", "def f(): return 1", (["-1"], ["1"])),
        ("int f() { return 0x7F; }", "def f(): return 0xFF", (["0x7F"], ["0xFF"])),
        ('void f() { g("No such key"); }', "def f(): g('no such key')", (['"No such key"'], ["'no such key'"])),
        ('void f() { g("at " + i + " of " + n); }', "def f(): g('at %d of {n}' % i)", ([], [])),
        ('void f() { g("at " + i); }', "def f(): g(f'at {i}')", ([], [])),
        ('void f() { printf("at %d\\n", i); }', "def f(): print('at', i)", ([], [])),
        ("void f() { g(' '); }", "def f(): g('\\t')", (["' '"], ["'\\t'"])),
        ("boolean f() { return c == 'a' || c == 'b'; }", "def f(): return c in 'ab'", ([], [])),
        ('void f() { g("ab"); }', "def f(): g('ba')", (['"ab"'], ["'ba'"])),
        ("void f() { for (int i = 0; i < n; i++) k++; }", "def f():\n for i in range(n): k += 1", ([], [])),
        ("int f() { return a.get(a.size() - 1); }", "def f(): return a[-1]", ([], [])),
        ("static int MAX = 9; int f() { return MAX; }", "def f(): return 9", ([], [])),
        ("static int MAX = 8; int f() { return MAX; }", "def f(): return 9", (["MAX"], ["9"])),
        ("int f() { return h(); } int h() { return 9; }", "def f(): return 9", ([], [])),
    ],
)
def test_values_that_differ(workspace, java, python, expected):
    assert differences(workspace, java, python) == expected


def test_huge_files_align_by_name(workspace):
    java = "".join(f"int getV{number}() {{ return {number}; }}\n" for number in range(1500))
    python = "".join(f"def get_v{number}(): return {number}\n" for number in reversed(range(1500)))
    report = compared(workspace.write({"A.java": f"class A {{ {java} }}", "a.py": python}), "A.java", "a.py")
    assert (report["summary"]["java"]["share"], report["summary"]["differing"]) == (1, 0)


def test_folders(shop):
    shop.write(
        {
            "java/Batch.java": "class Batch { boolean isEmpty() { return quantity == 0; } }",
            "java/Invoice.java": "class Invoice { void send(Mailer mailer) { mailer.post(this); } }",
            "java/Tax.java": "class Tax { int vat(int net) { return net / 5; } }",
            "java/Broken.java": b"\0",
            "py/levy.py": "def vat(net): return net // 5",
            "py/stock.py": shop.read(P) + "class Batch:\n def is_empty(self): return self.quantity == 0",
        }
    )
    (shop.root / P).unlink()
    shop.run("accept", "--pair", "java/Tax.java", "py/levy.py")
    report = compared(shop, "java", "py")
    assert [(pair["java"], pair["python"]) for pair in report["pairs"]] == [
        ("java/Batch.java", "py/stock.py"),  # by its class's name
        (J, "py/stock.py"),  # by the model
        ("java/Tax.java", "py/levy.py"),  # by the baseline
        ("java/Invoice.java", None),
    ]
    assert [one["name"] for pair in report["pairs"] for one in pair["python_only"]] == ["__init__"]
    assert report["summary"]["java"] == {"files": 4, "functions": 11, "ported": 8, "share": 0.7273}
    assert report["skipped"] == [{"path": "java/Broken.java", "cause": "it is binary (it holds a NUL byte)"}]

    shop.run("accept", "--dismiss", "java/Batch.java", "py/stock.py")
    assert ("java/Batch.java", None) in [(one["java"], one["python"]) for one in compared(shop, ".", ".")["pairs"]]


def test_two_repositories(shop):
    for folder in ("java", "py"):
        shop.git("init", "--quiet", folder)
    assert compared(shop, "java", "py")["summary"]["java"]["ported"] == 6


def test_files_without_functions(workspace):
    workspace.write({"A.java": "", "a.py": "x = ("})
    assert compared(workspace, "A.java", "a.py")["summary"]["java"] == {
        "files": 1,
        "functions": 0,
        "ported": 0,
        "share": 0,
    }
    assert [workspace.run("compare", "A.java", "a.py", "--format", name).code for name in ("table", "html")] == [0, 0]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((J, "nowhere.py"), "nowhere.py: no such file or folder"),
        ((J, J), f"{J}: is no Python file"),
        (("py", "py"), "py: holds no Java file"),
        ((J, "binary.py"), "binary.py can't be compared: it is binary"),
        ((J, P, "-o", P), "would put a report in a source file"),
    ],
)
def test_bad_arguments(shop, arguments, message):
    run = shop.write({"binary.py": b"\0"}).run("compare", *arguments)
    assert run.code == 2 and message in run.err


HOSTILE = "</script><img src=x onerror=alert(1)>[bold red]{{7*7}}[/]:smile:"


@pytest.fixture
def hostile(workspace, monkeypatch):
    monkeypatch.setenv("COLUMNS", "300")
    names = ("[bold]<i>/A.java", "[bold]<i>/a.py")
    java = f'class A {{ void f() {{ g("</script>[bold red]x[/]\x1b[2J"); /* {HOSTILE} */ }} }}'
    workspace.write(dict(zip(names, (java, f"def f(): g('<b>[/oops]:smile:')  # {HOSTILE}"), strict=True)))
    return lambda format_name: workspace.run("compare", *names, "--format", format_name).out


@pytest.mark.parametrize("format_name", ["table", "json", "html"])
def test_source_stays_text(hostile, format_name):
    output = hostile(format_name)
    text = Page(output).text if format_name == "html" else output
    assert "\x1b" not in output
    for written in ("</script>[bold red]x[/]", "<b>[/oops]:smile:", "[bold]<i>/A.java"):
        assert written in text


def test_the_page_is_self_contained_and_source_adds_no_element(hostile):
    html = hostile("html")
    page = Page(html)
    assert page.text.count(HOSTILE) == 2
    assert html.isascii() and html.count("</script>") == 1
    assert not {"img", "i", "link", "iframe"} & {tag for tag, _ in page.tags}
    assert not [attributes for _, attributes in page.tags if "src" in attributes or "onerror" in attributes]
    assert "url(" not in html and "http:" not in html and "https:" not in html


def test_the_output_files_suffix_chooses_the_format(shop):
    shop.edit(P, ">= 100", ">= 50")
    assert shop.run("compare", J, P, "-o", "out/report.html")[:2] == (0, "")
    marked = [one["data-n"] for _, one in Page(shop.read("out/report.html")).tags if one.get("class") == "line marked"]
    assert marked == ["49", "41"]
    assert re.findall(r"<mark><span[^>]*>(.*?)</span></mark>", shop.read("out/report.html")) == ["100", "50"]
    assert "no difference found" in shop.read("out/report.html")
