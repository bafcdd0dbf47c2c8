import re
import shlex

import pytest

J, P, BASELINE = "java/Inventory.java", "py/inventory.py", ".clonelint-baseline.yaml"
JAVA_FIX = (J, "batch.expiryDay > today", "batch.expiryDay >= today")
PYTHON_FIX = (P, "batch.expiry_day > today", "batch.expiry_day >= today")
JAVA_END, PYTHON_END = "    @Override\n", "        return wasted\n"
NEW_JAVA = "    int batchCount() {\n        return batches.size();\n    }\n\n"
NEW_PYTHON = "\n    def batch_count(self):\n        return len(self.batches)\n"


def cut(workspace, path, name):
    """Remove a method, and return its text."""
    pattern = rf"    def {name}\(.*?(?:\n\n|\Z)" if path.endswith(".py") else rf"    \w[\w ]* {name}\(.*?\n    }}\n"
    text = re.search(pattern, workspace.read(path), re.DOTALL)[0]
    workspace.edit(path, text, "")
    return text


def run_printed_command(workspace, index=0):
    message = workspace.findings("--select", "CLN202,CLN203")[index]["message"]
    program, *arguments = shlex.split(message.rpartition(", run: ")[2])
    assert program == "clonelint"
    assert workspace.run(*arguments).code == 0


def test_the_whole_workflow_with_the_shipped_models(shop):
    assert shop.found() == [("CLN201", J)]
    assert shop.run("accept").code == 0
    assert shop.run("scan").code == 0

    for path, comment in ((J, "// a note\n"), (P, "# a note\n")):
        text = comment + shop.read(path).replace("    ", "\t").replace(" = ", "=").replace("\n\n", f"\n{comment}")
        shop.write({path: text.replace("\n", "\r\n").encode("utf-8-sig")})
    assert shop.run("scan").code == 0

    shop.edit(*PYTHON_FIX)
    (finding,) = shop.findings()
    assert (finding["code"], finding["path"], finding["line"]) == ("CLN202", P, 24)
    assert "`Inventory.availableUnits` (java/Inventory.java:26)" in finding["message"]
    assert [(other["path"], other["line"]) for other in finding["related"]] == [(J, 26), (J, 29), (P, 27)]

    shop.edit(*JAVA_FIX)
    assert shop.run("scan").code == 0
    assert shop.found("--drift", "any") == [("CLN203", J)]
    assert shop.run("accept").code == 0
    assert shop.run("scan", "--drift", "any").code == 0
    assert shop.found("--no-baseline") == [("CLN201", J)]


def test_the_exact_lines(watched):
    watched.edit(*PYTHON_FIX)
    assert watched.run("scan", "--select", "CLN202")[:2] == (
        1,
        "py/inventory.py:23:9: CLN202 `Inventory.available_units` changed, but its twin `Inventory.availableUnits`"
        " (java/Inventory.java:25) did not: the bounds differ: Java has `batch.expiryDay > today`"
        " (java/Inventory.java:28), Python `batch.expiry_day >= today` (py/inventory.py:26); port it;"
        " or to do that later, run: clonelint defer py/inventory.py::Inventory.available_units ;"
        " or if it is intended, run: clonelint accept py/inventory.py::Inventory.available_units\n",
    )
    watched.edit(J, "batch.expiryDay > today", "batch.expiryDay == today")
    assert watched.run("scan", "--select", "CLN203")[:2] == (
        1,
        "java/Inventory.java:25:16: CLN203 `Inventory.availableUnits` and its twin `Inventory.available_units`"
        " (py/inventory.py:23) both changed: the operators differ: Java has `batch.expiryDay == today`"
        " (java/Inventory.java:28), Python `batch.expiry_day >= today` (py/inventory.py:26);"
        " mend one side; or to do that later, run: clonelint defer java/Inventory.java::Inventory.availableUnits ;"
        " or if it is intended, run: clonelint accept java/Inventory.java::Inventory.availableUnits\n",
    )


@pytest.mark.parametrize(
    ("edit", "expected"),
    [
        (JAVA_FIX, "`Inventory.availableUnits` changed, but its twin `Inventory.available_units`"),
        ((P, ">= 100", ">= 50"), "`Inventory.quote_price` changed, but its twin `Inventory.quotePrice`"),
        ((P, "be positive", "be above 0"), "`Inventory.receive` changed, but its twin `Inventory.receive`"),
        ((P, "LEVEL = 20", "LEVEL = 25"), "`REORDER_LEVEL` changed, but its twin `Inventory.REORDER_LEVEL`"),
        ((J, "= 0.85", "= 0.8"), "`Inventory.BULK_DISCOUNT` changed, but its twin `Inventory.BULK_DISCOUNT`"),
        (
            (J, "+ 0.5", "+ 0.4"),
            "`Inventory.roundToCents` changed, and with it `Inventory.quotePrice`, whose twin `Inventory.quote_price`",
        ),
        ((J, "reserved = 0", "reserved = 1"), "`Inventory.reserved` changed, and with it `Inventory.availableUnits`"),
        ((P, "reserved = 0", "reserved = 1"), "`Inventory.__init__` changed, and with it `Inventory."),
        ((P, PYTHON_END, PYTHON_END + NEW_PYTHON), f"`Inventory.batch_count` was added, and has no twin in {J}"),
        ((P, PYTHON_END, PYTHON_END + "def audit(): return 1"), f"`audit` was added, and has no twin in {J}"),
        ((J, JAVA_END, NEW_JAVA + JAVA_END), f"`Inventory.batchCount` was added, and has no twin in {P}"),
    ],
)
def test_a_one_sided_change_is_reported_once_until_its_command_is_run(watched, edit, expected):
    watched.edit(*edit)
    ((code, path, message),) = found = watched.drift()
    assert (code, path) == ("CLN202", edit[0])
    assert message.startswith(expected)
    assert watched.drift(J) == watched.drift(P) == watched.drift("--no-cache") == found

    assert "Not accepted: 1 one-sided change" in watched.run("accept", "--pair", J, P).err
    assert watched.drift() == found
    run_printed_command(watched)
    assert watched.drift() == []


@pytest.mark.parametrize(
    "edits",
    [
        [JAVA_FIX, PYTHON_FIX],
        [(J, "+ 0.5", "+ 0.4"), (P, "+ 0.5", "+ 0.4")],
        [(J, "reserved = 0", "reserved = 1"), (P, "reserved = 0", "reserved = 1")],
        [(J, "LEVEL = 20", "LEVEL = 25"), (P, "LEVEL = 20", "LEVEL = 25")],
        [(J, JAVA_END, NEW_JAVA + JAVA_END), (P, PYTHON_END, PYTHON_END + NEW_PYTHON)],
        [(J, JAVA_END, "static int SHELVES = 4;" + JAVA_END), (P, "import math", "import math\nSHELVES = 4")],
        [
            (J, JAVA_END, "boolean reserve(int quantity) { return reserve(quantity, 0); }" + JAVA_END),
            (P, "reserve(self, quantity, today)", "reserve(self, quantity, today=0)"),
        ],
    ],
    ids=["operator", "helper-and-inline", "field-and-init", "constant", "added", "added-constant", "overload"],
)
def test_the_same_change_on_both_sides_passes_unless_every_edit_is_to_be_confirmed(watched, edits):
    for edit in edits:
        watched.edit(*edit)
    assert watched.drift() == []
    watched.write({".clonelint.yaml": "drift: any"})
    assert [finding[:2] for finding in watched.drift()] == [("CLN203", J)]
    run_printed_command(watched)
    assert watched.drift() == []


def test_twins_that_were_added_together_are_then_watched(watched):
    watched.edit(J, JAVA_END, NEW_JAVA + JAVA_END)
    watched.edit(P, PYTHON_END, PYTHON_END + NEW_PYTHON)
    watched.edit(P, "return len(self.batches)", "return len(self.batches) + 1")
    assert [code for code, *_ in watched.drift()] == ["CLN203"]
    watched.edit(P, "return len(self.batches) + 1", "return len(self.batches)")
    watched.run("accept", "--pair", J, P)
    watched.edit(P, "return len(self.batches)", "return len(self.batches) - 1")
    assert "but its twin `Inventory.batchCount`" in watched.drift()[0][2]


def test_a_port_that_catches_up_is_linked(watched):
    watched.edit(J, JAVA_END, NEW_JAVA + JAVA_END)
    run_printed_command(watched)
    watched.edit(P, PYTHON_END, PYTHON_END + NEW_PYTHON)
    assert watched.drift() == []
    assert "was added, and its twin `Inventory.batchCount`" in watched.drift("--drift", "any")[0][2]
    watched.run("accept", "--pair", J, P)
    watched.edit(J, "return batches.size()", "return batches.size() - 1")
    assert "but its twin `Inventory.batch_count`" in watched.drift()[0][2]


def test_accepting_keeps_the_one_sided_change_beside_a_confirmed_one(watched):
    for edit in ((J, "expiryDay > today", "expiryDay == today"), PYTHON_FIX, (P, ">= 100", ">= 50")):
        watched.edit(*edit)
    assert [code for code, *_ in watched.drift()] == ["CLN203", "CLN202"]
    watched.run("accept", "--select", "CLN203")
    assert [code for code, *_ in watched.drift()] == ["CLN202"]
    watched.edit(P, ">= 50", ">= 100")
    assert watched.drift() == []


def test_a_deleted_function_stands_on_its_twin(watched):
    cut(watched, P, "needs_reorder")
    expected = [
        ("CLN202", J, f"`Inventory.needsReorder` lost its twin: `Inventory.needs_reorder` was deleted from {P}")
    ]
    assert watched.drift() == watched.drift(P) == expected

    watched.edit(J, "< REORDER_LEVEL", "<= REORDER_LEVEL")
    watched.run("accept", "--pair", J, P)
    assert watched.drift() == expected

    cut(watched, J, "needsReorder")
    assert watched.drift() == []
    ((code, _, message),) = watched.drift("--drift", "any")
    assert code == "CLN203" and message.endswith("were both deleted")
    watched.run("accept", "--pair", J, P)
    assert "needs" not in watched.read(BASELINE)


def test_a_deletion_and_an_unrelated_addition_are_two_findings(watched):
    cut(watched, P, "needs_reorder")
    watched.edit(P, PYTHON_END, PYTHON_END + NEW_PYTHON)
    assert [message.split()[1] for *_, message in watched.drift()] == ["lost", "was"]


@pytest.mark.parametrize(("deleted", "left"), [(J, P), (P, J)])
def test_a_deleted_file(watched, deleted, left):
    (watched.root / deleted).unlink()
    expected = [("CLN202", left, f"this file lost its twin: {deleted} was deleted")]
    assert watched.drift() == watched.drift("--hook") == expected
    watched.run("accept", "--ignore", "CLN1")
    assert watched.drift() == expected
    run_printed_command(watched)
    assert watched.drift() == []
    assert "pairs" not in watched.read(BASELINE)


def test_a_pair_that_is_deleted_whole_is_named_until_it_is_ended(watched):
    for path in (J, P):
        (watched.root / path).unlink()
    watched.run("accept")
    run = watched.run("scan")
    assert run.code == 0 and f"Not checked: {J} and {P} are both gone" in run.err
    watched.run(*run.err.rpartition("run: clonelint ")[2].split())
    assert "pairs" not in watched.read(BASELINE)


def test_a_sibling_with_the_same_method_names_is_not_taken_for_the_deleted_file(watched):
    sibling = watched.read(P).replace("Inventory", "Pantry").replace("batches", "jars").replace("quantity", "weight")
    watched.write({"py/pantry.py": sibling.replace("available_units(today)", "available_units(today + 1)")})
    (watched.root / P).unlink()
    assert watched.drift() == [("CLN202", J, f"this file lost its twin: {P} was deleted")]


def moved_to_the_end(workspace):
    text = cut(workspace, P, "reserve")
    workspace.write({P: f"{workspace.read(P)}\n{text}"})
    return P


def renamed_file(workspace):
    (workspace.root / P).rename(workspace.root / "stock.py")
    return "stock.py"


def renamed_class(workspace):
    workspace.write({"java/Stock.java": workspace.read(J).replace("Inventory", "Stock")})
    (workspace.root / J).unlink()
    return P


def renamed_function_with_its_callers(workspace):
    workspace.write({P: workspace.read(P).replace("available_units", "on_hand").replace("def reserve", "def hold")})
    return P


def renamed_constant(workspace):
    workspace.write({P: workspace.read(P).replace("REORDER_LEVEL", "LOW_STOCK")})
    return P


def moved_to_another_class(workspace):
    text = cut(workspace, P, "reserve")
    workspace.write({P: f"{workspace.read(P)}\nclass Reserving:\n{text}"})
    return P


def moved_to_another_file(workspace):
    workspace.write({"py/reserving.py": "class Reserving:\n" + cut(workspace, P, "reserve")})
    return "py/reserving.py"


def split_into_two_files(workspace):
    moved_to_another_file(workspace)
    renamed_file(workspace)
    return "py/reserving.py"


@pytest.mark.parametrize(
    "move",
    [
        *(moved_to_the_end, renamed_file, renamed_class, renamed_function_with_its_callers, renamed_constant),
        *(moved_to_another_class, moved_to_another_file, split_into_two_files),
    ],
)
def test_a_move_is_followed_and_stays_watched(watched, move):
    path = move(watched)
    assert watched.drift() == []
    assert watched.run("accept", "--select", "CLN203").code == 0
    assert watched.drift() == []
    watched.edit(path, "self.reserved += quantity", "self.reserved -= quantity")
    ((code, where, message),) = watched.drift()
    assert (code, where) == ("CLN202", path)
    assert re.search(r"its twin `\w+\.reserve`", message)


@pytest.mark.parametrize(
    "move", [renamed_file, renamed_class, renamed_function_with_its_callers, moved_to_another_class]
)
def test_a_move_with_an_edit_is_one_finding(watched, move):
    path = move(watched)
    watched.edit(path, "self.reserved += quantity", "self.reserved -= quantity")
    ((code, where, message),) = found = watched.drift()
    assert (code, where) == ("CLN202", path)
    assert re.search(r"changed, but its twin `\w+\.reserve`", message)
    watched.run("accept", "--select", "CLN203")
    assert watched.drift() == found
    run_printed_command(watched)
    assert watched.drift() == []


def test_a_renamed_file_is_no_new_clone(watched):
    renamed_file(watched)
    assert watched.found("--select", "CLN201") == []


@pytest.mark.parametrize(
    "edit",
    [
        (P, "total = 0", "total = = 0"),
        (P, "def available_units(self, today):", "def available_units(self, today:"),
        (P, "if batch.expiry_day > today:", "if (batch.expiry_day > today:"),
        (P, "class Inventory:", "class Inventory"),
        (P, "def needs_reorder(self", "def needs_reorderself"),
        (P, "def needs_reorder(self", "def (self"),
        (J, "needsReorder(int", "needsReorderint"),
        (J, "needsReorder(int", "(int"),
        (J, "int wasted = 0;", "int wasted = 0;}"),
        (J, "int wasted = 0;", "int wasted = 0;{"),
        (J, "needsReorder(int today) {", "needsReorder(int today) {}"),
        (J, "needsReorder(int today) {", "needsReorder(int today) IOException {"),
        (J, "return total - reserved;", "return total - ;"),
        (J, "total += batch.quantity;\n            }", "total += batch.quantity;"),
        (J, "public class Inventory {", "public class Inventory"),
    ],
)
def test_what_stops_parsing_is_one_finding_and_keeps_its_fingerprint(watched, edit):
    clean = watched.read(edit[0])
    watched.edit(*edit)
    ((code, path, message),) = found = watched.drift()
    assert (code, path) == ("CLN202", edit[0]) and "changed and doesn't parse" in message
    watched.run("accept", "--select", "CLN203")
    assert watched.drift() == found
    watched.write({edit[0]: clean})
    assert watched.drift() == []
    watched.edit(*(PYTHON_FIX if edit[0] == P else JAVA_FIX))
    assert [finding[:2] for finding in watched.drift()] == [("CLN202", edit[0])]


def test_the_rest_of_a_file_with_an_error_is_still_watched(watched):
    watched.edit(P, "wasted = 0", "wasted = = 0")
    run_printed_command(watched)
    assert watched.drift() == []
    watched.edit(*PYTHON_FIX)
    assert [finding[:2] for finding in watched.drift()] == [("CLN202", P)]


def test_a_deletion_is_seen_beside_syntax_that_the_grammar_lacks(watched):
    watched.edit(J, "import java.util.List;", "import module java.base;")
    assert watched.drift() == []
    cut(watched, J, "needsReorder")
    assert [finding[:2] for finding in watched.drift()] == [("CLN202", P)]


def test_what_has_no_twin_and_serves_none_is_free_to_change(watched):
    watched.edit(J, "31 *", "37 *")
    watched.edit(P, "import math", "import math\nimport os\n__all__ = ['Inventory']")
    assert watched.drift() == []
    cut(watched, J, "hashCode")
    watched.edit(J, JAVA_END, "")
    assert watched.drift() == []


@pytest.fixture
def shapes(watched):
    """One Python module that holds two Java classes, and one of its own."""
    java = "class {0} {{\n double area() {{ return {1} * size * size; }}\n void grow(int by) {{ size += by; }}\n}}"
    python = "class {0}:\n def area(self): return {1} * self.size * self.size\n def grow(self, by): self.size += by\n"
    watched.write({"Circle.java": java.format("Circle", 3.14), "Square.java": java.format("Square", 1.0)})
    watched.write(
        {"shapes.py": "".join(python.format(*one) for one in (("Circle", 3.14), ("Square", 1.0), ("Blob", 7)))}
    )
    watched.run("accept", "--pair", "Circle.java", "shapes.py", "--pair", "Square.java", "shapes.py")
    return watched


def test_a_file_with_two_partners(shapes):
    shapes.edit("shapes.py", "7 *", "8 *")
    shapes.edit("shapes.py", "class Blob:", "class Blob:\n def wobble(self): return 1")
    assert shapes.drift() == []

    shapes.edit("shapes.py", "1.0 *", "2.0 *")
    shapes.edit("shapes.py", "class Circle:", "class Circle:\n def roll(self): return 2")
    added = ("CLN202", "shapes.py", "`Circle.roll` was added, and has no twin in Circle.java")
    first, second = shapes.drift()
    assert first == added
    assert second[2].startswith("`Square.area` changed, but its twin `Square.area` (Square.java:2) did not")
    run_printed_command(shapes, 1)
    assert shapes.drift() == [added]


@pytest.mark.parametrize("ending", [["--dismiss"], ["--select", "CLN202", "--pair"]])
def test_the_end_of_one_pair_leaves_the_files_other_pair_quiet(shapes, ending):
    assert shapes.read(BASELINE).count("Circle.area ") == 1
    (shapes.root / "Circle.java").unlink()
    assert shapes.run("accept", *ending, "Circle.java", "shapes.py").code == 0
    assert shapes.drift() == []
    assert "Circle.java" not in shapes.read(BASELINE).partition("pairs:")[2]


def test_accepting_one_partner_of_a_renamed_file_keeps_the_other(shapes):
    (shapes.root / "shapes.py").rename(shapes.root / "figures.py")
    shapes.edit("figures.py", "1.0 *", "2.0 *")
    run_printed_command(shapes)
    assert shapes.drift() == []
    shapes.edit("figures.py", "3.14 *", "3.1 *")
    assert "`Circle.area` (Circle.java:2)" in shapes.drift()[0][2]


def test_overloads_properties_and_closures(watched):
    watched.write(
        {
            "Gauge.java": """
                class Gauge {
                    int getLevel() { return level; }
                    void setLevel(int value) { level = Math.min(value, 99); }
                    String render() { return render(10); }
                    String render(int width) { return pad("#".repeat(level * width / 99), width); }
                    String pad(String bar, int width) { return bar + ".".repeat(width - bar.length()); }
                }
                """,
            "gauge.py": """
                class Gauge:
                    @property
                    def level(self): return self._level
                    @level.setter
                    def level(self, value): self._level = min(value, 99)
                    def render(self, width=10):
                        def pad(bar): return bar + "." * (width - len(bar))
                        return pad("#" * (self._level * width // 99))
                """,
        }
    )
    watched.run("accept", "--pair", "gauge.py", "Gauge.java")
    for path, old, new, twin in [
        ("gauge.py", "value, 99", "value, 98", "`Gauge.setLevel` (Gauge.java:3)"),
        ("gauge.py", "return self._level", "return -self._level", "`Gauge.getLevel` (Gauge.java:2)"),
        ("gauge.py", "// 99", "/ 99", "`Gauge.render` (Gauge.java:5)"),
        ("gauge.py", "width - len", "width + len", "`Gauge.pad` (Gauge.java:6)"),
        ("Gauge.java", "render(10)", "render(12)", "`Gauge.render` (gauge.py:6)"),
    ]:
        watched.edit(path, old, new)
        ((_, _, message),) = watched.drift()
        assert f"its twin {twin}" in message
        watched.edit(path, new, old)


def test_a_declared_pair_in_which_nothing_aligns_is_watched_whole(watched):
    watched.write({"Main.java": "class Main { void go() { print(6 * 7); } }", "main.py": "print(6 * 7)"})
    watched.run("accept", "--pair", "Main.java", "main.py")
    watched.write({"main.py": "print(6 * 8)"})
    assert watched.drift() == [("CLN202", "main.py", "`<body>` changed, but its twin Main.java did not")]
    watched.edit("Main.java", "7", "8")
    assert watched.drift() == []
    assert watched.report()["summary"]["unreviewed"] == 2


def test_the_command_works_from_a_subfolder_and_with_odd_names(watched, monkeypatch):
    (watched.root / "py").rename(watched.root / "Jo's größte $HOME")
    watched.edit("Jo's größte $HOME/inventory.py", *PYTHON_FIX[1:])
    monkeypatch.chdir(watched.root / "java")
    assert "(Inventory.java:25)" in watched.drift()[0][2]
    run_printed_command(watched)
    assert watched.drift() == []


def test_either_side_can_suppress_drift(watched):
    watched.edit(*PYTHON_FIX)
    watched.edit(J, "availableUnits(int today) {", "availableUnits(int today) { // clonelint: ignore[CLN202]")
    assert watched.drift() == []


def test_a_pair_with_an_excluded_side_is_neither_reported_nor_accepted(watched):
    watched.edit(*PYTHON_FIX)
    assert watched.drift("--exclude=py") == watched.drift("--exclude=java") == []
    assert len(watched.drift("--exclude=py", P)) == 1
    watched.run("accept", "--select=CLN202", "--exclude=py")
    assert len(watched.drift()) == 1
