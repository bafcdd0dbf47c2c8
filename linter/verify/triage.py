"""From the calls that parted to findings: each is blamed on the right twin, made small, and replayed."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence

from clonelint.verify.blame import Trace, Tracer
from clonelint.verify.calls import Call, Subject
from clonelint.verify.domains import Domains
from clonelint.verify.grading import Grader
from clonelint.verify.observing import Observer
from clonelint.verify.outcomes import FELT_BY_CALLERS, UNSTABLE, Finding, Outcome
from clonelint.verify.pool import Pool
from clonelint.verify.search import Record
from clonelint.verify.shrinking import shrunk, size
from clonelint.verify.snapshots import Snapshot, tag
from clonelint.verify.subjects import Subjects
from clonelint.verify.trials import HIDDEN, Lab, Trial

_MOST_CANDIDATES = 16  # that are looked into for one twin
_REPLAYS = 8  # so that a toss of a coin on each side passes for a finding once in 30,000 times
_SLOW_STEPS = 50_000  # of a call that is replayed only once


class Triage:
    def __init__(
        self, lab: Lab, domains: Domains, pool: Pool, subjects: Subjects, records: Mapping[Subject, Record]
    ) -> None:
        self._lab, self._domains, self._pool, self._records = lab, domains, pool, records
        self._subjects = subjects
        self._tracer, self._grader = Tracer(lab, subjects.all), Grader(domains, records)
        self._observer = Observer(lab, self._tracer, self._grader, subjects.catalog, records)
        self._constants = [one for one in records if one.java.kind == "field" and one.java.result.kind != "enum"]
        self._sharers: dict[str, Subject] = {}  # by a container that Python shares: the twin that has its finding
        self._inner: dict[Call, Trial] = {}
        self._effects: dict[Subject, Trial] = {}  # by a twin: another's call that it makes part, for all to see
        self.outcomes: dict[Subject, Outcome] = defaultdict(Outcome)

    def run(self, advance: Callable[[], None]) -> None:
        # The faulty fields must be known before any call that reads one is judged.
        for alike in (alike for record in self._records.values() for alike in record.candidates.values()):
            self._observer.shown(alike[0])
        for subject in sorted(self._records, key=lambda one: one.java.kind != "constructor"):
            self._examine(subject, self._records[subject])
            advance()
        for cause, trial in self._effects.items():
            if (finding := self.outcomes[cause].finding) and finding.parting.convention == HIDDEN:
                self._confirm(cause, trial, True, ())

    def _examine(self, subject: Subject, record: Record) -> None:
        outcome = self.outcomes[subject]
        turns = [(turn, trial) for alike in record.candidates.values() for turn, trial in enumerate(alike)]
        turns.sort(key=lambda one: (*self._grader.rank(one[1]), one[0], size(one[1].call)))
        for _, trial in turns[:_MOST_CANDIDATES]:
            is_serious = self._grader.is_serious(trial)
            if outcome.doubt == UNSTABLE and not record.agreed:
                return
            if outcome.finding and (outcome.finding.is_serious or not is_serious):
                return
            if doubt := self._grader.misfit(trial):
                outcome.doubt = outcome.doubt or doubt
            elif owner := next(filter(None, map(self._sharers.get, trial.shared)), None):
                if not trial.call.before:
                    outcome.causes.setdefault(owner, is_serious)
            elif self._observer.shown(trial):
                self._attribute(trial, is_serious)
                if outcome.finding and outcome.finding.is_serious and subject.twin:
                    self._sharers.update(dict.fromkeys(trial.shared, subject))

    def _attribute(self, trial: Trial, is_serious: bool) -> None:
        """Records a finding on the twin at fault, if the parting stands a replay."""
        subject, trace = trial.call.subject, self._tracer.trace(trial.call)
        for tainted, maker in trial.taints.items():
            if tainted in self._observer.faulty and trace.reads(tainted):
                self._blame(maker, trial, is_serious)
                return
        if inner := self._inner_fault(trial, trace):
            culprit = inner.call.subject
            known = self.outcomes[culprit].finding
            if not known or is_serious > known.is_serious:
                # No user calls a helper, so the call that reached it is its witness.
                self._confirm(culprit, trial if culprit.is_internal else inner, is_serious, ())
            if self.outcomes[culprit].finding:
                self._blame(culprit, trial, is_serious)
                return
        dropped = [call.subject for call in trace.calls if self._inner[call].dropped is not None]
        constants = [one for one in self._constants if any(one.python.attribute in own for own in trace.names.values())]
        self._confirm(subject, trial, is_serious, [*trace.unrepeated, *dropped, *constants])

    def _blame(self, cause: Subject, trial: Trial, is_serious: bool) -> None:
        causes = self.outcomes[trial.call.subject].causes
        causes[cause] = causes.get(cause, False) or is_serious
        if is_serious and trial.parting and trial.parting.kind != "state":
            self._effects.setdefault(cause, trial)

    def _inner_fault(self, outer: Trial, trace: Trace) -> Trial | None:
        """The first call inside that parts by itself, in a way that can explain the outer one."""
        assert outer.parting
        for inner in self._inner_trials(trace.calls):
            if not inner.parting:
                continue
            if inner.java["kind"] != "returned" and outer.java["kind"] == "returned":
                continue  # so Java's caller made no such call
            if inner.java["kind"] == "returned" and (
                self._is_overridden(inner) or self._is_refused_before(inner, outer)
            ):
                continue
            if inner.parting.kind == "state":
                is_read = (
                    one in outer.parting.fields or trace.reads(one, inner.call.subject) for one in inner.parting.fields
                )
                if not any(is_read):
                    continue
            elif self._grader.convention(inner) not in (*FELT_BY_CALLERS, self._grader.convention(outer)):
                continue
            if not (self._grader.misfit(inner) or self._has_own_contract(inner, outer)) and self._observer.shown(inner):
                return inner
        return None

    def _inner_trials(self, calls: Sequence[Call]) -> list[Trial]:
        self._inner.update(
            (one.call, one if one.parting else Trial(one.call, {}, {}, dropped=one.dropped))
            for one in self._lab.run([call for call in calls if call not in self._inner])
        )
        return [self._inner[call] for call in calls]

    def _is_overridden(self, inner: Trial) -> bool:
        """Whether Java ran a subclass's method in its place, as when Python got there through `super()`."""
        subject = inner.call.subject
        receiver: Snapshot = inner.java["operands"][0] if subject.has_receiver else None
        return tag(receiver) == "object" and not self._subjects.catalog.inherits(receiver[1], subject.java)

    def _is_refused_before(self, inner: Trial, outer: Trial) -> bool:
        """Whether Java refuses the outer call without running the inner twin, so that only Python gets there."""
        twin = inner.call.subject.twin
        if outer.java["kind"] != "refused" or not twin or not (probes := self._subjects.code(twin)[0]):
            return False
        return probes.isdisjoint(self._lab.replay(outer.call, 1)[0].java.get("covered", ()))

    def _has_own_contract(self, inner: Trial, outer: Trial) -> bool:
        """Whether it is a helper that often parts where its caller agrees, which must then allow for that."""
        helper, record = inner.call.subject, self._records.get(outer.call.subject, Record())
        if not helper.is_private:
            return False
        traces = (self._tracer.trace(one.call) for one in record.examples if one.has_returned)
        trials = self._inner_trials([call for trace in traces for call in trace.calls if call.subject is helper])
        return 0 < len(trials) <= 2 * sum(bool(one.parting and one.parting.kind == "result") for one in trials)

    def _confirm(self, culprit: Subject, trial: Trial, is_serious: bool, suspects: Sequence[Subject]) -> None:
        outcome = self.outcomes[culprit]
        for candidate in (self._shrunk(trial, culprit), trial):
            if replayed := self._replayed(self._observer.shown(candidate)):
                assert replayed.parting
                convention = HIDDEN if self._observer.is_hidden(replayed) else self._grader.convention(replayed)
                replayed.parting = replayed.parting._replace(convention=convention)
                is_serious = (is_serious or self._grader.is_serious(candidate)) and not convention
                is_serious &= replayed.call == candidate.call or replayed.java["kind"] != "crashed"  # in a getter
                if not outcome.finding or is_serious > outcome.finding.is_serious:
                    outcome.finding = Finding(replayed, candidate, is_serious, suspects)
                return
        if trial.parting and trial.parting.kind != "state":
            outcome.doubt = UNSTABLE

    def _shrunk(self, trial: Trial, culprit: Subject) -> Trial:
        """It must part in the same way, as seriously, and through the same twin."""
        assert trial.parting
        way, convention, is_serious = _way(trial), trial.parting.convention, self._grader.is_serious(trial)
        fields, is_apt = trial.parting.fields, self._domains.is_apt(trial.call)

        def still_parts(other: Trial) -> bool:
            if not other.parting or other.parting.convention not in ("", convention) or _way(other) != way:
                return False
            is_alike = other.taints.keys() <= trial.taints.keys() and (
                not fields or bool(fields & other.parting.fields)
            )
            return (
                is_alike and self._grader.is_serious(other) >= is_serious and self._domains.is_apt(other.call) >= is_apt
            )

        if trial.parting.kind == "hang":
            return trial
        small = shrunk(trial, self._lab, self._domains, self._pool, still_parts)
        inner = None if small is trial else self._inner_fault(small, self._tracer.trace(small.call))
        return small if culprit in ((inner or small).call.subject, *small.taints.values()) else trial

    def _replayed(self, trial: Trial | None) -> Trial | None:
        """It must part at once in fresh processes, and each side must give what it gave before, every time."""
        if not trial or not trial.parting:
            return None
        is_slow = trial.parting.kind == "hang" or trial.java["steps"] > _SLOW_STEPS
        replays = self._lab.replay(trial.call, 1 if is_slow else _REPLAYS)
        for one in replays:
            if one.parting and trial.parting.kind == "state":  # another of its fields may hold the time
                kept = (own for own in one.parting.mismatches if own[1].place == trial.parting.mismatches[0][1].place)
                one.parting = one.parting._replace(mismatches=tuple(kept))
        return replays[0] if all(_essence(one) == _essence(trial) for one in replays) else None


def _way(trial: Trial) -> object:
    assert trial.parting
    parting = trial.parting
    return parting.kind, parting.side, trial.answers[parting.side].get("site")


def _essence(trial: Trial) -> str:
    """What must come out the same in a replay. A message may hold an address, and another field the time."""
    if not (parting := trial.parting):
        return ""
    if parting.kind == "state":
        return repr([(one.java, one.python) for _, one in parting.mismatches])
    if parting.kind == "output":
        return repr([one["printed"] for one in trial.answers])
    values = [(_stable(one.java), _stable(one.python)) for _, one in parting.mismatches]
    return repr((parting.kind, values, [(one["kind"], one.get("error")) for one in trial.answers]))


def _stable(value: Snapshot) -> Snapshot:
    if tag(value) in ("set", "map"):
        return sorted(repr(_stable(one)) for one in value[2])
    return value[:2] if tag(value) == "object" else list(map(_stable, value[2])) if tag(value) == "list" else value
