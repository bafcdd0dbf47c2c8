import io
import os
import random
import shutil
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import pytest
from samples import BINARY, CLONELINT, EXAMPLE_FINDINGS, EXAMPLES, JAVA_TWIN, PYTHON_MISNAMED, PYTHON_TWIN

from clonelint.languages import syntax
from clonelint.project import reading
from clonelint.project.results import cache, digests, store
from clonelint.project.results.cache import FOLDER, Cache


@pytest.fixture
def parsed(monkeypatch):
    """The texts that were parsed."""
    texts, parse = [], syntax.parse
    monkeypatch.setattr(syntax, "parse", lambda text, language: texts.append(text) or parse(text, language))
    return texts


@pytest.fixture
def cold(workspace):
    """What a first run prints."""
    return workspace.write({**EXAMPLES, "z.py": BINARY}).commit().run("scan", "--format=json")


def database():
    (path,) = Path(FOLDER).glob("*.sqlite")
    return path


def test_each_file_is_parsed_once_and_then_only_when_it_changes(workspace, parsed):
    cold = workspace.write(EXAMPLES).run("scan", "--format=json")
    assert sorted(parsed) == sorted(EXAMPLES.values())
    parsed.clear()
    assert workspace.run("scan", "--format=json") == cold and parsed == []
    workspace.edit(PYTHON_TWIN, "1e9", "1e6")
    workspace.run("scan")
    assert parsed == [workspace.read(PYTHON_TWIN)]


@pytest.mark.skipif(os.name == "nt", reason="there every file is read")
def test_a_settled_file_is_not_read_again_but_standard_input_still_stands_in(workspace, cold, monkeypatch):
    monkeypatch.setattr(digests, "_SETTLED_AFTER_NS", 0)
    assert workspace.run("scan", "--format=json") == cold
    monkeypatch.setattr(store, "read_bytes", None)
    assert workspace.run("scan", "--format=json") == cold
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"x = 1")))
    assert workspace.found("--stdin-filename", PYTHON_MISNAMED) == []
    monkeypatch.setattr(store, "read_bytes", reading.read_bytes)
    assert workspace.run("scan", "--format=json") == cold


@pytest.mark.parametrize("settled_after", [0, 10**10])
def test_an_edit_that_keeps_the_size_and_time_is_seen(workspace, cold, monkeypatch, settled_after):
    monkeypatch.setattr(digests, "_SETTLED_AFTER_NS", settled_after)
    assert ("CLN102", PYTHON_MISNAMED) in workspace.found()
    time.sleep(0.02)  # a tick of the file system's clock
    status = os.stat(PYTHON_MISNAMED)
    workspace.edit(
        PYTHON_MISNAMED,
        "get_width(self):\n        return self._height",
        "get_width(self):\n        return self._width ",
    )
    os.utime(PYTHON_MISNAMED, ns=(status.st_atime_ns, status.st_mtime_ns))
    assert ("CLN102", PYTHON_MISNAMED) not in workspace.found()


def test_no_verdict_that_depends_on_another_file_is_kept(workspace, cold):
    workspace.git("rm", PYTHON_TWIN)
    assert workspace.found(JAVA_TWIN) == []


def test_other_settings_or_another_linter_reuse_nothing(workspace, cold, parsed, monkeypatch):
    workspace.run("scan", "--sensitivity=published", PYTHON_MISNAMED)
    assert len(parsed) == 1
    monkeypatch.setattr(store, "linter_stamp", lambda: b"an upgrade")
    workspace.run("scan")
    assert len(parsed) == 1 + len(EXAMPLES)


def test_no_cache_writes_nothing_and_git_never_sees_the_cache(workspace):
    workspace.write({"a.py": ""}).commit().run("scan", "--no-cache")
    assert sorted(os.listdir()) == [".git", "a.py"]
    workspace.run("scan")
    assert database().exists() and workspace.git("status", "--porcelain") == ""


def scramble(path):
    content, rng = bytearray(path.read_bytes()), random.Random(0)
    for _ in range(60):
        content[rng.randrange(100, len(content))] ^= 0xFF
    path.write_bytes(content)


def execute(script):
    def damage(path):
        with closing(sqlite3.connect(path)) as connection:
            connection.executescript(script)

    return damage


DAMAGE = {
    "garbage": lambda path: [file.write_bytes(b"garbage" * 999) for file in path.parent.iterdir()],
    "not a database": lambda path: path.write_bytes(b"garbage" * 999),
    "cut short": lambda path: os.truncate(path, 5000),
    "flipped bits": scramble,
    "wrong values": execute("UPDATE entries SET value = x'5b5d'"),
    "text values": execute("UPDATE entries SET value = CAST(x'ff' AS TEXT)"),
    "other table": execute("DROP TABLE entries; CREATE TABLE entries (other)"),
    "stray journal": lambda path: Path(f"{path}-journal").write_bytes(b"garbage" * 999),
}


@pytest.mark.parametrize("damage", DAMAGE.values(), ids=DAMAGE)
def test_damage_costs_time_and_heals(workspace, cold, parsed, damage):
    damage(database())
    for _ in range(2):
        assert workspace.run("scan", "--format=json") == cold
    parsed.clear()
    assert workspace.run("scan", "--format=json") == cold and parsed == []
    assert workspace.git("status", "--porcelain") == ""


def test_a_cache_that_cannot_be_used_costs_time(workspace, cold, monkeypatch):
    monkeypatch.setattr(cache, "_SECONDS_TO_WAIT", 0.01)
    with closing(sqlite3.connect(database())) as other_run:
        other_run.execute("BEGIN EXCLUSIVE")
        assert workspace.run("scan", "--format=json") == cold
    connect = sqlite3.connect  # file modes don't stop root
    monkeypatch.setattr(
        sqlite3, "connect", lambda path, **options: connect(f"{path.as_uri()}?mode=ro", uri=True, **options)
    )
    assert workspace.write({"new.py": "x = 1"}).found()[:3] == EXAMPLE_FINDINGS and database().exists()
    shutil.rmtree(FOLDER)
    workspace.write({FOLDER: "a file in the way"})
    assert workspace.found()[:3] == EXAMPLE_FINDINGS


def test_runs_at_once_agree(workspace):
    workspace.write({f"m{number}.py": f"x = {number}  # noqa: CLN000" for number in range(100)})
    runs = [subprocess.Popen([*CLONELINT, "scan", "-q"], stdout=subprocess.PIPE, text=True) for _ in range(3)]
    assert {(run.communicate()[0], run.returncode) for run in runs} == {(workspace.run("scan", "--no-cache").out, 1)}


def test_a_cache_that_came_with_the_code_is_not_believed(workspace, cold, parsed, monkeypatch):
    shutil.copytree(".", "../copy")
    monkeypatch.chdir("../copy")
    assert workspace.run("scan", "--format=json") == cold and len(parsed) == len(EXAMPLES)


def test_a_committed_cache_is_neither_read_nor_changed(workspace, cold, parsed):
    workspace.git("add", "--force", FOLDER)
    workspace.commit().edit(PYTHON_TWIN, "1e9", "1e6")
    workspace.run("scan")
    assert len(parsed) == len(EXAMPLES) and workspace.git("status", "--porcelain") == f" M {PYTHON_TWIN}\n"


@pytest.mark.skipif(os.name == "nt", reason="needs links")
@pytest.mark.parametrize(
    ("link", "target"), [(FOLDER, ""), (f"{FOLDER}/.gitignore", "notes"), (f"{FOLDER}/CACHEDIR.TAG", "new")]
)
def test_links_cannot_lead_a_write_out_of_the_cache(workspace, link, target):
    outside = workspace.root.parent / "outside"
    workspace.write({"a.py": BINARY, outside / "notes": "mine"})
    Path(link).parent.mkdir(exist_ok=True)
    Path(link).symlink_to(outside / target)
    assert workspace.found() == [("CLN901", "a.py")]
    assert {path.name: path.read_text() for path in outside.iterdir()} == {"notes": "mine"}


def test_a_cache_folder_of_the_user_s_can_be_saved_and_restored(workspace, parsed, monkeypatch):
    workspace.write({"a.py": "x = 1"}).run("scan", "--cache-dir=../saved")
    shutil.copytree("../saved", "../restored")
    monkeypatch.setenv("CLONELINT_CACHE_DIR", "../restored")
    workspace.run("scan")
    assert len(parsed) == 1 and os.listdir() == ["a.py"]


def test_a_folder_that_holds_other_files_keeps_its_gitignore(workspace):
    workspace.write({"a.py": "", ".gitignore": "mine"}).run("scan", "--cache-dir=.")
    assert workspace.read(".gitignore") == "mine"


def test_the_cache_stays_bounded_and_keeps_the_newest(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "LARGEST", 200_000)
    bounded = Cache.at(tmp_path)
    for batch in range(30):
        entries = {f"{batch} {number}".encode(): bytes(3000) for number in range(10)}
        bounded.put(entries)
        assert (tmp_path / "clonelint.sqlite").stat().st_size <= 200_000
        assert bounded.get(list(entries)) == entries
    assert bounded.get([b"0 0"]) == {}
