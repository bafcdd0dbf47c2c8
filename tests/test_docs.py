import re
import shlex
import shutil

import pytest
from samples import REPOSITORY

from clonelint.commands.scan import command
from clonelint.rules.catalog import RULES
from clonelint.settings.values import Settings

README = REPOSITORY / "README.md"
PAGES = [README, *sorted((REPOSITORY / "docs").glob("*.md"))]


def page(name):
    return (REPOSITORY / "docs" / name).read_text(encoding="utf-8")


def without_messages(output):
    """A message may hold a model's figures, which another processor can round otherwise."""
    return re.sub(r"(CLN\d+) .*", r"\1", output)


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_links_lead_somewhere(path):
    for target, anchor in re.findall(r"\]\((?!\w+:)([^)#\s]*)(?:#([^)]+))?\)", path.read_text(encoding="utf-8")):
        linked = path.parent / target if target else path
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", linked.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


@pytest.mark.parametrize("path", [README, REPOSITORY / "docs" / "getting-started.md"], ids=lambda path: path.name)
def test_the_output_shown_is_what_a_scan_prints(workspace, path):
    shutil.copytree(REPOSITORY / "examples", "examples")
    ((typed, shown),) = re.findall(r"```console\n\$ clonelint (.*?)\n(.*?)```", path.read_text("utf-8"), re.DOTALL)
    _, out, err = workspace.run(*shlex.split(typed))
    assert without_messages(out + err) == without_messages(shown)


def test_the_settings_shown_are_valid(workspace):
    for language, name in (("yaml", ".clonelint.yaml"), ("toml", "pyproject.toml")):
        (shown,) = re.findall(rf"```{language}\n(.*?)```", page("settings.md"), re.DOTALL)
        workspace.write({name: shown, "third_party/a.py": b"\0"})
        assert workspace.run("scan", "--config", name).code == 0


def test_every_page_rule_setting_and_flag_is_documented():
    readme, settings = README.read_text(encoding="utf-8"), page("settings.md")
    assert all(f"(docs/{path.name})" in readme for path in PAGES[1:])
    assert all(f"| {rule.code} | {rule.name} | {rule.summary} |" in readme for rule in RULES.values())
    keys = [field.replace("_", "-") for field in Settings._fields]
    flags = [flag for option in command.params for flag in option.opts if flag[:2] == "--" and flag[2:] not in keys]
    assert [name for name in (*keys, *flags) if f"`{name}" not in settings] == []
