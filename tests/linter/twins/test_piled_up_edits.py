"""Twins whose edits pile up between two acceptances: debts, asserts and shared helpers."""

import json
import random

import pytest

J, P = "Fares.java", "fares.py"
JAVA = """
class Fares {
    int single(Trip trip, int riders) {
        Zone zone = lookUp(trip.getOrigin());
        if (trip.hasTicket()) return riders;
        return zone.getRate() * riders + 15;
    }

    int weekly(Trip trip, int days) {
        Zone zone = lookUp(trip.getOrigin());
        return Math.min(zone.getRate() * days, 900);
    }

    int refund(Trip trip, int paid) {
        Zone zone = home;
        if (paid > 40) zone = trip.getZone();
        if (zone != null) paid = paid - zone.getFee();
        return paid * 2;
    }

    private Zone lookUp(String stop) {
        return zones.find(stop, 3);
    }
}
"""
PYTHON = """
class Fares:
    def single(self, trip, riders):
        zone = self.zones.find(trip.origin, 3)
        if trip.ticket is not None:
            return riders
        return zone.rate * riders + 15

    def weekly(self, trip, days):
        zone = self.zones.find(trip.origin, 3)
        return min(zone.rate * days, 900)

    def refund(self, trip, paid):
        zone = self.home
        if paid > 40:
            zone = trip.zone
        if zone is not None:
            paid = paid - zone.fee
        return paid * 2
"""
EXTRAS = "        self.meter.start(trip)\n        self.stats.count(trip.line)\n        self.gate.open(riders)\n"
ROUGH = PYTHON.replace("        if trip.ticket", f"{EXTRAS}        if trip.ticket")
LOOK_UP = "return zones.find(stop, 3);"


def accepted(workspace, java, python):
    workspace.write({J: java, P: python}).commit()
    assert workspace.run("accept", "--pair", J, P).code == 0


@pytest.fixture
def fares(workspace):
    workspace.write({J: JAVA, P: PYTHON}).commit()
    assert workspace.run("accept", "--pair", J, P).code == 0
    return workspace


def messages(workspace):
    return [one["message"] for one in workspace.findings("--select=CLN202,CLN203")]


def owed(workspace):
    return [one["symbol"] for one in json.loads(workspace.run("status", "--format=json").out)["owed"]]


def test_a_changed_check_for_a_missing_field_is_owed_until_it_is_ported(fares):
    fares.edit(J, "hasTicket", "hasVoucher")
    assert fares.run("defer").code == 0 and owed(fares) == ["Fares.single"]
    fares.edit(P, "trip.ticket", "trip.voucher")
    assert (messages(fares), owed(fares)) == ([], [])


def test_an_assert_changes_no_later_condition(fares):
    fares.edit(P, "zone = trip.zone\n", "zone = trip.zone\n            assert zone is not None\n")
    assert messages(fares) == []
    fares.edit(P, "if zone is not None", "if zone is None")
    assert len(messages(fares)) == 1


def test_a_helpers_drift_is_one_finding_though_its_users_were_edited_too(fares):
    fares.edit(J, "if (trip.hasTicket())", 'System.out.println("a"); if (trip.hasTicket())')
    fares.edit(J, "return Math.min", 'System.out.println("b"); return Math.min')
    fares.edit(J, LOOK_UP, f"if (stop.length() > 9) throw new IllegalStateException(); {LOOK_UP}")
    (message,) = messages(fares)
    assert "stop.length() > 9" in message and "likewise `Fares.weekly`" in message


@pytest.mark.parametrize(
    ("helper", "is_new"),
    [(f"System.out.println(stop); {LOOK_UP}", False), (LOOK_UP.replace("3", "4"), True)],
    ids=["logging", "another value"],
)
def test_a_deferred_function_is_raised_again_only_for_a_helpers_new_difference(fares, helper, is_new):
    fares.edit(J, "+ 15", "+ 20")
    assert fares.run("defer").code == 0
    fares.edit(J, LOOK_UP, helper)
    assert (bool(messages(fares)), owed(fares)) == (is_new, ["Fares.single"])


@pytest.mark.parametrize("aside", ["assert riders > 0", "print(riders)"])
def test_an_aside_on_one_side_hides_no_later_drift_on_the_other(workspace, aside):
    """The twins are only roughly alike, so that edits to both are given the benefit of the doubt."""
    accepted(workspace, JAVA, ROUGH)
    workspace.edit(P, "        return zone.rate * riders", f"        {aside}\n        return zone.rate * riders")
    workspace.edit(J, "        if (trip.hasTicket()) return riders;\n", "")
    (message,) = messages(workspace)
    assert "only Python" in message


def test_a_new_test_is_not_taken_for_one_that_the_twin_had_already(workspace):
    java = """class Fares { int single(Trip trip) {
        if (trip.getLegs() > 4) return 0;
        if (trip.isNight() && DEAR.contains(trip.getLine())) return 70;
        return trip.getLegs() * 20;
    } }"""
    python = """class Fares:
        def single(self, trip):
            if trip.legs > 4: return 0
            if trip.night and trip.line == 8: return 70
            return trip.legs * 20
    """
    accepted(workspace, java, python)
    workspace.edit(J, "> 4)", "> 4 && !LONG.contains(trip.getLine()))")
    (message,) = messages(workspace)
    assert "LONG.contains" in message


def test_a_new_constant_of_an_enum_is_owed_until_it_is_ported(workspace):
    accepted(
        workspace,
        JAVA.replace("class Fares {", "class Fares { enum Kind { ADULT, CHILD, SENIOR }"),
        f"{PYTHON}\n\nclass Kind:\n    ADULT = 0\n    CHILD = 1\n    SENIOR = 2\n",
    )
    workspace.edit(J, "SENIOR }", "SENIOR, STUDENT }")
    assert workspace.run("defer").code == 0 and len(owed(workspace)) == 1
    workspace.edit(P, "SENIOR = 2\n", "SENIOR = 2\n    STUDENT = 3\n")
    assert (messages(workspace), owed(workspace)) == ([], [])


@pytest.mark.parametrize(
    ("java", "python"),
    [
        (('equals("N1"))', 'equals("N1") || trip.getLine().equals("N7"))'), ('== "N1"', 'in ("N1", "N7")')),
        (('if (trip.getLine().equals("N1")) return 70;', ""), ('if trip.line == "N1": return 70', "")),
    ],
    ids=["gained", "dropped"],
)
def test_a_case_shows_after_an_earlier_port_and_ends_with_its_own(workspace, java, python):
    rough = "        self.meter.start(trip)\n        self.stats.count(trip)\n        self.gate.open(riders)\n"
    accepted(
        workspace,
        JAVA.replace("if (trip.hasT", 'if (trip.getLine().equals("N1")) return 70; if (trip.hasT'),
        PYTHON.replace("        if trip.t", f'{rough}        if trip.line == "N1": return 70\n        if trip.t'),
    )
    workspace.edit(J, "+ 15", "+ 20")
    workspace.edit(P, "+ 15", "+ 20")
    assert messages(workspace) == []
    workspace.edit(J, *java)
    assert workspace.run("defer").code == 0 and owed(workspace) == ["Fares.single"]
    workspace.edit(P, *python)
    assert (messages(workspace), owed(workspace)) == ([], [])


def test_a_port_of_an_edit_to_a_large_helper_is_no_drift(workspace):
    steps = [f"fare = fare * {number} % trip.stop{number}" for number in range(2, 45)]
    java = f"int single(Trip trip) {{ return work(trip, 1); }} int work(Trip trip, int fare) {{ {'; '.join(steps)};"
    python = "class Fares:\n    def single(self, trip):\n        fare = 1\n" + "".join(f"        {s}\n" for s in steps)
    accepted(workspace, f"class Fares {{ {java} return fare; }} }}", f"{python}        return fare\n")
    workspace.edit(J, "return fare;", "if (fare > 900) throw new IllegalStateException(); return fare;")
    assert len(messages(workspace)) == 1
    workspace.edit(P, "return fare", "if fare > 900: raise ValueError()\n        return fare")
    assert messages(workspace) == []


def test_a_pattern_that_a_function_builds_is_watched(workspace):
    accepted(
        workspace,
        'class Fares { String pattern(String signs) { return "(?:ext|x)" + "[" + signs + "]|int|anexo" + D; } }',
        'def pattern(signs):\n    return u("(?:ext|x)") + u("[") + signs + u("]|int|anexo") + D\n',
    )
    workspace.edit(J, "(?:ext|x)", "(?:ext|x|poste)")
    assert len(messages(workspace)) == 1


@pytest.mark.parametrize(("test", "findings"), [("trip.pass_id", 0), ("trip.pass_id is not None", 1)])
def test_a_bare_test_stands_for_one_for_null_and_one_for_emptiness(workspace, test, findings):
    both = "trip.pass_id is not None and len(trip.pass_id) > 0"
    java = JAVA.replace("trip.hasTicket()", "trip.hasPassId() && trip.getPassId().length() > 0")
    accepted(workspace, java, PYTHON.replace("trip.ticket is not None", both))
    workspace.edit(P, both, test)
    assert len(messages(workspace)) == findings


FIND, RATE = "        zone = self.zones.find", "        return zone.rate * riders"
# Each is the same edit on both sides: replacements in the Java, and in the Python.
PORTS = {
    "a value": ({"+ 15": "+ 20"}, {"+ 15": "+ 20"}),
    "a dropped case": (
        {"if (trip.hasTicket()) return riders;": ""},
        {"        if trip.ticket is not None:\n            return riders\n": ""},
    ),
    "a guard": (
        {"return zone.getRate() *": "if (riders > 6) throw new IllegalArgumentException(); return zone.getRate() *"},
        {RATE: f"        if riders > 6: raise ValueError()\n{RATE}"},
    ),
    "a helper's guard": (
        {"return zones.find": "if (stop.length() > 9) throw new IllegalStateException(); return zones.find"},
        {FIND: f"        if len(trip.origin) > 9: raise RuntimeError()\n{FIND}"},
    ),
    "a helper's value": ({"stop, 3": "stop, 4"}, {"origin, 3": "origin, 4"}),
    "a helper's call": (
        {"stop) {": "stop) { audit.record(stop);"},
        {last: f"{last}        self.audit.record(trip.origin)\n" for last in ("riders):\n", "days):\n")},
    ),
    "another user of the helper": ({"900": "950"}, {"900": "950"}),
}


def replace(workspace, path, replacements):
    for old, new in replacements.items():
        assert old in workspace.read(path)
        workspace.write({path: workspace.read(path).replace(old, new)})


@pytest.mark.parametrize("seed", range(8))
def test_something_is_owed_until_the_last_deferred_edit_is_ported(workspace, seed):
    chance = random.Random(seed)
    accepted(workspace, JAVA, ROUGH if seed % 2 else PYTHON)
    edits = chance.sample(sorted(PORTS), 3)
    for edit in edits:
        replace(workspace, J, PORTS[edit][0])
        if edit == edits[-1] or chance.random() < 0.7:
            assert messages(workspace), edit
            assert workspace.run("defer").code == 0
    chance.shuffle(edits)
    while edits:
        replace(workspace, P, PORTS[edits.pop()][1])
        assert workspace.run("accept").code == 0
        assert (messages(workspace), bool(owed(workspace))) == ([], bool(edits)), edits


def test_a_helpers_edit_is_owed_until_each_user_has_it(fares):
    replace(fares, J, PORTS["a helper's value"][0])
    assert fares.run("defer").code == 0
    fares.edit(P, "origin, 3)\n        if", "origin, 4)\n        if")
    assert fares.run("accept").code == 0 and owed(fares)
    fares.edit(P, "origin, 3", "origin, 4")
    assert (messages(fares), owed(fares)) == ([], [])


@pytest.mark.parametrize("seed", range(16))
def test_no_debt_is_lost_or_raised_again_while_edits_and_ports_take_turns(workspace, seed):
    chance, (leader, is_rough) = random.Random(seed), divmod(seed % 4, 2)
    accepted(workspace, JAVA, ROUGH if is_rough else PYTHON)
    edits, unported, deferred = chance.sample(sorted(PORTS), 4), [], set()
    while edits or unported:
        if edits and (not unported or chance.random() < 0.6):
            unported.append(edit := edits.pop())
            replace(workspace, (J, P)[leader], PORTS[edit][leader])
            if messages(workspace):
                deferred.add(edit)
                assert workspace.run("defer").code == 0
        else:
            edit = unported.pop(chance.randrange(len(unported)))
            replace(workspace, (P, J)[leader], PORTS[edit][1 - leader])
            assert messages(workspace) == [] and workspace.run("accept").code == 0
        assert owed(workspace) or deferred.isdisjoint(unported), unported
    assert deferred and not owed(workspace)


def test_a_further_edit_is_drift_though_part_of_the_debt_was_ported(fares):
    replace(fares, J, PORTS["a value"][0] | PORTS["a guard"][0])
    assert fares.run("defer").code == 0
    replace(fares, P, PORTS["a value"][1])
    replace(fares, J, PORTS["a dropped case"][0])
    (message,) = messages(fares)
    assert "trip.ticket is not None" in message and "riders > 6" not in message


def test_a_helpers_debt_and_its_users_each_end_with_their_own_port(fares):
    for edit, reason in (("a helper's guard", "first"), ("a value", "second")):
        replace(fares, J, PORTS[edit][0])
        assert fares.run("defer", "--reason", reason).code == 0
    replace(fares, P, PORTS["a value"][1])
    for _ in ("before `accept`", "after it"):
        (debt,) = json.loads(fares.run("status", "--format=json").out)["owed"]
        assert (debt["symbol"], debt["reason"], messages(fares)) == ("Fares.lookUp", "first", [])
        assert fares.run("accept").code == 0
    replace(fares, P, PORTS["a helper's guard"][1])
    assert (messages(fares), owed(fares)) == ([], [])


def test_an_edit_in_a_step_that_the_twin_lacks_quotes_the_step(workspace):
    accepted(workspace, JAVA.replace("return paid * 2", "ledger.book(paid, 7); return paid * 2"), PYTHON)
    workspace.edit(J, "paid, 7", "paid, 8")
    (message,) = messages(workspace)
    assert "only Java calls `ledger.book(paid, 8)`" in message
