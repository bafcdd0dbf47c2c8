"""Which wrong words `quiet` reports, and which are so often harmless that it leaves them to `audit`."""

import subprocess
import sys

import pytest

ACCOUNTS = """
    class Accounts:
        def %s(self, key):
            try:
                rows = self.store.select(key, self.limit)
            except OSError:
                log.error("%s")
                return None
            return sorted(rows)

        def %s(self, parent):
            found = []
            for child in parent.children():
                if child.is_open and child.size > 0:
                    found.append(self.cache[child])
            if not found:
                log.error("%s")
            return found
"""


def symbols(workspace, *arguments):
    return [finding["symbol"] for finding in workspace.findings("--select=CLN102", *arguments)]


def test_a_siblings_message_of_failure_is_caught_in_a_body_that_is_unlike_it(workspace):
    message = "Failed to load users"
    workspace.write({"a.py": ACCOUNTS % ("load_users", message, "load_groups", message)})
    (finding,) = workspace.findings()
    assert (finding["symbol"], finding["fix"]["text"]) == ("Accounts.load_groups", "groups")


@pytest.mark.parametrize("message", ["Cannot go on, load users first", "There are many users here"])
def test_advice_and_remarks_may_speak_of_a_sibling(workspace, message):
    assert symbols(workspace.write({"a.py": ACCOUNTS % ("load_users", message, "load_groups", message)})) == []


def test_a_message_about_the_state_that_a_sibling_leaves_is_silent(workspace):
    text = """
        class Ticket {
            void complete(Result result) {
                if (!tryComplete(result)) { throw new IllegalStateException("Ticket already completed"); }
            }

            void fail(Throwable cause) {
                if (!tryFail(cause)) { throw new IllegalStateException("Ticket already completed"); }
            }
        }
    """
    assert symbols(workspace.write({"Ticket.java": text})) == []


def test_a_callee_that_says_less_than_the_name_is_wrong_only_if_a_better_one_exists(workspace):
    text = """
        class Reporter {
            private Sink sink;
            void warning(String text) { sink.warning(text); }
            void error(String text) { sink.error(text); }
            void fatalError(String text) { sink.error(text); }
        }
    """
    assert symbols(workspace.write({"Reporter.java": text})) == []
    members = "".join(f"void {name}(String text);" for name in ("warning", "error", "fatalError"))
    assert symbols(workspace.write({"Sink.java": f"interface Sink {{ {members} }}"})) == ["Reporter.fatalError"]


def test_a_deprecated_function_is_left_to_audit(workspace):
    text = """
        class Panel {
            private int width, height;
            int getWidth() { return width; }
            %s int getHeight() { return width; }
        }
    """
    assert symbols(workspace.write({"Panel.java": text % ""})) == ["Panel.getHeight"]
    assert symbols(workspace.write({"Panel.java": text % "@Deprecated"})) == []
    assert symbols(workspace, "--sensitivity=audit") == ["Panel.getHeight"]


def test_screening_a_file_does_not_import_the_index():
    code = "import sys, clonelint.rules.names.slips.screening; print('clonelint.rules.index' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"


@pytest.mark.parametrize(
    "members",
    [
        "boolean hasNoItems() { return items.isEmpty(); }",
        "void disableItem() { tree.enableItem(current, false); }",
        "void turnStatsOn() { server.setStatsOn(true); } void turnStatsOff() { server.setStatsOn(false); }",
        "boolean isMapped() { return (flags & UNMAPPED_FLAG) == 0; }",
        "void logout() { reasons.add(PAUSED_LOGOUT); } void login() { reasons.remove(PAUSED_LOGOUT); }",
    ],
)
def test_an_opposite_whose_sense_is_turned_around_is_silent(workspace, members):
    assert symbols(workspace.write({"State.java": f"class State {{ {members} }}"})) == []


def test_a_switch_that_is_not_turned_around_is_caught(workspace):
    text = "class State { void disableItem(Item item) { tree.enableItem(item); } }"
    assert symbols(workspace.write({"State.java": text})) == ["State.disableItem"]


def test_a_docstring_may_join_two_words_of_the_name(workspace):
    text = 'class Shape:\n    def UnBindAll(self):\n        """Unbind all events."""\n        self.callbacks = {}\n'
    assert workspace.write({"shape.py": text}).findings() == []


def test_a_question_about_a_field_that_tests_for_its_absence_gets_the_operator_repaired(workspace):
    text = "class Shop { Session session; int limit; boolean hasSession() { return session == null; } }"
    (finding,) = workspace.write({"Shop.java": text}).findings()
    assert (finding["code"], finding["fix"]["text"]) == ("CLN102", "!=")
