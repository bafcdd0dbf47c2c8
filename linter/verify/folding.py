"""Making one finding of those that show one fault. The others' twins then part through the one that keeps it."""

import re
from collections import Counter
from collections.abc import Hashable, Iterator, Mapping

from clonelint.verify.calls import Call, Made, Subject
from clonelint.verify.outcomes import FELT_BY_CALLERS, Finding, Outcome
from clonelint.verify.search import Record
from clonelint.verify.shrinking import size
from clonelint.verify.snapshots import Snapshot
from clonelint.verify.subjects import Subjects, takes_part_of
from clonelint.verify.trials import Lab

_HABIT = 3  # checks that the port of one class leaves out, from which on that is its habit
_SHORTEST_MESSAGE = 3  # in words, that tells one check from another
_FEWEST_CHARACTERS = 4  # different ones, in a result that tells one fault from another


class Folder:
    def __init__(
        self, lab: Lab, subjects: Subjects, records: Mapping[Subject, Record], outcomes: dict[Subject, Outcome]
    ) -> None:
        self._lab, self._subjects, self._records, self._outcomes = lab, subjects, records, outcomes

    def fold(self) -> None:
        for subject, finding in self._findings():
            if cause := next((one for one in self._causes(finding) if one is not subject), None):
                self._inherit(subject, cause)
        self._fold_leaks()
        self._fold_repeats()
        self._fold_overloads()

    def _findings(self) -> list[tuple[Subject, Finding]]:
        return [(subject, one.finding) for subject, one in self._outcomes.items() if one.finding]

    def _causes(self, finding: Finding) -> Iterator[Subject]:
        """The twins whose own findings explain it, though Python's trace couldn't prove that."""
        for suspect in finding.suspects:
            other = self._outcomes[suspect].finding
            is_felt = other and other.parting.convention in (*FELT_BY_CALLERS, finding.parting.convention)
            if other and is_felt and other.is_serious >= finding.is_serious:
                yield suspect
        for subject, other in self._findings() if finding.is_serious else ():
            if not (subject.twin and other.is_serious) or other is finding:
                continue
            if self._spoils_object(subject, other, finding) or self._is_behind(subject, other, finding):
                yield subject

    def _spoils_object(self, maker: Subject, own: Finding, finding: Finding) -> bool:
        """Whether it makes objects that differ, and the other twin parts on those alone."""
        call, record = finding.origin.call, self._records.get(finding.origin.call.subject, Record())
        if not (own.origin.parting and own.origin.parting.kind == "state" and record.agreed and _uses(call, maker)):
            return False
        parted = (trial.call for alike in record.candidates.values() for trial in alike)
        return not own.origin.call.operands or all(_uses(one, maker) for one in parted)

    def _is_behind(self, inner: Subject, own: Finding, finding: Finding) -> bool:
        """Whether Java went through it, where the port may not, and it parts in that field or on those arguments."""
        assert inner.twin and own.origin.parting and finding.origin.parting
        if self._subjects.code(inner.twin)[0].isdisjoint(finding.trial.java["covered"]):
            return False
        if inner.java.kind == "constructor" and own.origin.parting.fields & finding.origin.parting.fields:
            return not _uses(finding.origin.call, inner)
        call = finding.origin.call
        given = {own.type: value for own, value in zip(call.subject.parameters, call.operands, strict=True)}
        types = [one.type for one in inner.parameters]
        if inner.has_receiver and inner.python != call.subject.python:
            return False
        if not types or len(given) < len(call.operands) or not given.keys() >= set(types):
            return False
        return bool(self._lab.run([Call(inner, tuple(given[one] for one in types))])[0].parting)

    def _fold_leaks(self) -> None:
        """A container that a class's objects share is its constructor's fault, whichever call shows it."""
        constructors = [one for one in self._records if one.twin and one.python.kind == "constructor"]
        hosts = {one.python.owner.path: one for one in reversed(constructors)}
        for subject, finding in self._findings():
            owners = (name.rpartition(".")[0] for name in finding.origin.shared if not name.endswith("()"))
            if (host := next(filter(None, map(hosts.get, owners)), None)) and host.python != subject.python:
                self._move(subject, host)

    def _fold_repeats(self) -> None:
        """The finding with the shortest call stands for the others."""
        first: dict[Hashable, Subject] = {}
        found = sorted(self._findings(), key=lambda one: (not one[1].is_serious, size(one[1].trial.call)))
        unchecked = {subject: subject.java.owner for subject, finding in found if _lacks_check(finding)}
        counts = Counter(unchecked.values())
        for subject, finding in (one for one in found if one[0].twin):
            marks = list(_marks(subject, finding))
            if subject in unchecked and counts[subject.java.owner] >= _HABIT:
                marks.append(subject.java.owner)
            if cause := next(filter(None, map(first.get, marks)), None):
                self._inherit(subject, cause)
            else:
                first.update(dict.fromkeys(marks, subject))

    def _fold_overloads(self) -> None:
        """Java's overloads for default arguments are one function. Its finding stands where its code is compared.

        An overload for other types keeps its finding, unless that one has one too.
        """
        for subject, finding in self._findings():
            if (main := self._subjects.main_overloads.get(subject)) and main in self._records:
                own = self._outcomes[main].finding
                if takes_part_of(subject, main) or (own and own.is_serious >= finding.is_serious):
                    self._move(subject, main)

    def _move(self, subject: Subject, host: Subject) -> None:
        finding, own = self._outcomes[subject].finding, self._outcomes[host].finding
        if finding and (not own or finding.is_serious > own.is_serious):
            self._outcomes[host].finding = finding
        self._inherit(subject, host)

    def _inherit(self, subject: Subject, cause: Subject) -> None:
        outcome = self._outcomes[subject]
        assert outcome.finding
        outcome.causes, outcome.finding = {cause: outcome.finding.is_serious, **outcome.causes}, None


def _uses(call: Call, maker: Subject) -> bool:
    return any(isinstance(one, Made) and one.call.subject is maker for one in call.values())


def _lacks_check(finding: Finding) -> bool:
    return finding.is_serious and finding.parting.kind == "refusal" and finding.parting.side == 0


def _marks(subject: Subject, finding: Finding) -> Iterator[Hashable]:
    """What two findings have in common if one repeats the other."""
    parting = finding.parting
    raised = finding.trial.answers[parting.side]
    if raised.get("site") and (parting.kind == "crash" or (parting.kind == "refusal" and finding.is_serious)):
        yield parting.side, raised["site"], raised["error"]
    if not finding.is_serious:
        return
    if parting.kind == "crash" and finding.trial.lacks_name:
        yield raised["text"]
    elif parting.kind == "crash" and parting.side == 0 and raised["text"]:  # its object is of no use in Java
        yield subject.java.owner, raised["error"], raised["text"]
    elif parting.kind == "refusal" and len(words := re.findall(r"[^\W\d]+", raised["text"])) >= _SHORTEST_MESSAGE:
        yield parting.side, raised["error"], *words
    elif subject.java.kind == "field" and subject.java.result.kind == "object":  # a table, as one constant a row
        yield subject.java.owner, subject.java.result
    elif parting.kind == "result" and _is_distinctive((mismatch := parting.mismatches[0][1]).java):
        yield mismatch.java, repr(mismatch.python)


def _is_distinctive(value: Snapshot) -> bool:
    """Whether two faults are unlikely to give it by chance, though their witnesses are shrunk alike."""
    return isinstance(value, str | float) and len(set(str(value))) >= _FEWEST_CHARACTERS
