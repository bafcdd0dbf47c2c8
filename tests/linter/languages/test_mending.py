"""Valid Java that the grammar rejects."""

import pytest
from samples import RETRY_POLICY

from clonelint.languages.members import members
from clonelint.languages.outlining import outline
from clonelint.languages.syntax import parse

MODERN = [
    "int area(Object o) { return o instanceof Shapes.Box(int w, int h) ? w * h : 0; }",
    "int f(Object o) { return switch (o) { case Line(geo.Point(var x, _), geo.Point p) when p.is(x) -> x; }; }",
    "int f(Object o) { return switch (o) { case a.b.Pair (c.D(int x), e.F()) -> Math.abs(x); default -> 0; }; }",
    "void log(String @Nullable ... lines) { }",
    'void log(int level, Object @a.B("c") @D... lines) { }',
]


@pytest.mark.parametrize("code", MODERN)
def test_it_parses_and_each_name_keeps_its_place(code):
    text = f"class A {{\n{code} int é() {{ return 1; }}\n}}\n"
    module = outline(parse(text, "java"))
    assert not module.errors
    assert (module.functions[-1].line, module.functions[-1].column) == (2, len(code) + 6)


def test_calls_strings_and_comments_stay_as_they_are():
    sound = 'int g(Object o) { /* case a.B(c) */ return o instanceof a.B ? a.f("case a.B(c) @D ...") : a.g(); }'
    alone, beside = (parse(f"class A {{\n{sound}\n{rest}\n}}", "java") for rest in ("", "\n".join(MODERN[:2])))
    assert sound.encode() in beside.source and b"when p.is(x)" in beside.source
    assert [one for one in members(alone) if one.name == "g"] == [one for one in members(beside) if one.name == "g"]


def test_the_name_of_such_a_function_is_judged(workspace):
    workspace.write({"A.java": RETRY_POLICY.replace("Delay()", "Delay(String @Nullable ... hints)")})
    report = workspace.report()
    assert [finding["symbol"] for finding in report["findings"]] == ["RetryPolicy.getMaxDelay"]
    assert report["summary"]["skipped_functions"] == 0
