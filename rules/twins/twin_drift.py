"""One side of an accepted pair changed, and the twins now differ in a way that wasn't accepted.

A library that is kept in two languages breaks when a fix reaches only one of them. `clonelint accept` aligns the
functions of a pair and stores the source of each. This rule compares an edited function with what was stored and with
its twin, and reports:

- a change to what the twins shared: a value, an operator, a bound, a condition, a callee, the order of steps;
- a branch, loop, call or `throw` that the twin lacks, or that was dropped while the twin keeps it;
- a construct that only looks like the twin's, such as `round` for `Math.round`;
- such a change in a helper, a constant, a field or a class's header that a twin depends on, in any file;
- a function that was added or deleted on one side, and a deleted twin file.

An edit passes in silence only if it is proven to behave as before, or if the twin has all that it does. One that is
neither that nor drift, such as a new log line or a rewrite, passes too, and `clonelint status` lists it as unreviewed.
With `drift: any`, every edit to code with a twin is reported.

Example: the Python side was fixed,

    def can_take(self, count):
        return count <= self.tokens  # was <

and the Java side was forgotten.

    boolean canTake(int count) {
        return count < tokens;
    }

There are three ways out, and the finding prints the commands. Make the same change in the twin, and it goes. Or
`clonelint defer` it, and it is listed as owed until the twin follows. Or `clonelint accept` it, if the sides are meant
to differ.
"""

from collections.abc import Iterator

from clonelint.models.analysis import Need
from clonelint.rules.finding import Finding, Remark
from clonelint.rules.rule import Project, Rule


def _needs(project: Project) -> Iterator[Need]:
    """A hook's files are likely to be edited twins, which need their forms too."""
    if watched := {path for pair in project.baseline.pairs for path in pair.files}:
        from clonelint.rules.twins.sources import FORMS, MEMBERS

        yield Need(MEMBERS, watched, in_passing=True)
        if project.is_focused:
            from clonelint.rules.index import DECLARATIONS

            yield Need(MEMBERS, watched & project.named)
            yield from (Need(one, watched & project.named, in_passing=True) for one in (FORMS, DECLARATIONS))


def _check(project: Project) -> Iterator[Finding | Remark]:
    if project.baseline.pairs:
        from clonelint.rules.twins.ledger.watching import watching

        yield from watching(project).reported(RULE.code, is_one_sided=True)


RULE = Rule(
    "CLN202",
    "twin-drift",
    "One side of an accepted pair changed, and the twins now differ.",
    __doc__,
    _check,
    "twin",
    _needs,
    is_major=True,
)
