import os
import subprocess
import sys
from importlib.util import find_spec
from types import SimpleNamespace

import click
import pytest
from samples import CLONELINT, EXAMPLES, PAIR, PYTHON_MISNAMED, THUMBNAIL

import clonelint
from clonelint import engine
from clonelint.cli import main

HEAVY = {"numpy", "tree_sitter", "rich", "yaml", "pathspec", "torch", "transformers"}


def imported_by(*arguments):
    code = "import sys; from clonelint.cli import main; main(sys.argv[1:]); print(*sys.modules)"
    done = subprocess.run([sys.executable, "-I", "-c", code, *arguments], capture_output=True, text=True, check=True)
    return set(done.stdout.splitlines()[-1].split())


def modules(*names):
    """Each must exist, or a check that it isn't imported would pass once it has another name."""
    assert all(map(find_spec, names))
    return set(names)


def test_version(workspace):
    assert workspace.run("--version") == (0, f"clonelint {clonelint.__version__}\n", "")


def test_every_command_in_the_help_has_a_help_of_its_own(workspace):
    listed = workspace.run("--help").out.partition("Commands:\n")[2]
    commands = [line.split()[0] for line in listed.splitlines() if not line.startswith("   ")]
    assert commands == ["scan", "accept", "defer", "status", "compare", "verify", "suggest", "rule", "server", "train"]
    for command in commands:
        code, out, _ = workspace.run(command, "--help")
        assert code == 0 and out.startswith(f"Usage: clonelint {command} ")


@pytest.mark.parametrize("arguments", [[], ["scam"], ["scan", "--format", "xml"], ["scan", "--jobs", "0"]])
def test_a_usage_error_exits_2(workspace, arguments):
    code, out, err = workspace.run(*arguments)
    assert (code, out) == (2, "") and "Usage: clonelint" in err


def test_a_crash_exits_2_with_its_traceback(workspace, monkeypatch):
    monkeypatch.setattr(engine, "scan", lambda *_, **__: 1 / 0)
    code, _, err = workspace.run("scan")
    assert code == 2 and "internal error" in err and "ZeroDivisionError" in err


def test_version_and_help_import_nothing_heavy(workspace):
    assert not (imported_by("--version") | imported_by("--help")) & (HEAVY | modules("sqlite3", "clonelint.engine"))


def test_a_default_scan_never_imports_torch(workspace):
    workspace.write(EXAMPLES)
    assert not imported_by("scan") & modules("torch", "transformers", "rich", "yaml", "pathspec", "clonelint.train")


def test_a_project_in_one_language_pays_nothing_for_clones_and_a_warm_one_nothing_for_names(workspace):
    workspace.write({PYTHON_MISNAMED: THUMBNAIL})
    assert not imported_by("scan") & modules(
        "clonelint.languages.lowering", "clonelint.models.clones", "tree_sitter_java"
    )
    assert not imported_by("scan") & HEAVY


def test_a_run_in_which_nothing_changed_loads_no_model_and_no_parser(workspace):
    workspace.write(EXAMPLES).run("scan")
    assert not imported_by("scan") & HEAVY


def test_only_the_selected_rules_are_loaded(workspace):
    workspace.write(PAIR)
    assert not imported_by("scan", "--select", "CLN9") & {"numpy"}


@pytest.mark.parametrize(
    "command",
    ["scan", "accept", "compare java python", f"suggest {PYTHON_MISNAMED}:11"],
    ids=lambda one: one.split()[0],
)
def test_numpy_is_imported_only_when_its_threads_are_limited(workspace, monkeypatch, command):
    """On a busy machine, its threads wait for each other, and a command takes ten times as long."""
    workspace.write(EXAMPLES)
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "2")
    code = """if True:
        import os, sys
        from clonelint.cli import main
        seen = []
        sys.addaudithook(lambda event, given: event == "import" and given[0] == "numpy" and seen.append({**os.environ}))
        main(sys.argv[1:])
        print(seen[0]["OPENBLAS_NUM_THREADS"])
    """
    done = subprocess.run([sys.executable, "-I", "-c", code, *command.split()], capture_output=True, text=True)
    assert done.stdout.splitlines()[-1] == "1"


def test_a_closed_pipe_is_no_error(workspace):
    workspace.write({"a.py": b"\0"})
    for arguments, expected in ((["scan", "--quiet"], 1), (["rule"], 0)):
        with subprocess.Popen([*CLONELINT, *arguments], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
            process.stdout.close()
            assert (process.stderr.read(), process.wait()) == (b"", expected)


def test_a_terminal_that_lacks_a_character_gets_an_escape(workspace, monkeypatch):
    workspace.write({"名前.py": b"\0"})
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    done = subprocess.run([*CLONELINT, "scan"], capture_output=True)
    assert done.returncode == 1 and done.stdout.startswith(rb"\u540d\u524d.py:1:1: CLN901")


def test_patterns_are_not_expanded_on_windows(workspace, monkeypatch):
    workspace.write({"a.py": b"\0", "b.py": b"\0"})
    monkeypatch.setattr(click.core, "os", SimpleNamespace(**{**vars(os), "name": "nt"}))
    monkeypatch.setattr(sys, "argv", ["clonelint", "scan", "--exclude", "*.py"])
    assert main() == 0
