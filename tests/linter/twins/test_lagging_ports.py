"""A port that follows later: in one repository with its original, and against an upstream clone."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from datetime import date
from pathlib import Path

import pytest
from markdown_it import MarkdownIt
from samples import EXAMPLES, JAVA_TWIN, PYTHON_TWIN, REPOSITORY

BASELINE = ".clonelint-baseline.yaml"
JAVA = """
class Price {
    static int discount(int total) {
        return total > 100 ? total / 10 : 0;
    }

    static int postage(int weight) {
        int fee = weight * 3 + 40;
        return Math.min(fee, 900);
    }
}
"""
PYTHON = """
def discount(total):
    return total // 10 if total > 100 else 0


def postage(weight):
    fee = weight * 3 + 40
    return min(fee, 900)
"""
P = "price.py"
NASTY = "<script>x</script> [a](b) @team *now* `#1` \x1b[31m [red]: 'yes'\n=======\n::error"


class Port:
    def __init__(self, workspace, is_apart):
        self.workspace, self.original = workspace, workspace
        if is_apart:
            (workspace.root.parent / "original").mkdir()
            self.original = type(workspace)(workspace.root.parent / "original", None)
        self.java = f"{'../original/' * is_apart}src/Price.java"
        workspace.write({P: PYTHON}).commit()
        self.original.write({"src/Price.java": JAVA}).commit()
        if is_apart:
            workspace.git("config", "clonelint.upstream", "../original")
        self.run("accept", "--pair", self.java, P)
        workspace.commit()

    def run(self, *arguments):
        run = self.workspace.run(*arguments)
        assert run.code == 0, run.err + run.out
        return run

    def change(self, old, new):
        self.original.edit("src/Price.java", old, new)
        self.original.git("commit", "--all", f"--message=Make it {new}")

    def drift(self):
        return self.workspace.findings("--select=CLN202,CLN203")

    def names(self):
        return [finding["symbol"].removeprefix("Price.") for finding in self.drift()]

    def status(self):
        return json.loads(self.run("status", "--format=json").out)

    def owed(self):
        return [one["symbol"].removeprefix("Price.") for one in self.status()["owed"]]


@pytest.fixture(params=["together", "apart"])
def port(request, workspace):
    return Port(workspace, request.param == "apart")


@pytest.fixture
def apart(workspace):
    return Port(workspace, True)


def test_a_debt_passes_is_listed_and_ends_when_the_other_side_follows(port):
    port.change("> 100", "> 200")
    assert port.names() == ["discount"]
    port.run("defer", "--reason", "after the release")
    assert port.names() == [] and "1 port owed" in port.run("scan", "--select=CLN202").err
    (debt,) = port.status()["owed"]
    assert (debt["date"], debt["reason"]) == (date.today().isoformat(), "after the release")
    assert [commit["subject"] for commit in debt["commits"]] == ["Make it > 200"]
    assert all(line in port.run("status").out for line in ("total > 200 ? total", "if total > 100 else"))
    assert port.workspace.run("status", "--check").code == 1

    before = port.workspace.read(BASELINE)
    port.workspace.edit(P, "> 100", "> 200")
    assert (port.names(), port.owed(), port.workspace.read(BASELINE)) == ([], [], before)
    port.run("status", "--check")
    port.run("accept", "--select=CLN203")
    assert "owed" not in port.workspace.read(BASELINE)


def test_a_further_change_is_new_drift_and_the_debt_keeps_its_age(port):
    port.change("> 100", "> 200")
    port.run("defer", "--reason=first")
    port.workspace.edit(BASELINE, date.today().isoformat(), "2020-01-02")
    port.change("(int total) {", "(int total) { // a comment")
    assert port.names() == []
    port.change("/ 10", "/ 20")
    assert (port.names(), port.owed()) == (["discount"], ["discount"])
    port.run("defer", "--reason=second")
    (debt,) = port.status()["owed"]
    assert (debt["date"], debt["reason"], len(debt["commits"])) == ("2020-01-02", "first; second", 2)
    port.workspace.edit(P, "> 100", "> 200")
    assert (port.names(), port.owed()) == ([], ["discount"])


@pytest.mark.parametrize(
    ("edit", "codes"),
    [
        (("    fee = w", "    log.debug('weight %s', weight)\n    fee = w"), []),
        (("fee = weight * 3 + 40\n    return min(fee,", "return min(weight * 3 + 40,"), []),
        (("* 3", "* 4"), ["CLN203"]),
    ],
    ids=["logging", "a rewrite", "a change of its own"],
)
def test_another_edit_to_the_lagging_side_ends_no_debt(port, edit, codes):
    port.change(
        "        return Math", "        if (weight > 50) throw new IllegalStateException();\n        return Math"
    )
    port.run("defer")
    port.workspace.edit(P, *edit)
    assert ([finding["code"] for finding in port.drift()], port.owed()) == (codes, ["postage"])


@pytest.mark.parametrize("verb", ["defer", "accept"])
def test_each_way_out_can_be_pasted_and_leaves_the_other_drift(port, verb):
    port.change("> 100", "> 200")
    port.change("+ 40", "+ 45")
    port.run(*shlex.split(re.search(rf"run: clonelint ({verb} \S+)", port.drift()[0]["message"])[1]))
    assert port.names() == ["postage"]
    status = port.status()
    assert [len(status[kind]) for kind in ("owed", "intended", "drift")] == [verb == "defer", verb == "accept", 1]


def test_no_accept_but_its_own_forgets_a_debt(port):
    port.change("> 100", "> 200")
    port.run("defer", f"{P}::discount")
    for arguments in ([], ["--select=CLN202", "--pair", port.java, P], [f"{P}::postage"]):
        port.run("accept", *arguments)
        assert (port.names(), port.owed()) == ([], ["discount"])
    port.run("accept", f"{port.java}::discount", "--reason=Java is dearer")
    assert port.owed() == [] and "owed" not in port.workspace.read(BASELINE)


def test_a_new_function_is_owed_until_it_is_ported(port):
    port.change(
        "    static int postage",
        "    static int tax(int total) { return total * 19 / 100 + 7; }\n    static int postage",
    )
    (finding,) = port.drift()
    assert "`Price.tax`" in finding["message"] and not finding["path"].startswith("..")
    port.run("defer")
    port.run("accept")
    assert len(port.owed()) == 1 and port.status()["ported"]["java"] == {"functions": 3, "ported": 2}
    port.workspace.edit(P, "def postage", "def tax(total):\n    return total * 19 // 100 + 7\n\n\ndef postage")
    assert (port.names(), port.owed()) == ([], [])


def test_notes_follow_a_renamed_file(port):
    port.workspace.edit(P, "> 100", "> 200")
    port.run("defer")
    port.run("accept", f"{P}::postage", "--reason=rounding")
    port.workspace.git("mv", P, "prices.py")
    for _ in range(2):
        assert (port.names(), port.owed(), len(port.status()["intended"])) == ([], ["discount"], 1)
        port.run("accept")
    assert P not in port.workspace.read(BASELINE)


def test_compare_gives_the_reason_and_ranks_that_row_last(port):
    port.change("> 100", ">= 100")
    port.change("+ 40", "+ 45")
    for name in ("discount", "postage"):
        port.workspace.git("checkout", BASELINE)
        port.run("accept", f"{P}::{name}", "--reason", "by law")
        (pair,) = json.loads(port.run("compare", port.java, P, "--format=json").out)["pairs"]
        assert [(twin["python"]["name"], twin["reason"]) for twin in pair["twins"]][-1] == (name, "by law")
        assert re.search(rf"2\. .*{name}.*\n   on purpose: by law", port.run("compare", port.java, P).out)


def test_a_reason_stays_text(workspace):
    port = Port(workspace, False)
    port.change("> 100", "> 200")
    port.change("+ 40", "+ 45")
    port.run("defer", f"{P}::discount", "--reason", NASTY)
    port.run("accept", f"{P}::postage", "--reason", NASTY)
    assert [port.status()[kind][0]["reason"] for kind in ("owed", "intended")] == [NASTY] * 2
    for text in (port.run("status").out, port.run("compare", port.java, P).out):
        assert "[red]" in text and "\x1b" not in text and "\n::error" not in text
    html = MarkdownIt().render(port.run("status", "--format=markdown").out)
    assert html.count("&lt;script&gt;x&lt;/script&gt; [a](b) @team *now* `#1`") == 2 and "<a " not in html
    page = port.run("compare", port.java, P, "--format=html").out
    assert "&lt;script&gt;x" in page and "<script>x" not in page


def test_two_branches_that_each_defer_something_merge_with_nothing_lost(workspace):
    port = Port(workspace, False)
    for branch, edit in (("one", ("> 100", "> 200")), ("other", ("+ 40", "+ 45"))):
        workspace.git("checkout", "-b", branch, "main")
        port.change(*edit)
        port.run("defer", "--reason", branch)
        workspace.commit()
    with pytest.raises(subprocess.CalledProcessError):
        workspace.git("merge", "one")
    port.run("accept")
    assert port.names() == [] and {one["reason"] for one in port.status()["owed"]} == {"one", "other"}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["defer", f"{P}::rebate"], "no watched function"),
        (["accept", f"{P}::"], "PATH::NAME"),
        (["accept", "--reason=why"], "--reason is for a function"),
        (["accept", P, f"{P}::discount"], "either PATHS, or functions"),
        (["defer", "typo.py"], "no such file"),
        (["defer", "--upstream=../typo"], "no such folder"),
        (["scan", "--upstream=.."], "holds the project itself"),
        (["status", "--upstream=../original", "--upstream=../original/src"], "give each a name"),
    ],
)
def test_a_bad_request_is_named_and_changes_nothing(apart, arguments, message):
    run = apart.workspace.run(*arguments)
    assert run.code == 2 and message in run.err and apart.workspace.git("status", "--porcelain") == ""


def test_an_upstreams_change_stands_on_the_port_with_its_line_and_commits(apart):
    apart.change("> 100", "> 200")
    apart.change("(int weight) {", "(int weight) { // unrelated")
    (finding,) = apart.drift()
    assert (finding["path"], finding["line"], finding["related"][0]["path"]) == (P, 1, apart.java)
    assert f"{apart.java}:3" in finding["message"] and "(Make it > 200)" in finding["message"]
    assert "unrelated" not in finding["message"]
    apart.run("defer")
    assert "original" not in apart.workspace.read(BASELINE) and "<upstream>/src/" in apart.workspace.read(BASELINE)
    assert apart.original.git("status", "--porcelain", "--ignored") == ""


@pytest.mark.parametrize("how", ["unset", "gone", "empty"])
def test_without_the_upstream_its_pairs_are_unchecked_and_kept(apart, how):
    workspace = apart.workspace
    apart.change("> 100", "> 200")
    apart.run("defer")
    before, kept = workspace.read(BASELINE), workspace.root.parent / "kept"
    apart.original.root.rename(kept)
    if how == "unset":
        workspace.git("config", "--unset", "clonelint.upstream")
    elif how == "empty":
        apart.original.root.mkdir()
    workspace.edit(P, "+ 40", "+ 45")
    assert "Not checked: " in apart.run("scan").err
    assert [len(apart.status()[kind]) for kind in ("owed", "unchecked")] == [1, 1]
    for command in (["accept"], ["defer"], ["accept", "--select=CLN2"]):
        apart.run(*command)
    assert workspace.read(BASELINE) == before
    (finding,) = workspace.findings("--select=CLN202", "--upstream", kept / "src")
    assert finding["symbol"] == "postage" and f"postage --upstream {kept / 'src'}" in finding["message"]


@pytest.mark.parametrize("folder", ["../java", "nested"])
def test_accept_finds_the_pairs_with_a_named_upstream_and_reports_nothing_of_its_own(workspace, folder):
    workspace.write({PYTHON_TWIN: EXAMPLES[PYTHON_TWIN]}).commit()
    workspace.write({f"{folder}/{path}": text for path, text in EXAMPLES.items() if path.endswith(".java")})
    flag = f"--upstream=core={folder}"
    assert (workspace.found(flag), workspace.found(flag, "--diff=HEAD")) == ([("CLN201", PYTHON_TWIN)], [])
    assert workspace.run("accept", flag).code == 0 and f"java: <core>/{JAVA_TWIN}" in workspace.read(BASELINE)
    assert workspace.found(flag) == []
    shutil.rmtree(folder)
    assert "give --upstream core=FOLDER" in workspace.run("scan").err


def test_under_the_real_pre_commit(apart, tmp_path, monkeypatch):
    workspace = apart.workspace
    hooks = (REPOSITORY / ".pre-commit-hooks.yaml").read_text().replace("language: python", "language: system")
    workspace.write({".pre-commit-config.yaml": "repos:\n- repo: local\n  hooks:\n" + re.sub("(?m)^", "  ", hooks)})
    workspace.commit()
    monkeypatch.setenv("PRE_COMMIT_HOME", str(tmp_path / "pre-commit"))
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
    subprocess.run([sys.executable, "-m", "pre_commit", "install"], check=True, capture_output=True)

    def commits():
        return subprocess.run(["git", "commit", "-am", "A change"], capture_output=True).returncode == 0

    workspace.edit(P, "> 100", "> 200")
    assert not commits()
    apart.run("defer")
    assert commits() and apart.owed() == ["discount"]
    workspace.git("config", "clonelint.upstream", "../elsewhere")
    workspace.edit(P, "fee = weight", "# In cents.\n    fee = weight")
    assert commits()
    workspace.git("config", "clonelint.upstream", "../original")
    apart.change("> 100", "> 200")
    assert apart.owed() == []
