"""What only the rest of the project can tell of a wrong word, and what the code around one explains."""

import pytest

SERVICE = """
    public class RoomService {
        private RoomStore store;
        public Room saveRoom(Room room) { return store.saveRoom(room); }
        public Room archiveRoom(Room room) { return store.saveRoom(room); }
        public void purgeRoom(Room room) { store.purgeRoom(room); }
        public Room loadRoom(int id) { return store.loadRoom(id); }
    }
"""
STORE = "public interface RoomStore { Room saveRoom(Room room); void purgeRoom(Room room); Room loadRoom(int id); %s }"
ENGINE = """
    class Engine:
        def script_flush(self): ...
        def script_abort(self): ...
"""
CLIENT = """
    from engine import Engine


    class Client:
        def __init__(self):
            self._engine = Engine()

        def script_abort(self):
            return self._engine.script_flush()
"""
MARKER = """
    public class Marker {
        private final Position position;

        public double getX() { return position.x; }
        public double getY() { return position.y; }
        public double getLongitude() { return position.x; }
        public double getLatitude() { return position.y; }
    }
"""


def repairs(workspace, *arguments):
    return [finding.get("fix", {}).get("text") for finding in workspace.findings(*arguments)]


@pytest.mark.parametrize(
    ("member", "expected"),
    [
        ("", []),
        ("Room archiveRoom(Room room);", ["archiveRoom"]),
        ("default Room archiveRoom(Room... rooms) { return null; }", ["archiveRoom"]),
    ],
)
def test_a_callee_is_wrong_only_if_the_receiver_has_a_better_one(workspace, member, expected):
    workspace.write({"RoomService.java": SERVICE, "RoomStore.java": STORE % member})
    assert repairs(workspace) == expected


@pytest.mark.parametrize(
    "member",
    [
        "Room archiveRoom(Room room, Date until);",
        "Room archiveRoom(String name);",
        "void archiveRoom(Room room);",
        "private Room archiveRoom(Room room) { return room; }",
    ],
)
def test_a_member_that_would_not_compile_is_no_repair(workspace, member):
    workspace.write({"RoomService.java": SERVICE, "RoomStore.java": STORE % member})
    assert not any(repairs(workspace, "--sensitivity=audit"))


def test_an_edit_of_the_receiver_alone_changes_the_verdict_on_a_cached_file(workspace):
    workspace.write({"RoomService.java": SERVICE, "RoomStore.java": STORE % ""}).commit()
    assert repairs(workspace, "--hook", "RoomService.java") == []
    workspace.write({"RoomStore.java": STORE % "Room archiveRoom(Room room);"})
    assert repairs(workspace, "--hook", "RoomService.java") == ["archiveRoom"]


def test_an_unknown_receiver_gets_no_repair(workspace):
    text = "class Bus { List<Listener> all; void addListener(Listener listener) { all.remove(listener); } }"
    (finding,) = workspace.write({"Bus.java": text}).findings()
    assert finding["message"] == "`addListener` calls `remove`, where its name says `add`" and "fix" not in finding


def test_a_half_edited_paste_is_caught_on_an_unknown_receiver(workspace):
    text = """
        class Badge extends Widget {
            int getWidth() { return Math.max(icon.getWidth(), label.getWidth()); }
            int getHeight() { return Math.max(icon.getHeight(), label.getWidth()); }
        }
    """
    assert repairs(workspace.write({"Badge.java": text})) == [None]


def test_a_delegate_with_no_sibling_is_judged_by_its_receivers_members(workspace):
    assert repairs(workspace.write({"client.py": CLIENT})) == []
    assert repairs(workspace.write({"engine.py": ENGINE})) == ["script_abort"]


@pytest.mark.parametrize("call", ["super().on_poll(reply)", "Base.on_poll(self, reply)"])
def test_an_override_that_calls_another_method_of_its_base(workspace, call):
    base = "class Base:\n    def on_ok(self, reply): ...\n    def on_poll(self, reply): ...\n"
    child = f"from base import Base\nclass Child(Base):\n    def on_ok(self, reply):\n        {call}\n"
    assert repairs(workspace.write({"base.py": base, "child.py": child})) == ["on_ok"]


def test_a_getter_that_ignores_the_inherited_field_of_its_name(workspace):
    workspace.write({"Book.java": "class Book extends Item { String getTitle() { return author; } }"})
    assert repairs(workspace.write({"Item.java": "class Item { String author; }"})) == []
    assert repairs(workspace.write({"Item.java": "class Item { String author; int title; }"})) == []
    assert repairs(workspace.write({"Item.java": "class Item { String author, title; }"})) == ["title"]


def test_a_repair_never_makes_a_function_call_itself(workspace):
    methods = "".join(
        f"static Filter<T> tag{kind}(String text) {{ return new Filter<T>(text, Operator.{kind}); }}\n"
        f"static Filter<Song> songTag{kind}(String text) {{ return Filter.tag{kind}(text); }}\n"
        f"static Filter<Album> albumTag{kind}(String text) {{ return Filter.tag{kind}(text); }}\n"
        for kind in ("Equals", "StartsWith", "EndsWith", "Contains")
    )
    assert workspace.write({"Filter.java": f"class Filter<T> {{\n{methods}}}"}).findings() == []
    assert not any(repairs(workspace, "--sensitivity=audit"))


def test_aliases_are_silent_until_one_reads_the_other_axis(workspace):
    assert workspace.write({"Marker.java": MARKER}).findings() == []
    workspace.edit("Marker.java", "getLatitude() { return position.y", "getLatitude() { return position.x")
    assert [finding["symbol"] for finding in workspace.findings()] == ["Marker.getLatitude"]


def test_look_alikes_of_textbook_slips_are_silent(workspace):
    text = """
        class Tools {
            static long addLong(long a, long b) { return a + b; }
            static int addInteger(int a, int b) { return a + b; }
            static List<String> fromCsv(String input) { return SPLITTER.splitToList(input); }
            public int hashCode() { throw new IllegalStateException("Avoid hashCode() and equals() here."); }
            public boolean equals(Object o) { throw new IllegalStateException("Avoid hashCode() and equals() here."); }
        }
    """
    assert workspace.write({"Tools.java": text}).findings() == []


def test_a_class_that_exists_to_negate_is_silent(workspace):
    text = "class %s { boolean isKeep(Row row) { return !filter.isKeep(row); } }"
    assert workspace.write({"A.java": text % "Negate"}).findings("--sensitivity=audit") == []
    assert repairs(workspace.write({"A.java": text % "Cached"}), "--sensitivity=audit") == [""]


def test_a_wrong_word_in_a_message_is_repaired_only_where_that_reads_well(workspace):
    text = """
        class Jobs:
            def create_job(self, job):
                if not self.store.insert(job):
                    raise JobError("Could not create the job")

            def delete_job(self, job):
                if not self.store.drop(job):
                    raise JobError("Could not create the job")
    """
    (finding,) = workspace.write({"jobs.py": text}).findings()
    assert finding["message"].startswith("a message in `delete_job` says `create`; did you mean `delete`?")
    (finding,) = workspace.write({"jobs.py": text.replace("Could not create", "Error creating")}).findings()
    assert "`creating`, where the function's name says `delete`" in finding["message"] and "fix" not in finding


def shape(name, base):
    return f"""
        class {name} extends {base} {{
            int getWidth() {{ return width; }}
            int getHeight() {{ return width; }}
        }}
    """


def test_a_slip_that_a_family_repeats_is_one_finding_and_each_place_is_accepted_alone(workspace):
    files = {f"{name}.java": shape(name, "Shape") for name in ("Box", "Oval", "Star")}
    files |= {f"{base}.java": f"class {base} {{ int width, height; }}" for base in ("Shape", "Sheet")}
    family, apart = workspace.write(files | {"Page.java": shape("Page", "Sheet")}).commit().findings()
    assert [place["path"] for place in family["related"]] == ["Box.java", "Oval.java", "Star.java"]
    assert family["message"].endswith("[2 other classes repeat this]") and apart["path"] == "Page.java"

    workspace.edit("Box.java", "getHeight() { return width; }", "getHeight() { return width; } // noqa: CLN102")
    assert [path for _, path in workspace.found()] == ["Oval.java", "Page.java"]
    workspace.run("accept")
    assert workspace.found() == workspace.found("--hook", "Star.java") == []
