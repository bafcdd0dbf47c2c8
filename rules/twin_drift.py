"""One side of an accepted pair changed and the other did not.

A library that is kept in two languages breaks when a fix reaches only one of them. `clonelint accept` aligns the
functions of a pair and stores a fingerprint of each. This rule reports:

- a function or constant whose code changed while its twin's did not;
- a changed helper or constant without a twin, if a function that has one uses it;
- a function that was added or deleted on one side;
- a deleted twin file.

Comments, docstrings, layout, line ends, type hints and the names of locals don't count. A function or a file that
was moved or renamed is followed, and a function that doesn't parse is passed over.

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

from clonelint.rules import twin_wording
from clonelint.rules.finding import Finding
from clonelint.rules.twin_changes import Change
from clonelint.rules.twin_wording import Shown, name, place


def finding(change: Change, shown: Shown) -> Finding:
    sides = (change.java[0], change.python[0])
    edited = next((fate for fate in sides if fate.state == "deleted"), change.edits[0])
    twin = sides[edited == sides[0]]
    on, other = edited, twin
    if edited.state == "deleted":
        on, other = twin, edited
        if edited.record:
            what = f"{name(twin)} lost its twin: {name(edited)} was deleted from {shown(edited.path)}"
        else:
            what = f"this file lost its twin: {shown(edited.path)} was deleted"
    elif edited.state == "added" and twin.member:
        what = f"{name(edited)} was added, and its twin {place(twin, shown)} did not change"
    elif edited.state == "added":
        what = f"{name(edited)} was added, and has no twin in {place(twin, shown)}"
    else:
        outcome = "can't be checked" if twin.state == "unknown" else "did not"
        if change.user and change.user.member:
            what = f"{name(edited)} changed, and with it {name(change.user)}, whose twin {place(twin, shown)} {outcome}"
        else:
            what = f"{name(edited)} changed, but its twin {place(twin, shown)} {outcome}"
    return twin_wording.finding(change, on, other, f"{what}; if that is intended, run", shown)
