"""Both sides of an accepted pair changed, and they now differ in a way that wasn't accepted.

The same fix on both sides passes. This rule reports two edits that don't do the same, and two new twins that differ.

Example: a limit was raised in Python,

    def can_take(self, count):
        return count <= 200  # was 100

and by a slip, further in Java.

    boolean canTake(int count) {
        return count <= 2000;  // was 100
    }

Mend one side, or run one of the commands that the finding prints, to defer that or to accept the difference, and commit
the baseline with the change. With `drift: any`, every edit to both twins must be accepted in that way.
"""

from collections.abc import Iterator

from clonelint.rules.finding import Finding, Remark
from clonelint.rules.rule import Project, Rule


def _check(project: Project) -> Iterator[Finding | Remark]:
    if project.baseline.pairs:
        from clonelint.rules.twins.ledger.watching import watching

        yield from watching(project).reported(RULE.code, is_one_sided=False)


RULE = Rule(
    "CLN203", "twins-changed", "Both sides of an accepted pair changed, and they now differ.", __doc__, _check, "twin"
)
