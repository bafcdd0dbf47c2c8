"""The verdict on a pair of twins, from what the search and the triage found."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from clonelint.compare.comparison import Row
from clonelint.compare.verdicts import Name, Verdict, unrun
from clonelint.verify.calls import Subject, Twin
from clonelint.verify.outcomes import UNSTABLE, Outcome
from clonelint.verify.search import Record, Search
from clonelint.verify.subjects import Subjects
from clonelint.verify.trials import Lab, Trial
from clonelint.verify.witnesses import witness

_MOST = 2 / 3  # of Python's lines, which must have run for twins to agree


class Evidence(NamedTuple):
    """What stands behind a verdict."""

    parting: Trial | None
    examples: Sequence[Trial]  # on which the two agreed, also in fresh processes


def has_mostly_run(lines: set[int], covered: set[int]) -> bool:
    return len(lines & covered) >= _MOST * len(lines)


class Judge:
    def __init__(self, subjects: Subjects, search: Search, outcomes: Mapping[Subject, Outcome]) -> None:
        self._subjects, self._search, self._outcomes = subjects, search, outcomes

    def verdict(self, twin: Twin, row: Row) -> Verdict:
        subject = self._subjects.of.get(twin)
        record, outcome = self._record(twin), self._outcome(twin)
        probes, lines = self._subjects.code(twin)
        coverage = len(lines & self._search.covered[1]) / len(lines) if lines else float(record.agreed > 0)
        base = Verdict(unrun(row), calls=record.calls, coverage=coverage)
        cause = subject and self._cause(subject, {subject})
        named = cause.twin.members[0].symbol if cause and cause.twin else ""
        if finding := outcome.finding:
            name: Name = "differs" if finding.is_serious else "edge"
            convention = finding.parting.convention
            return base._replace(name=name, witness=witness(finding.trial), convention=convention, cause=named)
        if named:
            return base._replace(name="inherited", cause=named, convention=self._shared_convention(outcome))
        if outcome.doubt == UNSTABLE or (not record.agreed and (record.stalls or record.exhausted)):
            base = base._replace(name="unknown")  # it ran, and has no one outcome that a difference could be in
        if outcome.causes or outcome.doubt:
            return base._replace(why=outcome.doubt or "the objects that it takes differ between the two sides")
        has_java_run = not probes.isdisjoint(self._search.covered[0]) if probes else not record.calls
        is_reached = not record.calls and has_java_run and twin.members[0].is_function and bool(lines)
        if (
            (record.agreed or is_reached)
            and has_mostly_run(lines, self._search.covered[1])
            and not record.stalls_ordinarily
        ):
            return base._replace(name="agrees")
        return base._replace(why=self._why(twin, record, coverage))

    def evidence(self, twin: Twin, lab: Lab | None) -> Evidence:
        """With a `lab`, the examples are replayed, and without one they are left out."""
        finding = self._outcome(twin).finding
        replays = (lab.replay(one.call, 2) for one in self._record(twin).examples) if lab else ()
        examples = [one for one, again in replays if not one.parting and one.dropped is None and _is_same(one, again)]
        return Evidence(finding and finding.trial, examples)

    def _record(self, twin: Twin) -> Record:
        subject = self._subjects.of.get(twin)
        return (subject and self._search.records.get(subject)) or Record()

    def _outcome(self, twin: Twin) -> Outcome:
        subject = self._subjects.of.get(twin)
        return (subject and self._outcomes.get(subject)) or Outcome()

    def _cause(self, subject: Subject, seen: set[Subject]) -> Subject | None:
        """The innermost twin with a finding, among those that it parts through."""
        causes = self._outcomes.get(subject, Outcome()).causes
        for cause in sorted(causes, key=lambda one: not causes[one]):
            if cause not in seen:
                seen.add(cause)
                if cause.twin and self._outcomes.get(cause, Outcome()).finding:
                    return cause
                if deeper := self._cause(cause, seen):
                    return deeper
        return None

    def _shared_convention(self, outcome: Outcome) -> str:
        """That of all the twins that it parts through, if they have one."""
        findings = (self._outcomes.get(cause, Outcome()).finding for cause in outcome.causes)
        conventions = {one.parting.convention if one else "" for one in findings}
        return conventions.pop() if len(conventions) == 1 and not any(outcome.causes.values()) else ""

    def _why(self, twin: Twin, record: Record, coverage: float) -> str:
        dropped = next((why for why, _ in record.dropped.most_common() if why), "")
        subject = self._subjects.of.get(twin)
        if not subject:
            return self._subjects.obstacles[twin]
        if record.stalls_ordinarily or (dropped and not record.agreed):
            return next((why for why in record.dropped if "return" in why), dropped) or "Python doesn't return"
        if record.agreed or (coverage and not record.calls):
            return "too little of it ran"
        if not record.calls:
            return record.obstacle or "it is private, and no call that agreed reached it"
        return "its results can't be compared" if all(record.returned) else "both sides refuse every input tried"


def _is_same(one: Trial, other: Trial) -> bool:
    return all(
        first.get("value") == second.get("value") for first, second in zip(one.answers, other.answers, strict=True)
    )
