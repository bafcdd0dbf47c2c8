"""A long run of comments is parsed as one, and nothing else can tell."""

import pytest

from clonelint.languages import comment_runs
from clonelint.languages.source import ParsedSource
from clonelint.languages.syntax import parse

HASHES, SLASHES = ("".join(f"    {marker} line {number} é\n" for number in range(120)) for marker in ("#", "//"))
TEXTS = [
    ("python", f"def f(a):\n    x = 1\n{HASHES}    # '''\n{HASHES}    return x\n\ndef g():\n{HASHES}    return 2"),
    ("python", f'def f(a):\n    return """\n{HASHES}    # end""" + a\n{HASHES}def g():\n    return 2\n{HASHES}'),
    ("java", f"class A {{\n/** Doc. */\n{SLASHES}int f() {{ /*\n{SLASHES} // */ return 1;\n{SLASHES}}}\nint g;}}"),
]


@pytest.mark.parametrize(("language", "text"), TEXTS, ids=["code", "string", "block comment"])
def test_functions_places_and_fingerprints_are_the_same(language, text, monkeypatch):
    joined = ParsedSource(parse(text, language))
    monkeypatch.setattr(comment_runs, "_LONG", 10**6)
    plain = ParsedSource(parse(text, language))
    assert len(joined.outline.comments) < 6 < len(plain.outline.comments) and not joined.outline.errors
    assert list(joined.members) == list(plain.members)
    for one, other in zip(joined.outline.functions, plain.outline.functions, strict=True):
        assert one._replace(body=one.body.split()) == other._replace(body=other.body.split())


def test_a_suppression_inside_a_run_is_found_on_its_line(workspace):
    workspace.write({"a.py": f"x = 1\n{HASHES}    # clonelint: ignore[CLN999]\n{HASHES}y = 2\n"})
    assert [(one["code"], one["line"], one["column"]) for one in workspace.findings()] == [("CLN902", 122, 5)]
