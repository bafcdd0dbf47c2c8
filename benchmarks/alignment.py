#!/usr/bin/env python3
"""Score the alignment of functions on real ports, with the declared names hidden.

The truth is the functions of a labelled pair whose names have the same words and are unique on each side. A match
is judged when either of its functions is in the truth. The aligner is given source in which every function is
declared under a meaningless name. The last line of output is JSON.
"""

import argparse
import json
import random
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np

from clonelint.languages.outlining import outline
from clonelint.languages.source import ParsedSource
from clonelint.languages.syntax import parse, text_of
from clonelint.models.sides import SIDES
from clonelint.models.syntax.outline import Function, LanguageName
from clonelint.models.twins import scores
from clonelint.models.twins.members import Profile
from clonelint.models.twins.profiles import profiles
from clonelint.models.words import split_name
from clonelint.rules.twins.alignment import align
from clonelint.train.data.repositories import MANIFESTS, Project, files_of

SCORED = ("antlr4", "yaml", "phonenumbers")  # the weights are fitted on the other suites


class Case(NamedTuple):
    java: list[Profile]
    python: list[Profile]
    truth: set[tuple[int, int]]  # the lines of two functions' names


def hidden(text: str, language: LanguageName, everywhere: bool) -> tuple[list[Function], list[Profile]]:
    """A file's functions, and its profiles without their names. Lines stay as they were."""
    syntax = parse(text, language)
    functions = [function for function in outline(syntax).functions if not function.constructor]
    declared = {(function.line, function.column) for function in functions}
    names = {function.name for function in functions}
    pieces, done, stack = [], 0, [syntax.root]
    for number in range(syntax.root.descendant_count):
        node = stack.pop()
        stack += reversed(node.children)
        if node.type == "identifier" and text_of(node) in names and (everywhere or syntax.position(node) in declared):
            alias = language + "".join(chr(ord("a") + int(digit)) for digit in str(number))
            pieces += [syntax.source[done : node.start_byte], alias.encode()]
            done = node.end_byte
    return functions, profiles(ParsedSource(parse(b"".join([*pieces, syntax.source[done:]]).decode(), language)))


def among(wanted: set[str], paths: list[str]) -> list[str]:
    return sorted(wanted.intersection(paths))


def cases(path: Path, clones: Path, everywhere: bool) -> Iterator[Case]:
    suite = json.loads(path.read_text(encoding="utf-8"))
    files = {}
    for side, language in enumerate(SIDES):
        project = Project(suite[language]["repo"], suite[language]["commit"], language, root=suite[language]["root"])
        wanted = {pair[side] for pair in suite["pairs"]}
        for name, content in files_of(project, clones, partial(among, wanted)):
            files[name] = hidden(content.decode(errors="replace").replace("\r\n", "\n"), language, everywhere)
    for pair in suite["pairs"]:
        lines = []
        for name in pair:
            counts = Counter(split_name(function.name) for function in files[name][0])
            lines.append({split_name(f.name): f.line for f in files[name][0] if counts[split_name(f.name)] == 1})
        truth = {(line, lines[1][name]) for name, line in lines[0].items() if name in lines[1]}
        yield Case(files[pair[0]][1], files[pair[1]][1], truth)


def score(suite: Sequence[Case]) -> Counter[str]:
    counts: Counter[str] = Counter()
    for java, python, truth in suite:
        found = {(match.java.line, match.python.line) for match in align(java, python) if match.java.is_function}
        left, right = {line for line, _ in truth}, {line for _, line in truth}
        counts.update(right=len(found & truth), judged=sum(i in left or j in right for i, j in found), true=len(truth))
    return counts


def with_orphans(case: Case, chance: random.Random) -> Case:
    """Functions only, and some have lost their twin: the model must learn to leave those alone."""
    lost = [(side, pair[side]) for pair in sorted(case.truth) if (side := chance.randrange(10)) < 2]
    java, python = (
        [profile for profile in own if profile.member.is_function and (side, profile.member.line) not in lost]
        for side, own in enumerate((case.java, case.python))
    )
    return Case(java, python, case.truth)


def fit(suites: Sequence[Sequence[Case]]) -> dict[str, object]:
    from sklearn.linear_model import LogisticRegression

    chance = random.Random(0)
    # A suite counts by the root of its size, so that a large one doesn't set the style.
    weighted = [
        (case, sum(len(one.truth) for one in suite) ** -0.5)
        for suite in suites
        for whole in suite
        for case in (with_orphans(whole, chance) for _ in range(3))
        if case.truth and case.java and case.python
    ]

    def regression(features_of: Callable[[Case], scores.Features]) -> dict[str, float]:
        rows, labels, weights = [], [], []
        for case, weight in weighted:
            left, right = ([profile.member.line for profile in own] for own in (case.java, case.python))
            judged = np.isin(left, [i for i, _ in case.truth])[:, None] | np.isin(right, [j for _, j in case.truth])
            features = dict(features_of(case))
            rows.append(np.stack([np.broadcast_to(values, judged.shape)[judged] for values in features.values()], 1))
            labels += [(left[i], right[j]) in case.truth for i, j in np.argwhere(judged)]
            weights += [weight] * judged.sum()
        model = LogisticRegression(C=1, fit_intercept=False, solver="newton-cholesky")
        model.fit(np.concatenate(rows), labels, np.array(weights) / np.mean(weights))
        return {name: round(float(weight), 2) for name, weight in zip(features, model.coef_[0], strict=True)}

    def in_context(case: Case) -> scores.Features:
        first = odds = scores.weighed(scores.features_alone(case.java, case.python), alone)
        for weights in rounds:
            odds = scores.weighed(scores.features_in_context(case.java, case.python, first, first, odds), weights)
        return scores.features_in_context(case.java, case.python, first, first, odds)

    alone = regression(lambda case: scores.features_alone(case.java, case.python))
    rounds: list[dict[str, float]] = []
    for _ in range(2):
        rounds.append(regression(in_context))
    return {"ALONE": alone, "IN_CONTEXT": rounds}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clones", type=Path, help="folder of git clones, each named owner+name")
    parser.add_argument("--suites", type=Path, default=MANIFESTS / "ports", help="folder of labelled ports")
    parser.add_argument("--only", nargs="+", default=SCORED, metavar="SUITE", help="the suites to score")
    parser.add_argument("--everywhere", action="store_true", help="also hide the names wherever their file uses them")
    parser.add_argument("--fit", action="store_true", help="print weights fitted on all the other suites")
    args = parser.parse_args()

    if args.fit:
        paths = [path for path in sorted(args.suites.glob("*.json")) if path.stem not in args.only]
        print(json.dumps(fit([list(cases(path, args.clones, args.everywhere)) for path in paths])))
        return
    counts = {
        name: score(list(cases(args.suites / f"{name}.json", args.clones, args.everywhere))) for name in args.only
    }
    counts["all"] = sum(counts.values(), Counter())
    summary = {}
    for name, count in counts.items():
        print(f"{name:24}{count['right']:5} right of {count['judged']:5} judged, {count['true']:5} true")
        precision, recall = (count["right"] / max(1, count[total]) for total in ("judged", "true"))
        summary[name] = {"precision": round(precision, 3), "recall": round(recall, 3)}
    print(json.dumps(summary))


if __name__ == "__main__":
    main()
