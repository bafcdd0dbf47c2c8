"""Whether a user can see that two objects' fields differ. Each side may only keep its state in its own way."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import islice, product

from clonelint.verify.blame import Tracer
from clonelint.verify.calls import Call, Literal, Made, Subject, Value
from clonelint.verify.catalog import Catalog
from clonelint.verify.grading import Grader
from clonelint.verify.names import key
from clonelint.verify.search import Record
from clonelint.verify.snapshots import Field, Mismatch, Snapshot, tag
from clonelint.verify.trials import RESULT, Lab, Trial

_MOST_OBSERVERS = 40  # calls that are tried on one object, of getters and again of other methods
_MOST_ARGUMENTS = 4  # lists of them that one method gets from the object's own making
_MOST_UNSEEN = 4  # tries to show that a field differs


class Observer:
    def __init__(
        self, lab: Lab, tracer: Tracer, grader: Grader, catalog: Catalog, records: Mapping[Subject, Record]
    ) -> None:
        self._lab, self._tracer, self._grader, self._catalog, self._records = lab, tracer, grader, catalog, records
        methods = (one for one in records if one.twin and one.has_receiver and not one.is_private)
        self._readers = [one for one in methods if one.java.result.kind != "void"]
        self._showings: dict[Call, Trial | None] = {}
        self.faulty: set[Field] = set()  # whose difference a user can see
        self._unseen: dict[Field, int] = defaultdict(int)  # how often no call could show that a field differs

    def shown(self, trial: Trial) -> Trial | None:
        """A call that shows the parting, if any does. It is the trial itself, unless only states differ."""
        if not trial.parting or trial.parting.kind != "state":
            return trial if trial.parting else None
        if trial.call not in self._showings:
            showings = (self._field_shown(trial, at, mismatch) for at, mismatch in trial.parting.mismatches)
            self._showings[trial.call] = next(filter(None, showings), None)
        return self._showings[trial.call]

    def is_hidden(self, trial: Trial) -> bool:
        """Whether all that differs is a field that Java lets no caller read."""
        if not trial.parting or trial.parting.kind != "state" or trial.call.before:
            return False
        return not any(map(self._is_exposed, trial.parting.fields))

    def _is_exposed(self, field: Field) -> bool:
        return not field.java or self._catalog.exposes(field.owner, field.java)

    def _field_shown(self, trial: Trial, at: int, mismatch: Mismatch) -> Trial | None:
        """By a getter that reads the field. One that holds the same value elsewhere can also speak for itself."""
        own = mismatch.place.field
        assert own and trial.parting
        is_firm = own in self._lab.proven and _is_plain(mismatch)
        if not is_firm and own not in self.faulty and self._unseen[own] >= _MOST_UNSEEN:
            return None
        readers = self._observations(trial, at, own, takes_arguments=False)
        if is_firm and not self._is_exposed(own) and not any(one.parting for one in readers):
            readers += self._observations(trial, at, own, takes_arguments=True)
        parted = [one for one in readers if one.parting and one.parting.kind != "state"]
        getters = [one for one in parted if not _is_description(one)]  # a description may differ for any reason
        is_described = at == RESULT and any(_is_description(one) and one.has_returned for one in parted)
        shown = min(getters, key=lambda one: bool(self._grader.convention(one)), default=None)
        if is_firm and (is_described or not (getters or any(_exposes(one, mismatch) for one in readers))):
            shown = replace(trial, parting=trial.parting._replace(mismatches=((at, mismatch),)))
            if not self._is_exposed(own):
                shown = next(filter(None, map(self._with_exposed_state, readers)), shown)
        if shown:
            self.faulty.add(own)
        else:
            self._unseen[own] += 1
        return shown

    def _with_exposed_state(self, reader: Trial) -> Trial | None:
        """If it returns an object that differs in a field which callers can read."""
        for at, one in reader.parting.mismatches if reader.parting else ():
            if (
                reader.parting
                and at == RESULT
                and one.place.field
                and self._is_exposed(one.place.field)
                and _is_plain(one)
            ):
                return replace(reader, parting=reader.parting._replace(mismatches=((at, one),)))
        return None

    def _observations(self, trial: Trial, at: int, field: Field, takes_arguments: bool) -> list[Trial]:
        """Calls on the object that differs which read the field: those that part, and getters of plain values."""
        made = Made(trial.call, "result" if at == RESULT else "receiver")
        value: Snapshot = trial.java["value"] if at == RESULT else trial.java["operands"][0]
        if tag(value) != "object" or at not in (RESULT, 0) or (at == 0 and not trial.call.subject.has_receiver):
            return []
        self._lab.known[made] = trial.taints_of(made.part)
        readers = (one for one in self._readers if (len(one.parameters) > 1) == takes_arguments)
        fitting = (one for one in readers if self._catalog.inherits(value[1], one.java))
        calls = [Call(one, (made, *own)) for one in fitting for own in self._arguments(one, trial.call)]
        found = []
        for one in self._lab.run(calls[:_MOST_OBSERVERS]):
            record = self._records[one.call.subject]
            is_trusted = record.agreed or (one.call.subject.is_sure and one.has_returned and not _is_description(one))
            is_plain = not takes_arguments and not tag(one.java.get("value"))
            if one.dropped is None and is_trusted and (one.parting or is_plain):
                found += [one] * self._tracer.trace(one.call).reads(field)
        return found

    def _arguments(self, reader: Subject, writer: Call) -> Iterable[tuple[Value, ...]]:
        """What went into the object, as a key that was put is the one to get, and what the reader has agreed on."""
        if len(reader.parameters) == 1:
            return [()]
        literals = [one for one in writer.values() if isinstance(one, Literal)]
        own = product(*([one for one in literals if one.type == wanted.type] for wanted in reader.parameters[1:]))
        agreed = (one.call.operands[1:] for one in self._records[reader].examples)
        return dict.fromkeys([*islice(own, _MOST_ARGUMENTS), *agreed])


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
