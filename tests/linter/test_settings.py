import shutil

import pytest
from samples import BINARY, EXAMPLES, JAVA_MISNAMED, JAVA_TWIN, PAIR, THUMBNAIL

from clonelint.models.folders import SHIPPED_CLONE_MODEL, SHIPPED_NAME_MODEL
from clonelint.session import Session

UNREADABLE = {"a.py": BINARY, "old/b.py": BINARY, "src/c.py": BINARY, "src/old/d.py": BINARY}


def paths(workspace, *arguments):
    return [path for _, path in workspace.found(*arguments)]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        (".clonelint.yaml", b"version: 1\nexclude: [old]\n"),
        (".clonelint.yaml", b"\xef\xbb\xbfexclude:\r\n  - old/\r\nignore:\r\n"),
        (".clonelint.yaml", "exclude: old, gen\n".encode("utf-16")),
        (".clonelint.yml", b"version: '1'\nper_file_ignores: {old: CLN9}\n"),
        ("pyproject.toml", b'[tool.clonelint]\nexclude = ["old"]\n'),
        ("pyproject.toml", b'\xef\xbb\xbf[tool.clonelint.per-file-ignores]\r\n"**/old/*.py" = ["CLN901"]\r\n'),
    ],
)
def test_settings_hold_from_any_subfolder(workspace, monkeypatch, name, content):
    workspace.write({**UNREADABLE, name: content, "src/pyproject.toml": "[tool.other\n"})
    assert paths(workspace) == ["a.py", "src/c.py"]
    monkeypatch.chdir("src")
    assert paths(workspace) == ["c.py"]
    monkeypatch.chdir("../..")
    assert paths(workspace, "project/src") == ["project/src/c.py"]


@pytest.mark.parametrize("pattern", ["/old", "./old", "old/*.py"])
def test_a_pattern_with_a_slash_matches_from_the_settings_file(workspace, monkeypatch, pattern):
    workspace.write({**UNREADABLE, "src/.clonelint.yaml": f"exclude: ['{pattern}']"}).commit()
    monkeypatch.chdir("src")
    assert paths(workspace, "..") == ["../a.py", "../old/b.py", "c.py"]


def test_the_yaml_file_wins_and_config_wins_over_both(workspace):
    workspace.write({**UNREADABLE, ".clonelint.yaml": "", "pyproject.toml": '[tool.clonelint]\nexclude = ["*.py"]'})
    assert len(paths(workspace)) == 4
    workspace.write({"ci/strict.yaml": "exclude: [/src]"})
    assert paths(workspace, "--config", "ci/strict.yaml") == ["a.py", "old/b.py"]


def test_settings_above_a_git_work_tree_are_not_its_own(workspace):
    workspace.write({"a.py": BINARY, "../.clonelint.yaml": "ignore: [CLN901]"}).commit()
    assert paths(workspace) == ["a.py"]


def test_flags_take_precedence(workspace):
    workspace.write({**UNREADABLE, ".clonelint.yaml": "ignore: [CLN901]\nexclude: [src]"})
    assert paths(workspace) == []
    assert paths(workspace, "--select=CLN901") == paths(workspace, "--ignore=CLN902") == ["a.py", "old/b.py"]
    assert paths(workspace, "--ignore=", "--exclude=old") == ["a.py", "src/c.py"]


def test_either_side_of_a_pair_can_be_ignored_by_file(workspace):
    workspace.write({**PAIR, ".clonelint.yaml": "per-file-ignores: {python/: [CLN201]}"})
    assert workspace.found() == []


@pytest.mark.parametrize("name", ["get_width", "get_*", "Thumbnail.get_width", "Thumb*.*"])
def test_ignore_names(workspace, name):
    workspace.write({**EXAMPLES, ".clonelint.yaml": f"select: [CLN1]\nignore-names: ['{name}']"})
    assert paths(workspace) == [JAVA_MISNAMED]


@pytest.mark.parametrize("word", ["on", "off", "no", "null", "2024", "1.10", "2024-01-01"])
def test_what_yaml_takes_for_another_type_is_a_name(workspace, word):
    workspace.write({f"{word}/a.py": BINARY, "b.py": THUMBNAIL})
    for setting in (f"exclude: [{word}]", f"per-file-ignores: {{{word}: CLN9}}"):
        assert paths(workspace.write({".clonelint.yaml": f"{setting}\nignore-names: [{word}, get_width]"})) == []


def test_sensitivity(workspace):
    workspace.write({"a.py": THUMBNAIL, ".clonelint.yaml": "sensitivity: published"})
    assert Session().settings.sensitivity == "published"
    assert Session(flags={"sensitivity": "audit"}).settings.sensitivity == "audit"
    assert ("CLN102", "a.py") in workspace.found("--sensitivity=audit")


def test_models_in_local_folders_are_found_from_the_settings_file(workspace, monkeypatch):
    shutil.copytree(SHIPPED_NAME_MODEL, "own/names")
    shutil.copytree(SHIPPED_CLONE_MODEL, "own/clones")
    workspace.write({**EXAMPLES, ".clonelint.yaml": "name-model: own/names\nclone-model: own/clones"}).commit()
    monkeypatch.chdir("java")
    assert paths(workspace) == [JAVA_MISNAMED.removeprefix("java/"), JAVA_TWIN.removeprefix("java/")]
    for model in ("clones", "names"):  # what the cache holds of the sound model must not hide the damage
        workspace.write({f"own/{model}/model.json": "{"})
        code, _, err = workspace.run("scan")
        assert code == 2 and model in err and "Traceback" not in err


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("exclud: [a]", "unknown key `exclud`; did you mean `exclude`?"),
        ("zzz: 1", "unknown key `zzz`; choose from select, ignore, exclude"),
        ("select: [CLN109]", "select: unknown rule `CLN109`; did you mean `CLN"),
        ("select: []", "select: names no rule"),
        ("ignore: [101]", "ignore: unknown rule `101`; did you mean `CLN101`?"),
        ("ignore: [[a]]", "ignore: expected a list of strings, but found a list"),
        ("exclude: {a: b}", "exclude: expected a list of strings, but found a dict"),
        ("exclude: ['a\\']", "exclude: Invalid git pattern"),
        ("exclude: ['[z-a].py']", "exclude: "),
        ("exclude:\n  - *.py", 'a pattern that starts with "*" needs quotes'),
        ("exclude: [a]\nexclude: [b]", "`exclude` is set twice"),
        ("per-file-ignores: [a]", "per-file-ignores: expected a mapping"),
        ("per-file-ignores: {a.py: [CLN10l]}", "did you mean `CLN10"),
        ("sensitivity: quite", "sensitivity: unknown level `quite`; did you mean `quiet`?"),
        ("name-model: google-t5/t5-small", "name-model: no folder `google-t5/t5-small`; a settings file can only"),
        ("clone-model: [a]", "clone-model: expected the path of a folder"),
        ("version: 2\nnew-key: 1", "version: 2 needs a newer clonelint"),
        ("- select", "the settings must be keys with values"),
        ("select: [CLN101\n", "can't read the settings: line 2"),
        ("<<<<<<< HEAD\nselect: [CLN1]\n=======\n", "can't read the settings"),
        ("select: !!python/object/apply:os.mkdir [made]", "can't read the settings: line 1"),
        pytest.param("select:\n" + "- " * 2000, "can't read the settings", id="deep"),
    ],
)
def test_a_bad_setting_exits_2_and_says_where_and_what(workspace, content, message):
    code, out, err = workspace.write({".clonelint.yaml": content}).run("scan")
    assert (code, out) == (2, "")
    assert ".clonelint.yaml: " in err and message in err and err.count("\n") == 1
    assert not (workspace.root / "made").exists()


def test_bad_toml_and_bad_flags(workspace):
    assert "--select: unknown rule `E501`" in workspace.run("scan", "--select=E501").err
    assert "--clone-model: no folder `nowhere`" in workspace.run("scan", "--clone-model=nowhere").err
    workspace.write({"other.toml": "[tool.ruff]"})
    assert "has no [tool.clonelint] table" in workspace.run("scan", "--config=other.toml").err
    code, _, err = workspace.write({"pyproject.toml": "[tool.clonelint]\nselect = [CLN101]"}).run("scan")
    assert code == 2 and "pyproject.toml: can't read the settings" in err and "line 2" in err


def test_only_a_flag_can_name_a_model_on_the_hub(workspace):
    assert Session(flags={"name_model": "owner/model"}).settings.name_model == "owner/model"
    workspace.write({"owner/model/config.json": "{}", ".clonelint.yaml": "name-model: owner/model"})
    assert Session().settings.name_model == workspace.root / "owner" / "model"


@pytest.mark.parametrize("folder", ["our-names", "./owner/model", "../names", "/no/where", "a/b/c", "owner/model/"])
def test_a_missing_model_folder_is_not_looked_for_on_the_hub(workspace, folder):
    code, _, err = workspace.write(EXAMPLES).run("scan", "--name-model", folder)
    assert code == 2 and f"--name-model: no folder `{folder}`" in err
