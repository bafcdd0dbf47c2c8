import json
import os
import subprocess

import pytest
from samples import BINARY, CLONELINT, EXAMPLE_FINDINGS, EXAMPLES

from clonelint.languages import limits
from clonelint.languages.limits import DEEPEST_DECLARATION, DEEPEST_SYNTAX, excess
from clonelint.languages.syntax import parse


def terms(count):
    return " + ".join(["a"] * count)


def nested_functions(count):
    return "".join(f"{' ' * depth}def f():\n" for depth in range(count)) + " " * count + "pass\n"


@pytest.mark.parametrize(
    ("language", "within", "past"),
    [
        ("python", f"x = {terms(DEEPEST_SYNTAX - 10)}", f"x = {terms(DEEPEST_SYNTAX + 10)}"),
        ("python", nested_functions(DEEPEST_DECLARATION), nested_functions(DEEPEST_DECLARATION + 2)),
        ("java", "class A {" * 50 + "}" * 50, "class A {" * 52 + "}" * 52),
        ("java", "@interface A {" * 50 + "}" * 50, "@interface A {" * 52 + "}" * 52),
        (
            "java",
            "class A {" + "class B { int f() { return 1; } }" * 500 + "}",
            "enum A { B { void f() {" * 30 + "}}}" * 30,
        ),
    ],
    ids=range(5),
)
def test_the_limits_on_nesting_are_where_they_are_stated(language, within, past):
    assert excess(parse(within, language)) is None
    assert "deeper than the limit" in excess(parse(past, language))


def test_the_limits_on_nodes_and_lines(monkeypatch):
    methods = ["int f() { return 1; }"] * 5000
    assert excess(parse("class A {" + "\n".join(methods) + "}", "java")) is None
    assert "a line is over the limit" in excess(parse("class A {" + " ".join(methods) + "}", "java"))
    monkeypatch.setattr(limits, "LARGEST_TREE", 100)
    assert excess(parse(f"DATA = '{'-' * 200_000}'", "python")) is None
    assert "100 nodes" in excess(parse(f"DATA = {[0] * 50}", "python"))


@pytest.mark.skipif(os.name == "nt", reason="needs pipes and resource limits")
def test_monstrous_files_are_refused_in_2_gb_while_the_others_are_checked(workspace):
    import resource

    workspace.write(
        {
            **EXAMPLES,
            "z/huge.py": b"x = 1\n" * 8_400_000,
            "z/long_sum.py": f"def total(a):\n    return {terms(5000)}\n",
            "z/Brackets.java": f"class A {{ int f(int a) {{ return {'(' * 5000}a{')' * 5000}; }} }}",
            "z/too_deep.py": f"x = {'[' * 50_000}{']' * 50_000}\n",
            "z/binary.py": BINARY,
        }
    )
    os.mkfifo("z/pipe.py")
    os.symlink("..", "z/loop")
    done = subprocess.run(
        [*CLONELINT, "scan", "--format=json"],
        capture_output=True,
        timeout=120,  # against a hang
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (2 << 30, 2 << 30)),
    )
    assert done.returncode == 1, done.stderr
    findings = json.loads(done.stdout)["findings"]
    assert [(finding["code"], finding["path"]) for finding in findings[:3]] == EXAMPLE_FINDINGS
    assert {finding["path"]: finding["message"].partition(": ")[2] for finding in findings[3:]} == {
        "z/binary.py": "it is binary (it holds a NUL byte)",
        "z/huge.py": "it is over the size limit of 4 MB",
        "z/pipe.py": "it is not a regular file",
        "z/too_deep.py": "its syntax nests deeper than the limit of 10,000 levels",
    }
