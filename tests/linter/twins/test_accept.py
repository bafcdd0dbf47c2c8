import os
import re

import pytest

J, P, BASELINE = "java/Inventory.java", "py/inventory.py", ".clonelint-baseline.yaml"

MISNAMED = """
class Frame:
    def __init__(self, width, height):
        self.width = width
        self.height = height

    def get_width(self):
        return self.height
"""
UNREADABLE = b"\0\1\2"


def test_the_file_is_sorted_readable_and_stable(workspace):
    workspace.write(
        {
            "Scale.java": "class Scale { static int MAX = 9; int up(int n) { return n * 2; } void log() {} }",
            "scale.py": "MAX = 9\ndef up(n): return n * 2\n",
            "z.py": UNREADABLE,
            "a.py": UNREADABLE,
        }
    )
    workspace.run("accept", "--select", "CLN901")
    run = workspace.run("accept", "--pair", "Scale.java", "scale.py")
    assert run == (0, "", f"{BASELINE} written: 2 accepted findings, 1 watched pair with 2 twins.\n")
    assert (
        re.sub(r"( 3\.\w{8})\.[-\w]+$", r"\1", workspace.read(BASELINE), flags=re.MULTILINE).splitlines()[1:]
        == GOLDEN.splitlines()
    )
    os.utime(workspace.root / BASELINE, (0, 0))
    assert "is up to date" in workspace.run("accept", "--select", "CLN203,CLN901").err
    assert (workspace.root / BASELINE).stat().st_mtime == 0


GOLDEN = """\
version: 3
findings:
  a.py:
  - CLN901
  z.py:
  - CLN901
pairs:
- java: Scale.java
  python: scale.py
  twins:
  - java: Scale.MAX e3d19c2fc3fa 3.015f468a
    python: MAX 7d3b02847fe6 3.79dbecc7
  - java: Scale.up(int) 26ae2b97b468 3.1392ae32
    python: up 92b36132f9f1 3.24de2f31
  java-only:
  - <imports> e3b0c44298fc 3.e3b0c442
  - Scale.<class> e3b0c44298fc 3.bc8ec29c
  - Scale.log() 0fd959ddb63f 3.5c61be31
  python-only:
  - <imports> e3b0c44298fc 3.e3b0c442
unpaired: {}
"""


def test_a_name_stays_accepted_through_edits_and_a_rename(workspace):
    workspace.write({"frame.py": MISNAMED})
    assert workspace.found() == [("CLN102", "frame.py")]
    workspace.run("accept")
    assert "- CLN102 Frame.get_width\n" in workspace.read(BASELINE)

    workspace.write({"frame.py": ("# A note\n\n" + MISNAMED.replace("    ", "\t")).replace("\n", "\r\n").encode()})
    assert workspace.found() == []
    (workspace.root / "frame.py").rename(workspace.root / "border.py")
    assert workspace.found() == []
    workspace.write({"copy.py": MISNAMED})
    assert workspace.found() == [("CLN102", "copy.py")]


def test_an_entry_accepts_one_finding(workspace):
    stale = "x = 1  # clonelint: ignore[CLN777]\n"
    workspace.write({"a.py": stale})
    workspace.run("accept", "--select", "CLN902")
    assert workspace.found("--select", "CLN902") == []
    workspace.write({"a.py": stale * 2})
    assert workspace.found("--select", "CLN902") == [("CLN902", "a.py")]


def test_paths_and_codes_limit_what_changes(watched):
    watched.write({"a/one.py": UNREADABLE, "b/two.py": UNREADABLE})
    watched.edit(J, "LEVEL = 20", "LEVEL = 25")
    watched.edit(P, "LEVEL = 20", "LEVEL = 26")

    def left():
        return watched.found("--select", "CLN203,CLN901")

    watched.run("accept", "a", "--ignore", "CLN1,CLN201")
    assert left() == [("CLN901", "b/two.py"), ("CLN203", J)]
    watched.run("accept", "--select", "CLN901")
    assert left() == [("CLN203", J)]
    watched.write({"a/one.py": "", "b/two.py": ""})
    watched.run("accept", P, "b", "--select", "CLN203,CLN9")
    assert left() == []
    assert "a/one.py" in watched.read(BASELINE) and "b/two.py" not in watched.read(BASELINE)

    (watched.root / "a/one.py").unlink()
    assert watched.run("accept", "a/one.py", "--select", "CLN901").code == 0
    assert "a/one.py" not in watched.read(BASELINE)


def test_settings_that_select_drift_do_not_make_accept_swallow_it(watched):
    watched.write({".clonelint.yaml": "select: [CLN202, CLN203]"})
    watched.edit(P, ">= 100", ">= 50")
    watched.run("accept")
    assert watched.found() == [("CLN202", P)]
    watched.run("accept", "--select", "CLN202")
    assert watched.found() == []


def test_a_dismissed_pair_is_neither_reported_nor_watched_until_it_is_declared(watched):
    watched.edit(P, ">= 100", ">= 50")
    assert "0 watched pairs with 0 twins, 1 dismissed pair" in watched.run("accept", "--dismiss", J, P).err
    assert watched.found("--select", "CLN2") == []
    watched.run("accept", "--select", "CLN2")
    assert "pairs:" not in watched.read(BASELINE)
    assert watched.found("--select", "CLN2", "--no-baseline") == [("CLN201", J)]

    watched.run("accept", "--pair", P, J)
    assert "dismissed" not in watched.read(BASELINE)
    watched.edit(P, ">= 50", ">= 60")
    assert watched.found("--select", "CLN2") == [("CLN202", P)]


def test_a_link_that_was_corrected_by_hand_is_kept(watched):
    lines = watched.read(BASELINE).splitlines()
    at = next(at for at, line in enumerate(lines) if "needsReorder" in line)
    java, python = (lines.pop(at).partition(": ")[2] for _ in range(2))
    text = "\n".join(lines).replace("java-only:", f"java-only:\n  - {java}")
    watched.write({BASELINE: text.replace("python-only:", f"python-only:\n  - {python}")})
    watched.run("accept", "--pair", J, P)
    watched.edit(P, "< REORDER_LEVEL", "> REORDER_LEVEL")
    assert watched.drift() == []


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["nowhere"], "nowhere: no such file or folder"),
        (["--pair", J, "typo.py"], "typo.py: no such file or folder"),
        (["--pair", P, P], "a pair is a .java file and a .py file"),
        (["--pair", J, "binary.py"], "binary.py can't be watched: it is binary"),
        (["--pair", J, P, "java"], "either PATHS, or --pair"),
        (["--pair", J, P, "--dismiss", J, P], "both accepted and dismissed"),
        (["--select", "CLN999"], "unknown rule"),
    ],
)
def test_a_bad_request_writes_nothing(shop, arguments, message):
    shop.write({"binary.py": UNREADABLE})
    run = shop.run("accept", *arguments)
    assert run.code == 2 and message in run.err
    assert not list(shop.root.rglob(BASELINE))


PAIR = "version: 1\npairs:\n- java: A.java\n  python: a.py\n"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "it is empty"),
        ("version: 4\nnews: [1]\n", "version 4 needs a newer clonelint"),
        ("version: one", "`one` is not a version"),
        ("pairs: []", "`version` is missing"),
        ("- a list", "line 1: expected a mapping"),
        ("version: 1\n<<<<<<< HEAD\npairs: []\n=======\n>>>>>>> other\n", "line 2: it holds merge conflict markers"),
        (b"version: 1\r\n<<<<<<< HEAD\r\n", "line 2: it holds merge conflict markers"),
        ("version: 1\npairs: [", "not YAML"),
        ("version: 1\npears: []", "line 2: unknown key `pears`"),
        ("version: 1\nversion: 1", "line 2: `version` stands twice"),
        ("version: 1\n---\nversion: 1", "several documents"),
        ("version: 1\nfindings: {a.py: [get_width]}", "expected a rule's code"),
        ("version: 1\npairs: &a [*a]", "an alias"),
        ("version: 1\npairs: " + "[" * 100_000, "nest"),
        (PAIR + "  java-only:\n  - A.f() 12ab", "line 6: expected a name and a fingerprint"),
        (PAIR + "  java-only: [f 0123456789ab, f ba9876543210]", "`f` has two fingerprints"),
        (PAIR + PAIR.partition("pairs:\n")[2], "line 5: the pair of A.java and a.py stands twice"),
        (PAIR.replace("a.py", "../a.py"), "not a path within the project"),
        (PAIR.replace("a.py", "a.txt"), "a.txt is not a Python file"),
        ("version: 1".encode("utf-16"), "not saved as UTF-8"),
        (b"version: 1\0", "is damaged"),
    ],
    ids=lambda value: repr(value)[-30:],
)
def test_a_damaged_baseline_is_an_error_and_is_never_overwritten(shop, content, cause):
    before = shop.write({BASELINE: content}).root.joinpath(BASELINE).read_bytes()
    for arguments in (["scan", "--select", "CLN202"], ["accept"], ["accept", "--pair", J, P]):
        run = shop.run(*arguments)
        assert run.code == 2 and BASELINE in run.err and cause in run.err
    assert (shop.root / BASELINE).read_bytes() == before
    assert shop.run("scan", "--select", "CLN202", "--no-baseline").code == 0


def test_a_baseline_as_windows_saves_it(watched):
    watched.write({BASELINE: watched.read(BASELINE).replace("\n", "\r\n").encode("utf-8-sig")})
    watched.edit(P, ">= 100", ">= 50")
    assert [finding[:2] for finding in watched.drift()] == [("CLN202", P)]


def test_a_failed_write_leaves_the_old_file_and_no_other(watched, monkeypatch):
    def fail(_):
        raise OSError(28, "No space left on device")

    before, names = watched.read(BASELINE), set(watched.root.iterdir())
    monkeypatch.setattr(os, "fsync", fail)
    run = watched.run("accept", "--dismiss", J, P)
    assert run.code == 2 and "No space left on device" in run.err
    assert watched.read(BASELINE) == before and set(watched.root.iterdir()) == names


def test_an_exclude_flag_leaves_entries_alone_and_the_setting_drops_them(workspace):
    workspace.write({"old/data.py": b"\0"}).run("accept", "--select=CLN901")
    workspace.run("accept", "--select=CLN901", "--exclude=old")
    assert workspace.found("--select=CLN901") == []
    workspace.write({".clonelint.yaml": "exclude: [old]"}).run("accept", "--select=CLN901")
    assert "old/data.py" not in workspace.read(".clonelint-baseline.yaml")
