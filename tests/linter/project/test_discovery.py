import os
import subprocess

import pytest
from samples import BINARY, JAVA_TWIN, PAIR, PYTHON_TWIN

from clonelint.session import Session

posix_only = pytest.mark.skipif(os.name == "nt", reason="needs links, pipes or file modes")


@pytest.fixture(params=["in git", "outside git"])
def either(request, workspace):
    if request.param == "in git":
        workspace.commit()
    return workspace


def named(*paths, **options):
    return sorted(Session(paths or ["."], **options).named)


def test_gitignore_is_honoured_at_every_level(either):
    either.write(dict.fromkeys(["a.py", "x_gen.py", "out/b.py", "lib/keep_gen.py", "lib/c.py", "lib/d/c.py"], ""))
    either.write({".gitignore": b"\xef\xbb\xbf*_gen.py\r\nout/\r\n[z-a]\r\n", "lib/.gitignore": "!keep_gen.py\n/c.py"})
    assert named() == ["a.py", "lib/d/c.py", "lib/keep_gen.py"]


def test_tool_folders_are_left_out_but_packages_with_their_names_are_not(either):
    sources = {
        "dist/Zip.java": "package dist;",
        "lib/build/steps.py": "",
        "src/com/acme/build/Step.java": "package com.acme.build;",
        "src/com/acme/target/deep/Aim.java": "",
        "venv/__init__.py": "",
    }
    tools = [".venv/a.py", "web/node_modules/a.py", "build/lib/a.py", "target/A.java", "core/target/gen/A.java"]
    either.write({**sources, **dict.fromkeys([*tools, "core/pom.xml", "my-env/pyvenv.cfg", "my-env/lib/a.py"], "")})
    assert named() == list(sources)


@pytest.mark.parametrize("above", ["build", "target", "node_modules", "old"])
def test_a_checkout_under_an_excluded_name_is_scanned(workspace, monkeypatch, above):
    workspace.write({f"{above}/checkout/a.py": ""})
    monkeypatch.chdir(f"{above}/checkout")
    assert named(flags={"exclude": "old"}) == named(os.path.abspath("a.py"), force_exclude=True) == ["a.py"]


def test_what_is_named_is_checked_unless_exclusion_is_forced(either):
    either.write({".clonelint.yaml": "exclude: [old, '*_pb.py']", ".gitignore": "ignored/"})
    either.write(dict.fromkeys(["old/a.py", "old/a_pb.py", "build/b.py", "ignored/c.py", "old/node_modules/d.py"], ""))
    assert named() == []
    assert named("old/a_pb.py", "build/b.py") == ["build/b.py", "old/a_pb.py"]
    assert named("old", "build", "ignored") == ["build/b.py", "ignored/c.py", "old/a.py"]
    assert named("old/a.py", "build/b.py", "old", "build", force_exclude=True) == []


def test_an_excluded_file_is_no_side_of_a_pair(workspace):
    workspace.write({**PAIR, ".clonelint.yaml": "exclude: [java]"}).commit()
    assert workspace.found(PYTHON_TWIN) == []


def test_tracked_files_count_even_if_ignored_but_not_once_deleted(workspace):
    workspace.write({"a.py": "", "b.py": ""}).commit().write({".gitignore": "a.py", "new.py": ""})
    (workspace.root / "b.py").unlink()
    assert named() == ["a.py", "new.py"]


def test_repositories_inside_the_repository_are_walked(workspace):
    workspace.commit().write({"module/a.py": "", "clone/b.py": ""})
    for folder in ("module", "clone"):
        workspace.git("init", "--quiet", folder)
    workspace.git("-C", "module", "commit", "--allow-empty", "--message=Start")
    workspace.git("add", "module")
    assert named() == ["clone/b.py", "module/a.py"]


def test_a_file_in_a_merge_conflict_counts_once(workspace):
    workspace.write({"a.py": "x = 0\n"}).commit().git("branch", "other")
    workspace.write({"a.py": "x = 1\n"}).commit().git("switch", "other")
    workspace.write({"a.py": "x = 2\n"}).commit()
    with pytest.raises(subprocess.CalledProcessError):
        workspace.git("merge", "main")
    assert workspace.report()["summary"]["files"] == 1


def test_without_git_on_the_path_the_work_tree_is_walked(workspace, monkeypatch):
    workspace.write({"a/a.py": "", "b/b.py": "", "c.py": "", ".gitignore": "c.py"}).commit()
    monkeypatch.setenv("PATH", "")
    assert (Session(["a"]).files, named("a")) == (["a/a.py", "b/b.py"], ["a/a.py"])


def test_a_folder_named_like_a_source_file_is_a_folder(either):
    either.write({"tool.py/a.py": ""})
    assert named() == named("tool.py", ".") == ["tool.py/a.py"]


@posix_only
def test_links_make_no_loop_and_no_second_copy(either):
    either.write(PAIR)
    links = {"loop": ".", "java/up": "..", "alias.py": PYTHON_TWIN, "Twin.java": PYTHON_TWIN, "self.py": "self.py"}
    for link, target in links.items():
        os.symlink(target, link)
    assert named() == named(".", "loop", "alias.py", "Twin.java", f"./{JAVA_TWIN}", f"loop/{JAVA_TWIN}") == list(PAIR)
    assert either.found("--select=CLN9", "self.py", ".") == [("CLN901", "self.py")]


@posix_only
def test_a_named_link_to_a_file_elsewhere_is_checked_under_its_own_name(workspace):
    workspace.write({"../elsewhere.py": BINARY}).commit()
    os.symlink("../elsewhere.py", "link.py")
    assert workspace.found("link.py") == [("CLN901", "link.py")]


@posix_only
def test_a_name_that_is_not_utf8_is_no_crash(either):
    try:
        either.write({os.fsdecode(b"caf\xe9.py"): BINARY})
    except OSError:
        pytest.skip("this file system refuses such names")
    for name in ("full", "concise", "json", "sarif", "github", "gitlab"):
        code, out, _ = either.run("scan", "--format", name)
        assert code == 1 and (r"caf\udce9.py" in out or "caf%E9.py" in out)


def test_a_folder_that_cannot_be_listed_is_a_finding(workspace, monkeypatch):
    workspace.write({"locked/a.py": "", "b.py": ""})
    scandir = os.scandir

    def guarded(path):  # file modes don't stop root
        if str(path).endswith("locked"):
            raise PermissionError(13, "Permission denied")
        return scandir(path)

    monkeypatch.setattr(os, "scandir", guarded)
    assert workspace.found() == [("CLN901", "locked")]
    assert workspace.found("--exclude=locked") == []
