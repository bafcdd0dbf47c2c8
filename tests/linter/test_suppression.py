import pytest
from samples import JAVA_TWIN, PAIR, PYTHON_TWIN, RETRY_POLICY, THUMBNAIL


def python(comment, name="get_width"):
    return {"a.py": THUMBNAIL.replace(f"{name}(self):", f"{name}(self):  {comment}")}


def java(before="", after=""):
    return {
        "A.java": RETRY_POLICY.replace("public long getMaxDelay() {", f"{before} public long getMaxDelay() {{ {after}")
    }


def codes(workspace, *arguments):
    return [code for code, _ in workspace.found(*arguments)]


@pytest.mark.parametrize(
    "files",
    [
        python("# clonelint: ignore[CLN101]"),
        python("# clonelint: ignore[CLN101] -- rotated by a quarter turn"),
        python("#clonelint:ignore[ misleading-name ]"),
        python("# type: ignore[override]  # clonelint: ignore[CLN1]"),
        python("# clonelint: ignore"),
        python("# noqa"),
        python("# noqa: CLN101"),
        python("# NOQA:E501,CLN101 because it is rotated"),
        {
            "a.py": THUMBNAIL.replace(
                "get_width(self):", "get_width(\n        self,\n    ):  # clonelint: ignore[CLN101]"
            )
        },
        {"a.py": f"# clonelint: ignore-file[CLN101] -- a legacy module\n{THUMBNAIL}"},
        {"a.py": f"{THUMBNAIL}# clonelint: ignore-file\n"},
        java(after="// clonelint: ignore[CLN101]"),
        java(after="/* clonelint: ignore */"),
        java(after="// noqa: CLN101"),
        java(before='@SuppressWarnings("clonelint:CLN101")\n'),
        java(before='@java.lang.SuppressWarnings(value = {"unchecked", "clonelint:CLN101"})'),
        {"A.java": f'@SuppressWarnings("clonelint:CLN101")\n{RETRY_POLICY}'},
        {"A.java": f"/*\n * A legacy class.\n * clonelint: ignore-file[CLN101]\n */\n{RETRY_POLICY}"},
    ],
)
def test_a_suppression_silences_until_it_is_switched_off(workspace, files):
    assert codes(workspace.write(files)) == []
    assert codes(workspace, "--disable-noqa") == ["CLN102"]


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        (python("# noqa: E501"), ["CLN102"]),
        (python("# noqa: C"), ["CLN102"]),
        (python("# noqa", name="get_path"), ["CLN102"]),
        (python("# clonelint: ignore[CLN201]"), ["CLN902", "CLN102"]),
        (python("# clonelint: ignore[CLN101]", name="get_path"), ["CLN902", "CLN102"]),
        (python("# clonelint: ignore[CLN101, CLN110]"), ["CLN902"]),
        (python("# clonelint: ignore CLN101"), ["CLN902", "CLN102"]),
        (python("# clonelint: ignore[]"), ["CLN902", "CLN102"]),
        ({"a.py": f'NOTE = "# clonelint: ignore-file[CLN101]"\n{THUMBNAIL}'}, ["CLN102"]),
        (java(before='@SuppressWarnings("all")'), ["CLN102"]),
    ],
)
def test_what_does_not_silence(workspace, files, expected):
    assert codes(workspace.write(files).commit()) == expected


@pytest.mark.parametrize(
    ("path", "old", "new"),
    [
        (PYTHON_TWIN, "class TokenBucket:", "class TokenBucket:  # clonelint: ignore[CLN201]"),
        (PYTHON_TWIN, "= 1e9", "= 1e9  # clonelint: ignore-file[CLN201]"),
        (JAVA_TWIN, "class TokenBucket {", "class TokenBucket { // noqa: CLN201"),
        (JAVA_TWIN, "public final class", '@SuppressWarnings("clonelint:CLN201")\npublic final class'),
    ],
)
def test_either_side_silences_a_pair_whichever_is_named(workspace, path, old, new):
    workspace.write(PAIR).commit().edit(path, old, new)
    assert codes(workspace) == codes(workspace, JAVA_TWIN) == codes(workspace, PYTHON_TWIN) == []
    assert codes(workspace, "--disable-noqa") == ["CLN201"]


def test_an_unused_suppression_is_reported_where_it_stands(workspace):
    workspace.write({"a.py": "x = 1  # noqa: CLN101\ny = 2  # clonelint: ignore\nz = 3  # clonelint: ignore[CLN11]\n"})
    assert workspace.commit().run("scan").out == (
        "a.py:1:8: CLN902 unused suppression: there is no CLN101 finding to silence\n"
        "a.py:2:8: CLN902 unused suppression: there is no finding to silence\n"
        "a.py:3:8: CLN902 unused suppression: `CLN11` is not a rule's code\n"
    )


@pytest.mark.parametrize(
    ("text", "flags"),
    [
        ("x = 1  # clonelint: ignore[CLN101]", ["--ignore=CLN101"]),
        ("x = 1  # clonelint: ignore[CLN101]", ["--ignore=CLN902"]),
        ("x = 1  # clonelint: ignore[CLN101]", ["--disable-noqa"]),
        ("x = 1  # clonelint: ignore[CLN101, CLN902]", []),
        ("x = 1  # clonelint: ignore[CLN202, CLN203]", []),
        ("x = 1  # clonelint: ignore[CLN201]", []),  # outside git, its twin may lie in a folder that wasn't given
        ("def f():  # clonelint: ignore[CLN101]\n    return 1 +* 2 $\n", []),
    ],
)
def test_a_suppression_that_cannot_be_judged_is_left_alone(workspace, text, flags):
    assert codes(workspace.write({"a.py": text}), *flags) == []


def test_a_suppression_of_an_accepted_finding_is_not_unused(workspace):
    assert workspace.write({"a.py": THUMBNAIL}).run("accept").code == 0
    assert codes(workspace.write(python("# clonelint: ignore[CLN101]"))) == []


def test_drift_can_be_suppressed(workspace):
    assert workspace.write(PAIR).run("accept").code == 0
    workspace.edit(PYTHON_TWIN, "self.tokens < permits", "self.tokens <= permits")
    assert codes(workspace) == ["CLN202"]
    workspace.edit(PYTHON_TWIN, "try_acquire(self, permits, now):", "try_acquire(self, permits, now):  # noqa: CLN202")
    assert codes(workspace) == []
