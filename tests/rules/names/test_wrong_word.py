"""Each case is correct code, and one edit that plants a bug of a kind that people commit."""

import shutil

import pytest
import slip_samples as code
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from samples import REPOSITORY, THUMBNAIL

from clonelint.rules.names.slips.reading.tokens import TOKEN, lexeme_of, respelled

BASELINE = ".clonelint-baseline.yaml"

PANE = {
    "pane.py": """
        class Pane:
            def set_width(self, value):
                if value < 0:
                    raise ValueError("width must not be negative")
                self._width = value

            def set_height(self, value):
                if value < 0:
                    raise ValueError("height must not be negative")
                self._height = value
    """
}
LOG = {
    "Log.java": """
        class Log {
            void warn(String text) { sink.write(Level.WARN, text); }

            void debug(String text) { sink.write(Level.DEBUG, text); }

            void error(String text) { sink.write(Level.ERROR, text); }
        }

        enum Level { DEBUG, WARN, ERROR }
    """
}
BUS = {
    "Bus.java": """
        class Bus {
            private final Listeners listeners = new Listeners();

            public void addListener(Listener listener) { listeners.add(listener); }
        }

        interface Listeners { void add(Listener one); void remove(Listener one); }
    """
}
LOCKS = {
    "Hooks.java": """
        class Hooks {
            Registry registry;

            void unregister(Hook hook) { registry.unregister(hook); }
        }

        interface Registry { void register(Hook hook); void unregister(Hook hook); }
    """
}
RANGE = {
    "Range.java": """
        class Range {
            private int min, max;

            public int getMin() { return min; }

            public boolean contains(int value) { return value >= min && value <= max; }
        }
    """
}
BAG = {
    "Bag.java": """
        class Bag {
            private final List<String> items = new ArrayList<>();

            public boolean isEmpty() { return items.isEmpty(); }
        }
    """
}

SLIPS = {
    "java setter": (code.PANEL, "this.height = height", "this.width = height", "setHeight"),
    "python setter": (code.CANVAS, "height):\n        self._height", "height):\n        self._width", "set_height"),
    "getter without a sibling": (RANGE, "return min;", "return max;", "getMin"),
    "overload": (code.WINDOW, "setMin(time.", "setMax(time.", "setMin"),
    "call of the opposite": (BUS, "listeners.add(", "listeners.remove(", "addListener"),
    "call of the prefixed opposite": (LOCKS, "registry.unregister(", "registry.register(", "unregister"),
    "enum member": (LOG, "Level.DEBUG", "Level.ERROR", "debug"),
    "message": (PANE, '"height must', '"width must', "set_height"),
    "comparison": (code.INBOX, "== 0", "> 0", "is_empty"),
    "negation": (BAG, "return items", "return !items", "isEmpty"),
    "half-edited guard": (code.TILE, "this.height == height", "this.width == height", "setHeight"),
    "half-edited formula": (code.PAGE, "self.height - 2", "self.width - 2", "inner_height"),
    "dunder": (code.MONEY, "cents - other", "cents + other", "__sub__"),
    "arithmetic": (code.SERIES, "(left) + np", "(left) - np", "add"),
    "override": (code.PHOTO, "bitmap.getHeight", "bitmap.getWidth", "getHeight"),
    "half-edited override": (code.BADGE, "label.getHeight", "label.getWidth", "getHeight"),
    "property setter": (code.PLACE, "self._longitude = value", "self._latitude = value", "longitude"),
    "property decorator": (code.PLACE, "@longitude.setter", "@latitude.setter", "longitude"),
}


def mended(text, fix):
    lines = text.split("\n")
    line = lines[fix["line"] - 1]
    lines[fix["line"] - 1] = line[: fix["column"] - 1] + fix["text"] + line[fix["end_column"] - 1 :]
    return "\n".join(lines)


@pytest.mark.parametrize(("file", "right", "wrong", "name"), SLIPS.values(), ids=SLIPS)
def test_a_slip_is_caught_and_its_repair_gives_the_correct_code_back(workspace, file, right, wrong, name):
    (path,) = file
    assert workspace.write(file).findings() == []
    correct = workspace.read(path)
    workspace.edit(path, right, wrong)
    (finding,) = workspace.findings()
    (related,), slipped = finding["related"], workspace.read(path)
    assert (finding["code"], finding["symbol"].rpartition(".")[2]) == ("CLN102", name)
    assert slipped.split("\n")[related["line"] - 1][related["column"] - 1 :].startswith(f"{name}(")
    assert (finding["line"], finding["column"]) == (finding["fix"]["line"], finding["fix"]["column"])
    assert mended(slipped, finding["fix"]) == correct


def test_the_message_names_the_repair_and_the_reason(workspace):
    workspace.write(code.PANEL).edit("Panel.java", "this.height = height", "this.width = height")
    assert workspace.run("scan").out == (
        "Panel.java:11:46: CLN102 `setHeight` writes `width`; did you mean `height`? "
        "(`setWidth` uses it too, and no function here writes `height`)\n"
    )


def test_a_pasted_body_that_was_half_edited(workspace):
    text = """
        class Panel:
            def set_width(self, value):
                if value < 0:
                    raise ValueError("width must not be negative")
                self._width = value
                self._width_changed.emit(self._width)

            def set_height(self, value):
                if value < 0:
                    raise ValueError("height must not be negative")
                self._width = value
                self._width_changed.emit(self._width)
    """
    assert [finding["symbol"] for finding in workspace.write({"panel.py": text}).findings()] == ["Panel.set_height"]


def test_a_whole_pasted_body_is_blamed_on_the_function_that_it_does_not_suit(workspace):
    body = """
                rows = self.database.query("select * from invoices where due < now()")
                overdue = [Invoice(row) for row in rows if not row.paid]
                return sorted(overdue, key=lambda invoice: invoice.due)
    """
    text = f"""
        class Books:
            def overdue_invoices(self):{body}
            def active_customers(self):{body}
    """
    (finding,) = workspace.write({"books.py": text}).findings()
    assert finding["symbol"] == "Books.active_customers" and "`overdue_invoices`" in finding["message"]


def test_getters_that_are_swapped_outside_any_view(workspace):
    text = """
        public final class Pictures {
            public static int getWidth(Path path) { return load(path).getHeight(); }
            public static int getHeight(Path path) { return load(path).getWidth(); }
            public static long getBytes(Path path) { return path.toFile().length(); }
        }
    """
    assert {finding["line"] for finding in workspace.write({"Pictures.java": text}).findings()} in ({2}, {3}, {2, 3})


@pytest.mark.parametrize(
    "file", [code.REVERSED_VIEW, code.ROTATED_VIEW, code.BUILT_ON_THE_OPPOSITE, code.CLAMPED_SETTERS], ids=min
)
def test_a_deliberate_use_of_the_opposite_is_silent(workspace, file):
    assert workspace.write(file).findings() == []


def test_idioms_are_silent(workspace):
    text = """
        class Service {
            public String getId() { return getClass().getName(); }
            public void unRegister() { metrics.unregisterSource(SOURCE); }
            public boolean isOptional() { return use != Use.REQUIRED; }
            public void writeLock() { lock.writeLock().lock(); }
            public void writeUnlock() { lock.writeLock().unlock(); }
            public Boolean isShared() { return options.isShared(); }
            public Boolean getShared() { return options.isShared(); }
            void add(Term term) { termsToAdd.add(term); }
            void remove(Term term) { termsToRemove.add(term); }
        }
    """
    assert workspace.write({"Service.java": text}).findings() == []


def test_columns_count_characters_and_comments_move_nothing(workspace):
    slip = "/* größe\n 大 */ this.width = height"
    workspace.write(code.PANEL).edit("Panel.java", "this.height = height", f'log("é"); {slip}')
    (finding,) = workspace.findings("--sensitivity=audit")
    assert finding["fix"] == {"line": 12, "column": 12, "end_column": 17, "text": "height"}


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("get_width(self):", "get_width(self):  # clonelint: ignore[CLN101]"),
        ("get_width(self):", "get_width(self):  # noqa: CLN102"),
        ("self._height\n\n    def get_height", "self._height  # noqa: CLN101\n\n    def get_height"),
    ],
)
def test_either_code_silences_it_on_the_name_or_the_token(workspace, old, new):
    workspace.write({"a.py": THUMBNAIL}).edit("a.py", old, new)
    assert workspace.found() == workspace.found("--ignore=CLN102") == []
    assert workspace.found("--disable-noqa") == [("CLN102", "a.py")]


def test_a_suppression_on_the_sibling_silences_nothing(workspace):
    workspace.write({"a.py": THUMBNAIL}).edit("a.py", "get_height(self):", "get_height(self):  # noqa: CLN102")
    assert [code for code, _ in workspace.found()] == ["CLN102", "CLN902"]


def test_what_silences_a_wrong_word_silences_a_wrong_name(workspace):
    wrong = "def parse_header(page):\n    footer = page.find('footer')\n    return Footer(footer.text)\n"
    files = {"a.py": wrong.replace(":\n", ":  # clonelint: ignore[CLN102]\n"), "b.py": wrong, "c.py": wrong}
    workspace.write({**files, ".clonelint.yaml": "per-file-ignores: {b.py: [CLN102]}"})
    assert workspace.found() == [("CLN101", "c.py")]


def test_an_entry_of_the_other_code_accepts_it_and_outlives_a_run_without_it(workspace):
    workspace.write({"a.py": THUMBNAIL}).run("accept")
    workspace.edit(BASELINE, "CLN102", "CLN101")
    for flags in ([], ["--ignore=CLN102"], ["--select=CLN102"]):
        report = workspace.report(*flags)
        assert report["findings"] == report["stale"] == []
    workspace.run("accept", "--ignore=CLN102")
    assert workspace.found() == [] and workspace.read(BASELINE).count("get_width") == 1


def test_a_name_model_of_the_first_release_gives_it_too(workspace):
    shutil.copytree(REPOSITORY / "tests" / "released" / "models" / "names", "model")
    assert workspace.write({"a.py": THUMBNAIL}).found("--name-model=model") == [("CLN102", "a.py")]


def test_one_slip_among_a_thousand_accessors(workspace):
    def accessor(number, read):
        return f"  private int item{number};\n  int getItem{number}() {{ return item{read}; }}\n"

    members = "".join(accessor(number, number - (number == 700)) for number in range(1000))
    (finding,) = workspace.write({"Wide.java": f"class Wide {{\n{members}}}"}).findings()
    assert (finding["symbol"], finding["fix"]["text"]) == ("Wide.getItem700", "item700")


@pytest.mark.parametrize(
    ("token", "start", "stop", "expected"),
    [
        ("getMinDelay(", 1, 2, "getUpperBoundDelay"),
        ("min", 0, 1, "upperBound"),
        ("self._min_delay", 0, 1, "_upper_bound_delay"),
        (".MIN_DELAY", 0, 1, "UPPER_BOUND_DELAY"),
        ('"\\nthe min is %s"', 1, 2, '"\\nthe upper bound is %s"'),
        ("'x-min'", 1, 2, "'x-upper-bound'"),
    ],
)
def test_a_repair_keeps_the_style_of_its_token(token, start, stop, expected):
    assert respelled(lexeme_of(token), start, stop, ("upper", "bound")) == expected


WORDS = st.sampled_from(["min", "max", "get", "set", "size", "is", "not", "x", "2", "größe"])
NAMES = st.lists(WORDS, min_size=1, max_size=3).map(lambda words: "_".join(["f", *words][words[0].isalpha() :]) + "_")
VALUES = st.one_of(NAMES.map("self.{}".format), NAMES.map('"{} \\n"'.format), NAMES.map("a.{}(a)".format), NAMES)
BODIES = st.tuples(st.sampled_from(["return ", "return not ", "a.b = "]), VALUES, st.sampled_from(["", " + a", " > 0"]))


@settings(max_examples=25, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.lists(st.tuples(NAMES, BODIES.map("".join)), min_size=2, max_size=12))
def test_any_repair_is_code_and_no_function_is_reported_twice(workspace, functions):
    text = "class A:\n" + "".join(f"    def {name}(self, a):\n        {body}\n" for name, body in functions)
    findings = workspace.write({"a.py": text}).findings("--sensitivity=audit")
    assert len({finding["line"] // 2 for finding in findings}) == len(findings)
    for fix in (finding["fix"] for finding in findings if "fix" in finding):
        assert mended(text, fix) != text
        compile(mended(text, fix), "a.py", "exec")


@given(st.text("ab_.'\"\\ (\n1é", max_size=30))
def test_tokens_leave_nothing_out(text):
    assert "".join("".join(TOKEN.findall(text)).split()) == "".join(text.split())
