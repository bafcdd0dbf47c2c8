"""The fact that a finding rests on, in words."""

from clonelint.models.names.usage import Result
from clonelint.rules.names.misnomers.deeds import effects_of, promised_by, sole_effect
from clonelint.rules.names.misnomers.doubts import Doubt
from clonelint.rules.names.misnomers.inflection import singular
from clonelint.rules.names.misnomers.objects import mentions
from clonelint.rules.names.misnomers.queries import only_logs
from clonelint.rules.names.misnomers.subjects import Subject

_RESULTS = {
    Result.NOTHING: "nothing",
    Result.TRUTH: "a truth value",
    Result.NUMBER: "a number",
    Result.TEXT: "text",
    Result.MANY: "a collection",
    Result.MAPPING: "a mapping",
    Result.TUPLE: "a tuple",
    Result.ITSELF: "its own object",
}
_LONGEST_QUOTE = 40


def fact_for(subject: Subject, doubt: Doubt, better_verb: str) -> str:
    """It follows the function's name: "returns nothing and removes from `orders`"."""
    word = subject.name[doubt.place]
    if doubt.kind == "placeholder":
        return f"is a placeholder, and the function {_effect(subject, better_verb) or f'returns {_result(subject)}'}"
    if doubt.kind == "object":
        if mentions(subject, singular(word)):
            return f"returns `{doubt.witness}`"
        return f"never mentions `{word}`, and uses `{doubt.witness}`"
    if doubt.kind == "aggregate":
        return f"returns a `{doubt.witness}`"
    if doubt.kind == "direction":
        return f"does `{doubt.witness}`"
    if doubt.kind == "polarity":
        state = "missing" if subject.returned[0].endswith(("null", "None")) else "empty"
        return f"is true when `{doubt.witness}` is {state}"
    if doubt.kind == "container":
        return f"returns {_result(subject)}"
    if doubt.kind == "number":
        is_one = singular(word) != word
        if doubt.witness:
            verb = "takes" if doubt.witness in subject.parameters else "deals with"
            return f"{verb} {'one' if is_one else 'several'} `{doubt.witness}`"
        return f"returns {_one(subject) if is_one else _result(subject)}"
    return _against_verb(subject, doubt.breach, better_verb)


def _against_verb(subject: Subject, breach: str, better_verb: str) -> str:
    result, effect = _result(subject), _effect(subject, better_verb)
    if breach in ("truth", "count") and subject.result is not Result.NOTHING:
        return f"returns {result}, not {_RESULTS[Result.TRUTH if breach == 'truth' else Result.NUMBER]}"
    if breach == "value" and not effect and only_logs(subject):
        return "returns nothing and only logs"
    if breach == "list":
        return f"returns {result}, not a collection"
    if breach == "store":
        return f"only stores into `{subject.writes[0].variable}`"
    if breach == "query" and not effect:
        return f"makes a change by {_quoted(subject.returned[0]) or 'the call that it returns'}"
    if breach == "check" and subject.result is Result.TEXT:
        return "checks nothing and returns its argument changed"
    if breach == "check":
        return f"checks nothing and always returns `{subject.values[0]}`"
    if breach == "effect":
        return f"changes nothing and returns {_quoted(subject.returned[-1]) or result}"
    if breach == "idle_command":
        return f"changes nothing and returns {result}"
    if breach == "changing_query":
        return "moves a field on with each call"
    if breach == "silent_check":
        return f"reports nothing and {effect}"
    if breach == "deed" and (sole := sole_effect(subject)):
        return f"only {sole[0].said_of(sole[1])}"
    return f"returns {result} and {effect}" if effect else f"returns {result}"


def _result(subject: Subject) -> str:
    declared = _quoted(subject.function.returns) if subject.result is not Result.NOTHING else ""
    value = _quoted(subject.returned[-1]) if subject.result not in _RESULTS and subject.values else ""
    return declared or value or _RESULTS.get(subject.result, "a value")


def _one(subject: Subject) -> str:
    return f"one {quoted}" if (quoted := _quoted(subject.function.returns)) else "one element"


def _effect(subject: Subject, verb: str) -> str:
    """The one that best suits the verb, or "" if there is none."""
    effects = list(effects_of(subject))
    for deed, action in effects:
        if deed is promised_by(verb):
            return deed.said_of(action)
    if calls := [action for action in subject.actions if verb and action.method.lstrip("_").startswith(verb)]:
        return f"calls `{calls[0]}`"
    if subject.writes and not subject.writes[0].deletes:
        return f"sets `{subject.writes[0].variable}`"
    if outside := [deed.said_of(action) for deed, action in effects if not subject.is_local(action.receiver)]:
        return outside[0]
    if subject.result is not Result.NOTHING:
        return ""
    return "may raise" if subject.raises else next((f"calls `{action}`" for action in reversed(subject.actions)), "")


def _quoted(code: str) -> str:
    """Nothing for code that is long, or that lost its strings."""
    code = " ".join(code.split())
    return f"`{code}`" if 0 < len(code) <= _LONGEST_QUOTE and '""' not in code else ""
