"""Reports, pull requests, upstreams, and what the baseline has accepted."""

import html
import json
import re
import shlex
import shutil

import pytest
from samples import REPOSITORY

from clonelint.verify import verification

FILES = {
    "java/Fares.java": """
        public class Fares {
            private static final int FREE_AGE = 6;

            public static int child(int age) {
                return age < FREE_AGE ? 0 : 2;
            }

            public static int zone(int stops) {
                if (stops < 3) {
                    return 1;
                }
                return stops < 9 ? 2 : 3;
            }

            public static String banner(String line) {
                return "<b>" + line + "</b>";
            }

            public static int night(int hour) {
                if (hour * 7 + 1 == 1000000007) {
                    return 9;
                }
                return hour > 21 ? 5 : 4;
            }
        }
    """,
    "python/fares.py": """
        FREE_AGE = 6


        def child(age):
            return 0 if age < FREE_AGE else 2


        def zone(stops):
            if stops < 3:
                return 1
            return 2 if stops < 9 else 3


        def banner(line):
            return "<b>" + line + "</b>"


        def night(hour):
            if hour * 7 + 1 == 1000000007:
                return 9
            return 5 if hour > 21 else 4
    """,
}
JAVA, PYTHON = FILES


@pytest.fixture
def fares(workspace, jdk):
    workspace.write(FILES).commit()
    assert workspace.run("accept", "--pair", JAVA, PYTHON).code == 0
    return workspace.commit()


@pytest.fixture
def run_once(monkeypatch):
    """Later commands of the test get the first one's results, for a test in which the code doesn't change."""
    results, verify = [], verification.verify

    def remembered(*arguments, **options):
        results.append(results[0] if results else verify(*arguments, **options))
        return results[0]

    monkeypatch.setattr(verification, "verify", remembered)


def test_each_format_holds_the_witness(fares, run_once):
    fares.edit(PYTHON, '"</b>"', '"</i>\\x1b[2J"')
    code, out, err = fares.run("verify")
    assert code == 1
    assert out == (
        "python/fares.py:14:5: CLN204 `banner` and its twin disagree\n"
        '  Java    Fares.banner("")  "<b></b>"\n'
        '  Python  banner("")        "<b></i>\\x1b[2J"\n\n'
    )
    assert re.match(r"Ran 5 of 5 twins, in [\d,]+ calls: 1 differs, ", err)

    def report(name):
        code, out, _ = fares.run("verify", "--format", name)
        assert code == 1 and "\x1b" not in out
        return out

    message = '`banner` and its twin disagree: Java `Fares.banner("")` -> "<b></b>"; Python `banner("")` -> '
    assert report("concise").startswith(f"python/fares.py:14:5: CLN204 {message}")
    assert report("github").startswith("::error file=python/fares.py,line=14,col=5,title=CLN204 twins-disagree::")
    assert json.loads(report("gitlab"))[0]["check_name"] == "CLN204"
    (result,) = json.loads(report("sarif"))["runs"][0]["results"]
    assert result["ruleId"] == "CLN204" and "Fares.java" in json.dumps(result["relatedLocations"])
    assert re.search(r'differs: Fares.banner .*\n  Java +Fares.banner\(""\)', report("table"))
    page = report("html")
    assert (
        "<b></b>" not in page
        and '<samp>"<b></b>"</samp>' in html.unescape(page)
        and "`" not in page.partition("<script")[0]
    )
    assert json.loads(report("json"))["summary"]["verdicts"]["differs"] == 1


def test_an_accepted_deferred_or_ignored_difference_fails_nothing(fares, run_once):
    fares.edit(PYTHON, "stops < 9", "stops < 8")
    fares.edit(PYTHON, "else 2\n", "else 1\n")
    fares.edit(PYTHON, '"</b>"', '"</i>"')
    fares.edit(PYTHON, "def banner(line):", "def banner(line):  # clonelint: ignore[CLN204]")

    def failing():
        code, out, _ = fares.run("verify", "--format", "concise")
        assert code == bool(out)
        return re.findall(r"CLN204 `(\w+)`", out)

    assert failing() == ["child", "zone"]
    assert fares.run("accept", f"{PYTHON}::child", "--reason", "Children pay less here").code == 0
    assert failing() == ["zone"]
    assert fares.run("defer", f"{PYTHON}::zone").code == 0
    assert failing() == [] and "3 differ (3 accepted)" in fares.run("verify").err


def test_a_pull_request_runs_only_what_it_can_affect(fares):
    fares.edit(PYTHON, "stops < 9", "stops < 8")
    fares.commit()
    assert fares.run("verify", "--diff", "HEAD") == (0, "", "No twin has changed since HEAD.\n")
    fares.edit(PYTHON, "FREE_AGE = 6", "FREE_AGE = 7")
    code, out, err = fares.run("verify", "--diff", "HEAD", "--format", "concise")
    assert code == 1 and re.findall(r"CLN204 `(\w+)`", out) == ["child"] and "of 2 twins" in err


def test_verified_changes_are_accepted_and_no_others(fares):
    fares.edit(PYTHON, "return 2 if stops < 9 else 3", "return (2, 3)[max(stops, 8) != 8]")
    assert fares.run("defer").code == 0
    fares.edit(PYTHON, "else 2\n", "else 1\n")
    fares.edit(JAVA, "return 9;", "return 8;")
    fares.edit(JAVA, '"<b>" + line + "</b>"', 'String.join(line, "<b>", "</b>")')

    code, _, err = fares.run("accept", "--verified")
    assert code == 0
    assert "Verified: python/fares.py::zone\n" in err and "Verified: java/Fares.java::Fares.banner\n" in err
    assert "Not verified: python/fares.py::child: `child(6)` -> 1, and in Java 2\n" in err
    assert "Not verified: java/Fares.java::Fares.night: Java's line 21 was edited, and didn't run\n" in err
    report = fares.report("--select", "CLN2")
    assert sorted(one["symbol"] for one in report["findings"]) == ["Fares.night", "child"]
    assert report["summary"]["owed"] == report["summary"]["unreviewed"] == 0


def test_the_original_may_be_in_another_repository(workspace, jdk):
    workspace.write({"../original/Fares.java": FILES[JAVA], PYTHON: FILES[PYTHON].replace("< 9", "< 8")}).commit()
    code, out, _ = workspace.run("verify", "../original", "python", "--upstream", "../original")
    assert code == 1 and out.startswith("python/fares.py:8:5: CLN204 `zone`") and "Fares.zone(8)  2" in out


def test_the_docs_show_what_it_prints(workspace, jdk, run_once):
    shutil.copytree(REPOSITORY / "examples", "examples")
    workspace.edit("examples/python/rate_limit.py", "tokens < permits", "tokens <= permits")
    for page in ("README.md", "docs/verify.md"):
        text = (REPOSITORY / page).read_text(encoding="utf-8")
        typed, shown = re.search(r"\$ clonelint (verify .*?)\n(.*?)```", text, re.DOTALL).groups()
        _, out, err = workspace.run(*shlex.split(typed))
        assert out and shown.startswith(out + err.partition(" calls")[0].rpartition(" ")[0])
