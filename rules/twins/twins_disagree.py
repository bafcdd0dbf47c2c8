"""Two twins were run on the same ordinary input, and did not do the same.

Only `clonelint verify` reports this, since only that command runs your code. The finding holds the call in each
language, with what it gave.

Example: Java rounds a half up,

    static int percent(int part, int whole) {
        return (int) Math.round(100.0 * part / whole);
    }

and Python rounds it to the even neighbour, so `percent(1, 8)` is 13 in one and 12 in the other.

    def percent(part, whole):
        return round(100.0 * part / whole)

Mend the side that is wrong. If the difference is meant, say so with `clonelint accept PATH::NAME`, or with the comment
`clonelint: ignore[CLN204]` on either function.
"""

from clonelint.rules.rule import Rule

RULE = Rule(
    "CLN204", "twins-disagree", "Twins give different results when they are run.", __doc__, lambda _project: (), "twin"
)
