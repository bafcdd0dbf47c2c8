"""A baseline that version 0.2.0 wrote opens whole, before and after it is rewritten."""

import json
import re
import shutil

import pytest
from samples import REPOSITORY

from clonelint.session import Session

RELEASED = REPOSITORY / "tests" / "released" / "0.2.0"
BASELINE = ".clonelint-baseline.yaml"
OWED = {
    ("Tariff.discount", "2027-01-01", "after the release"),
    ("Tariff.volume", "2027-01-01", "is it meant?"),
    ("fine", "2027-01-01", "needs a migration"),
}
DRIFT = {"Tariff.surcharge", "Tariff.seconds", "renewals"}


@pytest.fixture(params=["as stored", "rewritten", "rewritten in part"])
def port(request, workspace):
    shutil.copytree(RELEASED / "project", workspace.root, dirs_exist_ok=True)
    workspace.original = type(workspace)(workspace.root.parent / "original", None)
    for version in sorted((RELEASED / "upstream").iterdir()):
        workspace.original.write({"src/Loan.java": version.read_bytes()}).commit()
    workspace.commit().git("config", "clonelint.upstream", "../original")
    workspace.is_rewritten = request.param != "as stored"
    if workspace.is_rewritten:
        paths = ["python/thumbnail.py"] * (request.param == "rewritten in part")
        assert workspace.run("accept", *paths).code == 0
    return workspace


def status(port):
    listed = json.loads(port.run("status", "--format", "json").out)
    owed = {(one["symbol"], one["date"], one["reason"]) for one in listed["owed"]}
    return owed, {one["symbol"] for one in listed["drift"]}, listed


def test_debts_intentions_and_pending_drift_are_as_they_were(port):
    owed, drift, listed = status(port)
    assert (owed, drift) == (OWED, DRIFT)
    assert [(one["symbol"], one["reason"]) for one in listed["intended"]] == [("deposit", "crates cost more here")]
    assert listed["unreviewed"] == listed["unchecked"] == []
    assert port.findings("--ignore", "CLN202") == []


def test_the_cache_gives_what_the_file_holds(port):
    assert Session().baseline == Session().baseline == Session(cache=False).baseline


def test_each_debt_ends_with_its_port(port):
    port.edit("python/tariff.py", "total > 100", "total > 200")
    port.edit("python/loan.py", "days > 14", "days > 21")
    port.edit("java/Tariff.java", "float area", "long area")
    assert status(port)[:2] == (set(), DRIFT)


def test_later_edits_are_judged_by_the_accepted_code(port):
    port.edit("python/tariff.py", "    return worth * 2 + 75", "    doubled = worth * 2\n    return doubled + 75")
    port.edit("java/Tariff.java", "FREE_FROM = 5000", "FREE_FROM = 6000")
    port.original.edit("src/Loan.java", "long width", "float width")
    assert status(port)[1] == DRIFT | {"Tariff.FREE_FROM", "shelf_space"}


def test_a_rewrite_keeps_old_forms_only_for_pending_edits_and_none_of_the_upstreams(port):
    assert port.run("defer", "python/loan.py").code == 0
    text = port.read(BASELINE)
    with_forms = set(re.findall(r"([\w.]+)\S* \w{12} 1\.", text)) - {"Tariff.postage"}  # a pending refactoring
    assert with_forms == {"Tariff.discount", "Tariff.volume", "Tariff.surcharge", "Tariff.seconds"}
    assert "version: 3" in text
    assert not re.search(r"Loan\.\S+ \w{12} \d\.\w{8}\.", text)
