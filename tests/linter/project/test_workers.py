import os
import signal
import subprocess
import sys
import time
from functools import partial

import psutil
import pytest
from samples import BINARY, CLONELINT, EXAMPLES, THUMBNAIL

from clonelint.models.analysis import Analysis, as_json
from clonelint.models.errors import ClonelintError
from clonelint.project.results import scheduling, workers
from clonelint.session import Session


@pytest.fixture
def eager(monkeypatch):
    """Workers start for any work, and the list tells how many did."""
    counts, in_parallel = [], workers.in_parallel
    monkeypatch.setattr(scheduling, "BYTES_A_WORKER", 1)
    monkeypatch.setattr(scheduling, "_BYTES_A_BATCH", 1)
    monkeypatch.setattr(
        workers, "in_parallel", lambda batches, count: counts.append(count) or in_parallel(batches, count)
    )
    return counts


def large_project(files):
    return {f"m{number}.py": f"# {number}\n{THUMBNAIL * 60}" for number in range(files)}


def test_any_number_of_jobs_prints_the_same_and_imports_nothing_scanned(workspace, eager, monkeypatch):
    shadow = "open('ran', 'w')\n"
    shadows = ["pickle.py", "signal.py", "numpy.py", "sitecustomize.py", "clonelint/__init__.py", "encodings/utf_8.py"]
    workspace.write({**EXAMPLES, **dict.fromkeys(shadows, shadow), "bad.py": BINARY, "gen.py": "# DO NOT EDIT"})
    alone = workspace.run("scan", "--format=json", "--no-cache", "--jobs=1")
    with monkeypatch.context() as patch:
        patch.setattr(sys, "path", ["", *sys.path])  # as under `python -c`
        assert workspace.run("scan", "--format=json", "--jobs=3") == alone
    assert eager == [3]
    assert workspace.run("scan", "--format=json") == alone
    assert not (workspace.root / "ran").exists()


def test_no_worker_loads_a_library_while_another_thread_reads_its_input(workspace, eager, monkeypatch, tmp_path):
    """On Windows, importing numpy would wait for that read to end (numpy issue 24290)."""
    (tmp_path / "sitecustomize.py").write_text(f"""
import sys
def note(event, details):
    if event == "import" and details[0] == "numpy":
        names = (name for frame in sys._current_frames().values() for name in frame.f_code.co_names)
        print("stdin" in names, file=open({str(tmp_path / "reading")!r}, "a"), flush=True)
sys.addaudithook(note)
""")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    workspace.write({f"m{number}.py": THUMBNAIL for number in range(8)}).run("scan", "--jobs=2")
    assert set((tmp_path / "reading").read_text().split()) == {"False"}


def test_python_m_imports_nothing_scanned(workspace):
    workspace.write(dict.fromkeys(["click.py", "json.py", "sqlite3.py"], "open('ran', 'w')\n"))
    assert subprocess.run([*CLONELINT, "scan"], capture_output=True).returncode == 0
    assert not (workspace.root / "ran").exists()


def test_a_few_files_start_no_workers(workspace, monkeypatch):
    monkeypatch.setattr(workers, "in_parallel", None)
    assert workspace.write(EXAMPLES).run("scan", "--jobs=8").code == 1


def test_a_worker_s_error_reaches_the_user(workspace, eager):
    workspace.write({"model/model.json": "{", **{f"m{number}.py": THUMBNAIL for number in range(8)}})
    code, _, err = workspace.run("scan", "--jobs=2", "--name-model=model")
    assert (code, eager) == (2, [2]) and "model.json" in err and "Traceback" not in err


@pytest.mark.parametrize(
    ("compute", "error", "message"),
    [(partial(sys.exit), ClonelintError, "a worker died"), (int, RuntimeError, "while checking .*py")],
)
def test_a_worker_that_dies_or_crashes_ends_the_run(workspace, eager, compute, error, message):
    workspace.write({f"m{number}.py": "" for number in range(8)})
    project = Session(jobs=2)
    with pytest.raises(error, match=message):
        project.store.results(Analysis("doomed", compute, as_json(int)), project.files)
    assert not [child for child in psutil.Process().children() if workers.__name__ in " ".join(child.cmdline())]


@pytest.mark.skipif(os.name == "nt", reason="needs process groups")
@pytest.mark.parametrize("name", ["SIGINT", "SIGKILL"])
def test_an_interrupt_or_a_kill_leaves_no_worker_and_no_traceback(workspace, name):
    workspace.write(large_project(100))
    process = subprocess.Popen(
        [*CLONELINT, "scan", "--jobs=2"],
        stderr=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a shell's background jobs ignore it
    )
    while len(children := psutil.Process(process.pid).children()) < 2:
        assert process.poll() is None
        time.sleep(0.01)
    time.sleep(0.2)
    os.killpg(process.pid, getattr(signal, name))
    _, err = process.communicate(timeout=60)  # the workers hold this pipe open for as long as they live
    assert (process.returncode, err.strip()) == (130 if name == "SIGINT" else -signal.SIGKILL, b"")
    if name == "SIGINT":
        assert not any(child.is_running() for child in children)
    assert workspace.report("--select=CLN9", "m0.py")["summary"]["functions"] == 300
