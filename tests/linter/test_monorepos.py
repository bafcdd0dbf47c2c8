"""Nested settings files, and folders that are kept apart."""

import pytest
from samples import BINARY, JAVA_TWIN, PAIR, PYTHON_TWIN, THUMBNAIL

from clonelint.settings import files


def paths(workspace, *arguments):
    return [path for _, path in workspace.found(*arguments)]


@pytest.mark.parametrize("in_git", [True, False])
@pytest.mark.parametrize(
    ("name", "setting"),
    [
        (".clonelint.yaml", "ignore-names: [get_width]"),
        (".clonelint.yaml", "ignore: [CLN1]"),
        (".clonelint.yml", "exclude: [/ui/a.py]"),
        ("pyproject.toml", '[tool.clonelint]\nper-file-ignores = {"/ui/" = ["CLN1"]}'),
    ],
)
def test_the_nearest_file_governs_from_wherever_the_scan_starts(workspace, monkeypatch, in_git, name, setting):
    workspace.write({"ui/a.py": THUMBNAIL, "shop/ui/a.py": THUMBNAIL, f"shop/{name}": setting})
    if in_git:
        workspace.commit()
    assert paths(workspace) == paths(workspace, "--force-exclude", "ui/a.py", "shop/ui/a.py") == ["ui/a.py"]
    assert paths(workspace, "shop") == []
    monkeypatch.chdir("shop")
    assert paths(workspace, "..") == ["../ui/a.py"]


def test_nothing_is_inherited_and_flags_and_config_override_all(workspace):
    workspace.write({"a.py": BINARY, "shop/b.py": BINARY, "shop/c.py": BINARY, "ci.yaml": "exclude: [b.py]"})
    workspace.write({".clonelint.yaml": "ignore: [CLN901]\nexclude: [b.py]", "shop/.clonelint.yaml": "exclude: c.py"})
    assert paths(workspace.commit()) == ["shop/b.py"]
    assert paths(workspace, "--select=CLN901", "--exclude=") == ["a.py", "shop/b.py", "shop/c.py"]
    assert paths(workspace, "--config=ci.yaml") == ["a.py", "shop/c.py"]


def test_each_folder_has_its_own_sensitivity(workspace):
    vague = "class User:\n    def get_name(self): ...\n\n    def compute(self, name):\n        self.name = name\n"
    workspace.write({"a.py": vague, "shop/a.py": vague, "shop/.clonelint.yaml": "sensitivity: published"})
    assert paths(workspace) == ["shop/a.py"]
    workspace.run("accept")
    assert paths(workspace) == [] and paths(workspace, "--sensitivity=published") == ["a.py"]


@pytest.mark.parametrize("pattern", ["vendor", "vendor/", "vendor/*", "vendor/**"])
def test_a_settings_file_in_an_excluded_folder_is_not_read(workspace, pattern):
    workspace.write({".clonelint.yaml": f"exclude: ['{pattern}']", "vendor/.clonelint.yaml": "{"})
    assert paths(workspace.write({"vendor/a.py": BINARY, "vendor/lib/b.py": BINARY}).commit()) == []
    code, _, err = workspace.run("scan", "vendor/a.py")
    assert code == 2 and "vendor/.clonelint.yaml: can't read" in err


def test_a_settings_file_that_git_ignores_holds(workspace):
    workspace.write({"a/b/c.py": BINARY, "a/.clonelint.yaml": "ignore: CLN9", ".gitignore": "*.yaml"}).commit()
    assert paths(workspace) == paths(workspace, "a/b") == paths(workspace, "a/b/c.py") == []


@pytest.mark.parametrize("setting", ["ignore: [CLN201]", "exclude: ['*.py']"])
def test_either_side_s_settings_can_turn_a_pair_off(workspace, setting):
    workspace.write({**PAIR, "python/.clonelint.yaml": setting}).commit()
    assert paths(workspace) == paths(workspace, JAVA_TWIN) == []


def test_either_side_s_settings_can_ask_for_every_edit(workspace):
    workspace.write(PAIR).commit().run("accept")
    workspace.edit(JAVA_TWIN, "tokens -= permits", "tokens = tokens - permits")
    assert paths(workspace) == []
    assert paths(workspace.write({"python/.clonelint.yaml": "drift: any"})) == [JAVA_TWIN]


def test_a_rule_that_is_off_in_a_folder_leaves_its_suppressions_and_entries_alone(workspace):
    workspace.write({"a.py": "", "shop/a.py": THUMBNAIL, "shop/b.py": "x = 1  # clonelint: ignore[CLN101]"}).commit()
    workspace.run("accept", "shop/a.py")
    baseline = workspace.read(".clonelint-baseline.yaml")
    report = workspace.write({"shop/.clonelint.yaml": "ignore: [CLN1]"}).report()
    assert report["findings"] == report["stale"] == []
    workspace.run("accept")
    assert workspace.read(".clonelint-baseline.yaml") == baseline


def test_the_hook_searches_no_other_folder_for_settings(workspace, monkeypatch):
    workspace.write({f"s{n}/src/a.py": "" for n in range(30)} | {"s7/.clonelint.yaml": ""}).commit()
    searched, find = [], files.find
    monkeypatch.setattr(files, "find", lambda folders: searched.extend(folders) or find(folders))
    assert workspace.run("scan", "--hook", "--force-exclude", "s1/src/a.py").code == 0
    assert len(searched) == 4  # the root, s1, s1/src and s7


@pytest.mark.parametrize(
    "settings",
    [
        {".clonelint.yaml": "keep-apart: ['services/*']"},
        {".clonelint.yaml": "keep-apart: [a, services/b/]", "services/b/.clonelint.yaml": ""},
        {"services/.clonelint.yaml": "keep-apart: ['*']"},
        {"services/a/.clonelint.yaml": "keep-apart: .", "services/b/.clonelint.yaml": "keep-apart: [.]"},
    ],
)
def test_folders_that_are_kept_apart_pair_only_within(workspace, settings):
    workspace.write({f"services/a/{path}": text for path, text in PAIR.items()})
    workspace.write({"services/b/B.java": PAIR[JAVA_TWIN], "b.py": PAIR[PYTHON_TWIN]}).commit()
    assert "services/b/B.java" in paths(workspace, "services/b")
    (finding,) = workspace.write(settings).findings()
    assert [finding["path"], finding["related"][0]["path"]] == [f"services/a/{path}" for path in PAIR]
    assert paths(workspace, "services/b") == [] and paths(workspace, "services/b", "--keep-apart=")
