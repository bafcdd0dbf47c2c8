"""The clone rule needs every file's sketch, and the cache holds them all as one entry."""

import pytest
from samples import EXAMPLES, JAVA_TWIN, PAIR, PYTHON_TWIN

from clonelint.project.results import jobs, scheduling
from clonelint.project.results.cache import Cache


def others(count):
    files = {}
    for n in range(count):
        files[f"more/A{n}.java"] = f"class A{n} {{ int f{n}(int x) {{ return g(x) + x * {n}; }} }}"
        files[f"more/b{n}.py"] = f"def h{n}(y):\n    while y.more():\n        print('line{n}', y.read())\n"
    return files


def clones(workspace, *arguments):
    return workspace.findings("--select=CLN201", *arguments)


def test_a_scan_of_one_edited_file_reads_few_entries_and_writes_only_that_file_s(workspace, monkeypatch):
    clones(workspace.write(PAIR | others(50)).commit())
    workspace.edit(PYTHON_TWIN, "1e9", "1e6")
    asked, written, get, put = [], [], Cache.get, Cache.put
    monkeypatch.setattr(Cache, "get", lambda self, keys: asked.extend(keys) or get(self, keys))
    monkeypatch.setattr(Cache, "put", lambda self, entries: written.extend(entries.values()) or put(self, entries))
    assert [finding["related"][0]["path"] for finding in clones(workspace, PYTHON_TWIN)] == [JAVA_TWIN]
    assert len(asked) < 30 and sum(map(len, written)) < 40_000  # the sketches alone are 78,000


@pytest.mark.parametrize("count", [1, 40], ids=["written anew", "left stale"])
def test_edits_moves_and_deletions_give_what_a_cold_scan_does(workspace, count):
    workspace.write(PAIR | others(count)).commit()
    steps = [
        (lambda: None, 1),
        (lambda: workspace.write({PYTHON_TWIN: "def spin(y):\n    while y:\n        y -= 1\n"}), 0),
        (lambda: workspace.write({"more/b0.py": EXAMPLES[PYTHON_TWIN]}), 1),
        (lambda: workspace.git("checkout", PYTHON_TWIN), 2),
        (lambda: workspace.git("mv", JAVA_TWIN, "Moved.java"), 2),
        (lambda: workspace.git("rm", "--force", "more/b0.py"), 1),
    ]
    for step, expected in steps:
        step()
        assert len(cached := clones(workspace)) == expected and cached == clones(workspace, "--no-cache")


def test_a_file_that_is_saved_during_a_scan_leaves_no_wrong_sketch(workspace, monkeypatch):
    def work(batch):
        workspace.write({PYTHON_TWIN: "x = 1"})
        return jobs.work(batch)

    with monkeypatch.context() as patch:
        patch.setattr(scheduling, "work", work)
        assert clones(workspace.write(PAIR)) == []
    assert len(clones(workspace.write(PAIR))) == 1
