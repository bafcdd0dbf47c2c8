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

from clonelint.rules import twin_wording
from clonelint.rules.finding import Finding
from clonelint.rules.twin_changes import Change
from clonelint.rules.twin_wording import Shown, name, place


def finding(change: Change, shown: Shown) -> Finding:
    on, other = change.java[0], change.python[0]
    if other.member and not on.member:
        on, other = other, on
    verb = (
        {"added": "were both added", "deleted": "were both deleted"}.get(on.state) if on.state == other.state else None
    )
    what = f"{name(on)} and its twin {place(other, shown)} {verb or 'both changed'}"
    return twin_wording.finding(change, on, other, f"{what}; if the sides still agree, run", shown)
