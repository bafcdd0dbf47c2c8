"""A constant that a twin uses from another file: one that is in no pair, or one that is in a pair of its own."""

import json

import pytest

BASELINE = ".clonelint-baseline.yaml"
FILES = {
    "Calc.java": "class Calc { static int fee(int total) { if (total > Limits.FREE) return total / 10; return 3; } }",
    "calc.py": "def fee(total):\n    if total > 100:\n        return total // 10\n    return 3\n",
    "Limits.java": "class Limits { static final int FREE = 100; static int cap(int n) { return Math.min(n, 7); } }",
    "limits.py": "def cap(n):\n    return min(n, 7)\n",
}


@pytest.fixture(params=["in no pair", "in another pair"])
def shop(request, workspace):
    other = ["--pair" if request.param == "in another pair" else "--dismiss", "Limits.java", "limits.py"]
    assert workspace.write(FILES).commit().run("accept", "--pair", "Calc.java", "calc.py", *other).code == 0
    workspace.edit("Limits.java", "100", "200")
    return workspace


def listed(shop):
    status = json.loads(shop.run("status", "--format", "json").out)
    return [kind for kind in ("drift", "owed", "unreviewed") for _ in status[kind]]


@pytest.mark.parametrize("paths", [(), ("Limits.java",), ("calc.py",), ("limits.py",)])
def test_no_plain_accept_clears_its_drift_or_its_debt(shop, paths):
    shop.run("accept", *paths)
    assert listed(shop) == ["drift"]
    shop.run("defer")
    shop.run("accept", *paths)
    assert listed(shop) == ["owed"]


@pytest.mark.parametrize("arguments", [("calc.py::fee",), ("Limits.java::FREE",), ("--select", "CLN202", "calc.py")])
def test_accepting_its_drift_clears_it(shop, arguments):
    assert shop.run("accept", *arguments).code == 0
    assert listed(shop) == []
    shop.edit("Limits.java", "200", "300")
    assert listed(shop) != []


def test_its_debt_leaves_the_baseline_once_it_is_ported(shop):
    shop.run("defer")
    shop.edit("calc.py", "100", "200")
    shop.run("accept")
    assert listed(shop) == [] and "owed" not in shop.read(BASELINE)


def test_the_hook_reports_it_beside_other_pending_edits(shop):
    shop.edit("calc.py", "return 3", "print(total)\n    return 3")
    assert [one["code"][:5] for one in shop.findings("--hook", "--select=CLN202,CLN203", "Limits.java")] == ["CLN20"]


def test_its_drift_is_one_finding_and_is_accepted_for_all_its_users(shop):
    shop.edit("Limits.java", "200", "100")
    for number in range(2):
        for path in ("Calc.java", "calc.py"):
            shop.write(
                {f"N{number}{path}": FILES[path].replace("fee", f"fee{number}").replace("Calc", f"N{number}Calc")}
            )
    shop.run("accept", *(word for n in range(2) for word in ("--pair", f"N{n}Calc.java", f"N{n}calc.py")))
    shop.edit("Limits.java", "100", "200")
    assert listed(shop) == ["drift"]
    shop.run("accept", "--select", "CLN202", "--pair", "Calc.java", "calc.py")
    assert listed(shop) == []


def test_an_unreviewed_edit_is_named_when_it_is_recorded(shop):
    shop.edit("Limits.java", "FREE = 200", "FREE = 100; static int low(int n) { return n - 1; }")
    shop.edit("Calc.java", "return 3", "return Limits.low(total)")
    shop.edit("calc.py", "return 3", "return total - 1")
    shop.run("accept", "--select", "CLN202,CLN203")
    shop.edit("Limits.java", "return n - 1;", "System.out.println(n); return n - 1;")
    assert "unreviewed" in listed(shop)
    shop.run("accept", "limits.py")
    assert "unreviewed" in listed(shop)
    assert "Recorded without review" in shop.run("accept").err and listed(shop) == []


def test_it_stays_watched_while_its_user_is_not_checked_out(workspace):
    workspace.write({f"{'twins' if 'alc' in path else 'shop'}/{path}": text for path, text in FILES.items()}).commit()
    workspace.edit("twins/Calc.java", "class Calc", "package twins; import shop.Limits; class Calc")
    workspace.edit("shop/Limits.java", "class Limits", "package shop; public class Limits")
    workspace.run(
        "accept", "--pair", "twins/Calc.java", "twins/calc.py", "--dismiss", "shop/Limits.java", "shop/limits.py"
    )
    workspace.commit().git("sparse-checkout", "set", "shop")
    workspace.edit("shop/Limits.java", "100", "200")
    workspace.run("accept")
    workspace.commit().git("sparse-checkout", "disable")
    assert listed(workspace) == ["drift"]
