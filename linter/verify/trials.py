"""Running calls on both sides, and telling whether the two agreed."""

import math
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal as OneOf
from typing import NamedTuple

from clonelint.verify import java_source, python_source
from clonelint.verify.calls import Call, Literal, Made, Subject
from clonelint.verify.snapshots import (
    NULL_OR_SENTINEL,
    ORDER,
    WORDING,
    Field,
    Matcher,
    Mismatch,
    Snapshot,
    are_messages,
    leaves,
    plain,
    tag,
)
from clonelint.verify.types import INTEGER_BITS
from clonelint.verify.workers import STEP_LIMIT, Answer, Workers

RESULT = -1  # where an operand's number could stand

OVERFLOW = "Java's integer overflows where Python's grows"
NOT_A_NUMBER = "Java gives NaN or an infinity where Python raises, or gives 0"
NO_RESULT = "Python's function returns nothing"
ARGUMENT = "they give the same result, and leave an argument in different states"
OUTPUT = "they print different text"
RAISES_OR_NULL = "one raises where the other gives null or None"
HIDDEN = "they differ in a private field, and no call was seen to show it"
DESCRIPTION = "an object describes itself in other words"
REFLECTION = "each asks its own language about classes, their members or the stack"

_RAISED = ("refused", "crashed")
_ARITHMETIC_ERRORS = ("ZeroDivisionError", "OverflowError")
_FEW_STEPS, _VERY_FEW_STEPS = STEP_LIMIT // 100, 200  # in Java, for a call that Python should manage too
_LONG_STEPS, _LONG_CALLS_TRACED = 300, 3
_WRAPS_ON_PURPOSE = re.compile(r"\^|>>>|0x|hash(?!map|set|table)|checksum|digest|seed", re.IGNORECASE)
_LARGE = 46_341  # whose square no `int` holds
_MINDS_LARGE_NUMBERS = re.compile(
    r"\^|>>|<<|[^&]&[^&]|0x|[\d_]{5}|\de\d|\*\* ?\d\d|M(AX|IN)_VALUE|[Hh]ash(?!Map|Set|table)|Exact"
)
_ITERATES_BY_HASH = re.compile(r"Hash(Map|Set)|keySet|entrySet|\.values\(|\bset\(")
_REFLECTS = re.compile(r"(Class\.forName|getStackTrace)\(|getClass\(\).*\.get(Declared)?(Method|Field)s?\(", re.DOTALL)
_PLAIN_GETTER = re.compile(r"\w+\(\)\s*\{\s*return [\w.]+;\s*}")
_DROPPED = {
    "invalid": "an assertion of {} rejects the inputs",
    "exhausted": "{} needs too many steps or too much memory",
    "hung": "{} doesn't return",
    "died": "it ends {}'s process, or doesn't return",
    "blocked": "{} needs files, input or the network",
    "missing": "{} needs code that is missing",
    "skipped": "",
}

Taints = Mapping[Field, Subject]  # the fields in which an object's two sides differ, each with what made them


class Parting(NamedTuple):
    kind: OneOf["result", "state", "argument", "output", "refusal", "crash", "hang"]
    mismatches: tuple[tuple[int, Mismatch], ...] = ()  # each in the result or in an operand
    convention: str = ""
    side: int = 0  # that raised

    @property
    def fields(self) -> frozenset[Field]:
        return frozenset(one.place.field for _, one in self.mismatches if one.place.field)


@dataclass
class Trial:
    """A call with both outcomes. Its answers' `kind` is "returned", "refused", "crashed", or a key of `_DROPPED`."""

    call: Call
    java: Answer
    python: Answer
    taints: Taints = field(default_factory=dict)  # that its operands brought
    dropped: str | None = None  # why it says nothing of the twins
    parting: Parting | None = None
    is_telling: bool = False  # whether both returned, and something could be compared
    unequal: dict[int, list[Field]] = field(default_factory=dict)  # in the result and in each operand

    @property
    def answers(self) -> tuple[Answer, Answer]:
        return self.java, self.python

    @property
    def has_returned(self) -> bool:
        return all(answer["kind"] == "returned" for answer in self.answers)

    @property
    def is_sound(self) -> bool:
        """Whether its objects can serve in other calls."""
        return self.has_returned and self.dropped is None and (not self.parting or self.parting.kind == "state")

    @property
    def shared(self) -> list[str]:
        """The containers, of those that Python's objects share, that can explain the parting."""
        fields = {one.python for one in self.parting.fields} if self.parting else set()
        leaks = self.python.get("leaks", ())
        return [name for name in leaks if name.rpartition(".")[2] in fields or (self.call.before and not fields)]

    @property
    def lacks_name(self) -> bool:
        """Whether Python uses a name that doesn't exist, which no input can excuse."""
        return self.python.get("error") in ("AttributeError", "NameError") and "NoneType" not in self.python["text"]

    def taints_of(self, part: str) -> Taints:
        fields = self.unequal.get(0 if part == "receiver" else RESULT, ())
        return {one: self.taints.get(one, self.call.subject) for one in fields}


class Lab:
    """Runs calls, and remembers what it has learnt of fields and objects."""

    def __init__(self, workers: Workers, fresh: Workers, texts: Mapping[Subject, tuple[str, str]]) -> None:
        """`fresh` only replays. `texts` are the sources of each subject's two members."""
        self.workers, self._fresh, self.texts = workers, fresh, texts
        self.proven: set[Field] = set()  # that have been seen to hold the same value on both sides
        self.known: dict[Made, Taints | None] = {}  # None for what the two sides don't make alike
        self.calls = 0
        self._long_calls: Counter[Subject] = Counter()

    def run(self, calls: Sequence[Call]) -> list[Trial]:
        """Java goes first, and Python is spared what Java can't finish."""
        if new := list(dict.fromkeys(made for call in calls for made in call.objects() if made not in self.known)):
            for made, trial in zip(new, self.run([one.call for one in new]), strict=True):
                exists = trial.is_sound and (made.part == "receiver" or trial.java["value"] is not None)
                self.known[made] = trial.taints_of(made.part) if exists else None
                self.forget(trial)
        taints = [self._taints(call) for call in calls]
        wanted = [call for call, own in zip(calls, taints, strict=True) if own is not None]
        java = dict(zip(wanted, self.workers.java.ask("run", list(map(java_source.encoded, wanted))), strict=True))
        wanted = [call for call in wanted if java[call]["kind"] not in _DROPPED]
        requests = [python_source.request(call) | {"is_traced": self._traces(call, java[call])} for call in wanted]
        answers = self.workers.python.ask("run", requests)
        # An earlier call may have left a lock held, so a call that waits gets a second try in a new process.
        if (at := next((at for at, one in enumerate(answers) if one.get("has_waited")), None)) is not None:
            answers[at:] = self.workers.python.ask("run", requests[at:])
        python = dict(zip(wanted, answers, strict=True))
        self.calls += len(wanted)
        skipped = {"kind": "skipped"}
        return [
            self._judged(Trial(call, java.get(call, skipped), python.get(call, skipped), own or {}))
            for call, own in zip(calls, taints, strict=True)
        ]

    def _traces(self, call: Call, java: Answer) -> bool:
        """Tracing slows Python several times. A long call that ran nothing new in Java is unlikely to in Python."""
        if java["covered"] or java["steps"] < _LONG_STEPS:
            return True
        self._long_calls[call.subject] += 1
        return self._long_calls[call.subject] <= _LONG_CALLS_TRACED

    def forget(self, trial: Trial) -> None:
        """The lines that it ran will be reported as new again."""
        for worker, answer in zip(self.workers, trial.answers, strict=True):
            worker.forget(answer.get("covered", ()))

    def replay(self, call: Call, times: int) -> list[Trial]:
        """With static state as it is at the start, in processes that have run nothing else."""
        java = self._fresh.java.ask("replay", [java_source.encoded(call)] * times)
        python = self._fresh.python.ask("replay", [python_source.request(call)] * times)
        self._fresh.java.forget(java[0].get("covered", ()))  # so that each first replay lists all that it runs
        taints = self._taints(call) or {}
        return [self._judged(Trial(call, *answers, taints)) for answers in zip(java, python, strict=True)]

    def _taints(self, call: Call) -> Taints | None:
        found: dict[Field, Subject] = {}
        for made in call.objects():
            if (own := self.known.get(made)) is None:
                return None
            found.update(own)
        return found

    def _judged(self, trial: Trial) -> Trial:
        java, python = trial.java["kind"], trial.python["kind"]
        steps = trial.java.get("steps", 0) or STEP_LIMIT  # a class that was compiled elsewhere counts none
        if java == "returned" and python == "hung" and steps < _FEW_STEPS:
            trial.parting = Parting("hang", side=1)
        elif java in _DROPPED or python in _DROPPED:
            side = int(java not in _DROPPED)
            trial.dropped = _why_dropped(trial.answers[side], ("Java", "Python")[side])
        elif trial.python.get("error") == "RecursionError" and steps > _VERY_FEW_STEPS:
            trial.dropped = "Python's recursion goes too deep"
        elif java == python == "returned":
            self._compare(trial)
        elif "returned" in (java, python):
            trial.parting = _one_raised(trial)
        if trial.parting and not trial.parting.convention and self._may_overflow(trial.call):
            trial.parting = trial.parting._replace(convention=OVERFLOW)
        if trial.parting and trial.parting.kind in ("result", "refusal") and self._reflects(trial.call.subject):
            trial.parting = trial.parting._replace(convention=REFLECTION)
        return trial

    def _reflects(self, subject: Subject) -> bool:
        return bool(_REFLECTS.search(self.texts.get(subject, ("", ""))[0]))

    def _may_overflow(self, call: Call) -> bool:
        """Whether it passes a very large whole number to plain arithmetic, which has no other cause to mind that."""
        numbers = (one.value for one in call.values() if isinstance(one, Literal) and one.type.kind in ("int", "long"))
        is_large = any(isinstance(one, int) and abs(one) >= _LARGE for one in numbers)
        return is_large and not _MINDS_LARGE_NUMBERS.search("".join(self.texts.get(call.subject, ())))

    def _compare(self, trial: Trial) -> None:
        subject, found = trial.call.subject, list[tuple[int, Mismatch]]()
        compared = 0
        for at, java, python in _comparable(trial):
            matcher = Matcher(self.proven)
            matcher.match(java, python)
            found += ((at, one) for one in matcher.mismatches if one.place.field not in trial.taints)
            trial.unequal[at] = [one.place.field for one in matcher.mismatches if one.place.field]
            compared += matcher.compared * (at == RESULT or subject.java.result.kind == "void")
        is_procedure = subject.java.result.kind == "void"
        trial.is_telling = compared > 0 or (is_procedure and not subject.has_receiver)
        outside_objects = [(at, one) for at, one in found if not one.place.field]
        if results := [(at, one) for at, one in outside_objects if at == RESULT]:
            at, worst = min(results, key=lambda one: bool(one[1].convention))
            trial.parting = Parting("result", ((at, worst),), self._convention(trial, worst))
        elif outside_objects:
            convention = self._convention(trial, outside_objects[0][1]) if is_procedure else ARGUMENT
            trial.parting = Parting("argument", tuple(outside_objects[:1]), convention)
        elif found:
            trial.parting = Parting("state", tuple(found))
        elif is_procedure and all(printed := [_tokens(one["printed"]) for one in trial.answers]):
            trial.parting = Parting("output", convention=OUTPUT) if printed[0] != printed[1] else None

    def _convention(self, trial: Trial, mismatch: Mismatch) -> str:
        subject = trial.call.subject
        java, python = self.texts.get(subject, ("", ""))
        if mismatch.convention == ORDER:
            return ORDER if _ITERATES_BY_HASH.search(java + python) else ""
        if subject.python.attribute == "__repr__" or _is_reworded(subject, mismatch):
            return DESCRIPTION
        name = f"{subject.java.owner.simple_name} {subject.java.name}"
        if len(subject.parameters) == subject.has_receiver and are_messages(name, mismatch.java, mismatch.python):
            return WORDING
        if mismatch.java == 0 and mismatch.python is None and _PLAIN_GETTER.match(java) and "return " in python:
            return NULL_OR_SENTINEL  # Java's field has no other way to be unset
        if mismatch.python == 0 and _is_not_finite(mismatch.java):
            return NOT_A_NUMBER
        if mismatch.python is None and subject.java.kind == "method" and not re.search(r"\b(return|yield) +\S", python):
            is_itself = subject.has_receiver and subject.java.result == subject.java.owner
            return (
                NO_RESULT
                if is_itself or mismatch.java is True or mismatch.java in trial.java["operands"]
                else mismatch.convention
            )
        result = subject.java.result
        while result.of:
            result = result.of[-1]
        if result.kind in INTEGER_BITS and _is_beyond(mismatch.python, INTEGER_BITS[result.kind]):
            return "" if _WRAPS_ON_PURPOSE.search(java) else OVERFLOW
        return mismatch.convention


def _one_raised(trial: Trial) -> Parting:
    side = int(trial.python["kind"] in _RAISED)
    is_refusal = trial.answers[side]["kind"] == "refused"
    is_null = trial.answers[1 - side]["value"] is None and trial.call.subject.java.result.kind != "void"
    is_arithmetic = trial.python.get("error") in _ARITHMETIC_ERRORS  # for which Java may have stored a NaN
    left = [trial.java.get("value"), *(trial.java["operands"] if is_arithmetic and side else ())]
    convention = NOT_A_NUMBER if any(map(_is_not_finite, left)) else RAISES_OR_NULL * (is_refusal and is_null)
    return Parting("refusal" if is_refusal else "crash", convention=convention, side=side)


def _is_not_finite(value: Snapshot) -> bool:
    numbers = (plain(one) for one in leaves(value) if tag(one) in ("", "float"))
    return any(isinstance(one, float) and not math.isfinite(one) for one in numbers)


def _is_reworded(subject: Subject, mismatch: Mismatch) -> bool:
    """Whether two descriptions differ only in how each language writes a value, or in what is null."""
    if not subject.java.name.startswith("toString") or not type(mismatch.java) is type(mismatch.python) is str:
        return False
    java, python = _respelled(mismatch.java), _respelled(mismatch.python)
    return java == python or java.count("null") != python.count("null")


def _comparable(trial: Trial) -> list[tuple[int, Snapshot, Snapshot]]:
    """The results, and the operands that a call can change."""
    subject, (java, python) = trial.call.subject, (one["value"] for one in trial.answers)
    after = zip(trial.java["operands"][bool(subject.java_receiver) :], trial.python["operands"], strict=True)
    operands = [
        (at, one, other)
        for at, (one, other) in enumerate(after)
        if tag(one) in ("list", "set", "map", "object")
        or subject.shapes[at] == "stream"
        or subject.parameters[at].type.kind == "sink"
        if subject.shapes[at] != "text" and not (tag(other) == "bytes" and not subject.shapes[at])
    ]
    if subject.java.result.kind == "void":
        # Where Java changes its first argument, a port may return a new value.
        at = int(subject.has_receiver)
        for first in trial.java["operands"][bool(subject.java_receiver) + at :][:1] if python is not None else ():
            is_changeable = tag(first) in ("list", "set", "map") or (tag(first) and not subject.has_receiver)
            if tag(first) == tag(python) and (is_changeable or subject.parameters[at].type.kind == "builder"):
                matcher = Matcher(set())
                matcher.match(first, python)
                if not matcher.mismatches:
                    return [(at, first, python), *(one for one in operands if one[0] != at)]
        return operands
    if subject.java.name in ("compareTo", "compare") and isinstance(java, int) and isinstance(python, int):
        is_less = subject.python.attribute == "__lt__"
        java, python = (java < 0, python) if is_less else ((java > 0) - (java < 0), (python > 0) - (python < 0))
    elif tag(java) == "long" and "hash" in subject.java.name.lower():
        java = plain(java)  # its sign matters to whoever takes a remainder
    return [(RESULT, java, python), *operands]


def _is_beyond(value: Snapshot, bits: int) -> bool:
    number = plain(value) if tag(value) in ("", "huge") else None
    return isinstance(number, int | float) and abs(number) >= 1 << bits - 1


def _respelled(text: str) -> str:
    """With values as both languages could have written them."""
    for python, java in ((r"\bNone\b", "null"), (r"\bTrue\b", "true"), (r"\bFalse\b", "false"), (r"\.0\b|'", "")):
        text = re.sub(python, java, text)
    return text


def _tokens(printed: str) -> list[str]:
    return re.findall(r"\w+", _respelled(printed).lower())


def _why_dropped(answer: Answer, side: str) -> str:
    why = _DROPPED[answer["kind"]].format(side)
    if answer["kind"] == "invalid" and answer.get("error") != "AssertionError":
        return f"{side} can't take the arguments" + f" ({answer['text']})" * bool(answer.get("text"))
    if answer["kind"] == "missing" and (detail := answer.get("text") or answer.get("error")):
        return "Java needs code that didn't compile" if "didn't compile" in detail else f"{why} ({detail})"
    return why
