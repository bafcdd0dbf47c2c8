"""A watched pair stays watched, or the user is told. Nothing leaves the baseline by accident."""

import json
import shutil
import subprocess

import pytest
from samples import CLONELINT

BASELINE = ".clonelint-baseline.yaml"
JAVA = """
    class Price {
        static int discount(int total) {
            return total > 100 ? total / 10 : 0;
        }
    }
"""
PYTHON = """
    def discount(total):
        return total // 10 if total > 100 else 0
"""


@pytest.fixture(autouse=True)
def in_git(workspace):
    workspace.commit()


@pytest.fixture
def repository(workspace):
    """Another, beside the project."""

    def new(name):
        (workspace.root.parent / name).mkdir()
        return type(workspace)(workspace.root.parent / name, None).commit()

    return new


def accept(workspace, *arguments):
    run = workspace.run("accept", *arguments)
    assert run.code == 0, run.err


def declare(workspace, java="Price.java", python="price.py"):
    workspace.write({java: JAVA, python: PYTHON})
    accept(workspace, "--pair", java, python)


def drift(workspace, path="price.py"):
    workspace.edit(path, "total > 100", "total > 200")


def drifted(workspace, *args):
    return [finding["path"] for finding in workspace.findings("--select", "CLN202", *args)]


def unchecked(workspace, *args):
    """The paths that the summary names, the JSON counts and `status` lists."""
    report, summary = workspace.report("--select", "CLN202", *args), workspace.run("scan", "--select=CLN202", *args).err
    status = json.loads(workspace.run("status", "--format=json", *args).out)["unchecked"]
    assert report["summary"]["unchecked"] == len(status) and report["unchecked"] == status
    assert all(f"Not checked: {one['path']}" in summary for one in status)
    assert workspace.run("status", "--check", *args).code == bool(status)
    return [one["path"] for one in status]


def add_submodule(workspace, folder, library, files):
    library.write(files)
    library.commit()
    workspace.git("-c", "protocol.file.allow=always", "submodule", "add", str(library.root), folder)


@pytest.fixture
def with_submodule(workspace, repository):
    """Price.java is watched with lib/price.py, which is in a submodule."""
    add_submodule(workspace, "lib", repository("library"), {"price.py": PYTHON})
    workspace.write({"Price.java": JAVA})
    accept(workspace, "--pair", "Price.java", "lib/price.py")
    workspace.commit()
    return workspace


# Files that git knows, and that are not checked out


def test_a_twin_outside_a_sparse_checkout_is_not_deleted(workspace):
    declare(workspace, "java/Price.java", "python/price.py")
    workspace.commit()
    workspace.git("sparse-checkout", "set", "java")
    assert (drifted(workspace), unchecked(workspace)) == ([], ["python/price.py"])


def test_accept_in_a_sparse_checkout_keeps_the_absent_pairs(workspace):
    declare(workspace, "shop/Price.java", "shop/price.py")
    workspace.write({"docs/conf.py": "TITLE = 'shop'\n"})
    workspace.commit()
    workspace.git("sparse-checkout", "set", "docs")
    accept(workspace)
    workspace.git("sparse-checkout", "disable")
    drift(workspace, "shop/price.py")
    assert drifted(workspace) == ["shop/price.py"]


def test_a_twin_in_a_submodule_that_is_not_checked_out_is_not_deleted(with_submodule):
    with_submodule.git("submodule", "deinit", "-f", "lib")
    assert (drifted(with_submodule), unchecked(with_submodule)) == ([], ["lib/price.py"])


def test_accept_keeps_the_pairs_of_a_submodule_that_is_not_checked_out(workspace, repository):
    add_submodule(workspace, "lib", repository("library"), {"Price.java": JAVA})
    add_submodule(workspace, "port", repository("port"), {"price.py": PYTHON})
    accept(workspace, "--pair", "lib/Price.java", "port/price.py")
    workspace.commit()
    workspace.git("submodule", "deinit", "-f", "--all")
    accept(workspace)
    workspace.git("submodule", "update", "--init")
    drift(workspace, "port/price.py")
    assert drifted(workspace) == ["port/price.py"]


# The project's root


def test_a_scan_inside_a_submodule_uses_the_baseline_that_watches_it(with_submodule, monkeypatch):
    drift(with_submodule, "lib/price.py")
    assert drifted(with_submodule) == ["lib/price.py"]
    monkeypatch.setenv("GIT_DIR", str(with_submodule.root / ".git/modules/lib"))  # as in its hook
    monkeypatch.chdir("lib")
    assert drifted(with_submodule) == ["price.py"]


def test_naming_a_file_of_a_submodule_uses_the_baseline_that_watches_it(with_submodule):
    drift(with_submodule, "lib/price.py")
    assert drifted(with_submodule, "lib/price.py") == ["lib/price.py"]


def test_a_twin_in_a_sibling_clone_is_refused(workspace, repository):
    workspace.write({"price.py": PYTHON})
    repository("sibling").write({"Price.java": JAVA})
    assert workspace.run("accept", "--pair", "../sibling/Price.java", "price.py").code == 2
    assert not list(workspace.root.parent.rglob(BASELINE))


def test_diff_leaves_out_the_findings_of_an_untouched_submodule(with_submodule):
    drift(with_submodule, "Price.java")
    with_submodule.commit()
    assert drifted(with_submodule) == ["Price.java"]
    assert drifted(with_submodule, "--diff", "HEAD") == []


def test_diff_reports_a_twin_that_was_deleted_in_a_submodule(with_submodule):
    (with_submodule.root / "lib/price.py").unlink()
    assert drifted(with_submodule) == ["Price.java"]
    assert drifted(with_submodule, "--diff", "HEAD") == ["Price.java"]


# Writing the baseline


def test_concurrent_accepts_each_keep_their_pair(workspace):
    pairs = [(f"{folder}/Price.java", f"{folder}/price.py") for folder in "abcd"]
    for java, python in pairs:
        workspace.write({java: JAVA, python: PYTHON})
    runs = [subprocess.Popen([*CLONELINT, "accept", "--pair", *pair]) for pair in pairs]
    assert [run.wait() for run in runs] == [0] * 4
    for _, python in pairs:
        drift(workspace, python)
    assert drifted(workspace) == [python for _, python in pairs]


def test_a_symlinked_baseline_stays_a_link(workspace):
    declare(workspace)
    (workspace.root / "config").mkdir()
    (workspace.root / BASELINE).rename(workspace.root / "config/baseline.yaml")
    (workspace.root / BASELINE).symlink_to("config/baseline.yaml")
    declare(workspace, "b/Price.java", "b/price.py")
    assert (workspace.root / BASELINE).is_symlink()
    assert "b/price.py" in (workspace.root / "config/baseline.yaml").read_text(encoding="utf-8")


def test_a_declared_pair_is_not_silently_lost_in_a_merge_conflict(workspace):
    accept(workspace)
    workspace.commit()
    workspace.git("checkout", "-q", "-b", "theirs")
    declare(workspace, "b/Price.java", "b/price.py")
    workspace.commit()
    workspace.git("checkout", "-q", "-b", "ours", "HEAD~")
    declare(workspace, "a/Price.java", "a/price.py")
    workspace.commit()
    with pytest.raises(subprocess.CalledProcessError):
        workspace.git("merge", "--no-edit", "theirs")
    assert "`clonelint accept` resolves them" in workspace.run("scan").err
    accept(workspace, "--select=CLN9")
    drift(workspace, "a/price.py")
    drift(workspace, "b/price.py")
    assert drifted(workspace) == ["a/price.py", "b/price.py"]


@pytest.mark.parametrize("folder", ["c:", "a\\..\\b"])
def test_an_odd_folder_name_is_refused_or_watched(workspace, folder):
    workspace.write({f"{folder}/Price.java": JAVA, f"{folder}/price.py": PYTHON})
    accepted = workspace.run("accept", "--pair", f"./{folder}/Price.java", f"./{folder}/price.py")
    drift(workspace, f"{folder}/price.py")
    assert len(drifted(workspace)) == {0: 1, 2: 0}[accepted.code]


# Code that can't be read


def test_a_function_that_did_not_parse_at_accept_is_not_silently_passed_later(workspace):
    workspace.write({"Price.java": JAVA, "price.py": PYTHON})
    workspace.edit("price.py", "else 0", "else else")
    accept(workspace, "--pair", "Price.java", "price.py")
    assert (drifted(workspace), unchecked(workspace)) == ([], [])
    workspace.edit("price.py", "else else", "else 0")
    drift(workspace)
    assert len(drifted(workspace)) == 1


def test_a_do_not_edit_header_does_not_silently_end_the_watch(workspace):
    declare(workspace)
    workspace.edit("price.py", "def ", "# DO NOT EDIT without changing Price.java too.\ndef ")
    drift(workspace)
    assert len(drifted(workspace)) == 1


@pytest.mark.parametrize(
    ("old", "new"),
    [
        pytest.param("(int total)", "(int total, String @Nullable ... notes)", id="annotated varargs"),
        pytest.param(
            "return total",
            "if (COUPON instanceof Coupon.Flat(int amount)) return amount;\n        return total",
            id="qualified record pattern",
        ),
        pytest.param(
            "return total", "switch (COUPON) { case Flat _, Free _ -> {} }\n        return total", id="two patterns"
        ),
    ],
)
def test_modern_java_does_not_silently_disable_drift(workspace, old, new):
    workspace.write({"Price.java": JAVA, "price.py": PYTHON})
    workspace.edit("Price.java", old, new)
    accept(workspace, "--pair", "Price.java", "price.py")
    assert (drifted(workspace), unchecked(workspace)) == ([], [])
    drift(workspace, "Price.java")
    assert len(drifted(workspace)) == 1


def test_an_edit_that_brings_in_modern_java_is_not_silently_passed(workspace):
    declare(workspace)
    workspace.edit(
        "Price.java", "return total", "if (COUPON instanceof Coupon.Flat(int off)) return off;\nreturn total"
    )
    assert len(drifted(workspace)) == 1


def test_a_twin_that_becomes_unreadable_is_named(workspace):
    declare(workspace)
    workspace.write({"price.py": b"\0"})
    accept(workspace, "--select", "CLN202")
    assert unchecked(workspace) == ["price.py"]
    workspace.write({"price.py": PYTHON})
    drift(workspace)
    assert drifted(workspace) == ["price.py"]


def test_code_in_which_the_parser_finds_no_function_is_watched_by_its_tokens(workspace):
    declare(workspace)
    workspace.edit("price.py", "def discount(", "def (")
    accept(workspace, "--select", "CLN202")
    workspace.edit("price.py", "else 0", "else  0  # a comment")
    assert (drifted(workspace), unchecked(workspace)) == ([], [])
    drift(workspace)
    assert drifted(workspace) == ["price.py"]


def test_code_that_0_1_0_could_not_parse_is_named_until_its_tokens_are_recorded(workspace):
    pair = "{java: Price.java, python: price.py, python-only: ['discount ?']}"
    workspace.write({"Price.java": "class Price {}", "price.py": PYTHON, BASELINE: f"version: 1\npairs: [{pair}]"})
    workspace.edit("price.py", "else 0", "else else")
    assert (drifted(workspace), unchecked(workspace)) == ([], ["price.py"])
    accept(workspace)
    assert (drifted(workspace), unchecked(workspace)) == ([], [])


def test_a_nested_clone_that_git_ignores_is_not_deleted_when_it_is_absent(workspace):
    workspace.write({".gitignore": "upstream/"})
    declare(workspace, "upstream/src/Price.java")
    shutil.rmtree("upstream")
    assert (drifted(workspace), unchecked(workspace)) == ([], ["upstream/src/Price.java"])


# Settings


def test_an_absolute_exclude_matches(workspace):
    declare(workspace, "old/Price.java", "old/price.py")
    drift(workspace, "old/price.py")
    assert workspace.run("scan", "--select", "CLN202").code == 1
    assert workspace.run("scan", "--select", "CLN202", "--exclude", str(workspace.root / "old")).code == 0
    assert unchecked(workspace, "--exclude", str(workspace.root / "old")) == ["old/Price.java"]


@pytest.fixture
def two_levels(workspace):
    """Epicure as published reports far more names than the default does, and this is one."""
    setter = "  public void setName(String name) { this.name = name; }\n"
    workspace.write(
        {"User.java": f"class User {{\n  public String readName() {{\n    return name;\n  }}\n{setter}}}\n"}
    )
    assert workspace.found() == [] and workspace.found("--sensitivity=published") == [("CLN101", "User.java")]
    return workspace


def test_an_accept_keeps_what_another_sensitivity_accepted(two_levels):
    accept(two_levels, "--sensitivity=published")
    accept(two_levels)
    assert two_levels.found("--sensitivity=published") == []
    two_levels.write({"User.java": ""})
    accept(two_levels, "--sensitivity=published")
    assert "User.java" not in two_levels.read(BASELINE)


def test_an_accept_at_another_sensitivity_does_not_make_a_scan_report_a_suppression(two_levels):
    two_levels.edit("User.java", "() {", "() {  // clonelint: ignore[CLN101]")
    accept(two_levels)
    accept(two_levels, "--sensitivity=published")
    assert two_levels.found() == []
