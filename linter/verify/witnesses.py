"""A call that parts, in words that a person can paste and check."""

from clonelint.compare.verdicts import Run, Witness
from clonelint.verify import java_source, python_source
from clonelint.verify.snapshots import Mismatch, Snapshot, shown, tag
from clonelint.verify.trials import RESULT, Trial

_LONGEST_WHOLE, _LONGEST = 70, 160  # characters of a value that is shown whole, and of any outcome


def witness(trial: Trial) -> Witness:
    calls = java_source.source(trial.call), python_source.source(trial.call)
    outcomes = [_outcome(trial, side) for side in (0, 1)]
    # Of two long texts, the part around the first difference.
    same = next((at for at, (one, other) in enumerate(zip(*outcomes, strict=False)) if one != other), 0)
    start = same - _LONGEST // 2 if same > _LONGEST - 20 else 0
    cut = [
        "..." * bool(start) + one[start : start + _LONGEST] + "..." * (len(one) > start + _LONGEST) for one in outcomes
    ]
    return Witness(*map(Run, calls, cut))


def _outcome(trial: Trial, side: int) -> str:
    answer, parting = trial.answers[side], trial.parting
    assert parting
    if answer["kind"] == "hung":
        return "doesn't return within a second"
    if answer["kind"] != "returned":
        return f"{('throws', 'raises')[side]} {answer['error']}" + f": {answer['text']}" * bool(answer["text"])
    if parting.kind == "output":
        return f"prints {shown(answer['printed'], side)}"
    if not parting.mismatches:
        is_silent = trial.call.subject.java.result.kind == "void"
        return "returns" if is_silent else answer["text"] or shown(answer["value"], side)
    at, mismatch = parting.mismatches[0]
    if at != RESULT:
        parameter = trial.call.subject.parameters[at]
        name = ("this", "self")[side] if parameter.name == "this" else (parameter.name, parameter.python_name)[side]
        return f"leaves {name}{_part(mismatch, side)}"
    wholes = [one["text"] or shown(one["value"], at) for at, one in enumerate(trial.answers)]
    is_told = wholes[0] != wholes[1] and max(map(len, wholes)) <= _LONGEST_WHOLE
    is_told &= parting.kind == "result" or all(one["text"] for one in trial.answers)
    if is_told or not (mismatch.place.java or mismatch.place.field or _differ_in_size(mismatch)):
        return str(wholes[side] if wholes[0] != wholes[1] else shown(answer["value"], side))
    return f"result{_part(mismatch, side)}"


def _differ_in_size(mismatch: Mismatch) -> bool:
    sizes = [one[1] for one in (mismatch.java, mismatch.python) if tag(one) in ("list", "set", "map", "bytes")]
    return len(set(sizes)) == 2


def _part(mismatch: Mismatch, side: int) -> str:
    value, path = (mismatch.java, mismatch.python)[side], (mismatch.place.java, mismatch.place.python)[side]
    is_long = max(len(shown(one, side)) for one in (mismatch.java, mismatch.python)) > _LONGEST_WHOLE
    if is_long and _differ_in_size(mismatch):
        return f"{path} of {value[1]} item{'s' * (value[1] != 1)}"
    if is_long and {tag(mismatch.java), tag(mismatch.python)} in ({"map"}, {"set"}):
        own, others = (_members(one) for one in (value, (mismatch.python, mismatch.java)[side]))
        if extra := [one for one in own if one not in others]:
            return f"{path} has {shown(extra[0], side)}"
    return f"{path} = {shown(value, side)}"


def _members(collection: Snapshot) -> list[Snapshot]:
    """A map's keys, or a set's items."""
    return [one[2][0] if tag(collection) == "map" and tag(one) == "list" else one for one in collection[2]]
