"""One side of an accepted pair changed and the other did not.

A library that is kept in two languages breaks when a fix reaches only one of them. `clonelint accept` aligns the
functions of a pair and stores a fingerprint of each. This rule reports:

- a function or constant whose code changed while its twin's did not;
- a changed helper or constant without a twin, if a function that has one uses it;
- a function that was added or deleted on one side;
- a deleted twin file.

Comments, docstrings, layout, line ends, type hints and the names of locals don't count. A function or a file that
was moved or renamed is followed, and code that doesn't parse is watched by its tokens.

Example: the Python side was fixed,

    def can_take(self, count):
        return count <= self.tokens  # was <

and the Java side was forgotten.

    boolean canTake(int count) {
        return count < tokens;
    }

Make the same change in the twin, which turns the finding into CLN203. If the sides are meant to differ, run the
command that the finding prints.
"""

from collections.abc import Iterator

from clonelint.rules.finding import Finding, Remark
from clonelint.rules.rule import Project, Rule


def _check(project: Project) -> Iterator[Finding | Remark]:
    if project.baseline.pairs:
        from clonelint.rules.twins.watching import watching
        from clonelint.rules.twins.wording import drift

        yield from watching(project).unchecked()
        for change in watching(project).reported():
            if change.is_one_sided:
                yield drift(RULE.code, change, project.shown)


RULE = Rule(
    "CLN202",
    "twin-drift",
    "One side of an accepted pair changed and the other did not.",
    __doc__,
    _check,
    "twin",
    is_major=True,
)
