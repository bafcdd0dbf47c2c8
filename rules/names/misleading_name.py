"""A function's name contradicts what it does.

A wrong name misleads every caller.

    void getOrder(long id) {
        orders.remove(id);
    }

    `getOrder` returns nothing and removes from `orders`; expected `remove*`, such as `removeOrder`

Rename the function, or mend its body. Where one token of the body is what is wrong, the finding is a CLN102.

A finding gives the fact that it rests on, the pattern that the name fails, and a better name. It covers:

- a verb that the body contradicts: a `get` that returns nothing, a `set` that only reads, a `sort` that sends mail
- a predicate (`is`, `has`, `contains`) that returns no truth value
- a wrong number: `get_users` for one user, or `getInvoice` for a list
- a wrong object: `parse_header` for a footer, or `getUserList` for a set
- a wrong direction or aggregate: an `enable` that disables, or a `total` that returns a maximum
- a placeholder, such as `foo` or `doStuff`

With `sensitivity: audit` it also reports names that are merely unlikely, and lists the likeliest faults first.
`clonelint suggest FILE` shows what the model would call each function.

Left alone: synonyms (`get` and `fetch`), style, and what the project does throughout, such as a `get` that returns
nothing in many classes. Never judged: overrides, constructors, dunders, framework callbacks such as `visit_*` and
`onClick`, tests, stubs, deprecated functions, and bodies that only return a constant.
"""

from collections.abc import Iterator

from clonelint.models.analysis import Need
from clonelint.rules.finding import Finding
from clonelint.rules.names import suspects
from clonelint.rules.names.misnomers import reports
from clonelint.rules.rule import Project, Rule


def _check(project: Project) -> Iterator[Finding]:
    """A function that has a wrong word, or looks like its opposite, gets no second finding."""
    suspected = project.once(suspects.suspects, project)
    for path, one in suspected:
        if not one.token:
            yield Finding(path, one.line, one.column, RULE.code, one.message, one.confidence, symbol=one.symbol)
    taken = {(path, one.line, one.column) for path, one in suspected}
    for (path, line, column, symbol), message, confidence, excuse in reports.reports(project):
        if not excuse and (path, line, column) not in taken:
            yield Finding(path, line, column, RULE.code, message, confidence, symbol=symbol)


def _needs(project: Project) -> list[Need]:
    return [*suspects.needs(project), *reports.needs(project)]


RULE = Rule(
    "CLN101",
    "misleading-name",
    "A function's name contradicts its body.",
    __doc__,
    _check,
    "name",
    _needs,
    is_major=True,
    is_conclusive=lambda _: True,
)
