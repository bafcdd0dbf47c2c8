#!/usr/bin/env python3
"""Score the alignment of functions on the ports that its model was not fitted on, with the declared names hidden.

The truth is the functions of a labelled pair whose names have the same words and are unique on each side. A match
is judged when either of its functions is in the truth. The last line of output is JSON.
"""

import argparse
import json
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from clonelint.models.folders import DESCRIPTION, SHIPPED_TWIN_MODEL, read_part
from clonelint.rules.twins.pairing.alignment import align
from clonelint.train.data.suites import read_suites
from clonelint.train.twins.cases import Case, cases_of


def score(suite: Sequence[Case]) -> Counter[str]:
    counts: Counter[str] = Counter()
    for sides, truth in suite:
        found = {(one.line, other.line) for (one, other), _ in align(*sides) if one.is_function}
        left, right = {line for line, _ in truth}, {line for _, line in truth}
        counts.update(right=len(found & truth), judged=sum(i in left or j in right for i, j in found), true=len(truth))
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="a folder that `clonelint train data` wrote")
    parser.add_argument("--everywhere", action="store_true", help="also hide the names wherever their file uses them")
    args = parser.parse_args()

    held_out = read_part(SHIPPED_TWIN_MODEL, DESCRIPTION, "settings")["settings"]["held_out"]
    suites = (suite for suite in read_suites(args.data) if suite.name in held_out)
    counts = {suite.name: score(cases_of(suite, args.everywhere)) for suite in suites}
    counts["all"] = sum(counts.values(), Counter())
    summary = {}
    for name, count in counts.items():
        print(f"{name:24}{count['right']:5} right of {count['judged']:5} judged, {count['true']:5} true")
        precision, recall = (count["right"] / max(1, count[total]) for total in ("judged", "true"))
        summary[name] = {"precision": round(precision, 3), "recall": round(recall, 3)}
    print(json.dumps(summary))


if __name__ == "__main__":
    main()
