"""Trying many calls on each pair of twins, in rounds, so that one twin's objects serve the others.

This is the method of Randoop, on two programs at once. All effort is counted in calls and in Java's steps, and none in
time, so a run repeats.
"""

import re
from collections import Counter
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random

from clonelint.verify.calls import Call, Literal, Made, Subject
from clonelint.verify.domains import Domains, is_degenerate
from clonelint.verify.inputs import Inputs, NoValueError
from clonelint.verify.pool import Pool
from clonelint.verify.python_source import shapes_of
from clonelint.verify.shrinking import size
from clonelint.verify.trials import Lab, Trial

ROUNDS = 6
_BATCH = 16  # calls that are sent at once
_STEPS_A_CALL = 300  # of Java's, which cost about as much as making a call at all
_DEAREST = 2  # the nth call counts as at most n times this, so that a costly twin still gets a few
_MOST_STALLS = 2  # calls of one twin that hang or end a process
_MOST_EXHAUSTED = 8  # calls of one twin that run out of steps, after which it gets only ordinary input
_MOST_LEAKS = 8  # calls that change one shared container, and are followed up
_MOST_KINDS = 24  # of parting that are told apart by their lines
_MOST_CANDIDATES, _MOST_AGREEING = 3, 4  # that are kept of one kind of parting, and as examples
_LOGIC = re.compile(r"\b(?:if|for|while|case|Math)\b|&&|\|\||[-+*/%^&?]|<<|>>|\.(?:split|replace|match|find|sub)")
_ROUNDING = re.compile(r"\b(round|rint|setScale|quantize)\(|\.\df\b")
_FOR_TIES = 500  # more calls for a function that rounds, since few inputs are ties
_COMMENT = re.compile(r"/\*.*?\*/|//[^\n]*", re.DOTALL)
_MOST_BISECTIONS, _HALVINGS, _WIDEST_BOUND = 8, 14, 64.0
WRONG_TYPE = ("TypeError", "AttributeError")


@dataclass
class Record:
    """What the calls of one pair of twins came to."""

    calls: int = 0
    agreed: int = 0  # with results that could be compared
    incomparable: int = 0
    returned: list[int] = field(default_factory=lambda: [0, 0])  # by each side
    java_crashes: int = 0  # on ordinary input
    dropped: Counter[str] = field(default_factory=Counter)  # by cause
    obstacle: str = ""  # to making any call
    candidates: dict[Hashable, list[Trial]] = field(default_factory=dict)  # that parted, by the way they did
    examples: list[Trial] = field(default_factory=list)  # that agreed on ordinary input
    stalls: int = 0
    stalls_ordinarily: bool = False
    exhausted: int = 0
    bisections: int = 0
    spent: float = 0
    tried: set[Call] = field(default_factory=set)


def budget(subject: Subject, texts: tuple[str, str], effort: float) -> float:
    """In calls. A function that only passes its arguments on needs few, and one that computes needs many."""
    logic = min(len(_LOGIC.findall(_COMMENT.sub("", texts[0]))), 10)
    has_arguments = len(subject.parameters) > subject.has_receiver
    return effort * (60 + 50 * logic if has_arguments else 24 + 12 * logic) + effort * _FOR_TIES * _rounds(texts)


def _rounds(texts: tuple[str, str]) -> bool:
    return bool(_ROUNDING.search("".join(texts)))


class Search:
    def __init__(self, lab: Lab, domains: Domains, pool: Pool, seed: int) -> None:
        self._lab, self._domains, self._pool, self._seed = lab, domains, pool, seed
        self._inputs: dict[Subject, Inputs] = {}
        self._leaks: Counter[str] = Counter()
        self.records: dict[Subject, Record] = {}
        self.covered: tuple[set[int], set[int]] = set(), set()  # Java's probes and Python's lines, where they agreed

    def run(self, budgets: Mapping[Subject, float], advance: Callable[[], None]) -> None:
        """`advance` is called for each subject in each round."""
        ordered = sorted(budgets, key=lambda subject: sum(one.type.kind == "object" for one in subject.parameters))
        for subject in ordered:
            self.records[subject] = Record()
            random, rounds = Random(f"{self._seed} {subject.label}"), _rounds(self._lab.texts.get(subject, ("", "")))
            self._inputs[subject] = Inputs(subject, self._domains, self._pool, random, seeks_ties=rounds)
        for done in range(1, ROUNDS + 1):
            for subject in ordered:
                self._explore(subject, budgets[subject] * done / ROUNDS)
                advance()

    def _explore(self, subject: Subject, allowance: float) -> None:
        record = self.records[subject]
        while record.spent < allowance and record.stalls < _MOST_STALLS:
            mean_cost = record.spent / record.calls if record.calls else 1
            count = min(_BATCH, 1 + int((allowance - record.spent) / mean_cost), 2 + 2 * record.calls)
            if not (calls := self._new_calls(subject, count)):
                return
            trials = self._lab.run(calls)
            if not record.agreed and record.calls < _BATCH:
                trials = self._with_best_shapes(subject, trials)
            for trial in trials:
                self._note(trial, record)
                leaks = trial.python.get("leaks", ()) if trial.is_sound else ()
                if any(self._leaks[name] < _MOST_LEAKS for name in leaks):
                    self._leaks.update(leaks)
                    self._show_leak(trial.call)
            if subject.java.result.kind == "boolean" and record.bisections < _MOST_BISECTIONS and trials[0].is_sound:
                self._bisect(trials[0].call, record)

    def _bisect(self, call: Call, record: Record) -> None:
        """Closes in on the fraction at which a predicate turns. Chance seldom falls between two sides' bounds."""
        places = [at for at, one in enumerate(call.subject.parameters) if one.type.kind == "double"]
        if not places:
            return
        at = places[record.bisections % len(places)]
        record.bisections += 1

        def answer(number: float) -> object:
            (trial,) = self._lab.run([call.with_operand(at, Literal(call.subject.parameters[at].type, number))])
            self._note(trial, record)
            return None if trial.parting or trial.dropped is not None else trial.java.get("value")

        low, high = 0.0, _WIDEST_BOUND
        below = answer(low)
        for _ in range(_HALVINGS if {below, answer(high)} == {True, False} else 0):
            if (found := answer(middle := (low + high) / 2)) is None:
                return
            low, high = (middle, high) if found == below else (low, middle)

    def _show_leak(self, call: Call) -> None:
        """The call changed something that Python's objects share. So an object that is made after it may differ."""
        maker = call
        while maker.subject.has_receiver and isinstance(receiver := maker.operands[0], Made):
            maker = receiver.call
        later = maker if maker.subject.twin else call
        if not later.before and self._domains.is_ordinary(again := Call(later.subject, later.operands, call)):
            (trial,) = self._lab.run([again])
            self._lab.forget(trial)
            if trial.parting:
                self._add_candidate(trial, True)

    def _new_calls(self, subject: Subject, count: int) -> list[Call]:
        record, calls = self.records[subject], list[Call]()
        try:
            for _ in range(2 * count):
                call = self._inputs[subject].draw()
                if call not in record.tried:
                    record.tried.add(call)
                    calls.append(call)
                if len(calls) == count:
                    break
        except NoValueError as error:
            record.obstacle = str(error)
        return calls

    def _with_best_shapes(self, subject: Subject, trials: list[Trial]) -> list[Trial]:
        """A `char[]` may be a list or a `str` in the port. If Python can't take one shape, another is tried."""

        def misfits(trials: Sequence[Trial]) -> int:
            return sum(one.python.get("error") in WRONG_TYPE and one.java["kind"] == "returned" for one in trials)

        def agreements(trials: Sequence[Trial]) -> int:
            return sum(one.has_returned and not one.parting for one in trials)

        for at, parameter in enumerate(subject.parameters):
            for shape in shapes_of(parameter.type) if misfits(trials) and not parameter.annotation else ():
                before, subject.shapes = subject.shapes, (*subject.shapes[:at], shape, *subject.shapes[at + 1 :])
                for trial in trials:
                    self._lab.forget(trial)
                others = self._lab.run([one.call for one in trials])
                if misfits(others) < misfits(trials) and agreements(others) > agreements(trials):
                    trials = others
                else:
                    subject.shapes = before
                    for trial in others:
                        self._lab.forget(trial)
        return trials

    def _note(self, trial: Trial, record: Record) -> None:
        call, inputs = trial.call, self._inputs[trial.call.subject]
        kinds = [answer["kind"] for answer in trial.answers]
        record.calls += 1
        record.spent += 1 + min(trial.java.get("steps", 0) / _STEPS_A_CALL, _DEAREST * record.calls)
        is_ordinary = self._domains.is_ordinary(call)
        if "hung" in kinds or "died" in kinds:
            record.stalls += 1
            record.stalls_ordinarily |= is_ordinary
        record.exhausted += "exhausted" in kinds
        inputs.allows_wide = record.exhausted < _MOST_EXHAUSTED and not record.stalls
        if trial.dropped is not None:
            record.dropped[trial.dropped] += 1
            self._lab.forget(trial)
            return
        for side, kind in enumerate(kinds):
            record.returned[side] += kind == "returned"
        record.java_crashes += is_ordinary and kinds[0] == "crashed"
        is_novel = any(answer["covered"] for answer in trial.answers)
        if trial.parting:
            self._add_candidate(trial, is_ordinary)
        if trial.parting and not trial.is_sound:
            self._lab.forget(trial)
            return
        for covered, answer in zip(self.covered, trial.answers, strict=True):
            covered.update(answer["covered"])
        if is_novel:
            inputs.keep(call)
        record.incomparable += trial.has_returned and not trial.is_telling
        if _yields_objects(trial):
            self._pool.add(trial, is_ordinary, is_novel)
        if trial.is_telling:
            record.agreed += 1
            for made in call.objects():  # whose own state may be beyond comparing
                maker = self.records[made.call.subject]
                maker.agreed += not maker.agreed
        is_wanted = len(record.examples) < (_MOST_AGREEING if is_novel else 2) and (trial.is_telling or is_novel)
        if is_wanted and is_ordinary and not trial.parting and not trial.taints:
            record.examples.append(trial)

    def _add_candidate(self, trial: Trial, is_ordinary: bool) -> None:
        """The smallest of each kind are kept."""
        parting = trial.parting
        assert parting
        raised = trial.answers[parting.side]
        kind = parting.kind, parting.convention, parting.fields, raised.get("error"), raised.get("site")
        circumstances = is_ordinary, bool(trial.taints), is_degenerate(trial.call), self._domains.is_apt(trial.call)
        candidates = self.records[trial.call.subject].candidates
        # Lines that no agreeing call has run hint at a fault of its own.
        lines = (
            tuple(frozenset(one.get("covered", ())) for one in trial.answers) if len(candidates) < _MOST_KINDS else ()
        )
        alike = candidates.setdefault((kind, circumstances, lines), [])
        alike.append(trial)
        if len(alike) > _MOST_CANDIDATES:
            alike[1:] = sorted(alike[1:], key=lambda one: size(one.call))[:-1]  # the first stays, for variety


def _yields_objects(trial: Trial) -> bool:
    """A helper may leave a state that no caller can, and a doubtful twin one that only looks right."""
    subject = trial.call.subject
    is_trusted = subject.is_sure or not subject.twin or (trial.is_telling and not trial.parting)
    is_helper = subject.is_private or (subject.is_internal and subject.java.result.kind == "void")
    return trial.is_sound and is_trusted and not is_helper
