"""How much a parting means: a fault, an edge, a convention, or only a call that was made wrongly."""

import re
from collections.abc import Mapping

from clonelint.verify.calls import Call, Items, Literal, Subject, Value
from clonelint.verify.domains import Domains, is_degenerate
from clonelint.verify.search import WRONG_TYPE, Record
from clonelint.verify.snapshots import OTHER_TYPE
from clonelint.verify.trials import DESCRIPTION, Trial

_ENOUGH_CRASHES = 10
_PYTHON_TYPES = {
    "char": "str",
    "string": "str",
    "builder": "str",
    "double": "float",
    "long": "int",
    "array": "list",
    "map": "dict",
    "source": "_io.",
    "sink": "_io.",
}


class Grader:
    def __init__(self, domains: Domains, records: Mapping[Subject, Record]) -> None:
        self._domains, self._records = domains, records

    def rank(self, trial: Trial) -> tuple[bool, ...]:
        return (
            not self.is_serious(trial),
            bool(self.convention(trial)),
            bool(trial.taints),
            not self._domains.is_apt(trial.call),
        )

    def is_serious(self, trial: Trial) -> bool:
        """Whether it makes a `differs`."""
        parting, call, subject = trial.parting, trial.call, trial.call.subject
        if not parting or self.convention(trial) or not self._domains.is_ordinary(call):
            return False
        if parting.kind == "refusal":  # a check is there for what isn't apt
            return not subject.is_internal and all(self._domains.is_apt(one.call) for one in call.objects())
        is_proper = not subject.is_internal and self._domains.is_apt(call)
        if parting.kind == "result":  # both sides took the arguments, so they will do for a protected method too
            return not subject.is_private and self._domains.is_apt(call)
        if parting.kind != "crash":
            return is_proper
        record = self._records.get(subject, Record())
        if parting.side == 1:
            is_constant = not record.returned[1] and record.calls >= (_ENOUGH_CRASHES if is_degenerate(call) else 1)
            is_misshapen = record.java_crashes > 0 and _has_unequal_sizes(call)
            is_misuse = is_degenerate(call) or is_misshapen or trial.python["text"] == "negative shift count"
            return is_constant or (is_proper and (trial.lacks_name or not is_misuse))
        # Java mostly crashes on input that it isn't meant for, so it must crash on all, where Python takes all.
        is_hopeless = not record.returned[0] and record.returned[1] == record.calls >= _ENOUGH_CRASHES
        return is_hopeless and is_proper and not any(one.type.is_open for one in subject.parameters)

    def convention(self, trial: Trial) -> str:
        assert trial.parting
        subject = trial.call.subject
        record = self._records.get(subject, Record())
        if trial.parting.kind == "result" and not record.agreed:
            if subject.python.attribute in ("__str__", "__unicode__"):
                return DESCRIPTION
            if record.incomparable:
                return OTHER_TYPE
        return trial.parting.convention

    def misfit(self, trial: Trial) -> str:
        """Twins that have never agreed may have been called wrongly, or be no twins at all."""
        subject = trial.call.subject
        if subject.java.kind == "field" and isinstance(text := trial.java.get("value"), str) and "\\" in text:
            return "it seems to be a pattern, which each language writes its own way"
        if guessed := next(filter(None, map(_twinless_enum, trial.call.values())), None):
            return f"the constants of `{guessed}` have no twins, and Python may not take their names"
        error = trial.python.get("error")
        if subject.is_outranked and (error in WRONG_TYPE or trial.java["kind"] == "refused"):
            return "Python's function seems to be the twin of another overload only"
        if (record := self._records.get(subject)) is None or record.agreed > record.calls // 10:
            return ""
        if error in WRONG_TYPE and _rejects_a_type(trial):
            return f"Python seems to take other arguments ({trial.python['text']})"
        if not subject.is_sure and error not in ("NameError", "AttributeError"):  # which no caller could have avoided
            return "they never agree, so they may be no twins, or Python may lack this overload"
        return ""


def _has_unequal_sizes(call: Call) -> bool:
    """As parallel arrays must not, nor the rows and the columns of many a matrix."""
    return len({len(one.items) for one in call.values() if isinstance(one, Items)}) > 1


def _twinless_enum(value: Value) -> str:
    is_twinless = isinstance(value, Literal) and dict(value.type.constants).get(str(value.value), True) is None
    return value.type.source if isinstance(value, Literal) and is_twinless else ""


def _rejects_a_type(trial: Trial) -> bool:
    """Whether Python's message is about an argument whose type no annotation vouches for."""
    message, subject = trial.python["text"], trial.call.subject
    lacking = re.match(r"'([\w.]+)' object has no attribute", message)
    for parameter, value in list(zip(subject.parameters, trial.call.operands, strict=True))[subject.has_receiver :]:
        if (
            re.fullmatch(r"[\w.]+", parameter.annotation)
            and not parameter.type.is_open
            and parameter.annotation.rpartition(".")[2] not in ("Any", "ndarray", "NDArray")  # which gets a list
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
