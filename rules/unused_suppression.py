"""An ignore comment or annotation silences nothing.

Once its finding is gone, a suppression only hides the next real one. Delete it, or correct its code.

Example: the body was mended, and the comment stayed.

    def get_width(self):  # clonelint: ignore[CLN101]
        return self.width

Only the codes of rules that ran are judged. A bare `# noqa` may be there for another linter, and a suppression of
CLN202 or CLN203 waits for a change that is yet to come, so neither is reported.
"""

from collections.abc import Iterator

from clonelint.rules.finding import Finding
from clonelint.rules.rule import Project, Rule


def _check(project: Project) -> Iterator[Finding]:
    from clonelint.rules.catalog import codes_of  # which lists this rule

    for (path, line, column, symbol), selector in project.idle_suppressions():
        if codes_of(selector):
            cause = f"there is no {'' if selector == 'ALL' else selector + ' '}finding to silence"
        elif selector:
            cause = f"`{selector}` is not a rule's code"
        else:
            cause = "write it as `clonelint: ignore[CODE]` or `clonelint: ignore-file[CODE]`"
        yield Finding(path, line, column, RULE.code, f"unused suppression: {cause}", symbol=symbol)


RULE = Rule("CLN902", "unused-suppression", "An ignore comment silences nothing.", __doc__, _check, "line")
