import os

import pytest
from samples import BINARY


@pytest.mark.skipif(os.name == "nt", reason="the stand-in program is a shell script")
def test_a_repository_s_configuration_makes_git_run_nothing(workspace):
    workspace.write({"a.py": "x = 1\n", "b.py": "y = 2\n", ".gitattributes": "* filter=own diff=own"}).commit()
    workspace.git("mv", "b.py", "c.py")
    script = workspace.root.parent / "script"
    workspace.write({script: f"#!/bin/sh\ntouch '{script}.ran'\n", "a.py": BINARY})
    script.chmod(0o755)
    os.symlink(script, ".git/hooks/post-index-change")
    for key in ("core.fsmonitor", "core.pager", "diff.external", "diff.own.textconv", "filter.own.clean"):
        workspace.git("config", key, str(script))

    assert workspace.found() == workspace.found("--diff=HEAD") == [("CLN901", "a.py")]
    assert not script.with_suffix(".ran").exists()
    workspace.git("status")
    assert script.with_suffix(".ran").exists()  # so the configuration was a live one


def test_a_partial_clone_fetches_nothing(workspace, monkeypatch):
    workspace.write({"a.py": "x = 1\n"}).commit().write({"a.py": "x = 2\n"}).commit()
    workspace.git("config", "uploadpack.allowFilter", "true")
    workspace.git("clone", "--filter=blob:none", workspace.root.as_uri(), "../partial")
    monkeypatch.chdir("../partial")
    packs = sorted(os.listdir(".git/objects/pack"))
    code, _, err = workspace.run("scan", "--diff=HEAD~")
    assert code == 2 and "partial clone" in err
    assert sorted(os.listdir(".git/objects/pack")) == packs


def test_a_linked_work_tree_is_a_project_of_its_own(workspace, monkeypatch):
    workspace.write({"src/a.py": BINARY}).commit().git("worktree", "add", "../linked")
    monkeypatch.chdir("../linked/src")
    assert workspace.found("--diff=main") == []
    assert workspace.found() == [("CLN901", "a.py")]


def test_git_s_own_error_is_passed_on(workspace, monkeypatch):
    workspace.write({"a.py": BINARY}).commit()
    assert "fetch it first" in workspace.run("scan", "--diff=nowhere").err
    monkeypatch.setenv("GIT_TEST_ASSUME_DIFFERENT_OWNER", "1")
    code, _, err = workspace.run("scan", "--diff=HEAD")
    assert code == 2 and "dubious ownership" in err and "safe.directory" in err and "fetch" not in err
    code, out, err = workspace.run("scan")
    assert code == 1 and "a.py" in out and "without git's help" in err and "dubious ownership" in err
