"""From the calls that parted to findings: each is blamed on the right twin, made small, and replayed."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from clonelint.verify.blame import Trace, Tracer
from clonelint.verify.calls import Call, Literal, Made, Subject
from clonelint.verify.domains import Domains, is_degenerate
from clonelint.verify.names import key
from clonelint.verify.pool import Pool
from clonelint.verify.search import Record
from clonelint.verify.shrinking import shrunk, size
from clonelint.verify.snapshots import OTHER_TYPE, Field, Mismatch, Snapshot, tag
from clonelint.verify.subjects import Subjects
from clonelint.verify.trials import DESCRIPTION, NOT_A_NUMBER, OVERFLOW, RESULT, Lab, Trial

_MOST_CANDIDATES, _MOST_OBSERVERS = 16, 40  # that are looked into for one twin, and tried on one object
_REPLAYS = 8  # so that a toss of a coin on each side passes for a finding once in 30,000 times
_SLOW_STEPS = 50_000  # of a call that is replayed only once
_MOST_UNSEEN = 4  # tries to show that a field differs
_ENOUGH_CRASHES = 10
_PYTHON_TYPES = {
    "char": "str",
    "string": "str",
    "builder": "str",
    "double": "float",
    "long": "int",
    "array": "list",
    "map": "dict",
}

_FELT_BY_CALLERS = ("", OVERFLOW, NOT_A_NUMBER, DESCRIPTION)  # a port's callers allow for any other convention

UNSTABLE = "its results vary from run to run, as with chance, the clock or shared state"


class Finding(NamedTuple):
    trial: Trial  # as it was replayed. It may be a call of another twin, which shows what this one did.
    is_serious: bool  # `differs`, and not `edge`
    suspects: Sequence[Subject] = ()  # twins that it went through, which couldn't be checked on their own


@dataclass
class Outcome:
    """Of one pair of twins."""

    finding: Finding | None = None
    causes: dict[Subject, bool] = field(default_factory=dict)  # other twins that it parts through, and how seriously
    doubt: str = ""  # why a parting is no finding, and the twins can't be said to agree either


class Triage:
    def __init__(
        self, lab: Lab, domains: Domains, pool: Pool, subjects: Subjects, records: Mapping[Subject, Record]
    ) -> None:
        self._lab, self._domains, self._pool, self._records = lab, domains, pool, records
        self._catalog, self._tracer = subjects.catalog, Tracer(lab, subjects.all)
        self._getters = [
            one
            for one in records
            if one.twin and one.has_receiver and len(one.parameters) == 1 and one.java.result.kind != "void"
        ]
        self._constants = [one for one in records if one.java.kind == "field" and one.java.result.kind != "enum"]
        self._sharers: dict[str, Subject] = {}  # by a container that Python shares: the twin that has its finding
        self._inner: dict[Call, Trial] = {}
        self._showings: dict[Call, Trial | None] = {}
        self._faulty: set[Field] = set()  # whose difference a user can see
        self._unseen: dict[Field, int] = defaultdict(int)  # how often no call could show that a field differs
        self.outcomes: dict[Subject, Outcome] = defaultdict(Outcome)

    def run(self, advance: Callable[[], None]) -> None:
        for alike in (alike for record in self._records.values() for alike in record.candidates.values()):
            self._shown(alike[0])  # so that the faulty fields are known before any call that reads one is judged
        for subject in sorted(self._records, key=lambda one: one.java.kind != "constructor"):
            self._examine(subject, self._records[subject])
            advance()
        self._blame_suspects()
        self._fold_by_site()

    def _examine(self, subject: Subject, record: Record) -> None:
        outcome = self.outcomes[subject]
        turns = [(turn, trial) for alike in record.candidates.values() for turn, trial in enumerate(alike)]
        turns.sort(key=lambda one: (*self._rank(one[1]), one[0], size(one[1].call)))
        for _, trial in turns[:_MOST_CANDIDATES]:
            is_serious = self._is_serious(trial)
            if outcome.doubt == UNSTABLE and not record.agreed:
                return
            if outcome.finding and (outcome.finding.is_serious or not is_serious):
                return
            if doubt := self._misfit(trial):
                outcome.doubt = outcome.doubt or doubt
            elif owner := next(filter(None, map(self._sharers.get, _shared(trial))), None):
                if not trial.call.before:
                    outcome.causes.setdefault(owner, is_serious)
            elif self._shown(trial):
                self._attribute(trial, is_serious)
                if outcome.finding and outcome.finding.is_serious and subject.twin:
                    self._sharers.update(dict.fromkeys(_shared(trial), subject))

    def _rank(self, trial: Trial) -> tuple[bool, ...]:
        return not self._is_serious(trial), bool(self._convention(trial)), bool(trial.taints)

    def _is_serious(self, trial: Trial) -> bool:
        """Whether it makes a `differs`. A direct call of a private function may be one that no caller makes."""
        parting, subject = trial.parting, trial.call.subject
        if not parting or self._convention(trial) or not self._domains.is_ordinary(trial.call):
            return False
        if parting.kind != "crash":
            return not subject.is_private
        record = self._records.get(subject, Record())
        if parting.side == 1:
            is_constant = (
                record.calls >= (_ENOUGH_CRASHES if is_degenerate(trial.call) else 1) and not record.returned[1]
            )
            return is_constant or not (subject.is_private or is_degenerate(trial.call))
        # Java mostly crashes on input that it isn't meant for, so it must crash on all, where Python takes all.
        is_hopeless = not record.returned[0] and record.returned[1] == record.calls >= _ENOUGH_CRASHES
        return is_hopeless and not subject.is_private and not any(one.type.is_open for one in subject.parameters)

    def _convention(self, trial: Trial) -> str:
        assert trial.parting
        subject = trial.call.subject
        record = self._records.get(subject, Record())
        if trial.parting.kind == "result" and not record.agreed:
            if subject.python.attribute in ("__str__", "__unicode__"):
                return DESCRIPTION
            if record.incomparable:
                return OTHER_TYPE
        return trial.parting.convention

    def _misfit(self, trial: Trial) -> str:
        """Twins that have never agreed may have been called wrongly, or be no twins at all."""
        subject = trial.call.subject
        if subject.java.kind == "field" and isinstance(text := trial.java.get("value"), str) and "\\" in text:
            return "it seems to be a pattern, which each language writes its own way"
        if (record := self._records.get(subject)) is None or record.agreed > record.calls // 10:
            return ""
        error = trial.python.get("error")
        if error in ("TypeError", "AttributeError") and _rejects_a_type(trial):
            return f"Python seems to take other arguments ({trial.python['text']})"
        if not subject.is_sure and error not in ("NameError", "AttributeError"):  # which no caller could have avoided
            return "they never agree, so they may be no twins, or Python may lack this overload"
        return ""

    def _attribute(self, trial: Trial, is_serious: bool) -> None:
        """Records a finding on the twin at fault, if the parting stands a replay."""
        subject = trial.call.subject
        outcome, trace = self.outcomes[subject], self._tracer.trace(trial.call)
        for tainted, maker in trial.taints.items():
            if tainted in self._faulty and trace.reads(tainted):
                outcome.causes[maker] = outcome.causes.get(maker, False) or is_serious
                return
        if inner := self._inner_fault(trial, trace):
            culprit = inner.call.subject
            known = self.outcomes[culprit].finding
            if not known or is_serious > known.is_serious:
                # Nobody can call a private helper, so the call that reached it is its witness.
                self._confirm(culprit, trial if culprit.is_private else inner, is_serious, ())
            if self.outcomes[culprit].finding:
                outcome.causes[culprit] = outcome.causes.get(culprit, False) or is_serious
                return
        dropped = [call.subject for call in trace.calls if self._inner[call].dropped is not None]
        constants = [one for one in self._constants if any(one.python.attribute in own for own in trace.names.values())]
        self._confirm(subject, trial, is_serious, [*trace.unrepeated, *dropped, *constants])

    def _inner_fault(self, outer: Trial, trace: Trace) -> Trial | None:
        """The first call inside that parts by itself, in a way that can explain the outer one."""
        new = [call for call in trace.calls if call not in self._inner]
        self._inner.update(
            (one.call, one if one.parting else Trial(one.call, {}, {}, dropped=one.dropped))
            for one in self._lab.run(new)
        )
        assert outer.parting
        for inner in map(self._inner.__getitem__, trace.calls):
            if not inner.parting:
                continue
            if inner.java["kind"] != "returned" and outer.java["kind"] == "returned":
                continue  # so Java's caller made no such call
            if inner.parting.kind == "state":
                is_read = (
                    one in outer.parting.fields or trace.reads(one, inner.call.subject) for one in inner.parting.fields
                )
                if not any(is_read):
                    continue
            elif self._convention(inner) not in (*_FELT_BY_CALLERS, self._convention(outer)):
                continue
            if not self._misfit(inner) and self._shown(inner):
                return inner
        return None

    def _confirm(self, culprit: Subject, trial: Trial, is_serious: bool, suspects: Sequence[Subject]) -> None:
        outcome = self.outcomes[culprit]
        for candidate in (self._shrunk(trial, culprit), trial):
            if replayed := self._replayed(self._shown(candidate)):
                assert replayed.parting
                convention = self._convention(replayed)
                replayed.parting = replayed.parting._replace(convention=convention)
                is_serious = (is_serious or self._is_serious(candidate)) and not convention
                if not outcome.finding or is_serious > outcome.finding.is_serious:
                    outcome.finding = Finding(replayed, is_serious, suspects)
                return
        if trial.parting and trial.parting.kind != "state":
            outcome.doubt = UNSTABLE

    def _shrunk(self, trial: Trial, culprit: Subject) -> Trial:
        """It must part in the same way, as seriously, and through the same twin."""
        assert trial.parting
        way, convention, is_serious = _way(trial), trial.parting.convention, self._is_serious(trial)
        fields = trial.parting.fields

        def still_parts(other: Trial) -> bool:
            if not other.parting or other.parting.convention not in ("", convention) or _way(other) != way:
                return False
            is_alike = other.taints.keys() <= trial.taints.keys() and (
                not fields or bool(fields & other.parting.fields)
            )
            return is_alike and self._is_serious(other) >= is_serious

        if trial.parting.kind == "hang":
            return trial
        small = shrunk(trial, self._lab, self._domains, self._pool, still_parts)
        inner = None if small is trial else self._inner_fault(small, self._tracer.trace(small.call))
        return small if small is trial or (inner or small).call.subject is culprit else trial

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

    def _shown(self, trial: Trial) -> Trial | None:
        """A call that shows the parting to a user. Fields may differ only because each side keeps its state its way."""
        if not trial.parting or trial.parting.kind != "state":
            return trial if trial.parting else None
        if trial.call not in self._showings:
            showings = (self._field_shown(trial, at, mismatch) for at, mismatch in trial.parting.mismatches)
            self._showings[trial.call] = next(filter(None, showings), None)
        return self._showings[trial.call]

    def _field_shown(self, trial: Trial, at: int, mismatch: Mismatch) -> Trial | None:
        """By a getter that reads the field. One that holds the same value elsewhere can also speak for itself."""
        own = mismatch.place.field
        assert own and trial.parting
        is_firm = own in self._lab.proven and _is_plain(mismatch)
        if not is_firm and own not in self._faulty and self._unseen[own] >= _MOST_UNSEEN:
            return None
        readers = [one for one in self._observations(trial, at) if self._tracer.trace(one.call).reads(own)]
        parted = [one for one in readers if one.parting and one.parting.kind != "state"]
        getters = [one for one in parted if not _is_description(one)]  # a description may differ for any reason
        is_described = at == RESULT and any(_is_description(one) and one.has_returned for one in parted)
        shown = min(getters, key=lambda one: bool(self._convention(one)), default=None)
        if is_firm and (is_described or not (getters or any(_exposes(one, mismatch) for one in readers))):
            shown = replace(trial, parting=trial.parting._replace(mismatches=((at, mismatch),)))
        if shown:
            self._faulty.add(own)
        else:
            self._unseen[own] += 1
        return shown

    def _observations(self, trial: Trial, at: int) -> Iterator[Trial]:
        """Calls of getters on the object that differs: those that part, and those that return a plain value."""
        made = Made(trial.call, "result" if at == RESULT else "receiver")
        value: Snapshot = trial.java["value"] if at == RESULT else trial.java["operands"][0]
        if tag(value) != "object" or at not in (RESULT, 0) or (at == 0 and not trial.call.subject.has_receiver):
            return
        self._lab.known[made] = trial.taints_of(made.part)
        getters = [one for one in self._getters if self._catalog.inherits(value[1], one.java)][:_MOST_OBSERVERS]
        for one in self._lab.run([Call(getter, (made,)) for getter in getters if not getter.is_private]):
            record = self._records[one.call.subject]
            is_trusted = record.agreed or (one.call.subject.is_sure and one.has_returned and not _is_description(one))
            if one.dropped is None and is_trusted and (one.parting or not tag(one.java.get("value"))):
                yield one

    def _blame_suspects(self) -> None:
        """A twin that went through a faulty one is taken to inherit the fault."""
        for subject, outcome in list(self.outcomes.items()):
            for suspect in outcome.finding.suspects if outcome.finding else ():
                other = self.outcomes[suspect].finding
                if outcome.finding and other and other.is_serious >= outcome.finding.is_serious:
                    assert outcome.finding.trial.parting and other.trial.parting
                    if other.trial.parting.convention in (*_FELT_BY_CALLERS, outcome.finding.trial.parting.convention):
                        self._inherit(subject, suspect)

    def _fold_by_site(self) -> None:
        """Twins that crash at one and the same line have one fault, which stands on the one with the shortest call."""
        by_site: dict[tuple[int, str, str], Subject] = {}
        found = [(subject, one.finding) for subject, one in self.outcomes.items() if one.finding and subject.twin]
        for subject, finding in sorted(found, key=lambda one: (not one[1].is_serious, size(one[1].trial.call))):
            assert finding.trial.parting
            side = finding.trial.parting.side
            if finding.trial.parting.kind == "crash" and (site := finding.trial.answers[side].get("site")):
                first = by_site.setdefault((side, site, finding.trial.answers[side]["error"]), subject)
                if first is not subject:
                    self._inherit(subject, first)

    def _inherit(self, subject: Subject, cause: Subject) -> None:
        outcome = self.outcomes[subject]
        assert outcome.finding
        outcome.causes, outcome.finding = {cause: outcome.finding.is_serious, **outcome.causes}, None


def _shared(trial: Trial) -> list[str]:
    """The containers, of those that Python's objects share, that can explain the parting."""
    fields = {one.python for one in trial.parting.fields} if trial.parting else set()
    leaks = trial.python.get("leaks", ())
    return [name for name in leaks if name.rpartition(".")[2] in fields or (trial.call.before and not fields)]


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


def _is_plain(mismatch: Mismatch) -> bool:
    """Whether it is more than a cache that one side has filled, or another form of the same thing."""
    return not mismatch.convention and None not in (mismatch.java, mismatch.python)


def _exposes(getter: Trial, mismatch: Mismatch) -> bool:
    """Whether it is the field's own getter, and agrees: then Python only stores the value in another form."""
    field = mismatch.place.field
    is_namesake = bool(field and field.java) and key(getter.call.subject.java.name).endswith(
        key(field.java if field else "")
    )
    return not getter.parting and is_namesake


def _is_description(trial: Trial) -> bool:
    return trial.call.subject.java.name == "toString"


def _rejects_a_type(trial: Trial) -> bool:
    """Whether Python's message is about an argument whose type no annotation vouches for."""
    message, subject = trial.python["text"], trial.call.subject
    lacking = re.match(r"'(\w+)' object has no attribute", message)
    for parameter, value in list(zip(subject.parameters, trial.call.operands, strict=True))[subject.has_receiver :]:
        if (
            re.fullmatch(r"[\w.]+", parameter.annotation)
            and not parameter.type.is_open
            and parameter.annotation != "Any"
        ):
            continue
        if isinstance(value, Literal) and value.value is None:
            return True
        for type in (parameter.type, *parameter.type.of):
            if type.kind in ("object", "enum") or type.is_open:
                is_about_receiver = lacking and subject.has_receiver and lacking[1] == subject.python.owner.path
                if not is_about_receiver or type == subject.java.owner:
                    return True
            elif _PYTHON_TYPES.get(type.kind, type.kind) in message:
                return True
    return False
