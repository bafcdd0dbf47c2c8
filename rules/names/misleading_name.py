"""A function's name contradicts its body.

A wrong name misleads every caller.

    def parse_header(page):
        footer = page.find("footer")
        return Footer(footer.text)

    `parse_header` looks like `parse_footer`, since it uses `Footer` and `footer` (expected `*_footer`)

Rename the function, or mend its body. Where one token of the body is what is wrong, the finding is a CLN102.

The finding needs a rival name that fits far better and that differs in one word by contrast (`host` and `port`), not
by synonym (`get` and `fetch`). A model reads the function without its name, and must find an Epicure pattern, with a
probability above one half, that the rival matches and the name fails. `clonelint suggest FILE` shows the reasoning, and
the `sensitivity` setting moves the bar.

Never judged: overrides, constructors, dunders, framework callbacks such as `visit_*` and `onClick`, tests, stubs,
deprecated functions, bodies that only return a constant, and names that the model can't spell. A function that builds
on its rival, or mirrors it, is not reported.
"""

from collections.abc import Iterator

from clonelint.rules.finding import Finding
from clonelint.rules.names.suspects import needs, suspects
from clonelint.rules.rule import Project, Rule


def _check(project: Project) -> Iterator[Finding]:
    for path, one in project.once(suspects, project):
        if not one.token:
            yield Finding(path, one.line, one.column, RULE.code, one.message, one.confidence, symbol=one.symbol)


RULE = Rule(
    "CLN101",
    "misleading-name",
    "A function's name contradicts its body.",
    __doc__,
    _check,
    "name",
    needs,
    is_major=True,
    is_conclusive=lambda _: True,
)
