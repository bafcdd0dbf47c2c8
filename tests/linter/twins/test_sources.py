"""What the baseline stores of each member, and what it must not."""

import base64
import hashlib
import json
import random
import re
import tracemalloc
import zlib

import pytest

from clonelint.baseline import file, updating
from clonelint.rules.twins.ledger.watching import watching
from clonelint.run import Run
from clonelint.session import Session

BASELINE = ".clonelint-baseline.yaml"
JAVA = """
class Calc {
    private static final String KEY = "QZ7";
    static int fee(int total) { if (total > 100) return total / 10; return 3; }
    static int tax(int net) { int rate = 19; return net * rate / 100; }
}
"""
PYTHON = """
def fee(total):
    if total > 100:
        return total // 10
    return 3


def tax(net):
    rate = 19
    return net * rate // 100
"""


def status(workspace):
    listed = json.loads(workspace.run("status", "--format", "json").out)
    return {kind: sorted(one["symbol"] for one in listed[kind]) for kind in ("drift", "unreviewed") if listed[kind]}


@pytest.fixture
def port(workspace):
    workspace.original = type(workspace)(workspace.root.parent / "original", None).write({"Calc.java": JAVA}).commit()
    workspace.write({"calc.py": PYTHON}).commit().git("config", "clonelint.upstream", "../original")
    workspace.watch = lambda: workspace.run("accept", "--pair", "../original/Calc.java", "calc.py")
    return workspace


@pytest.fixture
def pair(workspace):
    workspace.write({"Calc.java": JAVA, "calc.py": PYTHON}).run("accept", "--pair", "Calc.java", "calc.py")
    return workspace


def test_an_upstreams_code_stays_out_of_the_baseline(port):
    """The secret is random, so a baseline that holds it in any encoding must grow with it."""
    secret = random.Random(0).randbytes(4000).hex()
    port.original.edit("Calc.java", "QZ7", secret)
    port.original.edit("Calc.java", "return 3;", f'audit("{secret[::-1]}"); return 3;')
    port.original.commit()
    assert port.watch().code == 0
    assert len(port.read(BASELINE)) < 2000


@pytest.mark.parametrize("is_committed_first", [True, False])
def test_each_member_is_read_from_the_commit_that_it_was_accepted_at(port, is_committed_first):
    port.watch()
    port.original.edit("Calc.java", "> 100", "> 200")
    port.original.edit("Calc.java", "rate = 19", "rate = 20")
    if is_committed_first:
        port.original.commit()
    port.edit("calc.py", "rate = 19", "rate = 20")
    port.run("accept")
    port.original.commit().edit("Calc.java", "int rate = 20; return net * rate", "return net * 20")
    assert status(port) == {"drift": ["fee"]}
    assert "the values differ" in port.findings()[0]["message"]


def test_without_the_upstreams_history_the_fingerprint_tells_of_an_edit(port):
    port.watch()
    port.original.edit("Calc.java", "int rate = 19; return net * rate", "return net * 19")
    port.original.edit("Calc.java", "static int fee(int", "static int fee(final int")
    port.original.commit()
    port.git("clone", "--quiet", "--depth=1", port.original.root.as_uri(), "../shallow")
    port.git("config", "clonelint.upstream", "../shallow")
    assert status(port) == {"drift": ["tax"], "unreviewed": ["fee"]}


def packed_form(written):
    packer = zlib.compressobj(9, wbits=-15)
    data = base64.urlsafe_b64encode(packer.compress(written) + packer.flush()).decode().rstrip("=")
    return f"1.{hashlib.sha256(written).hexdigest()[:8]}.{data}"


def packed_source(content):
    return "3.00000000." + base64.urlsafe_b64encode(zlib.compress(content)).decode().rstrip("=")


DAMAGE = {
    "a stray letter": lambda word: f"{word}é",
    "cut short": lambda word: word[:-9],
    "no term": lambda _: packed_form(b"5"),
    "a function without parts": lambda _: packed_form(b'["function","",""]'),
    "a form that unpacks to 20 MB": lambda _: packed_form(b'["","",""' + b',["","",""]' * 1_800_000 + b"]"),
    "a source that unpacks to 20 MB": lambda _: packed_source(b"a\n" * 10_000_000),
    "no text": lambda _: packed_source(b"\xff\xfe"),
    "no code": lambda _: packed_source(b"def fee(:\0\n \x1bclosure fee\n\x1bmembers"),
    "another function": lambda _: packed_source(b"class fee: pass"),
}


@pytest.mark.parametrize("damage", DAMAGE.values(), ids=DAMAGE)
def test_a_damaged_entry_is_cheap_and_lets_no_edit_pass(pair, damage):
    word = re.search(r"python: fee \w+ (\S+)", pair.read(BASELINE))[1]
    pair.edit(BASELINE, word, damage(word))
    pair.edit("calc.py", "> 100", "> 200")
    tracemalloc.start()
    run = pair.run("scan", "--select", "CLN202")
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert run.code and "Traceback" not in run.err and peak < 40_000_000


def test_a_pending_edit_keeps_the_import_that_it_had(workspace):
    java = "class Calc { static double a(double x) { return Math.sqrt(x); } }"
    workspace.write({"Calc.java": java, "calc.py": "from math import sqrt\ndef a(x): return sqrt(x)\n"})
    workspace.run("accept", "--pair", "Calc.java", "calc.py")
    workspace.edit("calc.py", "from math", "from cmath")
    workspace.run("accept")
    assert status(workspace) == {"drift": ["a"]}


def test_a_pending_edit_to_a_closure_outlasts_one_to_its_function(workspace):
    java = "class Calc { static int a(int x) { return b(x) + 1; } static int b(int y) { return y * 7 - 4; } }"
    workspace.write({"Calc.java": java, "calc.py": "def a(x):\n def b(y): return y * 7 - 4\n return b(x) + 1\n"})
    workspace.run("accept", "--pair", "Calc.java", "calc.py")
    workspace.edit("calc.py", "y * 7", "y * 8")
    workspace.edit("calc.py", "return b(x) + 1", "z = b(x)\n return z + 1")
    workspace.run("accept")
    assert "the values differ" in workspace.findings("--select", "CLN202")[0]["message"]


def test_a_dependency_is_stored_with_its_frames_and_followed(pair, monkeypatch):
    pair.write({"rates.py": "import math\nclass Rates:\n    TOP = math.pi\n    LOW = 1\nclass Other: pass\n"})
    monkeypatch.setattr(updating, "dependencies_finder", lambda *_: lambda _: {("rates.py", "Rates.TOP")})
    pair.run("accept")
    stored = file.read(pair.root / BASELINE, BASELINE).dependencies
    assert [record.symbol for record in stored["rates.py"]] == ["<imports>", "Rates.<class>", "Rates.TOP"]
    pair.edit("rates.py", "math.pi", "math.e")
    state = watching(Run(Session()))
    fates = state.dependencies["rates.py"].fates.values()
    assert [fate.state for fate in fates] == ["same", "same", "changed"]
    text, symbols = state.sources.accepted_text("rates.py", fates)
    assert text.split() == ["import", "math", "class", "Rates:", "pass", "TOP", "=", "math.pi"] and len(symbols) == 3
