import pytest

from clonelint.rules.catalog import RULES


@pytest.mark.parametrize("rule", RULES.values(), ids=RULES)
def test_explains_a_rule_by_code_or_name_with_an_example(workspace, rule):
    run = workspace.run("rule", rule.code)
    assert run.code == 0 and run.out.startswith(f"{rule.code} {rule.name}\n\n")
    assert "\n\n    " in run.out or "Example" in run.out
    assert workspace.run("rule", rule.name) == run == workspace.run("rule", rule.code.lower())


def test_lists_the_rules(workspace):
    assert [line.split()[0] for line in workspace.run("rule").out.splitlines()] == list(RULES)


def test_an_unknown_rule_gets_the_nearest(workspace):
    expected = "clonelint: error: unknown rule `twin-drif`; did you mean `twin-drift`?\n"
    assert workspace.run("rule", "twin-drif") == (2, "", expected)
