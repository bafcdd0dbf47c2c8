"""Both sides of an accepted pair changed: confirm that they still agree.

The linter can see that two twins were both edited, but not that the edits mean the same. And until the new
fingerprints are stored, both sides count as changed, so a later change to just one of them would go unseen.

Example: a fix was made in Python

    def can_take(self, count):
        return count <= self.tokens  # was <

and in Java.

    boolean canTake(int count) {
        return count <= tokens;  // was <
    }

Read the two, then run `clonelint accept`, or the command that the finding prints, and commit the baseline with the
fix. Twins that were both added or both deleted are confirmed in the same way.
"""

from collections.abc import Iterator

from clonelint.rules.finding import Finding, Remark
from clonelint.rules.rule import Project, Rule


def _check(project: Project) -> Iterator[Finding | Remark]:
    if project.baseline.pairs:
        from clonelint.rules.twins.watching import watching
        from clonelint.rules.twins.wording import both_changed

        yield from watching(project).unchecked()
        for change in watching(project).reported():
            if not change.is_one_sided:
                yield both_changed(RULE.code, change, project.shown)


RULE = Rule("CLN203", "twins-changed", "Both sides of an accepted pair changed.", __doc__, _check, "twin")
