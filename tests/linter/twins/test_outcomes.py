"""An edit passes, passes unreviewed, or is drift, and none is forgotten."""

import json
import re

import pytest

J, P, BASELINE = "java/Inventory.java", "py/inventory.py", ".clonelint-baseline.yaml"


def outcome(workspace, *arguments):
    status = json.loads(workspace.run("status", "--format", "json", *arguments).out)
    return "drift" if workspace.drift(*arguments) else "unreviewed" if status["unreviewed"] else "nothing"


@pytest.mark.parametrize(
    ("edit", "expected"),
    [
        ((P, "return total - self.reserved", "free = total - self.reserved\n        return free"), "nothing"),
        ((J, "availableUnits(today) < quantity", "!(quantity <= availableUnits(today))"), "nothing"),
        ((J, "reserved += quantity;", 'reserved += quantity; System.out.println("held");'), "unreviewed"),
        ((J, "int total = 0", "long total = 0"), "unreviewed"),
        ((J, "31 *", "37 *"), "unreviewed"),
        ((P, "        self.reserved += quantity\n", ""), "drift"),
        ((J, "int wasted = 0;", "if (today < 0) return 0; int wasted = 0;"), "drift"),
    ],
    ids=["temporary", "negation", "logging", "wider", "no twin", "dropped", "guard"],
)
def test_the_three_outcomes(watched, edit, expected):
    watched.edit(*edit)
    assert outcome(watched) == expected
    assert watched.run("accept", "--pair", J, P).code == 0
    assert outcome(watched) == ("drift" if expected == "drift" else "nothing")


def test_any_reports_what_logic_lets_pass(watched):
    watched.edit(J, "reserved += quantity;", 'reserved += quantity; System.out.println("held");')
    assert outcome(watched, "--drift", "any") == "drift"
    assert "unknown level `all`" in watched.run("scan", "--drift", "all").err


def test_a_later_slip_shows_after_the_same_fix_on_both_sides(watched):
    watched.edit(J, ">= 100", ">= 50")
    watched.edit(P, ">= 100", ">= 50")
    assert outcome(watched) == "nothing"
    watched.edit(
        P, "price = price * self.BULK_DISCOUNT", "price = price * self.BULK_DISCOUNT\n            self.audit()"
    )
    assert [code for code, *_ in watched.drift()] == ["CLN203"]


def test_one_edit_in_several_functions_is_one_finding_that_a_suppression_of_one_leaves(watched):
    for start in ("int total = 0;", "int wasted = 0;"):
        watched.edit(J, start, f"checkDay(today); {start}")
    (message,) = (one["message"] for one in watched.findings("--select", "CLN202"))
    assert "only Java calls `checkDay(today)`" in message and "likewise `Inventory.discardExpired`" in message
    watched.edit(J, "availableUnits(int today) {", "availableUnits(int today) { // clonelint: ignore[CLN202]")
    assert [one["message"].split()[0] for one in watched.findings("--select", "CLN202")] == [
        "`Inventory.discardExpired`"
    ]


@pytest.mark.parametrize(
    "without_forms",
    [
        lambda text: re.sub(r" 3\.\S+$", "", text, flags=re.MULTILINE).replace("version: 3", "version: 1"),
        lambda text: re.sub(r"( 3\.\w{8}\.)\w", r"\1", text),
    ],
    ids=["version 1", "damaged"],
)
def test_without_its_source_an_edit_is_drift_and_unedited_code_is_not(watched, without_forms):
    watched.write({BASELINE: without_forms(watched.read(BASELINE))})
    assert outcome(watched) == "nothing"
    watched.edit(J, "int total = 0", "long total = 0")
    assert outcome(watched) == "drift"
    # `accept` keeps that pending, and stores the sources of the rest.
    watched.run("accept", "--pair", J, P)
    watched.edit(J, "int wasted = 0", "long wasted = 0")
    assert [message.split()[0] for *_, message in watched.drift()] == ["`Inventory.availableUnits`"]


def test_every_edit_to_a_function_past_the_limits_is_drift(workspace):
    workspace.write(
        {"A.java": "class A { void f() { " + "g();" * 1600 + " } }", "a.py": "def f():\n" + " g()\n" * 1600}
    )
    workspace.run("accept", "--pair", "A.java", "a.py")
    workspace.edit("a.py", "def f():", "def f():\n print()")
    assert workspace.found("--select", "CLN202") == [("CLN202", "a.py")]


def test_a_pattern_that_each_side_builds_from_other_pieces_is_owed_until_it_is_ported(workspace):
    java = 'class Tags { static final Pattern TAG = Pattern.compile("[" + Chars.GAP + "]*(#[a-z]" + "+)+"); }\n'
    python = 'TAG = re.compile(u("[") + GAP + u("]*") + u("(#[a-z]+)+"))\n'
    workspace.write({"Tags.java": java, "tags.py": python})
    workspace.run("accept", "--pair", "Tags.java", "tags.py")
    workspace.edit("Tags.java", '"]*(#[a-z]"', '"]*@[" + Chars.GAP + "]*(#[a-z]"')
    (finding,) = workspace.findings("--select", "CLN202")
    assert "the values differ" in finding["message"]
    workspace.run("defer")
    assert workspace.run("status", "--check").code == 1
    workspace.edit("tags.py", 'u("]*") + ', 'u("]*@[") + GAP + u("]*") + ')
    assert workspace.run("status", "--check").code == 0
    assert not workspace.findings("--select", "CLN202,CLN203")
