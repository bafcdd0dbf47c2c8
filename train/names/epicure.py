"""Measuring a name model: word-level F1 of its top name, and Epicure's patterns against that name alone."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from clonelint.models.names.predictor import Beam
from clonelint.models.words import Name
from clonelint.rules.names.epicure.lattice import build, select
from clonelint.rules.names.epicure.patterns import ANYTHING, Pattern, matches, words_of
from clonelint.train.plots import panels

FALSE_ALARM_RATE = 0.1  # where the paper states its headline

# Epicure needs a threshold above a half, or two selected patterns could contradict each other. One name can't.
THRESHOLDS = {"epicure": [n / 200 for n in range(100, 200)], "baseline": [n / 200 for n in range(200)]}


class Point(NamedTuple):
    """One method at one threshold."""

    threshold: float
    regex_acc: float
    complete_match: float | None  # None where no function has a pattern
    matched: float  # the share of all functions that have a pattern other than "*", and match all theirs


def word_f1(names: Sequence[Name], beams: Sequence[Beam]) -> float:
    """The top name's set of words against the true name's, with counts summed over all functions."""
    tops = [set(beam[0][0] if beam else ()) for beam in beams]
    shared = sum(len(top.intersection(name)) for top, name in zip(tops, names, strict=True))
    return 2 * shared / (sum(map(len, tops)) + sum(len(set(name)) for name in names))


def regex_acc(selected: Sequence[Pattern], name: Name) -> float:
    """Zero if a pattern fails the name, else the share of its words that the most specific pattern spells out."""
    if not all(matches(pattern, name) for pattern in selected):
        return 0.0
    return max((len(words_of(pattern)) for pattern in selected), default=0) / len(name)


def curves(cases: Iterable[tuple[Name, Beam]]) -> dict[str, list[Point]]:
    """By method. The baseline offers the top name if its probability exceeds the threshold, and otherwise nothing."""
    sums: defaultdict[tuple[str, float], defaultdict[str, float]] = defaultdict(lambda: defaultdict(float))
    for name, beam in cases:
        likely = {pattern: share for pattern, share in build(beam).items() if share > 0.5 and pattern != ANYTHING}
        for method, candidates in (("epicure", likely), ("baseline", dict(beam[:1]))):
            for threshold in THRESHOLDS[method]:
                selected, total = select(candidates, threshold), sums[method, threshold]
                total["functions"] += 1
                total["offered"] += bool(selected)
                total["matched"] += bool(selected) and all(matches(pattern, name) for pattern in selected)
                total["regex_acc"] += regex_acc(selected, name)
    return {method: [_point(t, sums[method, t]) for t in thresholds] for method, thresholds in THRESHOLDS.items()}


def headline(by_method: Mapping[str, Sequence[Point]]) -> dict[str, Any]:
    """Each method at FALSE_ALARM_RATE, and Epicure's gain in names matched. None where a method is never so quiet."""
    points = {method: _operating_point(curve) for method, curve in by_method.items()}
    ours, baseline = points["epicure"], points["baseline"]
    gain = ours.matched / baseline.matched - 1 if ours and baseline else None
    return {method: point._asdict() if point else None for method, point in points.items()} | {"gain": gain}


def plot(by_method: Mapping[str, Sequence[Point]], folder: Path) -> None:
    with panels(folder / "epicure.png", 3) as (accuracy, complete, trade):
        for method, label in (("epicure", "Epicure"), ("baseline", "top suggestion")):
            points = [point for point in by_method[method] if point.complete_match is not None]
            thresholds, rates = [point.threshold for point in points], [point.complete_match or 0 for point in points]
            accuracy.plot(thresholds, [point.regex_acc for point in points], label=label)
            complete.plot(thresholds, rates)
            trade.plot([1 - rate for rate in rates], [point.matched for point in points])
        trade.axvline(FALSE_ALARM_RATE, color="grey", linestyle=":")
        accuracy.set(xlabel="threshold", ylabel="RegexAcc")
        complete.set(xlabel="threshold", ylabel="complete match")
        trade.set(xlabel="false-alarm rate", ylabel="share of all names matched")


def _operating_point(curve: Sequence[Point]) -> Point | None:
    """Where the most names are matched with at most FALSE_ALARM_RATE false alarms."""
    quiet = (point for point in curve if (point.complete_match or 0) >= 1 - FALSE_ALARM_RATE)
    return max(quiet, key=lambda point: point.matched, default=None)


def _point(threshold: float, total: Mapping[str, float]) -> Point:
    complete_match = total["matched"] / total["offered"] if total["offered"] else None
    return Point(
        threshold, total["regex_acc"] / total["functions"], complete_match, total["matched"] / total["functions"]
    )
