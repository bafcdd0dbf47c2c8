"""The project as users get it: from a wheel, and through pre-commit, which installs it from a git clone."""

import os
import shutil
import subprocess
import sys
import zipfile

import pytest
from samples import EXAMPLES, JAVA_TWIN, PYTHON_TWIN, REPOSITORY

PACKAGES = {"linter": "clonelint", **{folder: f"clonelint/{folder}" for folder in ("models", "rules", "train")}}


@pytest.fixture
def checkout(tmp_path):
    """What an install needs, without the traces of earlier builds."""
    copy = tmp_path / "checkout"
    for folder in PACKAGES:
        shutil.copytree(REPOSITORY / folder, copy / folder, ignore=shutil.ignore_patterns("__pycache__", ".*"))
    for file in ("pyproject.toml", "README.md", "LICENSE", ".gitignore", ".pre-commit-hooks.yaml"):
        shutil.copy(REPOSITORY / file, copy)
    return copy


def run(*command, **options):
    return subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, **options)


def test_the_wheel_holds_every_source_and_data_file_under_one_name(checkout):
    expected = {
        f"{package}/{path.relative_to(checkout / folder).as_posix()}"
        for folder, package in PACKAGES.items()
        for path in (checkout / folder).rglob("*")
        if path.is_file()
    }
    assert any("/weights/" in path for path in expected)
    built = run(sys.executable, "-I", "-m", "build", "--no-isolation", cwd=checkout)  # by way of the source archive
    assert built.returncode == 0, built.stdout
    (wheel,) = checkout.glob("dist/*.whl")
    with zipfile.ZipFile(wheel) as archive:
        assert {name for name in archive.namelist() if ".dist-info/" not in name} == expected


def test_pre_commit_installs_without_torch_and_reports_a_pair_from_its_staged_side(workspace, checkout, monkeypatch):
    for command in (["init"], ["add", "--all"], ["commit", "--message=Release"]):
        workspace.git("-C", checkout, *command)
    revision = workspace.git("-C", checkout, "rev-parse", "HEAD").strip()
    home = workspace.root.parent / "pre-commit"
    monkeypatch.setenv("PRE_COMMIT_HOME", str(home))
    hook = "{id: clonelint, args: [--select, CLN201]}"
    config = f"repos: [{{repo: '{checkout.as_uri()}', rev: '{revision}', hooks: [{hook}]}}]"
    workspace.write({".pre-commit-config.yaml": config, JAVA_TWIN: EXAMPLES[JAVA_TWIN]}).commit()

    workspace.write(EXAMPLES).git("add", PYTHON_TWIN)
    staged = run(sys.executable, "-m", "pre_commit", "run")
    assert staged.returncode == 1 and f"\n{PYTHON_TWIN}:4:7: CLN201 " in staged.stdout, staged.stdout
    assert JAVA_TWIN in staged.stdout and "files were modified" not in staged.stdout

    workspace.commit().write({"README.md": "Hello"}).git("add", "README.md")
    assert run(sys.executable, "-m", "pre_commit", "run").returncode == 0

    (programs,) = home.glob(f"repo*/py_env-*/{'Scripts' if os.name == 'nt' else 'bin'}")
    assert "No module named 'torch'" in run(programs / "python", "-c", "import torch").stdout
    scanned = run(programs / "clonelint", "scan", "--no-cache", "--quiet")
    assert (scanned.returncode, scanned.stdout) == (1, workspace.run("scan").out)
    assert "CLN102" in scanned.stdout and "CLN201" in scanned.stdout
    trained = run(programs / "clonelint", "train", "smoke", "--out", "models")
    assert trained.returncode == 2 and "[train]" in trained.stdout
