import codecs
import re

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from samples import BINARY, EXAMPLE_FINDINGS, EXAMPLES, RETRY_POLICY, THUMBNAIL


def with_first_line(path, text, line):
    return f"{'#' if path.endswith('.py') else '//'} {line}\n{text}"


def commented(path, text):
    return with_first_line(path, text, "coding: utf-8, René's code")


def latin_1(path, text):
    comment = "#" if path.endswith(".py") else "//"
    return with_first_line(path, f"{text}{comment} René\n", "coding: latin-1").encode("latin-1")


WAYS_TO_SAVE = {
    "bom": lambda path, text: codecs.BOM_UTF8 + commented(path, text).encode(),
    "crlf": lambda path, text: commented(path, text).replace("\n", "\r\n").encode(),
    "cr": lambda path, text: commented(path, text).replace("\n", "\r").encode(),
    "tabs": lambda path, text: commented(path, text).replace("    ", "\t").encode(),
    "form feeds": lambda path, text: commented(path, text).replace("\n\n", "\n\f\n").encode(),
    "trailing spaces": lambda path, text: commented(path, text).replace("\n", "  \n").rstrip().encode(),
    "latin-1": latin_1,
    "latin-1 and cr": lambda path, text: latin_1(path, text).replace(b"\n", b"\r"),
}


def seen(workspace):
    findings = workspace.findings()
    prints = re.findall(r'"fingerprint": "(\w+)"', workspace.run("scan", "--format=gitlab").out)
    return [(f["code"], f["path"], f["line"], f["message"], f["confidence"]) for f in findings], prints


@pytest.mark.parametrize("save", WAYS_TO_SAVE.values(), ids=WAYS_TO_SAVE)
def test_a_project_gives_the_same_findings_however_it_is_saved(workspace, save):
    workspace.write({path: commented(path, text) for path, text in EXAMPLES.items()})
    clean = seen(workspace)
    assert [finding[:2] for finding in clean[0]] == EXAMPLE_FINDINGS
    assert seen(workspace.write({path: save(path, text) for path, text in EXAMPLES.items()})) == clean


def test_a_project_under_spaces_and_accents_gives_the_same_findings(workspace, monkeypatch):
    folder = "Mes données/项目 1"
    clean = seen(workspace.write(EXAMPLES))
    workspace.write({f"{folder}/{path}": text for path, text in EXAMPLES.items()})
    assert workspace.found(folder) == [(code, f"{folder}/{path}") for code, path in EXAMPLE_FINDINGS]
    workspace.git("init", "--quiet", folder)
    monkeypatch.chdir(folder)
    assert seen(workspace) == clean


def test_columns_count_characters(workspace):
    workspace.write({"A.java": RETRY_POLICY})
    ((line, column),) = [(finding["line"], finding["column"]) for finding in workspace.findings()]
    lines = RETRY_POLICY.split("\n")
    lines[line - 1] = f"/* é😀 */{lines[line - 1]}"
    workspace.write({"A.java": "\n".join(lines)})
    assert [(finding["line"], finding["column"]) for finding in workspace.findings()] == [(line, column + 8)]


def test_names_that_the_model_cannot_spell_are_not_judged(workspace):
    workspace.write({"a.py": THUMBNAIL.replace("get_width", "获取宽度").replace("get_path", "größe_ändern")})
    assert workspace.found() == []


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (BINARY, "binary"),
        ("x = 1\n".encode("utf-16"), "UTF-16"),
        (b"x = 1\n\n# Ren\xe9\n", "can't decode byte 0xe9"),
        (b"# Ren\xe9\n", "encoding declaration"),
        (b"# coding: klingon\n", "unknown encoding"),
        (b"# coding: hex\n", "not a text encoding"),
        (b"\xef\xbb\xbf# coding: latin-1\n", "encoding problem"),
    ],
)
def test_an_unreadable_file_is_a_finding_with_its_cause_and_the_run_goes_on(workspace, content, cause):
    workspace.write({"a.py": content, "b.py": "def f(): pass\n"})
    for _ in ("cold", "cached"):
        report = workspace.report("--select=CLN9")
        (finding,) = report["findings"]
        assert (finding["code"], finding["path"]) == ("CLN901", "a.py") and cause in finding["message"]
        assert (report["summary"]["functions"], report["summary"]["unreadable_files"]) == (1, 1)


PYTHON_THE_GRAMMAR_REJECTS = [
    "def first[T = int](items):\n    return items[0]\n",
    "lazy import json\n",
    "def total(a, b):\n    if a:\n        return (a.\n  real + b)\n    return b\n",
    "def broken(:\n    return 1\n",
]
JAVA_THE_GRAMMAR_REJECTS = [
    "RetryPolicy(int n) { if (n < 0) throw new Error(); super(); }",
    "int kind(Object o) { return switch (o) { case B _, C _ -> 1; default -> 0; }; }",
]


@pytest.mark.parametrize(
    ("path", "text"),
    [
        *(("a.py", f"{code}\n\n{THUMBNAIL}") for code in PYTHON_THE_GRAMMAR_REJECTS),
        *(("A.java", RETRY_POLICY.replace("{\n", f"{{\n    {code}\n", 1)) for code in JAVA_THE_GRAMMAR_REJECTS),
        ("A.java", f"import module java.base;\n{RETRY_POLICY}"),
    ],
    ids=range(7),
)
def test_code_that_the_grammar_rejects_is_skipped_alone_and_counted(workspace, path, text):
    assert workspace.write({path: text}).found() == [("CLN102", path)]
    code, _, err = workspace.run("scan", "--select=CLN9")
    assert code == 0 and "that the parser rejects in 1 file" in err


@settings(max_examples=40, derandomize=True, deadline=None, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.sampled_from(list(EXAMPLES)),
    st.integers(0, 2000),
    st.integers(0, 60),
    st.binary(max_size=4) | st.text("(){}[]\"'@#/*:;\\\n ").map(str.encode),
)
def test_no_damage_to_a_file_crashes_a_scan(workspace, path, start, length, inserted):
    content = EXAMPLES[path].encode()
    start %= len(content)
    workspace.write({**EXAMPLES, path: content[:start] + inserted + content[start + length :]})
    code, _, err = workspace.run("scan", "--format=full")
    assert code == 1, err
